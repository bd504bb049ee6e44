#pragma once

#include <memory>

#include "transport/nccl/nccl_group.h"
#include "yeescope/ranks.h"

namespace yeescope {

/// The processes of a run and their communicators. One process is the ordinary case of it.
class Job {
 public:
  Job();
  explicit Job(const RankOptions& options);
  ~Job();
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;

  /// For everything but halos and readings: MPI where there is any.
  [[nodiscard]] Group& group() const { return hosts_ ? *hosts_ : *gpus_; }
  /// The GPU of the NCCL communicator, if there is one yet.
  [[nodiscard]] std::optional<int> gpu() const;
  /// The NCCL communicator, which all ranks make together the first time that they ask for it.
  nccl::DeviceGroup& connect_gpus(int gpu);

 private:
  Watchdog watchdog_;
  std::unique_ptr<Group> hosts_;
  std::unique_ptr<nccl::DeviceGroup> gpus_;
};

/// Does some work together with the ranks, or else as a job of one process.
inline void with_job(const Ranks* ranks, const std::function<void(Job&)>& work) {
  Job alone;
  Job& job = ranks != nullptr ? ranks->job() : alone;
  job.group().together([&] { work(job); });
}

}  // namespace yeescope
