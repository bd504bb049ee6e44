#pragma once

#include <QTimer>

#include "results/array_slice.h"
#include "results/result_page.h"
#include "results/run_list.h"
#include "yeescope/surface.h"

class QSlider;
class QToolButton;

namespace yeescope::gui {

struct Drawing;
class SurfaceView;

/// A slice of a `fields`, `snapshots` or `material` array, or the field on a room's wall.
class FieldPage : public ResultPage {
 public:
  FieldPage();

  /// The objects of `drawing`, which may be null, are outlined.
  void show_array(const OpenRun& run, const std::string& name,
                  std::shared_ptr<const Drawing> drawing);
  [[nodiscard]] QByteArray csv() const override;

 protected:
  void hideEvent(QHideEvent* event) override;

 private:
  /// A slider under a line that names it and gives its value.
  struct Dial {
    QWidget* row;
    QLabel* label;
    QSlider* slider;
  };

  Dial add_dial(const QString& name);
  [[nodiscard]] const FieldQuantity& quantity() const;
  // Each of these is followed by those after it.
  void choose_quantity();
  void choose_normal();
  void draw();
  void draw_wall(const FieldStyle& style, const QString& when);
  FieldStyle read_style();
  void advance();

  std::optional<Result> result_;
  QString run_name_;
  ArrayInfo array_;
  std::vector<FieldQuantity> quantities_;
  std::vector<double> positions_;  ///< Along the normal.
  std::optional<PlanePlace> read_place_;
  FieldPlane plane_;
  Surface wall_;  ///< If the array is on one, `plane_` has a value for each of its points.
  std::shared_ptr<const Drawing> drawing_;
  std::vector<QLineF> outlines_;

  MapChart* map_;
  CurveChart* line_;
  SurfaceView* surface_;
  QComboBox* quantity_;
  QComboBox* part_;
  QComboBox* scale_;
  QComboBox* normal_;
  Dial position_;
  Dial frame_;
  Dial phase_;
  QToolButton* play_;
  QTimer animation_;
};

}  // namespace yeescope::gui
