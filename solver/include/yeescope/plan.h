#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "yeescope/machine.h"
#include "yeescope/scene.h"
#include "yeescope/summary.h"

namespace yeescope {

enum class Schedule : std::uint8_t { automatic, split, fused };
inline constexpr std::array kScheduleNames{"auto", "split", "fused"};

enum class TransportKind : std::uint8_t { automatic, peer, nccl, mpi };
inline constexpr std::array kTransportNames{"auto", "peer", "nccl", "mpi"};

/// The command line's options of the same names. An empty list or a 0 leaves it to the plan.
struct PlanOptions {
  std::vector<std::string> devices{};
  int shards = 0;
  std::vector<int> slabs{};  ///< The physical x cells of each shard.
  TransportKind transport = TransportKind::automatic;
  Schedule schedule = Schedule::automatic;
  int steps_per_sweep = 0;
  bool overlap = true;
  int threads = 0;
  bool frames = false;  ///< Whether to make room for the scene's frames.
  /// Whether the plan is only to be read. It is then quick, since it leaves all but the smallest
  /// mode planes unsolved, and `run` may refuse it.
  bool preview = false;
  bool ring = false;  ///< Whether `fused` writes into a ring of planes even if two copies fit.
  /// Whether it is for a `DesignProblem`, and so records only what the scene's goals read.
  bool gradients = false;
};

struct ShardConfig {
  std::size_t device = 0;       ///< An index into `PlanConfig::devices`.
  std::array<int, 2> cells{};   ///< Its half-open range of x cells, absorbing layers included.
  std::int64_t bytes = 0;       ///< Its part of the device's workspace.
  std::int64_t halo_bytes = 0;  ///< What it sends in a step.
};

/// The predicted seconds of one step, on the device that takes longest.
struct StepTime {
  double compute = 0;
  double communication = 0;
  double exposed_communication = 0;  ///< The part of it that no computing hides.
  double on_one_device = 0;          ///< The whole step there, whether or not the run would fit.
  bool calibrated = false;           ///< Whether the device's speed was measured.
  std::string basis{};               ///< What the figures rest on, in words.

  [[nodiscard]] double total() const { return compute + exposed_communication; }
  [[nodiscard]] double speed_up() const { return on_one_device / total(); }
};

/// A plan with every `auto` resolved.
/// Ports, loads, wires, circuits and networks that are stepped as one.
struct CoupledGroup {
  std::vector<std::string> parts{};   ///< Their paths in the scene.
  std::size_t owner = 0;              ///< The shard that records it and saves it.
  std::vector<std::size_t> shards{};  ///< All that hold one of its edges. Each steps it.
  std::size_t states = 0;
};

/// How well a Touchstone file was fitted. The errors are of the entries of S.
struct NetworkReport {
  std::string path{};
  int poles = 0;
  std::array<double, 2> band{};  ///< In Hz.
  double rms_error = 0;
  double worst_error = 0;
  bool passive = true;
};

/// A room's wall. Its plan has nodes for `cells`, patches for each shard's, iterations for steps,
/// and no grid.
struct WallConfig {
  std::int64_t patches = 0;
  int order = 0;
  double nodes_per_wavelength = 0;  ///< On the largest patch, at the highest frequency.
  std::int64_t near_pairs = 0;      ///< Of a node and a patch that is integrated for it.
};

struct PlanConfig {
  std::array<int, 3> grid{};  ///< Cells along each axis, absorbing layers included.
  std::int64_t cells = 0;
  double time_step = 0;
  std::string time_step_cause{};
  std::int64_t most_steps = 0;
  std::int64_t expected_steps = 0;  ///< A guess, if the run ends by decay.
  double expected_seconds = 0;      ///< Those steps, at `step_time` each.
  std::vector<DeviceInfo> devices{};
  std::vector<ShardConfig> shards{};
  TransportKind transport = TransportKind::peer;
  Schedule schedule = Schedule::split;
  int steps_per_sweep = 1;
  bool overlap = false;         ///< Whether any halo really travels while an interior is computed.
  std::int64_t host_bytes = 0;  ///< For set-up and output, beside the workspaces.
  std::int64_t disk_bytes = 0;
  std::vector<std::string> warnings{};
  bool ranked = false;       ///< Whether each device is a rank's, in rank order.
  std::vector<int> nodes{};  ///< Of each device.
  /// What the run adds to each device's memory in use: the workspace, and what the driver takes.
  std::vector<std::int64_t> device_bytes{};
  StepTime step_time{};
  int turns = 1;  ///< One for each excited port. The steps above are of all of them.
  std::vector<CoupledGroup> coupled{};
  std::int64_t terminal_bytes = 0;  ///< What those send between shards in a step.
  std::vector<NetworkReport> networks{};
  std::vector<GapPlace> gaps{};
  bool ring = false;  ///< Whether the two copies of a `fused` run share most of their memory.
  std::optional<WallConfig> wall{};
};

struct Choice {
  std::string topic;
  std::string chosen;
  std::string reason;
  bool measured = false;  ///< Whether the reason rests on a measurement of this device.
};

struct PlanData;

/// A scene, validated and laid out on devices. It allocates nothing on them, never changes, and may
/// be run any number of times, from any thread.
class Plan {
 public:
  /// Throws `InputError` if the scene or the request cannot be met.
  explicit Plan(Scene scene, const PlanOptions& options = {});
  Plan(Scene scene, const PlanOptions& options, const Machine& machine);

  [[nodiscard]] const Scene& scene() const;
  [[nodiscard]] const PlanConfig& config() const;
  /// The bytes that a run takes on one of `config().devices`.
  [[nodiscard]] std::int64_t workspace_size(std::size_t device = 0) const;
  [[nodiscard]] const std::vector<Choice>& selection() const;
  /// All of the above, as `yeescope check --json` prints it.
  [[nodiscard]] std::string json() const;

  /// For the library's own use.
  explicit Plan(std::shared_ptr<const PlanData> data) : data_(std::move(data)) {}
  [[nodiscard]] const PlanData& data() const { return *data_; }

 private:
  std::shared_ptr<const PlanData> data_;
};

}  // namespace yeescope
