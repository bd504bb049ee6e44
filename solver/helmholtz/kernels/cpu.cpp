#include "backend/cpu/pack.h"
#include "backend/cpu/parallel.h"
#include "helmholtz/kernels/launch.h"

namespace yeescope::helmholtz {
namespace {

using Floats [[gnu::vector_size(32)]] = float;
using Doubles [[gnu::vector_size(32)]] = double;
using Words [[gnu::vector_size(32)]] = std::uint32_t;
using LongWords [[gnu::vector_size(32)]] = std::uint64_t;

template <class V, class Item, class Integers>
struct VectorLanes {
  using Real = Item;
  using Bits = Integers;
  static constexpr int kCount = sizeof(V) / sizeof(Item);

#ifdef __FMA__
  YEE_HOST_DEVICE static V fused(V a, V b, V c) {
    return cpu::fma(cpu::Pack<Item>{a}, {b}, {c}).lanes;
  }
#endif

  YEE_HOST_DEVICE static V inverse_root(V x) {
    V root;
    for (int lane = 0; lane < kCount; ++lane) root[lane] = std::sqrt(x[lane]);
    return 1 / root;
  }
};

}  // namespace

template <>
struct Lanes<Floats> : VectorLanes<Floats, float, Words> {};
template <>
struct Lanes<Doubles> : VectorLanes<Doubles, double, LongWords> {};

namespace {

struct OneThread {
  template <class Work>
  YEE_HOST_DEVICE void for_each(int count, const Work& work) const {
    for (int n = 0; n < count; ++n) work(n);
  }
};

void run_kernel(const WeighArgs& args, int threads) {
#pragma omp parallel for num_threads(threads) schedule(dynamic, 16)
  for (Index pair = 0; pair < args.pairs.size(); ++pair) {
    Batch batch;
    PairIntegral(args, pair, OneThread{}, batch).take();
  }
}

template <class Real>
void run_kernel(const FarArgs<Real>& args, int threads) {
  using V = std::conditional_t<sizeof(Real) == 4, Floats, Doubles>;
  constexpr Index kLanes = Lanes<V>::kCount;
  const Index groups = (args.targets.size() + kLanes - 1) / kLanes;
  cpu::share_out(groups, args.nodes.size(), threads, [&](Index begin, Index end, int /*thread*/) {
    for (int part = 0; part < kFarParts; ++part) {
      for (Index first = begin * kLanes; first < end * kLanes; first += kLanes) {
        if (args.sum == Sum::smoothing) sum_far<Sum::smoothing, V>(args, first, part);
        if (args.sum == Sum::equation) sum_far<Sum::equation, V>(args, first, part);
        if (args.sum == Sum::potential) sum_far<Sum::potential, V>(args, first, part);
      }
    }
  });
}

template <class Args>
  requires requires(const Args& args) { take_item(args, 0); }
void run_kernel(const Args& args, int threads) {
  cpu::share_out(args.count(), 16, threads, [&](Index begin, Index end, int /*thread*/) {
    for (Index n = begin; n < end; ++n) take_item(args, n);
  });
}

}  // namespace

void run_on_cpu(const Kernel& kernel, int threads) {
  std::visit([threads](const auto& args) { run_kernel(args, threads); }, kernel);
}

}  // namespace yeescope::helmholtz
