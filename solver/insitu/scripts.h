// The Catalyst scripts that a run's options stand for.
#pragma once

#include <filesystem>

#include "yeescope/adaptor.h"
#include "yeescope/insitu.h"

namespace yeescope {

/// Finds what is wrong with the options without starting ParaView. Throws `InputError`.
void check_catalyst_options(const CatalystOptions& options);

/// The user's scripts, then those from the `stock` folder. `result` is the result being written.
std::vector<CatalystScript> list_scripts(const CatalystOptions& options,
                                         const std::filesystem::path& stock, const SceneSpec& scene,
                                         const Frame& blank, const std::filesystem::path& result);

}  // namespace yeescope
