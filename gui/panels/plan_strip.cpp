#include "panels/plan_strip.h"

#include <algorithm>

#include "forms/labels.h"
#include "plot/engineering.h"

namespace yeescope::gui {

PlanStrip::PlanStrip(const Preview& preview) : preview_(&preview) {
  setTextFormat(Qt::RichText);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  setWordWrap(true);
  setContentsMargins(6, 0, 6, 0);
  connect(&preview, &Preview::planned, this, &PlanStrip::show_plan);
  // The figures are greyed while they are those of an older scene.
  connect(&preview, &Preview::drawn, this, [this] { setEnabled(false); });
}

// A long cause takes a second line.
void PlanStrip::fit_lines() {
  setMinimumHeight(0);
  setFixedHeight(
      std::clamp(heightForWidth(width()), fontMetrics().height(), 2 * fontMetrics().height() + 4));
}

void PlanStrip::resizeEvent(QResizeEvent* /*event*/) { fit_lines(); }

void PlanStrip::show_plan() {
  setEnabled(true);
  if (!preview_->plan()) {
    setText(preview_->is_settled() ? "There is no grid until the errors are mended." : "Planning…");
    setToolTip({});
    return;
  }
  const Plan& plan = *preview_->plan();
  const PlanConfig& config = plan.config();
  QStringList memory;
  for (std::size_t n = 0; n < config.devices.size(); ++n) {
    memory << format_bytes(double(plan.workspace_size(n))) + " on " +
                  qt_text(config.devices[n].name());
  }
  if (const auto& wall = config.wall) {
    setText(QString("<b>Wall</b> %1 patches of order %2 = %3 nodes, %4 a wavelength "
                    "&nbsp;&nbsp;&nbsp; <b>Memory</b> %5")
                .arg(wall->patches)
                .arg(wall->order)
                .arg(format_count(config.cells),
                     QString::number(wall->nodes_per_wavelength, 'f', 1), memory.join(", ")));
    fit_lines();
    setToolTip({});
    return;
  }
  const QString cells = QString("%1 × %2 × %3 = %4")
                            .arg(config.grid[0])
                            .arg(config.grid[1])
                            .arg(config.grid[2])
                            .arg(format_count(config.cells));
  const QStringList parts{"<b>Cells</b> " + cells, "<b>Memory</b> " + memory.join(", "),
                          "<b>Time step</b> " + engineering(config.time_step, "s") + ", set by " +
                              qt_text(config.time_step_cause).toHtmlEscaped()};
  setText(parts.join(" &nbsp;&nbsp;&nbsp; "));
  fit_lines();
  setToolTip(parts.join("<br>") + "<br>Cells include the absorbing layers.");
}

}  // namespace yeescope::gui
