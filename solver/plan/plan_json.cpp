#include "plan/plan_json.h"

#include <nlohmann/json.hpp>

#include "plan/plan_data.h"

namespace yeescope {
namespace {

Json devices_json(const Plan& plan) {
  Json devices = Json::array();
  for (const DeviceInfo& device : plan.config().devices) {
    const std::size_t n = devices.size();
    Json peers = Json::array();
    for (const int peer : device.peers) {
      peers.push_back(DeviceInfo{.kind = device.kind, .index = peer}.name());
    }
    devices.push_back(
        {{"name", device.name()},
         {"model", device.model},
         {device.kind == DeviceKind::cpu ? "threads" : "multiprocessors", device.processors},
         {"peers", peers},
         {"free_bytes", device.free_bytes},
         {"workspace_bytes", plan.workspace_size(n)},
         {"predicted_bytes", plan.config().device_bytes[n]},
         {"node", plan.config().nodes[n]}});
  }
  return devices;
}

Json selection_json(const Plan& plan) {
  Json selection = Json::object();
  for (const Choice& choice : plan.selection()) {
    selection[choice.topic] = {
        {"chosen", choice.chosen}, {"reason", choice.reason}, {"measured", choice.measured}};
  }
  return selection;
}

const char* precision_name(const Plan& plan) {
  return plan.scene().spec().run.precision == Precision::float32 ? "float32" : "float64";
}

Json materials_json(const Plan& plan) {
  Json materials = Json::object();
  for (const MaterialFit& fit : material_fits(plan)) {
    materials[fit.name] = {{"source", fit.source},
                           {"band", {fit.samples.front().frequency, fit.samples.back().frequency}},
                           {"poles", fit.poles},
                           {"rms_error", fit.rms_error},
                           {"worst_error", fit.worst_error},
                           {"loss_error", fit.loss_error}};
  }
  return materials;
}

Json partitions_json(const Plan& plan) {
  const PlanConfig& config = plan.config();
  Json partitions = Json::array();
  for (const ShardConfig& shard : config.shards) {
    Json neighbours = Json::array();
    for (const auto& neighbour : plan.data().shards[partitions.size()].slab.neighbours) {
      neighbours.push_back(neighbour ? Json(*neighbour) : Json());
    }
    partitions.push_back({{"device", config.devices[shard.device].name()},
                          {"x_cells", shard.cells},
                          {"neighbours", neighbours},
                          {"bytes", shard.bytes},
                          {"halo_bytes_per_step", shard.halo_bytes}});
  }
  return partitions;
}

Json prediction_json(const Plan& plan) {
  const PlanData& data = plan.data();
  const StepTime& time = data.config.step_time;
  const Tally seconds = seconds_of(data.work, prices_on(data.config.devices[data.slowest_device]));
  Json work = Json::object();
  for (const Work kind : all_work()) {
    if (seconds[kind] > 0) work[name_of(kind)] = seconds[kind];
  }
  return {{"step_seconds", time.total()},
          {"compute_seconds", time.compute},
          {"communication_seconds", time.communication},
          {"exposed_communication_seconds", time.exposed_communication},
          {"one_device_step_seconds", time.on_one_device},
          {"speed_up", time.speed_up()},
          {"calibrated", time.calibrated},
          {"basis", time.basis},
          {"work_seconds", work}};
}

Json coupling_json(const PlanConfig& config) {
  Json groups = Json::array();
  for (const CoupledGroup& group : config.coupled) {
    groups.push_back({{"parts", group.parts},
                      {"owner", group.owner},
                      {"shards", group.shards},
                      {"states", group.states}});
  }
  return groups;
}

Json gaps_json(const PlanConfig& config) {
  Json gaps = Json::array();
  for (const GapPlace& gap : config.gaps) gaps.push_back({{"path", gap.path}, {"ends", gap.ends}});
  return gaps;
}

Json networks_json(const PlanConfig& config) {
  Json networks = Json::array();
  for (const NetworkReport& fit : config.networks) {
    networks.push_back({{"path", fit.path},
                        {"poles", fit.poles},
                        {"band", fit.band},
                        {"rms_error", fit.rms_error},
                        {"worst_error", fit.worst_error},
                        {"passive", fit.passive}});
  }
  return networks;
}

Json room_plan_json(const Plan& plan, const WallConfig& wall) {
  const PlanConfig& config = plan.config();
  Json partitions = Json::array();
  for (const ShardConfig& shard : config.shards) {
    partitions.push_back({{"device", config.devices[shard.device].name()},
                          {"patches", shard.cells},
                          {"bytes", shard.bytes}});
  }
  return {{"solver", "helmholtz"},
          {"nodes", config.cells},
          {"cells", config.cells},
          {"time_step", 0},
          {"patches", wall.patches},
          {"order", wall.order},
          {"nodes_per_wavelength", wall.nodes_per_wavelength},
          {"near_pairs", wall.near_pairs},
          {"precision", precision_name(plan)},
          {"shards", config.shards.size()},
          {"transport", kTransportNames[static_cast<std::size_t>(config.transport)]},
          {"devices", devices_json(plan)},
          {"partitions", partitions},
          {"selection", selection_json(plan)},
          {"host_bytes", config.host_bytes},
          {"disk_bytes", config.disk_bytes},
          {"expected_seconds", config.expected_seconds},
          {"warnings", config.warnings}};
}

}  // namespace

Json plan_json(const Plan& plan) {
  const PlanConfig& config = plan.config();
  if (config.wall) return room_plan_json(plan, *config.wall);
  std::int64_t halo_bytes = 0;
  for (const ShardConfig& shard : config.shards) halo_bytes += shard.halo_bytes;
  return {{"cells", config.cells},
          {"grid", config.grid},
          {"time_step", config.time_step},
          {"time_step_cause", config.time_step_cause},
          {"precision", precision_name(plan)},
          {"shards", config.shards.size()},
          {"transport", kTransportNames[static_cast<std::size_t>(config.transport)]},
          {"schedule", kScheduleNames[static_cast<std::size_t>(config.schedule)]},
          {"steps_per_sweep", config.steps_per_sweep},
          {"ring", config.ring},
          {"overlap", config.overlap},
          {"halo_bytes_per_step", halo_bytes},
          {"terminal_bytes_per_step", config.terminal_bytes},
          {"coupled", coupling_json(config)},
          {"networks", networks_json(config)},
          {"gaps", gaps_json(config)},
          {"turns", config.turns},
          {"devices", devices_json(plan)},
          {"partitions", partitions_json(plan)},
          {"selection", selection_json(plan)},
          {"materials", materials_json(plan)},
          {"host_bytes", config.host_bytes},
          {"disk_bytes", config.disk_bytes},
          {"most_steps", config.most_steps},
          {"expected_steps", config.expected_steps},
          {"expected_seconds", config.expected_seconds},
          {"prediction", prediction_json(plan)},
          {"warnings", config.warnings}};
}

std::string Plan::json() const { return to_text(plan_json(*this)); }

}  // namespace yeescope
