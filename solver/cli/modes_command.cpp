#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <vector>

#include "cli/options.h"
#include "cli/report.h"
#include "scene/json_text.h"
#include "scene/units.h"
#include "yeescope/modes.h"

namespace yeescope::cli {
namespace {

struct ModesArguments {
  SceneArguments scene;
  std::optional<std::string> name;
  int count = 0;
  bool json = false;
  std::optional<int> profile;
  std::optional<double> frequency;
};

std::string label_of(const ModeOwner& owner) {
  return owner.name.empty() ? owner.path : fmt::format("{} \"{}\"", owner.path, owner.name);
}

ModeOwner named_owner(const std::vector<ModeOwner>& owners, const std::string& name) {
  std::vector<std::string> labels;
  for (const ModeOwner& owner : owners) {
    if (owner.name == name || owner.path == name) return owner;
    labels.push_back(label_of(owner));
  }
  throw InputError(name, fmt::format("no mode source or monitor has this name; there are {}",
                                     fmt::join(labels, ", ")));
}

void print_mode_table(const PlaneModes& modes, const Units& units) {
  const auto [u, v] = modes.axes();
  fmt::print("{}: {} x {} cells, normal to {}\n", label_of(modes.owner()),
             modes.coordinates()[0].size(), modes.coordinates()[1].size(), "xyz"[3 - u - v]);
  fmt::print("  {:>14} {:>5} {:>10} {:>10} {:>12} {:>5}{} {:>5}{}\n", "frequency", "mode", "n_eff",
             "n_group", "loss, dB/m", 'E', "xyz"[u], 'E', "xyz"[v]);
  for (const double frequency : modes.frequencies()) {
    for (int mode = 0; mode < modes.count(); ++mode) {
      const ModeFigures figures = modes.figures(mode, frequency);
      fmt::print("  {:>14} {:>5} {:>10.6f} {:>10} {:>12.5g} {:>5.1f}% {:>5.1f}%\n",
                 show(units, Quantity::frequency, frequency), mode, figures.effective_index.real(),
                 figures.cut_off ? "cut off" : fmt::format("{:.6f}", figures.group_index),
                 figures.loss, 100 * figures.polarization[u], 100 * figures.polarization[v]);
    }
  }
}

Json json_of(const PlaneModes& modes) {
  auto rows = Json::array();
  for (const double frequency : modes.frequencies()) {
    for (int mode = 0; mode < modes.count(); ++mode) {
      const ModeFigures figures = modes.figures(mode, frequency);
      rows.push_back({{"frequency", frequency},
                      {"mode", mode},
                      {"n_eff", figures.effective_index.real()},
                      {"n_eff_im", figures.effective_index.imag()},
                      {"n_group", figures.group_index},
                      {"loss", figures.loss},
                      {"polarization", figures.polarization},
                      {"cut_off", figures.cut_off}});
    }
  }
  return {{"path", modes.owner().path},
          {"name", modes.owner().name},
          {"modes", rows},
          {"warnings", modes.warnings()}};
}

Table profile_table(const PlaneModes& modes, int mode, double frequency) {
  const auto [u, v] = modes.axes();
  Table table{"profile", {{std::string(1, "xyz"[u]), "m"}, {std::string(1, "xyz"[v]), "m"}}};
  for (const double along_u : modes.coordinates()[0]) {
    for (const double along_v : modes.coordinates()[1]) {
      table.columns[0].values.push_back(along_u);
      table.columns[1].values.push_back(along_v);
    }
  }
  const ModeProfile profile = modes.profile(mode, frequency);
  for (std::size_t c = 0; c < profile.fields.size(); ++c) {
    const char* unit = c < 3 ? "V/m" : "A/m";
    Column real{fmt::format("{}_re", kComponentNames[c]), unit};
    Column imaginary{fmt::format("{}_im", kComponentNames[c]), unit};
    for (const std::complex<double> value : profile.fields[c]) {
      real.values.push_back(value.real());
      imaginary.values.push_back(value.imag());
    }
    table.columns.insert(table.columns.end(), {real, imaginary});
  }
  return table;
}

void print_profile(const ModesArguments& arguments, const Scene& scene, const ModeOwner& owner,
                   int mode) {
  const PlaneModes modes(scene, owner.path, mode + 1);
  const Units& units = scene.spec().units;
  const std::vector<double>& listed = modes.frequencies();
  const double frequency = arguments.frequency
                               ? *arguments.frequency * unit_size(units, Quantity::frequency)
                               : listed[listed.size() / 2];
  const auto shown = [&](double value) { return show(units, Quantity::frequency, value); };
  const bool in_band =
      frequency >= listed.front() * (1 - 1e-9) && frequency <= listed.back() * (1 + 1e-9);
  if (!in_band) {
    throw InputError("--frequency",
                     fmt::format("{} is outside the band, from {} to {}", shown(frequency),
                                 shown(listed.front()), shown(listed.back())));
  }
  print_warnings(modes.warnings());
  fmt::print(stderr, "Mode {} of {}, at {}\n", mode, label_of(owner), shown(frequency));
  fmt::print("{}", profile_table(modes, mode, frequency).csv());
}

ExitStatus modes_command(const ModesArguments& arguments) {
  const Scene scene = load_scene(arguments.scene);
  const std::vector<ModeOwner> owners = mode_owners(scene);
  if (owners.empty()) {
    throw InputError(arguments.scene.file, R"(it has no source or monitor of type "mode")");
  }
  const ModeOwner owner = arguments.name ? named_owner(owners, *arguments.name) : owners.front();
  if (arguments.profile) {
    print_profile(arguments, scene, owner, *arguments.profile);
    return kSuccess;
  }
  auto document = Json::array();
  for (const PlaneModes& modes : arguments.name
                                     ? std::vector{PlaneModes(scene, owner.path, arguments.count)}
                                     : PlaneModes::of_all(scene, arguments.count)) {
    print_warnings(modes.warnings());
    if (arguments.json) {
      document.push_back(json_of(modes));
    } else {
      print_mode_table(modes, scene.spec().units);
    }
  }
  if (arguments.json) fmt::print("{}", to_text(document));
  return kSuccess;
}

}  // namespace

Command declare_modes(CLI::App& app) {
  const auto given = std::make_shared<ModesArguments>();
  CLI::App& modes =
      *app.add_subcommand("modes", "Solve the modes of a scene's mode sources and monitors");
  modes.add_option("scene", given->scene.file, "The scene, a JSON file")->required();
  modes.add_option("name", given->name, "Only this source or monitor");
  add_set_option(modes, given->scene.assignments);
  auto* count =
      modes.add_option("--count", given->count, "How many modes, in place of the scene's")
          ->check(CLI::Range(1, kMaxModes));
  auto* json = modes.add_flag("--json", given->json, "Print JSON");
  auto* profile = modes.add_option("--profile", given->profile, "Print this mode's fields as CSV")
                      ->check(CLI::Range(0, kMaxModes - 1))
                      ->excludes(count, json);
  modes.add_option("--frequency", given->frequency, "Of the profile, in the scene's unit")
      ->needs(profile);
  return {&modes, [given] { return modes_command(*given); }};
}

}  // namespace yeescope::cli
