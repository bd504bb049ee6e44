// Far-field patterns, and the tables of orders and resonances.
#include <QDoubleSpinBox>
#include <QLabel>
#include <QListView>
#include <QtMath>

#include "harness.h"
#include "plot/curve_chart.h"
#include "results/pattern_page.h"
#include "results/results_view.h"
#include "runs_support.h"
#include "viewport/lobe_view.h"

namespace yeescope::gui::runs {

class PatternsTest : public QObject {
  Q_OBJECT

  Scratch scratch_;
  std::filesystem::path along_z_ = scratch_.path / "along z";
  std::filesystem::path along_x_ = scratch_.path / "along x";

  // The monitor lists one direction, so all that is drawn comes from its stored surface.
  static std::string dipole_scene(const QString& polarization) {
    const QString patch = R"({
      "domain": {"min": [-50, -50, -50], "max": [50, 50, 50]},
      "boundaries": {"default": {"layers": 8}},
      "sources": [{"type": "dipole", "position": [0, 0, 0], "polarization": [%1]}],
      "monitors": [{"name": "far", "type": "far_field", "min": [-40, -40, -40], "max": [40, 40, 40],
                    "theta": [90], "phi": [0]}]})";
    return small_scene(qPrintable(patch.arg(polarization)));
  }

  template <class Chart>
  static Chart& settled(const ResultsView& view) {
    const auto& page = dynamic_cast<PatternPage&>(view.page());
    if (!QTest::qWaitFor([&] { return page.is_settled(); }, kPatience) ||
        page.figure() == nullptr) {
      throw std::runtime_error("no pattern: " + page.message().toStdString());
    }
    return dynamic_cast<Chart&>(*page.figure());
  }

  static double value_at_angle(const Curve& curve, double angle) {
    return curve.y.at(nearest_index(curve.x, angle));
  }

 private slots:
  void initTestCase() {
    solve(dipole_scene("0, 0, 1"), along_z_);
    solve(dipole_scene("1, 0, 0"), along_x_);
  }

  // A line source 10 wavelengths long: its width is 50.8° / 10, and its side lobe −13.26 dB.
  static void a_lobe_is_measured_across_the_seam() {
    std::vector<double> levels;
    for (int n = 0; n <= 3600; ++n) {
      const double angle = qDegreesToRadians(0.1 * n - 1.01);
      const double phase = 10 * M_PI * std::sin(angle);
      levels.push_back(decibels(std::cos(angle) > 0 ? std::sin(phase) / phase : 0, false));
    }
    const MainLobe lobe = main_lobe(levels);
    QCOMPARE(lobe.peak, 10U);
    QVERIFY(std::abs(lobe.width.value_or(0) - 5.08) < 0.01);
    QVERIFY(std::abs(lobe.side_lobe.value_or(0) + 13.26) < 0.01);
    QVERIFY(!main_lobe({1, 0, -1, 0, 1}).width);
  }

  // A short dipole's directivity is 1.5 sin²θ.
  void cuts_of_a_dipole_follow_theory_and_are_overlaid() {
    ResultsView view;
    view.resize(900, 600);
    view.show();
    view.list_results({along_x_, along_z_});
    const PolarPlot& polar = settled<PolarChart>(view).plot();
    QCOMPARE(polar.plot.title, "along z: far, 1.25 GHz");
    QCOMPARE(named<QLabel>(view, "pattern_efficiency").text(), "100.0%");
    QCOMPARE(polar.plot.y.unit, "dBi");
    QCOMPARE(polar.plot.curves.at(1).name, "φ = 90°");
    QVERIFY(std::abs(value_at_angle(polar.plot.curves[0], -90) - 1.76) < 0.1);
    QVERIFY2(polar.notes[0].contains(QRegularExpression("width (8[89]|9[01])")),
             qPrintable(polar.notes[0]));

    pick(view, "pattern_scale", "Linear");
    pick(view, "pattern_cut", "At one θ");
    named<QDoubleSpinBox>(view).setValue(30);
    QAbstractItemModel& list = *named<QListView>(view, "runs").model();
    list.setData(list.index(1, 0), Qt::Checked, Qt::CheckStateRole);
    auto& chart = settled<PolarChart>(view);
    QCOMPARE(polar.plot.curves.at(1).name, "along x");
    QVERIFY(std::abs(value_at_angle(polar.plot.curves[0], 123) - 0.375) < 0.02);
    QVERIFY(std::abs(value_at_angle(polar.plot.curves[1], 90) - 1.5) < 0.03);
    QVERIFY(
        view.page().csv().replace('"', '#').startsWith("#φ (°)#,#along z: Directivity#,#along x"));

    // φ = 90° is at the top.
    const QPoint top = chart.to_pixel({90, value_at_angle(polar.plot.curves[1], 90)}).toPoint();
    QVERIFY(top.y() < chart.to_pixel({0, 0}).y() - 100);
    const QColor ink = chart.picture().pixelColor(2 * top);
    QVERIFY(ink.red() > 2 * ink.blue());
    QMouseEvent move(QEvent::MouseMove, top, top, Qt::NoButton, {}, {});
    QCoreApplication::sendEvent(&chart, &move);
    QVERIFY(chart.reading().value_or(Figure::Reading{}).text.startsWith("along x\nφ: 90°"));
  }

  void the_surface_of_a_dipole_is_a_ring_round_its_axis() {
    ResultsView view;
    view.resize(900, 600);
    view.show();
    view.list_results({along_z_, along_x_});
    pick(view, "pattern_view", "3D");
    pick(view, "pattern_scale", "Linear");
    auto& surface = settled<LobeView>(view);
    QVERIFY(std::abs(surface.pattern().range.high - 1.5) < 0.03);
    const auto is_covered = [&](const Vec3& point) {
      const QPoint pixel = 2 * surface.projection().screen(point).toPoint();
      return settled<LobeView>(view).picture().pixelColor(pixel).saturation() > 40;
    };
    QVERIFY(is_covered({0.05, 0, -0.9}));
    QVERIFY(!is_covered({-0.9, 0, 0.05}));
    named<QListView>(view, "runs").setCurrentIndex(view.runs().index(1));
    QTRY_VERIFY(settled<LobeView>(view).pattern().title.startsWith("along z"));
    QVERIFY(!is_covered({0.05, 0, -0.9}));
    QVERIFY(is_covered({-0.9, 0, 0.05}));
  }

  void a_damaged_surface_gives_a_message() {
    const std::filesystem::path damaged = scratch_.path / "damaged";
    std::filesystem::copy(along_z_, damaged, std::filesystem::copy_options::recursive);
    const std::string file = Result(damaged).far_fields().at(0).file;
    std::filesystem::resize_file(damaged / file, 100);
    ResultsView view;
    QVERIFY(view.open_result(damaged));
    QTRY_VERIFY_WITH_TIMEOUT(view.page().message().contains(file.c_str()), kPatience);
  }

  static void orders_are_curves_and_their_angles_are_findings() {
    const Table table{"orders",
                      {{"frequency", "Hz", {1, 2, 2, 2}},
                       {"m", "1", {0, -1, 0, 1}},
                       {"n", "1", {0, 0, 0, 0}},
                       {"power", "W", {2, 0.2, 1.4, 0.4}},
                       {"fraction", "1", {1, 0.1, 0.7, 0.2}},
                       {"theta", "deg", {0, 40, 0, 40}}}};
    const TableLayout layout(table);
    const std::vector<RunTable> runs{{"run", std::make_shared<Table>(table)}};
    const Plot spectra = plot_tables(runs, layout, {"frequency", layout.usual_ordinate()});
    QCOMPARE(spectra.curves.size(), 3);
    QCOMPARE(spectra.curves[1].name, "m = 0");
    QCOMPARE(spectra.curves[1].y, (std::vector{1.0, 0.7}));
    const Plot angles =
        plot_tables(runs, layout, {.abscissa = "m", .ordinate = 2, .held = {{"frequency", 2}}});
    QCOMPARE(angles.curves.at(0).y, (std::vector{40.0, 0.0, 40.0}));
    QVERIFY(!angles.curves[0].joined);
    QVERIFY(layout.ordinates[2].level_unit.isEmpty());
  }

  static void an_endless_q_is_a_stem_to_the_top() {
    const Table table{"rings", {{"frequency", "Hz", {1, 2}}, {"q", "1", {50, qInf()}}}};
    CurveChart chart;
    chart.resize(400, 300);
    chart.set_plot(
        plot_tables({{"run", std::make_shared<Table>(table)}}, TableLayout(table), {"frequency"}));
    chart.show();
    QVERIFY(QTest::qWaitForWindowExposed(&chart));
    const QImage picture = chart.picture();
    QVERIFY(picture.pixelColor((2 * chart.to_pixel({2, 52})).toPoint()).saturation() > 100);
    QVERIFY(picture.pixelColor((2 * chart.to_pixel({1.5, 25})).toPoint()).saturation() < 20);
  }
};

const Suite<PatternsTest> patterns_suite("patterns");

}  // namespace yeescope::gui::runs

#include "patterns_test.moc"
