#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "scene/spelling.h"
#include "yeescope/error.h"

namespace yeescope {

template <class Named>
std::vector<std::string> names_in(const std::vector<Named>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Named::name);
  return names;
}

/// Throws `InputError` at `place`, with the nearest name, if there is no such item.
template <class Named>
const Named& find_named(const std::vector<Named>& items, const char* noun, const std::string& name,
                        const std::string& place) {
  const auto found = std::ranges::find(items, name, &Named::name);
  if (found == items.end()) throw InputError(place, unknown_name(noun, name, names_in(items)));
  return *found;
}

}  // namespace yeescope
