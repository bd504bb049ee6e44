#pragma once

namespace yeescope::test {

/// How many times this thread has called `new`.
long allocations_on_this_thread();

}  // namespace yeescope::test
