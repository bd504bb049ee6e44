// What each port of a scene is for, and the names that RF items claim.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "yeescope/scene_spec.h"

namespace yeescope {

inline constexpr std::string_view kScatteringTable = "s_parameters";
inline constexpr std::string_view kImpedanceTable = "impedance";
inline constexpr std::string_view kPortsTable = "ports";
inline constexpr std::string_view kQualityTable = "s_quality";
inline constexpr std::array<std::string_view, 6> kFaceNames{"x-", "x+", "y-", "y+", "z-", "z+"};

inline std::string time_table_of(const CircuitSpec& circuit) { return circuit.name + "_time"; }

/// The places among the scene's ports of those that no circuit or network is bound to. They are the
/// ports of the S-matrix, in order.
std::vector<int> measuring_ports(const SceneSpec& scene);

/// Those of them that each have a turn: none, if a source or a circuit drives the scene.
std::vector<int> excited_ports(const SceneSpec& scene);

/// A mode port has none, unless it is given one.
std::optional<double> impedance_of(const Port& port);

/// Throws `InputError` for a name that is unknown, taken twice, or of the wrong kind of thing.
void check_rf_references(const SceneSpec& scene);

}  // namespace yeescope
