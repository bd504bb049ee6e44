// The commands, once their arguments are parsed. Each returns the exit status.
#pragma once

#include <string>
#include <vector>

#include "yeescope/insitu.h"
#include "yeescope/yeescope.h"

namespace yeescope::cli {

enum ExitStatus : std::uint8_t { kSuccess = 0, kFailure = 1, kBadInput = 2, kDiverged = 3 };

struct SceneArguments {
  std::string file;
  std::vector<std::string> assignments;  ///< Each NAME=VALUE.
  PlanOptions options;
};

struct RunArguments {
  SceneArguments scene;
  std::optional<std::string> folder;
  bool force = false;
  std::optional<bool> drop_frames;
  CatalystOptions catalyst;
};

struct ExportArguments {
  std::string folder;
  std::optional<std::string> name;
  std::optional<std::string> file;
  bool force = false;
};

struct BenchArguments {
  PlanOptions options;
  std::vector<std::string> cases;
  std::optional<int> size;
  std::optional<int> steps;
  int repeats = 3;
  bool json = false;
};

Plan plan_scene(const SceneArguments& arguments);

ExitStatus run_command(const RunArguments& arguments);
ExitStatus check_command(const SceneArguments& arguments, bool json);
ExitStatus export_command(const ExportArguments& arguments);
/// Replaces this process with ParaView, or throws.
ExitStatus view_command(const std::string& folder);
ExitStatus bench_command(const BenchArguments& arguments);

std::vector<std::string> bench_case_names();

}  // namespace yeescope::cli
