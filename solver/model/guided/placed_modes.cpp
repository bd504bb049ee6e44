#include "model/guided/placed_modes.h"

#include <fmt/format.h>
#include <omp.h>

#include <cmath>
#include <future>
#include <span>
#include <utility>

#include "model/guided/mode_checks.h"
#include "model/model.h"
#include "model/placement.h"
#include "modes/vectors.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// Its currents lie on its line and in the cell behind.
PlacedModes place(const ModeSource& source, const Grid& grid, const Units& units,
                  const std::string& path) {
  const Bounds region = place_region(grid, units, source.min, source.max, path);
  const bool backward = std::ranges::min(source.direction) < 0;
  const ModePlane plane = lay_mode_plane(grid, region, backward, path);
  if (source.direction[plane.normal] == 0) {
    throw InputError(
        path + ".direction",
        fmt::format(R"(must be normal to the plane: "+{0}" or "-{0}")", kAxisNames[plane.normal]));
  }
  const IndexRange inside = grid[plane.normal].physical_cells();
  if (plane.node == inside.begin || plane.node == inside.end) {
    throw InputError(path,
                     "it lies on a face of the domain, against a wall or an absorbing layer; move "
                     "it in by a cell or more");
  }
  const auto mode = static_cast<int>(source.mode);
  return {path, plane, {mode, mode + 1}};
}

// On the line of a source it takes the cell ahead, where what is launched can be seen.
PlacedModes place(const ModeMonitor& monitor, const Grid& grid, const Units& units,
                  const std::string& path, const std::vector<PlacedModes>& sources) {
  const Bounds region = place_region(grid, units, monitor.min, monitor.max, path);
  ModePlane plane = lay_mode_plane(grid, region, true, path);
  const Axis& axis = grid[plane.normal];
  if (!axis.live(Stagger::node, plane.node)) {
    throw InputError(path, "it lies on a conducting wall, through which no mode passes");
  }
  const auto launches_back = [&](const PlacedModes& source) {
    return source.plane.normal == plane.normal && source.plane.node == plane.node &&
           source.plane.cell == plane.node;
  };
  if (plane.node == axis.physical_cells().end || std::ranges::any_of(sources, launches_back)) {
    --plane.cell;
  }
  return {path, plane, {0, static_cast<int>(monitor.modes)}};
}

struct Distinct {
  CrossSection section;
  std::vector<PlacedModes*> users{};
};

// A guide has only some five frequencies to give its threads, so several share the processors.
void solve_side_by_side(std::span<Distinct> distinct, const Geometry& geometry, Stepping stepping,
                        Interval band) {
  constexpr int kThreadsEach = 5;
  const int threads = omp_get_max_threads();
  const auto solve = [&](Distinct& own, int share) {
    omp_set_num_threads(share);
    const PlacedModes* most =
        std::ranges::max(own.users, {}, [](const PlacedModes* user) { return user->used.end; });
    const auto guide = std::make_shared<const Guide>(
        solve_guide(geometry, std::move(own.section), stepping, band, most->used.end, most->path));
    for (PlacedModes* user : own.users) user->guide = guide;
  };
  const bool large = std::ranges::any_of(
      distinct, [](const Distinct& own) { return own.section.edges.size() >= kLargeSection / 2; });
  while (!distinct.empty()) {
    const int count = large ? 1 : std::clamp<int>(threads / kThreadsEach, 1, std::ssize(distinct));
    std::vector<std::future<void>> solves;
    for (Distinct& own : distinct.first(count)) {
      solves.push_back(std::async(std::launch::async, solve, std::ref(own), threads / count));
    }
    for (std::future<void>& each : solves) each.get();
    distinct = distinct.subspan(count);
  }
}

}  // namespace

ModeWave PlacedModes::wave(const Grid& grid, int mode, double frequency) const {
  const double cell = grid[plane.normal].extent(Stagger::cell, plane.cell).size();
  ModeBlend blend = guide->blend(mode, frequency);
  const ModeAdvance advance(blend.index, guide->stepping.wavenumber(frequency), cell);
  for (ComplexVector* weights : {&blend.electric, &blend.magnetic}) {
    scale(*weights, 1 / std::sqrt(std::abs(advance.half_cosine())));
  }
  return {combination(blend.electric, guide->modes[mode].e()),
          combination(blend.magnetic, guide->modes[mode].nh()),
          blend.index,
          blend.group_index,
          blend.cut_off,
          advance,
          plane.cell == plane.node ? cell / 2 : -cell / 2};
}

