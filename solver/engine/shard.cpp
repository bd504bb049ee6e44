#include "engine/shard.h"

#include "engine/ring_sweep.h"
#include "engine/seams.h"
#include "engine/shard_lumped.h"
#include "engine/shard_media.h"
#include "engine/shard_monitors.h"
#include "engine/shard_setup.h"
#include "engine/shard_updates.h"

namespace yeescope {
namespace {

template <class Real>
class TypedShard final : public Shard {
 public:
  TypedShard(const PlanData& plan, std::size_t index, Device& device,
             std::unique_ptr<Stream> stream, std::byte* memory, Arena arena)
      : model_(*plan.model),
        plan_(plan.shards[index]),
        device_(device),
        buffers_(plan_, arena),
        seams_(model_.grid(), plan_),
        media_(model_, plan_, buffers_.media),
        lumped_(model_, plan_, buffers_, device),
        monitors_(model_, plan_, buffers_),
        memory_(memory, arena.used()),
        host_threads_(plan.host_threads),
        stream_(std::move(stream)) {
    TypedShard::reload(model_.geometry.densities());
    for (int set = 0; set < set_count(); ++set) {
      const auto& arrays = buffers_.sets[set];
      sets_.push_back({bind_updates(plan_, buffers_, set, false),
                       {device, arrays.signals},
                       {device, arrays.phases},
                       {device, arrays.recorded},
                       {device, arrays.energies}});
    }
  }

  [[nodiscard]] const ShardPlan& plan() const override { return plan_; }
  [[nodiscard]] const Slab& slab() const override { return plan_.slab; }
  [[nodiscard]] Device& device() const override { return device_; }
  [[nodiscard]] Stream& stream() const override { return *stream_; }

  [[nodiscard]] Bytes at_cut(Side side, int set, const HaloPart& part) const override {
    if (part.poles) return as_bytes(media_.poles_at_cut(side, set, newest_, part));
    const Index cut = side == kLow ? slab().owned().begin : slab().owned().end;
    return as_bytes(state(set).records.part(cut * plan_.layout.record + part.start, part.count));
  }

  [[nodiscard]] Bytes lumped_slots(int set, IndexRange slots) const override {
    return as_bytes(buffers_.sets[set].lumped_slots.part(slots.begin, slots.size()));
  }

  [[nodiscard]] std::vector<StateArray> state_arrays() const override {
    return list_state(model_, plan_, buffers_, newest_);
  }

  [[nodiscard]] std::vector<Bytes> latest_memory() const override {
    std::vector<Bytes> all;
    for (int set = 0; set < set_count(); ++set) {
      std::ranges::copy(changing_memory(buffers_, set, newest_), std::back_inserter(all));
    }
    return all;
  }

  [[nodiscard]] Bytes spectra(std::size_t monitor) const override {
    return monitors_.spectra(monitor);
  }

  [[nodiscard]] DeviceView<Correlation> correlations() const override {
    return buffers_.correlations;
  }

  [[nodiscard]] int newest() const override { return newest_; }
  void set_newest(int copy) override { newest_ = copy; }

  void load(const Batch& batch) override {
    media_.start_batch(batch.first());
    lumped_.load(*stream_, batch);
    const int signals = plan_.counts.signals;
    for (int set = 0; set < set_count(); ++set) {
      FieldSet& own = sets_[set];
      own.updates = bind_updates(plan_, buffers_, set, batch.is_seeded());
      for (int n = 0; n < batch.steps() * signals; ++n) {
        own.signals.host()[n] =
            static_cast<Real>(model_.signal_value(n % signals, batch.moment(set, n / signals)));
      }
      own.signals.upload(*stream_);
      if (plan_.counts.sums == 0 || batch.samples().empty()) continue;
      std::ranges::transform(batch.phases(), own.phases.host().begin(), [&](Complex phase) {
        if (set == 1) phase *= batch.second_set();
        return Phasor<Real>{static_cast<Real>(phase.real()), static_cast<Real>(phase.imag())};
      });
      own.phases.upload(*stream_);
    }
  }

  void drive(int step, int steps) override {
    if (buffers_.dense_terms.empty()) return;
    for (int set = 0; set < set_count(); ++set) {
      stream_->launch(DenseArgs<Real>{sets_[set].updates[kElectric].terms,
                                      buffers_.dense_terms,
                                      buffers_.dense_weights,
                                      buffers_.sets[set].profiles,
                                      {step, step + steps}});
    }
  }

