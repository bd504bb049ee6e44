#include <unistd.h>

#include <QAction>
#include <QCheckBox>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTreeWidget>

#include "editing_support.h"
#include "harness.h"
#include "launch/run_dialog.h"
#include "launch/run_panel.h"
#include "plot/curve_chart.h"
#include "results/result_actions.h"
#include "results/result_page.h"
#include "results/results_view.h"

namespace yeescope::gui::runs {

constexpr const char* kEndless = R"({"run": {"steps": 100000000}, "frames": {"every": 20}})";

/// A panel with a saved scene, and its dialog open.
struct Launcher {
  explicit Launcher(const char* patch = "{}", const Machine& machine = Machine::detect_cpu()) {
    panel.devices().supply(machine);
    panel.set_scene({small_scene(patch), scratch.path, scratch.path / "horn.json"});
    panel.show();
    panel.run_action()->trigger();
  }

  [[nodiscard]] RunDialog& dialog() const { return named<RunDialog>(panel); }
  void set_prefix(const QString& text) const { named<QLineEdit>(panel, "prefix").setText(text); }
  [[nodiscard]] QString status() const { return label_text(panel, "run_status"); }
  [[nodiscard]] bool reaches(const QString& text) const {
    return QTest::qWaitFor([&] { return status().contains(text); }, kPatience);
  }
  [[nodiscard]] QStringList solver_words() const {
    return {solver_program(),
            "run",
            (scratch.path / "results/.horn-1.json").c_str(),
            "--scene-folder",
            scratch.path.c_str(),
            "-o",
            folder.c_str()};
  }

  Scratch scratch;
  std::filesystem::path folder = scratch.path / "results/horn-1";
  RunPanel panel;
};

class LaunchTest : public QObject {
  Q_OBJECT

  static Machine two_gpus(bool linked) {
    Machine machine = Machine::detect_cpu();
    for (const int index : {0, 1}) {
      machine.gpus.push_back({.kind = DeviceKind::cuda,
                              .index = index,
                              .model = "NVIDIA RTX A6000",
                              .processors = 84,
                              .free_bytes = std::int64_t{47} << 30,
                              .bandwidth = 768e9,
                              .peers = linked ? std::vector{1 - index} : std::vector<int>{}});
    }
    return machine;
  }

  static QStringList mpirun_words() {
    QStringList words = QString("mpirun -n 2 --bind-to none --oversubscribe").split(' ');
    return geteuid() == 0 ? words << "--allow-run-as-root" : words;
  }

 private slots:
  static void init() { QSettings().clear(); }

  static void two_linked_gpus_run_in_one_process() {
    const Launcher at("{}", two_gpus(true));
    const auto& devices = named<QTreeWidget>(at.panel, "devices");
    QCOMPARE(devices.topLevelItemCount(), 3);
    QCOMPARE(devices.topLevelItem(0)->text(2), "cuda:1");
    QCOMPARE(at.dialog().command(),
             at.solver_words() +
                 QString("--devices cuda:0 --transport peer --events frames").split(' '));
    press(at.panel, "several_gpus");
    press(at.panel, "render");
    QCOMPARE(at.dialog().command(),
             at.solver_words() +
                 QString("--devices cuda:0,cuda:1 --transport peer --render --events frames")
                     .split(' '));
    QTRY_VERIFY_WITH_TIMEOUT(label_text(at.panel, "Layout").endsWith("8 + 8 cells"), kPatience);
    QVERIFY(!devices.topLevelItem(1)->text(4).isEmpty());
    QVERIFY(devices.topLevelItem(2)->text(4).isEmpty());
  }

  static void two_unlinked_gpus_run_under_mpirun() {
    const Launcher at("{}", two_gpus(false));
    named<QTreeWidget>(at.panel, "devices").topLevelItem(1)->setCheckState(0, Qt::Checked);
    const QStringList solver =
        at.solver_words() +
        QString("--devices cuda:0,cuda:1 --transport nccl --events frames").split(' ');
    QCOMPARE(at.dialog().command(), mpirun_words() + solver);
    at.set_prefix("nice -n 5");
    QCOMPARE(at.dialog().command(), QStringList({"nice", "-n", "5"}) + mpirun_words() + solver);
    at.set_prefix("srun -n 2 --comment \"a b\" $(id)");
    QCOMPARE(at.dialog().command(),
             QStringList({"srun", "-n", "2", "--comment", "a b", "$(id)"}) + solver);

    at.set_prefix("");
    pick(at.panel, "transport", "Peer");
    QTRY_VERIFY_WITH_TIMEOUT(!named<QAbstractButton>(at.panel, "launch").isEnabled(), kPatience);
    QVERIFY(named<QPlainTextEdit>(at.panel, "plan_notes").toPlainText().contains("no peer link"));
  }

