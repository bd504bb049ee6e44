#include "model/lumped/terminals.h"

#include <fmt/format.h>

#include "scene/port_roles.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

/// The bodies of an object, a face of the domain, or the two ends of a wire.
struct Conductor {
  std::vector<const Shape*> shapes{};
  std::optional<int> face{};
  std::vector<Vec3> tips{};
  Bounds bounds = kNowhere;

  [[nodiscard]] std::vector<Interval> on(const Line& line) const {
    std::vector<Interval> found;
    for (const Shape* shape : shapes) {
      if (!meet(shape->bounds(), line.bounds())) continue;
      if (const Interval& sheet = shape->bounds()[line.axis]; sheet.flat()) {
        if (shape->contains(line.at(sheet.low))) found.push_back(sheet);
        continue;
      }
      for (const Chord& chord : shape->chords(line)) {
        found.push_back({chord.low.position, chord.high.position});
      }
    }
    if (face && *face / 2 == line.axis) found.push_back(bounds[line.axis]);
    for (const Vec3& tip : tips) {
      if (line.at(tip[line.axis]) == tip) found.push_back({tip[line.axis], tip[line.axis]});
    }
    return found;
  }
};

Conductor conductor_named(const std::string& name, const SceneSpec& scene, const Geometry& geometry,
                          const std::string& path) {
  Conductor conductor;
  for (const Body& body : geometry.bodies()) {
    const std::size_t object = geometry.structure().parts[body.part].object;
    if (!geometry.substances()[body.substance].pec || scene.objects[object].name != name) continue;
    conductor.shapes.push_back(body.shape.get());
    enclose(conductor.bounds, body.shape->bounds());
  }
  if (const auto wire = std::ranges::find(scene.wires, name, &Wire::name);
      wire != scene.wires.end()) {
    conductor.tips = {wire->points.front(), wire->points.back()};
    for (const Vec3& tip : conductor.tips) enclose(conductor.bounds, tip);
  }
  if (!conductor.shapes.empty() || !conductor.tips.empty()) return conductor;
  const auto face = static_cast<int>(std::ranges::find(kFaceNames, name) - kFaceNames.begin());
  if (face == std::ssize(kFaceNames) ||
      geometry.grid()[face / 2].face(face % 2).type != BoundaryType::pec) {
    throw InputError(path, fmt::format(R"("{}" is not metal within the domain)", name));
  }
  conductor = {.face = face, .bounds = domain_of(geometry.grid())};
  Interval& across = conductor.bounds[face / 2];
  across.low = across.high = face % 2 == 0 ? across.low : across.high;
  return conductor;
}

// Through the tips of a wire, or else on the grid lines that both conductors may reach.
std::vector<Line> lines_along(int axis, const Grid& grid, const std::array<Conductor, 2>& both) {
  std::vector<Line> lines;
  const Interval span = grid[axis].domain();
  for (const Conductor& conductor : both) {
    for (const Vec3& tip : conductor.tips) lines.push_back({axis, tip, span});
  }
  if (!lines.empty()) return lines;
  const auto shared = [&](int a) {
    const Bounds common = clipped(clipped(both[0].bounds, domain_of(grid)), both[1].bounds);
    return grid[a].lines_in(common[a]);
  };
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  for (int i = shared(u).begin; i < shared(u).end; ++i) {
    for (int j = shared(v).begin; j < shared(v).end; ++j) {
      Line& line = lines.emplace_back(Line{axis, {}, span});
      line.point[u] = grid[u].position(Stagger::node, i);
      line.point[v] = grid[v].position(Stagger::node, j);
    }
  }
  return lines;
}

void add_crossings(const Line& line, const Axis& axis, const std::array<Conductor, 2>& both,
                   std::vector<Gap>& gaps) {
  const std::vector<Interval> negative = both[0].on(line);
  if (negative.empty()) return;
  std::optional<Interval> shortest;  // from the negative conductor to the positive
  const auto length = [](Interval run) { return std::abs(run.size()); };
  for (const Interval& to : both[1].on(line)) {
    for (const Interval& from : negative) {
      const bool upward = to.low > from.low;
      const Interval run{axis.snap(upward ? from.high : from.low),
                         axis.snap(upward ? to.low : to.high)};
      if ((upward ? run.size() : -run.size()) <= 0) return;  // they touch here
      if (!shortest || length(run) < length(*shortest)) shortest = run;
    }
  }
  if (shortest) gaps.push_back(gap_between(line.at(shortest->low), line.at(shortest->high)));
}

// The middle of all the gaps that are as short as any.
Vec3 narrowest_place(const std::vector<Gap>& gaps, double margin) {
  const auto length = [](const Gap& gap) { return norm(gap.span()); };
  const double least = length(std::ranges::min(gaps, {}, length));
  Bounds all = kNowhere;
  for (const Gap& gap : gaps) {
    if (length(gap) <= least + margin) enclose(all, gap.region);
  }
  return middle(all);
}

}  // namespace

Gap find_gap(const TerminalPort& port, const SceneSpec& scene, const Geometry& geometry,
             const std::string& path) {
  const std::array both{conductor_named(port.negative, scene, geometry, path + ".negative"),
                        conductor_named(port.positive, scene, geometry, path + ".positive")};
  std::vector<Gap> gaps;
  for (const Vec3& from : both[0].tips) {
    for (const Vec3& to : both[1].tips) {
      if (from != to) gaps.push_back(gap_between(from, to));
    }
  }
  for (int a = 0; a < 3; ++a) {
    for (const Line& line : lines_along(a, geometry.grid(), both)) {
      add_crossings(line, geometry.grid()[a], both, gaps);
    }
  }
  if (gaps.empty()) {
    throw InputError(path, fmt::format(R"(no grid line leads from "{}" across a gap to "{}"; )"
                                       R"(place a "lumped" port instead)",
                                       port.negative, port.positive));
  }
  const Vec3 wanted = port.near.value_or(narrowest_place(gaps, geometry.hair(0)));
  return std::ranges::min(gaps, {}, [&](const Gap& gap) {
    // With no place given, nearness only tells the shortest apart.
    const double weight = port.near ? 1 : 1e-3;
    return norm(gap.span()) + weight * foot_on(gap.ends, wanted).distance;
  });
}

}  // namespace yeescope
