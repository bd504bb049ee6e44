#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "yeescope/spec/values.h"

namespace yeescope {

inline constexpr std::int64_t kMaxDesignPixels = 10'000'000;  ///< Of all a scene's designs.

struct Design {
  std::string name{};
  Vec3 min{};
  Vec3 max{};
  std::vector<std::string> materials{};  ///< At the densities 0 and 1.
  std::array<std::int64_t, 3> pixels{1, 1, 1};
  double density = 0.5;
  std::optional<std::string> file{};
  double filter_radius = 0;
  double sharpness = 0;
  double threshold = 0.5;

  [[nodiscard]] std::int64_t pixel_count() const { return pixels[0] * pixels[1] * pixels[2]; }
};

/// What a goal takes of a complex number z: |z|², or one of its parts.
enum class GoalPart : std::uint8_t { power, re, im };
enum class ModeWay : std::uint8_t { forward, backward };

struct ProbeGoal {
  std::string monitor{};
  Component field = Component::ez;
  GoalPart part = GoalPart::power;
};
struct FieldsGoal {
  std::string monitor{};
  std::optional<Component> field{};
};
struct FluxGoal {
  std::string monitor{};
};
struct ModeGoal {
  std::string monitor{};
  std::int64_t mode = 0;
  ModeWay direction = ModeWay::forward;
  GoalPart part = GoalPart::power;
};
struct ScatteringGoal {
  std::int64_t out = 1;
  GoalPart part = GoalPart::power;
};
struct Goal {
  std::string name{};
  std::variant<ProbeGoal, FieldsGoal, FluxGoal, ModeGoal, ScatteringGoal> type{};
  std::vector<double> frequencies{};
  std::optional<std::int64_t> in{};
  double weight = 1;
  std::optional<double> target{};
};

enum class AdjointMethod : std::uint8_t { automatic, frequency, exact };
inline constexpr std::array kAdjointMethodNames{"auto", "frequency", "exact"};

struct Stage {
  double sharpness = 0;
  std::int64_t iterations = 1;
};

struct OptimizationSpec {
  std::vector<Goal> goals{};
  AdjointMethod method = AdjointMethod::automatic;
  std::optional<std::int64_t> checkpoints{};
  std::vector<Stage> stages{{4, 15}, {8, 15}, {16, 15}, {32, 15}, {64, 15}};
};

}  // namespace yeescope
