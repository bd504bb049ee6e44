#include "helmholtz/summing_shard.h"

#include "helmholtz/gauss.h"
#include "helmholtz/near_list.h"

namespace yeescope::helmholtz {

template <class T>
void SummingShard::put(DeviceView<T> to, std::span<const T> from) const {
  stream_->upload(as_bytes(to), std::as_bytes(from));
  stream_->synchronize();
}

SummingShard::SummingShard(const Enclosure& room, const WallShard& plan, DeviceInfo info,
                           Device& device, std::unique_ptr<Stream> stream, Arena& arena)
    : room_(room),
      plan_(plan),
      info_(std::move(info)),
      buffers_(room, plan, arena),
      densities_(device, buffers_.densities),
      totals_(device, buffers_.totals),
      stream_(std::move(stream)) {
  put(buffers_.nodes, std::span(room.wall.nodes()));
  put(buffers_.areas, std::span(room.wall.areas()));
  put(buffers_.centres, std::span(room.wall.centres()));
}

void SummingShard::launch(const Kernel& kernel) const {
  if (info_.kind == DeviceKind::cpu) {
    run_on_cpu(kernel, info_.processors);
  } else {
    start_on_gpu(kernel, info_.index, stream_->handle());
  }
}

Index SummingShard::aim(std::span<const Target> targets, int first_node, Sum sum,
                        double wavenumber) {
  targets = targets.first(std::min(std::ssize(targets), plan_.most_targets));
  const NearList near(room_.wall, targets);
  targets_ =
      std::ranges::upper_bound(near.first_pairs, plan_.most_pairs) - near.first_pairs.begin() - 1;
  pairs_ = near.first_pairs[targets_];
  wavenumber_ = wavenumber;
  put(buffers_.targets, targets.first(targets_));
  put(buffers_.first_pairs, std::span(near.first_pairs).first(targets_ + 1));
  put(buffers_.pairs, std::span(near.pairs).first(pairs_));
  launch(WeighArgs{sum, Medium<double>::of(wavenumber, room_.spec.admittance), room_.wall.shape(),
                   gauss_rule<8>(), gauss_rule<16>(), buffers_.nodes, buffers_.targets, first_node,
                   buffers_.pairs.part(0, pairs_), buffers_.weights});
  return targets_;
}

template <class Real>
void SummingShard::start_far(Sum sum) const {
  const auto packed = as_values<FarNode<Real>>(buffers_.packed);
  launch(
      PackArgs<Real>{buffers_.nodes, buffers_.areas, buffers_.densities, buffers_.centres, packed});
  launch(FarArgs<Real>{sum, wavenumber_, room_.spec.admittance, packed, buffers_.centres,
                       buffers_.targets.part(0, targets_), buffers_.first_pairs, buffers_.pairs,
                       buffers_.far_parts});
}

void SummingShard::start(Sum sum, std::span<const Density<double>> densities) {
  if (targets_ == 0) return;
  std::ranges::copy(densities, densities_.host().begin());
  densities_.upload(*stream_);
  if (room_.scene.spec().run.precision == Precision::float32) {
    start_far<float>(sum);
  } else {
    start_far<double>(sum);
  }
  launch(NearArgs{sum, room_.wall.shape().patch_nodes(), buffers_.pairs.part(0, pairs_),
                  buffers_.weights, buffers_.densities, buffers_.near_sums});
  launch(TotalArgs{buffers_.far_parts, buffers_.near_sums, buffers_.first_pairs,
                   buffers_.totals.part(0, targets_)});
  totals_.download(*stream_);
}

std::span<const Sums<double>> SummingShard::totals() const {
  stream_->synchronize();
  return totals_.host().first(targets_);
}

}  // namespace yeescope::helmholtz
