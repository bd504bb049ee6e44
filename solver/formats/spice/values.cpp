#include "formats/spice/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/text.h"
#include "scene/spelling.h"

namespace yeescope::spice {
namespace {

struct CardForm {
  char kind;
  std::size_t words;  // the least, with the name
  std::string_view usage;
  std::string_view options;
};

// Temperature coefficients do nothing at the nominal temperature, nor `ac` and `noisy` in time.
constexpr std::array<CardForm, 12> kForms{{
    {'r', 4, "two nodes and a resistance", "r m scale ac tc tc1 tc2 noisy"},
    {'l', 4, "two nodes and an inductance", "l m scale ic tc tc1 tc2"},
    {'c', 4, "two nodes and a capacitance", "c m scale ic tc tc1 tc2"},
    {'k', 4, "inductors and a coupling coefficient", "k"},
    {'v', 3, "two nodes and a value", "dc ac r td"},
    {'i', 3, "two nodes and a value", "dc ac r td m"},
    {'e', 6, "two nodes, two control nodes and a gain", ""},
    {'g', 6, "two nodes, two control nodes and a gain", "m"},
    {'f', 5, "two nodes, a controlling element and a gain", "m"},
    {'h', 5, "two nodes, a controlling element and a gain", ""},
    {'s', 6, "two nodes, two control nodes and a model", ""},
    {'x', 2, "nodes and a subcircuit", ""},
}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kRefusedDevices{{
    {"d", "a diode is not linear"},
    {"qjmz", "a transistor is not linear"},
    {"b", "a behavioural source is not linear"},
    {"an", "a code model is not linear"},
    {"w", "a switch that a current controls is not linear"},
    {"topy", "transmission lines are not supported: mesh the line, or give a Touchstone file"},
    {"u", "distributed lines and digital devices are not supported"},
}};

const CardForm& form_of(const Card& card) {
  const char kind = card.words[0][0];
  const auto* form = std::ranges::find(kForms, kind, &CardForm::kind);
  if (form != kForms.end()) return *form;
  for (const auto& [kinds, cause] : kRefusedDevices) {
    if (kinds.find(kind) != std::string_view::npos) card.refuse(std::string(cause));
  }
  card.refuse("it is neither an element nor a statement");
}

void refuse_behaviour(const Card& card) {
  for (const auto word : text::words_of("value vol cur poly table laplace freq chebyshev")) {
    if ((card.words.size() > 3 && card.words[3] == word) || card.assigned(word) != nullptr) {
      card.refuse(fmt::format("a behavioural source ({}) is not linear; give a plain gain", word));
    }
  }
}

void check_options(const Card& card, std::string_view options) {
  const std::vector<std::string_view> known = text::words_of(options);
  for (const auto& [name, value] : card.assignments) {
    if (std::ranges::count(known, name) > 0) continue;
    card.refuse(unknown_name("option", name, {known.begin(), known.end()}));
  }
}

// The last word, or what is assigned to the element's own letter.
double main_value(const Card& card, Scope& scope) {
  const CardForm& form = form_of(card);
  const std::string* assigned = card.assigned({&form.kind, 1});
  const std::size_t words = form.words - (assigned != nullptr ? 1 : 0);
  if (card.words.size() > words && form.kind != 'k') {
    card.refuse(fmt::format("expected only {}, but {} follows", form.usage,
                            text::shown(card.words[words])));
  }
  return scope.evaluate(assigned != nullptr ? *assigned : card.words.back(), card) *
         option_of(card, "scale", 1, scope);
}

void refuse_model(const Card& card, const Definition& definition) {
  for (const Definition* level = &definition; level != nullptr; level = level->outer) {
    for (std::size_t n = 3; n < card.words.size(); ++n) {
      if (!level->models.contains(card.words[n])) continue;
      card.refuse(fmt::format("its model {} is not supported; give the value itself",
                              text::shown(card.words[n])));
    }
  }
}

Switching read_switching(const Card& card, const Card& model, Scope& scope, double copies) {
  if (model.words[2] != "sw") {
    card.refuse(fmt::format("its model is of type {}, and only SW is supported",
                            text::shown(model.words[2])));
  }
  if (model.words.size() > 3) model.refuse("expected name=value at " + text::shown(model.words[3]));
  check_options(model, "vt vh ron roff");
  const std::string start = card.words.size() > 6 ? card.words[6] : "off";
  if (card.words.size() > 7 || (start != "on" && start != "off")) {
    card.refuse("only ON or OFF may follow the model");
  }
  const double threshold = option_of(model, "vt", 0, scope);
  const double hysteresis = std::abs(option_of(model, "vh", 0, scope));
  const Switching switching{option_of(model, "ron", 1, scope) / copies,
                            option_of(model, "roff", 1e12, scope) / copies, threshold + hysteresis,
                            threshold - hysteresis, start == "on"};
  if (switching.closed_resistance < 0 || switching.open_resistance < 0) {
    model.refuse("a switch's resistance cannot be negative");
  }
  return switching;
}

}  // namespace

void check_form(const Card& card) {
  const CardForm& form = form_of(card);
  if (card.words[0].find_first_of("efgh") == 0) refuse_behaviour(card);
  const bool assigned = form.kind != 'x' && card.assigned({&form.kind, 1}) != nullptr;
  if (card.words.size() + (assigned ? 1 : 0) < form.words) {
    card.refuse(fmt::format("expected {}", form.usage));
  }
}

double option_of(const Card& card, std::string_view name, double otherwise, Scope& scope) {
  const std::string* value = card.assigned(name);
  return value != nullptr ? scope.evaluate(*value, card) : otherwise;
}

double multiplier_of(const Card& card, Scope& scope) {
  const double multiplier = option_of(card, "m", 1, scope);
  if (multiplier <= 0) card.refuse("its multiplier m must be positive");
  return multiplier;
}

Element read_values(const Card& card, const Definition& definition, Scope& scope, double copies) {
  Element element{.kind = card.words[0][0], .place = card.place};
  const char kind = element.kind;
  if (kind == 'r' || kind == 'l' || kind == 'c') refuse_model(card, definition);
  check_options(card, form_of(card).options);
  const double own = multiplier_of(card, scope);
  const double all = own * copies;
  if (kind == 's') {
    element.switching = read_switching(card, definition.model(card.words[5], card), scope, all);
    return element;
  }
  if (kind == 'v' || kind == 'i') {
    element.shape = read_shape(card, scope);
    const double factor = kind == 'i' ? all : 1;
    for (SourceShape::Corner& corner : element.shape.corners) corner.value *= factor;
    element.shape.sine.amplitude *= factor;
    return element;
  }
  element.value = main_value(card, scope);
  // The current that controls an F or an H is already that of all the instance's copies.
  if (kind == 'r' || kind == 'l' || kind == 'h') element.value /= all;
  if (kind == 'c' || kind == 'g') element.value *= all;
  if (kind == 'f') element.value *= own;
  if (!std::isfinite(element.value)) card.refuse("its value is not finite");
  if (kind == 'k' && std::abs(element.value) > 1) {
    card.refuse(fmt::format("its coupling is {}, and must lie between -1 and 1", element.value));
  }
  if (card.assigned("ic") != nullptr) {
    element.initial = option_of(card, "ic", 0, scope) * (kind == 'l' ? copies : 1);
  }
  return element;
}

}  // namespace yeescope::spice
