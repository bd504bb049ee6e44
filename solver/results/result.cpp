#include "yeescope/result.h"

#include <fmt/format.h>
#include <unistd.h>

#include "results/array_file.h"
#include "results/files.h"
#include "results/summary_file.h"
#include "results/table_file.h"
#include "scene/spelling.h"
#include "scene/units.h"
#include "yeescope/error.h"
#include "yeescope/machine.h"

namespace yeescope {
namespace {

template <class Item>
const Item& find_named(const std::vector<Item>& items, const char* noun, const std::string& name,
                       const std::filesystem::path& folder) {
  std::vector<std::string> known;
  for (const Item& item : items) {
    if (item.name == name) return item;
    known.push_back(item.name);
  }
  throw InputError(folder.string(), unknown_name(noun, name, known));
}

}  // namespace

Result::Result(std::filesystem::path folder)
    : folder_(std::move(folder)),
      manifest_(std::make_shared<const Manifest>(read_manifest(folder_))),
      summary_(read_summary(folder_)) {}

std::size_t Result::shard_count() const { return manifest_->shards.size(); }

std::vector<std::string> Result::table_names() const {
  std::vector<std::string> names;
  names.reserve(manifest_->tables.size());
  for (const TableEntry& table : manifest_->tables) names.push_back(table.name);
  return names;
}

Table Result::table(const std::string& name) const {
  return read_table(folder_, find_named(manifest_->tables, "table", name, folder_));
}

const std::vector<ArrayInfo>& Result::arrays() const { return manifest_->arrays; }

const ArrayInfo& Result::array(const std::string& name) const {
  return find_named(manifest_->arrays, "array", name, folder_);
}

Volume Result::read(const std::string& array, const std::string& dataset,
                    const ReadOptions& options) const {
  const ArrayInfo& info = this->array(array);
  const DatasetInfo& set = find_named(info.datasets, "dataset", dataset, folder_);
  const std::size_t frames = info.frames.values.size();
  const std::size_t first_shard = options.shard.value_or(0);
  const std::size_t end_shard = options.shard ? first_shard + 1 : shard_count();
  if (options.frame >= frames || first_shard >= shard_count()) {
    throw InputError(array, fmt::format("has only {} frames and {} shards", frames, shard_count()));
  }
  const auto x_start = [&](std::size_t shard) -> std::size_t {
    return set.x_starts[shard] - set.x_starts[first_shard];
  };
  const std::array<std::size_t, 3> size{x_start(end_shard), static_cast<std::size_t>(set.shape[1]),
                                        static_cast<std::size_t>(set.shape[2])};
  const double bytes = 8.0 * static_cast<double>(size[0]) * set.shape[1] * set.shape[2];
  const auto limit = static_cast<double>(
      options.memory_limit ? *options.memory_limit : Machine::detect_cpu().cpu.free_bytes);
  if (bytes > limit) {
    throw InputError(array, fmt::format("not enough memory: one frame needs {}, and {} is free; "
                                        "read it a shard at a time",
                                        show_bytes(bytes), show_bytes(limit)));
  }

  Volume volume;
  if (size[0] == 0) return volume;
  for (std::size_t a = 0; a < 3; ++a) volume.coordinates[a].resize(size[a]);
  volume.values.resize(size[0] * size[1] * size[2]);
  for (std::size_t shard = first_shard; shard < end_shard; ++shard) {
    const std::size_t count = x_start(shard + 1) - x_start(shard);
    if (count == 0) continue;
    const Hdf5File file(folder_ / manifest_->shards[shard].file, Hdf5File::Mode::read);
    check_shard_label(file, *manifest_, shard);
    file.read_axis(axis_path(info.group, set, 0),
                   std::span(volume.coordinates[0]).subspan(x_start(shard), count));
    for (int a = 1; a < 3; ++a)
      file.read_axis(axis_path(info.group, set, a), volume.coordinates[a]);
    file.read_frame(info.group + "/" + set.name, {frames, size[2], size[1], count}, options.frame,
                    volume.values, size[0], x_start(shard));
  }
  return volume;
}

void Result::export_array(const std::string& name, const std::filesystem::path& file) const {
  namespace fs = std::filesystem;
  const ArrayInfo& info = array(name);
  const fs::path parent = fs::absolute(file).parent_path();
  if (!fs::is_directory(parent)) throw InputError(file.string(), "its folder does not exist");
  double values = 0;
  for (const DatasetInfo& set : info.datasets)
    values += 1.0 * set.shape[0] * set.shape[1] * set.shape[2];
  values *= static_cast<double>(info.frames.values.size());
  check_disk_space(parent, values * (manifest_->float64 ? 8 : 4), file.string());

  const fs::path partial = fmt::format("{}.partial-{}", file.string(), getpid());
  ReadOptions options{.memory_limit = Machine::detect_cpu().cpu.free_bytes};
  try {
    Hdf5File stitched(partial, Hdf5File::Mode::create);
    label_array(stitched, "", info);
    for (const DatasetInfo& set : info.datasets) {
      std::string path;
      for (options.frame = 0; options.frame < info.frames.values.size(); ++options.frame) {
        const Volume volume = read(name, set.name, options);
        if (path.empty()) {
          path =
              add_array_dataset(stitched, "", info, set, 0, volume.coordinates, manifest_->float64);
        }
        stitched.write_frame(path, options.frame, volume.values);
      }
    }
    stitched.flush();
    fs::rename(partial, file);
  } catch (...) {
    std::error_code ignored;
    fs::remove(partial, ignored);
    throw;
  }
}

}  // namespace yeescope
