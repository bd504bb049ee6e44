#pragma once

namespace yeescope {

inline constexpr const char* kVersion = "0.1.0";

}  // namespace yeescope
