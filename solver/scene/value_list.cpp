#include "scene/value_list.h"

#include <fmt/format.h>

#include <sstream>

#include "yeescope/error.h"

namespace yeescope {

void add_values(const std::string& item, const std::string& place, const char* noun,
                std::vector<double>& values) {
  constexpr int kMostValues = 100'000;
  std::istringstream text(item);
  const auto ends = [&] { return text.eof() || (text >> std::ws).eof(); };
  const auto colon = [&] { return (text >> std::ws).get() == ':'; };
  double from = 0;
  if (text >> from && ends()) {
    values.push_back(from);
    return;
  }
  double to = 0;
  int count = 0;
  if (!colon() || !(text >> to) || !colon() || !(text >> count) || !ends() || count < 2 ||
      count > kMostValues) {
    throw InputError(place, fmt::format(R"("{}" is neither {} nor FROM:TO:COUNT, with a count )"
                                        "from 2 to {}",
                                        item, noun, kMostValues));
  }
  for (int n = 0; n < count; ++n) values.push_back(from + (to - from) * n / (count - 1));
}

}  // namespace yeescope
