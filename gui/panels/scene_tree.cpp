#include "panels/scene_tree.h"

#include <QDropEvent>
#include <QHeaderView>
#include <QScopedValueRollback>

#include "document/item_edits.h"
#include "document/relevance.h"
#include "forms/colours.h"
#include "forms/form_builder.h"
#include "forms/icons.h"
#include "forms/labels.h"
#include "panels/summaries.h"

namespace yeescope::gui {
namespace {

enum TreeColumn : std::uint8_t { kNameColumn, kSummaryColumn, kEyeColumn };
constexpr int kKeyRole = Qt::UserRole;

// Setting an icon repaints the row even if it is the same one.
void set_icon(QTreeWidgetItem& row, int column, const QIcon& picture) {
  if (row.icon(column).cacheKey() != picture.cacheKey()) row.setIcon(column, picture);
}

}  // namespace

SceneTree::SceneTree(Document& document, const Preview& preview)
    : document_(&document), preview_(&preview) {
  setColumnCount(3);
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(14);
  setSelectionMode(ExtendedSelection);
  setDragDropMode(InternalMove);
  header()->setStretchLastSection(false);
  header()->setMinimumSectionSize(16);
  header()->setSectionResizeMode(kNameColumn, QHeaderView::Stretch);
  header()->resizeSection(kSummaryColumn, fontMetrics().horizontalAdvance("0000×000×0000"));
  header()->resizeSection(kEyeColumn, 22);
  invisibleRootItem()->setFlags(Qt::ItemIsEnabled);
  // The icons would be lost on the usual dark highlight.
  QPalette colours = palette();
  colours.setColor(QPalette::Highlight, QColor(0xc4dcf8));
  colours.setColor(QPalette::HighlightedText, Qt::black);
  setPalette(colours);

  auto* settings = new QTreeWidgetItem(this, {"Scene"});
  settings->setIcon(kNameColumn, icon("scene"));
  settings->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
  for (const Key& key : scene_type().keys) {
    if (!has_own_page(key) || key.name == "parameters") continue;
    auto* row = new QTreeWidgetItem(is_collection(key) ? invisibleRootItem() : settings);
    row->setText(kNameColumn, title_of(key.name));
    row->setIcon(kNameColumn, icon(qt_text(key.name), is_collection(key) ? "list" : "settings"));
    row->setToolTip(kNameColumn, help_html(key.help));
    row->setData(kNameColumn, kKeyRole, qt_text(key.name));
    row->setForeground(kSummaryColumn, palette().placeholderText());
    row->setFlags(settings->flags().setFlag(Qt::ItemIsDropEnabled, is_collection(key)));
    branches_[key.name] = row;
  }
  QFont bold = font();
  bold.setBold(true);
  for (int n = 0; n < topLevelItemCount(); ++n) topLevelItem(n)->setFont(kNameColumn, bold);
  expandAll();

  connect(&document, &Document::changed, this, &SceneTree::show_scene);
  connect(&document, &Document::selection_changed, this, &SceneTree::show_selection);
  connect(&document, &Document::hidden_changed, this, &SceneTree::show_marks);
  connect(&preview, &Preview::planned, this, &SceneTree::show_marks);
  connect(this, &QTreeWidget::itemSelectionChanged, this, &SceneTree::take_selection);
  connect(this, &QTreeWidget::itemDoubleClicked, this, [this](QTreeWidgetItem* row, int column) {
    if (column == kNameColumn && is_item(path_of(row))) emit rename_wanted();
  });
}

const QIcon& SceneTree::cached_icon(const QString& name, const QString& fallback) {
  const auto [entry, is_new] = icons_.try_emplace(name + "/" + fallback);
  if (is_new) entry->second = name.startsWith('#') ? swatch(QColor(name)) : icon(name, fallback);
  return entry->second;
}

JsonPath SceneTree::path_of(const QTreeWidgetItem* row) {
  JsonPath path;
  for (; row != nullptr; row = row->parent()) {
    const QVariant key = row->data(kNameColumn, kKeyRole);
    if (key.isValid()) path.insert(path.begin(), key.toString().toStdString());
  }
  return path;
}

QTreeWidgetItem* SceneTree::row_of(const JsonPath& path) const {
  if (path.empty()) return topLevelItem(0);
  if (!branches_.contains(path[0])) return nullptr;
  QTreeWidgetItem* branch = branches_.at(path[0]);
  if (path.size() == 1 || !is_item({path[0], path[1]})) return branch;
  const Json& items = member_of(document_->json(), path[0]);
  if (const auto index = index_in(items, path[1])) return branch->child(int(*index));
  if (!items.contains(path[1])) return nullptr;
  return branch->child(int(std::distance(items.begin(), items.find(path[1]))));
}

void SceneTree::show_scene() {
  {
    const QScopedValueRollback guard(is_updating_, true);
    for (const auto& [name, branch] : branches_) {
      const Key& key = *find_key(scene_type(), {}, name);
      const Json& scene = document_->json();
      branch->setHidden(!is_relevant(scene, name) && member_of(scene, name).is_null());
      if (is_collection(key)) {
        show_collection(key, *branch);
      } else {
        branch->setText(kSummaryColumn, summary_of(*document_, {name}));
        branch->setToolTip(kSummaryColumn, plain_tip(branch->text(kSummaryColumn)));
      }
    }
  }
  shown_ = document_->shared_json();
  if (!filter_.isEmpty()) set_filter(filter_);
  show_marks();
  show_selection();
}

void SceneTree::show_collection(const Key& key, QTreeWidgetItem& branch) {
  const Json& scene = document_->json();
  const Json& items = member_of(scene, key.name);
  const int count = items.is_structured() ? int(items.size()) : 0;
  branch.setText(kSummaryColumn, count == 0 ? "none" : QString::number(count));
  if (count < branch.childCount() / 2) qDeleteAll(branch.takeChildren());
  while (branch.childCount() > count) delete branch.takeChild(branch.childCount() - 1);
  const int old_count = branch.childCount();
  QList<QTreeWidgetItem*> added;
  if (count == 0) return;

  const MaterialColours colours(scene);
  const QString fallback =
      QFile::exists(":/icons/" + qt_text(key.name) + ".svg") ? qt_text(key.name) : "list";
  int n = 0;
  for (const auto& item : items.items()) {
    const bool is_new = n >= old_count;
    QTreeWidgetItem* row = is_new ? added.emplace_back(new QTreeWidgetItem) : branch.child(n);
    ++n;
    const JsonPath path{key.name, item.key()};
    if (!is_new && items.is_array() && value_at(*shown_, path) == item.value()) continue;
    row->setFlags(Qt::ItemFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable)
                      .setFlag(Qt::ItemIsDragEnabled, items.is_array()));
    row->setData(kNameColumn, kKeyRole, qt_text(item.key()));
    row->setText(kNameColumn, label_of(scene, path));
    row->setText(kSummaryColumn, summary_of(*document_, path));
    row->setForeground(kSummaryColumn, palette().placeholderText());
    QString picture = key.name == "objects" ? qt_text(kind_of(scene, path)) : fallback;
    if (key.name == "materials") picture = colours.of(item.key()).name();
    set_icon(*row, kNameColumn, cached_icon(picture, fallback));
  }
  branch.addChildren(added);
}

