#pragma once

#include <map>
#include <span>
#include <vector>

#include "analysis/recorder.h"
#include "scene/present.h"

namespace yeescope {

/// The slopes of the objective with respect to one turn's spectra, as the sources of its adjoint.
class Seeds {
 public:
  Seeds(const Model& model, const Recorder& recorder) : model_(&model), recorder_(&recorder) {}

  /// The objective changes by Re Σ weight · (the change of a point's SI phasor).
  void add(const MonitorPart& part, std::size_t frame, std::span<const Complex> weights);
  /// Likewise, for the current of the lumped port that has this monitor.
  void add_current(std::size_t monitor, std::size_t frame, Complex weight);

  /// About the most that they add to a stored field in a step.
  [[nodiscard]] double strength() const;
  /// The model's dense currents with these seeds, times a factor.
  [[nodiscard]] std::vector<DenseCurrent> currents(double factor) const;
  /// By lumped port, the weights in volts of the signals of E.
  [[nodiscard]] const std::map<int, std::vector<double>>& volts() const { return volts_; }

 private:
  struct Spectral {
    std::size_t place;  // among the adjoint's frequencies
    Complex factor;     // from an SI phasor's weight to that of the sum Σ F(n) exp(iω(n + 1)Δt)
  };

  [[nodiscard]] Spectral spectral(std::size_t monitor, std::size_t frame, Field field) const;

  const Model* model_;
  const Recorder* recorder_;
  std::array<std::vector<double>, kAllComponents.size()> weights_;  // in stored units
  std::map<int, std::vector<double>> volts_;
};

/// The seeds in time. Each method of the adjoint has its own base signals.
class SeedDrive : public AdjointDrive {
 public:
  /// It keeps `seeds`, and multiplies them by `factor`.
  SeedDrive(const Model& model, const Seeds& seeds, double factor)
      : per_field_(present(model.adjoint).signals_per_field()), seeds_(seeds), factor_(factor) {}

  [[nodiscard]] double signal(int number, const Moment& moment) const final;
  [[nodiscard]] double volts(int port, const Moment& moment) const final;

 private:
  /// What a weight's real part multiplies, if `number` is even, and else its imaginary part.
  [[nodiscard]] virtual double base(int number, int set, Index step) const = 0;

  int per_field_;
  const Seeds& seeds_;
  double factor_;
};

}  // namespace yeescope
