#include "yeescope/result.h"

#include <fmt/format.h>

#include "results/array_file.h"
#include "results/checkpoint_index.h"
#include "results/far_field_file.h"
#include "results/files.h"
#include "results/find_named.h"
#include "results/marker_file.h"
#include "results/summary_file.h"
#include "results/table_file.h"
#include "scene/file_bytes.h"
#include "scene/units.h"
#include "yeescope/error.h"
#include "yeescope/machine.h"

namespace yeescope {
namespace {

PointBox points_to_read(const DatasetInfo& set, const ReadOptions& options) {
  PointBox box = options.points.value_or(PointBox{.end = set.shape});
  for (int a = 0; a < 3; ++a) {
    if (box.begin[a] < 0 || box.begin[a] > box.end[a] || box.end[a] > set.shape[a]) {
      throw InputError(set.name, fmt::format("has {} points along {}, so {} to {} cannot be read",
                                             set.shape[a], "xyz"[a], box.begin[a], box.end[a]));
    }
  }
  return options.shard ? part_in_shard(box, set, *options.shard) : box;
}

}  // namespace

Result::Result(std::filesystem::path folder)
    : folder_(std::move(folder)),
      manifest_(std::make_shared<const Manifest>(read_manifest(folder_))),
      summary_(read_summary(folder_)) {}

std::size_t Result::shard_count() const { return manifest_->shards.size(); }

Precision Result::precision() const {
  return manifest_->float64 ? Precision::float64 : Precision::float32;
}

Scene Result::scene() const {
  const std::filesystem::path file = folder_ / kSceneFile;
  const std::string text = read_bytes(file);
  try {
    return Scene::parse(text, {}, folder_);
  } catch (const InputError& error) {
    throw InputError(file.string(), error.what());
  }
}

std::vector<double> Result::cuts() const { return read_cuts(folder_); }

std::filesystem::path Result::marker_file() const { return folder_ / kMarkerFile; }

bool Result::has_checkpoint() const { return holds_checkpoint(folder_); }

void Result::check_shards() const {
  if (!swept().empty()) {
    throw InputError(folder_.string(),
                     "a sweep has only tables; the fields are in each of its runs/");
  }
  if (shard_count() == 0) {
    throw InputError(folder_.string(),
                     "an optimisation has only its history; the fields are in its confirmation/");
  }
  for (std::size_t shard = 0; shard < shard_count(); ++shard) {
    const Hdf5File file(folder_ / manifest_->shards[shard].file, Hdf5File::Mode::read);
    check_shard_label(file, *manifest_, shard);
  }
}

std::filesystem::path Result::touchstone_file() const {
  return manifest_->touchstone.empty() ? "" : folder_ / manifest_->touchstone;
}

std::vector<std::string> Result::table_names() const { return names_in(manifest_->tables); }

Table Result::table(const std::string& name) const {
  Table table = read_table(folder_, find_named(manifest_->tables, "table", name, folder_));
  table.swept = std::min(swept().size(), table.columns.size());
  return table;
}

const std::vector<SweptParameter>& Result::swept() const { return manifest_->swept; }

std::vector<std::filesystem::path> Result::runs() const {
  std::vector<std::filesystem::path> folders;
  folders.reserve(manifest_->runs.size());
  for (const std::string& run : manifest_->runs) folders.push_back(folder_ / run);
  return folders;
}

const std::vector<FarFieldInfo>& Result::far_fields() const { return manifest_->far_fields; }

Table Result::far_field(const std::string& name, const FarFieldRequest& request) const {
  return read_far_field(folder_, *manifest_, find_named(far_fields(), "far field", name, folder_),
                        request);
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
  if (options.frame >= frames || options.shard.value_or(0) >= shard_count()) {
    throw InputError(array, fmt::format("has only {} frames and {} shards", frames, shard_count()));
  }
  const PointBox box = points_to_read(set, options);
  const double bytes = 8.0 * static_cast<double>(point_count(box));
  const auto limit = static_cast<double>(
      options.memory_limit ? *options.memory_limit : Machine::detect_cpu().cpu.free_bytes);
  if (bytes > limit) {
    throw InputError(array, fmt::format("not enough memory: one frame needs {}, and {} is free; "
                                        "read it a shard at a time",
                                        show_bytes(bytes), show_bytes(limit)));
  }

  if (point_count(box) == 0) return {};
  return read_volume(folder_, *manifest_, info, set, options.frame, box);
}

void Result::export_array(const std::string& name, const std::filesystem::path& file) const {
  namespace fs = std::filesystem;
  const ArrayInfo& info = array(name);
  const fs::path parent = fs::absolute(file).parent_path();
  if (!fs::is_directory(parent)) throw InputError(file.string(), "its folder does not exist");
  double values = 0;
  for (const DatasetInfo& set : info.datasets) {
    values += 1.0 * set.shape[0] * set.shape[1] * set.shape[2];
  }
  values *= static_cast<double>(info.frames.values.size());
  check_disk_space(parent, values * (manifest_->float64 ? 8 : 4), file.string());

  const fs::path partial = parent / (".yeescope-export-" + random_id());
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
