#include <fmt/format.h>

#include "scene/forms.h"

namespace yeescope::form {
namespace {

Form<Boundary> boundary() {
  const auto type = choice<BoundaryType>({"cpml", "pec", "pmc", "periodic"});
  const auto full =
      Record<Boundary>("boundary", "A boundary with options.")
          .required("type", &Boundary::type, type,
                    "An absorbing layer, an electric wall, a magnetic wall, or a periodic axis.")
          .optional("layers", &Boundary::layers, integer(2, 1000),
                    "The thickness of a `cpml` in cells, 10 by default.")
          .rule([](const Boundary& value, const Node& node) {
            if (value.layers && value.type != BoundaryType::cpml) {
              node.member("layers").fail("only a cpml boundary has layers");
            }
          });
  return either(type, [](BoundaryType kind) { return Boundary{kind}; }, full.form());
}

}  // namespace

Form<Region> domain() {
  return with_corners(Record<Region>("domain",
                                     "The physical region. Absorbing layers are added outside it, "
                                     "and an object or current that touches a face continues "
                                     "through its layer."))
      .rule([](const Region& value, const Node& node) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
          if (value.max[axis] > value.min[axis]) continue;
          node.fail(fmt::format("has no thickness along {}; make it one cell wide and periodic",
                                "xyz"[axis]));
        }
      })
      .form();
}

Form<GridSpec> grid() {
  const auto lines = rising(Quantity::length, {}, 1'000'001);
  return Record<GridSpec>("grid",
                          "An axis takes its listed lines if it has any, and otherwise even cells "
                          "from `step` or `cells_per_wavelength`.")
      .optional("step", &GridSpec::step, one_or_three(number(Quantity::length, kPositive)),
                "The cell size, shrunk if need be to divide the domain.")
      .optional("x", &GridSpec::x, lines, "Grid lines, from one face of the domain to the other.")
      .optional("y", &GridSpec::y, lines, "As `x`.")
      .optional("z", &GridSpec::z, lines, "As `x`.")
      .optional("cells_per_wavelength", &GridSpec::cells_per_wavelength,
                number(Quantity::plain, {.min = 4}),
                "Cells in the shortest wavelength in the densest material, 20 by default.")
      .rule([](const GridSpec& value, const Node& node) {
        if (value.step && value.cells_per_wavelength) {
          node.fail(R"(give "step" or "cells_per_wavelength", not both)");
        }
      })
      .form();
}

Form<Boundaries> boundaries() {
  const auto face = boundary();
  return Record<Boundaries>("boundaries", "The most specific key wins.")
      .optional("default", &Boundaries::fallback, face, "Every face; `cpml` if not given.")
      .optional("x", &Boundaries::x, face, "Both x faces.")
      .optional("x-", &Boundaries::x_low, face, "The low x face.")
      .optional("x+", &Boundaries::x_high, face, "The high x face.")
      .optional("y", &Boundaries::y, face, "Both y faces.")
      .optional("y-", &Boundaries::y_low, face, "The low y face.")
      .optional("y+", &Boundaries::y_high, face, "The high y face.")
      .optional("z", &Boundaries::z, face, "Both z faces.")
      .optional("z-", &Boundaries::z_low, face, "The low z face.")
      .optional("z+", &Boundaries::z_high, face, "The high z face.")
      .form();
}

Form<Material> material() {
  const auto positive = one_or_three(number(Quantity::plain, kPositive));
  return Record<Material>("material", "Three values give the diagonal of a tensor.")
      .optional("permittivity", &Material::permittivity, positive, "Relative to vacuum.")
      .optional("permeability", &Material::permeability, positive, "Relative to vacuum.")
      .optional("conductivity", &Material::conductivity,
                one_or_three(number(Quantity::plain, {.min = 0})), "In S/m.")
      .form();
}

Form<Object> object() {
  const auto radius = number(Quantity::length, kPositive);
  const auto box = with_corners(
      Record<Box>("box",
                  "A flat one is a sheet, which must lie on a grid line. A `pec` sheet includes "
                  "its rim; a sheet of another material opens a hole in earlier `pec`."));
  const auto sphere = Record<Sphere>("sphere", "A ball.")
                          .required("center", &Sphere::center, point(), "Its centre.")
                          .required("radius", &Sphere::radius, radius, "Its radius.");
  const auto cylinder = Record<Cylinder>("cylinder", "A round rod with flat ends, at any angle.")
                            .required("from", &Cylinder::from, point(), "The centre of one end.")
                            .required("to", &Cylinder::to, point(), "The centre of the other end.")
                            .required("radius", &Cylinder::radius, radius, "Its radius.")
                            .rule([](const Cylinder& value, const Node& node) {
                              if (value.from == value.to) {
                                node.member("to").fail("is the same point as \"from\"");
                              }
                            });
  return Record<Object>("object", "Later objects cover earlier ones.")
      .optional("name", &Object::name, name(), "A label.")
      .variants("shape", &Object::shape, box, sphere, cylinder)
      .required("material", &Object::material, text(), "A material's name, `vacuum` or `pec`.")
      .form();
}

}  // namespace yeescope::form
