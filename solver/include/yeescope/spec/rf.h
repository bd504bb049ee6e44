// Ports, and what is connected to the field at a few edges: loads, circuits, networks and wires.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "yeescope/spec/values.h"

namespace yeescope {

inline constexpr double kUsualImpedance = 50;

struct LumpedPort {
  Vec3 min{};
  Vec3 max{};
  Vec3 direction{};  ///< A unit vector, from the negative end to the positive.
  double impedance = kUsualImpedance;
};
struct TerminalPort {
  std::string positive{};
  std::string negative{};
  std::optional<Vec3> near{};
  double impedance = kUsualImpedance;
};
struct ModePort {
  Vec3 min{};
  Vec3 max{};
  Vec3 direction{};  ///< A unit vector along the plane's normal, into the device.
  std::int64_t mode = 0;
  double reference_shift = 0;
  std::optional<double> impedance{};
};
struct Port {
  std::string name{};
  std::variant<LumpedPort, TerminalPort, ModePort> type{};
  bool excite = true;
  double amplitude = 1;
  double phase = 0;
};

enum class LoadForm : std::uint8_t { series, parallel };

struct LumpedLoad {
  std::string name{};
  Vec3 min{};
  Vec3 max{};
  Vec3 direction{};
  std::optional<LoadForm> form{};
  std::optional<double> resistance{};
  std::optional<double> inductance{};
  std::optional<double> capacitance{};
};

struct CircuitBinding {
  std::string port{};
  std::string positive{};  ///< If empty, the subcircuit's pin of the same number.
  std::string negative = "0";
};
struct CircuitSpec {
  std::string name{};
  std::string file{};
  std::string subcircuit{};
  std::map<std::string, double> parameters{};
  std::vector<CircuitBinding> ports{};
  std::vector<std::string> probes{};
  bool sources = true;
};

struct NetworkSpec {
  std::string name{};
  std::string file{};
  std::vector<std::string> ports{};
  double tolerance = 1e-3;
  bool allow_active = false;
};

struct Wire {
  std::string name{};
  std::vector<Vec3> points{};
  double radius = 0;
  std::optional<double> conductivity{};
};

struct TimePortMonitor {
  std::string port{};
};
struct WireMonitor {
  std::string wire{};
  std::vector<double> frequencies{};
};
struct TimeWireMonitor {
  std::string wire{};
  Vec3 position{};
};

}  // namespace yeescope