  static void the_process_gets_the_very_words_of_the_dialog() {
    const Launcher at("{}", two_gpus(true));
    press(at.panel, "several_gpus");
    at.set_prefix("printf %s\\n");
    const QStringList command = at.dialog().command();
    press(at.panel, "launch");
    QVERIFY(at.reaches("no result"));
    QCOMPARE(named<QPlainTextEdit>(at.panel, "run_log").toPlainText().split('\n').mid(1),
             command.mid(2));
    QVERIFY(std::filesystem::is_empty(at.scratch.path / "results"));
  }

  static void a_choice_is_announced_and_remembered() {
    const Launcher at("{}", two_gpus(false));
    std::size_t ranks = 0;
    connect(&at.panel, &RunPanel::target_chosen,
            [&](const PlanOptions& /*options*/, const Machine& machine) {
              ranks = machine.ranks.size();
            });
    press(at.panel, "several_gpus");
    press(at.panel, "keep_choice");
    QCOMPARE(ranks, 2);
    QVERIFY(!at.panel.running());
    QCOMPARE(LaunchSettings::recall(two_gpus(false)).ranks(), 2);
    QVERIFY(LaunchSettings::recall(Machine::detect_cpu()).gpus.empty());
  }

  static void devices_are_found_behind_a_prefix() {
    DeviceFinder finder;
    finder.search("env OMP_NUM_THREADS=7");
    QVERIFY(QSignalSpy(&finder, &DeviceFinder::search_ended).wait(kPatience));
    QCOMPARE(finder.error(), "");
    QCOMPARE(finder.machine().cpu.processors, 7);
    finder.search("false");
    QTRY_VERIFY_WITH_TIMEOUT(finder.error().startsWith("No list"), kPatience);
  }

  static void a_stopped_run_keeps_its_results_and_resumes_data() {
    QTest::addColumn<QString>("transport");
    QTest::newRow("one process") << "Peer";
    QTest::newRow("under mpirun") << "MPI";
  }

  static void a_stopped_run_keeps_its_results_and_resumes() {
    QFETCH(const QString, transport);
    const Launcher at(kEndless);
    pick(at.panel, "transport", transport);
    named<QSpinBox>(at.panel, "threads").setValue(1);
    const QSignalSpy frames(&at.panel, &RunPanel::frame_arrived);
    const QSignalSpy results(&at.panel, &RunPanel::result_ready);
    press(at.panel, "launch");
    std::int64_t steps = 0;
    for (const int stint : {1, 2}) {
      QVERIFY2(at.reaches("Step "), qPrintable(at.status()));
      QTRY_VERIFY_WITH_TIMEOUT(!frames.empty(), kPatience);
      at.panel.stop_action()->trigger();
      QTRY_VERIFY_WITH_TIMEOUT(!at.panel.running(), kPatience);
      QVERIFY2(results.size() == stint, qPrintable(at.status()));
      const Result result(at.folder);
      QCOMPARE(result.summary().ended_by, Ending::signal);
      QVERIFY(result.summary().steps > std::exchange(steps, result.summary().steps));
      QCOMPARE(result.shard_count(), transport == "MPI" ? 2 : 1);
      const auto& decay = static_cast<CurveChart&>(named<QChartView>(at.panel, "decay_chart"));
      QCOMPARE(decay.plot().curves.at(0).x.back(), steps * result.summary().time_step);
      QVERIFY(at.panel.resume_action()->isEnabled());
      if (stint == 1) at.panel.resume_action()->trigger();
    }
  }

  static void a_sweep_is_launched_and_plotted() {
    Launcher launcher(R"({"parameters": {"n": 1, "lift": 0}, "frequencies": [1, 1.5],
      "sources": [{"name": "feed", "type": "dipole", "position": [0, 0, "lift"], "polarization": [0, 0, 1],
                   "amplitude": "n"}],
      "monitors": [{"name": "sent", "type": "emission", "source": "feed"}]})");
    named<QComboBox>(launcher.panel, "swept_0").setCurrentText("n");
    named<QLineEdit>(launcher.panel, "swept_values_0").setText("1, 2:3:2");
    QTRY_VERIFY(label_text(launcher.panel, "Time").contains("for 3 runs"));
    QSignalSpy ready(&launcher.panel, &RunPanel::result_ready);
    launcher.dialog().accept();
    QVERIFY(ready.wait(kPatience));

