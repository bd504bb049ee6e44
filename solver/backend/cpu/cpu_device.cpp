#include "backend/cpu/cpu_device.h"

#include <sys/mman.h>

#include <algorithm>
#include <chrono>
#include <new>

#include "backend/cpu/kernels.h"
#include "yeescope/error.h"

namespace yeescope::cpu {
namespace {

struct CpuEvent final : Event {
  [[nodiscard]] double seconds_since(const Event& earlier) const override {
    return std::chrono::duration<double>(reached - dynamic_cast<const CpuEvent&>(earlier).reached)
        .count();
  }

  std::chrono::steady_clock::time_point reached;
};

class CpuStream final : public Stream {
 public:
  explicit CpuStream(int threads) : threads_(threads) {}

  void launch(const Launch& kernel) override { run(kernel, threads_); }
  void fill(Bytes to, std::byte value) override {
    // In parallel, since the first touch of each page is most of a large run's set-up.
#pragma omp parallel for num_threads(threads_) if (to.size() > kBlock)
    for (Index first = 0; first < to.size(); first += kBlock) {
      std::fill_n(to.data() + first, std::min(kBlock, to.size() - first), value);
    }
  }
  void copy(Bytes to, ConstBytes from) override {
#pragma omp parallel for num_threads(threads_) if (from.size() > kBlock)
    for (Index first = 0; first < from.size(); first += kBlock) {
      std::copy_n(from.data() + first, std::min(kBlock, from.size() - first), to.data() + first);
    }
  }
  void upload(Bytes to, std::span<const std::byte> from) override {
    std::ranges::copy(from, to.data());
  }
  void download(std::span<std::byte> to, ConstBytes from) override {
    std::copy_n(from.data(), from.size(), to.data());
  }
  void record(Event& event) override {
    dynamic_cast<CpuEvent&>(event).reached = std::chrono::steady_clock::now();
  }
  void wait(const Event& /*event*/) override {}
  void synchronize() override {}

 private:
  static constexpr Index kBlock = Index{1} << 22;  // the least that is worth a thread

  int threads_;
};

class CpuDevice final : public Device {
 public:
  explicit CpuDevice(int threads) : threads_(threads) {}

  Allocation allocate(Index bytes) override {
    const auto size = static_cast<std::size_t>(std::max<Index>(bytes, 1));
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    madvise(memory, size, MADV_HUGEPAGE);  // a sweep streams through a dozen arrays at once
    return {static_cast<std::byte*>(memory), [size](std::byte* start) { munmap(start, size); }};
  }
  Allocation allocate_staging(Index bytes) override { return allocate(bytes); }
  bool holds(const void* memory) override { return memory != nullptr; }
  std::unique_ptr<Stream> make_stream(Priority /*priority*/) override {
    return std::make_unique<CpuStream>(threads_);
  }
  std::unique_ptr<Stream> adopt_stream(void* /*handle*/) override {
    throw InputError("stream", "the CPU takes no stream");
  }
  std::unique_ptr<Event> make_event() override { return std::make_unique<CpuEvent>(); }
  void enable_peer(const DeviceInfo& /*peer*/) override {}

 private:
  int threads_;
};

}  // namespace

std::unique_ptr<Device> open(const DeviceInfo& info) {
#ifdef YEESCOPE_AVX2
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) {
    throw InputError("--devices", "this CPU lacks AVX2; build with -DYEESCOPE_AVX2=OFF");
  }
#endif
  return std::make_unique<CpuDevice>(info.processors);
}

}  // namespace yeescope::cpu
