#pragma once

#include <cstdint>

#include "yeescope/machine.h"

namespace yeescope {

/// What a context takes of a GPU before anything is allocated, for a GPU that is only described.
inline constexpr std::int64_t kGpuContextBytes = std::int64_t{1} << 30;
/// Never planned for, and left to the driver and to NCCL's buffers.
inline constexpr std::int64_t kGpuReserveBytes = std::int64_t{512} << 20;

/// Measures what is taken of a device's memory after this is made.
class MemoryGauge {
 public:
  explicit MemoryGauge(DeviceInfo device);

  [[nodiscard]] MemoryUse read() const;

 private:
  DeviceInfo device_;
  std::int64_t before_;
};

}  // namespace yeescope
