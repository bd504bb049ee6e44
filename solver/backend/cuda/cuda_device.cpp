#include "backend/cuda/cuda_device.h"

#include "backend/cuda/kernels.h"
#include "backend/cuda/runtime.h"

namespace yeescope::cuda {
namespace {

class CudaEvent final : public Event {
 public:
  CudaEvent(int gpu, unsigned flags) : gpu_(gpu) {
    const CurrentGpu current(gpu);
    check(cudaEventCreateWithFlags(&handle_, flags), "create an event");
  }
  ~CudaEvent() override { cudaEventDestroy(handle_); }

  [[nodiscard]] double seconds_since(const Event& earlier) const override {
    const CurrentGpu current(gpu_);
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, handle(earlier), handle_), "time its work");
    return 1e-3 * milliseconds;
  }

  static cudaEvent_t handle(const Event& event) {
    return dynamic_cast<const CudaEvent&>(event).handle_;
  }

 private:
  int gpu_;
  cudaEvent_t handle_ = nullptr;
};

class CudaGraph final : public Recording {
 public:
  CudaGraph(int gpu, cudaStream_t stream) : gpu_(gpu), stream_(stream) {}
  ~CudaGraph() override {
    // An error may have cut a recording short, and its streams are of no use until it ends.
    if (recording_) cudaStreamEndCapture(stream_, &graph_);
    if (ready_ != nullptr) cudaGraphExecDestroy(ready_);
    if (graph_ != nullptr) cudaGraphDestroy(graph_);
  }

  void begin() override {
    const CurrentGpu current(gpu_);
    check(cudaStreamBeginCapture(stream_, cudaStreamCaptureModeRelaxed), "start a graph");
    recording_ = true;
  }
  void end() override {
    const CurrentGpu current(gpu_);
    recording_ = false;
    check(cudaStreamEndCapture(stream_, &graph_), "record a graph");
    check(cudaGraphInstantiate(&ready_, graph_, cudaGraphInstantiateFlagUseNodePriority),
          "prepare a graph");
  }
  void replay() override {
    const CurrentGpu current(gpu_);
    check(cudaGraphLaunch(ready_, stream_), "launch a graph");
  }

 private:
  int gpu_;
  cudaStream_t stream_;
  bool recording_ = false;
  cudaGraph_t graph_ = nullptr;
  cudaGraphExec_t ready_ = nullptr;
};

class CudaStream final : public Stream {
 public:
  CudaStream(int gpu, cudaStream_t handle, bool owned)
      : gpu_(gpu), handle_(handle), owned_(owned) {}
  ~CudaStream() override {
    cudaStreamSynchronize(handle_);  // after an error, work may still be using the workspace
    if (owned_) cudaStreamDestroy(handle_);
  }

  void launch(const Launch& kernel) override {
    const CurrentGpu current(gpu_);
    std::visit([this](const auto& args) { start(args, handle_); }, kernel);
    check(cudaGetLastError(), "launch a kernel");
  }
  void fill(Bytes to, std::byte value) override {
    const CurrentGpu current(gpu_);
    check(cudaMemsetAsync(to.data(), std::to_integer<int>(value),
                          static_cast<std::size_t>(to.size()), handle_),
          "fill memory");
  }
  void copy(Bytes to, ConstBytes from) override { transfer(to.data(), from.data(), from.size()); }
  void upload(Bytes to, std::span<const std::byte> from) override {
    transfer(to.data(), from.data(), std::ssize(from));
  }
  void download(std::span<std::byte> to, ConstBytes from) override {
    transfer(to.data(), from.data(), from.size());
  }
  void record(Event& event) override {
    const CurrentGpu current(gpu_);
    check(cudaEventRecord(CudaEvent::handle(event), handle_), "record an event");
  }
  void wait(const Event& event) override {
    const CurrentGpu current(gpu_);
    check(cudaStreamWaitEvent(handle_, CudaEvent::handle(event)), "wait for an event");
  }
  void synchronize() override {
    const CurrentGpu current(gpu_);
    check(cudaStreamSynchronize(handle_), "finish its work");
  }
  std::unique_ptr<Recording> make_recording() override {
    return owned_ ? std::make_unique<CudaGraph>(gpu_, handle_) : nullptr;
  }
  [[nodiscard]] void* handle() const override { return handle_; }

 private:
  // Unified addressing tells the direction, and between enabled peers the copy is direct.
  void transfer(void* to, const void* from, Index bytes) {
    if (bytes == 0) return;
    const CurrentGpu current(gpu_);
    check(cudaMemcpyAsync(to, from, static_cast<std::size_t>(bytes), cudaMemcpyDefault, handle_),
          "copy memory");
  }

  int gpu_;
  cudaStream_t handle_;
  bool owned_;
};

class CudaDevice final : public Device {
 public:
  explicit CudaDevice(int gpu) : gpu_(gpu) {}

  Allocation allocate(Index bytes) override {
    const CurrentGpu current(gpu_);
    void* memory = nullptr;
    check(cudaMalloc(&memory, static_cast<std::size_t>(bytes)), "allocate the workspace");
    return {static_cast<std::byte*>(memory), cudaFree};
  }
  Allocation allocate_staging(Index bytes) override {
    const CurrentGpu current(gpu_);
    void* memory = nullptr;
    check(cudaHostAlloc(&memory, static_cast<std::size_t>(bytes), cudaHostAllocPortable),
          "pin host memory");
    return {static_cast<std::byte*>(memory), cudaFreeHost};
  }
  bool holds(const void* memory) override {
    const CurrentGpu current(gpu_);
    cudaPointerAttributes attributes{};
    check(cudaPointerGetAttributes(&attributes, memory), "inspect a workspace");
    return attributes.type == cudaMemoryTypeDevice && attributes.device == gpu_;
  }
  std::unique_ptr<Stream> make_stream(Priority priority) override {
    const CurrentGpu current(gpu_);
    int lowest = 0;
    int highest = 0;
    check(cudaDeviceGetStreamPriorityRange(&lowest, &highest), "query stream priorities");
    cudaStream_t handle = nullptr;
    check(cudaStreamCreateWithPriority(&handle, cudaStreamNonBlocking,
                                       priority == Priority::high ? highest : lowest),
          "create a stream");
    return std::make_unique<CudaStream>(gpu_, handle, true);
  }
  std::unique_ptr<Stream> adopt_stream(void* handle) override {
    return std::make_unique<CudaStream>(gpu_, static_cast<cudaStream_t>(handle), false);
  }
  std::unique_ptr<Event> make_event() override {
    return std::make_unique<CudaEvent>(gpu_, cudaEventDisableTiming);
  }
  std::unique_ptr<Event> make_timed_event() override {
    return std::make_unique<CudaEvent>(gpu_, cudaEventDefault);
  }
  void enable_peer(const DeviceInfo& peer) override {
    const CurrentGpu current(gpu_);
    const cudaError_t status = cudaDeviceEnablePeerAccess(peer.index, 0);
    if (status == cudaErrorPeerAccessAlreadyEnabled) {
      cudaGetLastError();
    } else {
      check(status, "enable a peer link");
    }
  }

 private:
  int gpu_;
};

}  // namespace

std::unique_ptr<Device> open(const DeviceInfo& info) {
  return std::make_unique<CudaDevice>(info.index);
}

}  // namespace yeescope::cuda
