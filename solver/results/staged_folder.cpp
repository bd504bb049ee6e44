#include "results/staged_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "results/files.h"
#include "results/manifest.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

namespace fs = std::filesystem;

// Whether there is something to replace.
bool check_target(const fs::path& target, bool replace) {
  if (!fs::exists(target) || (fs::is_directory(target) && fs::is_empty(target))) return false;
  if (!holds_result(target)) {
    throw InputError(target.string(),
                     "this exists and is not a result, so it will not be replaced");
  }
  if (!replace) {
    throw InputError(target.string(), "this already holds a result; --force replaces it");
  }
  return true;
}

// Without this, a power cut after the rename could leave a folder of empty files.
void flush(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  // Some file systems cannot flush a folder, and say so with EINVAL.
  const int error = descriptor < 0 || (fsync(descriptor) != 0 && errno != EINVAL) ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
  }
}

}  // namespace

StagedFolder::StagedFolder(const fs::path& target, bool replace, double bytes) : replace_(replace) {
  if (target.empty()) throw InputError("-o", "the result folder needs a name");
  try {
    target_ = fs::weakly_canonical(fs::absolute(target));
    if (!target_.has_filename()) target_ = target_.parent_path();
    check_target(target, replace);
    fs::create_directories(target_.parent_path());
    check_disk_space(target_.parent_path(), bytes, target.string());
    std::string pattern = target_.parent_path() / ".yeescope-partial-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) {
      throw fs::filesystem_error("", std::error_code(errno, std::generic_category()));
    }
    holder_ = pattern;
    staging_ = holder_ / "new";
    fs::create_directory(staging_);
  } catch (const fs::filesystem_error& error) {
    throw InputError(target.string(), "a result cannot be written here: " + error.code().message());
  }
}

StagedFolder::~StagedFolder() {
  std::error_code ignored;
  if (!holder_.empty()) fs::remove_all(holder_, ignored);
}

fs::path StagedFolder::commit() {
  for (const auto& entry : fs::recursive_directory_iterator(staging_)) flush(entry.path());
  flush(staging_);
  try {
    if (!check_target(target_, replace_)) {
      fs::rename(staging_, target_);
    } else if (renameat2(AT_FDCWD, staging_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) !=
               0) {
      // NFS and Lustre cannot swap two names in one step.
      fs::rename(target_, holder_ / "old");
      fs::rename(staging_, target_);
    }
  } catch (const std::runtime_error& error) {
    holder_.clear();  // the place was taken during the run, whose work must not be lost for that
    throw std::runtime_error(
        fmt::format("{}; the new result is in {}", error.what(), staging_.string()));
  }
  flush(target_.parent_path());
  return target_;
}

}  // namespace yeescope
