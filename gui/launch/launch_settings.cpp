#include "launch/launch_settings.h"

#include <unistd.h>

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QSettings>

#include "results/result_actions.h"

namespace yeescope::gui {
namespace {

const DeviceInfo* find_gpu(const Machine& machine, int index) {
  const auto found = std::ranges::find(machine.gpus, index, &DeviceInfo::index);
  return found == machine.gpus.end() ? nullptr : &*found;
}

bool starts_ranks(const QStringList& prefix) {
  const QStringList launchers{"srun", "mpirun", "mpiexec", "jsrun", "aprun"};
  return std::ranges::any_of(
      prefix, [&](const QString& word) { return launchers.contains(QFileInfo(word).fileName()); });
}

}  // namespace

int LaunchSettings::ranks() const {
  if (transport == TransportKind::peer) return 0;
  return gpus.empty() ? processes : static_cast<int>(gpus.size());
}

LaunchSettings LaunchSettings::without_ranks_or_frames() const {
  LaunchSettings plain = *this;
  plain.transport = TransportKind::peer;
  plain.live = plain.render = false;
  return plain;
}

LaunchSettings LaunchSettings::of_one_run() const {
  if (sweep.empty()) return *this;
  LaunchSettings one = without_ranks_or_frames();
  if (!gpus.empty()) one.gpus.resize(1);
  return one;
}

LaunchSettings LaunchSettings::recall(const Machine& machine) {
  QSettings stored;
  stored.beginGroup("launch");
  LaunchSettings settings;
  const QStringList gpus = stored.value("gpus").toString().split(',', Qt::SkipEmptyParts);
  for (const QString& index : gpus) {
    if (find_gpu(machine, index.toInt()) != nullptr) settings.gpus.push_back(index.toInt());
  }
  if (settings.gpus.empty() && !machine.gpus.empty() && !stored.value("on_cpu").toBool()) {
    // Whole gigabytes, so that idle GPUs keep their order.
    const auto room = [](const DeviceInfo& gpu) { return gpu.free_bytes >> 30; };
    settings.gpus = {std::ranges::max_element(machine.gpus, {}, room)->index};
  }
  const std::vector<TransportKind> offered = transports_for(settings.gpus, machine);
  settings.transport = static_cast<TransportKind>(stored.value("transport").toInt());
  if (std::ranges::count(offered, settings.transport) == 0) settings.transport = offered.front();
  settings.processes = std::max(1, stored.value("processes", settings.processes).toInt());
  settings.threads = stored.value("threads").toInt();
  settings.live = stored.value("live", true).toBool();
  settings.render = stored.value("render").toBool();
  settings.checkpoint_minutes = stored.value("checkpoint_minutes").toInt();
  settings.prefix = stored.value("prefix").toString();
  return settings;
}

// The shards, the schedule, the sweep and the folder suit one scene, so they are not kept.
void LaunchSettings::store() const {
  QSettings stored;
  stored.beginGroup("launch");
  QStringList indices;
  for (const int gpu : gpus) indices << QString::number(gpu);
  stored.setValue("gpus", indices.join(','));
  stored.setValue("on_cpu", gpus.empty());
  stored.setValue("transport", static_cast<int>(transport));
  stored.setValue("processes", processes);
  stored.setValue("threads", threads);
  stored.setValue("live", live);
  stored.setValue("render", render);
  stored.setValue("checkpoint_minutes", checkpoint_minutes);
  stored.setValue("prefix", prefix);
}

std::vector<TransportKind> transports_for(const std::vector<int>& gpus, const Machine& machine) {
  using enum TransportKind;
  if (gpus.empty()) return {peer, mpi};
  if (gpus.size() == 1) return {peer};
  const auto unlinked = [&](int one, int other) {
    const DeviceInfo* gpu = find_gpu(machine, one);
    return gpu == nullptr || std::ranges::count(gpu->peers, other) == 0;
  };
  if (std::ranges::adjacent_find(gpus, unlinked) == gpus.end()) return {peer, nccl};
  return {nccl, peer};
}

PlanOptions plan_options(const LaunchSettings& settings, const Machine& machine) {
  PlanOptions options{.shards = settings.shards,
                      .transport = settings.transport,
                      .schedule = settings.schedule,
                      .frames = settings.live || settings.render};
  for (const int gpu : settings.gpus) options.devices.push_back("cuda:" + std::to_string(gpu));
  if (settings.gpus.empty()) {
    options.devices = {"cpu"};
    const int share =
        settings.ranks() > 0 ? std::max(1, machine.cpu.processors / settings.ranks()) : 0;
    options.threads = settings.threads > 0 ? settings.threads : share;
  }
  return options;
}

Machine job_machine(const LaunchSettings& settings, Machine machine) {
  for (int rank = 0; rank < settings.ranks(); ++rank) {
    const DeviceInfo* gpu =
        settings.gpus.empty() ? nullptr : find_gpu(machine, settings.gpus[rank]);
    machine.ranks.push_back({gpu != nullptr ? *gpu : machine.cpu});
  }
  return machine;
}

QStringList prefix_words(const QString& prefix) { return QProcess::splitCommand(prefix); }

QStringList launch_command(const LaunchSettings& chosen, const Machine& machine,
                           const QStringList& task) {
  const LaunchSettings settings =
      task.startsWith("sweep") ? chosen.without_ranks_or_frames() : chosen;
  QStringList words = prefix_words(settings.prefix);
  if (settings.ranks() > 0 && !starts_ranks(words)) {
    // Each rank has threads of its own, and Open MPI counts only whole cores as places.
    words << "mpirun" << "-n" << QString::number(settings.ranks()) << "--bind-to" << "none"
          << "--oversubscribe";
    if (geteuid() == 0) words << "--allow-run-as-root";  // as in most containers
  }
  words << solver_program() << task;
  const PlanOptions options = plan_options(settings, machine);
  QStringList devices;
  for (const std::string& device : options.devices) devices << device.c_str();
  words << "--devices" << devices.join(',');
  words << "--transport" << kTransportNames[static_cast<std::size_t>(options.transport)];
  const auto add_count = [&](const char* option, int count) {
    if (count > 0) words << option << QString::number(count);
  };
  add_count("--shards", options.shards);
  add_count("--threads", options.threads);
  add_count("--checkpoint-every", 60 * settings.checkpoint_minutes);
  if (options.schedule != Schedule::automatic) {
    words << "--schedule" << kScheduleNames[static_cast<std::size_t>(options.schedule)];
  }
  if (settings.render) words << "--render";
  return words << "--events" << (settings.live ? "frames" : "progress");
}

QString quote_command(const QStringList& words) {
  static const QRegularExpression plain(R"(\A[\w@%+=:,./-]+\z)");
  QStringList quoted;
  for (QString word : words) {
    quoted << (plain.match(word).hasMatch() ? word : "'" + word.replace("'", R"('\'')") + "'");
  }
  return quoted.join(' ');
}

}  // namespace yeescope::gui
