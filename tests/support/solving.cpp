#include "support/solving.h"

#include <cstdlib>

namespace yeescope::test {

InFolder::InFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "yeescope-test-XXXXXX";
  folder_ = mkdtemp(pattern.data());
}

InFolder::~InFolder() { std::filesystem::remove_all(folder_); }

Result InFolder::solve_on_cpu(const SceneSpec& spec, PlanOptions options) {
  options.devices = {"cpu"};
  return run(Plan(Scene(spec), options), new_path());
}

void OnDevice::SetUp() {
  if (!on_gpu()) return;
  if (const Machine machine = Machine::detect(); machine.gpus.empty()) {
    GTEST_SKIP() << "no GPU: " << machine.why_no_gpus;
  }
}

Plan OnDevice::plan(const SceneSpec& spec, PlanOptions options) {
  options.devices = {GetParam()};
  return Plan(Scene(spec), options);
}

Complex phasor(const Table& table, const std::string& field, std::size_t row) {
  return {table[field + "_re"].at(row), table[field + "_im"].at(row)};
}

SceneSpec dipole_scene(int cells) {
  const double half = cells * 0.005;
  return {.domain = {{-half, -half, -half}, {half, half, half}},
          .grid = {.step = Vec3{0.01, 0.01, 0.01}},
          .frequencies = {0.8e9, 1e9, 1.2e9},
          .sources = {{.name = "dipole", .type = DipoleSource{{0, 0, 0.005}, {0, 0, 1}}}}};
}

}  // namespace yeescope::test
