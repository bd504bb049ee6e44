#include "adaptor/display.h"

#include <vtkPVVersion.h>

#if PARAVIEW_VERSION_MAJOR < 6
#include <X11/Xlib.h>
#endif

namespace yeescope::catalyst {

bool can_render() {
#if PARAVIEW_VERSION_MAJOR < 6
  // DISPLAY may name a server that is gone, as it does in a terminal that outlived its login.
  Display* display = XOpenDisplay(nullptr);
  if (display == nullptr) return false;
  XCloseDisplay(display);
#endif
  return true;
}

}  // namespace yeescope::catalyst
