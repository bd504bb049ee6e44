// Where the other parts of Yeescope lie, in a build tree and once installed.
#pragma once

#include <filesystem>

namespace yeescope::cli {

inline std::filesystem::path beside_command(const std::filesystem::path& relative) {
  return (std::filesystem::canonical("/proc/self/exe").parent_path() / relative).lexically_normal();
}

inline std::filesystem::path desktop_program() { return beside_command("yeescope-gui"); }
inline std::filesystem::path plugin_folder() { return beside_command(YEESCOPE_PLUGIN_FOLDER); }

}  // namespace yeescope::cli
