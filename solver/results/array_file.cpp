#include "results/array_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace yeescope {
namespace {

std::string shard_label(const Manifest& manifest, std::size_t shard) {
  return fmt::format("shard {} of run {}", shard, manifest.id);
}

}  // namespace

void label_shard(Hdf5File& file, const Manifest& manifest, std::size_t shard) {
  const auto [begin, end] = manifest.shards[shard].x_cells;
  file.set_text("/", "label", shard_label(manifest, shard));
  file.set_integers("/", "format_version", {kFormatVersion});
  file.set_integers("/", "x_cells", {begin, end});
}

void check_shard_label(const Hdf5File& file, const Manifest& manifest, std::size_t shard) {
  const std::string label = file.text("/", "label");
  if (label == shard_label(manifest, shard)) return;
  file.fail(fmt::format("should be {}, but is {}", shard_label(manifest, shard), label));
}

void label_array(Hdf5File& file, const std::string& group, const ArrayInfo& array) {
  file.set_text(group + "/", "name", array.name);
  file.add_axis(group + "/" + array.frames.name, array.frames.values, array.frames.unit);
}

std::string add_array_dataset(Hdf5File& file, const std::string& group, const ArrayInfo& array,
                              const DatasetInfo& dataset, int first, const Coordinates& coordinates,
                              bool float64) {
  const std::array axes{group + "/" + array.frames.name, axis_path(group, dataset, 2),
                        axis_path(group, dataset, 1), axis_path(group, dataset, 0)};
  for (int a = 0; a < 3; ++a) {
    if (!file.has(axes[3 - a])) {
      file.add_axis(axes[3 - a], coordinates[a], array.on_wall ? "1" : "m");
    }
  }
  const auto& [x, y, z] = coordinates;
  std::string path = group + "/" + dataset.name;
  file.add_dataset(path, {array.frames.values.size(), z.size(), y.size(), x.size()}, float64, axes);
  file.set_text(path, "units", dataset.unit);
  file.set_integers(path, "x_interval", {first, first + static_cast<int>(x.size())});
  file.set_integers(path, "x_points", {dataset.shape[0]});
  return path;
}

std::size_t point_count(const PointBox& box) {
  std::size_t count = 1;
  for (int a = 0; a < 3; ++a) count *= box.end[a] - box.begin[a];
  return count;
}

PointBox part_in_shard(PointBox box, const DatasetInfo& dataset, std::size_t shard) {
  for (int* x : {box.begin.data(), box.end.data()}) {
    *x = std::clamp(*x, dataset.x_starts[shard], dataset.x_starts[shard + 1]);
  }
  return box;
}

Hdf5File::Shape stored_shape(const ArrayInfo& array, const DatasetInfo& dataset,
                             std::size_t shard) {
  return {array.frames.values.size(), static_cast<std::size_t>(dataset.shape[2]),
          static_cast<std::size_t>(dataset.shape[1]),
          static_cast<std::size_t>(dataset.x_starts[shard + 1] - dataset.x_starts[shard])};
}

Volume read_volume(const std::filesystem::path& folder, const Manifest& manifest,
                   const ArrayInfo& array, const DatasetInfo& dataset, std::size_t frame,
                   const PointBox& box) {
  Volume volume;
  for (int a = 0; a < 3; ++a) volume.coordinates[a].resize(box.end[a] - box.begin[a]);
  volume.values.resize(point_count(box));
  for (std::size_t shard = 0; shard < manifest.shards.size(); ++shard) {
    const PointBox part = part_in_shard(box, dataset, shard);
    if (point_count(part) == 0) continue;
    const Hdf5File file(folder / manifest.shards[shard].file, Hdf5File::Mode::read);
    check_shard_label(file, manifest, shard);
    const Hdf5File::Shape shape = stored_shape(array, dataset, shard);
    Hdf5File::Window window{.start = {frame}, .count = {1}};
    for (int a = 0; a < 3; ++a) {
      window.start[3 - a] = part.begin[a] - (a == 0 ? dataset.x_starts[shard] : 0);
      window.count[3 - a] = part.end[a] - part.begin[a];
      std::vector<double> axis(shape[3 - a]);
      file.read_axis(axis_path(array.group, dataset, a), axis);
      std::ranges::copy(std::span(axis).subspan(window.start[3 - a], window.count[3 - a]),
                        volume.coordinates[a].begin() + (part.begin[a] - box.begin[a]));
    }
    file.read_window(array.group + "/" + dataset.name, shape, window, volume.values,
                     volume.coordinates[0].size(), part.begin[0] - box.begin[0]);
  }
  return volume;
}

}  // namespace yeescope
