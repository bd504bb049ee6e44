#include <fmt/format.h>

#include <algorithm>

#include "formats/spice/values.h"
#include "formats/text.h"
#include "scene/constants.h"

namespace yeescope::spice {
namespace {

using Arguments = std::vector<double>;

bool is_among(std::string_view word, std::string_view words) {
  return std::ranges::count(text::words_of(words), word) > 0;
}

// PULSE(low high delay rise fall width period count)
SourceShape pulse_shape(Arguments given, const Card& card) {
  if (given.size() < 2 || given.size() > 8) card.refuse("PULSE takes 2 to 8 values");
  const bool returns = given.size() > 5;
  given.resize(8);
  if (*std::min_element(given.begin() + 3, given.end()) < 0) {
    card.refuse("the durations of PULSE cannot be negative");
  }
  const double delay = given[2];
  const double risen = delay + given[3];
  SourceShape shape{.corners = {{delay, given[0]}, {risen, given[1]}}};
  if (!returns) return shape;
  shape.corners.push_back({risen + given[5], given[1]});
  shape.corners.push_back({risen + given[5] + given[4], given[0]});
  shape.repeat_from = delay;
  shape.period = given[6];
  if (shape.period > 0 && given[7] > 0) shape.repeat_until = delay + given[7] * shape.period;
  return shape;
}

// SIN(offset amplitude frequency delay damping phase)
SourceShape sine_shape(Arguments given, const Card& card) {
  if (given.size() < 3 || given.size() > 6) card.refuse("SIN takes 3 to 6 values");
  given.resize(6);
  if (given[2] == 0 && given[1] != 0) card.refuse("SIN needs a frequency that is not zero");
  return {.corners = {{0, given[0]}},
          .sine = {given[1], given[2], given[3], given[4], given[5] * kPi / 180}};
}

// PWL(time value ...) r=time td=delay
SourceShape piecewise_shape(const Arguments& given, const Card& card, Scope& scope) {
  if (given.empty() || given.size() % 2 != 0) card.refuse("PWL takes pairs of time and value");
  const double delay = option_of(card, "td", 0, scope);
  SourceShape shape{.corners = {}};
  for (std::size_t n = 0; n < given.size(); n += 2) {
    if (n > 0 && given[n] < given[n - 2]) {
      card.refuse(fmt::format("the times of PWL fall, at {:g} s", given[n]));
    }
    shape.corners.push_back({given[n] + delay, given[n + 1]});
  }
  const double from = option_of(card, "r", -1, scope);
  if (from < 0) return shape;
  shape.repeat_from = from + delay;
  shape.period = shape.corners.back().time - shape.repeat_from;
  if (shape.period <= 0) card.refuse("PWL must repeat from before its last time");
  return shape;
}

// The values after each keyword. Those before any keyword are DC.
std::map<std::string, Arguments> arguments_of(const Card& card, Scope& scope) {
  std::map<std::string, Arguments> arguments;
  std::string keyword = "dc";
  for (std::size_t n = 3; n < card.words.size(); ++n) {
    const std::string& word = card.words[n];
    if (const std::optional<double> number = scaled_number(word)) {
      arguments[keyword].push_back(*number);
    } else if (is_among(word, "exp sffm am trnoise trrandom repeat file portnum external")) {
      card.refuse(fmt::format("{} is not supported; use DC, PULSE, SIN or PWL", text::shown(word)));
    } else if (is_among(word, "dc ac distof1 distof2 pulse sin sine pwl")) {
      keyword = word == "sine" ? "sin" : word;
      if (!arguments.try_emplace(keyword).second) card.refuse(keyword + " is given twice");
    } else {
      arguments[keyword].push_back(scope.evaluate(word, card));
    }
  }
  return arguments;
}

}  // namespace

SourceShape read_shape(const Card& card, Scope& scope) {
  std::map<std::string, Arguments> given = arguments_of(card, scope);
  if (given.count("pulse") + given.count("sin") + given.count("pwl") > 1) {
    card.refuse("it has more than one of PULSE, SIN and PWL");
  }
  if (given.contains("pwl")) return piecewise_shape(given["pwl"], card, scope);
  if (card.assigned("r") != nullptr || card.assigned("td") != nullptr) {
    card.refuse("only PWL takes r= and td=");
  }
  if (given.contains("pulse")) return pulse_shape(given["pulse"], card);
  if (given.contains("sin")) return sine_shape(given["sin"], card);
  Arguments& constant = given["dc"];
  if (const std::string* value = card.assigned("dc")) {
    constant.push_back(scope.evaluate(*value, card));
  }
  if (constant.size() > 1) card.refuse("DC takes one value");
  return {.corners = {{0, constant.empty() ? 0 : constant[0]}}};
}

}  // namespace yeescope::spice