  // The copy that the sweep is about to fill serves as scratch.
  void look_ahead(int step) override {
    for (int set = 0; set < set_count(); ++set) {
      for (const IndexRange planes : plan_.lumped.ahead) {
        stream_->launch(SweepArgs<Real>{plan_.layout, sets_[set].updates, state(set), spare(set),
                                        planes, step, 1, plan_.tilings[0], buffers_.scratch});
      }
    }
  }

  void begin(const Phase& phase) override {
    if (phase.sweeps()) newest_ = 1 - newest_;
    // Every value must have read its neighbours before any of them settles.
    if (phase.work == PhaseWork::solve) couple(CoupledPass::solve, slab().owned(), displaced_step_);
  }

  void advance(const Phase& phase, IndexRange planes, int step, int steps) override {
    if (planes.empty() || phase.work == PhaseWork::none) return;
    if (phase.work != PhaseWork::advance) {
      displaced_step_ = step;
      couple(phase.work == PhaseWork::solve ? CoupledPass::settle : CoupledPass::displace, planes,
             step);
      seams_.fill_ghosts(*stream_, both_sets(), kElectric, planes);
      return;
    }
    for (int set = 0; set < set_count(); ++set) {
      const int oldest = plan_.counts.copies - 1 - newest_;
      const auto updates = media_.with_poles(sets_[set].updates, set, oldest, newest_);
      if (phase.beside_seams) {
        seams_.redo_beside(*stream_, {plan_.layout, updates[kElectric], spare(set), state(set),
                                      planes, 0, 0, step});
      } else if (phase.field) {
        stream_->launch(HalfStepArgs<Real>{plan_.layout, *phase.field, updates[*phase.field],
                                           state(set), planes, step});
      } else {
        sweep({plan_.layout, updates, spare(set), state(set), planes, step, steps,
               plan_.tilings[steps - 1], buffers_.scratch});
      }
    }
    // After a sweep, the ghosts of E wait for the phase beside the seams.
    seams_.fill_ghosts(*stream_, both_sets(), phase.field.value_or(kMagnetic), planes);
  }

  void end(const Halo& halo) override { seams_.turn_halos(*stream_, both_sets(), halo); }

  void step_lumped(IndexRange passes, int step, bool ahead) override {
    for (int set = 0; set < set_count(); ++set) {
      lumped_.take(*stream_, passes, set, ahead ? spare(set) : state(set), step, ahead);
    }
  }

  void add_to_spectra(const Batch& batch, std::size_t sample) override {
    monitors_.add_to_spectra(*stream_, newest_, batch, sample);
  }

  void capture(std::size_t monitor, std::span<std::byte> to) override {
    monitors_.capture(*stream_, newest_, monitor, to);
  }

  void request_readings() override {
    for (int set = 0; set < set_count(); ++set) {
      EnergyArgs<Real> args{plan_.layout, state(set),     {},
                            {},           slab().owned(), buffers_.sets[set].energies};
      const auto updates = media_.with_poles(sets_[set].updates, set, newest_, newest_);
      for (const Field field : {kElectric, kMagnetic}) {
        args.media[field] = updates[field].medium;
        args.poles[field] = updates[field].poles;
        for (int a = 0; a < 3; ++a) args.widths[field][a] = buffers_.fields[field].axes[a].width;
      }
      stream_->launch(args);
      sets_[set].energies.download(*stream_);
      sets_[set].recorded.download(*stream_);
    }
    lumped_.request_states(*stream_);
  }

  void sample(std::size_t monitor, Bytes to) override {
    monitors_.sample(*stream_, newest_, monitor, to);
  }

  void reload(const Densities& densities) override {
    stream_->fill(memory_, std::byte{0});
    load_tables(model_, densities, plan_, buffers_, *stream_, host_threads_);
    lumped_.start(*stream_);
  }

  void reweigh(std::span<const DenseCurrent> currents) override {
    load_dense_weights(model_, currents, plan_, buffers_, *stream_);
  }

  void begin_turn() override {
    for (int set = 0; set < set_count(); ++set) {
      for (int copy = 0; copy < plan_.counts.copies; ++copy) {
        for (const Bytes bytes : changing_memory(buffers_, set, copy)) {
          stream_->fill(bytes, std::byte{0});
        }
      }
    }
    lumped_.start(*stream_);
  }

