// What the tests of launching and of reading results share.
#pragma once

#include <nlohmann/json.hpp>

#include <QAbstractButton>
#include <QComboBox>
#include <QFile>
#include <QLabel>
#include <QTemporaryDir>
#include <QTest>
#include <stdexcept>

#include "launch/launch_settings.h"
#include "yeescope/run.h"

namespace yeescope::gui::runs {

/// Long enough for a slow, busy machine. A wait ends as soon as it is met.
inline constexpr int kPatience = 120'000;

template <class Widget>
Widget& named(const QObject& parent, const QString& name = {}) {
  auto* found = parent.findChild<Widget*>(name);
  if (found == nullptr) throw std::runtime_error("there is no widget " + name.toStdString());
  return *found;
}

inline void pick(const QObject& parent, const QString& name, const QString& text) {
  auto& box = named<QComboBox>(parent, name);
  if (box.findText(text, Qt::MatchStartsWith) < 0) {
    throw std::runtime_error("no item " + text.toStdString());
  }
  box.setCurrentIndex(box.findText(text, Qt::MatchStartsWith));
}

inline void press(const QObject& parent, const QString& name) {
  named<QAbstractButton>(parent, name).click();
}

inline QString label_text(const QObject& parent, const QString& name) {
  const auto* label = parent.findChild<QLabel*>(name);
  return label == nullptr ? QString() : label->text();
}

inline void write_file(const std::filesystem::path& path, const QByteArray& contents) {
  QFile file(path);
  if (!file.open(QIODevice::WriteOnly) || file.write(contents) < 0) {
    throw std::runtime_error("cannot write " + path.string());
  }
}

inline void solve(const std::string& scene, const std::filesystem::path& folder) {
  run(Plan(Scene::parse(scene), {.devices = {"cpu"}, .shards = 2, .threads = 1}), folder);
}

/// A folder whose name a shell, a label or a menu would misread.
struct Scratch {
  Scratch() { std::filesystem::create_directory(path); }

  QTemporaryDir holder;
  std::filesystem::path path = holder.filePath("it's $HOME; <b> & é").toStdString();
};

/// A dipole in a box of 16 × 14 × 12 cells, with the keys of `patch` merged in.
inline std::string small_scene(const char* patch = "{}") {
  auto scene = nlohmann::ordered_json::parse(R"({
    "units": {"length": "mm", "frequency": "GHz"},
    "domain": {"min": [-40, -30, -20], "max": [40, 30, 20]},
    "grid": {"step": 10},
    "boundaries": {"default": {"type": "cpml", "layers": 4}},
    "frequencies": [1, 1.25, 1.5],
    "sources": [{"name": "feed", "type": "dipole", "position": [0, 0, 5], "polarization": [0, 0, 1]}],
    "monitors": [
      {"name": "probe", "type": "probe", "position": [10, 20, 0]},
      {"name": "emitted", "type": "emission", "source": "feed"},
      {"name": "volume", "type": "fields"}
    ]})");
  scene.merge_patch(nlohmann::ordered_json::parse(patch));
  return scene.dump(2);
}

}  // namespace yeescope::gui::runs
