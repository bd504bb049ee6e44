#pragma once

#include "results/result_page.h"
#include "results/run_list.h"

class QPushButton;
class QTableView;

namespace yeescope::gui {

class SmithChart;

/// A table of one or more runs, as curves or as numbers.
class TablePage : public ResultPage {
 public:
  TablePage();

  /// The first run must have the table. Of the others, those that have it are overlaid.
  void show_table(const std::vector<const OpenRun*>& runs, const std::string& name);
  /// Lays a Touchstone file over the S-parameters, until it is given an empty path.
  void overlay_touchstone(const std::filesystem::path& file);
  [[nodiscard]] QByteArray csv() const override;
  [[nodiscard]] const Table* table() const override {
    return layout_ ? tables_.front().table.get() : nullptr;
  }
  [[nodiscard]] std::filesystem::path touchstone_file() const override;

 private:
  enum class View : std::uint8_t { plot, numbers, smith };

  void choose_touchstone();
  void offer_ordinates();
  void offer_abscissas();
  void offer_keys();
  void draw();
  void draw_smith(const std::vector<RunTable>& tables);

  std::vector<RunTable> tables_;
  std::optional<Result> scattered_;  ///< The first run, if these are its S-parameters.
  std::filesystem::path touchstone_;
  std::optional<RunTable> measured_;
  std::optional<TableLayout> layout_;
  /// Each table keeps its own scale and quantity.
  std::map<std::string, std::pair<int, QString>> choices_;
  CurveChart* chart_;
  SmithChart* smith_;
  QTableView* numbers_;
  QPushButton* overlay_;
  QComboBox* view_;
  QComboBox* ordinate_;
  QComboBox* part_;
  QComboBox* scale_;
  QComboBox* abscissa_;
  std::map<std::string, QComboBox*> keys_;  ///< Those besides the abscissa.
};

}  // namespace yeescope::gui
