#pragma once

#include <memory>

#include "results/staged_folder.h"
#include "yeescope/optimize.h"

namespace yeescope {

/// A result whose one table is `history`, with the iterations, the design and its plain run inside.
/// Only rank 0 has one. While it lives, no other process can take the folder.
class OptimizationFolder {
 public:
  /// From here on the folder is an optimisation, whatever becomes of this process. Throws
  /// `InputError` if it holds anything else, unless told to replace a result.
  OptimizationFolder(const Plan& plan, const std::filesystem::path& folder, bool replace);

  [[nodiscard]] const std::filesystem::path& target() const { return staged_->target(); }
  /// What is left here goes into the folder on `commit`.
  [[nodiscard]] const std::filesystem::path& staging() const { return staged_->path(); }

  void add(const Iteration& iteration);
  /// `summary` has the ending and the warnings.
  void commit(Summary summary);

 private:
  void stage(const std::filesystem::path& folder, bool keeping);

  Plan plan_;
  Table history_;
  std::unique_ptr<StagedFolder> staged_;
};

}  // namespace yeescope
