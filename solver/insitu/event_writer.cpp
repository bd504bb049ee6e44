#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <thread>

#include "yeescope/events.h"

namespace yeescope {

class EventWriter::Queue {
 public:
  explicit Queue(int descriptor) : descriptor_(descriptor), thread_([this] { serve(); }) {}
  ~Queue() {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    changed_.notify_one();
    thread_.join();
    close(descriptor_);
  }
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;

  void push(RunEvent event) {
    const std::scoped_lock lock(mutex_);
    events_.push_back(std::move(event));
    changed_.notify_one();
  }

  [[nodiscard]] bool takes_progress() {
    constexpr std::size_t kLongestBacklog = 4096;
    const std::scoped_lock lock(mutex_);
    return !broken_ && events_.size() < kLongestBacklog;
  }

  [[nodiscard]] bool takes_frame() {
    const auto is_frame = [](const RunEvent& e) { return std::holds_alternative<Frame>(e); };
    const std::scoped_lock lock(mutex_);
    return !broken_ && std::ranges::none_of(events_, is_frame);
  }

 private:
  void serve() {
    // A write to a closed pipe then fails, and does not end the process.
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::unique_lock lock(mutex_);
    while (!broken_) {
      changed_.wait(lock, [this] { return closing_ || !events_.empty(); });
      if (events_.empty()) return;
      const RunEvent event = std::move(events_.front());
      events_.pop_front();
      lock.unlock();
      const bool written = write_all(format_event(event) + '\n');
      lock.lock();
      broken_ = !written;
    }
  }

  [[nodiscard]] bool write_all(std::string_view text) const {
    while (!text.empty()) {
      const ssize_t written = write(descriptor_, text.data(), text.size());
      if (written < 0 && errno != EINTR) return false;
      if (written > 0) text.remove_prefix(written);
    }
    return true;
  }

  int descriptor_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<RunEvent> events_;
  bool closing_ = false;
  bool broken_ = false;
  std::thread thread_;
};

class EventWriter::Frames final : public FrameConsumer {
 public:
  Frames(Queue& queue, std::unique_ptr<FrameConsumer> other)
      : queue_(queue), other_(std::move(other)) {}

  void start(const SceneSpec& scene, const Frame& blank, const std::string& folder) override {
    if (other_) other_->start(scene, blank, folder);
  }

  void consume(const Frame& frame) override {
    constexpr std::chrono::milliseconds kInterval(100);
    if (!other_) std::this_thread::sleep_until(next_);
    if (const auto now = std::chrono::steady_clock::now(); now >= next_) {
      next_ = now + kInterval;
      if (queue_.takes_frame()) queue_.push(thin_frame(frame));
    }
    if (other_) other_->consume(frame);
  }

  std::vector<std::string> finish() override {
    return other_ ? other_->finish() : std::vector<std::string>{};
  }

 private:
  Queue& queue_;
  std::unique_ptr<FrameConsumer> other_;
  std::chrono::steady_clock::time_point next_;
};

EventWriter::EventWriter(int descriptor) : queue_(std::make_unique<Queue>(descriptor)) {}

EventWriter::~EventWriter() = default;

void EventWriter::start(const PlanConfig& config, const std::filesystem::path& folder) {
  queue_->push(StartEvent{std::filesystem::absolute(folder), config.time_step,
                          config.expected_steps, config.most_steps});
}

void EventWriter::progress(const Progress& progress) {
  const bool due =
      progress.steps > sent_.steps + sent_.steps / 200 || progress.seconds > sent_.seconds + 0.5;
  if (!due || !queue_->takes_progress()) return;
  sent_ = progress;
  queue_->push(progress);
}

void EventWriter::result(const Result& result) {
  const Summary& summary = result.summary();
  queue_->push(ResultEvent{std::filesystem::absolute(result.folder()), summary.ended_by,
                           summary.steps, summary.energy_ratio});
}

std::unique_ptr<FrameConsumer> EventWriter::frames(std::unique_ptr<FrameConsumer> other) {
  return std::make_unique<Frames>(*queue_, std::move(other));
}

}  // namespace yeescope
