#include "cli/far_field_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "scene/value_list.h"
#include "yeescope/error.h"

namespace yeescope::cli {
namespace {

std::size_t frame_at(const FarFieldInfo& far, double frequency) {
  const auto distance = [&](double listed) { return std::abs(frequency / listed - 1); };
  const auto nearest = std::ranges::min_element(far.frequencies, {}, distance);
  if (distance(*nearest) < 1e-5) return nearest - far.frequencies.begin();
  throw InputError("--frequency",
                   fmt::format(R"("{}" was not recorded at {:g} Hz; the nearest is {:g})", far.name,
                               frequency, *nearest));
}

}  // namespace

void FarFieldOptions::declare(CLI::App& command, CLI::Option* name) {
  const auto add = [&](const char* option, std::vector<std::string>& items, const char* from) {
    command
        .add_option(option, items,
                    fmt::format("A far field's degrees from {}, as A,B,... or FROM:TO:COUNT", from))
        ->delimiter(',')
        ->allow_extra_args(false)
        ->needs(name);
  };
  add("--theta", theta_, "+z");
  add("--phi", phi_, "+x");
  command
      .add_option("--frequency", frequency_, "Only this one of a far field's frequencies, in Hz")
      ->needs(name);
}

Table FarFieldOptions::table(const Result& result, const std::string& name) const {
  const auto far = std::ranges::find(result.far_fields(), name, &FarFieldInfo::name);
  if (far == result.far_fields().end()) {
    throw InputError(name, "--theta, --phi and --frequency need the name of a far_field monitor");
  }
  FarFieldRequest request;
  if (frequency_) request.frame = frame_at(*far, *frequency_);
  for (const std::string& item : theta_) add_values(item, "--theta", "an angle", request.theta);
  for (const std::string& item : phi_) add_values(item, "--phi", "an angle", request.phi);
  if (theta_.empty() || phi_.empty()) {
    const Table own = result.table(name);
    const auto distinct = [&](const char* column) {
      const std::set<double> angles(own[column].begin(), own[column].end());
      return std::vector(angles.begin(), angles.end());
    };
    if (theta_.empty()) request.theta = distinct("theta");
    if (phi_.empty()) request.phi = distinct("phi");
  }
  return result.far_field(name, request);
}

}  // namespace yeescope::cli
