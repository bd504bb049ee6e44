// The words that the editor makes of the scene's declarations, and labels that show text as it is.
#pragma once

#include <QLabel>
#include <QString>

#include "document/numbers.h"
#include "document/schema.h"

namespace yeescope::gui {

inline QString qt_text(const std::string& text) { return QString::fromStdString(text); }

/// `cells_per_wavelength` as "Cells per wavelength".
QString title_of(const std::string& key);
/// "Object" for `objects`.
QString item_noun(const Key& collection);
/// An item's name, or else its kind and number; a setting's title.
QString label_of(const Json& scene, const JsonPath& path);
/// The name of an item's variant, such as `sphere`, if it has one.
std::string kind_of(const Json& scene, const JsonPath& item);
/// How an option of an `either` is offered.
QString option_title(const Type& option);
/// The unit of a number. That of a plain one is found in its key's name or help.
QString unit_symbol(const Numbers& numbers, const Type& number, const Key* key);

/// Rich text in which only the `code spans` of `help` are markup.
QString help_html(const std::string& help);
/// A tool tip that shows `text` as it is.
QString plain_tip(const QString& text);
/// A label that never takes its text for markup.
QLabel* literal_label(const QString& text = {});
/// One that wraps, in a lighter ink.
QLabel* hint_label(const QString& text = {});
/// An empty one that wraps, and can be copied from. `name` is the widget's.
QLabel* message_label(const QString& name = {});
/// That, on a yellow band.
QLabel* notice_label(const QString& name);

}  // namespace yeescope::gui
