#pragma once

#include <memory>
#include <string>

#include "transport/group.h"

namespace yeescope::nccl {

/// Ranks whose GPUs also trade device memory, in the order of a stream.
class DeviceGroup : public Group {
 public:
  using Group::Group;

  /// The CUDA ordinal of this rank's GPU.
  [[nodiscard]] virtual int gpu() const = 0;
  /// Only adds work to `stream`. The messages' bytes are on the GPU.
  virtual void queue(std::span<const Message> messages, Stream& stream) = 0;
};

/// Makes a communicator for the ranks of `group`, all of which must call this.
std::unique_ptr<DeviceGroup> connect(Group& group, int gpu);
/// Validates a caller's `ncclComm_t`, which stays the caller's.
std::unique_ptr<DeviceGroup> adopt(void* communicator, Watchdog& watchdog);
/// Loads the library. Throws `InputError` if it cannot.
std::string version();

}  // namespace yeescope::nccl
