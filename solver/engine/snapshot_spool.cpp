#include "engine/snapshot_spool.h"

#include <fmt/format.h>

#include <fstream>
#include <utility>

#include "engine/transpose.h"

namespace yeescope {
namespace {

constexpr const char* kSpoolFolder = "spool";

void append_to(const std::filesystem::path& file, std::span<const std::byte> bytes) {
  std::ofstream stream(file, std::ios::binary | std::ios::app);
  stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category(), "cannot write a snapshot");
}

// Calls `work(window, bytes)` for each frame of a box, with room for one.
template <class Work>
void for_each_frame(Hdf5File::Window box, int value_bytes, const Work& work) {
  const std::size_t frames = std::exchange(box.count[0], 1);
  std::vector<std::byte> bytes(box.size() * value_bytes);
  for (box.start[0] = 0; box.start[0] < frames; ++box.start[0]) work(box, std::span(bytes));
}

}  // namespace

SnapshotSpool::SnapshotSpool(const Ensemble& ensemble, const std::filesystem::path& result)
    : ensemble_(ensemble),
      plan_(ensemble.plan),
      result_(result),
      worker_(plan_.model->monitors.list.size() * kCaptureSlots + 1) {
  const Model& model = *plan_.model;
  for (std::size_t m = 0; m < model.monitors.list.size(); ++m) {
    if (!std::holds_alternative<SnapshotArray>(model.monitors.list[m].output)) continue;
    if (!result.empty()) std::filesystem::create_directory(result / kSpoolFolder);
    captures_.emplace_back(
        ensemble,
        CaptureRequest{.monitors = {m},
                       .every = model.monitors.list[m].every,
                       .turn = model.monitors.list[m].turn},
        worker_, [this, &model, m](const Captured& captured) {
          with_precision(model, [&]<class Real>(Real /*zero*/) { append<Real>(m, captured); });
        });
  }
}

std::filesystem::path SnapshotSpool::file(const std::filesystem::path& result, std::size_t shard,
                                          const ShardPatch& patch) {
  return result / kSpoolFolder /
         fmt::format("{}-{}-{}-{}", shard, patch.monitor, patch.patch, patch.x_points.begin);
}

void SnapshotSpool::remove(const std::filesystem::path& result) {
  std::filesystem::remove_all(result / kSpoolFolder);
}

template <class Real>
void SnapshotSpool::append(std::size_t monitor, const Captured& captured) const {
  if (result_.empty()) return;
  std::vector<Real> values;
  for (std::size_t shard = 0; shard < plan_.shards.size(); ++shard) {
    if (ensemble_.find(shard) == nullptr) continue;
    const auto patches = plan_.shards[shard].patches_of(monitor);
    for (const ShardPatch& part : patches) {
      const Real* from = captured.patch<Real>(shard, 0, patches, part);
      const double unit = plan_.model->unit_of(part.view.field);
      values.resize(part.view.points());
      transpose(part.view.size, part.view.size[0],
                [&](Index n, Index source) { values[n] = static_cast<Real>(unit * from[source]); });
      append_to(file(result_, shard, part), std::as_bytes(std::span(values)));
    }
  }
}

void SnapshotSpool::drain() {
  for (Capture& capture : captures_) capture.drain();
}

template <class Work>
void SnapshotSpool::for_each_file(std::size_t shard, std::span<const Index> steps,
                                  const Work& work) const {
  for (const ShardPatch& part : plan_.shards[shard].patches) {
    const CompiledMonitor& monitor = plan_.model->monitors.list[part.monitor];
    if (!std::holds_alternative<SnapshotArray>(monitor.output) ||
        steps[monitor.turn] < monitor.every) {
      continue;
    }
    const auto [x, y, z] = part.view.size;
    work(file(result_, shard, part), fmt::format("snapshots.{}.{}", part.monitor, part.patch),
         Hdf5File::Window::of({0, 0, 0, part.x_points.begin},
                              {steps[monitor.turn] / monitor.every, z, y, x}));
  }
}

void SnapshotSpool::save(std::size_t shard, std::span<const Index> steps,
                         StateWriter& checkpoint) const {
  const int bytes = value_bytes(*plan_.model);
  for_each_file(shard, steps, [&](const auto& path, const std::string& name, const auto& box) {
    std::ifstream stream(path, std::ios::binary);
    stream.exceptions(std::ios::failbit);
    checkpoint.add(name, box, bytes == 8);
    for_each_frame(box, bytes, [&](const Hdf5File::Window& window, std::span<std::byte> frame) {
      stream.read(reinterpret_cast<char*>(frame.data()), std::ssize(frame));
      checkpoint.write(window, frame);
    });
  });
}

void SnapshotSpool::restore(std::span<const Index> steps, StateReader& checkpoint) const {
  const auto fill = [&](const auto& path, const std::string& name, const auto& box) {
    for_each_frame(box, value_bytes(*plan_.model),
                   [&](const Hdf5File::Window& window, std::span<std::byte> frame) {
                     checkpoint.read(name, window, frame);
                     append_to(path, frame);
                   });
  };
  for (std::size_t n = 0; n < ensemble_.shards.size(); ++n) {
    for_each_file(ensemble_.first_shard + n, steps, fill);
  }
}

}  // namespace yeescope
