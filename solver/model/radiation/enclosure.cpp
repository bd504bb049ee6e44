#include "model/radiation/enclosure.h"

#include <fmt/format.h>

#include "yeescope/error.h"

namespace yeescope {
namespace {

/// The sides of a surface on which some values lie. One that the surface reads is on both.
struct Sides {
  bool inside = false;
  bool outside = false;

  void add(const Sides& more) {
    inside = inside || more.inside;
    outside = outside || more.outside;
  }
  /// From the sides along each axis, of a lattice of values.
  template <class Along>
  static Sides of_lattice(const Along& along) {
    const std::array<Sides, 3> axes{along(0), along(1), along(2)};
    return {std::ranges::all_of(axes, &Sides::inside), std::ranges::any_of(axes, &Sides::outside)};
  }
};

/// The computed currents, reflected in the planes of symmetry that are the bits of `mirrors`.
struct Reflection {
  const Model& model;
  const ClosedBox& box;
  int mirrors = 0;

  [[nodiscard]] Sides of_value(Component component, int a, int index) const {
    const Axis& axis = model.grid()[a];
    const Stagger stagger = stagger_of(component, a);
    if (axis.mirror() && (mirrors >> a & 1) != 0) index = axis.opposite(stagger, index);
    const double x = axis.position(stagger, index);
    // A face reads H from the cells on both sides of it.
    const bool wide = field_of(component) == kMagnetic && stagger == Stagger::cell;
    const Interval reach = wide ? axis.extent(stagger, index) : Interval{x, x};
    const BoxAxis& along = box.axes[a];
    const Interval span = along.span();
    return {reach.high >= span.low && reach.low <= span.high,
            (along.has_face(0) && reach.low <= span.low) ||
                (along.has_face(1) && reach.high >= span.high)};
  }

  [[nodiscard]] std::vector<Sides> by_source() const {
    std::vector<Sides> sources(model.sources.paths.size());
    for (const Current& current : model.sources.currents) {
      sources[current.source].add(Sides::of_lattice([&](int a) {
        const Profile& profile = current.profiles[a];
        Sides sides;
        for (int n = profile.first; n < profile.indices().end; ++n) {
          if (profile.at(n) != 0) sides.add(of_value(current.component, a, n));
        }
        return sides;
      }));
    }
    for (const DenseCurrent& current : model.sources.dense) {
      for (const DensePoint& point : current.points) {
        sources[current.source].add(Sides::of_lattice(
            [&](int a) { return of_value(current.component, a, point.index[a]); }));
      }
    }
    return sources;
  }
};

[[noreturn]] void refuse_crossing(const std::string& path, const std::string& item,
                                  const char* noun) {
  throw InputError(path, fmt::format("the currents of {} reach its surface; the box must hold "
                                     "all of a {} or none, with over a cell to spare",
                                     item, noun));
}

}  // namespace

bool encloses_sources(const Model& model, const ClosedBox& box, const std::string& path) {
  for (const LumpedGroup& group : model.lumped.groups) {
    Sides sides;
    for (const auto& [edge, change] : group.deposits) {
      sides.add(Sides::of_lattice([&, at = edge](int a) {
        return Reflection{model, box}.of_value(component_of(kElectric, at.axis), a, at.index[a]);
      }));
    }
    if (sides.inside && sides.outside) refuse_crossing(path, group.paths.front(), "wire or port");
  }
  bool all_inside = true;
  for (int mirrors = 0; mirrors < 8; ++mirrors) {
    const std::vector<Sides> sources = Reflection{model, box, mirrors}.by_source();
    for (std::size_t n = 0; n < sources.size(); ++n) {
      if (sources[n].inside && sources[n].outside) {
        refuse_crossing(path, model.sources.paths[n], "source");
      }
      all_inside = all_inside && !sources[n].outside;
    }
  }
  return all_inside;
}

}  // namespace yeescope
