#pragma once

#include "preview/latest_job.h"
#include "results/pattern.h"
#include "results/result_page.h"
#include "results/run_list.h"

class QDoubleSpinBox;

namespace yeescope::gui {

class LobeView;

/// A far field, in whatever directions the view needs. They are worked out from the stored surface,
/// off the GUI thread.
class PatternPage : public ResultPage {
 public:
  PatternPage();

  /// The first run must have the far field. Of the others, those that have it are overlaid on cuts.
  void show_pattern(const std::vector<const OpenRun*>& runs, const std::string& name);
  [[nodiscard]] QByteArray csv() const override;
  [[nodiscard]] const Table* table() const override {
    return layout_ ? tables_.front().table.get() : nullptr;
  }
  /// Whether it shows what was last asked for.
  [[nodiscard]] bool is_settled() const { return job_.is_idle(); }

 private:
  enum class View : std::uint8_t { polar, straight, surface, map };
  struct Source {
    QString run;
    Result result;
    FarFieldInfo info;
  };

  [[nodiscard]] View view() const;
  [[nodiscard]] bool shows_cuts() const { return view() <= View::straight; }
  [[nodiscard]] Cuts cuts() const;
  // Each of these is followed by those after it.
  void work_out();
  void take_tables(std::vector<RunTable> tables);
  void draw();

  std::vector<Source> sources_;
  std::vector<RunTable> tables_;
  std::optional<TableLayout> layout_;
  PolarChart* polar_;
  CurveChart* straight_;
  LobeView* surface_;
  MapChart* map_;
  QComboBox* view_;
  QComboBox* frequency_;
  QComboBox* quantity_;
  QComboBox* scale_;
  QComboBox* cut_;
  QDoubleSpinBox* angle_;
  QLabel* efficiency_;
  LatestJob job_;
};

}  // namespace yeescope::gui
