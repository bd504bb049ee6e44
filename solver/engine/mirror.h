#pragma once

#include <span>

#include "backend/device.h"

namespace yeescope {

/// A device array with a twin in staging memory.
template <class T>
class Mirror {
 public:
  Mirror(Device& device, DeviceView<T> view)
      : view_(view),
        memory_(view.empty() ? nullptr : device.allocate_staging(as_bytes(view).size())) {}

  [[nodiscard]] std::span<T> host() const {
    return {reinterpret_cast<T*>(memory_.get()), static_cast<std::size_t>(view_.size())};
  }
  void upload(Stream& stream) const { stream.upload(as_bytes(view_), std::as_bytes(host())); }
  void download(Stream& stream) const {
    stream.download(std::as_writable_bytes(host()), as_bytes(view_));
  }

 private:
  DeviceView<T> view_;
  Allocation memory_;
};

}  // namespace yeescope
