#include "forms/labels.h"

#include <QRegularExpression>

namespace yeescope::gui {

QString title_of(const std::string& key) {
  static const QRegularExpression acronym("^(stl|gdsii|spice|pec|pmc|[a-z]{0,3}pml|rcs)$");
  QString title = qt_text(key).replace('_', ' ');
  if (title.contains(acronym)) return title.toUpper();
  if (title == "chi2" || title == "chi3") return title == "chi2" ? "χ⁽²⁾" : "χ⁽³⁾";
  if (title.startsWith("nk ")) return title.insert(1, ',');
  // A symbol, such as x- or k, keeps its case.
  if (title.size() > 1 && title[1].isLetter()) title[0] = title[0].toUpper();
  return title;
}

QString item_noun(const Key& collection) {
  const std::string& name = collection.name;
  return title_of(name.ends_with('s') ? name.substr(0, name.size() - 1) : name);
}

std::string kind_of(const Json& scene, const JsonPath& item) {
  const Type* type = type_at(scene, item);
  const Json& value = value_at(scene, item);
  return type == nullptr ? "" : text_of(member_of(value, option_for(*type, value).tag));
}

QString label_of(const Json& scene, const JsonPath& path) {
  if (path.size() < 2) return path.empty() ? "Scene" : title_of(path[0]);
  const auto index = index_in(member_of(scene, path[0]), path[1]);
  if (!index) return qt_text(path[1]);
  const std::string name = text_of(value_at(scene, {path[0], path[1], "name"}));
  if (!name.empty()) return qt_text(name);
  const std::string kind = kind_of(scene, {path[0], path[1]});
  return qt_text(kind.empty() ? path[0] : kind) + " #" + QString::number(*index + 1);
}

QString option_title(const Type& option) {
  if (option.kind == Kind::record) {
    return title_of(option.title) +
           (option.title.find(' ') == std::string::npos ? " with options" : "");
  }
  if (option.kind == Kind::list) {
    const std::size_t count = option.max_items;
    if (is_tuple(option)) return count == 3 ? "Three values: x, y, z" : "Two values";
    const bool is_matrix = option.min_items == count && option.parts[0]->kind == Kind::list;
    return is_matrix ? QString("%1 × %1 matrix").arg(count) : "List of values";
  }
  if (is_numeric(option)) return "One value";
  return option.kind == Kind::choice ? "Choose from a list" : "Name or text";
}

QString unit_symbol(const Numbers& numbers, const Type& number, const Key* key) {
  if (number.quantity != Quantity::plain) return numbers.symbol(number.quantity);
  if (key == nullptr || number.kind == Kind::integer) return {};
  static const std::array<std::pair<QRegularExpression, const char*>, 8> clues{{
      {QRegularExpression("[Ii]n degrees|^(rotate|theta|phi|\\w*angle):"), "°"},
      {QRegularExpression("[Ii]n S/m\\b"), "S/m"},
      {QRegularExpression("[Ii]n (ohms|Ω)|^(impedance|resistance):"), "Ω"},
      {QRegularExpression("[Ii]n farads|^capacitance:"), "F"},
      {QRegularExpression("[Ii]n henr|^inductance:"), "H"},
      {QRegularExpression("[Ii]n periods"), "periods"},
      {QRegularExpression("[Ii]n m²/V²"), "m²/V²"},
      {QRegularExpression("[Ii]n m/V\\b"), "m/V"},
  }};
  const QString words = qt_text(key->name + ": " + key->help);
  for (const auto& [clue, symbol] : clues) {
    if (words.contains(clue)) return symbol;
  }
  return {};
}

QString help_html(const std::string& help) {
  static const QRegularExpression code_span("`([^`]*)`");
  return "<qt>" + qt_text(help).toHtmlEscaped().replace(code_span, "<i>\\1</i>") + "</qt>";
}

QString plain_tip(const QString& text) {
  return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QLabel* literal_label(const QString& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

QLabel* hint_label(const QString& text) {
  QLabel* label = literal_label(text);
  label->setWordWrap(true);
  label->setForegroundRole(QPalette::PlaceholderText);
  return label;
}

QLabel* message_label(const QString& name) {
  QLabel* label = literal_label();
  label->setObjectName(name);
  label->setWordWrap(true);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return label;
}

QLabel* notice_label(const QString& name) {
  QLabel* label = message_label(name);
  label->setStyleSheet("background: #fff3cd; color: #5c4400; padding: 3px 8px");
  return label;
}

}  // namespace yeescope::gui
