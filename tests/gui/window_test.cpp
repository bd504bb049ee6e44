#include <QFileDialog>
#include <QMessageBox>
#include <QSpinBox>
#include <QTabWidget>

#include "document/scene_text.h"
#include "editing_support.h"
#include "harness.h"
#include "launch/run_panel.h"
#include "panels/plan_strip.h"
#include "panels/problem_list.h"
#include "panels/text_page.h"
#include "plot/curve_chart.h"
#include "results/results_view.h"
#include "shell/start_dialog.h"
#include "yeescope/result.h"

namespace yeescope::gui {
namespace {

void answer_next(QMessageBox::StandardButton answer) {
  editing::on_next<QMessageBox>([answer](QMessageBox& box) { box.button(answer)->click(); });
}

void save_next_as(const std::filesystem::path& file) {
  editing::on_next<QFileDialog>([file](QDialog& dialog) {
    editing::named<QLineEdit>(dialog, "fileNameEdit").setText(file.c_str());
    dialog.accept();
  });
}

void click_problem(const editing::Session& session, int row) {
  auto& list = session.find<ProblemList>();
  QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                    list.visualItemRect(list.topLevelItem(row)).center());
}

}  // namespace

class WindowTest : public QObject {
  Q_OBJECT

 private slots:
  static void fits_a_small_screen() {
    const editing::Session session;
    QVERIFY(session.window.minimumSizeHint().width() <= 1366);
    QVERIFY(session.window.minimumSizeHint().height() <= 700);
  }

  static void a_scene_is_built_undone_redone_saved_run_and_plotted() {
    editing::Session session;
    const std::string empty = session.document.text();
    session.click_row({"grid"});
    session.type("grid/step", "1 cm");
    session.click_row({"frequencies"});
    session.type("frequencies/from", "1");
    session.type("frequencies/to", "1.4");
    session.type("frequencies/count", "3");
    session.trigger("add:objects:sphere");
    session.type("objects/0/center/2", "20");
    session.press("objects/0/material:new");
    session.type("materials/material1/name", "<b>ceramic</b>");
    session.type("materials/<b>ceramic</b>/permittivity", "2");
    session.trigger("add:sources:dipole");
    session.trigger("add:monitors:emission");
    const std::string built = session.document.text();

    auto& undo = session.find<QAction>("undo");
    while (undo.isEnabled()) QTest::keySequence(&session.window, QKeySequence::Undo);
    QCOMPARE(session.document.text(), empty);
    while (session.find<QAction>("redo").isEnabled()) session.trigger("redo");
    QCOMPARE(session.document.text(), built);

    save_next_as(session.scratch.path / "built");
    session.trigger("save");
    QVERIFY(!session.window.isWindowModified());
    const Scene saved = Scene::load(session.scratch.path / "built.json");
    QCOMPARE(saved.spec().objects.at(0).material, "<b>ceramic</b>");
    QCOMPARE(std::get<Sphere>(saved.spec().objects[0].shape).center[2], 0.02);
    session.settle();
    QVERIFY(session.find<PlanStrip>().text().contains("30 × 30 × 30 = 27,000"));

    auto& panel = session.find<RunPanel>();
    int frames_drawn = 0;
    connect(&panel, &RunPanel::frame_arrived, &panel,
            [&] { frames_drawn = session.window.viewport().frames_shown(); });

    panel.run_action()->trigger();
    session.find<QSpinBox>("shards").setValue(2);
    session.find<QSpinBox>("threads").setValue(1);
    session.press("launch");
    QTRY_COMPARE_WITH_TIMEOUT(session.window.tabs().currentWidget(), &session.find<ResultsView>(),
                              editing::kPatience);
    QVERIFY(frames_drawn > 0);
    QCOMPARE(session.window.preview().grid()->slabs.size(), 2U);
    QCOMPARE(Result(session.scratch.path / "results/built-1").shard_count(), 2);
    runs::pick(session.window, "result_item", "emission1");
    const auto& chart = static_cast<CurveChart&>(session.find<QChartView>("table_chart"));
    QCOMPARE(chart.plot().curves.at(0).x, (std::vector{1e9, 1.2e9, 1.4e9}));

    // The two shards were chosen for that scene alone.
    QVERIFY(panel.rerun_action()->isEnabled());
    session.document.reset(editing::kBlockScene, session.scratch.path);
    session.settle();
    QVERIFY(!panel.rerun_action()->isEnabled());
    QCOMPARE(session.window.preview().grid()->slabs.size(), 1U);
  }

  static void a_shortcut_acts_on_what_is_still_being_typed() {
    editing::Session session(editing::kBlockScene);
    session.document.save(session.scratch.path / "scene.json");
    session.click_row({"objects", "1"});
    auto& radius = session.find<QLineEdit>("objects/1/radius");
    radius.setFocus();
    radius.end(false);
    QTest::keyClicks(&radius, " + 1");
    QTest::keySequence(&radius, QKeySequence::Save);
    QCOMPARE(read_scene_text(session.document.file()).c_str(),
             QByteArray(editing::kBlockScene).replace(R"("radius": "w")", R"("radius": "w + 1")"));
  }

