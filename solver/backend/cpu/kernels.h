#pragma once

#include "kernels/launch.h"

namespace yeescope::cpu {

void run(const Launch& kernel, int threads);

}  // namespace yeescope::cpu
