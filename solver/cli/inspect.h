// What `yeescope inspect` says of each kind of file.
#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scene/json_text.h"

namespace yeescope::cli {

struct Inspection {
  Json facts = Json::object();
  std::vector<std::string> warnings{};
};

Inspection inspect_stl(const std::filesystem::path& file);
Inspection inspect_gdsii(const std::filesystem::path& file);
Inspection inspect_nk(const std::filesystem::path& file);
Inspection inspect_touchstone(const std::filesystem::path& file);

struct NetlistQuestion {
  std::string subcircuit{};           ///< The only one to check, if given.
  std::optional<double> frequency{};  ///< Hz, at which to give S-matrices.
};

Inspection inspect_netlist(const std::filesystem::path& file, const NetlistQuestion& question);

/// By the file's extension.
Inspection inspect_file(const std::filesystem::path& file, const NetlistQuestion& question);

}  // namespace yeescope::cli
