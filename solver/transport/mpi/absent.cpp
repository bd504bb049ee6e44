// Stands in for MPI in a build without it.
#include "transport/mpi/mpi_group.h"
#include "yeescope/error.h"

namespace yeescope::mpi {
namespace {

constexpr const char* kAbsent = "ranks need MPI, and this Yeescope was built without it";

}  // namespace

std::unique_ptr<Group> join(std::optional<std::int64_t> /*communicator*/, Watchdog& /*watchdog*/) {
  throw InputError("--transport", kAbsent);
}

void abort_job(int /*status*/) {}

std::string version() { throw InputError("--transport", kAbsent); }

}  // namespace yeescope::mpi
