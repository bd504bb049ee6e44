#include "shell/main_window.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDir>
#include <QDockWidget>
#include <QMenuBar>
#include <QRegularExpression>
#include <QScreen>
#include <QSettings>
#include <QStatusBar>
#include <QTabWidget>
#include <QToolTip>
#include <QVBoxLayout>

#include "forms/icons.h"
#include "forms/labels.h"
#include "modes/mode_view.h"
#include "panels/parameter_table.h"
#include "panels/plan_strip.h"
#include "panels/problem_list.h"
#include "panels/property_panel.h"
#include "panels/scene_tree.h"
#include "panels/text_page.h"
#include "results/material_dialog.h"
#include "shell/attach_runs.h"
#include "viewport/section_view.h"

namespace yeescope::gui {

MainWindow::MainWindow()
    : tabs_(new QTabWidget),
      viewport_(new Viewport(document_, preview_)),
      section_(new SectionView(document_, preview_)),
      text_(new TextPage(document_)),
      tree_(new SceneTree(document_, preview_)),
      properties_(new PropertyPanel(document_, preview_)),
      parameters_(new ParameterTable(document_)) {
  tabs_->setDocumentMode(true);
  tabs_->addTab(viewport_, "3D view");
  tabs_->addTab(section_, "Grid section");
  tabs_->addTab(new ModeView(document_, preview_), "Modes");
  tabs_->addTab(text_, "JSON");
  setCentralWidget(tabs_);
  resize(screen()->availableSize().boundedTo({1920, 1080}));
  add_docks();
  statusBar()->addPermanentWidget(new PlanStrip(preview_), 1);
  statusBar()->setSizeGripEnabled(false);

  QToolBar* toolbar = addToolBar("Scene");
  add_file_menu(*toolbar);
  add_edit_menus(*toolbar);
  add_view_menu();
  run_menu_ = menuBar()->addMenu("&Run");
  run_toolbar_ = addToolBar("Run");
  add_help_menu();
  for (QToolBar* bar : {toolbar, run_toolbar_}) {
    bar->setObjectName(bar->windowTitle() + " toolbar");
    bar->setMovable(false);
    bar->setIconSize({20, 20});
  }

  connect(&document_, &Document::changed, this, &MainWindow::show_title);
  connect(&preview_, &Preview::planned, this, &MainWindow::show_problem_count);
  qApp->installEventFilter(this);
  document_.reset(empty_templates().front().text, QDir::current().filesystemPath());
  attach_runs(*this);

  first_layout_ = saveState();
  // A window of the screen's size has no room for its frame, which would push the status bar off.
  const bool is_restored = restoreGeometry(QSettings().value("window/geometry").toByteArray());
  if (!is_restored && height() == screen()->availableSize().height()) {
    setWindowState(Qt::WindowMaximized);
  }
  restoreState(QSettings().value("window/layout").toByteArray());
}

// The widgets refer to the members, which would otherwise go first.
MainWindow::~MainWindow() {
  qApp->removeEventFilter(this);
  hide();
  qDeleteAll(findChildren<QDockWidget*>());
  delete takeCentralWidget();
}

QDockWidget* MainWindow::add_dock(const QString& title, Qt::DockWidgetArea area, QWidget* content) {
  auto* dock = new QDockWidget(title);
  dock->setObjectName(title);
  dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
  dock->setWidget(content);
  addDockWidget(area, dock);
  return dock;
}

QWidget* MainWindow::tree_page() {
  auto* filter = new QLineEdit;
  filter->setObjectName("filter");
  filter->setPlaceholderText("Filter");
  filter->setToolTip("Show only the items with this in their name, type or material");
  filter->setClearButtonEnabled(true);
  connect(filter, &QLineEdit::textChanged, tree_, &SceneTree::set_filter);
  auto* bar = new QToolBar;
  bar->setIconSize({16, 16});
  bar->addWidget(filter);
  for (const char* name : {"duplicate", "up", "down", "delete"}) {
    bar->addAction(edits_.findChild<QAction*>(name));
  }
  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(bar);
  layout->addWidget(tree_);
  return page;
}

void MainWindow::add_docks() {
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  setTabPosition(Qt::BottomDockWidgetArea, QTabWidget::North);
  auto* problems = new ProblemList(document_, preview_);
  QDockWidget* tree = add_dock("Scene", Qt::LeftDockWidgetArea, tree_page());
  QDockWidget* parameters = add_dock("Parameters", Qt::LeftDockWidgetArea, parameters_);
  QDockWidget* properties = add_dock("Properties", Qt::RightDockWidgetArea, properties_);
  problems_dock_ = add_dock("Problems", Qt::BottomDockWidgetArea, problems);
  problems_dock_->setTitleBarWidget(new QWidget);  // Its tab names it.
  const int spare = std::max(0, width() - 1366) / 10;
  resizeDocks({tree, properties}, {280 + spare, 320 + spare}, Qt::Horizontal);
  resizeDocks({tree, parameters}, {520, 150}, Qt::Vertical);
  resizeDocks({problems_dock_}, {130}, Qt::Vertical);

  const auto rename = [this, properties] {
    properties->show();
    if (!document_.selection().empty()) {
      properties_->focus_field(child_of(document_.selection().back(), "name"));
    }
  };
  connect(tree_, &SceneTree::rename_wanted, this, rename);
  connect(&edits_, &EditActions::rename_wanted, this, rename);
  connect(properties_, &PropertyPanel::plot_wanted, this, &MainWindow::plot_material);
  connect(problems, &ProblemList::chosen, this, &MainWindow::go_to);
  connect(parameters_, &ParameterTable::refused, this, [this](const QString& reason) {
    QToolTip::showText(parameters_->mapToGlobal(QPoint()), plain_tip(reason), parameters_);
  });
}

void MainWindow::add_bottom_dock(QDockWidget* dock) {
  dock->setTitleBarWidget(new QWidget);
  addDockWidget(Qt::BottomDockWidgetArea, dock);
  tabifyDockWidget(problems_dock_, dock);
  problems_dock_->raise();
  connect(
      dock, &QDockWidget::visibilityChanged, this,
      [this, dock](bool is_visible) {
        constexpr int kRoomy = 195;
        if (is_visible && dock->height() < kRoomy - 30) resizeDocks({dock}, {kRoomy}, Qt::Vertical);
      },
      Qt::QueuedConnection);
}

void MainWindow::plot_material() {
  auto* dialog = new MaterialDialog(document_.text(), document_.folder(), this);
  const Document::Selection& selection = document_.selection();
  if (!selection.empty() && is_item(selection.back())) {
    const JsonPath& item = selection.back();
    const std::string used = text_of(value_at(document_.json(), child_of(item, "material")));
    dialog->choose(qt_text(item[0] == "materials" ? item[1] : used));
  }
  dialog->open();
}

void MainWindow::show_title() {
  setWindowTitle(files_.scene_name().replace("[*]", "[*][*]") + "[*] – Yeescope");
  setWindowModified(document_.is_modified());
}

void MainWindow::show_problem_count() {
  const std::size_t count = preview_.problems().size();
  problems_dock_->setWindowTitle(count == 0 ? "Problems" : QString("Problems (%1)").arg(count));
}

void MainWindow::go_to(const Problem& problem) {
  if (document_.json().is_null()) {
    static const QRegularExpression line_number("at line (\\d+)");
    tabs_->setCurrentWidget(text_);
    text_->go_to_line(line_number.match(problem.cause).captured(1).toInt());
  } else if (!problem.path.empty() && problem.path[0] == "parameters") {
    parameters_->parentWidget()->show();
    parameters_->focus_parameter(problem.path.back());
  } else if (const JsonPath page = page_of(problem.path); tree_->row_of(page) != nullptr) {
    document_.select({page});
    properties_->focus_field(problem.path);
  }
}

void MainWindow::commit_typing() {
  QWidget* focus = focusWidget();
  if (auto* line = qobject_cast<FieldLine*>(focus)) line->commit();
  if (focus != parameters_ && parameters_->isAncestorOf(focus)) parameters_->setFocus();
  text_->commit();
}

// Menus, tool buttons and shortcuts leave the focus where it is, but must act on what was typed.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
  const bool is_press = event->type() == QEvent::MouseButtonPress &&
                        (qobject_cast<QToolButton*>(watched) != nullptr || watched == menuBar());
  if (is_press || event->type() == QEvent::Shortcut) commit_typing();
  return QMainWindow::eventFilter(watched, event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  commit_typing();
  const auto allows = [](const std::function<bool()>& guard) { return guard(); };
  event->setAccepted(std::ranges::all_of(close_guards_, allows) && files_.may_leave());
  if (!event->isAccepted()) return;
  QSettings().setValue("window/geometry", saveGeometry());
  QSettings().setValue("window/layout", saveState());
}

}  // namespace yeescope::gui
