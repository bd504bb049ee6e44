#pragma once

#include <string>
#include <vector>

#include "analysis/tables.h"

namespace yeescope {

struct PortResults {
  std::vector<Table> tables{};
  std::string touchstone_name{};  ///< Empty if no port was excited.
  std::string touchstone{};
};

/// From the first `turns` turns. All ranks must call it.
PortResults port_results(const Model& model, const Recorder& recorder, const GatherPatch& gather,
                         int turns);

}  // namespace yeescope
