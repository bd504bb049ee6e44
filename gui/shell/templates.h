// What a new scene may start from.
#pragma once

#include <QString>
#include <filesystem>
#include <string>
#include <vector>

namespace yeescope::gui {

struct Template {
  QString title;
  QString description;
  std::string text{};            ///< Of an empty scene.
  std::filesystem::path file{};  ///< Of an example.
};

/// An empty scene for RF, one for photonics, and a room.
std::vector<Template> empty_templates();
/// The examples that were installed with the program.
std::vector<Template> example_templates();

}  // namespace yeescope::gui
