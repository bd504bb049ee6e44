#include "launch/estimate.h"

#include <cmath>

#include "plot/engineering.h"
#include "yeescope/result.h"

namespace yeescope::gui {

Estimate estimate_run(const SceneSource& scene, const LaunchSettings& settings,
                      const Machine& machine) {
  try {
    double runs = 1;
    for (const QString& text : settings.sweep) {
      runs *= static_cast<double>(SweptParameter::parse(text.toStdString()).values.size());
    }
    const LaunchSettings one = settings.of_one_run();
    PlanOptions options = plan_options(one, machine);
    options.preview = true;
    const Plan plan(Scene::parse(scene.text, {}, scene.folder), options, job_machine(one, machine));
    return {.config = plan.config(),
            .runs = runs,
            .at_once = std::max<double>(1, static_cast<double>(settings.gpus.size()))};
  } catch (const std::exception& error) {
    return {.refusal = error.what()};
  }
}

QList<std::pair<QString, QString>> Estimate::lines() const {
  if (!config) return {};
  const PlanConfig& plan = *config;
  const StepTime& step = plan.step_time;
  QString time = "about " + format_duration(plan.expected_seconds) + " for " +
                 format_count(plan.expected_steps) + (plan.wall ? " iterations" : " steps");
  if (!plan.wall && plan.most_steps > plan.expected_steps) time += ", more if it rings";
  if (runs > 1) {
    time = QString("about %1 for %2 runs, if each is like this one")
               .arg(format_duration(plan.expected_seconds * std::ceil(runs / at_once)))
               .arg(runs);
  }
  const QString basis = QString::fromStdString(step.basis);
  const QString disk = "about " + format_bytes(runs * static_cast<double>(plan.disk_bytes));
  if (plan.wall) {
    return {{"Wall", format_count(plan.cells) + " nodes"},
            {"Time", time},
            {"Basis", basis},
            {"Disk", disk}};
  }
  QString speed = engineering(static_cast<double>(plan.cells) / step.total(), "cell/s", 3);
  if (plan.devices.size() > 1) {
    speed += QString(", %1 times one device's").arg(step.speed_up(), 0, 'f', 2);
  }
  QStringList slabs;
  for (const ShardConfig& shard : plan.shards) {
    slabs << QString::number(shard.cells[1] - shard.cells[0]);
  }
  QString layout = QString(kScheduleNames[static_cast<std::size_t>(plan.schedule)]) + " schedule";
  if (slabs.size() > 1) {
    layout += slabs.size() <= 6 ? ", x cut into " + slabs.join(" + ") + " cells"
                                : QString(", x cut into %1 slabs").arg(slabs.size());
  }
  return {{"Grid", QString("%1 × %2 × %3 = %4 cells")
                       .arg(plan.grid[0])
                       .arg(plan.grid[1])
                       .arg(plan.grid[2])
                       .arg(format_count(plan.cells))},
          {"Time", time},
          {"Speed", speed},
          {"Basis", basis},
          {"Layout", layout},
          {"Disk", disk}};
}

double Estimate::bytes_on(const std::string& device) const {
  double bytes = 0;
  for (std::size_t n = 0; config && n < config->devices.size(); ++n) {
    if (config->devices[n].name() == device) bytes += static_cast<double>(config->device_bytes[n]);
  }
  return bytes;
}

}  // namespace yeescope::gui
