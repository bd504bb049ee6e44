// A scene together with the files that it names.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "yeescope/scene.h"

namespace yeescope {

inline constexpr const char* kInputsFolder = "inputs";

/// By file, those that it reads in turn. Their copies keep their places round it.
using IncludedFiles = std::map<std::filesystem::path, std::vector<std::filesystem::path>>;

/// Copies a scene's files into `folder`/inputs, and gives its document with paths to the copies.
std::string copy_inputs(const Scene& scene, const std::filesystem::path& folder,
                        const IncludedFiles& included);

/// Equal for scenes that mean the same and whose files hold the same, wherever those lie.
std::string digest_of(SceneSpec spec);

}  // namespace yeescope
