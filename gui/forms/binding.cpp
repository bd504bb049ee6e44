#include "forms/binding.h"

#include <algorithm>

#include "forms/labels.h"
#include "yeescope/error.h"

namespace yeescope::gui {
namespace {

// It names a step of the history, where Qt would take a user's own key for a mnemonic or for HTML.
std::string last_declared_key(const Json& scene, JsonPath path) {
  for (; !path.empty(); path.pop_back()) {
    const Type* type = type_at(scene, parent_of(path));
    const Json& holder = value_at(scene, parent_of(path));
    if (type != nullptr && find_key(option_for(*type, holder), holder, path.back()) != nullptr) {
      return path.back();
    }
  }
  return "scene";
}

}  // namespace

QString widget_name(const JsonPath& path) {
  QStringList keys;
  for (const std::string& key : path) keys << qt_text(key);
  return keys.join('/');
}

QString Field::name() const { return widget_name(path); }

void FormBinding::set(const JsonPath& path, const Json& value) {
  edit("Change " + title_of(last_declared_key(scene(), path)).toLower(),
       [&](Json& scene) { put_at(scene, path, value); });
}

void FormBinding::edit(const QString& label, const Document::Change& change) {
  if (retired_) return;
  try {
    document_->edit(label, change);
  } catch (const InputError& error) {
    emit refused(error.what());
  }
  if (!retired_) refresh();  // A field may hold another spelling of an unchanged value.
}

void FormBinding::on_change(std::function<void()> update) {
  update();
  updates_.push_back(std::move(update));
}

void FormBinding::depends_on(std::function<Json()> shape) {
  Json now = shape();
  shapes_.emplace_back(std::move(shape), std::move(now));
}

bool FormBinding::refresh() {
  if (std::ranges::any_of(shapes_, [](const auto& each) { return each.first() != each.second; })) {
    return false;
  }
  for (const auto& update : updates_) update();
  return true;
}

}  // namespace yeescope::gui
