// What a table's columns are for, as their names and order tell.
#pragma once

#include <span>

#include "yeescope/result.h"

namespace yeescope {

/// Whether a key numbers things, such as modes or orders.
bool is_counter(const std::string& key);

/// How many of the first columns tell the rows apart: a sweep's parameters, and then such as
/// `frequency`, `mode` or `theta`. A later column of the same name is something that was found.
std::size_t key_count(const Table& table);

/// A real column or dataset, or a complex pair.
struct Measure {
  std::string name;  ///< Such as `Ez` for `Ez_re` and `Ez_im`, and `value` for `re` and `im`.
  std::string unit;
  std::string real;
  std::string imaginary{};
};

/// Joins each `re` with its `im`, and leaves out the `magnitude`, `db` and `phase` that restate
/// them. The columns need no values.
std::vector<Measure> measures_of(std::span<const Column> columns);

}  // namespace yeescope
