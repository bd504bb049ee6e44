#include "transport/nccl/nccl_group.h"

#include <fmt/format.h>

#include <cstring>
#include <utility>

#include "backend/cuda/runtime.h"
#include "transport/nccl/library.h"
#include "yeescope/error.h"

namespace yeescope::nccl {
namespace {

std::string describe(ncclResult_t status, const char* action) {
  const std::string_view detail = library().last_error(nullptr);
  return fmt::format("NCCL could not {}: {}{}{}", action, library().error_string(status),
                     detail.empty() ? "" : ": ", detail);
}

void check(ncclResult_t status, const char* action) {
  if (status != ncclSuccess) throw std::runtime_error(describe(status, action));
}

class NcclGroup final : public DeviceGroup {
 public:
  NcclGroup(ncclComm_t communicator, bool owned, Watchdog& watchdog)
      : DeviceGroup(watchdog), communicator_(communicator), owned_(owned) {
    check(state(), "use the communicator");
    check(library().user_rank(communicator_, &rank_), "find this rank");
    check(library().count(communicator_, &size_), "count the ranks");
    check(library().device(communicator_, &gpu_), "find this rank's GPU");
    device_ = open_device({.kind = DeviceKind::cuda, .index = gpu_});
    stream_ = device_->make_stream(Priority::high);
    watchdog.set_patrol([this](bool failed) { return patrol(failed); });
  }

  ~NcclGroup() override {
    watchdog().set_patrol(nullptr);
    if (!owned_ || communicator_ == nullptr) return;
    (watchdog().failed() ? library().abort : library().destroy)(communicator_);
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }
  [[nodiscard]] int gpu() const override { return gpu_; }

  void queue(std::span<const Message> messages, Stream& stream) override {
    auto* const handle = static_cast<cudaStream_t>(stream.handle());
    // In one group they all progress at once, so a ring of sends cannot wait on itself.
    call("trade with a neighbour", [&] {
      ncclResult_t status = library().group_start();
      for (const auto& [rank, direction, bytes] : messages) {
        if (status != ncclSuccess) break;
        status =
            direction == Direction::out
                ? library().send(bytes.data(), bytes.size(), ncclUint8, rank, communicator_, handle)
                : library().receive(bytes.data(), bytes.size(), ncclUint8, rank, communicator_,
                                    handle);
      }
      const ncclResult_t ended = library().group_end();
      return status != ncclSuccess ? status : ended;
    });
  }

  void all_gather(std::span<std::byte> parts) override {
    const Bytes all = scratch(std::ssize(parts));
    const Index each = all.size() / size_;
    const Bytes own = all.part(each * rank_, each);
    stream_->upload(own, parts.subspan(each * rank_, each));
    call("gather", [&] {
      return library().all_gather(own.data(), all.data(), each, ncclUint8, communicator_,
                                  static_cast<cudaStream_t>(stream_->handle()));
    });
    stream_->download(parts, all);
    complete();
  }

  void post(std::span<const Message> messages) override {
    Index total = 0;
    for (const Message& message : messages) total += std::ssize(message.bytes);
    std::byte* next = scratch(total).data();
    on_device_.assign(messages.begin(), messages.end());
    for (Message& message : on_device_) {
      if (message.direction == Direction::out) {
        stream_->upload({next, std::ssize(message.bytes)}, message.bytes);
      }
      message.bytes = {next, message.bytes.size()};
      next += message.bytes.size();
    }
    queue(on_device_, *stream_);
    for (std::size_t n = 0; n < messages.size(); ++n) {
      if (messages[n].direction == Direction::out) continue;
      stream_->download(messages[n].bytes,
                        {on_device_[n].bytes.data(), std::ssize(messages[n].bytes)});
    }
  }

  void complete() override {
    stream_->synchronize();
    watchdog().throw_if_failed();  // an abort ends the wait too, with nothing received
    watchdog().renew();
  }

 private:
  [[nodiscard]] ncclResult_t state() const {
    ncclResult_t state = ncclSuccess;
    const ncclResult_t asked = library().async_error(communicator_, &state);
    return asked != ncclSuccess ? asked : state;
  }

  template <class Call>
  void call(const char* action, const Call& work) {
    const std::scoped_lock lock(in_use_);
    watchdog().throw_if_failed();
    const cuda::CurrentGpu current(gpu_);
    ncclResult_t status = work();
    // A caller's communicator may be non-blocking, and has not queued the work until this ends.
    while (status == ncclInProgress) {
      watchdog().throw_if_failed();
      status = state();
    }
    check(status, action);
  }

  // NCCL's kernels wait for ever on a lost rank. Aborting ends them, but also destroys the
  // communicator, so it is done neither to a caller's nor during a call.
  std::string patrol(bool failed) {
    const std::unique_lock lock(in_use_, std::try_to_lock);
    if (!lock || communicator_ == nullptr) return "";
    if (failed && owned_) {
      library().abort(std::exchange(communicator_, nullptr));
      return "";
    }
    const ncclResult_t status = state();
    return status == ncclSuccess || status == ncclInProgress ? ""
                                                             : describe(status, "reach a rank");
  }

  Bytes scratch(Index bytes) {
    if (bytes > scratch_size_) {
      scratch_ = device_->allocate(bytes);
      scratch_size_ = bytes;
    }
    return {scratch_.get(), bytes};
  }

  ncclComm_t communicator_;
  bool owned_;
  int rank_ = 0;
  int size_ = 1;
  int gpu_ = 0;
  std::mutex in_use_;
  std::unique_ptr<Device> device_;
  Allocation scratch_;
  Index scratch_size_ = 0;
  std::vector<Message> on_device_;
  std::unique_ptr<Stream> stream_;
};

}  // namespace

std::unique_ptr<DeviceGroup> connect(Group& group, int gpu) {
  ncclUniqueId id{};
  group.agree([&] {
    const Library& nccl = library();
    if (group.is_root()) check(nccl.get_unique_id(&id), "start");
  });
  const std::string shared = group.share({id.internal, sizeof id.internal}).front();
  std::memcpy(id.internal, shared.data(), sizeof id.internal);

  const cuda::CurrentGpu current(gpu);  // this is what binds the rank to its GPU
  ncclComm_t communicator = nullptr;
  // A failure is not agreed on, since the other ranks may be waiting for this one inside the call.
  check(library().init_rank(&communicator, group.size(), id, group.rank()), "connect the ranks");
  std::unique_ptr<DeviceGroup> connected;
  group.agree(
      [&] { connected = std::make_unique<NcclGroup>(communicator, true, group.watchdog()); });
  return connected;
}

std::unique_ptr<DeviceGroup> adopt(void* communicator, Watchdog& watchdog) {
  try {
    return std::make_unique<NcclGroup>(static_cast<ncclComm_t>(communicator), false, watchdog);
  } catch (const std::runtime_error& error) {
    throw InputError("nccl_communicator", error.what());
  }
}

std::string version() {
  int code = 0;
  library().get_version(&code);
  return fmt::format("NCCL {}.{}.{}", code / 10000, code / 100 % 100, code % 100);
}

}  // namespace yeescope::nccl
