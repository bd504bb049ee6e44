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

}  // namespace

QString describe_ending(Ending ending) {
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
  const double simulated = static_cast<double>(summary.steps) * summary.time_step;
  QString html = "<h3>" + run.name.toHtmlEscaped() + "</h3><table cellspacing='4'>";
  html += summary_row("Ended", describe_ending(summary.ended_by));
  if (!summary.divergence.empty()) html += summary_row("Cause", summary.divergence.c_str());
  html += summary_row("Energy left",
                      engineering(decibels(summary.energy_ratio, true), "dB", 3) + " of its peak");
  html += summary_row("Steps",
                      QString("%1 of %2, which is %3")
                          .arg(format_count(summary.steps), engineering(summary.time_step, "s"),
                               engineering(simulated, "s")));
  html += summary_row("Cells", format_count(summary.cells));
  html += run.result.swept().empty()
              ? summary_row("Shards", QString::number(run.result.shard_count()))
              : summary_row("Runs", QString::number(run.result.runs().size()));
  html += summary_row("Took", QString("%1 to set up, %2 to step, %3 to write")
                                  .arg(format_duration(summary.setup_seconds),
                                       format_duration(summary.stepping_seconds),
                                       format_duration(summary.output_seconds)));
  html += summary_row("Speed", engineering(summary.cells_per_second(), "cell/s", 3));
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
