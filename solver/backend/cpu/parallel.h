#pragma once

#include <omp.h>
#ifdef __SSE__
#include <pmmintrin.h>
#endif

#include <algorithm>

#include "kernels/view.h"

namespace yeescope::cpu {

/// Flushes subnormal numbers to zero while it lives. The front of every pulse is made of them, and
/// many processors take a hundred times as long over one.
class FlushSubnormals {
 public:
  FlushSubnormals(const FlushSubnormals&) = delete;
  FlushSubnormals& operator=(const FlushSubnormals&) = delete;
#ifdef __SSE__
  FlushSubnormals() { _mm_setcsr(saved_ | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
  ~FlushSubnormals() { _mm_setcsr(saved_); }

 private:
  unsigned saved_ = _mm_getcsr();
#else
  FlushSubnormals() = default;
#endif
};

/// The fewest cells that are worth a thread.
inline constexpr Index kLeastShare = 8192;

/// Cuts `count` items into one share for each thread, and calls `work(begin, end, thread)` on each.
/// `cost` is an item's size in cells: small jobs take fewer threads than they are allowed.
template <class Work>
void share_out(Index count, Index cost, int threads, const Work& work) {
  const auto team =
      static_cast<int>(std::clamp<Index>(std::min(count, count * cost / kLeastShare), 1, threads));
  const auto do_share = [&](int thread, int shares) {
    [[maybe_unused]] const FlushSubnormals flush;
    work(count * thread / shares, count * (thread + 1) / shares, thread);
  };
  if (team == 1) {
    do_share(0, 1);
    return;
  }
  // The team keeps its size, since OpenMP would end and restart the spare threads otherwise.
#pragma omp parallel num_threads(threads)
  if (const int shares = std::min(team, omp_get_num_threads()); omp_get_thread_num() < shares) {
    do_share(omp_get_thread_num(), shares);
  }
}

}  // namespace yeescope::cpu
