#include "yeescope/scene.h"

#include <fmt/format.h>

#include "scene/file_bytes.h"
#include "scene/forms.h"
#include "scene/references.h"
#include "scene/spelling.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

void apply_overrides(const Overrides& overrides, Json& document) {
  for (const auto& [name, text] : overrides) {
    Json& parameters = document["parameters"];
    if (!parameters.contains(name)) {
      std::vector<std::string> known;
      for (const auto& item : parameters.items()) known.push_back(item.key());
      throw InputError("--set", unknown_name("parameter", name, known));
    }
    const Json number = Json::parse(text, nullptr, false);
    parameters[name] = number.is_number() ? number : Json(text);
  }
}

}  // namespace

Scene Scene::load(const std::filesystem::path& file, const Overrides& overrides) {
  return load(file, overrides, file.parent_path());
}

Scene Scene::load(const std::filesystem::path& file, const Overrides& overrides,
                  const std::filesystem::path& folder) {
  return parse(read_up_to(file, kMaxSceneBytes), overrides, folder);
}

Scene Scene::parse(std::string_view json, const Overrides& overrides,
                   const std::filesystem::path& folder) {
  if (json.size() > kMaxSceneBytes) {
    throw InputError("", fmt::format("a scene may not exceed {} MiB", kMaxSceneBytes >> 20));
  }
  Json document = parse_document(json);
  if (!document.is_object()) throw InputError("", "a scene must be a JSON object");
  apply_overrides(overrides, document);
  Scene scene;
  scene.json_ = to_text(document);
  scene.folder_ = std::filesystem::absolute(folder / ".").parent_path();
  if (!overrides.empty()) document = parse_document(scene.json_);  // now certain to be UTF-8

  Context context{Parameters(document.value("parameters", Json::object())), folder};
  const Node root(document, context);
  // A newer scene should be refused for its version, not for the first key that is new in it.
  if (document.contains("version") && document["version"].is_number() && document["version"] > 1) {
    root.member("version").fail("this scene needs a newer Yeescope; this one reads version 1");
  }
  if (root.has("units")) context.units = form::units().read(root.member("units"));
  scene.spec_ = form::scene().read(root);
  check_references(scene.spec_);
  return scene;
}

Scene::Scene(SceneSpec spec) {
  spec.units = {};
  *this = parse(to_text(form::scene().write(spec)));
}

}  // namespace yeescope
