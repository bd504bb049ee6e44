// Stands in for NCCL in a build without it.
#include "transport/nccl/nccl_group.h"
#include "yeescope/error.h"

namespace yeescope::nccl {
namespace {

constexpr const char* kAbsent = "this Yeescope was built without NCCL, which needs CUDA and nccl.h";

}  // namespace

std::unique_ptr<DeviceGroup> connect(Group& group, int /*gpu*/) {
  group.agree([] { throw InputError("--transport", kAbsent); });
  return nullptr;
}

std::unique_ptr<DeviceGroup> adopt(void* /*communicator*/, Watchdog& /*watchdog*/) {
  throw InputError("nccl_communicator", kAbsent);
}

std::string version() { throw InputError("--transport", kAbsent); }

}  // namespace yeescope::nccl
