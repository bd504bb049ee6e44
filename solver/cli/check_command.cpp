#include <fmt/format.h>

#include "cli/launch.h"
#include "cli/options.h"
#include "cli/report.h"
#include "cli/topology_options.h"

namespace yeescope::cli {
namespace {

struct CheckArguments {
  SceneArguments scene;
  TopologyArguments topology;
  bool json = false;
};

Plan plan_alone(const CheckArguments& arguments) {
  Scene scene = load_scene(arguments.scene);
  PlanOptions options = arguments.scene.options;
  const std::optional<Machine> machine = machine_to_check(arguments.topology, options);
  return machine ? Plan(std::move(scene), options, *machine) : Plan(std::move(scene), options);
}

ExitStatus check_command(const CheckArguments& arguments) {
  return Launch::enter(TransportKind::automatic, RankOptions{}.timeout, [&](const Launch& launch) {
    std::optional<Plan> plan;
    if (launch.ranks() == nullptr || arguments.topology.given()) {
      launch.agree([&] { plan = plan_alone(arguments); });
    } else {
      plan = launch.plan([&] { return load_scene(arguments.scene); }, arguments.scene.options);
    }
    if (launch.speaks()) {
      print_warnings(plan->config().warnings);
      fmt::print("{}", arguments.json ? plan->json() : describe_plan(*plan));
    }
    return kSuccess;
  });
}

}  // namespace

Command declare_check(CLI::App& app) {
  const auto given = std::make_shared<CheckArguments>();
  given->scene.options.preview = true;
  CLI::App& check = *app.add_subcommand("check", "Validate and plan a scene, without solving it");
  add_scene_options(check, given->scene);
  add_topology_options(check, given->topology);
  check.add_flag("--json", given->json, "Print JSON");
  return {&check, [given] { return check_command(*given); }};
}

}  // namespace yeescope::cli
