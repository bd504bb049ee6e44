// What the Catalyst adaptor, a module that links ParaView, offers to the solver that loads it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "yeescope/frames.h"

namespace yeescope {

struct CatalystScript {
  std::string label;  ///< What messages call it: the user's path, or an option.
  std::string path;
  std::vector<std::string> arguments{};  ///< What `paraview.catalyst.get_args()` gives it.
};

struct Adaptor {
  /// Whether ParaView can open a render window in the present environment.
  bool (*can_render)();
  std::unique_ptr<FrameConsumer> (*make_consumer)(std::vector<CatalystScript> scripts);
};

/// The name under which the module exports its `Adaptor`.
inline constexpr const char* kAdaptorSymbol = "yeescope_adaptor";

}  // namespace yeescope
