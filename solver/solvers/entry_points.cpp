// Where a scene's `solver` decides what plans and runs it.
#include "engine/solve.h"
#include "helmholtz/room_plan.h"
#include "helmholtz/solve.h"
#include "plan/stopwatch.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// The scene is checked first: loading the GPUs' driver takes longer than refusing bad input.
template <class Detect>
PlanData plan_with(Scene scene, const PlanOptions& options, const Detect& detect) {
  if (scene.spec().solver == Solver::helmholtz && !options.gradients) {
    helmholtz::Enclosure room(std::move(scene));
    return helmholtz::plan_room(std::move(room), options, detect());
  }
  constexpr Index kQuickModeCells = 1000;
  constexpr Index kLargeGrid = 1'000'000'000;
  const auto check_grid = [&](const Grid& grid) {
    if (cell_count(grid) > kLargeGrid) check_could_fit(grid, detect());
  };
  const ModelOptions wanted{
      .frames = options.frames,
      .most_mode_cells = options.preview ? kQuickModeCells : kMaxModePlaneCells,
      .gradients = options.gradients,
      .check_grid = check_grid};
  auto model = std::make_shared<const Model>(std::move(scene), wanted);
  return make_plan(std::move(model), options, detect());
}

template <class Detect>
std::shared_ptr<const PlanData> timed_plan(Scene scene, const PlanOptions& options,
                                           const Detect& detect) {
  const Stopwatch watch;
  auto data = std::make_shared<PlanData>(plan_with(std::move(scene), options, detect));
  data->seconds = watch.seconds();
  return data;
}

}  // namespace

Plan::Plan(Scene scene, const PlanOptions& options)
    : data_(timed_plan(std::move(scene), options,
                       [&] { return Machine::detect(options.devices); })) {}

Plan::Plan(Scene scene, const PlanOptions& options, const Machine& machine)
    : data_(timed_plan(std::move(scene), options, [&] { return machine; })) {}

const Scene& Plan::scene() const {
  return data_->room ? data_->room->room.scene : data_->model->scene;
}

Result run(const Plan& plan, const std::filesystem::path& folder, const RunOptions& options) {
  return plan.data().room ? helmholtz::run_room(plan, folder, options)
                          : run_on(open_device, plan, folder, options);
}

Result resume(const Plan& plan, const std::filesystem::path& folder, const RunOptions& options) {
  if (plan.data().room) throw InputError("solver", "a room keeps no checkpoint");
  return resume_stepping(plan, folder, options);
}

Summary measure(const Plan& plan, const RunOptions& options) {
  return plan.data().room ? helmholtz::measure_room(plan, options)
                          : measure_stepping(plan, options);
}

}  // namespace yeescope
