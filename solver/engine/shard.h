#pragma once

#include <memory>
#include <span>

#include "analysis/batch.h"
#include "engine/shard_state.h"
#include "plan/plan_data.h"
#include "transport/transport.h"

namespace yeescope {

/// One slab on its device. This hides the precision of its arithmetic from the time loop.
class Shard : public Endpoint {
 public:
  [[nodiscard]] virtual const ShardPlan& plan() const = 0;

  [[nodiscard]] virtual std::vector<StateArray> state_arrays() const = 0;

  /// The latest state as it lies in memory. Copying it back in later returns the shard to it.
  [[nodiscard]] virtual std::vector<Bytes> latest_memory() const = 0;
  /// The running sums of a monitor that has a band, patch by patch.
  [[nodiscard]] virtual Bytes spectra(std::size_t monitor) const = 0;
  /// By field set, and then by point of the designs' view.
  [[nodiscard]] virtual DeviceView<Correlation> correlations() const = 0;

  /// Which copy holds the latest state. Sweeps that are replayed have to set it themselves.
  [[nodiscard]] virtual int newest() const = 0;
  virtual void set_newest(int copy) = 0;

  // These only add work to its stream.

  virtual void load(const Batch& batch) = 0;
  /// Called before the phases of `steps` steps, from a step of the batch.
  virtual void drive(int step, int steps) = 0;
  /// Before a sweep of several steps, takes the first on the planes that lumped parts sample.
  virtual void look_ahead(int step) = 0;
  /// Called once for each phase, before its planes are advanced.
  virtual void begin(const Phase& phase) = 0;
  /// Advances some planes through a phase of `steps` steps, from a step of the batch.
  virtual void advance(const Phase& phase, IndexRange planes, int step, int steps) = 0;
  /// Called once after each exchange, when its `halo` has arrived.
  virtual void end(const Halo& halo) = 0;
  /// Takes some passes of the lumped parts' step: after the last phase of a step, or a look ahead.
  virtual void step_lumped(IndexRange passes, int step, bool ahead) = 0;
  virtual void add_to_spectra(const Batch& batch, std::size_t sample) = 0;
  virtual void request_readings() = 0;
  /// Copies a monitor's patches to staging memory: their values now, or their sums so far.
  virtual void capture(std::size_t monitor, std::span<std::byte> to) = 0;
  /// Writes the values of a monitor that is put on a tape, one field set after the other.
  virtual void sample(std::size_t monitor, Bytes to) = 0;

  // These wait for it.

  /// Meshes its designs anew, and returns all else to its start.
  virtual void reload(const Densities& densities) = 0;
  /// `currents` are the model's dense ones, with other weights.
  virtual void reweigh(std::span<const DenseCurrent> currents) = 0;
  /// Returns its fields and circuits to their start, and keeps its spectra.
  virtual void begin_turn() = 0;
  /// Puts its taps in the batch, and the energy of each of its planes at their global indices.
  virtual void take_readings(Batch& batch, std::span<double> energies) = 0;
  /// The raw sums of a patch at one frequency, from its point `first` on.
  virtual void read_sums(const ShardPatch& patch, std::size_t frequency, Index first,
                         std::span<Complex> sums) = 0;
  /// A component's stored values in a global plane: `rows` rows of `pitch`.
  virtual void read_plane(int set, Component component, int plane, std::span<double> values) = 0;
};

/// Meshes and loads a shard, whose part of `workspace` it overwrites.
std::unique_ptr<Shard> make_shard(const PlanData& plan, std::size_t index, Device& device,
                                  std::unique_ptr<Stream> stream, std::byte* workspace);

}  // namespace yeescope
