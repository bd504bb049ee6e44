#include "results/results_view.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QListView>
#include <QSplitter>
#include <QToolButton>

#include "forms/icons.h"
#include "forms/labels.h"
#include "results/field_page.h"
#include "results/pattern_page.h"
#include "results/result_actions.h"
#include "results/summary_page.h"
#include "results/table_page.h"
#include "yeescope/wall.h"

namespace yeescope::gui {
namespace {

// A far field is also a table, of the same name.
constexpr QLatin1String kPatternMark(": pattern");

}  // namespace

ResultsView::ResultsView()
    : list_(new QListView),
      item_(new QComboBox),
      notice_(notice_label("result_notice")),
      pages_(new QStackedWidget),
      summary_(new SummaryPage),
      table_(new TablePage),
      field_(new FieldPage),
      pattern_(new PatternPage) {
  for (QWidget* each : std::array<QWidget*, 4>{summary_, table_, field_, pattern_}) {
    pages_->addWidget(each);
  }
  auto* main = new QWidget;
  auto* column = new QVBoxLayout(main);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(make_bar());
  column->addWidget(notice_);
  column->addWidget(pages_, 1);
  auto* splitter = new QSplitter;
  splitter->addWidget(make_side());
  splitter->addWidget(main);
  splitter->setStretchFactor(1, 1);
  splitter->setChildrenCollapsible(false);
  splitter->setSizes({210, 500});
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(splitter);

  judging_.setSingleShot(true);
  judging_.setInterval(200);
  connect(&judging_, &QTimer::timeout, this, [this] {
    if (!runs_.runs().empty()) runs_.set_scene(scene_text_, scene_folder_);
  });
  // A file that the scene names may have been changed in another program.
  connect(qApp, &QApplication::applicationStateChanged, &judging_, qOverload<>(&QTimer::start));
  // Queued, since the list reports a row's removal before it is done.
  connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          &ResultsView::choose_run, Qt::QueuedConnection);
  connect(item_, &QComboBox::currentIndexChanged, this, &ResultsView::show_item);
  connect(&runs_, &RunList::dataChanged, this,
          [this](auto /*first*/, auto /*last*/, const QList<int>& roles) {
            roles.contains(Qt::CheckStateRole) ? show_item() : show_notice();
          });
  choose_run();
}

void ResultsView::set_scene(const std::string& text, const std::filesystem::path& folder) {
  scene_text_ = text;
  scene_folder_ = folder;
  judging_.start();
}

bool ResultsView::open_result(const std::filesystem::path& folder) {
  try {
    runs_.open(folder);
  } catch (const std::exception& error) {
    show_warning(this, "Open result", error.what());
    return false;
  }
  list_results({});
  emit opened();
  return true;
}

void ResultsView::list_results(const std::vector<std::filesystem::path>& folders) {
  for (const std::filesystem::path& folder : folders) {
    try {
      runs_.open(folder);
    } catch (const std::exception&) {
      continue;  // such as the folder of a run that is still going
    }
  }
  runs_.set_scene(scene_text_, scene_folder_);
  list_->selectionModel()->setCurrentIndex(runs_.index(0), QItemSelectionModel::ClearAndSelect);
  choose_run();
}

void ResultsView::browse() {
  const OpenRun* run = current_run();
  const std::filesystem::path start =
      run != nullptr ? run->result.folder().parent_path() : scene_folder_;
  const QString folder = QFileDialog::getExistingDirectory(this, "Open a result folder",
                                                           QString::fromStdString(start));
  if (!folder.isEmpty()) open_result(folder.toStdString());
}

ResultPage& ResultsView::page() const { return *static_cast<ResultPage*>(pages_->currentWidget()); }

void ResultsView::showEvent(QShowEvent* /*event*/) { judging_.start(); }

const OpenRun* ResultsView::current_run() const {
  const QModelIndex index = list_->currentIndex();
  return index.isValid() ? &runs_.runs().at(index.row()) : nullptr;
}

