// Dipoles and uniform currents.
#pragma once

#include "model/source_context.h"

namespace yeescope {

inline bool is_impressed(const Source& source) {
  return std::holds_alternative<DipoleSource>(source.type) ||
         std::holds_alternative<CurrentSource>(source.type);
}

void add_source(const DipoleSource& dipole, SourceContext& context);
void add_source(const CurrentSource& current, SourceContext& context);

}  // namespace yeescope
