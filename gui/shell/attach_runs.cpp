#include "shell/attach_runs.h"

#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QTabWidget>
#include <QToolBar>
#include <QToolButton>

#include "forms/icons.h"
#include "launch/run_folders.h"
#include "launch/run_panel.h"
#include "results/results_view.h"
#include "shell/main_window.h"

namespace yeescope::gui {
namespace {

// The window closes by itself once the results are written.
bool may_close(MainWindow& window, RunPanel& panel) {
  if (!panel.running()) return true;
  QMessageBox question(QMessageBox::Question, "Close",
                       "A run is still going. Stop it, and keep its results so far?",
                       QMessageBox::Cancel, &window);
  QPushButton* stop = question.addButton("Stop and close", QMessageBox::AcceptRole);
  stop->setObjectName("stop_and_close");
  question.exec();
  if (question.clickedButton() != stop) return false;
  if (!panel.running()) return true;
  const auto once =
      static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection);
  QObject::connect(&panel, &RunPanel::ended, &window, &QWidget::close, once);
  if (!panel.stopping()) panel.stop_action()->trigger();
  return false;
}

void add_run_commands(MainWindow& window, const RunPanel& panel, ResultsView& results) {
  QMenu& menu = window.run_menu();
  menu.addActions(
      {panel.run_action(), panel.rerun_action(), panel.stop_action(), panel.resume_action()});
  menu.addSeparator();
  menu.addAction(icon("open"), "&Open result…", &results, &ResultsView::browse);
  menu.addAction(icon("materials"), "&Material data and fits…", &window,
                 &MainWindow::plot_material);
  QToolBar& bar = window.run_toolbar();
  bar.addActions({panel.run_action(), panel.rerun_action(), panel.stop_action()});
  qobject_cast<QToolButton*>(bar.widgetForAction(panel.run_action()))
      ->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

void follow_document(const Document& document, RunPanel& panel, ResultsView& results) {
  auto follow = [&, listed = std::filesystem::path()]() mutable {
    const SceneSource scene{document.text(), document.folder(), document.file()};
    panel.set_scene(scene);
    results.set_scene(scene.text, scene.folder);
    if (std::exchange(listed, scene.file) != scene.file && !scene.file.empty()) {
      results.list_results(earlier_runs(scene));
    }
  };
  follow();
  QObject::connect(&document, &Document::changed, &panel, follow);
  QObject::connect(&document, &Document::replaced, &panel, &RunPanel::forget_choices);
}

}  // namespace

void attach_runs(MainWindow& window) {
  auto* panel = new RunPanel;
  auto* results = new ResultsView;
  QTabWidget* tabs = &window.tabs();
  Viewport* viewport = &window.viewport();
  window.add_bottom_dock(panel);
  tabs->addTab(results, "Results");
  add_run_commands(window, *panel, *results);
  follow_document(window.document(), *panel, *results);
  window.add_close_guard([&window, panel] { return may_close(window, *panel); });

  QObject::connect(&window.preview(), &Preview::drawn, results,
                   [&window, results] { results->set_drawing(window.preview().drawing()); });
  QObject::connect(panel, &RunPanel::target_chosen, &window, &MainWindow::set_target);
  QObject::connect(panel, &RunPanel::launched, tabs, [=] { tabs->setCurrentIndex(0); });
  QObject::connect(panel, &RunPanel::frame_arrived, viewport, &Viewport::show_frame);
  QObject::connect(panel, &RunPanel::ended, viewport, &Viewport::clear_frame);
  QObject::connect(panel, &RunPanel::result_ready, results, &ResultsView::open_result);
  QObject::connect(results, &ResultsView::opened, tabs, [=] { tabs->setCurrentWidget(results); });
  QObject::connect(results, &ResultsView::resume_requested, panel, &RunPanel::resume);
}

}  // namespace yeescope::gui