  void take_readings(Batch& batch, std::span<double> energies) override {
    stream_->synchronize();
    const auto both = [&](auto member, Index n) {
      return Complex((sets_[0].*member).host()[n],
                     set_count() > 1 ? (sets_[1].*member).host()[n] : 0);
    };
    for (int n = 0; n < slab().planes.size(); ++n) {
      const Complex parts = both(&FieldSet::energies, n);
      energies[slab().planes.begin + n] = parts.real() + parts.imag();
    }
    lumped_.add_energies(energies);
    Index slot = 0;
    for (int step = 0; step < batch.steps(); ++step) {
      for (const int tap : plan_.taps) batch.tap(step, tap) = both(&FieldSet::recorded, slot++);
    }
  }

  void read_sums(const ShardPatch& patch, std::size_t frequency, Index first,
                 std::span<Complex> sums) override {
    const Index start =
        patch.view.first + static_cast<Index>(frequency) * patch.view.points() + first;
    std::ranges::transform(fetch(buffers_.sums.part(start, std::ssize(sums))), sums.begin(),
                           [](const Phasor<Real>& sum) { return Complex(sum.re, sum.im); });
  }

  void read_plane(int set, Component component, int plane, std::span<double> values) override {
    const Layout& layout = plan_.layout;
    const Index start = Index{slab().local(plane)} * layout.record +
                        layout.component(field_of(component), axis_of(component));
    std::ranges::copy(fetch(state(set).records.part(start, std::ssize(values))), values.begin());
  }

 private:
  struct FieldSet {
    std::array<Update<Real>, 2> updates;
    Mirror<Real> signals;
    Mirror<Phasor<Real>> phases;
    Mirror<Real> recorded;
    Mirror<double> energies;
  };

  [[nodiscard]] int set_count() const { return plan_.counts.sets; }
  [[nodiscard]] const State<Real>& state(int set) const {
    return buffers_.sets[set].copies[newest_];
  }

  [[nodiscard]] const State<Real>& spare(int set) const {
    return buffers_.sets[set].copies[1 - newest_];
  }

  void sweep(SweepArgs<Real> args) {
    if (args.steps > 1) args.updates[kElectric].terms.kicked_step = args.step;
    if (plan_.counts.ring_planes > 0) {
      sweep_ring(*stream_, plan_, args);
    } else {
      stream_->launch(args);
    }
  }

  void couple(CoupledPass pass, IndexRange planes, int step) {
    for (int set = 0; set < set_count(); ++set) {
      media_.couple(*stream_, pass, set, state(set), sets_[set].updates[kElectric], planes, step);
    }
  }

  [[nodiscard]] Seams<Real>::Sets both_sets() const { return {state(0), state(set_count() - 1)}; }

  template <class T>
  std::vector<T> fetch(DeviceView<T> view) {
    std::vector<T> values(view.size());
    stream_->download(std::as_writable_bytes(std::span(values)), as_bytes(view));
    stream_->synchronize();
    return values;
  }

  const Model& model_;
  const ShardPlan& plan_;
  Device& device_;
  ShardBuffers<Real> buffers_;
  Seams<Real> seams_;
  ShardMedia<Real> media_;
  ShardLumped<Real> lumped_;
  ShardMonitors<Real> monitors_;
  std::vector<FieldSet> sets_;
  Bytes memory_;
  int host_threads_;
  int newest_ = 0;                  // the copy that holds the latest state, or is being given it
  int displaced_step_ = 0;          // of the batch, for which the fields hold D
  std::unique_ptr<Stream> stream_;  // last, so that its work ends before the staging memory goes
};

}  // namespace

std::unique_ptr<Shard> make_shard(const PlanData& plan, std::size_t index, Device& device,
                                  std::unique_ptr<Stream> stream, std::byte* workspace) {
  std::byte* memory = workspace + plan.shards[index].offset;
  return with_precision(*plan.model, [&]<class Real>(Real /*zero*/) -> std::unique_ptr<Shard> {
    return std::make_unique<TypedShard<Real>>(plan, index, device, std::move(stream), memory,
                                              Arena(memory));
  });
}

}  // namespace yeescope
