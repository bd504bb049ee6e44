#include "scene/forms.h"
#include "scene/units.h"

namespace yeescope::form {
namespace {

template <class T>
Record<T> with_centre(Record<T> record) {
  return record.optional("center", &T::center, point(), "Its centre.");
}

template <class T>
Record<T> with_radii(Record<T> record) {
  return with_centre(record.required("radii", &T::radii,
                                     triple(number(Quantity::length, kPositive)),
                                     "Half its size along x, y and z."));
}

}  // namespace

Form<Room> room() {
  const auto exponent = with_rule(integer(2, 32), [](std::int64_t value, const Node& node) {
    if (value % 2 != 0) node.fail("it must be even, or the wall is not smooth");
  });
  const auto box =
      with_radii(Record<RoundedBoxWall>("rounded_box", "The wall Σ |x / radius|^exponent = 1."))
          .optional("exponent", &RoundedBoxWall::exponent, exponent,
                    "An even number. The greater it is, the sharper the corners.");
  const auto sphere =
      with_centre(Record<SphereWall>("sphere", "A spherical wall.")
                      .required("radius", &SphereWall::radius, number(Quantity::length, kPositive),
                                "Its radius."));
  const auto ellipsoid =
      with_radii(Record<EllipsoidWall>("ellipsoid", "Its axes are the scene's."));
  const auto nodes =
      Record<FileWall>("file", "Any smooth, closed wall, as the nodes of its patches.")
          .required("file", &FileWall::file, file(),
                    "A CSV file of x, y and z, with (`order` + 1)² lines for each patch.")
          .optional("unit", &FileWall::unit, word(unit_names(Quantity::length)),
                    "The unit of the file's numbers; by default the scene's.")
          .rule([](FileWall& value, const Node& node) {
            if (!value.unit) value.unit = node.units().length;
          });
  return Record<Room>("room",
                      "A closed wall with a point source inside, for the `helmholtz` solver.")
      .variants("shape", &Room::shape, box, sphere, ellipsoid, nodes)
      .required("source", &Room::source, point(), "Where the source is.")
      .optional("admittance", &Room::admittance, number(Quantity::plain, {0, 1e3, true}),
                "β, over that of the medium: ∂u/∂n = ikβu on the wall.")
      .optional("speed", &Room::speed, number(Quantity::plain, kPositive),
                "Of the waves, in m/s. The wavenumber k is 2πf over it.")
      .optional("patches", &Room::patches, integer(1, 1000),
                "m, for m × m on each of six faces; by default enough for 10 nodes a wavelength.")
      .optional("order", &Room::order, integer(2, kMaxWallOrder),
                "p, for (p + 1)² nodes on each patch.")
      .optional("tolerance", &Room::tolerance, number(Quantity::plain, {1e-14, 0.1}),
                "The relative residual at which GMRES ends.")
      .optional("most_iterations", &Room::most_iterations, integer(1, 1e5),
                "Of GMRES, in one solve.")
      .optional("self_test", &Room::self_test, flag(),
                "Whether to solve for a known field too, which takes as long again.")
      .form();
}

}  // namespace yeescope::form