// The eye of each item that is drawn, and the sign of each row that has a problem.
void SceneTree::show_marks() {
  std::map<const QTreeWidgetItem*, const QIcon*> signs;
  for (const Problem& problem : preview_->problems()) {
    signs.emplace(row_of(problem.path), &cached_icon(problem.is_error ? "error" : "warning"));
  }
  std::set<const QTreeWidgetItem*> hidden;
  for (const JsonPath& item : document_->hidden()) hidden.insert(row_of(item));
  const std::array eyes{cached_icon("visible"), cached_icon("hidden")};
  for (QTreeWidgetItemIterator each(this); *each != nullptr; ++each) {
    QTreeWidgetItem& row = **each;
    set_icon(row, kSummaryColumn, signs.contains(&row) ? *signs[&row] : QIcon());
    if (row.flags().testFlag(Qt::ItemIsDragEnabled)) {
      set_icon(row, kEyeColumn, eyes[hidden.count(&row)]);
    }
  }
}

void SceneTree::set_filter(const QString& text) {
  filter_ = text;
  for (const auto& [name, branch] : branches_) {
    for (int n = 0; n < branch->childCount(); ++n) {
      QTreeWidgetItem& row = *branch->child(n);
      const QString words = row.text(kNameColumn) + " " + row.text(kSummaryColumn);
      const bool hide = !words.contains(text, Qt::CaseInsensitive);
      if (row.isHidden() != hide) row.setHidden(hide);
    }
  }
}

void SceneTree::show_selection() {
  if (is_updating_) return;
  const QScopedValueRollback guard(is_updating_, true);
  QItemSelection rows;
  QModelIndex last;
  for (const JsonPath& path : document_->selection()) {
    const QModelIndex index = indexFromItem(row_of(path));
    if (!index.isValid()) continue;
    // One range for each run of rows keeps a large selection quick.
    const bool follows = last.isValid() && index == last.siblingAtRow(last.row() + 1);
    rows.append({follows ? QModelIndex(rows.takeLast().topLeft()) : index,
                 index.siblingAtColumn(kEyeColumn)});
    last = index;
  }
  // The ranges span their rows already: with `Rows`, Qt would merge each with all the others.
  selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
  if (last.isValid()) selectionModel()->setCurrentIndex(last, QItemSelectionModel::NoUpdate);
}

void SceneTree::take_selection() {
  if (is_updating_) return;
  const QScopedValueRollback guard(is_updating_, true);
  Document::Selection selection;
  for (const QTreeWidgetItem* row : selectedItems()) selection.push_back(path_of(row));
  document_->select(selection);
}

void SceneTree::mousePressEvent(QMouseEvent* event) {
  const QTreeWidgetItem* row = itemAt(event->pos());
  if (row == nullptr || columnAt(event->pos().x()) != kEyeColumn ||
      row->icon(kEyeColumn).isNull()) {
    QTreeWidget::mousePressEvent(event);
    return;
  }
  document_->set_hidden({path_of(row)}, !document_->hidden().contains(path_of(row)));
}

// The document is reordered, and the rows follow it.
void SceneTree::dropEvent(QDropEvent* event) {
  const JsonPath target = path_of(itemAt(event->position().toPoint()));
  const bool is_below = dropIndicatorPosition() == BelowItem;
  event->setDropAction(Qt::IgnoreAction);
  event->accept();
  if (target.empty()) return;
  const auto index = index_in(member_of(document_->json(), target[0]), target.back());
  reorder_selection(*document_, target[0], index ? *index + std::size_t(is_below) : 0);
}

}  // namespace yeescope::gui
