#pragma once

#include <optional>

namespace yeescope {

/// What an earlier stage has made sure of.
template <class T>
const T& present(const std::optional<T>& value) {
  if (!value) throw std::bad_optional_access();
  return *value;
}

}  // namespace yeescope
