// The index of a result folder. docs/results.md describes the format.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "yeescope/result.h"

namespace yeescope {

inline constexpr int kFormatVersion = 1;
inline constexpr const char* kManifestFile = "manifest.json";
inline constexpr const char* kSceneFile = "scene.json";

struct TableEntry {
  std::string name;
  std::string file;
  std::size_t rows = 0;
  std::vector<Column> columns{};  ///< Without their values.
};

struct ShardEntry {
  std::string file;
  std::array<int, 2> x_cells{};
};

/// Of a result's shard, from the folder.
std::string shard_file(std::size_t shard);

struct Manifest {
  std::string id;  ///< Each shard's file has it too, so that one from another run is noticed.
  bool float64 = false;
  int field_sets = 1;
  std::vector<ShardEntry> shards{};
  std::vector<TableEntry> tables{};
  std::vector<ArrayInfo> arrays{};
  std::vector<FarFieldInfo> far_fields{};
  std::string touchstone{};  ///< Its file, if there is one.
  std::vector<SweptParameter> swept{};
  std::vector<std::string> runs{};  ///< A sweep's folders.
};

void write_manifest(const std::filesystem::path& folder, const Manifest& manifest);
Manifest read_manifest(const std::filesystem::path& folder);
/// Whether the folder has the manifest of a result, of any version.
bool holds_result(const std::filesystem::path& folder);

}  // namespace yeescope