PlacedModes PlacedModes::seen_from_ahead() const {
  PlacedModes ahead = *this;
  ahead.plane.cell = 2 * plane.node - 1 - plane.cell;
  return ahead;
}

ModeSource source_of(const ModePort& port) {
  return {.min = port.min, .max = port.max, .direction = port.direction, .mode = port.mode};
}

std::vector<PlacedModes> place_modes(const SceneSpec& scene, const Grid& grid) {
  std::vector<PlacedModes> sources;
  for (std::size_t n = 0; n < scene.sources.size(); ++n) {
    if (const auto* source = std::get_if<ModeSource>(&scene.sources[n].type)) {
      sources.push_back(place(*source, grid, scene.units, item_path("sources", n)));
    }
  }
  for (std::size_t n = 0; n < scene.ports.size(); ++n) {
    if (const auto* port = std::get_if<ModePort>(&scene.ports[n].type)) {
      sources.push_back(place(source_of(*port), grid, scene.units, item_path("ports", n)));
    }
  }
  std::vector<PlacedModes> all = sources;
  for (std::size_t n = 0; n < scene.monitors.size(); ++n) {
    if (const auto* monitor = std::get_if<ModeMonitor>(&scene.monitors[n].type)) {
      all.push_back(place(*monitor, grid, scene.units, item_path("monitors", n), sources));
    }
  }
  return all;
}

const PlacedModes& modes_at(const std::vector<PlacedModes>& all, const std::string& path) {
  return *std::ranges::find(all, path, &PlacedModes::path);
}

double mode_bytes(const std::vector<PlacedModes>& all) {
  constexpr std::size_t kUsualSolves = 9;
  constexpr std::size_t kPerCell =
      2 * (sizeof(SectionEdge) + sizeof(SectionSite) + 4 * sizeof(SparseEntry));
  double bytes = 0;
  for (const PlacedModes& placed : all) {
    bytes += static_cast<double>(placed.plane.cell_count() *
                                 (kPerCell + 4 * sizeof(Complex) * kUsualSolves * placed.used.end));
  }
  return bytes;
}

void solve_modes(std::vector<PlacedModes>& all, const Model& model, Index most_cells,
                 std::vector<std::string>& warnings) {
  const Geometry& geometry = model.geometry;
  const Interval band = model.band;
  const Stepping stepping = stepping_of(model.time_step.seconds, model.band);
  std::vector<PlacedModes*> wanted;
  for (PlacedModes& placed : all) {
    if (band.high == 0) throw InputError(placed.path, R"(it needs "frequencies")");
    check_mode_media(geometry, placed);
    if (placed.plane.cell_count() <= most_cells) wanted.push_back(&placed);
  }
  std::vector<Distinct> distinct;
#pragma omp parallel for ordered schedule(dynamic)
  for (PlacedModes* placed : wanted) {
    CrossSection section = mesh_cross_section(geometry, placed->plane);
    std::vector<std::string> own;
    warn_of_changing_guide(geometry, *placed, section, own);
#pragma omp ordered
    {
      warnings.insert(warnings.end(), own.begin(), own.end());
      // NOLINTNEXTLINE(bugprone-use-after-move): each turn of the loop has a section of its own.
      const auto alike = [&](const Distinct& other) { return are_alike(other.section, section); };
      auto found = std::ranges::find_if(distinct, alike);
      if (found == distinct.end()) found = distinct.insert(found, {std::move(section)});
      found->users.push_back(placed);
    }
  }
  solve_side_by_side(distinct, geometry, stepping, band);
  for (const Distinct& own : distinct) {
    for (const PlacedModes* user : own.users) {
      check_solved_modes(geometry.grid(), *user, band, warnings);
    }
  }
}

}  // namespace yeescope
