#include <fmt/format.h>

#include "mesh/images.h"
#include "plan/buffers.h"
#include "plan/devices.h"
#include "plan/estimates.h"
#include "plan/memory_needs.h"
#include "plan/plan_data.h"
#include "plan/schedule_choice.h"
#include "plan/step_time.h"
#include "plan/team_choice.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

std::string names_of(const std::vector<DeviceInfo>& devices) {
  constexpr std::size_t kMostNamed = 16;
  if (devices.size() > kMostNamed) return fmt::format("{} devices", devices.size());
  std::vector<std::string> names(devices.size());
  std::ranges::transform(devices, names.begin(), &DeviceInfo::name);
  return fmt::to_string(fmt::join(names, ","));
}

// Finds the devices, schedule and slabs with which a run fits in memory and is soonest done.
class Planner {
 public:
  Planner(std::shared_ptr<const Model> model, PlanOptions options, const Machine& machine)
      : model_(std::move(model)), options_(std::move(options)), machine_(machine) {}

  PlanData plan() {
    std::vector<PlanData> plans;
    const std::vector<DeviceChoice> teams =
        device_choices(machine_, options_, model_->grid()[0].computed_physical_cells().size());
    for (const DeviceChoice& team : teams) {
      if (!plans.empty() && team.devices[0].kind == DeviceKind::cpu) break;
      transport_ = choose_transport(machine_, options_.transport, team.devices[0].kind);
      try {
        if (auto plan = plan_on(team)) plans.push_back(std::move(*plan));
      } catch (const InputError&) {
        if (plans.empty()) throw;
        break;  // the grid cannot be cut any finer
      }
    }
    if (plans.empty()) {
      throw InputError("grid", fmt::format("not enough memory: {}", fmt::join(shortages_, "; ")));
    }
    PlanData plan = fewest_fast_gpus(std::move(plans), teams.front().devices.size());
    Planner(*this).compare_with_fewer_devices(plan.config);
    return plan;
  }

 private:
  // With the fastest schedule that fits.
  std::optional<PlanData> plan_on(const DeviceChoice& team, bool must_fit = true) {
    const auto even =
        slab_widths(model_->grid()[0], options_, static_cast<int>(team.devices.size()));
    if (must_fit && !fields_fit(team.devices)) return std::nullopt;
    std::vector<PlanData> fitting;
    const char* hold = nullptr;
    std::optional<MemoryNeed> least_unmet;
    for (const ScheduleChoice& schedule : schedule_choices(*model_, options_, even)) {
      if (schedule.last_resort && !least_unmet) break;
      if (schedule.hold != nullptr) hold = schedule.hold;
      PlanData plan = cut(start_plan(team, schedule), even, must_fit);
      const auto need = must_fit ? shortfall(plan, machine_) : std::nullopt;
      if (!need) {
        fitting.push_back(std::move(plan));
        continue;
      }
      if (!least_unmet || need->bytes < least_unmet->bytes) least_unmet = need;
      if (schedule.schedule == Schedule::split) break;  // the others need more
    }
    if (!fitting.empty()) {
      return fastest_schedule(std::move(fitting), least_unmet.has_value(), hold);
    }
    if (least_unmet) note(*least_unmet);
    return std::nullopt;
  }

  // Slabs of equal cost may not fit, where those of equal width do.
  [[nodiscard]] PlanData cut(const PlanData& blank, const std::vector<int>& even,
                             bool must_fit) const {
    const WorkCount count(*model_, *census_, blank.config);
    if (options_.slabs.empty() && even.size() > 1) {
      PlanData plan = lay_out(
          blank, count,
          widths_by_cost(model_->grid()[0], count, blank.config, static_cast<int>(even.size())));
      if (!must_fit || !shortfall(plan, machine_)) return plan;
    }
    return lay_out(blank, count, even);
  }

  // On the first 1, 2, 4, ... of the devices, with a shard each.
  void compare_with_fewer_devices(PlanConfig& config) {
    options_.shards = 0;
    options_.slabs.clear();
    transport_ = config.transport;
    config.step_time.on_one_device = config.step_time.total();
    std::vector<PlanConfig> fitting;
    for (int count = 1; count < std::ssize(config.devices); count *= 2) {
      const DeviceChoice team{{config.devices.begin(), config.devices.begin() + count},
                              "",
                              {config.nodes.begin(), config.nodes.begin() + count}};
      try {
        std::optional<PlanData> plan = plan_on(team);
        if (plan) fitting.push_back(plan->config);
        if (count == 1 && !plan) plan = plan_on(team, false);
        if (count == 1 && plan) config.step_time.on_one_device = plan->config.step_time.total();
      } catch (const InputError&) {
        continue;  // such as a ring that these devices do not close
      }
    }
    warn_of_slowdown(config, fitting);
  }

  void note(const MemoryNeed& need) {
    shortages_.push_back(fmt::format("{} needs {}, and {} is free", need.what,
                                     show_bytes(need.bytes), show_bytes(need.free)));
  }

  // Refuses a hopeless grid at once, before anything takes time in proportion to it.
  bool fields_fit(const std::vector<DeviceInfo>& devices) {
    double free = 0;
    for (const DeviceInfo& device : devices) free += static_cast<double>(device.free_bytes);
    const Index cells = cell_count(model_->grid());
    const double bytes = 6.0 * value_bytes(*model_) * static_cast<double>(cells);
    if (bytes <= free) return true;
    note({fmt::format("one copy of the fields of {} cells on {}", cells, names_of(devices)), bytes,
          free});
    return false;
  }

