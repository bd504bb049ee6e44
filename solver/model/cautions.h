#pragma once

#include "model/model.h"

namespace yeescope {

/// Warns of monitors that will run as asked, and yet may not tell their user what was wanted.
void add_cautions(Model& model);

}  // namespace yeescope
