#include "shell/templates.h"

#include <QCoreApplication>
#include <QDir>

#include "document/scene_text.h"
#include "forms/labels.h"
#include "yeescope/error.h"

namespace yeescope::gui {

std::vector<Template> empty_templates() {
  return {
      {"Empty RF scene", "Millimetres and gigahertz: an open 100 mm cube, from 2 to 6 GHz.", R"({
  "version": 1,
  "units": {"length": "mm", "frequency": "GHz", "time": "ns"},
  "domain": {"min": [-50, -50, -50], "max": [50, 50, 50]},
  "frequencies": {"from": 2, "to": 6, "count": 41}
}
)"},
      {"Empty photonics scene",
       "Micrometres and terahertz: an open 4 × 4 × 2 µm box, from 1.43 to 1.67 µm.", R"({
  "version": 1,
  "units": {"length": "um", "frequency": "THz", "time": "fs"},
  "domain": {"min": [-2, -2, -1], "max": [2, 2, 1]},
  "frequencies": {"from": 180, "to": 210, "count": 31}
}
)"},
      {"Empty room", "Metres and hertz: sound in a closed 5 × 4 × 3 m room, at 100 Hz.", R"({
  "version": 1,
  "solver": "helmholtz",
  "frequencies": [100],
  "room": {"shape": "rounded_box", "radii": [2.5, 2, 1.5], "source": [-1, 0.5, 0]}
}
)"}};
}

std::vector<Template> example_templates() {
  const QDir folder(QCoreApplication::applicationDirPath() + "/" YEESCOPE_EXAMPLES_FOLDER);
  std::vector<Template> examples;
  for (const QFileInfo& entry : folder.entryInfoList({"*.json"}, QDir::Files, QDir::Name)) {
    const std::filesystem::path file = entry.filesystemCanonicalFilePath();
    try {
      const Json scene = parse_leniently(read_scene_text(file));
      examples.push_back(
          {title_of(file.stem()), field_text(member_of(scene, "description")), "", file});
    } catch (const InputError&) {
      continue;
    }
  }
  return examples;
}

}  // namespace yeescope::gui
