#pragma once

#include <string>
#include <vector>

#include "formats/scattering.h"

namespace yeescope {

/// A Touchstone file of version 1, or of version 2 if the ports' references differ. Each comment
/// is one line, whatever it holds.
std::string touchstone_text(const std::vector<double>& frequencies, const std::vector<SMatrix>& s,
                            const std::vector<double>& reference,
                            const std::vector<std::string>& comments);

}  // namespace yeescope
