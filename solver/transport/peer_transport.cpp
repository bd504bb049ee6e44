#include "transport/parcels.h"

namespace yeescope {
namespace {

class PeerTransport final : public Transport {
 public:
  PeerTransport(const PlanData& plan, const LocalShards& shards)
      : sets_(plan.model->field_sets), parcels_(plan, shards) {
    for (Endpoint* shard : shards.list) {
      auto neighbours = shard->slab().neighbours;
      for (std::optional<std::size_t>& neighbour : neighbours) {
        const bool here = neighbour && shards.find(*neighbour) != nullptr;
        neighbour = here ? std::optional(*neighbour - shards.first) : std::nullopt;
      }
      if (!neighbours[kLow] && !neighbours[kHigh]) continue;  // then it is the only shard here
      Device& device = shard->device();
      senders_.push_back({shard, neighbours, device.make_stream(Priority::high),
                          device.make_event(), device.make_event()});
    }
  }

  void start(const Halo& halo) override {
    halo_ = halo;
    for (const Sender& sender : senders_) sender.shard->stream().record(*sender.edges_done);
    for (const Sender& sender : senders_) {
      sender.stream->wait(*sender.edges_done);
      for (const Side side : {kLow, kHigh}) {
        const auto neighbour = sender.neighbours[side];
        if (!neighbour || halo[side].count == 0) continue;
        const Sender& receiver = senders_[*neighbour];
        // Until its own edges are done, the receiver may still be reading the last halo.
        sender.stream->wait(*receiver.edges_done);
        sender.shard->timers().between_shards.mark(*sender.stream);
        for (int set = 0; set < sets_; ++set) {
          sender.stream->copy(receiver.shard->at_cut(opposite(side), set, halo[side]),
                              sender.shard->at_cut(side, set, halo[side]));
        }
        sender.shard->timers().between_shards.mark(*sender.stream);
      }
      sender.stream->record(*sender.sent);
    }
  }

  void finish() override {
    for (const Sender& sender : senders_) {
      Stream& stream = sender.shard->stream();
      stream.wait(*sender.sent);
      for (const Side side : {kLow, kHigh}) {
        const auto neighbour = sender.neighbours[side];
        if (neighbour && halo_[opposite(side)].count > 0) stream.wait(*senders_[*neighbour].sent);
      }
    }
  }

  void trade_parcels() override { parcels_.trade(); }

 private:
  struct Sender {
    Endpoint* shard;
    std::array<std::optional<std::size_t>, 2> neighbours;  // among the senders
    std::unique_ptr<Stream> stream;
    std::unique_ptr<Event> edges_done;
    std::unique_ptr<Event> sent;
  };

  int sets_;
  LocalParcels parcels_;
  std::vector<Sender> senders_;
  Halo halo_{};
};

}  // namespace

std::unique_ptr<Transport> make_peer_transport(const PlanData& plan, const LocalShards& shards) {
  return std::make_unique<PeerTransport>(plan, shards);
}

}  // namespace yeescope
