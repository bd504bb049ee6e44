#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace yeescope {

/// A thread that does jobs in the order given. Jobs are held by address, so that giving one
/// allocates nothing. A job's exception is thrown again from `wait`.
class Worker {
 public:
  struct Job {
    std::function<void()> work{};
    bool pending = false;
    std::exception_ptr error{};
  };

  /// At most `capacity` jobs are pending at once.
  explicit Worker(std::size_t capacity);
  /// Does the jobs that are left.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  void give(Job& job);
  [[nodiscard]] bool is_pending(const Job& job);
  void wait(Job& job);
  /// Does some work on the thread, after every job that has been given.
  void call(std::function<void()> work);

 private:
  void serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Job*> queue_;
  bool closing_ = false;
  std::thread thread_;
};

}  // namespace yeescope
