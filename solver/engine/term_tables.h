#pragma once

#include <span>
#include <vector>

#include "kernels/dense.h"
#include "kernels/medium.h"
#include "kernels/terms.h"
#include "plan/shard_plan.h"

namespace yeescope {

/// The host's copy of a `TermTable`.
template <class Real>
struct HostTerms {
  std::vector<RowTerms> rows;
  std::vector<Deposit<Real>> deposits;
  std::vector<Kick> kicks;
  std::vector<Tap> taps;
};

/// What the deposits of both fields share. Dense currents start with zeros in their profiles.
template <class Real>
struct HostProfiles {
  std::vector<Real> values;
  std::vector<DenseTerm> dense_terms;
  int dense_weights = 0;  ///< How many those have.
};

/// Bins one field's terms by row, and marks the segments that have any. Currents are applied in
/// the halos too; taps only where they are owned. Seeds come last, and only if `seeded`.
template <class Real>
HostTerms<Real> bin_terms(const Model& model, const ShardPlan& shard, Field field, bool seeded,
                          std::span<Segment> segments, HostProfiles<Real>& profiles);

/// In the order of the dense terms. `currents` are the model's dense ones, with any weights.
template <class Real>
std::vector<Real> list_dense_weights(const Model& model, std::span<const DenseCurrent> currents,
                                     const ShardPlan& shard);

}  // namespace yeescope
