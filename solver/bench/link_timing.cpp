#include "bench/link_timing.h"

#include <algorithm>

#include "backend/device.h"
#include "plan/stopwatch.h"

namespace yeescope::bench {
namespace {

// The median of a few timings, the first of which also warms the link up.
double copy_seconds(Stream& stream, Bytes to, ConstBytes from, int copies) {
  std::array<double, 5> timings{};
  for (double& seconds : timings) {
    const Stopwatch watch;
    for (int n = 0; n < copies; ++n) stream.copy(to, from);
    stream.synchronize();
    seconds = watch.seconds() / copies;
  }
  std::ranges::sort(timings);
  return timings[timings.size() / 2];
}

}  // namespace

Link time_link(const DeviceInfo& from, const DeviceInfo& to) {
  constexpr Index kSmall = 256;
  const Index large = from.kind == DeviceKind::cpu ? Index{32} << 20 : Index{128} << 20;
  const auto sender = open_device(from);
  const auto receiver = open_device(to);
  if (from.index != to.index) {
    sender->enable_peer(to);
    receiver->enable_peer(from);
  }
  const Allocation source = sender->allocate(large);
  const Allocation target = receiver->allocate(large);
  const auto stream = sender->make_stream(Priority::high);
  stream->fill({source.get(), large}, std::byte{0x5a});
  const auto time = [&](Index bytes, int copies) {
    return copy_seconds(*stream, {target.get(), bytes}, Bytes{source.get(), bytes}, copies);
  };
  return {static_cast<double>(large) / time(large, 4), time(kSmall, 100), true};
}

double copy_bandwidth(const DeviceInfo& device) {
  const Index most = device.kind == DeviceKind::cpu ? Index{128} << 20 : Index{1} << 30;
  const Index bytes = std::min(most, device.free_bytes / 4);
  const auto opened = open_device(device);
  const Allocation memory = opened->allocate(2 * bytes);
  const Bytes both{memory.get(), 2 * bytes};
  const auto stream = opened->make_stream(Priority::normal);
  stream->fill(both, std::byte{0x5a});
  return 2.0 * static_cast<double>(bytes) /
         copy_seconds(*stream, both.part(0, bytes), both.part(bytes, bytes), 1);
}

}  // namespace yeescope::bench
