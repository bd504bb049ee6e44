#include "helmholtz/layers.h"

#include "engine/resources.h"

namespace yeescope::helmholtz {
namespace {

Complex complex_of(const Pair<double>& pair) { return {pair.re, pair.im}; }

}  // namespace

Layers::Layers(const PlanData& plan, Job& job, const std::vector<DeviceResources>& resources)
    : plan_(plan), room_(plan.room->room), group_(job.group()), carrier_(&group_) {
  group_.agree([&] { open_shards(resources); });
  if (plan.config.transport == TransportKind::nccl) {
    carrier_ = &job.connect_gpus(plan.config.devices[group_.rank()].index);
  }
}

void Layers::open_shards(const std::vector<DeviceResources>& resources) {
  const PlanConfig& config = plan_.config;
  const std::vector<DeviceResources> lent = resources_of_rank(config, group_, resources);
  for (std::size_t n = 0; n < lent.size(); ++n) {
    const std::size_t place = group_.rank() + n;
    const DeviceInfo& info = config.devices[place];
    gauges_.emplace_back(info);
    Device& device = *devices_.emplace_back(open_device(info));
    Arena arena(
        workspaces_
            .emplace_back(workspace_for(device, info.name(), plan_.workspaces[place], lent[n]))
            .get());
    for (std::size_t shard = 0; shard < config.shards.size(); ++shard) {
      if (config.shards[shard].device != place) continue;
      shards_.push_back(std::make_unique<SummingShard>(room_, plan_.room->shards[shard], info,
                                                       device, stream_for(device, lent[n]), arena));
    }
  }
}

std::vector<MemoryUse> Layers::memory_in_use() const {
  std::vector<MemoryUse> own(gauges_.size());
  std::ranges::transform(gauges_, own.begin(), &MemoryGauge::read);
  return group_.concatenate(own);
}

void Layers::aim_at_wall(Sum sum) {
  for (const auto& shard : shards_) {
    const IndexRange nodes = shard->plan().nodes;
    shard->aim(std::span(room_.wall.nodes()).subspan(nodes.begin, nodes.size()), nodes.begin, sum,
               wavenumber_);
  }
}

void Layers::prepare(double wavenumber) {
  wavenumber_ = wavenumber;
  aim_at_wall(Sum::equation);
  for (const auto& shard : shards_) (void)shard->totals();
}

std::span<const Sums<double>> Layers::sum_on_wall(Sum sum, const WallDensity& density) {
  for (const auto& shard : shards_) shard->start(sum, density);
  if (plan_.config.shards.size() == 1) return shards_[0]->totals();
  sums_.clear();
  for (const auto& shard : shards_) {
    const std::span totals = shard->totals();
    sums_.insert(sums_.end(), totals.begin(), totals.end());
  }
  if (group_.size() > 1) sums_ = carrier_->concatenate(sums_);
  return sums_;
}

const WallDensity& Layers::smoothed(const Values& sigma) {
  density_.resize(sigma.size());
  for (std::size_t n = 0; n < sigma.size(); ++n) {
    density_[n].sigma = {sigma[n].real(), sigma[n].imag()};
  }
  const std::span sums = sum_on_wall(Sum::smoothing, density_);
  for (std::size_t n = 0; n < sigma.size(); ++n) {
    density_[n].mu = sums[n][0];
    density_[n].nu = sums[n][1];
  }
  return density_;
}

// Beside the sum are the jumps of S′ and of D, and the −I/4 of Calderón's identity:
//   (½ − i/4) σ − kβ μ / 2
Values Layers::apply(const Values& sigma) {
  const WallDensity& density = smoothed(sigma);
  const std::span sums = sum_on_wall(Sum::equation, density);
  const double absorption = wavenumber_ * room_.spec.admittance;
  Values product(sigma.size());
  for (std::size_t n = 0; n < sigma.size(); ++n) {
    product[n] = complex_of(sums[n][0]) + Complex(0.5, -0.25) * sigma[n] -
                 absorption / 2 * complex_of(density[n].mu);
  }
  return product;
}

// v = Sσ + i (D − ½) μ
std::vector<Values> Layers::potential_on_wall(std::span<const WallDensity> densities) {
  aim_at_wall(Sum::potential);
  std::vector<Values> fields;
  for (const WallDensity& density : densities) {
    const std::span sums = sum_on_wall(Sum::potential, density);
    Values& field = fields.emplace_back(sums.size());
    for (std::size_t n = 0; n < sums.size(); ++n) {
      field[n] = complex_of(sums[n][0]) - Complex(0, 0.5) * complex_of(density[n].mu);
    }
  }
  return fields;
}

// The shards have the same shares of the points as of the nodes.
std::vector<Values> Layers::potential_at(std::span<const Target> points,
                                         std::span<const WallDensity> densities) {
  const auto point_for = [&](Index node) {
    return node * std::ssize(points) / std::ssize(room_.wall.nodes());
  };
  const Index first = point_for(shards_.front()->plan().nodes.begin);
  std::vector fields(densities.size(), Values(point_for(shards_.back()->plan().nodes.end) - first));
  std::vector<Index> next(shards_.size());
  for (std::size_t s = 0; s < next.size(); ++s) next[s] = point_for(shards_[s]->plan().nodes.begin);
  for (std::vector<Index> taken(shards_.size(), 1); std::ranges::max(taken) > 0;) {
    for (std::size_t s = 0; s < next.size(); ++s) {
      const Index end = point_for(shards_[s]->plan().nodes.end);
      taken[s] =
          shards_[s]->aim(points.subspan(next[s], end - next[s]), -1, Sum::potential, wavenumber_);
    }
    for (std::size_t d = 0; d < densities.size(); ++d) {
      for (const auto& shard : shards_) shard->start(Sum::potential, densities[d]);
      for (std::size_t s = 0; s < next.size(); ++s) {
        std::ranges::transform(shards_[s]->totals(), fields[d].begin() + (next[s] - first),
                               [](const Sums<double>& sums) { return complex_of(sums[0]); });
      }
    }
    std::ranges::transform(next, taken, next.begin(), std::plus());
  }
  for (Values& field : fields) field = carrier_->concatenate(field);
  return fields;
}

}  // namespace yeescope::helmholtz
