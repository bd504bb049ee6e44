#include <QFileDialog>
#include <QMenu>
#include <QTableWidget>
#include <QToolButton>

#include "document/item_edits.h"
#include "document/relevance.h"
#include "document/starter.h"
#include "editing_support.h"
#include "forms/form_builder.h"
#include "harness.h"
#include "panels/parameter_table.h"
#include "preview/vetting.h"

namespace yeescope::gui {
namespace {

// Each collection with each of its variants.
std::vector<std::pair<std::string, std::string>> kinds_of_item() {
  std::vector<std::pair<std::string, std::string>> kinds;
  for (const Key& key : scene_type().keys) {
    if (!is_collection(key)) continue;
    const std::vector<Variant>& variants = options_of(*key.type->parts[0]).front()->variants;
    if (variants.empty()) kinds.emplace_back(key.name, "");
    for (const Variant& variant : variants) kinds.emplace_back(key.name, variant.name);
  }
  return kinds;
}

void take_option(const editing::Session& session, const QString& field, int option) {
  session.find<QToolButton>(field + ":form").menu()->actions().at(option)->trigger();
}

}  // namespace

class FormsTest : public QObject {
  Q_OBJECT

 private slots:
  static void every_declared_key_of_every_item_has_a_field() {
    const editing::Session session(editing::kBlockScene);
    for (const auto& [collection, variant] : kinds_of_item()) {
      session.trigger(
          QString::fromStdString("add:" + collection + (variant.empty() ? "" : ":" + variant)));
      const JsonPath item = session.document.selection().at(0);
      QVERIFY(session.find<SceneTree>().row_of(item)->isSelected());
      const Json& value = value_at(session.document.json(), item);
      for (const Key* key :
           keys_of(option_for(*type_at(session.document.json(), item), value), value)) {
        const QString name = widget_name(child_of(item, key->name));
        const QRegularExpression own("^" + QRegularExpression::escape(name) + "($|[/:])");
        QVERIFY2(!session.window.findChildren<QWidget*>(own).empty(), qPrintable(name));
      }
      session.trigger("undo");
    }
    QCOMPARE(session.document.text(), editing::kBlockScene);
  }

  static void a_new_item_can_be_solved_as_it_is() {
    // These need a file, a periodic cell, or other items to name.
    const std::set<std::string> particular{"stl",       "gdsii", "diffraction", "terminal",
                                           "time_port", "wire",  "time_wire"};
    for (const Template& start : empty_templates()) {
      for (const auto& [collection, variant] : kinds_of_item()) {
        if (particular.contains(variant) || collection == "circuits" || collection == "networks") {
          continue;
        }
        Document document;
        document.reset(start.text, {});
        if (!is_relevant(document.json(), collection, variant)) continue;
        if (!is_room(document.json())) add_item(document, "sources", "dipole");
        if (collection == "designs") add_item(document, "materials", "");
        add_item(document, collection, variant);
        Vetting vetting(document.text(), document.shared_json(), {});
        vetting.plan({}, Machine::detect_cpu());
        for (const Problem& problem : vetting.problems()) {
          QVERIFY2(!problem.is_error, qPrintable(variant.c_str() + (": " + problem.cause)));
        }
      }
    }
  }

