#include "document/document.h"

#include <algorithm>
#include <map>

#include "document/json_match.h"
#include "document/json_rewrite.h"
#include "document/names.h"
#include "document/scene_text.h"
#include "yeescope/error.h"

namespace yeescope::gui {
namespace {

constexpr int kLongestHistory = 500;

// Follows items to where an edit has put them.
class ItemTracker {
 public:
  ItemTracker(const Json& before, const Json& after) : before_(&before), after_(&after) {}

  template <class Paths>
  Paths follow(const Paths& paths) {
    Paths followed;
    for (JsonPath path : paths) {
      if (path.size() == 2) {
        const std::map<std::string, std::string>& keys = keys_in(path[0]);
        if (!keys.contains(path[1])) continue;
        path[1] = keys.at(path[1]);
      }
      followed.insert(followed.end(), std::move(path));
    }
    return followed;
  }

 private:
  const std::map<std::string, std::string>& keys_in(const std::string& collection) {
    auto [entry, is_new] = keys_.try_emplace(collection);
    const Json& was = member_of(*before_, collection);
    const Json& now = member_of(*after_, collection);
    if (!is_new || !now.is_structured() || was.type() != now.type()) return entry->second;
    const auto keys_of_items = [](const Json& items) {
      std::vector<std::string> keys;
      for (const auto& item : items.items()) keys.push_back(item.key());
      return keys;
    };
    const std::vector<std::string> old_keys = keys_of_items(was);
    const std::vector<std::string> new_keys = keys_of_items(now);
    std::size_t n = 0;
    for (const std::optional<std::size_t>& origin : match_items(was, now)) {
      if (origin) entry->second[old_keys[*origin]] = new_keys[n];
      ++n;
    }
    return entry->second;
  }

  const Json* before_;
  const Json* after_;
  std::map<std::string, std::map<std::string, std::string>> keys_;
};

}  // namespace

// Neighbouring steps share the text between them.
class Document::Step : public QUndoCommand {
 public:
  Step(const QString& label, Document& document, State before)
      : QUndoCommand(label),
        document_(&document),
        before_(std::move(before)),
        after_(document.state_) {}

  void undo() override { document_->restore(before_); }
  void redo() override { document_->restore(after_); }

 private:
  Document* document_;
  State before_;
  State after_;
};

Document::Document() { history_.setUndoLimit(kLongestHistory); }

bool Document::is_changed_on_disk() const {
  try {
    return !file_.empty() && read_scene_text(file_) != saved_text_;
  } catch (const InputError&) {
    return false;
  }
}

void Document::start(std::string text, const std::filesystem::path& folder,
                     std::filesystem::path file) {
  emit replaced();
  base_.reset();
  history_.clear();
  file_ = std::move(file);
  saved_text_ = std::move(text);
  show({std::make_shared<std::string>(saved_text_), std::filesystem::absolute(folder)},
       std::make_shared<Json>(parse_leniently(saved_text_)));
}

void Document::reset(std::string text, const std::filesystem::path& folder) {
  start(std::move(text), folder.empty() ? "." : folder, {});
}

void Document::open(const std::filesystem::path& file) {
  std::string text = read_scene_text(file);  // First: `absolute` throws its own error for no name.
  const std::filesystem::path whole = std::filesystem::absolute(file);
  start(std::move(text), whole.parent_path(), whole);
}

void Document::open_as_template(const std::filesystem::path& file) {
  reset(read_scene_text(file), file.parent_path());
}

void Document::save(const std::filesystem::path& file) {
  const std::filesystem::path whole = std::filesystem::absolute(file);
  State state = state_;
  state.folder = whole.parent_path();
  state.text = std::make_shared<std::string>(rebased_text(text(), folder(), state.folder));
  write_atomically(whole, *state.text);
  file_ = whole;
  saved_text_ = *state.text;
  show(std::move(state), std::make_shared<Json>(parse_leniently(saved_text_)));
}

void Document::edit(const QString& label, const Change& change, const Selection* then) {
  try_change(change, then);
  keep(label);
}

void Document::replace_text(const QString& label, std::string text) {
  auto json = std::make_shared<const Json>(parse_leniently(text));
  try_text(std::move(text), std::move(json), nullptr);
  keep(label);
}

void Document::try_out(const Change& change) { try_change(change, nullptr); }

void Document::try_change(const Change& change, const Selection* then) {
  const Base base = base_.value_or(Base{state_, json_});
  if (base.json->is_null()) return;
  auto json = std::make_shared<Json>(*base.json);
  change(*json);
  place_new_keys(*base.json, *json);
  std::string text = rewrite_json(*base.state.text, *base.json, *json);
  try_text(std::move(text), std::move(json), then);
}

void Document::try_text(std::string text, std::shared_ptr<const Json> json, const Selection* then) {
  if (text == this->text()) return;
  if (!base_) base_ = {state_, json_};
  ItemTracker tracker(*base_->json, *json);
  State state{std::make_shared<std::string>(std::move(text)), folder(),
              then != nullptr ? *then : tracker.follow(base_->state.selection),
              tracker.follow(base_->state.hidden)};
  show(std::move(state), std::move(json));
}

void Document::keep(const QString& label) {
  const std::optional<Base> base = std::exchange(base_, std::nullopt);
  if (base && *base->state.text != text()) history_.push(new Step(label, *this, base->state));
}

void Document::drop() {
  if (const std::optional<Base> base = std::exchange(base_, std::nullopt)) {
    show(base->state, base->json);
  }
}

void Document::select(Selection selection) {
  if (selection == state_.selection) return;
  state_.selection = std::move(selection);
  emit selection_changed();
}

void Document::set_hidden(const Selection& items, bool hidden) {
  State before = state_;
  for (const JsonPath& item : items) {
    if (hidden) {
      state_.hidden.insert(item);
    } else {
      state_.hidden.erase(item);
    }
  }
  if (state_.hidden == before.hidden) return;
  history_.push(new Step(hidden ? "Hide" : "Show", *this, std::move(before)));
  emit hidden_changed();
}

// The scene may have been saved in another folder since the state was recorded.
void Document::restore(State state) {
  base_.reset();
  if (state.folder != folder()) {
    state.text = std::make_shared<std::string>(rebased_text(*state.text, state.folder, folder()));
    state.folder = folder();
  }
  auto json = *state.text == text() ? json_ : std::make_shared<Json>(parse_leniently(*state.text));
  show(std::move(state), std::move(json));
}

void Document::show(State state, std::shared_ptr<const Json> json) {
  const State old = std::exchange(state_, std::move(state));
  if (json != json_) {
    json_ = std::move(json);
    numbers_ = Numbers(*json_);
    emit changed();
  }
  if (old.hidden != state_.hidden) emit hidden_changed();
  if (old.selection != state_.selection) emit selection_changed();
}

}  // namespace yeescope::gui
