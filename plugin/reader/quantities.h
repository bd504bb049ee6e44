// The point arrays that can be made from what a monitor has stored.
#pragma once

#include <complex>
#include <span>
#include <string>
#include <vector>

#include "yeescope/result.h"

namespace yeescope::reader {

/// One point's values of a quantity from those of its inputs. `turn` is exp(−i phase).
using Formula = void (*)(std::span<const double> inputs, std::complex<double> turn,
                         std::span<double> values);

struct Quantity {
  std::string name;
  std::vector<std::string> inputs;  ///< Names of datasets.
  int components = 1;
  Formula formula = nullptr;
  bool by_default = false;
};

/// The datasets of an array that share their points. Only staggered arrays have several.
struct Lattice {
  std::string name;
  DatasetInfo points;  ///< Any one of the datasets.
  std::vector<Quantity> quantities;
};

std::vector<Lattice> lattices_of(const ArrayInfo& array);

}  // namespace yeescope::reader
