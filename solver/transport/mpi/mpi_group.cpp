#include "transport/mpi/mpi_group.h"

#include <fmt/format.h>
#include <mpi.h>

#include <limits>

#include "yeescope/error.h"

namespace yeescope::mpi {
namespace {

void check(int status, const char* action) {
  if (status == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(status, text.data(), &length);
  throw std::runtime_error(fmt::format("MPI could not {}: {}", action, text.data()));
}

bool ask(int (*question)(int*)) {
  int answer = 0;
  question(&answer);
  return answer != 0;
}

MPI_Comm validated(std::int64_t handle) {
  const auto refuse = [](const char* cause) { throw InputError("mpi_communicator", cause); };
  if (!ask(MPI_Initialized)) refuse("MPI is not initialised");
  MPI_Comm communicator = MPI_Comm_f2c(static_cast<MPI_Fint>(handle));
  if (communicator == MPI_COMM_NULL || communicator == MPI_Comm{}) refuse("it is null or freed");
  int joins_two_groups = 0;
  check(MPI_Comm_test_inter(communicator, &joins_two_groups), "inspect a communicator");
  if (joins_two_groups != 0) refuse("it is an intercommunicator");
  return communicator;
}

class MpiGroup final : public Group {
 public:
  MpiGroup(std::optional<std::int64_t> lent, Watchdog& watchdog) : Group(watchdog) {
    if (ask(MPI_Finalized)) throw InputError("ranks", "MPI has ended, and cannot start again");
    MPI_Comm parent = lent ? validated(*lent) : MPI_COMM_WORLD;
    if (!ask(MPI_Initialized)) {
      // Catalyst calls MPI from a thread of its own, on a communicator of one.
      int provided = 0;
      check(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_MULTIPLE, &provided), "start");
      started_mpi_ = true;
    }
    // A copy keeps these messages apart from the caller's, and has an error handler of its own.
    check(MPI_Comm_dup(parent, &communicator_), "copy a communicator");
    MPI_Comm_set_errhandler(communicator_, MPI_ERRORS_RETURN);
    MPI_Comm_rank(communicator_, &rank_);
    MPI_Comm_size(communicator_, &size_);
  }

  // Both calls are collective, and would wait for ever on a rank that is gone.
  ~MpiGroup() override {
    if (watchdog().failed() || ask(MPI_Finalized)) return;
    MPI_Comm_free(&communicator_);
    if (started_mpi_) MPI_Finalize();
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  void all_gather(std::span<std::byte> parts) override {
    const std::size_t each = parts.size() / size_;
    if (each > std::numeric_limits<int>::max()) {
      throw std::runtime_error("the probes of one rank record over 2 GiB in a batch of steps");
    }
    check(MPI_Iallgather(MPI_IN_PLACE, 0, MPI_BYTE, parts.data(), static_cast<int>(each), MPI_BYTE,
                         communicator_, &requests_.emplace_back()),
          "gather");
    wait();
  }

  void post(std::span<const Message> messages) override {
    constexpr std::size_t kPiece = std::size_t{1} << 30;  // MPI counts in an int
    for (const Message& message : messages) {
      for (std::size_t first = 0; first < message.bytes.size(); first += kPiece) {
        std::byte* data = message.bytes.data() + first;
        const auto count = static_cast<int>(std::min(kPiece, message.bytes.size() - first));
        MPI_Request* request = &requests_.emplace_back();
        check(message.direction == Direction::out
                  ? MPI_Isend(data, count, MPI_BYTE, message.rank, 0, communicator_, request)
                  : MPI_Irecv(data, count, MPI_BYTE, message.rank, 0, communicator_, request),
              "post a message");
      }
    }
  }

  void complete() override {
    try {
      wait();
    } catch (...) {
      // Their buffers are about to be freed, and the caller's MPI may live on.
      for (MPI_Request& request : requests_) {
        if (request == MPI_REQUEST_NULL) continue;
        MPI_Cancel(&request);
        MPI_Request_free(&request);
      }
      throw;
    }
  }

 private:
  // Polls, so as to heed the watchdog, and leaves the core to others once the wait is a long one.
  void wait() {
    constexpr int kEagerPolls = 2000;
    for (long polls = 0;; ++polls) {
      int done = 0;
      check(MPI_Testall(static_cast<int>(requests_.size()), requests_.data(), &done,
                        MPI_STATUSES_IGNORE),
            "complete a message");
      if (done != 0) break;
      watchdog().throw_if_failed();
      if (polls > kEagerPolls) std::this_thread::sleep_for(std::chrono::microseconds(20));
    }
    requests_.clear();
    watchdog().renew();
  }

  MPI_Comm communicator_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 1;
  bool started_mpi_ = false;
  std::vector<MPI_Request> requests_;
};

}  // namespace

std::unique_ptr<Group> join(std::optional<std::int64_t> communicator, Watchdog& watchdog) {
  return std::make_unique<MpiGroup>(communicator, watchdog);
}

void abort_job(int status) {
  if (ask(MPI_Initialized) && !ask(MPI_Finalized)) MPI_Abort(MPI_COMM_WORLD, status);
}

std::string version() {
  std::string text(MPI_MAX_LIBRARY_VERSION_STRING, '\0');
  int length = 0;
  MPI_Get_library_version(text.data(), &length);
  return text.substr(0, text.find_first_of(std::string_view(",\n\0", 3)));
}

}  // namespace yeescope::mpi
