#include "shell/edit_actions.h"

#include "document/item_edits.h"
#include "document/relevance.h"
#include "forms/icons.h"
#include "forms/labels.h"
#include "yeescope/material_fit.h"

namespace yeescope::gui {

EditActions::EditActions(Document& document, QObject* parent)
    : QObject(parent),
      document_(&document),
      undo_(document.history().createUndoAction(this)),
      redo_(document.history().createRedoAction(this)) {
  undo_->setIcon(icon("undo"));
  undo_->setObjectName("undo");
  undo_->setShortcut(QKeySequence::Undo);
  redo_->setIcon(icon("redo"));
  redo_->setObjectName("redo");
  redo_->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});

  const auto toggle_hidden = [this] {
    const Document::Selection items = selected_items(*document_);
    document_->set_hidden(items, !items.empty() && !document_->hidden().contains(items.front()));
  };
  const auto show_all = [this] {
    document_->set_hidden({document_->hidden().begin(), document_->hidden().end()}, false);
  };
  add_action("duplicate", "Duplicate", {"Ctrl+D"}, [this] { duplicate_selection(*document_); });
  add_action("delete", "Delete", QKeySequence::Delete, [this] {
    delete_selection(*document_);
  })->setShortcutContext(Qt::WidgetShortcut);
  add_action("rename", "Rename", {"F2"}, [this] {
    emit rename_wanted();
  })->setShortcutContext(Qt::WidgetShortcut);
  add_action("up", "Move up", {"Alt+Up"}, [this] { step_selection(*document_, false); });
  add_action("down", "Move down", {"Alt+Down"}, [this] {
    step_selection(*document_, true);
  })->setToolTip("Move down (Alt+Down). Later objects cover earlier ones.");
  add_action("hidden", "Hide or show", {"Ctrl+H"}, toggle_hidden)
      ->setToolTip("Hide or show (Ctrl+H). What is hidden is still solved.");
  add_action("visible", "Show all", {"Ctrl+Shift+H"}, show_all);
  for (const auto signal :
       {&Document::changed, &Document::selection_changed, &Document::hidden_changed}) {
    connect(&document, signal, this, &EditActions::enable);
  }
  enable();
}

QAction* EditActions::add_action(const QString& name, const QString& text,
                                 const QKeySequence& shortcut, const std::function<void()>& act) {
  auto* action = new QAction(icon(name), text, this);
  action->setObjectName(name);
  action->setShortcut(shortcut);
  action->setToolTip(text + " (" + shortcut.toString() + ")");
  connect(action, &QAction::triggered, this, act);
  on_selection_ << action;
  return action;
}

void EditActions::enable() {
  const Document::Selection items = selected_items(*document_);
  const bool is_listed = !items.empty() && member_of(document_->json(), items[0][0]).is_array();
  for (QAction* action : on_selection_) {
    const QString name = action->objectName();
    const bool needs_list = name == "up" || name == "down" || name == "hidden";
    const bool applies = needs_list ? is_listed : !items.empty();
    action->setEnabled(name == "visible" ? !document_->hidden().empty() : applies);
  }
}

void EditActions::fill_add_menu(QMenu& menu) {
  for (const Key& key : scene_type().keys) {
    if (!is_collection(key)) continue;
    const QString list = qt_text(key.name);
    const QIcon picture = icon(list, "list");
    const auto enable_if_relevant = [&](QAction* action, const std::string& variant) {
      connect(document_, &Document::changed, action, [this, action, name = key.name, variant] {
        action->setEnabled(is_relevant(document_->json(), name, variant));
      });
    };
    const auto offer = [&](QMenu& within, const QIcon& image, const QString& text,
                           const std::string& variant, const Json& keys) {
      QAction* action = within.addAction(image, text, this, [this, name = key.name, variant, keys] {
        add_item(*document_, name, variant, keys);
      });
      action->setObjectName("add:" + list + (variant.empty() ? "" : ":" + qt_text(variant)));
      enable_if_relevant(action, variant);
      return action;
    };
    const std::vector<Variant>& variants = options_of(*key.type->parts[0]).front()->variants;
    const bool has_library = subject_of(key.name) == Subject::material;
    if (variants.empty() && !has_library) {
      offer(menu, picture, item_noun(key), "", {})
          ->setToolTip(help_html("Add to the " + key.name + ". " + key.help));
      continue;
    }
    QMenu& choices = *menu.addMenu(picture, item_noun(key));
    choices.setToolTipsVisible(true);
    enable_if_relevant(choices.menuAction(), "");
    choices.menuAction()->setToolTip("Add to the " + list);
    for (const Variant& variant : variants) {
      const QIcon image = key.name == "objects" ? icon(qt_text(variant.name), "import") : picture;
      offer(choices, image, title_of(variant.name), variant.name, {})
          ->setToolTip(help_html(variant.help));
    }
    if (!has_library) continue;
    offer(choices, picture, "New material", "", {});
    choices.addSection("From the library");
    for (const std::string& name : library_material_names()) {
      offer(choices, {}, qt_text(name), name, {{"library", name}});
    }
  }
}

}  // namespace yeescope::gui
