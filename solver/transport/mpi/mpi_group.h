#pragma once

#include <memory>
#include <optional>
#include <string>

#include "transport/group.h"

namespace yeescope::mpi {

/// The ranks of a caller's communicator, given by its Fortran handle, or else those of the world.
std::unique_ptr<Group> join(std::optional<std::int64_t> communicator, Watchdog& watchdog);
/// Ends the whole job, if MPI is running. Otherwise it returns.
void abort_job(int status);
/// The name and version of the library, which it does not start. Throws `InputError` without one.
std::string version();

}  // namespace yeescope::mpi
