#include "results/array_file.h"

#include <fmt/format.h>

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
    if (!file.has(axes[3 - a])) file.add_axis(axes[3 - a], coordinates[a], "m");
  }
  const auto& [x, y, z] = coordinates;
  std::string path = group + "/" + dataset.name;
  file.add_dataset(path, {array.frames.values.size(), z.size(), y.size(), x.size()}, float64, axes);
  file.set_text(path, "units", dataset.unit);
  file.set_integers(path, "x_interval", {first, first + static_cast<int>(x.size())});
  file.set_integers(path, "x_points", {dataset.shape[0]});
  return path;
}

}  // namespace yeescope
