#include "preview/vetting.h"

#include <numeric>

#include "document/schema.h"
#include "yeescope/error.h"

namespace yeescope::gui {

Vetting::Vetting(const std::string& text, std::shared_ptr<const Json> json,
                 std::filesystem::path folder)
    : whole_(std::move(json)), folder_(std::move(folder)) {
  parse(text);
}

void Vetting::parse(const std::string& text) {
  scene_.reset();
  for (std::string attempt = text; !scene_;) {
    try {
      scene_ = Scene::parse(attempt, {}, folder_);
    } catch (const std::exception& error) {
      if (!set_aside(note(error.what(), true))) return;
      attempt = current().dump();
    }
  }
}

std::optional<Plan> Vetting::plan(PlanOptions options, const Machine& machine) {
  options.preview = true;
  while (scene_ && !lost_setting_) {
    try {
      Plan plan(*scene_, options, machine);
      // What is missing from a pruned scene is no news.
      for (const std::string& warning : plan.config().warnings) {
        if (!pruned_ || path_of_place(current(), warning).size() > 1) note(warning, false);
      }
      return plan;
    } catch (const std::exception& error) {
      const JsonPath path = note(error.what(), true);
      if (path.size() < 2 || !is_item({path[0], path[1]}) || !set_aside(path)) break;
      parse(current().dump());
    }
  }
  return std::nullopt;
}

JsonPath Vetting::original(JsonPath path) const {
  if (path.size() < 2 || !kept_.contains(path[0])) return path;
  if (const auto index = index_in(member_of(current(), path[0]), path[1])) {
    path[1] = std::to_string(kept_.at(path[0])[*index]);
  }
  return path;
}

JsonPath Vetting::note(const std::string& message, bool is_error) {
  JsonPath path = path_of_place(current(), message);
  const std::string place = place_of(current(), path);
  const bool has_place = !path.empty() && message.find(": ") != std::string::npos &&
                         message[place.size()] != ' ' &&
                         (current().contains(path[0]) || type_at({}, {path[0]}) != nullptr);
  if (!has_place) path.clear();
  const bool is_whole_place = has_place && message.starts_with(place + ": ");
  const Problem problem{
      is_error, original(path),
      QString::fromStdString(message.substr(is_whole_place ? place.size() + 2 : 0))};
  const bool is_consequence =
      lost_setting_ || lost_names_.contains(text_of(value_at(current(), path)));
  if (!is_consequence && noted_.emplace(problem.path, problem.cause).second) {
    problems_.push_back(problem);
  }
  return path;
}

bool Vetting::set_aside(const JsonPath& path) {
  if (path.empty() || --tries_left_ == 0 || !current().contains(path[0])) return false;
  if (!pruned_) pruned_ = *whole_;
  Json& scene = *pruned_;
  if (path.size() < 2 || !is_item({path[0], path[1]})) {
    lost_setting_ = true;
    scene.erase(path[0]);
    return path[0] != "domain" && path[0] != "room" && path[0] != "units";
  }
  const JsonPath item{path[0], path[1]};
  const Type* type = type_at(scene, path);
  const auto index = index_in(scene[path[0]], path[1]);
  if (type != nullptr && type->subject == Subject::material && path[0] == "objects" &&
      text_of(value_at(scene, path)) != "vacuum") {
    put_at(scene, path, "vacuum");  // The object can still be drawn.
  } else if (index) {
    auto [kept, is_new] = kept_.try_emplace(path[0], scene[path[0]].size());
    if (is_new) std::iota(kept->second.begin(), kept->second.end(), 0);
    kept->second.erase(kept->second.begin() + std::ptrdiff_t(*index));
    const std::string name = text_of(value_at(scene, child_of(item, "name")));
    if (!name.empty() && path.back() != "name") lost_names_.insert(name);
    put_at(scene, item, {});
  } else {
    // A material keeps its name for the objects that use it, unless the name is the fault.
    put_at(scene, item, value_at(scene, item) == Json::object() ? Json() : Json::object());
  }
  return true;
}

}  // namespace yeescope::gui
