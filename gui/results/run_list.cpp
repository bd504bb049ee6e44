#include "results/run_list.h"

#include <QFile>

#include "forms/icons.h"
#include "forms/labels.h"

namespace yeescope::gui {

OpenRun::OpenRun(const std::filesystem::path& folder)
    : result(std::filesystem::weakly_canonical(folder)),
      name(QString::fromStdString(result.folder().filename())) {}

std::shared_ptr<const Table> OpenRun::table(const std::string& table_name) const {
  std::shared_ptr<const Table>& kept = tables_[table_name];
  if (!kept) kept = std::make_shared<const Table>(with_plain_parameters(result.table(table_name)));
  return kept;
}

void RunList::open(const std::filesystem::path& folder) {
  OpenRun run(folder);
  if (QFile file(folder / "scene.json"); file.open(QIODevice::ReadOnly)) {
    run.scene = fingerprint_(file.readAll().toStdString(), folder);
  }
  run.changes = differences(scene_, run.scene);
  const auto same = std::ranges::find(runs_, run.result.folder(),
                                      [](const OpenRun& other) { return other.result.folder(); });
  if (same != runs_.end()) close(static_cast<int>(same - runs_.begin()));
  // Legends tell runs apart by name.
  if (std::ranges::count(runs_, run.name, &OpenRun::name) > 0) {
    run.name = QString::fromStdString(run.result.folder());
  }
  beginInsertRows({}, 0, 0);
  runs_.insert(runs_.begin(), std::move(run));
  endInsertRows();
}

void RunList::close(int row) {
  beginRemoveRows({}, row, row);
  runs_.erase(runs_.begin() + row);
  endRemoveRows();
}

void RunList::set_scene(const std::string& text, const std::filesystem::path& folder) {
  scene_ = fingerprint_(text, folder);
  for (OpenRun& run : runs_) run.changes = differences(scene_, run.scene);
  if (!runs_.empty()) emit dataChanged(index(0), index(rowCount({}) - 1), {Qt::DisplayRole});
}

int RunList::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(runs_.size());
}

QVariant RunList::data(const QModelIndex& index, int role) const {
  const OpenRun& run = runs_.at(index.row());
  switch (role) {
    case Qt::DisplayRole:
      return run.changes.empty() ? run.name : run.name + " (stale)";
    case Qt::DecorationRole:
      if (run.result.summary().ended_by == Ending::divergence) return icon("error");
      if (run.result.summary().ended_by == Ending::signal) return icon("stop");
      return icon(run.changes.empty() ? "ok" : "warning");
    case Qt::CheckStateRole:
      return run.overlaid ? Qt::Checked : Qt::Unchecked;
    case Qt::ToolTipRole:
      return plain_tip(qt_text(run.result.folder()));
    default:
      return {};
  }
}

Qt::ItemFlags RunList::flags(const QModelIndex& index) const {
  return QAbstractListModel::flags(index) | Qt::ItemIsUserCheckable;
}

bool RunList::setData(const QModelIndex& index, const QVariant& value, int role) {
  if (role != Qt::CheckStateRole) return false;
  runs_.at(index.row()).overlaid = value.toInt() == Qt::Checked;
  emit dataChanged(index, index, {role});
  return true;
}

}  // namespace yeescope::gui
