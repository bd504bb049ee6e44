#pragma once

namespace yeescope::gui {

class MainWindow;

/// Adds the run panel and the results to a window, and connects them to its document and views.
void attach_runs(MainWindow& window);

}  // namespace yeescope::gui
