#include "sweeps/points.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <set>
#include <sstream>

#include "scene/spelling.h"
#include "scene/value_list.h"
#include "yeescope/error.h"
#include "yeescope/sweep.h"

namespace yeescope {
namespace {

constexpr const char* kOver = "--over";

// A range's third value must be the 0.3 that a list would give, to find the same run.
double without_rounding(double value, double scale) {
  if (std::abs(value) < 1e-12 * scale) return 0;
  const std::string text = fmt::format("{:.12g}", value);
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

void check_count(double runs) {
  if (runs <= kMaxSweepRuns) return;
  throw InputError(kOver, fmt::format("a sweep may have {} runs, not {}", kMaxSweepRuns, runs));
}

void check_parameter(const Scene& scene, const SweptParameter& parameter) {
  const auto& [name, values] = parameter;
  if (!scene.spec().parameters.contains(name)) {
    throw InputError(kOver, unknown_name("parameter", name, keys_of(scene.spec().parameters)));
  }
  if (values.empty()) throw InputError(kOver, name + " has no values");
  std::set<double> seen;
  for (const double value : values) {
    if (!std::isfinite(value)) throw InputError(kOver, name + " has a value that is not finite");
    if (!seen.insert(value).second) {
      throw InputError(kOver, fmt::format("{} has the value {} twice", name, value));
    }
  }
}

}  // namespace

SweptParameter SweptParameter::parse(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos) {
    throw InputError(kOver, fmt::format(R"(expected NAME=VALUES, found "{}")", text));
  }
  SweptParameter parameter{text.substr(0, equals)};
  std::istringstream items(text.substr(equals + 1));
  for (std::string item; std::getline(items, item, ',');) {
    std::vector<double> values;
    add_values(item, kOver, "a number", values);
    const double scale = std::max(std::abs(values.front()), std::abs(values.back()));
    for (const double value : values) {
      parameter.values.push_back(values.size() > 1 ? without_rounding(value, scale) : value);
    }
    check_count(static_cast<double>(parameter.values.size()));
  }
  return parameter;
}

std::string SweptParameter::text() const {
  return fmt::format("{}={}", name, fmt::join(values, ","));
}

std::vector<SweepPoint> sweep_points(const Scene& scene,
                                     const std::vector<SweptParameter>& parameters) {
  if (parameters.empty()) throw InputError(kOver, "a sweep needs a parameter");
  double runs = 1;
  for (const SweptParameter& parameter : parameters) {
    check_parameter(scene, parameter);
    if (std::ranges::count(parameters, parameter.name, &SweptParameter::name) > 1) {
      throw InputError(kOver, parameter.name + " is swept twice");
    }
    runs *= static_cast<double>(parameter.values.size());
  }
  check_count(runs);

  std::vector<SweepPoint> points(1);
  for (const auto& [name, values] : parameters) {
    std::vector<SweepPoint> longer;
    for (const SweepPoint& point : points) {
      for (const double value : values) {
        SweepPoint& next = longer.emplace_back(point);
        next.values.push_back(value);
        next.overrides[name] = fmt::to_string(value + 0.0);  // which turns −0 into 0
      }
    }
    points = std::move(longer);
  }
  for (SweepPoint& point : points) {
    for (const auto& [name, text] : point.overrides) {
      point.name += fmt::format("{}{}={}", point.name.empty() ? "" : ",", name, text);
    }
    if (point.name.size() > NAME_MAX) {
      throw InputError(kOver, fmt::format("a run's folder is named after its values, in at most {} "
                                          "characters, so the parameters need shorter names: {}",
                                          NAME_MAX, point.name));
    }
  }
  return points;
}

}  // namespace yeescope
