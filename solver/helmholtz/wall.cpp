#include "helmholtz/wall.h"

#include <fmt/format.h>

#include <limits>

#include "formats/point_file.h"
#include "helmholtz/gauss.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope::helmholtz {
namespace {

void check_node_count(double nodes, const char* place) {
  if (nodes <= static_cast<double>(kMaxWallNodes)) return;
  throw InputError(place,
                   fmt::format("the wall needs {:.6g} nodes, and the limit is {}, since each "
                               "sums over all the others",
                               nodes, kMaxWallNodes));
}

double unit_for(const Vec3& radii) { return std::exp2(std::ilogb(std::ranges::max(radii))); }

}  // namespace

Wall::Wall(const Room& room, double wavelength) : shape_{basis_of(static_cast<int>(room.order))} {
  if (const auto* box = std::get_if<RoundedBoxWall>(&room.shape)) {
    take_shape(box->center, box->radii, static_cast<int>(box->exponent), room, wavelength);
  } else if (const auto* ellipsoid = std::get_if<EllipsoidWall>(&room.shape)) {
    take_shape(ellipsoid->center, ellipsoid->radii, 2, room, wavelength);
  } else if (const auto* sphere = std::get_if<SphereWall>(&room.shape)) {
    take_shape(sphere->center, sphere->radius * Vec3{1, 1, 1}, 2, room, wavelength);
  } else {
    take_file(std::get<FileWall>(room.shape), room);
  }
}

void Wall::take_shape(const Vec3& centre, const Vec3& radii, int exponent, const Room& room,
                      double wavelength) {
  constexpr double kUsualNodesInAWave = 10;
  constexpr double kFlattest = 20;
  if (std::ranges::max(radii) > kFlattest * std::ranges::min(radii)) {
    throw InputError("room.radii", fmt::format("one is over {} times another, so the patches would "
                                               "be slivers; give such a wall as a file",
                                               kFlattest));
  }
  middle_ = centre;
  unit_ = unit_for(radii);
  shape_.radii = (1 / unit_) * radii;
  shape_.exponent = exponent;
  // A sphere's patches are most even if they are larger near the cube's edges, and a box's corners
  // need smaller ones there.
  shape_.warp = std::min(1.2, 0.8 + (exponent - 2) / 15.0);
  const double for_waves = 2 * std::ranges::max(radii) * shape_.warp / wavelength *
                           kUsualNodesInAWave / shape_.basis.count;
  const double divisions = room.patches ? static_cast<double>(*room.patches)
                                        : std::max({2.0, exponent / 2.0, std::ceil(for_waves)});
  check_node_count(6 * divisions * divisions * shape_.patch_nodes(),
                   room.patches ? "room.patches" : "frequencies");
  shape_.divisions = static_cast<int>(divisions);
  lay_nodes(6 * shape_.divisions * shape_.divisions);
}

void Wall::take_file(const FileWall& file, const Room& room) {
  const char* place = "room.file";
  if (room.patches) throw InputError("room.patches", "a file has its own");
  std::vector<Vec3> points;
  try {
    points = read_points(file.file);
  } catch (const InputError& error) {
    throw InputError(place, error.what());
  }
  check_node_count(static_cast<double>(points.size()), place);
  if (points.empty() || points.size() % shape_.patch_nodes() != 0) {
    throw InputError(place, fmt::format("it has {} points, and each patch of order {} has {}",
                                        points.size(), room.order, shape_.patch_nodes()));
  }
  const double size = unit_size({.length = file.unit.value_or("m")}, Quantity::length);
  Vec3 radii;
  for (int a = 0; a < 3; ++a) {
    const auto [low, high] = std::ranges::minmax(points, {}, [&](const Vec3& p) { return p[a]; });
    middle_[a] = size * (low[a] + high[a]) / 2;
    radii[a] = size * (high[a] - low[a]) / 2;
  }
  if (std::ranges::min(radii) == 0) throw InputError(place, "its points enclose nothing");
  unit_ = unit_for(radii);
  shape_.radii = (1 / unit_) * radii;
  for (const Vec3& point : points) nodes_.push_back({from_metres(size * point)});
  lay_nodes(static_cast<int>(points.size()) / shape_.patch_nodes());
  face_outwards();
}

