#include "transport/transport.h"

namespace yeescope {
namespace {

class PeerTransport final : public Transport {
 public:
  PeerTransport(const std::vector<const Endpoint*>& shards, int sets) : sets_(sets) {
    for (const Endpoint* shard : shards) {
      const auto& neighbours = shard->slab().neighbours;
      if (!neighbours[kLow] && !neighbours[kHigh]) continue;  // then it is the only shard
      Device& device = shard->device();
      senders_.push_back(
          {shard, device.make_stream(Priority::high), device.make_event(), device.make_event()});
    }
  }

  void start(const Halo& halo) override {
    halo_ = halo;
    for (const Sender& sender : senders_) sender.shard->stream().record(*sender.edges_done);
    for (const Sender& sender : senders_) {
      sender.stream->wait(*sender.edges_done);
      for (const Side side : {kLow, kHigh}) {
        const auto neighbour = sender.shard->slab().neighbours[side];
        if (!neighbour || halo[side].count == 0) continue;
        const Sender& receiver = senders_[*neighbour];
        // Until its own edges are done, the receiver may still be reading the last halo.
        sender.stream->wait(*receiver.edges_done);
        for (int set = 0; set < sets_; ++set) {
          sender.stream->copy(receiver.shard->at_cut(opposite(side), set, halo[side]),
                              sender.shard->at_cut(side, set, halo[side]));
        }
      }
      sender.stream->record(*sender.sent);
    }
  }

  void finish() override {
    for (const Sender& sender : senders_) {
      Stream& stream = sender.shard->stream();
      stream.wait(*sender.sent);
      for (const Side side : {kLow, kHigh}) {
        const auto neighbour = sender.shard->slab().neighbours[side];
        if (neighbour && halo_[opposite(side)].count > 0) stream.wait(*senders_[*neighbour].sent);
      }
    }
  }

 private:
  struct Sender {
    const Endpoint* shard;
    std::unique_ptr<Stream> stream;
    std::unique_ptr<Event> edges_done;
    std::unique_ptr<Event> sent;
  };

  static Side opposite(Side side) { return side == kLow ? kHigh : kLow; }

  int sets_;
  std::vector<Sender> senders_;
  Halo halo_{};
};

}  // namespace

std::unique_ptr<Transport> make_peer_transport(const std::vector<const Endpoint*>& shards,
                                               int sets) {
  return std::make_unique<PeerTransport>(shards, sets);
}

}  // namespace yeescope
