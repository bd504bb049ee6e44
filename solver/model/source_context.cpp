#include "model/source_context.h"

#include <algorithm>
#include <utility>

#include "formats/degrees.h"

namespace yeescope {

void SourceContext::begin(Source next, std::string its_path) {
  current = std::move(next);
  number = static_cast<int>(sources.paths.size());
  sources.paths.push_back(std::move(its_path));
}

int SourceContext::plain_signal(Field field, double degrees) {
  const auto [signal, is_new] = plain_signals[field].emplace(
      cos_sin_degrees(source().phase + degrees), sources.signals.size());
  if (is_new && field == kElectric) sources.signals.push_back(signal->first);
  if (is_new && field == kMagnetic) {
    // Half a step's delay has no meaning at Nyquist's frequency.
    const auto respond = [step = time_step, top = band.high](double f, auto responses) {
      responses[0] =
          half_step_earlier(f, step) * roll_off(f, std::max(top, 0.2 / step), 0.5 / step);
    };
    filtered_signals({.count = 1, .respond = respond}, degrees);
  }
  return signal->second;
}

int SourceContext::filtered_signals(FilterBank bank, double degrees) {
  bank.first = static_cast<int>(sources.signals.size());
  bank.path = path();
  sources.signals.resize(bank.first + bank.count, cos_sin_degrees(source().phase + degrees));
  return sources.filters.emplace_back(std::move(bank)).first;
}

}  // namespace yeescope
