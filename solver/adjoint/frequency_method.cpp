// Once both have decayed, the sum over time of a run times its reversed adjoint is a product of
// their spectra. So nothing is kept of the run but its spectra in the designs.
#include <fmt/format.h>

#include "adjoint/method.h"
#include "engine/run_warnings.h"
#include "engine/stop_watcher.h"
#include "scene/constants.h"
#include "scene/present.h"

namespace yeescope {
namespace {

// The second field set is left to what the Bloch phase gives it (see `Batch::second_set`).
class PulsedDrive final : public SeedDrive {
 public:
  PulsedDrive(const Model& model, const SeedPulses& pulses, const SeededTurn& turn)
      : SeedDrive(model, turn.seeds, turn.factor), pulses_(pulses) {}

 private:
  [[nodiscard]] double base(int number, int set, Index step) const override {
    return set == 0 ? pulses_.at(step, number) : 0;
  }

  const SeedPulses& pulses_;
};

class FrequencyMethod final : public Method {
 public:
  explicit FrequencyMethod(const Ensemble& ensemble)
      : ensemble_(ensemble),
        model_(*ensemble.plan.model),
        adjoint_(present(model_.adjoint)),
        pulses_(present(adjoint_.pulses)) {}

  [[nodiscard]] Index pulse_steps() const { return pulses_.steps; }

  [[nodiscard]] Index steps_for(Index forward_steps) const override {
    return pulses_.steps + std::max<Index>(0, forward_steps - model_.excitation.end());
  }

  // Each spectrum is a sum over every stride-th step, and the seeds make up for one of the two.
  double correlate(const SeededTurn& turn, Passes& passes) override {
    for (const auto& shard : ensemble_.shards) {
      const Bytes spectra = shard->spectra(view_of(model_.turns()));
      if (!spectra.empty()) shard->stream().fill(spectra, std::byte{0});
    }
    passes.return_to_rest();
    ring_down(turn, passes);
    for (const auto& shard : ensemble_.shards) {
      with_precision(model_, [&]<class Real>(Real /*zero*/) { multiply<Real>(*shard, turn.turn); });
    }
    return static_cast<double>(model_.sampling.stride);
  }

 private:
  [[nodiscard]] std::size_t view_of(int turn) const { return adjoint_.first_view + turn; }

  // What takes longer than the run did to get from a design to a monitor never entered the
  // objective. So the adjoint need not ring for longer than that, even if it has not decayed.
  void ring_down(const SeededTurn& turn, Passes& passes) const {
    const PulsedDrive drive(model_, pulses_, turn);
    const Index seeded_steps = pulses_.steps + 1;
    StopWatcher watcher(model_, seeded_steps, pulses_.steps + turn.steps);
    const Course course{model_.turns(), 0, watcher.last_step(), true, &drive, seeded_steps};
    while (!watcher.ending()) {
      const Batch& batch = passes.take(course, watcher.steps());
      watcher.look(batch, passes.energies());
    }
    if (watcher.ending() == Ending::divergence) throw Interruption{Ending::divergence};
    if (watcher.ending() == Ending::decay || watcher.ratio() <= kStillRinging) return;
    passes.warn(fmt::format(
        "run: the adjoint's energy was {:.2g} of its peak at the end, so the gradient is rough; "
        R"(run for longer, or use the method "exact")",
        watcher.ratio()));
  }

  template <class Real>
  void multiply(Shard& shard, int turn) const {
    const auto forward = as_values<Phasor<Real>>(shard.spectra(view_of(turn)));
    const auto adjoint = as_values<Phasor<Real>>(shard.spectra(view_of(model_.turns())));
    Index first_sum = 0;
    Index first_phasor = 0;
    for (const ShardPatch& part : shard.plan().patches_of(view_of(turn))) {
      const Index points = part.view.points();
      for (const double frequency : adjoint_.frequencies) {
        const double angle = 2 * kPi * frequency * model_.time_step.seconds;
        shard.stream().launch(
            SpectralProductArgs<Real>{adjoint.part(first_phasor, points),
                                      forward.part(first_phasor, points),
                                      shard.correlations().part(first_sum, points),
                                      {std::cos(angle), std::sin(angle)}});
        first_phasor += points;
      }
      first_sum += points;
    }
  }

  const Ensemble& ensemble_;
  const Model& model_;
  const AdjointModel& adjoint_;
  const SeedPulses& pulses_;
};

}  // namespace

std::unique_ptr<Method> make_frequency_method(const Ensemble& ensemble, AdjointConfig& config) {
  auto method = std::make_unique<FrequencyMethod>(ensemble);
  config = {.method = AdjointMethod::frequency, .pulse_steps = method->pulse_steps()};
  return method;
}

}  // namespace yeescope
