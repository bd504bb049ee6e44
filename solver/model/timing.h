// When things happen in a run. Nothing here depends on the cut or the schedule.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mesh/geometry.h"
#include "model/excitation.h"
#include "yeescope/summary.h"

namespace yeescope {

struct TimeStep {
  double seconds = 0;
  std::string cause;
};

TimeStep choose_time_step(const SceneSpec& scene, const Geometry& geometry,
                          std::vector<std::string>& warnings);

bool can_lose_energy(const SceneSpec& scene, const Geometry& geometry);

struct StopRule {
  Index last_step = 0;
  Ending ending = Ending::limit;  ///< What reaching `last_step` is called.
  std::optional<double> decay{};
  /// The steps between two looks at the energy. The host and the devices meet only then.
  int batch = 0;
  Index expected_steps = 0;  ///< A guess, if the run ends by decay.
};

StopRule make_stop_rule(const SceneSpec& scene, const Geometry& geometry,
                        const Excitation& excitation, double time_step,
                        std::vector<std::string>& warnings);

/// The steps between frames where the scene gives none.
Index default_frame_spacing(Interval band, const StopRule& stop, double time_step);

/// Which steps enter the spectra, and with what weight.
struct Sampling {
  Index stride = 1;
  Index first = 0;    ///< Sampling starts after this many steps.
  double window = 0;  ///< The steps of a Hann window that ends at `last`; 0 for no window.
  Index last = 0;

  /// Whether a sample is taken once `steps` steps are done.
  [[nodiscard]] bool due(Index steps) const { return steps > first && steps % stride == 0; }
  [[nodiscard]] double weight(Index steps) const;
};

/// The most steps between samples that leave `per_period` of them at the fields' highest frequency.
Index sample_spacing(const SceneSpec& scene, const Excitation& excitation, double time_step,
                     double per_period);

Sampling make_sampling(const SceneSpec& scene, const Excitation& excitation, const StopRule& stop,
                       double time_step, bool has_spectra);

/// The longest that light can take to cross the domain in a straight line.
double crossing_time(const Geometry& geometry);
/// The greatest refractive index in the scene at a frequency, which is at least 1.
double densest_index(const std::vector<Substance>& substances, double frequency = 0);

}  // namespace yeescope
