#include "results/summary_page.h"

#include <QTextBrowser>

#include "plot/engineering.h"
#include "yeescope/insitu.h"

namespace yeescope::gui {
namespace {

QString summary_row(const char* label, const QString& text) {
  return QString("<tr><td style='color:#5b6775; padding-right:14px; white-space:nowrap'>") + label +
         "</td><td>" + text.toHtmlEscaped() + "</td></tr>";
}

QString stepping_rows(const Summary& summary) {
  const double simulated = static_cast<double>(summary.steps) * summary.time_step;
  return summary_row("Energy left",
                     engineering(decibels(summary.energy_ratio, true), "dB", 3) + " of its peak") +
         summary_row("Steps",
                     QString("%1 of %2, which is %3")
                         .arg(format_count(summary.steps), engineering(summary.time_step, "s"),
                              engineering(simulated, "s"))) +
         summary_row("Cells", format_count(summary.cells)) +
         summary_row("Speed", engineering(summary.cells_per_second(), "cell/s", 3));
}

QString room_rows(const Summary& summary, const RoomSummary& room) {
  const auto rough = [](double value) { return QString::number(value, 'g', 2); };
  QString rows = summary_row("Iterations", format_count(summary.steps) + ", to a residual of " +
                                               rough(summary.energy_ratio)) +
                 summary_row("Energy balance", "off by " + rough(room.energy_balance));
  if (room.wall_error && room.interior_error) {
    rows += summary_row("Self-test", "off by " + rough(*room.wall_error) + " on the wall, and " +
                                         rough(*room.interior_error) + " within");
  }
  return rows + summary_row("Nodes", format_count(summary.cells)) +
         summary_row("Speed", engineering(room.product_seconds, "s", 3) + " a product");
}

}  // namespace

QString describe_ending(Ending ending, bool of_room) {
  if (of_room && ending == Ending::decay) return "The solution converged";
  if (of_room && ending == Ending::divergence) return "The solution did not converge";
  static constexpr std::array kWords{"The energy decayed",   "The steps were done",
                                     "The time was reached", "The step limit was reached",
                                     "It was stopped early", "The fields diverged"};
  static_assert(kWords.size() == kEndingNames.size());
  return kWords[static_cast<std::size_t>(ending)];
}

SummaryPage::SummaryPage() : text_(new QTextBrowser) {
  text_->setObjectName("summary");
  text_->setFrameShape(QFrame::NoFrame);
  text_->document()->setDocumentMargin(12);
  addWidget(text_);
}

void SummaryPage::show_run(const OpenRun& run) {
  const Summary& summary = run.result.summary();
  QString html = "<h3>" + run.name.toHtmlEscaped() + "</h3><table cellspacing='4'>";
  html += summary_row("Ended", describe_ending(summary.ended_by, summary.room.has_value()));
  if (!summary.divergence.empty()) html += summary_row("Cause", summary.divergence.c_str());
  html += summary.room ? room_rows(summary, *summary.room) : stepping_rows(summary);
  html += run.result.swept().empty()
              ? summary_row("Shards", QString::number(run.result.shard_count()))
              : summary_row("Runs", QString::number(run.result.runs().size()));
  html += summary_row("Took", QString("%1 to set up, %2 to solve, %3 to write")
                                  .arg(format_duration(summary.setup_seconds),
                                       format_duration(summary.stepping_seconds),
                                       format_duration(summary.output_seconds)));
  html += summary_row("Folder", QString::fromStdString(run.result.folder()));
  for (const std::string& warning : summary.warnings) {
    html += summary_row("Warning", warning.c_str());
  }
  text_->setHtml(html + "</table>");
  if (const QImage still(QString::fromStdString(run.result.folder() / kRenderedStill));
      !still.isNull()) {
    QTextCursor end(text_->document());
    end.movePosition(QTextCursor::End);
    end.insertImage(still.scaledToWidth(std::min(std::max(width() - 50, 200), still.width()),
                                        Qt::SmoothTransformation));
  }
  setCurrentWidget(text_);
}

}  // namespace yeescope::gui
