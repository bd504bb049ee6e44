// Halos across the cuts at the two ends of a rank's shards, and parcels to and from any rank.
#include <map>

#include "transport/transport.h"

namespace yeescope {
namespace {

/// Carries messages in device memory, in the order of a stream.
class Wire : public Interface {
 public:
  virtual void start(std::span<const Message> messages, Stream& stream) = 0;
  /// May wait. Afterwards, the stream's later work sees what has arrived.
  virtual void finish(std::span<const Message> messages, Stream& stream) = 0;
};

class NcclWire final : public Wire {
 public:
  explicit NcclWire(nccl::DeviceGroup& group) : group_(group) {}

  void start(std::span<const Message> messages, Stream& stream) override {
    group_.queue(messages, stream);
  }
  void finish(std::span<const Message> /*messages*/, Stream& /*stream*/) override {}

 private:
  nccl::DeviceGroup& group_;
};

/// For CPUs, whose streams are never behind the host, and whose memory MPI reads in place.
class HostWire final : public Wire {
 public:
  explicit HostWire(Group& group) : group_(group) {}

  void start(std::span<const Message> messages, Stream& /*stream*/) override {
    group_.post(messages);
  }
  void finish(std::span<const Message> /*messages*/, Stream& /*stream*/) override {
    group_.complete();
  }

 private:
  Group& group_;
};

/// For GPUs under an MPI that need not know of CUDA. The host waits only once the interior is
/// queued, so the halos still travel while that is computed.
class StagedWire final : public Wire {
 public:
  StagedWire(Group& group, Device& device, Index capacity)
      : group_(group), memory_(device.allocate_staging(capacity)) {}

  void start(std::span<const Message> messages, Stream& stream) override {
    staged_.assign(messages.begin(), messages.end());
    std::byte* next = memory_.get();
    for (Message& message : staged_) {
      const ConstBytes on_device{message.bytes.data(), std::ssize(message.bytes)};
      message.bytes = {next, message.bytes.size()};
      next += message.bytes.size();
      if (message.direction == Direction::out) stream.download(message.bytes, on_device);
    }
  }

  void finish(std::span<const Message> messages, Stream& stream) override {
    stream.synchronize();
    group_.trade(staged_);
    for (std::size_t n = 0; n < messages.size(); ++n) {
      const auto& [rank, direction, bytes] = messages[n];
      if (direction == Direction::in) {
        stream.upload({bytes.data(), std::ssize(bytes)}, staged_[n].bytes);
      }
    }
  }

 private:
  Group& group_;
  Allocation memory_;
  std::vector<Message> staged_;
};

// The most that one exchange sends and receives.
Index wire_capacity(const PlanData& plan) {
  Index values = 0;
  for (const Phase& phase : plan.phases) {
    for (const Halo& halo : {phase.halo, phase.sampled_halo}) {
      values = std::max(values, 2 * (halo[kLow].count + halo[kHigh].count));
    }
  }
  return std::max(plan.config.terminal_bytes,
                  values * plan.model->field_sets * value_bytes(*plan.model));
}

std::unique_ptr<Wire> make_wire(const PlanData& plan, Job& job, Device& device) {
  const DeviceInfo& info = plan.config.devices[job.group().rank()];
  if (plan.config.transport == TransportKind::nccl) {
    return std::make_unique<NcclWire>(job.connect_gpus(info.index));
  }
  if (info.kind == DeviceKind::cpu) return std::make_unique<HostWire>(job.group());
  return std::make_unique<StagedWire>(job.group(), device, wire_capacity(plan));
}

class RankTransport final : public Transport {
 public:
  RankTransport(const PlanData& plan, const LocalShards& shards, Job& job)
      : sets_(plan.model->field_sets),
        within_(make_peer_transport(plan, shards)),
        wire_(make_wire(plan, job, shards.list.front()->device())),
        done_(shards.list.front()->device().make_event()),
        stream_(shards.list.front()->device().make_stream(Priority::high)) {
    for (const Side side : {kLow, kHigh}) {
      Endpoint* shard = side == kLow ? shards.list.front() : shards.list.back();
      const auto neighbour = shard->slab().neighbours[side];
      if (!neighbour) continue;
      const auto rank = static_cast<int>(plan.config.shards[*neighbour].device);
      ends_[side] = End{shard, rank, shard->device().make_event()};
    }
    timer_ = &shards.list.front()->timers().between_ranks;
    messages_.reserve(Index{4} * sets_);
    list_parcels(plan, shards);
  }

