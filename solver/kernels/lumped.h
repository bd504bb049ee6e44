// Ports, circuits and wires. After the field's step, theirs is a list of short sums, in passes.
// The rows of a pass are independent. They are in double, whatever the precision of the fields.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "kernels/layout.h"

namespace yeescope {

/// Of a row's sum s = Σ weight · source, where each source is a slot unless it says otherwise.
enum class RowKind : std::uint8_t {
  sample,   ///< slot ← s, over values of E
  input,    ///< slot ← s, over what the host gives for this step
  sum,      ///< slot ← s
  deposit,  ///< E ← E + s
  record,   ///< tap ← s
};

struct LumpedTerm {
  Index source = 0;
  double weight = 0;
};

struct LumpedRow {
  RowKind kind = RowKind::sum;
  Index target = 0;
  IndexRange terms{};
  int selector = -1;  ///< If there is one, the row is taken only while that slot holds `variant`.
  int variant = 0;
  int tap = -1;   ///< One that the sweep gave this E before its deposit.
  int kick = -1;  ///< The slot in which a deposit waits, if it is left to a sweep.
};

inline constexpr int kMostLumpedPasses = 12;
/// One block of threads takes several passes of up to so many rows.
inline constexpr int kShortLumpedPass = 2048;

template <class Real>
struct LumpedArgs {
  DeviceView<const LumpedRow> rows;
  DeviceView<const LumpedTerm> terms;
  DeviceView<double> slots;
  DeviceView<Real> fields;
  DeviceView<const double> inputs;  ///< Of this step, as is the next.
  DeviceView<Real> recorded;
  bool ahead =
      false;  ///< Whether `fields` is only a look ahead, and deposits are left to the sweep.
  int passes = 0;
  std::array<int, kMostLumpedPasses + 1> starts{};  ///< Of the passes' rows, and then their end.
};

// s = Σ weight · source, in the order of the terms
template <class Real>
YEE_HOST_DEVICE void take_row(const LumpedArgs<Real>& args, Index n) {
  const LumpedRow row = args.rows[n];
  if (row.selector >= 0 && args.slots[row.selector] != row.variant) return;
  const auto sum_over = [&](const auto& sources) {
    double sum = 0;
    for (int t = row.terms.begin; t < row.terms.end; ++t) {
      sum = std::fma(args.terms[t].weight, static_cast<double>(sources[args.terms[t].source]), sum);
    }
    // A CPU flushes subnormal doubles, and a GPU does not. This keeps both far from them.
    return std::abs(sum) < 1e-150 ? 0 : sum;
  };
  switch (row.kind) {
    case RowKind::sample:
      args.slots[row.target] = sum_over(args.fields);
      break;
    case RowKind::input:
      args.slots[row.target] = sum_over(args.inputs);
      break;
    case RowKind::sum:
      args.slots[row.target] = sum_over(args.slots);
      break;
    case RowKind::record:
      args.recorded[row.target] = static_cast<Real>(sum_over(args.slots));
      break;
    case RowKind::deposit:
      if (args.ahead) {
        args.slots[row.kick] = sum_over(args.slots);
        break;
      }
      args.fields[row.target] = static_cast<Real>(args.fields[row.target] + sum_over(args.slots));
      if (row.tap >= 0) args.recorded[row.tap] = args.fields[row.target];
  }
}

}  // namespace yeescope
