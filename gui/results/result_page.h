#pragma once

#include <QStackedWidget>
#include <filesystem>
#include <functional>
#include <vector>

class QComboBox;
class QFormLayout;
class QLabel;

namespace yeescope {
struct Table;
}

namespace yeescope::gui {

class CurveChart;
class Figure;
class MapChart;
struct FieldMap;

/// One way to look at a result. It shows a message in place of what cannot be read.
class ResultPage : public QStackedWidget {
  Q_OBJECT

 public:
  ResultPage();

  /// For the side of the window, which takes them over.
  [[nodiscard]] QWidget* controls() const { return controls_; }
  /// Null unless a chart is shown.
  [[nodiscard]] Figure* figure() const;
  /// The values that the chart draws.
  [[nodiscard]] virtual QByteArray csv() const { return {}; }
  /// The table that they come from, if there is one.
  [[nodiscard]] virtual const Table* table() const { return nullptr; }
  /// The Touchstone file of that table, or nothing.
  [[nodiscard]] virtual std::filesystem::path touchstone_file() const { return {}; }
  /// Empty unless one is shown.
  [[nodiscard]] QString message() const;
  void show_message(const QString& text);

 protected:
  [[nodiscard]] QFormLayout& form() const { return *form_; }
  /// A row of the controls. `changed` is guarded, and is not called for what `offer` does.
  QComboBox* add_choice(const QString& label, const QString& name, std::function<void()> changed);
  /// Does `work`, and shows the message of whatever it throws.
  void guarded(const std::function<void()>& work);
  /// Shows it in `plane`, or in `line` if it is one point wide.
  void show_map(FieldMap map, MapChart& plane, CurveChart& line);

 private:
  QLabel* message_;
  QWidget* controls_;
  QFormLayout* form_;
};

/// Replaces the items of a box without a signal. Its current text stays, if that is among them.
/// Otherwise it goes to `usual`.
void offer(QComboBox& box, const QList<std::pair<QString, QVariant>>& items, int usual = 0);
/// It starts at the middle one. The data of each is its value.
void offer_frequencies(QComboBox& box, const std::vector<double>& frequencies);

}  // namespace yeescope::gui