  void start(const Halo& halo) override {
    within_->start(halo);
    // Until its edges are done, a shard is still writing what leaves and reading what is replaced.
    for (const auto& end : ends_) {
      if (!end) continue;
      end->shard->stream().record(*end->edges_done);
      stream_->wait(*end->edges_done);
    }
    // Every rank lists what goes down before what goes up, so two on a ring match theirs rightly.
    messages_.clear();
    for (const Side side : {kLow, kHigh}) {
      add_messages(side, Direction::out, halo[side]);
      add_messages(opposite(side), Direction::in, halo[side]);
    }
    timer_->mark(*stream_);
    wire_->start(messages_, *stream_);
  }

  void finish() override {
    within_->finish();
    wire_->finish(messages_, *stream_);
    timer_->mark(*stream_);
    stream_->record(*done_);
    for (const auto& end : ends_) {
      if (end) end->shard->stream().wait(*done_);
    }
  }

  void trade_parcels() override {
    within_->trade_parcels();
    if (parcels_.empty()) return;
    for (const auto& [shard, sampled] : traders_) {
      shard->stream().record(*sampled);
      stream_->wait(*sampled);
    }
    wire_->start(parcels_, *stream_);
    wire_->finish(parcels_, *stream_);
    stream_->record(*done_);
    for (const auto& trader : traders_) trader.first->stream().wait(*done_);
  }

 private:
  struct End {
    Endpoint* shard;
    int rank;
    std::unique_ptr<Event> edges_done;
  };

  void list_parcels(const PlanData& plan, const LocalShards& shards) {
    for (const Parcel& parcel : plan.parcels) {
      for (int end = 0; end < 2; ++end) {
        Endpoint* shard = shards.find(parcel.shards[end]);
        const std::size_t other = parcel.shards[1 - end];
        if (shard == nullptr || shards.find(other) != nullptr) continue;
        if (!traders_.contains(shard)) traders_[shard] = shard->device().make_event();
        for (int set = 0; set < sets_; ++set) {
          const Bytes bytes = shard->lumped_slots(set, parcel.slots[end]);
          parcels_.push_back({static_cast<int>(plan.config.shards[other].device),
                              end == 0 ? Direction::out : Direction::in,
                              {bytes.data(), static_cast<std::size_t>(bytes.size())}});
        }
      }
    }
  }

  void add_messages(Side side, Direction direction, const HaloPart& part) {
    const std::optional<End>& end = ends_[side];
    for (int set = 0; end && part.count > 0 && set < sets_; ++set) {
      const Bytes bytes = end->shard->at_cut(side, set, part);
      messages_.push_back(
          {end->rank, direction, {bytes.data(), static_cast<std::size_t>(bytes.size())}});
    }
  }

  int sets_;
  std::unique_ptr<Transport> within_;
  std::unique_ptr<Wire> wire_;
  std::array<std::optional<End>, 2> ends_;
  StreamTimer* timer_ = nullptr;
  std::vector<Message> messages_;
  std::vector<Message> parcels_;
  std::map<Endpoint*, std::unique_ptr<Event>> traders_;  // each with the event of its sampling
  std::unique_ptr<Event> done_;
  std::unique_ptr<Stream> stream_;  // last, so that its work ends before the wire's memory goes
};

}  // namespace

std::unique_ptr<Transport> make_transport(const PlanData& plan, const LocalShards& shards,
                                          Job& job) {
  if (job.group().size() == 1) return make_peer_transport(plan, shards);
  return std::make_unique<RankTransport>(plan, shards, job);
}

}  // namespace yeescope
