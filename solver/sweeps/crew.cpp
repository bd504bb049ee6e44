#include "sweeps/crew.h"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "plan/stopwatch.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

class Crew {
 public:
  Crew(const std::vector<PlanOptions>& teams, const std::vector<CrewJob>& jobs)
      : jobs_(jobs), errors_(jobs.size()), current_(teams.size()), working_(teams.size()) {
    for (std::size_t team = 0; team < teams.size(); ++team) {
      threads_.emplace_back(&Crew::work, this, std::cref(teams[team]), std::ref(current_[team]));
    }
  }
  // If a callback throws, the runs still stop in good order.
  ~Crew() { stop(); }
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  std::vector<std::string> follow(const SweepOptions& options) {
    for (bool busy = true; busy;) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, std::chrono::milliseconds(100),
                        [this] { return working_ == 0 || !fresh_.empty(); });
      busy = working_ > 0;
      const std::vector<Result> results = std::exchange(fresh_, {});
      const Progress progress = overall();
      lock.unlock();
      if (options.on_run) std::ranges::for_each(results, std::cref(options.on_run));
      if (busy && options.on_progress && !options.on_progress(progress)) stop();
    }
    return errors_;
  }

 private:
  void stop() {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }

  void work(const PlanOptions& team, Progress& current) {
    omp_set_num_threads(team.threads);
    const ProgressCallback report = [&](const Progress& progress) {
      const std::scoped_lock lock(mutex_);
      current = progress;
      energy_ratio_ = progress.energy_ratio;
      return !stopping_;
    };
    std::unique_lock lock(mutex_);
    while (!stopping_ && next_ < jobs_.size()) {
      const std::size_t job = next_++;
      lock.unlock();
      std::optional<Result> result;
      try {
        result = jobs_[job](team, report);
      } catch (const std::exception& error) {
        errors_[job] = error.what();
      }
      lock.lock();
      steps_ += std::exchange(current, {}).steps;
      ++ended_;
      if (result) fresh_.push_back(std::move(*result));
      changed_.notify_one();
    }
    --working_;
    changed_.notify_one();
  }

  // The runs are taken to be equally long.
  [[nodiscard]] Progress overall() const {
    Progress all{.steps = steps_, .energy_ratio = energy_ratio_, .seconds = watch_.seconds()};
    auto done = static_cast<double>(ended_);
    for (const Progress& each : current_) {
      all.steps += each.steps;
      all.cells_per_second += each.cells_per_second;
      if (each.seconds > 0) done += each.seconds / (each.seconds + each.seconds_left);
    }
    if (done > 0) all.seconds_left = all.seconds * (static_cast<double>(jobs_.size()) / done - 1);
    return all;
  }

  const std::vector<CrewJob>& jobs_;
  Stopwatch watch_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::string> errors_;
  std::vector<Progress> current_;  // of each team
  std::vector<Result> fresh_;
  std::size_t working_;
  std::size_t next_ = 0;
  std::size_t ended_ = 0;
  std::int64_t steps_ = 0;  // of the runs that have ended
  double energy_ratio_ = 1;
  bool stopping_ = false;
  std::vector<std::jthread> threads_;  // last, so that they are joined first
};

}  // namespace

std::vector<PlanOptions> form_teams(const SweepOptions& options, const Machine& machine) {
  if (options.plan.transport == TransportKind::nccl ||
      options.plan.transport == TransportKind::mpi) {
    throw InputError("--transport", "a sweep is one process, so it can only use peer");
  }
  std::vector<std::string> devices = options.plan.devices;
  if (devices.empty()) {
    std::ranges::transform(machine.gpus, std::back_inserter(devices), &DeviceInfo::name);
  }
  if (devices.empty()) devices = {machine.cpu.name()};
  const int each = options.devices_per_run;
  const auto count = static_cast<int>(devices.size());
  if (each < 1 || count % each != 0) {
    throw InputError("--devices-per-run",
                     fmt::format("{} does not divide the {} devices", each, count));
  }
  std::vector teams(count / each, options.plan);
  auto first = devices.begin();
  for (PlanOptions& team : teams) {
    team.devices.assign(first, first + each);
    first += each;
    if (team.threads == 0) team.threads = std::max(1, machine.cpu.processors * each / count);
  }
  return teams;
}

std::vector<std::string> run_crew(const std::vector<PlanOptions>& teams,
                                  const std::vector<CrewJob>& jobs, const SweepOptions& options) {
  return Crew(teams, jobs).follow(options);
}

}  // namespace yeescope
