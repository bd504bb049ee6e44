#include "yeescope/plan.h"

#include "model/coupled_media.h"
#include "plan/plan_data.h"
#include "plan/stopwatch.h"

namespace yeescope {

// Ranks exchange through the host or a library, and the phase of a modulation is an argument of its
// launches.
bool PlanData::can_replay() const {
  return !config.ranked && config.devices.size() == 1 &&
         config.devices.front().kind == DeviceKind::cuda &&
         modulation_tones(model->geometry).empty();
}

namespace {

// The scene is checked first: loading the GPUs' driver takes longer than refusing bad input.
template <class Detect>
std::shared_ptr<const PlanData> timed_plan(Scene scene, const PlanOptions& options, Detect detect) {
  const Stopwatch watch;
  constexpr Index kQuickModeCells = 1000;
  const ModelOptions wanted{
      .frames = options.frames,
      .most_mode_cells = options.preview ? kQuickModeCells : kMaxModePlaneCells,
      .gradients = options.gradients};
  auto model = std::make_shared<const Model>(std::move(scene), wanted);
  auto data = std::make_shared<PlanData>(make_plan(std::move(model), options, detect()));
  data->seconds = watch.seconds();
  return data;
}

}  // namespace

Plan::Plan(Scene scene, const PlanOptions& options)
    : data_(timed_plan(std::move(scene), options,
                       [&] { return Machine::detect(options.devices); })) {}

Plan::Plan(Scene scene, const PlanOptions& options, const Machine& machine)
    : data_(timed_plan(std::move(scene), options, [&] { return machine; })) {}

const Scene& Plan::scene() const { return data_->model->scene; }
const PlanConfig& Plan::config() const { return data_->config; }
std::int64_t Plan::workspace_size(std::size_t device) const { return data_->workspaces.at(device); }
const std::vector<Choice>& Plan::selection() const { return data_->selection; }

const std::vector<MaterialFit>& material_fits(const Plan& plan) {
  return plan.data().model->material_fits;
}

}  // namespace yeescope
