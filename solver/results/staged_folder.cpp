#include "results/staged_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <set>

#include "results/checkpoint_index.h"
#include "results/files.h"
#include "results/manifest.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

namespace fs = std::filesystem;

// Whether there is something to replace.
bool check_target(const fs::path& target, bool replace) {
  if (!fs::exists(target) || (fs::is_directory(target) && fs::is_empty(target))) return false;
  const bool unfinished = !holds_result(target) && holds_checkpoint(target);
  if (unfinished && !replace) {
    throw InputError(target.string(),
                     "this holds the checkpoint of an unfinished run; yeescope resume continues "
                     "it, and --force replaces it");
  }
  if (!unfinished && !holds_result(target)) {
    throw InputError(target.string(),
                     "this exists and is not a result, so it will not be replaced");
  }
  if (!replace) {
    throw InputError(target.string(), "this already holds a result; --force replaces it");
  }
  return true;
}

std::string holder_prefix(const fs::path& target) {
  return fmt::format(".yeescope-partial-{:x}-", std::hash<std::string>{}(target.filename()) >> 32);
}

constexpr int kHeldByAnother = -2;

// Gives a descriptor, `kHeldByAnother`, or −1 if the file system has no such locks.
int lock_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  const bool held = errno == EWOULDBLOCK;
  close(descriptor);
  return held ? kHeldByAnother : -1;
}

// What the manifest of a result lists. An unfinished run has none, and a damaged one tells nothing.
std::set<fs::path> listed_files(const fs::path& result) {
  try {
    const Manifest manifest = read_manifest(result);
    std::set<fs::path> files;
    for (const ShardEntry& shard : manifest.shards) files.insert(shard.file);
    for (const TableEntry& table : manifest.tables) files.insert(table.file);
    for (const FarFieldInfo& far : manifest.far_fields) files.insert(far.file);
    return files;
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

StagedFolder::StagedFolder(const fs::path& target, bool replace, double bytes) : replace_(replace) {
  try {
    target_ = fs::weakly_canonical(absolute_folder(target));
    if (!target_.has_filename()) target_ = target_.parent_path();
    check_target(target, replace);
    fs::create_directories(target_.parent_path());
    check_disk_space(target_.parent_path(), bytes, target.string());
    std::string pattern = target_.parent_path() / (holder_prefix(target_) + "XXXXXX");
    if (mkdtemp(pattern.data()) == nullptr) {
      throw fs::filesystem_error("", std::error_code(errno, std::generic_category()));
    }
    holder_ = pattern;
    lock_ = lock_folder(holder_);
    staging_ = holder_ / "new";
    fs::create_directory(staging_);
  } catch (const fs::filesystem_error& error) {
    throw InputError(target.string(), "a result cannot be written here: " + error.code().message());
  }
}

StagedFolder::~StagedFolder() {
  std::error_code ignored;
  if (!holder_.empty()) fs::remove_all(holder_, ignored);
  if (lock_ >= 0) close(lock_);
}

void StagedFolder::claim() {
  check_target(target_, replace_);
  keeps_strangers_ |= !replace_;
  replace_ = true;
}

void StagedFolder::keep(const fs::path& name) const {
  if (fs::exists(staging_ / name)) return;
  fs::create_directories((staging_ / name).parent_path());
  link_tree(target_ / name, staging_ / name);
}

void StagedFolder::keep_strangers() const {
  if (!fs::exists(target_)) return;  // it was moved during the run
  const std::set<fs::path> outdated = listed_files(target_);
  std::set<fs::path> folders;
  for (const fs::path& file : outdated) folders.insert(file.parent_path());
  for (const fs::path& entry : fs::directory_iterator(target_)) {
    const fs::path name = entry.filename();
    if (!folders.contains(name)) {
      if (name != kCheckpointFolder) keep(name);
      continue;
    }
    for (const fs::path& inner : fs::directory_iterator(entry)) {
      if (!outdated.contains(name / inner.filename())) keep(name / inner.filename());
    }
  }
}

void StagedFolder::take_over() {
  keeps_strangers_ = true;
  std::error_code ignored;
  for (const fs::path& entry : fs::directory_iterator(target_.parent_path(), ignored)) {
    if (entry == holder_ || !entry.filename().string().starts_with(holder_prefix(target_))) {
      continue;
    }
    const int lock = lock_folder(entry);
    // Each run would remove the other's checkpoints.
    if (lock == kHeldByAnother) throw InputError(target_.string(), "its run is still going");
    if (lock < 0) continue;
    // One with a manifest is a whole result, which could not be moved into place.
    if (!fs::exists(entry / "new" / kManifestFile, ignored)) fs::remove_all(entry, ignored);
    close(lock);
  }
}

void StagedFolder::commit(bool keep_checkpoint) {
  flush_tree(staging_);
  try {
    if (keep_checkpoint) keep(kCheckpointFolder);
    if (keeps_strangers_) keep_strangers();
    if (keep_checkpoint || keeps_strangers_) flush_tree(staging_);
    if (!check_target(target_, replace_)) {
      fs::rename(staging_, target_);
    } else if (renameat2(AT_FDCWD, staging_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) !=
               0) {
      // NFS and Lustre cannot swap two names in one step.
      fs::rename(target_, holder_ / "old");
      fs::rename(staging_, target_);
    }
  } catch (const std::runtime_error& error) {
    holder_.clear();  // the place changed during the run, whose work must not be lost for that
    throw std::runtime_error(
        fmt::format("{}; the new result is in {}", error.what(), staging_.string()));
  }
  flush_file(target_.parent_path());
}

}  // namespace yeescope
