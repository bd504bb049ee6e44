// Once both have decayed, the sum over time of a run times its reversed adjoint is a product of
// their spectra. So nothing is kept of the run but its spectra in the designs.
#include <fmt/format.h>

#include "adjoint/method.h"
#include "engine/stop_watcher.h"
#include "scene/constants.h"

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
        adjoint_(model_.adjoint.value()),
        pulses_(adjoint_.pulses.value()) {}

  [[nodiscard]] Index pulse_steps() const { return pulses_.steps; }

  [[nodiscard]] Index steps_for(Index forward_steps) const override {
    return pulses_.steps + std::max<Index>(0, forward_steps - model_.excitation.end());
  }

  void correlate(const SeededTurn& turn, Passes& passes, Correlations& products) override {
    for (const auto& shard : ensemble_.shards) shard->clear_spectra(view_of(model_.turns()));
    passes.return_to_rest();
    ring_down(PulsedDrive(model_, pulses_, turn), passes);
    for (std::size_t n = 0; n < products.size(); ++n) {
      multiply(*ensemble_.shards[n], turn, products[n]);
    }
  }

 private:
  [[nodiscard]] std::size_t view_of(int turn) const { return adjoint_.first_view + turn; }

  void ring_down(const AdjointDrive& drive, Passes& passes) const {
    StopWatcher watcher(model_, pulses_.steps + 1);
    const Course course{.turn = model_.turns(), .end = watcher.last_step(), .adjoint = &drive};
    while (!watcher.ending()) {
      const Batch& batch = passes.take(course, watcher.steps());
      watcher.look(batch, passes.energies());
    }
    if (watcher.ending() == Ending::divergence) throw Interruption{Ending::divergence};
    constexpr double kStillRinging = 1e-4;
    if (watcher.ratio() <= model_.stop.decay.value_or(kStillRinging)) return;
    passes.warn(
        fmt::format(R"(optimization.method: the adjoint's energy was {:.2g} of its peak at )"
                    R"(the end, so the gradient is rough; "exact" needs no decay)",
                    watcher.ratio()));
  }

  // For the sums Λ and E over every stride-th step, and the delay d = exp(iωΔt) of one step:
  //   Σ λ (E' ∓ E) = stride Re Σ Λ E (1 ∓ d),   over the frequencies
  void multiply(Shard& shard, const SeededTurn& turn, std::span<Correlation> products) const {
    const std::span forward = shard.plan().patches_of(view_of(turn.turn));
    const std::span adjoint = shard.plan().patches_of(view_of(model_.turns()));
    const double scale = static_cast<double>(model_.sampling.stride) / turn.factor;
    for (std::size_t p = 0; p < forward.size(); ++p) {
      std::vector<Complex> field(forward[p].view.points());
      std::vector<Complex> lambda(field.size());
      for (std::size_t f = 0; f < adjoint_.frequencies.size(); ++f) {
        shard.read_sums(forward[p], f, 0, field);
        shard.read_sums(adjoint[p], f, 0, lambda);
        const Complex delay =
            std::polar(1.0, 2 * kPi * adjoint_.frequencies[f] * model_.time_step.seconds);
        for (std::size_t n = 0; n < field.size(); ++n) {
          const Complex product = scale * lambda[n] * field[n];
          products[n].with_change += (product * (1.0 - delay)).real();
          products[n].with_sum += (product * (1.0 + delay)).real();
        }
      }
      products = products.subspan(field.size());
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
