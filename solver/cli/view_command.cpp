#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

#include "cli/commands.h"
#include "cli/display.h"
#include "cli/installation.h"

namespace yeescope::cli {
namespace {

std::filesystem::path plugin_file(const char* name) {
  std::filesystem::path file = plugin_folder() / name;
  if (!std::filesystem::exists(file)) {
    throw std::runtime_error(fmt::format(
        "{}: the ParaView plugin is missing; build Yeescope with -DYEESCOPE_PARAVIEW=ON, or open "
        "a file of the result's xdmf folder in any ParaView",
        file.string()));
  }
  return file;
}

// Replaces this process with ParaView, or throws.
ExitStatus view_command(const std::string& folder) {
  const Result result(folder);
  result.check_shards();
  const std::filesystem::path plugin = plugin_file("Yeescope.so");
  const std::string script = plugin_file("startup/first_picture.py");
  if (!has_display()) {
    throw std::runtime_error(
        "there is no display for ParaView's window: DISPLAY is not set; use ssh -X, or copy the "
        "result to a desktop");
  }
  // ParaView passes no arguments to a start-up script.
  setenv("YEESCOPE_VIEW_PLUGIN", plugin.c_str(), 1);
  setenv("YEESCOPE_VIEW_RESULT", std::filesystem::canonical(result.marker_file()).c_str(), 1);
  execlp("paraview", "paraview", "--script", script.c_str(), nullptr);
  throw std::runtime_error(
      fmt::format("cannot start paraview: {}; install ParaView and put it on PATH",
                  std::generic_category().message(errno)));
}

}  // namespace

Command declare_view(CLI::App& app) {
  CLI::App* view = app.add_subcommand("view", "Open a result in ParaView");
  const CLI::Option* folder = view->add_option("folder", "The result folder")->required();
  return {view, [folder] { return view_command(folder->as<std::string>()); }};
}

}  // namespace yeescope::cli