  [[nodiscard]] PlanConfig describe_model() const {
    const Grid& grid = model_->grid();
    return {.grid = {grid[0].computed_cells(), grid[1].computed_cells(), grid[2].computed_cells()},
            .cells = cell_count(grid),
            .time_step = model_->time_step.seconds,
            .time_step_cause = model_->time_step.cause,
            .most_steps = model_->stop.last_step * model_->turns(),
            .warnings = model_->warnings};
  }

  PlanData start_plan(const DeviceChoice& team, const ScheduleChoice& schedule) {
    PlanData plan{
        .model = model_,
        .config = describe_model(),
        .workspaces = std::vector<Index>(team.devices.size()),
        .edges_first = options_.overlap && !schedule.ring,
        .host_threads = options_.threads > 0 ? options_.threads : machine_.cpu.processors};
    PlanConfig& config = plan.config;
    config.devices = team.devices;
    config.nodes = team.nodes;
    config.ranked = !machine_.ranks.empty();
    config.transport = transport_;
    config.schedule = schedule.schedule;
    config.steps_per_sweep = schedule.steps_per_sweep;
    config.ring = schedule.ring;
    plan.selection = {{"devices", names_of(team.devices), team.reason},
                      {"schedule", kScheduleNames[static_cast<std::size_t>(config.schedule)], ""},
                      describe_transport()};
    if (!census_) {
      census_ = std::make_shared<Census>(take_census(model_->geometry, plan.host_threads));
    }
    return plan;
  }

  [[nodiscard]] PlanData lay_out(PlanData plan, const WorkCount& count,
                                 const std::vector<int>& widths) const {
    PlanConfig& config = plan.config;

    const auto device_of = [&](std::size_t shard) {
      return shard * config.devices.size() / widths.size();
    };
    for (const Slab& slab : cut_slabs(model_->grid()[0], widths, config.steps_per_sweep)) {
      const std::size_t device = device_of(plan.shards.size());
      if (const auto next = slab.neighbours[kHigh]; next && !config.ranked) {
        check_peer_link(config.devices[device], config.devices[device_of(*next)]);
      }
      plan.shards.push_back(plan_shard(*model_, *census_, slab, config, config.devices[device]));
    }
    plan.parcels = plan_lumped(*model_, plan.shards);
    for (ShardPlan& shard : plan.shards) {
      const std::size_t device = device_of(config.shards.size());
      const IndexRange planes = shard.slab.planes;
      const Index bytes = workspace_bytes(*model_, shard);
      shard.offset = plan.workspaces[device];
      plan.workspaces[device] = std::min(kNever, shard.offset + bytes);
      plan.samples_halo |= shard.samples_halo;
      config.shards.push_back(
          {device, {planes.begin, std::min(planes.end, config.grid[0])}, bytes});
    }
    plan.phases = make_phases(config.schedule, config.steps_per_sweep, plan.shards[0].layout);
    if (has_bloch_phase(model_->grid())) add_seam_phase(plan.phases, plan.shards[0].layout);
    add_media_phases(plan.shards[0].media, plan.shards[0].layout, plan.phases);
    plan.selection.push_back(settle_overlap(plan));
    predict_step(plan, count, machine_);
    add_estimates(plan);
    return plan;
  }

  [[nodiscard]] Choice describe_transport() const {
    constexpr std::array kReasons{"", "every shard is in this process", "the ranks are on GPUs",
                                  "the ranks are on the CPU"};
    const auto kind = static_cast<std::size_t>(transport_);
    const bool asked = options_.transport != TransportKind::automatic;
    return {"transport", kTransportNames[kind], asked ? "as asked" : kReasons[kind]};
  }

  Choice settle_overlap(PlanData& plan) const {
    const auto off = [](const char* reason) { return Choice{"overlap", "off", reason}; };
    const auto has_interior = [&](const ShardPlan& shard) {
      return !divide_slab(shard.slab, plan.phases[0].halo).interior.empty();
    };
    if (!options_.overlap) return off("as asked");
    if (!plan.shards[0].slab.neighbours[kHigh]) return off("there are no halos");
    if (plan.config.ring) return off("a ring of planes is swept from end to end");
    if (plan.config.devices[0].kind == DeviceKind::cpu) return off("a CPU copies its own halos");
    if (std::ranges::none_of(plan.shards, has_interior)) return off("the slabs are all edge");
    plan.config.overlap = true;
    return {"overlap", "on", "halos have their own streams"};
  }

  std::shared_ptr<const Model> model_;
  PlanOptions options_;
  const Machine& machine_;
  TransportKind transport_ = TransportKind::peer;
  std::shared_ptr<const Census> census_;
  std::vector<std::string> shortages_;
};

}  // namespace

void check_could_fit(const Grid& grid, const Machine& machine) {
  auto free = static_cast<double>(machine.cpu.free_bytes);
  for (const DeviceInfo& gpu : machine.gpus) free += static_cast<double>(gpu.free_bytes);
  for (const RankInfo& rank : machine.ranks) free += static_cast<double>(rank.device.free_bytes);
  const double bytes = 6.0 * sizeof(float) * static_cast<double>(cell_count(grid));
  if (bytes <= free) return;
  throw InputError("grid", fmt::format("not enough memory: the fields of {} cells need {} or more, "
                                       "and all the devices together have {} free",
                                       cell_count(grid), show_bytes(bytes), show_bytes(free)));
}

PlanData make_plan(std::shared_ptr<const Model> model, const PlanOptions& options,
                   const Machine& machine) {
  return Planner(std::move(model), options, machine).plan();
}

}  // namespace yeescope
