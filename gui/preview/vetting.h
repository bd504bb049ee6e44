#pragma once

#include <QString>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "document/json_path.h"
#include "yeescope/plan.h"

namespace yeescope::gui {

struct Problem {
  bool is_error = true;
  JsonPath path{};  ///< Of the culprit. Empty if it is the whole scene.
  QString cause{};
};

/// Puts a scene through the solver's checks. The solver stops at its first error, so each faulty
/// item is set aside and the rest is tried again. That finds the other errors, and leaves a scene
/// that can be drawn.
class Vetting {
 public:
  /// `json` is that of `text`, or null.
  Vetting(const std::string& text, std::shared_ptr<const Json> json, std::filesystem::path folder);

  /// What is left, if anything is.
  [[nodiscard]] const std::optional<Scene>& scene() const { return scene_; }
  /// The path in the document of an item of what is left.
  [[nodiscard]] JsonPath original(JsonPath path) const;
  [[nodiscard]] const std::vector<Problem>& problems() const { return problems_; }

  /// Adds the problems that depend on the grid and on the devices.
  std::optional<Plan> plan(PlanOptions options, const Machine& machine);

 private:
  void parse(const std::string& text);
  [[nodiscard]] const Json& current() const { return pruned_ ? *pruned_ : *whole_; }
  /// Returns the message's path in `current()`.
  JsonPath note(const std::string& message, bool is_error);
  bool set_aside(const JsonPath& path);

  std::shared_ptr<const Json> whole_;
  std::filesystem::path folder_;
  std::optional<Json> pruned_;
  std::map<std::string, std::vector<std::size_t>> kept_;  ///< The original indices, by list.
  std::set<std::string> lost_names_;
  bool lost_setting_ = false;  ///< After that, errors may be mere consequences.
  int tries_left_ = 25;
  std::optional<Scene> scene_;
  std::vector<Problem> problems_;
  std::set<std::pair<JsonPath, QString>> noted_;  ///< Their paths and causes.
};

}  // namespace yeescope::gui
