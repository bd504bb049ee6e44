#pragma once

#include <vector>

#include "yeescope/declarations.h"

namespace yeescope {

/// The records of the scene format, each once, in order of first use.
std::vector<const Type*> scene_records();

}  // namespace yeescope
