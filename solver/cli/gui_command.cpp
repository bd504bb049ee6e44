#include <fmt/format.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/display.h"
#include "cli/installation.h"

namespace yeescope::cli {
namespace {

// Replaces this process with the application, or throws.
ExitStatus gui_command(const std::string& scene) {
  const std::filesystem::path program = desktop_program();
  if (!scene.empty() && !std::filesystem::is_regular_file(scene)) {
    throw InputError(scene, "there is no such scene file");
  }
  if (!std::filesystem::exists(program)) {
    throw std::runtime_error(
        fmt::format("{}: the desktop application was not built; run ./yee gui, or build Yeescope "
                    "with -DYEESCOPE_GUI=ON",
                    program.string()));
  }
  if (!has_display()) {
    throw std::runtime_error(
        "there is no display for the window: DISPLAY is not set; use a desktop, or ssh -X");
  }
  // An absolute path cannot be mistaken for one of Qt's options.
  const std::string file = scene.empty() ? "" : std::filesystem::absolute(scene).string();
  execl(program.c_str(), program.c_str(), file.empty() ? nullptr : file.c_str(), nullptr);
  throw std::system_error(errno, std::generic_category(), "cannot start " + program.string());
}

}  // namespace

Command declare_gui(CLI::App& app) {
  CLI::App* gui = app.add_subcommand("gui", "Open the desktop application");
  const CLI::Option* scene = gui->add_option("scene", "The scene file to edit");
  return {gui, [scene] { return gui_command(scene->as<std::string>()); }};
}

}  // namespace yeescope::cli