  static void new_items_span_a_periodic_cell() {
    Document document;
    document.reset(R"({"units": {"length": "mm", "frequency": "GHz"}, "frequencies": [5, 6],
      "domain": {"min": [0, 0, 0], "max": [30, 30, 30]}, "boundaries": {"x": "periodic", "z": "periodic"}})",
                   {});
    add_item(document, "sources", "plane_wave");
    for (const char* kind : {"flux", "diffraction"}) add_item(document, "monitors", kind);
    QCOMPARE(text_of(value_at(document.json(), {"sources", "0", "direction"})), "+y");
    Vetting vetting(document.text(), document.shared_json(), {});
    QVERIFY(vetting.plan({}, Machine::detect_cpu()));
    for (const Problem& problem : vetting.problems()) {
      QVERIFY2(!problem.is_error, qPrintable(problem.cause));
    }
  }

  static void numbers_take_expressions_and_fall_back_on_defaults() {
    const editing::Session session(editing::kBlockScene);
    session.click_row({"objects", "1"});
    session.type("objects/1/radius", "w * 1.5");
    QCOMPARE(session.spelled({"objects", "1", "radius"}), "\"w * 1.5\"");
    QCOMPARE(session.find<QLabel>("objects/1/radius:result").text(), "= 15");
    session.type("objects/1/radius", "");
    QCOMPARE(session.find<QLineEdit>("objects/1/radius").text(), "w * 1.5");

    session.click_row({"run"});
    QCOMPARE(session.find<QLineEdit>("run/courant").placeholderText(), "0.99");
    session.type("run/courant", "0.5");
    QCOMPARE(session.spelled({"run"}), R"({"courant": 0.5})");
    session.type("run/courant", "");
    QCOMPARE(session.spelled({"run"}), "{}");
  }

  static void eithers_variants_and_nested_lists_are_edited() {
    const editing::Session session(editing::kBlockScene);
    session.click_row({"materials", "glass"});
    take_option(session, "materials/glass/permittivity", 1);
    session.type("materials/glass/permittivity/2", "3");
    session.press("materials/glass/poles:add");
    session.press("materials/glass/poles:add");
    session.choose("materials/glass/poles/1/type", "debye");
    session.type("materials/glass/poles/1/time", "1e-10");
    session.press("materials/glass/poles/0:remove");
    QCOMPARE(
        session.spelled({"materials", "glass"}),
        R"({"permittivity": [2.25, 2.25, 3], "poles": [{"type": "debye", "strength": 1, "time": 1e-10}]})");

    session.click_row({"boundaries"});
    session.choose("boundaries/z-", "pec");
    session.choose("boundaries/x", "cpml");
    take_option(session, "boundaries/x", 1);
    session.type("boundaries/x/layers", "6");
    QCOMPARE(session.spelled({"boundaries"}),
             R"({"z-": "pec", "x": {"type": "cpml", "layers": 6}})");

    session.click_row({"objects", "1"});
    session.choose("objects/1/shape", "cylinder");
    session.press("objects/1/transform:add");
    session.type("objects/1/transform/rotate/1", "30");
    QCOMPARE(session.spelled({"objects", "1", "radius"}), "\"w\"");
    QCOMPARE(session.spelled({"objects", "1", "transform"}), R"({"rotate": [0, 30, 0]})");
    session.settle();
    QVERIFY(std::ranges::none_of(session.window.preview().problems(), &Problem::is_error));
  }

  static void a_material_is_plotted_from_its_form() {
    const editing::Session session(editing::kBlockScene);
    session.trigger("add:materials:FR-4");
    session.press("plot_material");
    QTRY_VERIFY_WITH_TIMEOUT(runs::label_text(session.window, "fit_note").startsWith("FR-4"),
                             editing::kPatience);
  }

  static void a_chosen_file_is_named_from_the_scene() {
    const editing::Session session(editing::kBlockScene);
    runs::write_file(session.scratch.path / "part.stl", "");
    session.trigger("add:objects:stl");
    session.press("objects/2/file:choose");
    auto& dialog = session.find<QFileDialog>();
    editing::named<QLineEdit>(dialog, "fileNameEdit").setText("part.stl");
    static_cast<QDialog&>(dialog).accept();
    QCOMPARE(session.spelled({"objects", "2", "file"}), "\"part.stl\"");
  }

  static void a_type_that_holds_itself_ends_with_its_value() {
    Type node{.kind = Kind::record};
    const TypePtr itself(&node, [](const Type* /*unowned*/) {});
    const auto children =
        std::make_shared<Type>(Type{.kind = Kind::list, .max_items = 9, .parts = {itself}});
    node.keys = {{"children", "", children}, {"next", "", itself, true}};
    Document document;
    document.reset("{}", {});
    document.edit("", [&](Json& scene) { scene["tree"] = Starter(scene, {"tree"}).value(node); });
    QWidget form;
    FormBinding binding(document, &form);
    FormBuilder(binding).add_field(*new QVBoxLayout(&form), "Tree", {&node, {"tree"}});
    editing::named<QToolButton>(form, "tree/next/children:add").click();
    QCOMPARE(value_at(document.json(), {"tree", "next", "children"}).size(), 1U);
  }

  static void a_step_of_the_history_is_named_by_a_declared_key() {
    Document document;
    document.reset(R"({"run": {"<b>a&b": 1}, "domain": {"min": [0, 0, 0]}})", {});
    FormBinding binding(document, nullptr);
    binding.set({"run", "<b>a&b"}, {});
    QCOMPARE(document.history().undoText(), "Change run");
    binding.set({"domain", "min", "2"}, 1);
    QCOMPARE(document.history().undoText(), "Change min");
  }

  static void the_parameter_table_adds_renames_and_evaluates() {
    const editing::Session session(editing::kBlockScene);
    auto& table = session.find<ParameterTable>();
    table.item(1, 0)->setText("half");
    table.item(1, 1)->setText("w / 2");
    table.item(0, 0)->setText("width");
    table.item(1, 0)->setText("width");  // Refused.
    QCOMPARE(session.spelled({"parameters"}), R"({"width": 10, "half": "width / 2"})");
    QCOMPARE(table.item(1, 0)->text(), "half");
    QCOMPARE(table.item(1, 2)->text(), "5");
    table.item(1, 1)->setText("widt");
    QCOMPARE(table.item(0, 2)->text(), "10");
    QCOMPARE(table.item(1, 2)->text(), "error");
  }
};

const Suite<FormsTest> forms_suite("forms");

}  // namespace yeescope::gui

#include "forms_test.moc"