    ResultsView view;
    view.open_result(launcher.folder);
    const auto curves = [&] {
      return dynamic_cast<CurveChart&>(*view.page().figure()).plot().curves;
    };
    QCOMPARE(curves().size(), 3);
    pick(view, "against", "Parameter n");
    QCOMPARE(curves().size(), 2);
    const Curve power = curves().front();
    QCOMPARE(power.x, (std::vector{1.0, 2.0, 3.0}));
    QVERIFY(power.joined && std::abs(power.y[2] / power.y[0] - 9) < 1e-3);
  }

  static void a_stopped_sweep_resumes() {
    Launcher launcher(R"({"parameters": {"steps": 1}, "run": {"steps": "steps"}})");
    pick(launcher.panel, "swept_0", "steps");
    named<QLineEdit>(launcher.panel, "swept_values_0").setText("50, 1e8");
    launcher.dialog().accept();
    for (int launch = 0; launch < 2; ++launch) {
      QSignalSpy ready(&launcher.panel, &RunPanel::result_ready);
      QVERIFY(launcher.reaches("Step "));
      launcher.panel.stop_action()->trigger();
      QVERIFY(ready.wait(kPatience));
      QCOMPARE(Result(launcher.folder).runs().size(), 1);
      if (launch == 0) launcher.panel.resume_action()->trigger();
    }
    QVERIFY(Result(launcher.folder / "runs/steps=100000000").summary().resumed_at > 0);
  }

  static void failures_are_explained_data() {
    QTest::addColumn<QString>("prefix");
    QTest::addColumn<QByteArray>("patch");
    QTest::addColumn<QString>("message");
    const QByteArray endless = kEndless;
    QTest::newRow("refused") << "env" << QByteArray(R"({"gird": 1})") << "gird";
    QTest::newRow("no such program") << "no-such-launcher" << endless << "cannot be started";
    QTest::newRow("killed") << "timeout -s KILL 0.3" << endless << "signal";
  }

  static void failures_are_explained() {
    QFETCH(const QString, prefix);
    QFETCH(const QByteArray, patch);
    QFETCH(const QString, message);
    const Launcher at(patch.data());
    at.set_prefix(prefix);
    press(at.panel, "launch");
    QVERIFY(at.reaches("failed"));
    QVERIFY2(at.status().contains(message), qPrintable(at.status()));
    QVERIFY(at.panel.run_action()->isEnabled());
    QVERIFY(!std::filesystem::exists(at.folder));
  }

  static void closing_the_window_keeps_the_results_of_a_run() {
    editing::Session session(small_scene(kEndless));
    session.document.save(session.scratch.path / "horn.json");
    session.trigger("play");
    session.press("launch");
    QTRY_VERIFY_WITH_TIMEOUT(label_text(session.window, "run_status").startsWith("Step"),
                             kPatience);
    editing::on_next<QMessageBox>(
        [](const QMessageBox& question) { press(question, "stop_and_close"); });
    QVERIFY(!session.window.close());
    QTRY_VERIFY_WITH_TIMEOUT(!session.window.isVisible(), kPatience);
    QCOMPARE(Result(session.scratch.path / "results/horn-1").summary().ended_by, Ending::signal);
  }

  static void an_unsaved_scene_finds_its_files_and_goes_stale_with_them() {
    editing::Session session;
    write_file(session.scratch.path / "glass.csv", "wl (mm),n\n100,1.5\n900,1.5\n");
    session.document.reset(
        small_scene(
            R"({"materials": {"glass": {"nk_file": "glass.csv"}}, "background": "glass", "run": {"steps": 10}})"),
        session.scratch.path);
    session.trigger("play");
    session.find<QLineEdit>("results").setText((session.scratch.path / "runs").c_str());
    session.press("launch");
    QTRY_VERIFY_WITH_TIMEOUT(!session.find<RunPanel>().running(), kPatience);
    const std::vector<OpenRun>& runs = session.find<ResultsView>().runs().runs();
    QVERIFY2(runs.size() == 1, qPrintable(label_text(session.window, "run_status")));
    QCOMPARE(runs[0].name, "untitled-1");
    QCOMPARE(runs[0].changes, QStringList());
    write_file(session.scratch.path / "glass.csv", "wl (mm),n\n100,1.55\n900,1.55\n");
    emit qApp->applicationStateChanged(Qt::ApplicationActive);
    QTRY_COMPARE(runs[0].changes, QStringList{"materials"});
  }

  static void a_run_that_waits_in_a_queue_can_be_cancelled() {
    const Launcher at;
    at.set_prefix("sh -c \"exec sleep 600\"");
    press(at.panel, "launch");
    at.panel.stop_action()->trigger();
    QVERIFY(at.reaches("cancelled"));
  }
};

const Suite<LaunchTest> launch_suite("launch");

}  // namespace yeescope::gui::runs

#include "launch_test.moc"