void Wall::lay_nodes(int patches) {
  const int side = shape_.basis.count;
  const GaussNodes rule = gauss_legendre(side);
  nodes_.resize(Index{patches} * shape_.patch_nodes());
  areas_.resize(nodes_.size());
  centres_.resize(patches);
  reaches_.assign(patches, 0);
  for (int patch = 0; patch < patches; ++patch) {
    std::array<SideValues, 2> lengths{};
    for (int n = 0; n < side * side; ++n) {
      const int i = n / side;
      const int j = n % side;
      const WallPoint point = at(patch, rule.nodes[i], rule.nodes[j]);
      const Point normal = outer(point.along_u, point.along_v);
      const Index node = Index{patch} * side * side + n;
      if (shape_.exponent > 0) nodes_[node].position = point.position;
      nodes_[node].normal = (1 / length(normal)) * normal;
      areas_[node] = rule.weights[i] * rule.weights[j] * length(normal);
      lengths[0][j] += rule.weights[i] * length(point.along_u);
      lengths[1][i] += rule.weights[j] * length(point.along_v);
    }
    longest_side_ =
        std::max({longest_side_, std::ranges::max(lengths[0]), std::ranges::max(lengths[1])});
    centres_[patch] = at(patch, 0, 0).position;
    for (const double u : {-1, 0, 1}) {
      for (const double v : {-1, 0, 1}) {
        reaches_[patch] =
            std::max(reaches_[patch], length(at(patch, u, v).position - centres_[patch]));
      }
    }
  }
}

// On a closed wall whose normals all point out, ∮ n dS = 0 and ∮ nᵢ xⱼ dS = V δᵢⱼ.
void Wall::face_outwards() {
  constexpr double kGap = 1e-3;
  std::array<Point, 4> moments{};
  double area = 0;
  for (std::size_t n = 0; n < nodes_.size(); ++n) {
    const auto& [position, normal] = nodes_[n];
    for (int a = 0; a < 4; ++a) {
      moments[a] = moments[a] + areas_[n] * (a < 3 ? position[a] : 1) * normal;
    }
    area += areas_[n];
  }
  const double volume = (moments[0][0] + moments[1][1] + moments[2][2]) / 3;
  for (int a = 0; a < 3; ++a) moments[a][a] -= volume;
  const auto vanishes = [&](const Point& moment) { return length(moment) < kGap * area; };
  if (!std::ranges::all_of(moments, vanishes) || std::abs(volume) < kGap * area) {
    throw InputError("room.file",
                     "its patches do not make a closed wall; each needs its nodes at the "
                     "Gauss–Legendre points of the room's order, and all the same way round");
  }
  if (volume > 0) return;
  for (auto row = nodes_.begin(); row != nodes_.end(); row += shape_.basis.count) {
    std::reverse(row, row + shape_.basis.count);
  }
  lay_nodes(patch_count());
}

Index Wall::nearest_node(const Point& point) const {
  double least = std::numeric_limits<double>::infinity();
  for (int patch = 0; patch < patch_count(); ++patch) {
    least = std::min(least, length(point - centres_[patch]) + reaches_[patch]);
  }
  least *= 2;
  Index nearest = 0;
  for (int patch = 0; patch < patch_count(); ++patch) {
    if (length(point - centres_[patch]) - reaches_[patch] > least) continue;
    for (Index n = Index{patch} * shape_.patch_nodes(); n < Index{patch + 1} * shape_.patch_nodes();
         ++n) {
      const double distance = length(point - nodes_[n].position);
      if (distance >= least) continue;
      least = distance;
      nearest = n;
    }
  }
  return nearest;
}

// From the nearest node, it slides along the wall to the foot of a point that is close.
Wall::Depth Wall::depth_of(const Point& point) const {
  const Index node = nearest_node(point);
  const auto patch = static_cast<int>(node / shape_.patch_nodes());
  const Basis& basis = shape_.basis;
  const Point from_node = nodes_[node].position - point;
  if (length(from_node) > reaches_[patch] / 2) {
    return {std::copysign(length(from_node), inner(from_node, nodes_[node].normal)),
            reaches_[patch]};
  }
  double u = basis.nodes[node / basis.count % basis.count];
  double v = basis.nodes[node % basis.count];
  double distance = 0;
  for (int iteration = 0; iteration < 6; ++iteration) {
    const WallPoint foot = at(patch, u, v);
    const Point normal = outer(foot.along_u, foot.along_v);
    const Point miss = point - foot.position;
    const double square = inner(normal, normal);
    distance = -inner(miss, normal) / std::sqrt(square);
    u = std::clamp(u + inner(outer(miss, foot.along_v), normal) / square, -1.1, 1.1);
    v = std::clamp(v + inner(outer(foot.along_u, miss), normal) / square, -1.1, 1.1);
  }
  return {distance, reaches_[patch]};
}

}  // namespace yeescope::helmholtz
