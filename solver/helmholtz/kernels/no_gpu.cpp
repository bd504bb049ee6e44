#include <stdexcept>

#include "helmholtz/kernels/launch.h"

namespace yeescope::helmholtz {

void start_on_gpu(const Kernel& /*kernel*/, int /*gpu*/, void* /*stream*/) {
  throw std::logic_error("this build has no CUDA, so no GPU can have been opened");
}

}  // namespace yeescope::helmholtz
