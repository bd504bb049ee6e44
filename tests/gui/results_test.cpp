#include <QAction>
#include <QDir>
#include <QFileDialog>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QMouseEvent>
#include <QSlider>

#include "document/scene_text.h"
#include "harness.h"
#include "plot/curve_chart.h"
#include "plot/map_chart.h"
#include "plot/smith_chart.h"
#include "results/material_dialog.h"
#include "results/result_page.h"
#include "results/results_view.h"
#include "results/table_page.h"
#include "runs_support.h"

namespace yeescope::gui::runs {

class ResultsTest : public QObject {
  Q_OBJECT

  static constexpr const char* kSlanted = R"({"sources": [
    {"name": "feed", "type": "dipole", "position": [0, 0, 5], "polarization": [0, 1, 1]}]})";

  Scratch scratch_;
  std::filesystem::path upright_ = scratch_.path / "upright";
  std::filesystem::path slanted_ = scratch_.path / "slanted";

  static const Plot& plot_in(const ResultsView& view) {
    return dynamic_cast<CurveChart&>(*view.page().figure()).plot();
  }

  static void export_to(ResultsView& view, const QString& action,
                        const std::filesystem::path& file) {
    named<QAction>(view, action).trigger();
    auto& dialog = named<QFileDialog>(view);
    named<QLineEdit>(dialog, "fileNameEdit").setText(file.c_str());
    static_cast<QDialog&>(dialog).accept();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

 private slots:
  void initTestCase() {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    solve(small_scene(), upright_);
    solve(small_scene(kSlanted), slanted_);
  }

  void s_parameters_go_on_a_smith_chart_under_a_measured_file() const {
    solve(small_scene(R"({"sources": [], "monitors": [],
      "wires": [{"points": [[0, 0, -20], [0, 0, 20]], "radius": 0.5},
                {"points": [[20, 0, -20], [20, 0, 20]], "radius": 0.5}],
      "ports": [{"type": "lumped", "min": [0, 0, -5], "max": [0, 0, 5], "direction": "+z"},
                {"type": "lumped", "min": [20, 0, -5], "max": [20, 0, 5], "direction": "+z"}]})"),
          scratch_.path / "rods");
    // A matched load of 150 Ω, and a point beyond the band.
    write_file(scratch_.path / "load.s1p", "# GHz S MA R 150\n1 0 0\n1.5 0 0\n9 0 0\n");
    ResultsView view;
    view.show();
    view.open_result(scratch_.path / "rods");
    QCOMPARE(plot_in(view).y.unit, "dB");
    QCOMPARE(plot_in(view).curves.size(), 4);
    dynamic_cast<TablePage&>(view.page()).overlay_touchstone(scratch_.path / "load.s1p");
    QCOMPARE(plot_in(view).curves.back().name, "load.s1p, S11");
    QCOMPARE(plot_in(view).curves.back().y, std::vector(2, 20 * std::log10(0.5)));
    pick(view, "table_view", "Smith");
    auto& smith = dynamic_cast<SmithChart&>(*view.page().figure());
    QCOMPARE(smith.plot().plot.curves.size(), 3);
    QMouseEvent move(QEvent::MouseMove, smith.to_pixel({0, 0.5}), QPointF(), Qt::NoButton,
                     Qt::NoButton, Qt::NoModifier);
    QCoreApplication::sendEvent(&smith, &move);
    QVERIFY(smith.reading().value_or(Figure::Reading{}).text.contains("z = 3 + j0"));
    press(view, "overlay_touchstone");
    QCOMPARE(smith.plot().plot.curves.size(), 2);
    export_to(view, "export_touchstone", scratch_.path / "pair");
    QCOMPARE(read_scene_text(scratch_.path / "pair.s2p"),
             read_scene_text(scratch_.path / "rods/s_parameters.s2p"));
  }

  void runs_are_overlaid_and_exported() {
    ResultsView view;
    view.show();
    view.list_results({slanted_, scratch_.path / "absent", upright_});
    pick(view, "result_item", "emitted");
    pick(view, "quantity", "Power");
    pick(view, "scale", "dB");
    QAbstractItemModel& list = *named<QListView>(view, "runs").model();
    list.setData(list.index(1, 0), Qt::Checked, Qt::CheckStateRole);
    QCOMPARE(plot_in(view).curves.size(), 2);
    QCOMPARE(plot_in(view).curves[1].name, "slanted");
    QCOMPARE(plot_in(view).curves[1].y[2],
             10 * std::log10(Result(slanted_).table("emitted")["power"][2]));

    export_to(view, "export_table", scratch_.path / "table");
    QFile table(scratch_.path / "table.csv");
    QVERIFY(table.open(QIODevice::ReadOnly));
    QCOMPARE(table.readAll().toStdString(), Result(upright_).table("emitted").csv());
    export_to(view, "export_picture", scratch_.path / "plot.png");
    QCOMPARE(QImage((scratch_.path / "plot.png").c_str()).size(), 2 * view.page().size());
  }

  void a_slice_shows_what_a_probe_there_recorded() {
    ResultsView view;
    view.show();
    QVERIFY(view.open_result(slanted_));
    pick(view, "result_item", "volume");
    pick(view, "field_quantity", "Ez");
    pick(view, "plane", "xy");
    named<QSlider>(view, "frame").setValue(1);
    named<QSlider>(view, "phase").setValue(90);
    const FieldMap& map = dynamic_cast<MapChart&>(*view.page().figure()).map();
    QCOMPARE(map.title, "slanted: volume, z = 0 m, 1.25 GHz");
    const double probed = Result(slanted_).table("probe")["Ez_im"][1];
    QVERIFY(std::abs(map.values.at(5 * 9 + 5) - probed) < 1e-4 * std::abs(probed));
    const QRectF area = dynamic_cast<MapChart&>(*view.page().figure()).chart()->plotArea();
    QVERIFY(std::abs(area.width() / area.height() - 80.0 / 60) < 0.01);
  }

  void a_result_is_stale_only_while_the_scene_means_something_else() {
    ResultsView view;
    view.set_scene(small_scene(), {});
    QVERIFY(view.open_result(upright_));
    const QStringList& changes = view.runs().runs().front().changes;
    QVERIFY(changes.empty());
    view.set_scene(small_scene(R"({"grid": {"step": 5}, "run": {"steps": 9}})"), {});
    QTRY_COMPARE(changes, (QStringList{"grid", "run"}));
    QVERIFY(label_text(view, "result_notice").startsWith("Stale"));
    const auto sorted =
        nlohmann::json::parse(small_scene(R"({"grid": {"step": 10.0}, "description": "new"})"));
    view.set_scene("\xEF\xBB\xBF// a note\r\n" + sorted.dump(), {});
    QTRY_VERIFY(changes.empty());
  }

  void damage_gives_a_message() {
    const std::filesystem::path damaged = scratch_.path / "damaged";
    std::filesystem::copy(upright_, damaged, std::filesystem::copy_options::recursive);
    std::filesystem::resize_file(damaged / "shards/shard-0001.h5", 300);
    for (const auto& table : std::filesystem::directory_iterator(damaged / "tables")) {
      write_file(table, "frequency,power\n1,oops\n");
    }
    ResultsView view;
    QVERIFY(view.open_result(damaged));
    QVERIFY(view.page().message().contains(".csv"));
    pick(view, "scale", "dB");
    pick(view, "result_item", "volume");
    pick(view, "field_quantity", "Hx");
    named<QSlider>(view, "phase").setValue(10);
    QVERIFY(view.page().message().contains("shard-0001.h5"));
    write_file(damaged / "manifest.json", "{");
    QVERIFY(!view.open_result(damaged));
    QVERIFY(named<QMessageBox>(view).text().contains("not a result folder"));
    press(view, "remove_button");
    QVERIFY(view.page().message().startsWith("No results"));
  }

  static void a_material_is_plotted_with_its_fit() {
    QWidget parent;
    const auto* dialog = new MaterialDialog(
        small_scene(R"({"frequencies": [187000, 200000], "background": "SiO2"})"), {}, &parent);
    QTRY_VERIFY_WITH_TIMEOUT(label_text(*dialog, "fit_note").startsWith("SiO2:"), kPatience);
    const Plot& index = static_cast<CurveChart*>(dialog->findChild<QChartView*>())->plot();
    QCOMPARE(index.x.name, "Wavelength");
    QCOMPARE(index.curves.size(), 2);
    // Fused silica has n = 1.444 at 1550 nm.
    for (const Curve& curve : index.curves) {
      QVERIFY(std::abs(curve.y.at(nearest_index(curve.x, 1.55e-6)) - 1.444) < 2e-3);
    }
  }

  void paraview_says_why_it_did_not_open() {
    const std::filesystem::path moved = scratch_.path / "moved";
    std::filesystem::copy(upright_, moved, std::filesystem::copy_options::recursive);
    ResultsView view;
    QVERIFY(view.open_result(moved));
    std::filesystem::remove(moved / "shards/shard-0000.h5");
    press(view, "paraview_button");
    QTRY_VERIFY_WITH_TIMEOUT(view.findChild<QMessageBox*>(), kPatience);
    QVERIFY(named<QMessageBox>(view).text().contains("shard-0000.h5"));
  }
};

const Suite<ResultsTest> results_suite("results");

}  // namespace yeescope::gui::runs

#include "results_test.moc"
