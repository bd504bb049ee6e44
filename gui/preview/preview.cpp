#include "preview/preview.h"

namespace yeescope::gui {

Preview::Preview(Document& document) : document_(&document) {
  pause_.setSingleShot(true);
  pause_.setInterval(100);
  connect(&pause_, &QTimer::timeout, this, &Preview::start_planning);
  connect(&document, &Document::changed, this, &Preview::start_drawing);
  connect(&document, &Document::replaced, this, [this] {
    draughtsman_ = std::make_shared<Draughtsman>();
    awaits_new_scene_ = true;
    plan_.reset();
    grid_.reset();
    problems_.clear();
  });
}

void Preview::set_target(const PlanOptions& options, const Machine& machine) {
  options_ = options;
  machine_ = machine;
  if (vetting_) pause_.start();
}

bool Preview::is_settled() const {
  return drawing_job_.is_idle() && !pause_.isActive() && planning_job_.is_idle();
}

void Preview::start_drawing() {
  struct Drawn {
    std::shared_ptr<const Vetting> vetting;
    std::shared_ptr<const Drawing> drawing;
  };
  pause_.stop();
  const auto work = [draughtsman = draughtsman_, text = document_->text(),
                     json = document_->shared_json(), folder = document_->folder()] {
    Drawn result{std::make_shared<Vetting>(text, json, folder), nullptr};
    if (json->is_null()) return result;
    result.drawing = std::make_shared<Drawing>(draughtsman->draw(*json, *result.vetting, folder));
    return result;
  };
  drawing_job_.start(work, [this, draughtsman = draughtsman_](const Drawn& result) {
    if (draughtsman != draughtsman_) return;
    vetting_ = result.vetting;
    // While the text is not JSON, as when it is being typed, the last picture stays.
    if (result.drawing || awaits_new_scene_) {
      drawing_ = result.drawing ? result.drawing : std::make_shared<Drawing>();
    }
    if (drawing_job_.is_idle()) pause_.start();
    emit drawn(awaits_new_scene_);
    awaits_new_scene_ = awaits_new_scene_ && !result.drawing;
  });
  if (awaits_new_scene_) emit planned();  // The old scene's plan is gone.
}

void Preview::start_planning() {
  struct Planned {
    std::vector<Problem> problems;
    std::shared_ptr<const Plan> plan{};
    std::shared_ptr<const PlannedGrid> grid{};
  };
  const auto work = [vetted = vetting_, options = options_, machine = machine_,
                     unit = drawing_->unit_size] {
    Vetting vetting = *vetted;
    const std::optional<Plan> plan = vetting.plan(options, machine);
    if (!plan) return Planned{vetting.problems()};
    return Planned{vetting.problems(), std::make_shared<Plan>(*plan),
                   plan->config().wall ? nullptr : std::make_shared<PlannedGrid>(*plan, unit)};
  };
  planning_job_.start(work, [this](Planned result) {
    if (!is_settled()) return;
    plan_ = std::move(result.plan);
    grid_ = std::move(result.grid);
    problems_ = std::move(result.problems);
    emit planned();
  });
}

}  // namespace yeescope::gui
