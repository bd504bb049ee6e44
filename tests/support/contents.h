#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "yeescope/result.h"

namespace yeescope::test {

/// Every number in a result's tables and arrays, by column or by frame of a dataset.
using Contents = std::map<std::string, std::vector<double>>;

Contents contents_of(const Result& result);
testing::AssertionResult same_bits(const Contents& a, const Contents& b);
/// The greatest difference between two lists, over the greatest magnitude in the first.
double relative_difference(const std::vector<double>& a, const std::vector<double>& b);

}  // namespace yeescope::test
