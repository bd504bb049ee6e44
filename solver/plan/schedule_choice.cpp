#include "plan/schedule_choice.h"

#include <fmt/format.h>

#include "mesh/images.h"
#include "plan/media_plan.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// Below this many cells for each multiprocessor, a shard stays in the L2 cache and has too few
// tiles to fill the GPU.
constexpr Index kLeastFusedCells = 16'000;
// With fewer cells than this along z, most tiles touch a z layer, and wait on its memory.
constexpr int kLeastAbsorbingDepth = 384;

// What a fused sweep saves is lost once an eighth of the rows or packs lie beside a seam.
bool thin_across_a_seam(const Grid& grid) {
  const auto thin = [&](int axis, int cells) {
    return grid[axis].bloch_phase() != 0 && grid[axis].cells() < 8 * cells;
  };
  return thin(0, 1) || thin(1, 1) || thin(2, kAlignment);
}

void check_steps_per_sweep(const Model& model, const PlanOptions& options,
                           const std::vector<int>& widths) {
  const int steps = options.steps_per_sweep;
  const char* place = "--steps-per-sweep";
  if (steps < 0 || steps > kMaxStepsPerSweep) {
    throw InputError(place, fmt::format("a sweep takes 1 to {} steps", kMaxStepsPerSweep));
  }
  if (steps > 1 && options.schedule == Schedule::split) {
    throw InputError(place, "only the fused schedule takes several steps a sweep");
  }
  const bool has_cuts = widths.size() > 1 || model.grid()[0].wraps();
  if (has_cuts && std::ranges::min(widths) < steps) {
    throw InputError(
        place, fmt::format("too few cells: each shard needs {} along x, and one has {}", steps,
                           std::ranges::min(widths)));
  }
}

// Why a sweep can take only one step, if that is so.
const char* hold_on_steps(const Model& model) {
  if (has_bloch_phase(model.grid())) return "the Bloch phase is applied between sweeps";
  if (!model.lumped.groups.empty()) return "ports, loads and wires are stepped between sweeps";
  return media_hold_on_steps(model.geometry);
}

}  // namespace

std::vector<ScheduleChoice> schedule_choices(const Model& model, const PlanOptions& options,
                                             const DeviceInfo& device,
                                             const std::vector<int>& widths) {
  check_steps_per_sweep(model, options, widths);
  const char* hold = hold_on_steps(model);
  if (hold != nullptr && options.steps_per_sweep > 1) {
    return {{Schedule::fused, 1, fmt::format("as asked, but one step a sweep: {}", hold)}};
  }
  const int steps = std::max(1, options.steps_per_sweep);
  if (steps > 1) return {{Schedule::fused, steps, "as asked"}};
  if (options.schedule != Schedule::automatic) return {{options.schedule, 1, "as asked"}};
  const auto split = [](const char* reason) { return ScheduleChoice{Schedule::split, 1, reason}; };
  if (device.kind == DeviceKind::cpu) return {split("on a CPU, fused saves no memory traffic")};
  if (model.spec().run.precision == Precision::float64) {
    return {split("fused is tuned for float32")};
  }
  if (cell_count(model.grid()) / std::ssize(widths) < kLeastFusedCells * device.processors) {
    return {split("the shards are too small for fused tiles to fill the GPU")};
  }
  if (thin_across_a_seam(model.grid())) {
    return {split("fused would take too much of E again, beside the Bloch seams")};
  }
  const Axis& z = model.grid()[2];
  if ((z.face(0).stretches() || z.face(1).stretches()) &&
      z.computed_cells() < kLeastAbsorbingDepth) {
    return {split("most fused tiles would touch the z layers, and be no faster")};
  }
  return {{Schedule::fused, 1, "it moves 48 bytes a cell and step, and split 72"},
          split("fused's second copy of the fields does not fit")};
}

}  // namespace yeescope
