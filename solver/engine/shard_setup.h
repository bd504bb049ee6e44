#pragma once

#include "plan/buffers.h"

namespace yeescope {

/// Fills a shard's zeroed buffers with all that stays the same during a run.
template <class Real>
void load_tables(const Model& model, const ShardPlan& shard, const ShardBuffers<Real>& buffers,
                 Stream& stream, int threads);

}  // namespace yeescope