  static void each_problem_leads_to_its_culprit() {
    Json scene = Json::parse(editing::kBlockScene);
    scene["objects"].insert(scene["objects"].begin(), scene["objects"][1]);
    scene["objects"][0]["radius"] = -1;
    scene["objects"][2]["material"] = "glas";
    scene["sources"][0]["position"][0] = 500;
    const editing::Session session(scene.dump());
    QStringList errors;
    for (const Problem& problem : session.window.preview().problems()) {
      if (problem.is_error) errors << QString::fromStdString(place_of(scene, problem.path));
    }
    QCOMPARE(errors.join(' '), "objects[0].radius objects[2].material sources[0].position");
    QCOMPARE(session.window.preview().drawing()->solids.size(), 2U);
    click_problem(session, 1);
    QCOMPARE(QApplication::focusWidget()->objectName(), "objects/2/material");
    click_problem(session, 0);
    QVERIFY(session.find<SceneTree>().row_of({"objects", "0"})->isSelected());
    session.type(QApplication::focusWidget()->objectName(), "5");
    session.settle();
    QCOMPARE(session.window.preview().drawing()->solids.size(), 3U);
  }

  static void text_that_is_not_json_is_opened_mended_and_saved() {
    editing::Session session;
    const std::filesystem::path file = session.scratch.path / "broken.json";
    const QByteArray whole =
        "\xEF\xBB\xBF" + QByteArray(editing::kBlockScene).replace("\n", "\r\n");
    runs::write_file(file, QByteArray(whole).replace("  \"grid\"", "x  \"grid\""));
    session.window.files().open(file.c_str());
    session.settle();
    click_problem(session, 0);
    QCOMPARE(session.window.tabs().currentWidget(), &session.find<TextPage>());
    QTest::keyClick(&session.find<TextPage>(), Qt::Key_Delete);
    QTest::keySequence(&session.window, QKeySequence::Save);
    QCOMPARE(read_scene_text(file).c_str(), whole);
  }

  static void shift_and_enter_break_a_line_of_the_text() {
    Document document;
    document.reset("{}", {});
    TextPage page(document);
    page.show();
    QTest::keyClick(&page, Qt::Key_Return, Qt::ShiftModifier);
    page.commit();
    QCOMPARE(QString::fromStdString(document.text()).remove("{}"), "\n");
  }

  static void values_of_the_wrong_shape_are_shown_without_harm() {
    editing::Session session(editing::kBlockScene);
    const Json whole = session.document.json();
    for (const Json& wrong :
         {Json(3), Json("x"), Json::array({1, {{"a", 1}}}), Json::object({{"a", {1}}})}) {
      Json scene = whole;
      for (const char* key : {"min", "shape", "material", "subtract", "transform"}) {
        scene["objects"][0][key] = wrong;
      }
      for (const char* key :
           {"units", "parameters", "domain", "frequencies", "materials", "sources", "boundaries"}) {
        scene[key] = wrong;
      }
      session.document.reset(scene.dump(), {});
      session.settle();
      auto& tree = session.find<SceneTree>();
      for (QTreeWidgetItemIterator row(&tree); *row != nullptr; ++row) {
        tree.setCurrentItem(*row);
        session.window.viewport().canvas().grab();
      }
      session.trigger("add:sources:dipole");
      QCOMPARE(session.spelled(child_of(session.document.selection().at(0), "type")), "\"dipole\"");
      QVERIFY(!session.window.preview().problems().empty());
    }
  }

  static void the_chosen_devices_give_the_cuts_and_the_memory() {
    editing::Session session(editing::kBlockScene);
    Machine machine = Machine::detect_cpu();
    for (const int n : {0, 1}) {
      machine.gpus.push_back({DeviceKind::cuda, n, "GPU", 100, 1 << 30, 1e12, {1 - n}});
    }
    session.window.set_target({.devices = {"cuda:0", "cuda:1"}}, machine);
    session.settle();
    const PlannedGrid::Slab right = session.window.preview().grid()->slabs[1];
    QCOMPARE(right.device, "cuda:1");
    QVERIFY(std::abs(right.low) < 1e-9);
    QVERIFY(session.find<PlanStrip>().text().contains(
        QRegularExpression("B on cuda:0, .*B on cuda:1")));
  }

  static void unsaved_changes_are_asked_about() {
    editing::Session session(editing::kBlockScene);
    const std::filesystem::path file = session.scratch.path / "scene.json";
    session.document.save(file);
    session.trigger("add:objects:box");
    answer_next(QMessageBox::Cancel);
    QVERIFY(!session.window.close());

    runs::write_file(file, "{}");  // As another program might.
    answer_next(QMessageBox::Cancel);
    session.trigger("save");
    QCOMPARE(read_scene_text(file), "{}");
    runs::write_file(file, editing::kBlockScene);
    answer_next(QMessageBox::Save);
    QVERIFY(session.window.close());
    QCOMPARE(Scene::load(file).spec().objects.size(), 3U);
  }

  static void examples_are_templates_and_files_are_remembered() {
    editing::Session session;
    session.window.files().greet({});
    auto& list = editing::named<QTreeWidget>(session.find<StartDialog>());
    list.setCurrentItem(
        list.findItems("Dipole ", Qt::MatchStartsWith | Qt::MatchRecursive | Qt::MatchCaseSensitive)
            .at(0));
    QTest::keyClick(&list, Qt::Key_Return);
    QCOMPARE(session.document.text(), read_scene_text(YEESCOPE_SOURCE "/examples/dipole.json"));
    QVERIFY(session.document.file().empty());
    save_next_as(session.scratch.path / "mine.json");
    session.trigger("save");

    session.window.files().start_from(empty_templates().back());
    auto& recent = session.find<QMenu>("recent");
    emit recent.aboutToShow();
    recent.actions().at(0)->trigger();
    QCOMPARE(session.document.file(), session.scratch.path / "mine.json");
  }
};

const Suite<WindowTest> window_suite("window");

}  // namespace yeescope::gui

#include "window_test.moc"
