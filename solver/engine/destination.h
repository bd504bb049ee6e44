#pragma once

#include <filesystem>
#include <optional>

#include "results/staged_folder.h"
#include "transport/group.h"
#include "yeescope/plan.h"

namespace yeescope {

/// Copies a scene into a result folder, with its files. The plan knows which others those include.
void write_scene(const std::filesystem::path& folder, const Scene& scene, const Plan& plan);

/// The result folder under construction, into which every rank writes. Rank 0 makes and moves it.
class Destination {
 public:
  /// Also copies the scene there, with its files, before anyone can edit them.
  Destination(Group& group, const Plan& plan, const std::filesystem::path& folder, bool replace);

  [[nodiscard]] const std::filesystem::path& target() const { return target_; }
  [[nodiscard]] const std::filesystem::path& staging() const { return staging_; }
  /// Null on other ranks than 0.
  StagedFolder* staged() { return staged_ ? &*staged_ : nullptr; }

 private:
  std::optional<StagedFolder> staged_;
  std::filesystem::path target_;
  std::filesystem::path staging_;
};

}  // namespace yeescope
