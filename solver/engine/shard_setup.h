#pragma once

#include "plan/buffers.h"

namespace yeescope {

/// Fills a shard's zeroed buffers with all that stays the same during a run.
template <class Real>
void load_tables(const Model& model, const Densities& densities, const ShardPlan& shard,
                 const ShardBuffers<Real>& buffers, Stream& stream, int threads);

/// `currents` are the model's dense ones, with any weights.
template <class Real>
void load_dense_weights(const Model& model, std::span<const DenseCurrent> currents,
                        const ShardPlan& shard, const ShardBuffers<Real>& buffers, Stream& stream);

}  // namespace yeescope
