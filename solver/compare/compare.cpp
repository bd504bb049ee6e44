#include "compare/tally.h"

namespace yeescope {

Comparison compare(const Result& first, const Result& second) {
  Comparison comparison;
  pair_up({first.table_names(), second.table_names()}, "", comparison,
          [&](const std::string& name) {
            compare_tables(first.table(name), second.table(name), comparison);
          });
  pair_up({names_in(first.arrays()), names_in(second.arrays())}, "", comparison,
          [&](const std::string& name) { compare_arrays(first, second, name, comparison); });
  return comparison;
}

}  // namespace yeescope
