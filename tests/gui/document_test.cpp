#include <QDirIterator>
#include <random>

#include "document/item_edits.h"
#include "document/names.h"
#include "document/placement.h"
#include "document/scene_text.h"
#include "editing_support.h"
#include "harness.h"
#include "yeescope/error.h"

namespace yeescope::gui {
namespace {

QString with_replaced(const char* text, const char* from, const char* to) {
  return QString(text).replace(from, to);
}

QString edited(const std::string& text, const Document::Change& change) {
  Document document;
  document.reset(text, {});
  document.edit("", change);
  return QString::fromStdString(document.text());
}

void change_at_random(Json& value, std::mt19937& random) {
  const std::array<Json, 5> fresh{1.5e-7, "a \"//\" ]", Json::array({1, 2}), Json::object(),
                                  Json::array({Json::object({{"k", true}})})};
  const Json& other = fresh[random() % fresh.size()];
  if (!value.is_structured() || value.empty()) {
    value = other;
    return;
  }
  const auto item = std::next(value.begin(), std::ptrdiff_t(random() % value.size()));
  const std::string key = "k" + std::to_string(random());
  switch (random() % 6) {
    case 0:
      value.erase(item);
      break;
    case 1:
      value.is_array() ? void(value.insert(item, other)) : void(value[key] = other);
      break;
    case 2:
      value.is_array() ? item->swap(value.back()) : rename_key(value, std::string(item.key()), key);
      break;
    default:
      change_at_random(*item, random);
  }
}

}  // namespace

class DocumentTest : public QObject {
  Q_OBJECT

 private slots:
  static void every_example_survives_open_save_and_an_undone_edit() {
    const runs::Scratch scratch;
    std::filesystem::copy(YEESCOPE_SOURCE "/examples", scratch.path,
                          std::filesystem::copy_options::recursive);
    int count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(scratch.path)) {
      if (entry.path().extension() != ".json") continue;
      const std::string original = read_scene_text(entry.path());
      Document document;
      document.open(entry.path());
      document.save(entry.path());
      QCOMPARE(read_scene_text(entry.path()), original);
      add_item(document, "objects", "sphere");
      QVERIFY(document.is_modified());
      document.history().undo();
      QVERIFY(!document.is_modified());
      document.save(entry.path());
      QCOMPARE(read_scene_text(entry.path()), original);
      ++count;
    }
    QVERIFY(count >= 3);
  }

  static void an_edit_changes_only_its_own_text() {
    const char* text =
        "\xEF\xBB\xBF// by hand\r\n{\r\n\t\"run\" : { \"decay\":1.0E-8 ,\"steps\":100 },\r\n"
        "\t\"objects\": [\r\n\t\t/* first */ {\"r\": 1.50}, // one\r\n\t\t{\"r\": \"a/2\"} // "
        "two\r\n\t]\r\n}";
    const auto same_but = [&](const char* from, const char* to) {
      std::string expected = text;
      return QString::fromStdString(expected.replace(expected.find(from), strlen(from), to));
    };
    QCOMPARE(edited(text, [](Json& s) { s["run"]["steps"] = 7; }), same_but("100", "7"));
    QCOMPARE(edited(text, [](Json& s) { s["run"]["time"] = 2e-9; }),
             same_but("100", "100,\"time\":2e-9"));
    QCOMPARE(edited(text, [](Json& s) { s["objects"].push_back({{"q", 1}}); }),
             same_but("} // two", "}, // two\r\n\t\t{\"q\": 1}"));
    QCOMPARE(edited(text, [](Json& s) { s["objects"].erase(1); }),
             same_but(", // one\r\n\t\t{\"r\": \"a/2\"} // two", " // one"));
    QCOMPARE(edited(text, [](Json& s) { s["objects"][0].swap(s["objects"][1]); }),
             same_but("/* first */ {\"r\": 1.50}, // one\r\n\t\t{\"r\": \"a/2\"} // two",
                      "{\"r\": \"a/2\"}, // two\r\n\t\t/* first */ {\"r\": 1.50} // one"));
  }

  static void a_new_list_goes_in_its_usual_place_with_a_line_for_each_item() {
    QCOMPARE(edited("{\n  \"version\": 1,\n  \"run\": {}\n}\n",
                    [](Json& s) { s["objects"] = {{{"a", 1}}}; }),
             "{\n  \"version\": 1,\n  \"objects\": [\n    {\"a\": 1}\n  ],\n  \"run\": {}\n}\n");
  }

