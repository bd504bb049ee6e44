#include "modes/cross_section.h"

#include <cmath>

#include "mesh/blender.h"

namespace yeescope {
namespace {

Bounds reach_of(const Geometry& geometry, const ModePlane& plane,
                const std::array<IndexRange, 2>& indices) {
  Bounds box;
  box[plane.normal] = geometry.influence(plane.normal, {plane.cell, plane.node + 1});
  for (int n = 0; n < 2; ++n) box[plane.axes[n]] = geometry.influence(plane.axes[n], indices[n]);
  return box;
}

class SectionMesher {
 public:
  SectionMesher(const Geometry& geometry, const ModePlane& plane)
      : geometry_(geometry), plane_(plane), seen_(seen_on(geometry, plane)), blender_(geometry) {
    for (int n = 0; n < 2; ++n) {
      section_.cells[n] = plane.cells[n].size();
      section_.wraps[n] = plane.wraps(geometry.grid(), plane.axes[n]);
      section_.bloch_phase[n] = section_.wraps[n] ? axis(n).bloch_phase() : 0;
    }
  }

  CrossSection mesh() && {
    add_sites(kElectric, section_.nodes);
    add_sites(kMagnetic, section_.faces);
    for (int along = 0; along < 2; ++along) {
      visit(plane_.transverse(kElectric, along),
            [&](const Place& place) { add_edge(along, place); });
    }
    return std::move(section_);
  }

 private:
  using Place = std::array<int, 2>;

  [[nodiscard]] const Axis& axis(int n) const { return geometry_.grid()[plane_.axes[n]]; }

  [[nodiscard]] bool is_end(int n, int node) const {
    return !section_.wraps[n] && (node == 0 || node == section_.cells[n]);
  }
  [[nodiscard]] bool is_wall_of_run(int n, int node) const {
    const int index = plane_.cells[n].begin + node;
    return !axis(n).periodic() && (index == 0 || index == axis(n).cells());
  }

  // It is 0 for a node on a conducting end.
  [[nodiscard]] double width(int n, Stagger stagger, int place) const {
    const int index = plane_.cells[n].begin + place;
    const bool held = stagger == Stagger::node && is_end(n, place) &&
                      !(is_wall_of_run(n, place) && axis(n).live(stagger, index));
    return held ? 0 : axis(n).extent(stagger, index).size();
  }

  [[nodiscard]] double root_area(Component component, const Place& place) const {
    return std::sqrt(width(0, stagger_of(component, plane_.axes[0]), place[0]) *
                     width(1, stagger_of(component, plane_.axes[1]), place[1]));
  }

  template <class Visit>
  void visit(Component component, const Visit& each) {
    const auto count = [&](int n) {
      return plane_.indices(geometry_.grid(), component, plane_.axes[n]).size();
    };
    const auto indices = [&](int n, int place, int size) {
      return IndexRange{plane_.cells[n].begin + place, plane_.cells[n].begin + place + size};
    };
    for (int i = 0; i < count(0); ++i) {
      const Stack row =
          seen_.narrowed(reach_of(geometry_, plane_, {indices(0, i, 1), indices(1, 0, count(1))}));
      for (int j = 0; j < count(1); ++j) {
        row.narrow(reach_of(geometry_, plane_, {indices(0, i, 1), indices(1, j, 1)}), here_);
        each(Place{i, j});
      }
    }
  }

  Response response_at(Component component, const Place& place) {
    return as_stored(blender_.at(here_, component, plane_.index_of(component, place)));
  }

  void add_sites(Field field, std::vector<SectionSite>& sites) {
    const Component component = component_of(field, plane_.normal);
    visit(component, [&](const Place& place) {
      const SectionSite site{root_area(component, place), response_at(component, place)};
      sites.push_back(site.response.metal ? SectionSite{0, {.metal = true}} : site);
    });
  }

  // The entry of a difference along n, between a cell and its node on one side. Beyond a periodic
  // face that node is the first, with its Bloch phase.
  [[nodiscard]] std::pair<int, Complex> link(int n, int cell, int side) const {
    const int node = (cell + side) % section_.node_count(n);
    const double widths = width(n, Stagger::cell, cell) * width(n, Stagger::node, node);
    if (widths == 0) return {node, 0};
    const double phase = node < cell + side ? section_.bloch_phase[n] : 0;
    return {node, (2.0 * side - 1) * std::polar(1 / std::sqrt(widths), phase)};
  }

