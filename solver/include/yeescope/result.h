#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "yeescope/scene.h"
#include "yeescope/summary.h"

namespace yeescope {

struct Column {
  std::string name;
  std::string unit;
  std::vector<double> values{};
};

struct Table {
  std::string name;
  std::vector<Column> columns{};
  std::size_t swept = 0;  ///< In a sweep's table, how many of the first columns are its parameters.

  [[nodiscard]] const std::vector<double>& operator[](const std::string& column) const;
  /// One header row, and digits enough to read the same values back.
  [[nodiscard]] std::string csv() const;
};

struct DatasetInfo {
  std::string name;  ///< Such as `Ez_re`.
  std::string unit;
  std::string lattice;          ///< Its coordinates are the datasets `lattice` + x, y and z.
  std::array<int, 3> shape{};   ///< Points along x, y and z.
  std::vector<int> x_starts{};  ///< Each shard's first x point, and then the number of points.
};

/// An array monitor: datasets of several frames each, cut along x among the shards' files.
struct ArrayInfo {
  std::string name;
  std::string group{};  ///< Its HDF5 group.
  Column frames{};      ///< What tells the frames apart, such as `frequency`.
  std::vector<DatasetInfo> datasets{};
  /// Whether its points are a room's nodes, with a patch for each z, and not a lattice in space.
  bool on_wall = false;
};

/// One frame of a dataset on a rectilinear lattice, x fastest.
struct Volume {
  std::array<std::vector<double>, 3> coordinates{};
  std::vector<double> values{};

  [[nodiscard]] double at(std::size_t i, std::size_t j, std::size_t k) const {
    return values[(k * coordinates[1].size() + j) * coordinates[0].size() + i];
  }
};

/// A half-open range of a dataset's points along each of x, y and z.
struct PointBox {
  std::array<int, 3> begin{};
  std::array<int, 3> end{};
};

struct ReadOptions {
  std::size_t frame = 0;
  std::optional<std::size_t> shard{};          ///< By default, all are stitched together.
  std::optional<std::int64_t> memory_limit{};  ///< By default, the memory that is free.
  std::optional<PointBox> points{};  ///< By default, all. Only shards that hold some are opened.
};

/// The stored surface of a `far_field` monitor, from which any direction can be had.
struct FarFieldInfo {
  std::string name;
  std::string file{};  ///< Within the result folder.
  std::vector<double> frequencies{};
  Region box{};
  double detail = 0;  ///< The degrees between directions that are enough to draw every lobe.
  Vec3 centre{};      ///< Of the box and its images in any ground.
};

/// Each `theta` with each `phi`, in degrees from −360 to 360.
struct FarFieldRequest {
  std::vector<double> theta{};
  std::vector<double> phi{};
  std::optional<std::size_t> frame{};  ///< One of the frequencies; by default, all.
};

inline constexpr std::size_t kMaxFarFieldRows = 10'000'000;

/// One of a scene's parameters, and the values that a sweep gives it.
struct SweptParameter {
  std::string name;
  std::vector<double> values{};

  /// Reads `NAME=A,B,...`, where an item may be `FROM:TO:COUNT`. Throws `InputError`.
  static SweptParameter parse(const std::string& text);
  /// What `parse` reads back.
  [[nodiscard]] std::string text() const;
};

struct Manifest;

/// A result folder. Opening it reads only its manifest and summary. Whatever is missing, damaged or
/// too large throws an `InputError` that names it.
class Result {
 public:
  explicit Result(std::filesystem::path folder);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const Summary& summary() const { return summary_; }
  [[nodiscard]] std::size_t shard_count() const;
  /// The precision in which the arrays are stored.
  [[nodiscard]] Precision precision() const;
  [[nodiscard]] Scene scene() const;
  /// The x coordinates at which one shard ends and the next begins.
  [[nodiscard]] std::vector<double> cuts() const;
  /// The file by which ParaView opens this result.
  [[nodiscard]] std::filesystem::path marker_file() const;
  /// That of its S-parameters, or an empty path if it has none.
  [[nodiscard]] std::filesystem::path touchstone_file() const;
  /// Whether `resume` can go on from it.
  [[nodiscard]] bool has_checkpoint() const;
  /// Opens every shard's file, to find a missing, truncated or foreign one before it is needed.
  void check_shards() const;

  /// The parameters of a sweep, whose result has only tables. Empty for the result of one run.
  [[nodiscard]] const std::vector<SweptParameter>& swept() const;
  /// The result folders of the runs that are in a sweep's tables, in their order.
  [[nodiscard]] std::vector<std::filesystem::path> runs() const;

  [[nodiscard]] std::vector<std::string> table_names() const;
  [[nodiscard]] Table table(const std::string& name) const;

  [[nodiscard]] const std::vector<FarFieldInfo>& far_fields() const;
  /// A far field's table for other directions, by frequency, `theta` and then `phi`.
  [[nodiscard]] Table far_field(const std::string& name, const FarFieldRequest& request) const;

  [[nodiscard]] const std::vector<ArrayInfo>& arrays() const;
  [[nodiscard]] const ArrayInfo& array(const std::string& name) const;
  [[nodiscard]] Volume read(const std::string& array, const std::string& dataset,
                            const ReadOptions& options = {}) const;
  /// Stitches an array into one HDF5 file, a frame at a time.
  void export_array(const std::string& name, const std::filesystem::path& file) const;

 private:
  std::filesystem::path folder_;
  std::shared_ptr<const Manifest> manifest_;
  Summary summary_;
};

}  // namespace yeescope
