#include "results/manifest.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "results/files.h"
#include "results/stored_json.h"
#include "yeescope/version.h"

namespace yeescope {
namespace {

constexpr const char* kFormatName = "yeescope-result";

Json table_json(const TableEntry& table) {
  Json columns = Json::array();
  for (const Column& column : table.columns) {
    columns.push_back({{"name", column.name}, {"unit", column.unit}});
  }
  return {{"name", table.name}, {"file", table.file}, {"rows", table.rows}, {"columns", columns}};
}

Json array_json(const ArrayInfo& array) {
  Json datasets = Json::array();
  for (const DatasetInfo& set : array.datasets) {
    datasets.push_back({{"name", set.name},
                        {"unit", set.unit},
                        {"lattice", set.lattice},
                        {"shape", set.shape},
                        {"x_starts", set.x_starts}});
  }
  const Column& frames = array.frames;
  Json json{{"name", array.name},
            {"group", array.group},
            {"frames", {{"name", frames.name}, {"unit", frames.unit}, {"values", frames.values}}},
            {"datasets", datasets}};
  if (array.on_wall) json["on_wall"] = true;
  return json;
}

Json far_field_json(const FarFieldInfo& far) {
  return {{"name", far.name},    {"file", far.file},   {"frequencies", far.frequencies},
          {"min", far.box.min},  {"max", far.box.max}, {"detail", far.detail},
          {"centre", far.centre}};
}

// A result may come from someone else, and must not lead a reader out of its folder.
std::string inner_file(const Json& entry) {
  const std::filesystem::path file = entry.at("file").get<std::string>();
  if (file.is_absolute() || std::ranges::count(file, "..") > 0) {
    throw std::invalid_argument("a file lies outside the folder");
  }
  return file;
}

TableEntry table_from(const Json& json) {
  TableEntry table{json.at("name"), inner_file(json), json.at("rows")};
  for (const Json& column : json.at("columns")) {
    table.columns.push_back({column.at("name"), column.at("unit")});
  }
  if (table.columns.empty()) throw std::invalid_argument("a table has no columns");
  return table;
}

ArrayInfo array_from(const Json& json, std::size_t shards) {
  const Json& frames = json.at("frames");
  ArrayInfo array{json.at("name"),
                  json.at("group"),
                  {frames.at("name"), frames.at("unit"), frames.at("values")}};
  array.on_wall = json.value("on_wall", false);
  for (const Json& entry : json.at("datasets")) {
    const DatasetInfo set{entry.at("name"), entry.at("unit"), entry.at("lattice"),
                          entry.at("shape"), entry.at("x_starts")};
    if (set.x_starts.size() != shards + 1 || set.x_starts.front() != 0 ||
        set.x_starts.back() != set.shape[0] || !std::ranges::is_sorted(set.x_starts) ||
        std::ranges::min(set.shape) < 1) {
      throw std::invalid_argument("the shards do not tile " + set.name);
    }
    array.datasets.push_back(set);
  }
  return array;
}

FarFieldInfo far_field_from(const Json& json) {
  FarFieldInfo far{json.at("name"),        inner_file(json),
                   json.at("frequencies"), {json.at("min"), json.at("max")},
                   json.at("detail"),      json.at("centre")};
  if (far.frequencies.empty()) throw std::invalid_argument("a far field has no frequencies");
  return far;
}

Manifest manifest_from(const Json& json) {
  Manifest manifest{json.at("id"), json.at("precision") == "float64", json.at("field_sets")};
  for (const Json& shard : json.at("shards")) {
    manifest.shards.push_back({inner_file(shard), shard.at("x_cells")});
  }
  for (const Json& table : json.at("tables")) manifest.tables.push_back(table_from(table));
  for (const Json& array : json.at("arrays")) {
    manifest.arrays.push_back(array_from(array, manifest.shards.size()));
  }
  for (const Json& far : json.value("far_fields", Json::array())) {
    manifest.far_fields.push_back(far_field_from(far));
  }
  if (json.contains("touchstone")) manifest.touchstone = inner_file(json["touchstone"]);
  for (const Json& parameter : json.value("swept", Json::array())) {
    manifest.swept.push_back({parameter.at("name"), parameter.at("values")});
  }
  for (const Json& run : json.value("runs", Json::array())) {
    manifest.runs.push_back(inner_file(run));
  }
  return manifest;
}

}  // namespace

std::string shard_file(std::size_t shard) { return fmt::format("shards/shard-{:04}.h5", shard); }

void write_manifest(const std::filesystem::path& folder, const Manifest& manifest) {
  Json json{{"format", kFormatName},
            {"version", kFormatVersion},
            {"written_by", fmt::format("Yeescope {}", kVersion)},
            {"id", manifest.id},
            {"precision", manifest.float64 ? "float64" : "float32"},
            {"field_sets", manifest.field_sets},
            {"shards", Json::array()},
            {"tables", Json::array()},
            {"arrays", Json::array()}};
  for (const ShardEntry& shard : manifest.shards) {
    json["shards"].push_back({{"file", shard.file}, {"x_cells", shard.x_cells}});
  }
  for (const TableEntry& table : manifest.tables) json["tables"].push_back(table_json(table));
  for (const ArrayInfo& array : manifest.arrays) json["arrays"].push_back(array_json(array));
  for (const FarFieldInfo& far : manifest.far_fields) {
    json["far_fields"].push_back(far_field_json(far));
  }
  if (!manifest.touchstone.empty()) json["touchstone"] = {{"file", manifest.touchstone}};
  for (const SweptParameter& parameter : manifest.swept) {
    json["swept"].push_back({{"name", parameter.name}, {"values", parameter.values}});
  }
  for (const std::string& run : manifest.runs) json["runs"].push_back({{"file", run}});
  write_text(folder / kManifestFile, to_text(json));
}

bool holds_result(const std::filesystem::path& folder) {
  if (!std::filesystem::is_regular_file(folder / kManifestFile)) return false;
  return read_bytes(folder / kManifestFile).find(kFormatName) != std::string::npos;
}

Manifest read_manifest(const std::filesystem::path& folder) {
  if (!holds_result(folder)) {
    throw InputError(folder.string(),
                     std::filesystem::exists(folder)
                         ? "this is not a result folder: it has no Yeescope manifest"
                         : "there is no such result folder");
  }
  const std::filesystem::path file = folder / kManifestFile;
  return read_stored(file, [&](const Json& json) {
    check_format_version(file, json, kFormatVersion);
    return manifest_from(json);
  });
}

}  // namespace yeescope
