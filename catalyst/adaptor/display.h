#pragma once

namespace yeescope::catalyst {

/// Whether ParaView can open a render window. If it cannot, an attempt aborts the process.
bool can_render();

}  // namespace yeescope::catalyst