  static void any_edit_of_any_layout_spells_the_new_value() {
    const std::array<std::string, 3> texts{
        editing::kBlockScene, Json::parse(editing::kBlockScene).dump(),
        "{ // a\n\"a\" /*:*/ : [ /* e */ ] // b\n, \"b\": [1 /* , */ , [2,3] // ]\n ,\"\\\"\" // "
        "c\n],"
        "\"c\": {\"\\u0078\": { // d\n }, \"y\": null /* f */ } /* g */ // h\n}"};
    for (unsigned seed = 0; seed < 300; ++seed) {
      std::mt19937 random(seed);
      std::string text = texts[seed % texts.size()];
      Json value = parse_leniently(text);
      for (int step = 0; step < 6 && !value.empty(); ++step) {
        const Json before = value;
        change_at_random(value, random);
        text = rewrite_json(text, before, value);
        QVERIFY2(parse_leniently(text) == value, text.c_str());
      }
    }
  }

  static void a_rename_follows_through() {
    const char* scene = editing::kBlockScene;
    const auto renamed = [&](const JsonPath& item, const char* name) {
      return edited(scene, [&](Json& s) { rename_item(s, item, name); });
    };
    QCOMPARE(renamed({"materials", "glass"}, "quartz"), with_replaced(scene, "glass", "quartz"));
    QCOMPARE(renamed({"sources", "0"}, "tx"), with_replaced(scene, "feed", "tx"));
    QCOMPARE(renamed({"parameters", "w"}, "size"), with_replaced(scene, "w\"", "size\""));
    QCOMPARE(with_name_replaced("e + 1e3 + 2.e2 + e2 + e(1) * e", "e", "f"),
             "f + 1e3 + 2.e2 + e2 + e(1) * f");
    QVERIFY_THROWS_EXCEPTION(InputError, renamed({"materials", "glass"}, "pec"));
    QVERIFY_THROWS_EXCEPTION(InputError, renamed({"parameters", "w"}, "2 w"));
  }

