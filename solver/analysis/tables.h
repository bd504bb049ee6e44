#pragma once

#include <functional>
#include <vector>

#include "analysis/recorder.h"
#include "yeescope/result.h"

namespace yeescope {

/// Gives the raw sums of a whole patch at one frequency, z fastest.
using GatherPatch = std::function<std::vector<Complex>(std::size_t monitor, std::size_t patch,
                                                       std::size_t frequency)>;

/// The tables of a finished run, in the scene's order.
std::vector<Table> make_tables(const Model& model, const Recorder& recorder,
                               const GatherPatch& gather);

constexpr const char* unit_name(Field field) { return field == kElectric ? "V/m" : "A/m"; }

}  // namespace yeescope
