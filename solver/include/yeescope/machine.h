#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace yeescope {

enum class DeviceKind : std::uint8_t { cpu, cuda };

/// What `yeescope bench` found a kind of device to take.
struct Calibration {
  int processors = 0;  ///< With which it was measured; 0 if it never was.
  /// For each kind of work in the cost model, its time over the nominal time.
  std::map<std::string, double> factors{};
  std::string fault{};  ///< Why a stored one was not used.
};

/// A connection between two devices. A bandwidth or latency of 0 stands for a nominal one.
struct Link {
  double bandwidth = 0;  ///< Bytes a second, each way.
  double latency = 0;    ///< Seconds.
  bool measured = false;
};

struct DeviceInfo {
  DeviceKind kind = DeviceKind::cpu;
  int index = 0;                 ///< The CUDA ordinal.
  std::string model{};           ///< Such as `NVIDIA RTX A6000`.
  int processors = 1;            ///< CPU threads, or a GPU's multiprocessors.
  std::int64_t free_bytes = 0;   ///< Memory that a run can have.
  double bandwidth = 0;          ///< Nominal, in bytes a second; 0 if unknown.
  std::vector<int> peers{};      ///< The GPUs whose memory this one can reach directly.
  std::string uuid{};            ///< A GPU's, which is the same whatever its ordinal in a process.
  std::int64_t cache_bytes = 0;  ///< Its last cache; 0 if unknown.
  Calibration calibration{};
  std::int64_t shared_bytes = 0;  ///< The shared memory of a GPU's block of threads; 0 if unknown.

  /// `cpu` or `cuda:N`.
  [[nodiscard]] std::string name() const;
};

/// A device's memory during a run, as the system saw it.
struct MemoryUse {
  /// In use before the run: a GPU's context and any other process's memory, or on the CPU this
  /// process's own.
  std::int64_t context_bytes = 0;
  std::int64_t run_bytes = 0;  ///< What the run added to that; 0 if it was not measured.
};

/// One process of an MPI job.
struct RankInfo {
  DeviceInfo device{};
  int node = 0;
  std::int64_t host_bytes = 0;  ///< Its node's free memory; if 0, that of `Machine::cpu`.
};

/// The devices that a plan may choose from. It can describe another machine than this one.
struct Machine {
  DeviceInfo cpu{};
  std::vector<DeviceInfo> gpus{};
  std::string why_no_gpus{};
  /// If there are any, a plan takes all their devices in this order, and no others.
  std::vector<RankInfo> ranks{};
  Link within_node{};
  Link between_nodes{};  ///< For each rank of a node.

  /// With names in `only`, it leaves the other GPUs untouched, and gives them no free memory.
  /// Devices get the calibration that this user has stored for their model.
  static Machine detect(const std::vector<std::string>& only = {});
  /// The CPU alone, which leaves the GPUs' driver unloaded.
  static Machine detect_cpu();

  /// All of it, from which `parse` makes an equal machine.
  [[nodiscard]] std::string json() const;
  /// Throws `InputError` with the JSON path of what is wrong.
  static Machine parse(std::string_view json);
};

}  // namespace yeescope
