#pragma once

#include <QTimer>

#include "document/document.h"
#include "preview/drawing.h"
#include "preview/latest_job.h"
#include "preview/planned_grid.h"

namespace yeescope::gui {

/// What the solver makes of a document, kept up to date off the GUI thread. The drawing follows
/// each edit at once, and the slower plan follows when the edits pause.
class Preview : public QObject {
  Q_OBJECT

 public:
  explicit Preview(Document& document);

  void set_target(const PlanOptions& options, const Machine& machine);

  [[nodiscard]] const std::shared_ptr<const Drawing>& drawing() const { return drawing_; }
  /// The scene as far as it could be parsed. Null until the first drawing.
  [[nodiscard]] const std::shared_ptr<const Vetting>& vetting() const { return vetting_; }
  /// Null if the scene cannot be planned.
  [[nodiscard]] const std::shared_ptr<const Plan>& plan() const { return plan_; }
  /// Null then too, and for a room.
  [[nodiscard]] const std::shared_ptr<const PlannedGrid>& grid() const { return grid_; }
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }
  /// Whether all these are those of the document as it is now.
  [[nodiscard]] bool is_settled() const;

 signals:
  /// `is_new_scene` is true for the first drawing after the document was replaced.
  void drawn(bool is_new_scene);
  void planned();

 private:
  void start_drawing();
  void start_planning();

  Document* document_;
  PlanOptions options_;
  Machine machine_ = Machine::detect_cpu();
  std::shared_ptr<Draughtsman> draughtsman_ = std::make_shared<Draughtsman>();
  std::shared_ptr<const Vetting> vetting_;
  std::shared_ptr<const Drawing> drawing_ = std::make_shared<Drawing>();
  std::shared_ptr<const Plan> plan_;
  std::shared_ptr<const PlannedGrid> grid_;
  std::vector<Problem> problems_;
  bool awaits_new_scene_ = true;
  QTimer pause_;
  LatestJob drawing_job_;
  LatestJob planning_job_;
};

}  // namespace yeescope::gui
