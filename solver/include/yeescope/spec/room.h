#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "yeescope/spec/values.h"

namespace yeescope {

enum class Solver : std::uint8_t { fdtd, helmholtz };
inline constexpr std::array kSolverNames{"fdtd", "helmholtz"};

inline constexpr int kMaxWallOrder = 12;
inline constexpr std::int64_t kMaxWallNodes = 500'000;

struct SphereWall {
  double radius = 0;
  Vec3 center{};
};
struct EllipsoidWall {
  Vec3 radii{};
  Vec3 center{};
};
/// Σ |x / radius|^exponent = 1
struct RoundedBoxWall {
  Vec3 radii{};
  Vec3 center{};
  std::int64_t exponent = 8;
};
struct FileWall {
  std::string file{};
  std::optional<std::string> unit{};  ///< A scene that has been parsed always has one.
};

struct Room {
  std::variant<RoundedBoxWall, SphereWall, EllipsoidWall, FileWall> shape{};
  Vec3 source{};
  double admittance = 0.1;
  double speed = 343;
  std::optional<std::int64_t> patches{};
  std::int64_t order = 6;
  double tolerance = 1e-6;
  std::int64_t most_iterations = 1000;
  bool self_test = true;
};

}  // namespace yeescope
