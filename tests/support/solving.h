// Solving scenes from a test.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <complex>
#include <filesystem>
#include <string>

#include "yeescope/yeescope.h"

namespace yeescope::test {

using Complex = std::complex<double>;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::StartsWith;

/// A test with a scratch folder of its own.
class InFolder : public testing::Test {
 protected:
  InFolder();
  ~InFolder() override;

  std::filesystem::path new_path() { return folder_ / std::to_string(paths_++); }
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  Result solve_on_cpu(const SceneSpec& spec, PlanOptions options = {});

 private:
  std::filesystem::path folder_;
  int paths_ = 0;
};

/// A test that runs on the CPU, and again on a GPU if there is one.
class OnDevice : public InFolder, public testing::WithParamInterface<const char*> {
 protected:
  void SetUp() override;

  static bool on_gpu() { return std::string(GetParam()) != "cpu"; }
  static Plan plan(const SceneSpec& spec, PlanOptions options = {});
  Result solve(const SceneSpec& spec, const PlanOptions& options = {}) {
    return run(plan(spec, options), new_path());
  }
};

#define YEE_ON_EVERY_DEVICE(suite)                                    \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values("cpu", "cuda:0"), \
                           [](auto device) { return device.index == 0 ? "cpu" : "gpu"; })

Complex phasor(const Table& table, const std::string& field, std::size_t row);

/// The message of the `InputError` that `action` throws.
template <class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(it was accepted)";
}

/// A cube of `cells` cells of 1 cm about the origin, with a z dipole there, at 0.8 to 1.2 GHz.
SceneSpec dipole_scene(int cells);

}  // namespace yeescope::test