// An item's data is the index of the page that shows it.
void ResultsView::choose_run() {
  const OpenRun* run = current_run();
  QList<std::pair<QString, QVariant>> items;
  if (run != nullptr) {
    for (const FarFieldInfo& far : run->result.far_fields()) {
      items.emplaceBack(QString::fromStdString(far.name) + kPatternMark, pages_->indexOf(pattern_));
    }
    for (const std::string& name : run->result.table_names()) {
      if (run->result.summary().room && name == kWallNodesTable) continue;  // it is no curve
      items.emplaceBack(name.c_str(), pages_->indexOf(table_));
    }
    for (const ArrayInfo& array : run->result.arrays()) {
      items.emplaceBack(array.name.c_str(), pages_->indexOf(field_));
    }
    items.emplaceBack("Summary of the run", pages_->indexOf(summary_));
  }
  offer(*item_, items);
  for (int n = 0; n < item_->count(); ++n) {
    item_->setItemIcon(
        n, icon(std::array{"list", "plot", "field_map", "pattern"}.at(item_->itemData(n).toInt())));
  }
  for (QWidget* widget : need_a_run_) widget->setEnabled(run != nullptr);
  show_item();
}

void ResultsView::show_item() {
  const OpenRun* run = current_run();
  pages_->setCurrentIndex(run != nullptr ? item_->currentData().toInt() : 0);
  for (const ResultPage* each : pages_->findChildren<ResultPage*>()) {
    each->controls()->setVisible(each == &page());
  }
  show_notice();
  const std::string name = item_->currentText().toStdString();
  if (run == nullptr) {
    summary_->show_message("No results yet.\n\nRun the scene (F5), or open a result folder.");
  } else if (&page() == table_ || &page() == pattern_) {
    std::vector shown{run};
    for (const OpenRun& other : runs_.runs()) {
      if (other.overlaid && &other != run) shown.push_back(&other);
    }
    &page() == table_
        ? table_->show_table(shown, name)
        : pattern_->show_pattern(shown, name.substr(0, name.size() - kPatternMark.size()));
  } else if (&page() == field_) {
    const auto differs = [&](const char* key) { return run->changes.contains(key); };
    const bool has_moved =
        run->scene.empty() ||
        std::ranges::any_of(std::array{"objects", "room", "parameters", "units"}, differs);
    field_->show_array(*run, name, has_moved ? nullptr : drawing_);
  } else {
    summary_->show_run(*run);
  }
}

void ResultsView::show_notice() {
  const OpenRun* run = current_run();
  QStringList lines;
  if (run != nullptr) {
    const Summary& summary = run->result.summary();
    if (run->scene.empty()) {
      lines << "Its scene.json cannot be read, so it may be stale.";
    } else if (!run->changes.empty()) {
      lines << "Stale: the scene now differs in " + run->changes.join(", ") + ".";
    }
    if (is_unfinished_sweep(run->result)) {
      lines << "The sweep is unfinished, and these are its runs so far.";
    } else if (summary.room && summary.ended_by != Ending::decay) {
      lines << describe_ending(summary.ended_by, true) + "; see the summary.";
    } else if (summary.ended_by == Ending::divergence && !run->result.swept().empty()) {
      lines << "Runs whose fields diverged are left out; see the summary.";
    } else if (summary.ended_by == Ending::divergence) {
      lines << "The fields diverged, so these values mean nothing; see the summary.";
    } else if (summary.ended_by >= Ending::limit) {
      lines << describe_ending(summary.ended_by) + ", so its spectra are not final.";
    } else if (summary.warnings.size() == 1) {
      lines << "The run gave a warning; see its summary.";
    } else if (!summary.warnings.empty()) {
      lines << QString("The run gave %1 warnings; see its summary.").arg(summary.warnings.size());
    }
  }
  notice_->setText(lines.join(' '));
  notice_->setVisible(!lines.empty());
  resume_->setVisible(run != nullptr &&
                      (run->result.has_checkpoint() || is_unfinished_sweep(run->result)));
}

}  // namespace yeescope::gui
