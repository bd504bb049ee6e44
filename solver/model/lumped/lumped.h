// A scene's ports, loads, circuits, networks and wires, as programs that follow each field step.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/lumped/edge.h"
#include "model/lumped/program.h"
#include "model/signals.h"
#include "yeescope/plan.h"

namespace yeescope {

/// What is joined by shared edges, wires or circuits. Its slots are in SI units.
struct LumpedGroup {
  /// Σ weight · E, over a few edges of one x plane, so that no cut divides a sum.
  struct Sample {
    int slot = 0;
    std::vector<EdgeWeight> edges{};
  };
  struct Input {
    int slot = 0;
    std::function<double(const Moment&)> value{};
  };
  struct Deposit {
    Edge edge{};
    Linear change{};
  };

  std::vector<std::string> paths{};  ///< Of its parts of the scene.
  Program program{};
  std::vector<Sample> samples{};
  std::vector<Input> inputs{};
  std::vector<Deposit> deposits{};
  int anchor = 0;  ///< The x plane whose owner records it and saves it.

  int add_input(std::function<double(const Moment&)> value) {
    return inputs.emplace_back(Input{program.given(), std::move(value)}).slot;
  }
};

/// Something that a monitor can record, at the middle of each step.
struct Reading {
  int group = 0;
  Linear value{};
};

struct GapReadings {
  std::string name{};
  int port = -1;  ///< Its place among the scene's ports, or else it is a load.
  Reading voltage{};
  Reading current{};  ///< Out of its positive end, into the structure.
  GapPlace place{};
};

struct WireReadings {
  double distance = 0;
  Vec3 position{};
  Reading current{};
  Reading charge{};  ///< For each length.
};

struct ProbeReading {
  std::string name{};
  bool is_current = false;
  Reading reading{};
};

struct Lumped {
  std::vector<LumpedGroup> groups;
  std::vector<GapReadings> gaps;
  std::vector<std::vector<WireReadings>> wires;     ///< For each of the scene's, along it.
  std::vector<std::vector<ProbeReading>> circuits;  ///< For each of the scene's.
  std::vector<NetworkReport> networks;
  double typical_field = 0;   ///< About the E that its sources put across their gaps.
  double most_power = 0;      ///< That a port can give, at the waveform's peak.
  bool gives_energy = false;  ///< Whether a circuit or a network may give more than it took.
};

struct Model;

/// The model must have its sources and its stop rule. It is given any warnings.
Lumped compile_lumped(Model& model);

}  // namespace yeescope
