#pragma once

#include <filesystem>

#include "yeescope/result.h"

namespace yeescope {

/// A Touchstone file, to compare with a result's `s_parameters`: the entries that the result has,
/// over its band, at its ports' references. The file's ports are taken for the result's, in order.
/// Throws `InputError` if the file cannot be read, or the two have no frequency in common.
Table touchstone_beside(const Result& result, const std::filesystem::path& file);

}  // namespace yeescope
