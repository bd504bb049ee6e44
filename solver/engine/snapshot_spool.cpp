#include "engine/snapshot_spool.h"

#include <fmt/format.h>

#include <fstream>

#include "engine/transpose.h"

namespace yeescope {
namespace {

constexpr const char* kSpoolFolder = "spool";

}  // namespace

SnapshotSpool::SnapshotSpool(const PlanData& plan, const Ensemble& ensemble,
                             const std::filesystem::path& result)
    : plan_(plan), result_(result), worker_(plan.model->monitors.list.size() * kCaptureSlots + 1) {
  const Model& model = *plan.model;
  for (std::size_t m = 0; m < model.monitors.list.size(); ++m) {
    if (!std::holds_alternative<SnapshotArray>(model.monitors.list[m].output)) continue;
    if (!result.empty()) std::filesystem::create_directory(result / kSpoolFolder);
    captures_.emplace_back(
        ensemble, std::vector{m}, model.monitors.list[m].every, false, worker_,
        [this, &model, m](const Captured& captured) {
          with_precision(model, [&]<class Real>(Real /*zero*/) { append<Real>(m, captured); });
        });
  }
}

std::filesystem::path SnapshotSpool::file(const std::filesystem::path& result, std::size_t shard,
                                          const ShardPatch& patch) {
  return result / kSpoolFolder / fmt::format("{}-{}-{}", shard, patch.monitor, patch.patch);
}

void SnapshotSpool::remove(const std::filesystem::path& result) {
  std::filesystem::remove_all(result / kSpoolFolder);
}

template <class Real>
void SnapshotSpool::append(std::size_t monitor, const Captured& captured) const {
  if (result_.empty()) return;
  std::vector<Real> values;
  for (std::size_t shard = 0; shard < plan_.shards.size(); ++shard) {
    const auto patches = plan_.shards[shard].patches_of(monitor);
    for (const ShardPatch& part : patches) {
      const Real* from = captured.patch<Real>(shard, 0, patches, part);
      const double unit = plan_.model->unit_of(part.view.field);
      values.resize(part.view.points());
      transpose(part.view.size, part.view.size[0],
                [&](Index n, Index source) { values[n] = static_cast<Real>(unit * from[source]); });
      std::ofstream stream(file(result_, shard, part), std::ios::binary | std::ios::app);
      stream.write(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
      stream.close();
      if (!stream) {
        throw std::system_error(errno, std::generic_category(), "cannot write a snapshot");
      }
    }
  }
}

}  // namespace yeescope
