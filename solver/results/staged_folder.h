#pragma once

#include <filesystem>

namespace yeescope {

/// A result folder under construction beside its final place. `commit` moves it there in one step;
/// without that, it is removed and whatever was there stays.
class StagedFolder {
 public:
  /// Throws `InputError` if the folder cannot be made, has no room for `bytes`, or would replace
  /// something. With `replace` it may replace a result, but still nothing else.
  StagedFolder(const std::filesystem::path& target, bool replace, double bytes);
  ~StagedFolder();
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return staging_; }
  /// Gives the final place, as an absolute path.
  std::filesystem::path commit();

 private:
  std::filesystem::path target_;
  bool replace_;
  std::filesystem::path holder_;  ///< A unique folder that holds the new result, and then the old.
  std::filesystem::path staging_;
};

}  // namespace yeescope
