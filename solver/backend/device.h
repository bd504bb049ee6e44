// What the engine asks of a backend. Streams and events behave as CUDA's do.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "kernels/launch.h"
#include "yeescope/machine.h"

namespace yeescope {

/// A base for interfaces, which are held by pointer and never copied.
class Interface {
 public:
  Interface() = default;
  virtual ~Interface() = default;
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;
};

/// A point in a stream's work.
class Event : public Interface {
 public:
  /// Both are timed events of one device, and have been reached.
  [[nodiscard]] virtual double seconds_since(const Event& earlier) const = 0;
};

using Bytes = DeviceView<std::byte>;
using ConstBytes = DeviceView<const std::byte>;

/// Work that is queued once, and then done many times at little cost to the host.
class Recording : public Interface {
 public:
  /// What is queued from here to `end`, on its stream and on those that wait for it, is only noted.
  /// Its stream must wait for those others before the end.
  virtual void begin() = 0;
  virtual void end() = 0;
  /// Queues all of it on its stream.
  virtual void replay() = 0;
};

/// Does its work in order, but perhaps later, and at the same time as other streams.
class Stream : public Interface {
 public:
  virtual void launch(const Launch& kernel) = 0;
  virtual void fill(Bytes to, std::byte value) = 0;
  /// `to` may be on a peer device.
  virtual void copy(Bytes to, ConstBytes from) = 0;
  /// Host memory must stay as it is until `synchronize` returns.
  virtual void upload(Bytes to, std::span<const std::byte> from) = 0;
  virtual void download(std::span<std::byte> to, ConstBytes from) = 0;
  /// `event` is of this stream's device.
  virtual void record(Event& event) = 0;
  /// Holds later work back until the latest `record` of `event`, on any device, is reached.
  virtual void wait(const Event& event) = 0;
  virtual void synchronize() = 0;
  /// Null where launches cost nothing to queue, and on a caller's stream.
  virtual std::unique_ptr<Recording> make_recording() { return nullptr; }
  /// Its `cudaStream_t`, for a library that adds work to it.
  [[nodiscard]] virtual void* handle() const { return nullptr; }
};

using Allocation = std::unique_ptr<std::byte, std::function<void(std::byte*)>>;

inline constexpr Index kWorkspaceAlignment = 256;

enum class Priority : std::uint8_t { normal, high };

class Device : public Interface {
 public:
  virtual Allocation allocate(Index bytes) = 0;
  /// Host memory that this device's streams reach without holding up the host.
  virtual Allocation allocate_staging(Index bytes) = 0;
  /// Whether `memory` is in this device's memory space.
  virtual bool holds(const void* memory) = 0;
  virtual std::unique_ptr<Stream> make_stream(Priority priority) = 0;
  /// Wraps a caller's stream, and leaves it alive.
  virtual std::unique_ptr<Stream> adopt_stream(void* handle) = 0;
  virtual std::unique_ptr<Event> make_event() = 0;
  /// It also notes when it is reached, which makes it slower to wait for.
  virtual std::unique_ptr<Event> make_timed_event() { return make_event(); }
  virtual void enable_peer(const DeviceInfo& peer) = 0;
};

std::unique_ptr<Device> open_device(const DeviceInfo& info);

template <class T>
auto as_bytes(DeviceView<T> view) {
  using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
  return DeviceView<Byte>(reinterpret_cast<Byte*>(view.data()), view.size() * Index{sizeof(T)});
}

template <class T>
DeviceView<T> as_values(Bytes bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / Index{sizeof(T)}};
}

}  // namespace yeescope
