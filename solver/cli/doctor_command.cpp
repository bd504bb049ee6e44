#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <sstream>

#include "cli/commands.h"
#include "cli/display.h"
#include "cli/installation.h"
#include "insitu/loader.h"
#include "scene/json_text.h"
#include "scene/units.h"
#include "transport/mpi/mpi_group.h"
#include "transport/nccl/nccl_group.h"

namespace yeescope::cli {
namespace {

struct Examination {
  std::string part;
  std::function<std::string()> attempt;  ///< Says what it found, or throws.
  const char* advice;
};

void insist(bool holds, const std::string& otherwise) {
  if (!holds) throw std::runtime_error(otherwise);
}

std::string program_on_path(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::filesystem::path program = std::filesystem::path(folder) / name;
    if (access(program.c_str(), X_OK) == 0) return program;
  }
  throw std::runtime_error(name + " is not on PATH");
}

std::string existing(const std::filesystem::path& file) {
  insist(std::filesystem::exists(file), "there is no " + file.string());
  return file;
}

// A device that is listed may still be unable to run this build's kernels.
std::string solve_on(const Machine& machine, const DeviceInfo& device) {
  const Scene scene = Scene::parse(R"({
    "domain": {"min": [0, 0, 0], "max": [1, 1, 1]}, "grid": {"step": 0.1}, "frequencies": [1e8],
    "sources": [{"type": "dipole", "position": [0.5, 0.5, 0.5], "polarization": [0, 0, 1]}],
    "run": {"steps": 20}})");
  insist(measure(Plan(scene, {.devices = {device.name()}}, machine)).energy > 0,
         "a small solve left no field");
  return fmt::format("{}, {} free", device.model,
                     show_bytes(static_cast<double>(device.free_bytes)));
}

std::string peer_links(const Machine& machine) {
  std::vector<std::string> links;
  for (const DeviceInfo& gpu : machine.gpus) {
    insist(!gpu.peers.empty(), gpu.name() + " reaches no other GPU");
    links.push_back(fmt::format("{} to {}", gpu.index, fmt::join(gpu.peers, ", ")));
  }
  return fmt::to_string(fmt::join(links, "; "));
}

std::vector<Examination> device_examinations(const Machine& machine) {
  std::vector<Examination> all{
      {"cpu", [&] { return solve_on(machine, machine.cpu); }, "Build Yeescope on this machine."}};
  for (const DeviceInfo& gpu : machine.gpus) {
    all.push_back({gpu.name(), [&] { return solve_on(machine, gpu); },
                   "Free its memory, or build with -DCMAKE_CUDA_ARCHITECTURES=native. It must be "
                   "sm_75 or newer."});
  }
  if (!machine.why_no_gpus.empty()) {
    all.push_back(
        {"gpus", [&]() -> std::string { throw std::runtime_error(machine.why_no_gpus); },
         "They need a build with nvcc, and an NVIDIA driver as new as that CUDA toolkit."});
  }
  if (machine.gpus.size() > 1) {
    all.push_back({"peer links", [&] { return peer_links(machine); },
                   "Start one rank for each GPU with mpirun, which needs no link."});
  }
  return all;
}

std::vector<Examination> software_examinations() {
  const auto display = [] {
    insist(has_display(), "DISPLAY is not set");
    return std::string("there is one");
  };
  const auto rendering = [] {
    check_catalyst_adaptor();
    return "the adaptor loads, and draws on " +
           (has_display() ? "the display" : program_on_path("Xvfb"));
  };
  return {{"mpi", [] { return mpi::version() + ", started by " + program_on_path("mpirun"); },
           "Ranks need a build with libopenmpi-dev, and mpirun (openmpi-bin) or srun."},
          {"nccl", nccl::version,
           "It needs a build with nccl.h, and libnccl.so.2 on LD_LIBRARY_PATH. Without it, use "
           "--transport mpi."},
          {"catalyst", rendering,
           "--render needs a build with -DYEESCOPE_PARAVIEW=ON, and the packages python3-paraview "
           "and xvfb."},
          {"paraview",
           [] {
             return program_on_path("paraview") + ", with " +
                    existing(plugin_folder() / "Yeescope.so");
           },
           "Run ./yee view, or open a result's xdmf folder in any ParaView."},
          {"desktop", [] { return existing(desktop_program()); },
           "Run ./yee gui, or build with -DYEESCOPE_GUI=ON."},
          {"display", display, "Only gui and view need one. Use a desktop, or ssh -X."}};
}

ExitStatus doctor_command(bool as_json) {
  const Machine machine = Machine::detect();
  std::vector<Examination> examinations = device_examinations(machine);
  std::ranges::move(software_examinations(), std::back_inserter(examinations));
  Json findings;
  for (const Examination& exam : examinations) {
    const auto refuse = [&](const std::string& why) {
      findings[exam.part] = {{"usable", false}, {"found", why}, {"advice", exam.advice}};
      if (!as_json) fmt::print("{:<10} no   {}\n{:16}{}\n", exam.part, why, "", exam.advice);
    };
    try {
      const std::string found = exam.attempt();
      findings[exam.part] = {{"usable", true}, {"found", found}};
      if (!as_json) fmt::print("{:<10} yes  {}\n", exam.part, found);
    } catch (const InputError& error) {
      refuse(error.cause());  // Its place is an option of `run`.
    } catch (const std::exception& error) {
      refuse(error.what());
    }
  }
  if (as_json) fmt::print("{}", to_text(findings));
  return kSuccess;
}

}  // namespace

Command declare_doctor(CLI::App& app) {
  CLI::App* doctor =
      app.add_subcommand("doctor", "Say what can be used here, and what to do about the rest");
  const auto as_json = std::make_shared<bool>(false);
  doctor->add_flag("--json", *as_json, "Print it as JSON");
  return {doctor, [as_json] { return doctor_command(*as_json); }};
}

}  // namespace yeescope::cli
