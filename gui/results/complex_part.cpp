#include "results/complex_part.h"

#include <QtMath>
#include <map>

namespace yeescope::gui {

double part_of(std::complex<double> value, Part part) {
  if (part == Part::magnitude) return std::abs(value);
  if (part == Part::real) return value.real();
  return part == Part::imaginary ? value.imag() : qRadiansToDegrees(std::arg(value));
}

AxisLabel part_label(const AxisLabel& whole, Part part) {
  if (part == Part::magnitude) return {"|" + whole.name + "|", whole.unit};
  if (part == Part::real) return {"Re " + whole.name, whole.unit};
  if (part == Part::imaginary) return {"Im " + whole.name, whole.unit};
  return {"Phase of " + whole.name, "°"};
}

void unwrap(std::vector<double>& degrees) {
  for (std::size_t n = 1; n < degrees.size(); ++n) {
    const double turns = std::round((degrees[n] - degrees[n - 1]) / 360);
    if (std::isfinite(turns)) degrees[n] -= 360 * turns;
  }
}

double decibels(double value, bool is_power) {
  return (is_power ? 10 : 20) * std::log10(std::abs(value));
}

QString decibel_unit(const QString& unit) {
  if (unit.isEmpty()) return "dB";
  if (unit == "m²") return "dBsm";
  return unit == "W" ? "dBW" : "dB " + unit;
}

QString unit_symbol(const std::string& unit) {
  if (unit == "1") return {};
  if (unit.starts_with("deg")) return "°";
  return QString::fromStdString(unit).replace("^2", "²").replace("ohm", "Ω", Qt::CaseInsensitive);
}

QString heading(const std::string& column) {
  static const std::map<std::string, QString> symbols{{"rcs", "RCS"},
                                                      {"n_eff", "Effective index"},
                                                      {"n_group", "Group index"},
                                                      {"m", "Order m"},
                                                      {"n", "Order n"},
                                                      {"theta", "θ"},
                                                      {"u", "u"},
                                                      {"phi", "φ"},
                                                      {"Etheta", "Eθ"},
                                                      {"Ephi", "Eφ"},
                                                      {"directivity_theta", "θ directivity"},
                                                      {"directivity_phi", "φ directivity"},
                                                      {"directivity_rhcp", "RHCP directivity"},
                                                      {"directivity_lhcp", "LHCP directivity"}};
  if (symbols.contains(column)) return symbols.at(column);
  QString text = QString::fromStdString(column);
  text.replace('_', ' ');
  return text.left(1).toUpper() + text.mid(1);
}

}  // namespace yeescope::gui