  void add_edge(int along, const Place& place) {
    const Component electric = plane_.transverse(kElectric, along);
    SectionEdge edge{.along = along, .place = place, .root_area = root_area(electric, place)};
    if (edge.root_area == 0) return;
    edge.electric = response_at(electric, place);
    edge.magnetic = response_at(plane_.transverse(kMagnetic, along), place);
    const auto number = static_cast<int>(section_.edges.size());
    for (int side = 0; side < 2; ++side) {
      Place end = place;
      Complex weight;
      std::tie(end[along], weight) = link(along, place[along], side);
      const int node = end[0] * section_.node_count(1) + end[1];
      edge.at_rim |= is_end(along, end[along]) && !is_wall_of_run(along, end[along]) &&
                     !section_.nodes[node].response.metal;
      if (section_.nodes[node].root_area == 0) continue;
      if (edge.electric.metal) {
        section_.stubs.push_back({node, std::norm(weight), edge.magnetic});
      } else {
        section_.gradient.push_back({number, node, weight});
      }
    }
    if (edge.electric.metal) return;
    add_curl(edge, number);
    for (int n = 0; n < 2; ++n) {
      const IndexRange cells = plane_.cells[n];
      const auto line = [&](int index) { return axis(n).position(Stagger::node, index); };
      const double position =
          axis(n).position(stagger_of(electric, plane_.axes[n]), cells.begin + place[n]);
      edge.centre[n] = (position - line(cells.begin)) / (line(cells.end) - line(cells.begin)) - 0.5;
    }
    section_.edges.push_back(std::move(edge));
  }

  // C e = ∂Ev/∂u − ∂Eu/∂v
  void add_curl(const SectionEdge& edge, int number) {
    const int across = 1 - edge.along;
    const int cells = section_.cells[across];
    for (int side = 0; side < 2; ++side) {
      Place face = edge.place;
      face[across] -= side;
      if (section_.wraps[across]) face[across] = (face[across] + cells) % cells;
      if (face[across] < 0 || face[across] >= cells) continue;
      section_.curl.push_back({face[0] * section_.cells[1] + face[1], number,
                               (2.0 * edge.along - 1) * link(across, face[across], side).second});
    }
  }

  const Geometry& geometry_;
  const ModePlane& plane_;
  Stack seen_;
  Stack here_;
  Blender blender_;
  CrossSection section_;
};

bool alike(double a, double b) { return std::abs(a - b) <= 1e-8 * std::abs(a); }

bool alike(const Response& a, const Response& b) {
  return alike(a.constant, b.constant) && alike(a.conductivity, b.conductivity) &&
         std::ranges::equal(a.shares, b.shares, [](const PoleShare& p, const PoleShare& q) {
           return p.substance == q.substance && alike(p.weight, q.weight) &&
                  alike(p.screening, q.screening);
         });
}

}  // namespace

Stack seen_on(const Geometry& geometry, const ModePlane& plane) {
  std::array<IndexRange, 2> nodes = plane.cells;
  for (IndexRange& range : nodes) ++range.end;
  return geometry.seen_in(reach_of(geometry, plane, nodes));
}

CrossSection mesh_cross_section(const Geometry& geometry, const ModePlane& plane) {
  return SectionMesher(geometry, plane).mesh();
}

bool are_alike(const CrossSection& a, const CrossSection& b) {
  const auto edges = [](const SectionEdge& p, const SectionEdge& q) {
    return p.along == q.along && p.place == q.place && p.at_rim == q.at_rim &&
           alike(p.root_area, q.root_area) && alike(p.electric, q.electric) &&
           alike(p.magnetic, q.magnetic);
  };
  const auto sites = [](const SectionSite& p, const SectionSite& q) {
    return alike(p.root_area, q.root_area) && alike(p.response, q.response);
  };
  return a.cells == b.cells && a.wraps == b.wraps && a.bloch_phase == b.bloch_phase &&
         std::ranges::equal(a.edges, b.edges, edges) &&
         std::ranges::equal(a.nodes, b.nodes, sites) && std::ranges::equal(a.faces, b.faces, sites);
}

}  // namespace yeescope
