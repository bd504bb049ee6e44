// A Touchstone file as a stable, passive model that can be stepped.
#pragma once

#include <string>
#include <vector>

#include "circuits/stepped_network.h"
#include "formats/touchstone.h"

namespace yeescope {

inline constexpr int kMostNetworkPoles = 400;

struct NetworkRequest {
  double low = 0;   ///< The frequencies that matter, in Hz, which the data must cover.
  double high = 0;  ///< If zero, all of the data matter.
  double time_step = 0;
  double tolerance = 1e-3;  ///< The rms error of S at which the order stops rising.
  bool allow_active = false;
  std::string path{};  ///< For messages.
};

struct NetworkFit {
  SteppedNetwork stepped{};
  int poles = 0;
  double low = 0;  ///< What was fitted, in Hz.
  double high = 0;
  double rms_error = 0;  ///< Of the entries of S.
  double worst_error = 0;
  bool passive = true;
  std::vector<std::string> warnings{};
};

/// Throws `InputError` if the data are active, miss the frequencies or cannot be fitted.
NetworkFit fit_network(const TouchstoneData& data, const NetworkRequest& request);

}  // namespace yeescope
