#include <CLI/CLI.hpp>

#include <iostream>

#include "cli/commands.h"

namespace yeescope::cli {
namespace {

int dispatch(int argc, char** argv) {
  CLI::App app("Yeescope solves Maxwell's equations by FDTD, on GPUs or the CPU.", "yeescope");
  app.set_version_flag("--version", kVersion);
  app.require_subcommand(1);

  const std::array commands{
      declare_run(app),      declare_resume(app), declare_sweep(app),   declare_optimize(app),
      declare_check(app),    declare_export(app), declare_compare(app), declare_inspect(app),
      declare_material(app), declare_modes(app),  declare_view(app),    declare_gui(app),
      declare_devices(app),  declare_doctor(app), declare_bench(app),   declare_schema(app),
  };
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kSuccess : kBadInput;
  }
  return std::ranges::find_if(commands, [](const Command& c) { return c.options->parsed(); })
      ->act();
}

int report(const char* message, ExitStatus status) {
  std::cerr << "error: " << message << '\n';
  return status;
}

}  // namespace
}  // namespace yeescope::cli

int main(int argc, char** argv) {
  using namespace yeescope::cli;
  try {
    const int status = dispatch(argc, argv);
    return std::fflush(stdout) == 0 ? status : report("cannot write to standard output", kFailure);
  } catch (const yeescope::InputError& error) {
    return report(error.what(), kBadInput);
  } catch (const std::bad_alloc&) {
    return report("out of memory", kFailure);
  } catch (const std::exception& error) {
    return report(error.what(), kFailure);
  }
}