  static void a_move_keeps_expressions() {
    QCOMPARE(shifted("w / 2", 1.5), Json("w / 2 + 1.5"));
    QCOMPARE(shifted("w / 2 + 1.5", -2), Json("w / 2 - 0.5"));
    QCOMPARE(shifted("w - 0.3", 0.1 + 0.2), Json("w"));
    QCOMPARE(shifted("w * 1e-3", 1), Json("w * 1e-3 + 1"));
    QCOMPARE(shifted("w > 1 ? 2 : w + 3", 1), Json("(w > 1 ? 2 : w + 3) + 1"));
    QCOMPARE(spell_json(shifted(0.1, 0.2)), "0.3");

    Json scene = Json::parse(R"({"objects": [{"shape": "stl", "file": "a.stl"},
        {"shape": "sphere", "center": [1, 2, 3], "transform": {"rotate": [0, 0, 90]}}]})");
    for (const char* n : {"0", "1"}) {
      move_item(scene, {"objects", n}, {4, 0, 0});
      QCOMPARE(spell_json(value_at(scene, {"objects", n, "transform", "translate"})), "[4, 0, 0]");
    }
    QCOMPARE(spell_json(scene["objects"][1]["center"]), "[1, 2, 3]");
  }

  static void a_field_takes_units_and_wavelengths() {
    const Numbers numbers(Json::parse(R"({"units": {"length": "mm", "frequency": "THz"}})"));
    QCOMPARE(numbers.read("20 mil", Quantity::length), Json(0.508));
    QCOMPARE(numbers.read("35µm", Quantity::length), Json(0.035));
    QCOMPARE(numbers.read("1000 nm", Quantity::frequency), Json(299.792458));
    QCOMPARE(numbers.read(" .5 ", Quantity::length), Json(0.5));
    QCOMPARE(numbers.read("2 GHz", Quantity::length), Json("2 GHz"));
    QVERIFY(!numbers.number(numbers.read("1,5", Quantity::length)));
  }

  static void files_stay_right_in_a_new_folder_even_after_undo() {
    const runs::Scratch scratch;
    std::filesystem::create_directories(scratch.path / "a/b");
    Document document;
    document.reset(R"({"objects": [{"name": "parts/x.stl", "shape": "stl", "file": "parts/x.stl"},
        {"shape": "stl", "file": "/data/y.stl"}]})",
                   scratch.path);
    add_item(document, "sources");
    document.save(scratch.path / "a/b/scene.json");
    document.history().undo();
    for (const Json& scene : {document.json(), parse_leniently(read_scene_text(document.file()))}) {
      QCOMPARE(scene["objects"][0]["file"], Json("../../parts/x.stl"));
      QCOMPARE(scene["objects"][0]["name"], Json("parts/x.stl"));
      QCOMPARE(scene["objects"][1]["file"], Json("/data/y.stl"));
    }
  }

  static void a_failed_save_loses_nothing() {
    const runs::Scratch scratch;
    Document document;
    document.reset(editing::kBlockScene, scratch.path);
    add_item(document, "objects");
    QVERIFY_THROWS_EXCEPTION(InputError, document.save(scratch.path / "missing/scene.json"));
    QVERIFY(document.is_modified());
    QVERIFY(document.file().empty());
    QCOMPARE(document.folder(), scratch.path);
  }

  static void hiding_follows_an_item_and_leaves_the_text_alone() {
    Document document;
    document.reset(editing::kBlockScene, {});
    document.set_hidden({{"objects", "1"}}, true);
    QVERIFY(!document.is_modified());
    document.select({{"objects", "0"}});
    duplicate_selection(document);
    QVERIFY(document.hidden() == (std::set<JsonPath>{{"objects", "2"}}));
    step_selection(document, true);
    QVERIFY(document.hidden() == (std::set<JsonPath>{{"objects", "1"}}));
    QVERIFY(names_in(document.json()["objects"]) ==
            (std::vector<std::string>{"block", "ball", "block2"}));
    document.history().setIndex(0);
    QVERIFY(document.hidden().empty());
  }

  static void a_selection_is_duplicated_and_deleted_across_collections() {
    Document document;
    document.reset(R"({"materials": {"m": {}}, "objects": [{"name": "a"}, null, {"name": "a2"}]})",
                   {});
    document.select({{"objects", "2"}, {"materials", "m"}, {"objects", "0"}});
    duplicate_selection(document);
    QVERIFY(names_in(document.json()["materials"]) == (std::vector<std::string>{"m", "m2"}));
    QVERIFY(names_in(document.json()["objects"]) ==
            (std::vector<std::string>{"a", "a3", "", "a2", "a4"}));
    delete_selection(document);
    QVERIFY(!document.is_modified());
    document.select({{"objects", "1"}});
    delete_selection(document);
    QCOMPARE(document.json()["objects"].size(), 2U);
  }

  static void a_draft_outlives_only_a_crash() {
    const runs::Scratch scratch;
    runs::write_file(scratch.path / "scene.json", editing::kBlockScene);
    std::string unsaved;
    {
      Document document;
      const Recovery recovery(document);
      document.open(scratch.path / "scene.json");
      add_item(document, "objects");
      unsaved = document.text();
      QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(recovery.copy()), editing::kPatience);
      QVERIFY(!Recovery::find_draft());  // Its program still runs.
      QFile::copy(recovery.copy(), QFileInfo(recovery.copy()).path() + "/crashed.draft");
    }
    Document document;
    Recovery recovery(document);
    recovery.recover(Recovery::find_draft().value_or(Recovery::Draft{}));
    QCOMPARE(document.text(), unsaved);
    QCOMPARE(document.file(), scratch.path / "scene.json");
    QVERIFY(document.is_modified());
    QVERIFY(!Recovery::find_draft());
  }

  static void a_draft_that_never_had_a_file_is_recovered() {
    const runs::Scratch scratch;
    Document document;
    Recovery recovery(document);
    recovery.recover(
        {scratch.holder.filePath("new.draft"), {}, scratch.path, editing::kBlockScene});
    QCOMPARE(document.text(), editing::kBlockScene);
    QCOMPARE(document.folder(), scratch.path);
    QVERIFY(document.is_modified());
  }
};

const Suite<DocumentTest> document_suite("document");

}  // namespace yeescope::gui

#include "document_test.moc"
