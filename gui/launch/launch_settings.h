// What the run dialog chooses, and the command and plan that follow from it.
#pragma once

#include <QStringList>
#include <filesystem>

#include "yeescope/plan.h"

namespace yeescope::gui {

/// The scene as it is being edited.
struct SceneSource {
  std::string text{};
  std::filesystem::path folder{};  ///< What its paths are relative to.
  std::filesystem::path file{};    ///< Empty until it is saved.
};

struct LaunchSettings {
  std::vector<int> gpus{};  ///< Their ordinals, rising. With none, it runs on the CPU.
  TransportKind transport = TransportKind::peer;
  int processes = 2;  ///< On the CPU under MPI.
  int shards = 0;     ///< 0 is one for each device or process.
  int threads = 0;    ///< Of each process on the CPU; 0 shares out all of them.
  Schedule schedule = Schedule::automatic;
  bool live = true;
  bool render = false;
  int checkpoint_minutes = 0;
  QString prefix{};
  std::filesystem::path results{};  ///< Empty for the usual place.
  QStringList sweep{};              ///< NAME=VALUES for each swept parameter.

  /// The processes that MPI starts, or 0 without it.
  [[nodiscard]] int ranks() const;

  /// For a sweep, which is one process and has no frames.
  [[nodiscard]] LaunchSettings without_ranks_or_frames() const;
  /// Those of one run. A sweep gives each a single GPU.
  [[nodiscard]] LaunchSettings of_one_run() const;

  /// As they were last stored, or else the best GPU. Devices that `machine` lacks are left out.
  static LaunchSettings recall(const Machine& machine);
  void store() const;
};

/// The transports that can join these GPUs, the best first.
std::vector<TransportKind> transports_for(const std::vector<int>& gpus, const Machine& machine);

PlanOptions plan_options(const LaunchSettings& settings, const Machine& machine);
/// `machine`, with the ranks that the launch will start.
Machine job_machine(const LaunchSettings& settings, Machine machine);

/// The words of a prefix. Double quotes hold a word together, and nothing else is special.
QStringList prefix_words(const QString& prefix);

/// The prefix, `mpirun` if it is needed, the solver with `task`, and the options.
QStringList launch_command(const LaunchSettings& chosen, const Machine& machine,
                           const QStringList& task);
/// The words as a shell would need them, to show or copy. They are never run that way.
QString quote_command(const QStringList& words);

}  // namespace yeescope::gui
