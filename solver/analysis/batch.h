#pragma once

#include <complex>
#include <span>
#include <vector>

#include "model/model.h"

namespace yeescope {

using Complex = std::complex<double>;

/// What a batch is part of.
struct Course {
  int turn = 0;
  Index earlier = 0;    ///< The steps of the run before that turn.
  Index end = kNever;   ///< The step of the turn that no batch goes past.
  bool sampled = true;  ///< Whether it adds to the spectra, as steps that are taken again do not.
  const AdjointDrive* adjoint = nullptr;
  Index seeded_steps = kNever;  ///< After so many, that drive has ended.
};

/// The steps between two meetings of the host and the devices: what drives them, which of them are
/// sampled, and what their taps recorded. It allocates only when it is made.
class Batch {
 public:
  explicit Batch(const Model& model);

  /// Moves on to the batch that starts after `first` steps of its turn.
  void prepare(const Course& course, Index first);

  [[nodiscard]] int turn() const { return course_.turn; }
  [[nodiscard]] Index earlier() const { return course_.earlier; }
  [[nodiscard]] bool is_adjoint() const { return course_.adjoint != nullptr; }
  [[nodiscard]] bool is_seeded() const { return is_adjoint() && first_ < course_.seeded_steps; }
  /// Whether a sample is taken once so many steps of the turn are done.
  [[nodiscard]] bool samples_after(Index steps) const {
    return course_.sampled && model_->sampling.due(steps);
  }
  /// What the second field set is multiplied by in a spectrum. The transpose of a Bloch phase is
  /// its conjugate, so an adjoint's fields are taken so too.
  [[nodiscard]] Complex second_set() const { return {0, is_adjoint() ? -1.0 : 1.0}; }
  [[nodiscard]] Moment moment(int set, int step) const {
    return {turn(), set, first_ + step, waves_[step], course_.adjoint};
  }
  [[nodiscard]] Index first() const { return first_; }
  [[nodiscard]] int steps() const { return static_cast<int>(waves_.size()); }
  /// The waveform and the shifted waveform, during a step of the batch.
  [[nodiscard]] const std::array<double, 2>& waves(int step) const { return waves_[step]; }

  /// For each sample, the step of the batch that it follows.
  [[nodiscard]] const std::vector<int>& samples() const { return samples_; }
  /// w(t) exp(iωt), by sample, band, field and frequency. H is half a step older than E.
  [[nodiscard]] std::span<const Complex> phases() const { return phases_; }
  /// Where the phases of one sample and band start.
  [[nodiscard]] Index phase_offset(std::size_t sample, int band) const {
    return static_cast<Index>(sample) * band_offsets_.back() + band_offsets_[band];
  }
  [[nodiscard]] std::span<const Complex> phases(std::size_t sample, int band, Field field) const;

  /// A tap's value after a step. Its imaginary part is the second field set.
  [[nodiscard]] Complex tap(int step, int tap) const { return taps_[step * tap_count_ + tap]; }
  [[nodiscard]] Complex& tap(int step, int tap) { return taps_[step * tap_count_ + tap]; }

 private:
  void add_phases(int band);

  const Model* model_;
  std::vector<Index> band_offsets_;
  Index tap_count_;
  Course course_;
  Index first_ = 0;
  std::vector<std::array<double, 2>> waves_;
  std::vector<int> samples_;
  std::vector<double> weights_;
  std::vector<Complex> phases_;
  std::vector<Complex> taps_;
};

}  // namespace yeescope
