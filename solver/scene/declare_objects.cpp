#include "scene/forms.h"
#include "scene/units.h"

namespace yeescope::form {
namespace {

Form<double> radius_form() { return number(Quantity::length, kPositive); }
Form<int> axis_form() { return choice<int>({"x", "y", "z"}); }

Form<std::vector<Vec2>> outline_form() {
  return list(fixed_list<2>(number(Quantity::length)), 3, kMaxListed);
}

template <class T>
Record<T> with_ends(Record<T> record) {
  return record.required("from", &T::from, point(), "The centre of one end.")
      .required("to", &T::to, point(), "The centre of the other end.")
      .rule([](const T& value, const Node& node) {
        if (value.from == value.to) node.member("to").fail("is the same point as \"from\"");
      });
}

template <class T>
Record<T> with_heights(Record<T> record) {
  return record.required("bottom", &T::bottom, number(Quantity::length), "Where it starts.")
      .required("top", &T::top, number(Quantity::length), "Where it ends; at `bottom` for a sheet.")
      .optional("sidewall_angle", &T::sidewall_angle, number(Quantity::plain, {-80, 80}),
                "The walls' lean from upright. A positive one narrows towards the top.")
      .optional("outline_at", &T::outline_at, choice<OutlineAt>({"bottom", "middle", "top"}),
                "Where leaning walls have the outline that was drawn.")
      .rule([](const T& value, const Node& node) {
        if (value.bottom - value.top > 1e-12 * std::abs(value.bottom)) {
          node.member("top").fail("is less than \"bottom\"");
        }
      });
}

Record<Ring> ring_record() {
  return Record<Ring>("ring", "A ring of rectangular section, or a tube.")
      .required("center", &Ring::center, point(), "Its centre, halfway up.")
      .required("inner_radius", &Ring::inner_radius, number(Quantity::length, {.min = 0}),
                "The radius of the hole; 0 for a disc.")
      .required("outer_radius", &Ring::outer_radius, radius_form(), "The radius of the rim.")
      .required("height", &Ring::height, number(Quantity::length, {.min = 0}),
                "Its size along `axis`; 0 for a sheet.")
      .optional("axis", &Ring::axis, axis_form(), "The axis that it is round about.")
      .rule([](const Ring& value, const Node& node) {
        if (value.inner_radius < value.outer_radius) return;
        node.member("outer_radius").fail("must be more than \"inner_radius\"");
      });
}

Record<Polygon> polygon_record() {
  return with_heights(
      Record<Polygon>("polygon", "An outline, which may be concave, extruded along an axis.")
          .required("points", &Polygon::points, outline_form(),
                    "Its corners in either order: (x, y), or the two other than `axis`.")
          .optional("holes", &Polygon::holes, list(outline_form(), 0, kMaxListed),
                    "The outlines of its holes.")
          .optional("axis", &Polygon::axis, axis_form(), "The axis of `bottom` and `top`."));
}

Record<StlImport> stl_record() {
  return Record<StlImport>("stl", "The closed bodies of an STL file, binary or text.")
      .required("file", &StlImport::file, file(), "The STL file.")
      .optional("unit", &StlImport::unit, word(unit_names(Quantity::length)),
                "The unit of the file's numbers; by default the scene's.")
      .optional("sheet", &StlImport::sheet, flag(),
                "Whether it is a metal surface, which may be open, rather than a volume.")
      .rule([](StlImport& value, const Node& node) {
        if (!value.unit) value.unit = node.units().length;
      });
}

Record<GdsiiImport> gdsii_record() {
  constexpr int kMostLayers = 65535;
  const auto layer = with_heights(
      Record<GdsiiLayer>("layer", "One layer of a GDSII cell, extruded along z.")
          .required("layer", &GdsiiLayer::layer, integer(0, kMostLayers), "Its number.")
          .optional("datatype", &GdsiiLayer::datatype, integer(0, kMostLayers),
                    "By default, all of the layer's datatypes.")
          .optional("material", &GdsiiLayer::material, reference(Subject::material),
                    "By default, the object's."));
  return Record<GdsiiImport>("gdsii", "A cell of a GDSII layout, as a stack of layers.")
      .required("file", &GdsiiImport::file, file(), "The GDSII file.")
      .required("layers", &GdsiiImport::layers, list(layer.form(), 1, 256),
                "The stack. Later layers cover earlier ones.")
      .optional("cell", &GdsiiImport::cell, text(), "By default, the file's only top cell.")
      .optional("unit", &GdsiiImport::unit, word(unit_names(Quantity::length)),
                "Replaces the user unit that the file states.");
}

template <class T>
Record<T> with_shape(Record<T> record) {
  const auto box = with_corners(
      Record<Box>("box",
                  "A flat one is a sheet, which must lie on a grid line. A `pec` sheet includes "
                  "its rim; a sheet of another material opens a hole in earlier `pec`."));
  const auto sphere = Record<Sphere>("sphere", "A ball.")
                          .required("center", &Sphere::center, point(), "Its centre.")
                          .required("radius", &Sphere::radius, radius_form(), "Its radius.");
  const auto cylinder =
      with_ends(Record<Cylinder>("cylinder", "A round rod with flat ends, at any angle."))
          .required("radius", &Cylinder::radius, radius_form(), "Its radius.");
  const auto cone = with_ends(Record<Cone>("cone", "A cone, pointed or cut off, at any angle."))
                        .required("radius", &Cone::radius, radius_form(), "Its radius at `from`.")
                        .optional("end_radius", &Cone::end_radius,
                                  number(Quantity::length, {.min = 0}), "Its radius at `to`.");
  return record.variants("shape", &T::shape, box, sphere, cylinder, cone, ring_record(),
                         polygon_record(), stl_record(), gdsii_record());
}

template <class T>
Record<T> with_placement(Record<T> record) {
  const auto factor = with_rule(number(), [](double value, const Node& node) {
    if (value == 0) node.fail("a scale cannot be zero");
  });
  const auto transform =
      Record<Transform>("transform", "Scales, then rotates, then translates.")
          .optional("scale", &Transform::scale, one_or_three(factor),
                    "Factors along x, y and z. A negative one mirrors.")
          .optional("rotate", &Transform::rotate, triple(number()),
                    "Right-handed angles about x, then y, then z.")
          .optional("pivot", &Transform::pivot, point(), "The point that those two leave in place.")
          .optional("translate", &Transform::translate, point(), "How far it is moved.");
  const auto repeat =
      Record<Repeat>("repeat", "One direction of an array.")
          .required("count", &Repeat::count, integer(1, kMaxListed), "How many, with the first.")
          .required("step", &Repeat::step, point(), "From each copy to the next.")
          .rule([](const Repeat& value, const Node& node) {
            if (value.count == 1 || value.step != Vec3{}) return;
            node.member("step").fail("is zero, which puts every copy in one place");
          });
  return record.optional("transform", &T::transform, transform.form(), "Where it is put.")
      .optional("array", &T::array, list(repeat.form(), 0, 3),
                "Copies along up to three directions, made after the transform.");
}

}  // namespace

Form<Object> object() {
  const auto cutout = with_placement(with_shape(Record<Cutout>(
      "cutout", "A shape that is taken out of an object, so that what lies beneath shows.")));
  return with_placement(
             with_shape(Record<Object>("object", "Later objects cover earlier ones.")
                            .optional("name", &Object::name, name(), "A label."))
                 .required("material", &Object::material, reference(Subject::material),
                           "A material's name, `vacuum` or `pec`.")
                 .optional("subtract", &Object::subtract, list(cutout.form(), 0, kMaxListed),
                           "Shapes to take out. They follow the object's transform and array."))
      .form();
}

}  // namespace yeescope::form

std::vector<std::string> yeescope::materials_of(const Object& object) {
  std::vector names{object.material};
  if (const auto* layout = std::get_if<GdsiiImport>(&object.shape)) {
    for (const GdsiiLayer& layer : layout->layers) {
      names.push_back(layer.material.value_or(object.material));
    }
  }
  return names;
}
