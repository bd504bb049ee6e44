#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "model/guided/mode_profile.h"
#include "model/model.h"
#include "scene/json_text.h"
#include "yeescope/error.h"
#include "yeescope/modes.h"

namespace yeescope {

struct PlaneModes::Data {
  std::shared_ptr<const Model> model;
  ModeOwner owner;
  PlacedModes placed;
  std::vector<double> frequencies{};
  std::array<std::vector<double>, 2> coordinates{};
  std::vector<std::string> warnings{};

  void check(int mode, double frequency) const {
    const double margin = 1e-9 * model->band.high;
    if (!placed.used.contains(mode)) throw std::out_of_range("PlaneModes: there is no such mode");
    if (!Interval{model->band.low - margin, model->band.high + margin}.contains(frequency)) {
      throw std::out_of_range("PlaneModes: the frequency lies outside the scene's band");
    }
  }
};

namespace {

template <class Type, class Item>
void add_owners(const std::vector<Item>& items, const std::string& list,
                std::vector<ModeOwner>& owners) {
  for (std::size_t n = 0; n < items.size(); ++n) {
    if (std::holds_alternative<Type>(items[n].type)) {
      owners.push_back({item_path(list, n), items[n].name});
    }
  }
}

std::vector<double> frequencies_at(const Model& model, const std::string& path) {
  for (std::size_t n = 0; n < model.spec().monitors.size(); ++n) {
    if (item_path("monitors", n) == path) return model.monitors.bands[model.monitors.list[n].band];
  }
  std::vector<double> listed = model.spec().frequencies;
  std::erase_if(listed, [&](double frequency) { return !model.band.contains(frequency); });
  if (!listed.empty()) return listed;
  if (model.band.flat()) return {model.band.low};
  return {model.band.low, model.band.middle(), model.band.high};
}

ModeOwner owner_at(const Scene& scene, const std::string& path) {
  const std::vector<ModeOwner> owners = mode_owners(scene);
  const auto found = std::ranges::find(owners, path, &ModeOwner::path);
  if (found == owners.end()) throw InputError(path, "this is not a mode source, port or monitor");
  return *found;
}

}  // namespace

std::vector<ModeOwner> mode_owners(const Scene& scene) {
  std::vector<ModeOwner> owners;
  add_owners<ModeSource>(scene.spec().sources, "sources", owners);
  add_owners<ModePort>(scene.spec().ports, "ports", owners);
  add_owners<ModeMonitor>(scene.spec().monitors, "monitors", owners);
  return owners;
}

// The model itself solves nothing, and so a mode that could not be launched can still be seen.
std::vector<PlaneModes> PlaneModes::solve(const Scene& scene, const std::vector<ModeOwner>& owners,
                                          int count) {
  if (count < 0 || count > kMaxModes) {
    throw InputError("count", fmt::format("at most {} modes are solved on a plane", kMaxModes));
  }
  const auto model = std::make_shared<const Model>(scene, ModelOptions{.most_mode_cells = 0});
  std::vector<PlacedModes> planes;
  for (const ModeOwner& owner : owners) {
    PlacedModes& placed = planes.emplace_back(modes_at(model->modes, owner.path));
    placed.used = {0, count > 0 ? count : placed.used.end};
  }
  std::vector<std::string> warnings;
  solve_modes(planes, *model, kMaxModePlaneCells, warnings);
  std::vector<PlaneModes> solved;
  for (std::size_t n = 0; n < owners.size(); ++n) {
    Data data{model, owners[n], planes[n], frequencies_at(*model, owners[n].path)};
    const ModePlane& plane = data.placed.plane;
    for (int a = 0; a < 2; ++a) {
      for (int cell = plane.cells[a].begin; cell < plane.cells[a].end; ++cell) {
        data.coordinates[a].push_back(model->grid()[plane.axes[a]].position(Stagger::cell, cell));
      }
    }
    for (const std::string& warning : warnings) {
      if (warning.starts_with(data.owner.path)) data.warnings.push_back(warning);
    }
    solved.push_back(PlaneModes(std::make_shared<const Data>(std::move(data))));
  }
  return solved;
}

PlaneModes::PlaneModes(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

PlaneModes::PlaneModes(const Scene& scene, const std::string& path, int count)
    : PlaneModes(solve(scene, {owner_at(scene, path)}, count).front()) {}

std::vector<PlaneModes> PlaneModes::of_all(const Scene& scene, int count) {
  return solve(scene, mode_owners(scene), count);
}

const ModeOwner& PlaneModes::owner() const { return data_->owner; }
int PlaneModes::count() const { return data_->placed.used.end; }
const std::vector<double>& PlaneModes::frequencies() const { return data_->frequencies; }
std::array<int, 2> PlaneModes::axes() const { return data_->placed.plane.axes; }
const std::array<std::vector<double>, 2>& PlaneModes::coordinates() const {
  return data_->coordinates;
}
const std::vector<std::string>& PlaneModes::warnings() const { return data_->warnings; }

ModeFigures PlaneModes::figures(int mode, double frequency) const {
  data_->check(mode, frequency);
  return figures_of(data_->placed, data_->placed.wave(data_->model->grid(), mode, frequency),
                    frequency);
}

ModeProfile PlaneModes::profile(int mode, double frequency) const {
  data_->check(mode, frequency);
  return profile_of(data_->model->geometry, data_->placed, mode, frequency);
}

}  // namespace yeescope
