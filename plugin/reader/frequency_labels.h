// The entries of the frequency picker.
#pragma once

#include <string>
#include <vector>

namespace yeescope::reader {

/// Such as `2.45 GHz`.
std::string frequency_label(double hertz, int digits = 6);
/// With as many digits as it takes to tell sorted frequencies apart.
std::vector<std::string> frequency_labels(const std::vector<double>& frequencies);
/// Reads a label or a number of hertz, and takes no text for the first of `frequencies`.
double frequency_of(const std::string& text, const std::vector<double>& frequencies);

}  // namespace yeescope::reader
