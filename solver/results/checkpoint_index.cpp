#include "results/checkpoint_index.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "results/files.h"
#include "results/manifest.h"
#include "results/stored_json.h"
#include "yeescope/version.h"

namespace yeescope {
namespace {

constexpr int kCheckpointVersion = 1;
constexpr const char* kCheckpointFormat = "yeescope-checkpoint";
constexpr const char* kIndexFile = "checkpoint.json";

const char* why_no_checkpoint(const std::filesystem::path& folder) {
  if (!holds_result(folder)) return "there is no checkpoint here";
  const Result result(folder);
  if (result.summary().room) return "a room has no checkpoints; yeescope run solves it again";
  if (!result.swept().empty()) return "this is a sweep; the same yeescope sweep goes on with it";
  if (result.shard_count() == 0) {
    return "this is an optimisation; the same yeescope optimize goes on with it";
  }
  return "this run kept no checkpoint; a finished one does with --keep-checkpoint";
}

}  // namespace

std::string shard_state_file(std::size_t shard) { return fmt::format("shard-{:04}.h5", shard); }

bool holds_checkpoint(const std::filesystem::path& result) {
  const std::filesystem::path file = result / kCheckpointFolder / kIndexFile;
  return std::filesystem::is_regular_file(file) &&
         read_bytes(file).find(kCheckpointFormat) != std::string::npos;
}

CheckpointIndex read_checkpoint_index(const std::filesystem::path& result) {
  const std::filesystem::path file = result / kCheckpointFolder / kIndexFile;
  if (!std::filesystem::exists(result)) {
    throw InputError(result.string(), "there is no such folder");
  }
  if (!std::filesystem::exists(file)) throw InputError(result.string(), why_no_checkpoint(result));
  return read_stored(file, [&](const Json& json) {
    check_format_version(file, json, kCheckpointVersion);
    CheckpointIndex index{json.at("id"), json.at("steps"), json.at("shards"),
                          json.at("snapshot_spacings"), json.at("keep")};
    if (index.id.find_first_of("/.") == std::string::npos) return index;
    throw std::invalid_argument("its id leads out of the folder");
  });
}

void commit_checkpoint(const std::filesystem::path& generation, const CheckpointIndex& index,
                       const std::filesystem::path& result) {
  namespace fs = std::filesystem;
  write_text(generation / kIndexFile, to_text({{"format", kCheckpointFormat},
                                               {"version", kCheckpointVersion},
                                               {"written_by", fmt::format("Yeescope {}", kVersion)},
                                               {"id", index.id},
                                               {"steps", index.steps},
                                               {"shards", index.shards},
                                               {"snapshot_spacings", index.snapshot_spacings},
                                               {"keep", index.keep}}));
  flush_tree(generation);
  const fs::path folder = result / kCheckpointFolder;
  fs::create_directories(folder);
  fs::rename(generation, folder / index.id);
  flush_file(folder);
  fs::rename(folder / index.id / kIndexFile, folder / kIndexFile);
  for (const fs::path& path : {folder, result, result.parent_path()}) flush_file(path);
  for (const fs::path& entry : fs::directory_iterator(folder)) {
    if (entry.filename() != kIndexFile && entry.filename() != index.id) fs::remove_all(entry);
  }
}

}  // namespace yeescope
