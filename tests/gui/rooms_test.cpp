#include "editing_support.h"
#include "harness.h"
#include "plot/map_chart.h"
#include "preview/solid_mesh.h"
#include "results/result_page.h"
#include "results/results_view.h"
#include "runs_support.h"
#include "viewport/surface_view.h"

namespace yeescope::gui::runs {

class RoomsTest : public QObject {
  Q_OBJECT

  static constexpr const char* kScene = R"({
    "units": {"length": "cm"}, "solver": "helmholtz", "frequencies": [50],
    "room": {"shape": "sphere", "radius": 100, "center": [200, 0, 0], "source": [200, 0, 0],
             "patches": 1, "self_test": false},
    "grid": {"step": 25},
    "monitors": [{"name": "plane", "type": "fields", "min": [100, -100, 10], "max": [300, 100, 10]}]})";

 private slots:
  static void a_room_is_drawn_and_planned_and_offers_only_what_it_can_use() {
    const editing::Session session(kScene);
    session.settle();
    const Preview& preview = session.window.preview();
    QVERIFY(preview.problems().empty());
    QVERIFY(preview.plan() && !preview.grid());
    const Drawing& drawing = *preview.drawing();
    QCOMPARE(drawing.solids.size(), 1U);
    QVERIFY(std::abs(drawing.domain.max[0] - 300) < 0.5);
    QCOMPARE(drawing.markers.back().label, "source");
    QVERIFY(session.find<QAction>("add:monitors:probe").isEnabled());
    QVERIFY(!session.find<QAction>("add:monitors:flux").isEnabled());
    QVERIFY(!session.find<QAction>("add:objects:box").isEnabled());
    session.document.reset(editing::kBlockScene, {});
    QVERIFY(session.find<QAction>("add:objects:box").isEnabled());
  }

  // With the source at a sphere's centre, the wall has one value all over.
  static void its_wall_is_shown_as_a_surface_and_its_plane_as_a_map() {
    const Scratch scratch;
    solve(kScene, scratch.path / "room");
    ResultsView view;
    view.resize(900, 600);
    view.show();
    view.list_results({scratch.path / "room"});
    pick(view, "result_item", "wall");
    pick(view, "field_part", "Magnitude");
    const auto [low, high] =
        std::ranges::minmax(dynamic_cast<SurfaceView&>(*view.page().figure()).map().values);
    QVERIFY(low > 0 && high < 1.01 * low);
    QVERIFY(view.page().csv().startsWith("x,y,z,u\n"));
    pick(view, "result_item", "plane");
    const FieldMap& map = dynamic_cast<MapChart&>(*view.page().figure()).map();
    QVERIFY(std::isnan(map.values.front()) && map.values.at(40) > high);
  }
};

const Suite<RoomsTest> rooms_suite("rooms");

}  // namespace yeescope::gui::runs

#include "rooms_test.moc"
