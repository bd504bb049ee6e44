#include "fit/trial.h"

#include <algorithm>
#include <cmath>

namespace yeescope::fit {
namespace {

// A resonance far above the band acts as a constant, and would only shorten the time step.
constexpr double kHighestResonance = 5;
constexpr double kLowestResonance = 0.05;
// The pulse is strong within this factor of the band, where an undamped resonance rings for ever.
constexpr double kRingingReach = 1.45;
// A damping is this, times the band's low end, times sinh of its coordinate, so it can reach zero.
constexpr double kDampingUnit = 1e-5;
constexpr double kRelaxationReach = 30;

}  // namespace

Complex Term::at(double f) const {
  if (kind == Kind::debye) return strength / Complex(1, -f / damping);
  if (kind == Kind::drude) return -strength / Complex(f * f, f * damping);
  const double square = frequency * frequency;
  return Complex(strength * square, -f * damping * skew) / Complex(square - f * f, -f * damping);
}

Complex PoleSum::at(double f) const {
  Complex sum(constant, conduction / f);
  for (const Term& term : terms) sum += term.at(f);
  return sum;
}

template <class Function>
Column Problem::sampled(const Function& function) const {
  Column column;
  column.reserve(2 * request_->samples.size());
  for (const Sample& sample : request_->samples) {
    const Complex value = function(sample);
    column.push_back(value.real() / sample.real_scale);
    column.push_back(value.imag() / sample.imag_scale);
  }
  return column;
}

Problem::Problem(const Request& request) : request_(&request) {
  low_ = std::ranges::min(request.samples, {}, &Sample::frequency).frequency;
  high_ = std::ranges::max(request.samples, {}, &Sample::frequency).frequency;
  target_ = sampled([&](const Sample& sample) { return sample.value - request.least_constant; });
}

std::array<double, 2> Problem::limits(Kind kind, int coordinate) const {
  if (coordinate == 0) {
    if (kind != Kind::resonance) return {};
    return {std::log(kLowestResonance * low_), std::log(kHighestResonance * high_)};
  }
  if (kind == Kind::debye) {
    return {coordinate_of(low_ / kRelaxationReach), coordinate_of(high_ * kRelaxationReach)};
  }
  return {0, coordinate_of(kHighestResonance * high_)};
}

bool Problem::resonates_below_band(const Place& place) const {
  return place.kind == Kind::resonance && place.at[0] < std::log(low_);
}

double Problem::coordinate_of(double damping) const {
  return std::asinh(damping / (kDampingUnit * low_));
}

Term Problem::unit_term(const Place& place) const {
  Term term{
      .kind = place.kind, .strength = 1, .damping = kDampingUnit * low_ * std::sinh(place.at[1])};
  if (place.kind != Kind::resonance) return term;
  term.frequency = std::exp(place.at[0]);
  const double outside =
      std::max({0.0, std::log(low_) - place.at[0], place.at[0] - std::log(high_)});
  const double nearness = std::max(0.0, 1 - outside / std::log(kRingingReach));
  term.damping += request_->narrowest * term.frequency * nearness * nearness;
  return term;
}

std::vector<Place> Problem::starts() const {
  constexpr int kSpread = 24;
  const auto along = [](std::array<double, 2> ends, int n) {
    return std::lerp(ends[0], ends[1], static_cast<double>(n) / kSpread);
  };
  std::vector<Place> places;
  for (int n = 0; n <= kSpread; n += 2) {
    places.push_back({Kind::debye, {0, along(limits(Kind::debye, 1), n)}});
    if (request_->resonant) places.push_back({Kind::drude, {0, along(limits(Kind::drude, 1), n)}});
  }
  if (!request_->resonant) return places;
  const std::array band{std::log(low_), std::log(high_)};
  for (int n = 0; n <= kSpread; ++n) {
    for (const double at : {along(band, n), along(limits(Kind::resonance, 0), n)}) {
      for (const double width : {0.0, 0.1, 0.5}) {
        places.push_back({Kind::resonance, {at, coordinate_of(width * std::exp(at))}});
      }
    }
  }
  return places;
}

// Every passive resonance is a sum of Lorentz's and the most skewed one, with amounts ≥ 0.
Columns Problem::columns_of(const Place& place) const {
  Term term = unit_term(place);
  const auto value = [&](const Sample& sample) { return term.at(sample.frequency); };
  Columns columns{sampled(value)};
  if (place.kind == Kind::resonance) {
    term.skew = 1;
    columns.push_back(sampled(value));
  }
  return columns;
}

void Problem::settle(Trial& trial) const {
  trial.amounts = solve_non_negative(trial.columns, target_);
  trial.residual = remainder_of(target_, trial.columns, trial.amounts);
  trial.cost = dot(trial.residual, trial.residual);
}

Trial Problem::attempt(std::vector<Place> places) const {
  Trial trial{.places = std::move(places)};
  trial.columns = {sampled([](const Sample& /*sample*/) { return Complex(1); }),
                   sampled([&](const Sample& sample) {
                     return Complex(0, request_->conduction ? 1 / sample.frequency : 0);
                   })};
  for (const Place& place : trial.places) {
    for (Column& column : columns_of(place)) trial.columns.push_back(std::move(column));
  }
  settle(trial);
  return trial;
}

Trial Problem::extended(Trial trial, const Place& place, const Columns& columns) const {
  trial.places.push_back(place);
  trial.columns.insert(trial.columns.end(), columns.begin(), columns.end());
  settle(trial);
  return trial;
}

Outcome Problem::outcome(const Trial& trial) const {
  Outcome outcome{.sum = {request_->least_constant + trial.amounts[0], trial.amounts[1]}};
  std::size_t next = kFixedColumns;
  for (const Place& place : trial.places) {
    Term term = unit_term(place);
    term.strength = trial.amounts[next++];
    if (place.kind == Kind::resonance) term.skew = trial.amounts[next++];
    term.strength += term.skew;
    if (term.damping == 0) term.skew = 0;
    if (term.strength > 0) outcome.sum.terms.push_back(term);
  }
  double count = 0;
  for (std::size_t n = 0; n < request_->samples.size(); ++n) {
    if (!request_->samples[n].in_band) continue;
    outcome.error += std::norm(Complex(trial.residual[2 * n], trial.residual[2 * n + 1]));
    ++count;
  }
  outcome.error = std::sqrt(outcome.error / count);
  return outcome;
}

}  // namespace yeescope::fit
