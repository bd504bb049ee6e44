#include "panels/summaries.h"

#include "document/placement.h"
#include "forms/labels.h"

namespace yeescope::gui {
namespace {

QString brief_number(const Numbers& numbers, const Json& value) {
  const std::optional<double> number = numbers.number(value);
  return number ? QString::number(*number, 'g', 4) : "…";
}

QString sides_summary(const Vec3& size) {
  QStringList sides;
  for (const double side : size) sides << QString::number(side, 'g', 3);
  return sides.join("×");
}

QString frequencies_summary(const Numbers& numbers, const Json& value) {
  const bool is_list = value.is_array() && !value.empty();
  const QString from = brief_number(numbers, is_list ? value.front() : member_of(value, "from"));
  const QString to = brief_number(numbers, is_list ? value.back() : member_of(value, "to"));
  return (from == to ? from : from + "–" + to) + " " + numbers.symbol(Quantity::frequency);
}

QString boundaries_summary(const Json& boundaries) {
  const auto type = [](const Json& face) {
    return field_text(face.is_object() ? member_of(face, "type") : face);
  };
  QStringList parts{boundaries.contains("default") ? type(boundaries["default"]) : "cpml"};
  for (const auto& item : boundaries.items()) {
    if (item.key() != "default") {
      parts << (qt_text(item.key()) + " " + type(item.value())).trimmed();
    }
  }
  return parts.join(", ");
}

// The words among a record's values, or else its first key and number.
QString record_summary(const Numbers& numbers, const Json& record) {
  QStringList words;
  for (const auto& item : record.items()) {
    const Json& value = item.value().is_object() ? member_of(item.value(), "type") : item.value();
    if (value.is_string() && !numbers.number(value)) words << field_text(value);
  }
  words.removeDuplicates();
  if (!words.empty() || record.empty()) return words.join(", ");
  const QString key = title_of(record.begin().key()).toLower();
  return numbers.number(record.front()) ? key + " " + brief_number(numbers, record.front()) : key;
}

}  // namespace

QString summary_of(const Document& document, const JsonPath& path) {
  const Json& value = value_at(document.json(), path);
  const Numbers& numbers = document.numbers();
  if (path[0] == "units") {
    return numbers.symbol(Quantity::length) + ", " + numbers.symbol(Quantity::frequency);
  }
  if (path[0] == "boundaries") return boundaries_summary(value);
  if (value.is_null()) return "default";
  if (path[0] == "objects") return field_text(member_of(value, "material"));
  if (path[0] == "circuits" || path[0] == "networks") return field_text(member_of(value, "file"));
  if (path[0] == "frequencies") return frequencies_summary(numbers, value);
  if (const Json& density = member_of(value, "cells_per_wavelength"); !density.is_null()) {
    return brief_number(numbers, density) + " cells per λ";
  }
  if (const std::optional<Vec3> step = numbers.point(member_of(value, "step"))) {
    return "step " + sides_summary(*step);
  }
  if (path[0] == "domain") return sides_summary(domain_box(document.json(), numbers).size());
  if (value.contains("permittivity") && numbers.number(value["permittivity"])) {
    return "ε " + brief_number(numbers, value["permittivity"]);
  }
  const std::string kind = kind_of(document.json(), path);
  if (!kind.empty() || !value.is_object() || value.contains("name")) return qt_text(kind);
  return record_summary(numbers, value);
}

}  // namespace yeescope::gui
