#include "yeescope/plan.h"

#include "model/coupled_media.h"
#include "plan/plan_data.h"
#include "yeescope/error.h"

namespace yeescope {

// Ranks exchange through the host or a library, and the phase of a modulation is an argument of its
// launches.
bool PlanData::can_replay() const {
  return !config.ranked && config.devices.size() == 1 &&
         config.devices.front().kind == DeviceKind::cuda &&
         modulation_tones(model->geometry).empty();
}

const Model& model_of(const Plan& plan) {
  if (!plan.data().model) throw InputError("solver", "only fdtd has a grid");
  return *plan.data().model;
}

const PlanConfig& Plan::config() const { return data_->config; }
std::int64_t Plan::workspace_size(std::size_t device) const { return data_->workspaces.at(device); }
const std::vector<Choice>& Plan::selection() const { return data_->selection; }

const std::vector<MaterialFit>& material_fits(const Plan& plan) {
  static const std::vector<MaterialFit> none;
  return plan.data().model ? plan.data().model->material_fits : none;
}

}  // namespace yeescope
