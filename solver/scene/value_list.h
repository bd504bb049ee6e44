#pragma once

#include <string>
#include <vector>

namespace yeescope {

/// Appends one number, or the evenly spaced ones of FROM:TO:COUNT. Anything else throws
/// `InputError` at `place`, where `noun` is what was expected, such as "an angle".
void add_values(const std::string& item, const std::string& place, const char* noun,
                std::vector<double>& values);

}  // namespace yeescope
