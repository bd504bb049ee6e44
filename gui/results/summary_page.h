#pragma once

#include "results/result_page.h"
#include "results/run_list.h"

class QTextBrowser;

namespace yeescope::gui {

/// Such as `The energy decayed`.
QString describe_ending(Ending ending, bool of_room = false);

/// How a run went, with its warnings and the picture that it rendered.
class SummaryPage : public ResultPage {
 public:
  SummaryPage();

  void show_run(const OpenRun& run);

 private:
  QTextBrowser* text_;
};

}  // namespace yeescope::gui
