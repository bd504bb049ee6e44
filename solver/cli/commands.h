#pragma once

#include <CLI/CLI.hpp>

#include <functional>

#include "yeescope/yeescope.h"

namespace yeescope::cli {

enum ExitStatus : std::uint8_t { kSuccess = 0, kFailure = 1, kBadInput = 2, kDiverged = 3 };

/// A subcommand's options, and what it does once they are parsed.
struct Command {
  CLI::App* options;
  std::function<ExitStatus()> act;
};

Command declare_run(CLI::App& app);
Command declare_resume(CLI::App& app);
Command declare_sweep(CLI::App& app);
Command declare_optimize(CLI::App& app);
Command declare_check(CLI::App& app);
Command declare_export(CLI::App& app);
Command declare_compare(CLI::App& app);
Command declare_inspect(CLI::App& app);
Command declare_material(CLI::App& app);
Command declare_modes(CLI::App& app);
Command declare_view(CLI::App& app);
Command declare_gui(CLI::App& app);
Command declare_devices(CLI::App& app);
Command declare_doctor(CLI::App& app);
Command declare_bench(CLI::App& app);
Command declare_schema(CLI::App& app);

}  // namespace yeescope::cli
