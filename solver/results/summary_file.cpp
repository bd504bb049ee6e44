#include "results/summary_file.h"

#include <nlohmann/json.hpp>
#include <sys/resource.h>

#include <algorithm>
#include <limits>

#include "analysis/spectra.h"
#include "plan/plan_data.h"
#include "plan/plan_json.h"
#include "results/files.h"
#include "results/stored_json.h"

namespace yeescope {
namespace {

constexpr const char* kSummaryFile = "summary.json";

std::int64_t peak_resident_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::int64_t{usage.ru_maxrss} * 1024;
}

Json outcome_json(const Summary& summary) {
  Json json{{"steps", summary.steps},
            {"ended_by", kEndingNames[static_cast<std::size_t>(summary.ended_by)]},
            {"energy_ratio", summary.energy_ratio},
            {"frames", summary.frames},
            {"dropped_frames", summary.dropped_frames},
            {"setup_seconds", summary.setup_seconds},
            {"stepping_seconds", summary.stepping_seconds},
            {"output_seconds", summary.output_seconds}};
  if (summary.ended_by == Ending::divergence) json["divergence"] = summary.divergence;
  return json;
}

Json stepping_json(const Summary& summary, const Model& model) {
  const Ending ending = summary.ended_by;
  // With no decay asked for, there is nothing to converge to.
  return {{"converged", ending == Ending::decay || (!model.stop.decay && (ending == Ending::steps ||
                                                                          ending == Ending::time))},
          {"energy", summary.energy},
          {"spectra", kSpectraNames[static_cast<std::size_t>(spectra_of(model))]},
          {"sample_stride", model.sampling.stride},
          {"cells_per_second", summary.cells_per_second()}};
}

Json room_json(const Summary& summary, const RoomSummary& room) {
  Json json{{"converged", summary.ended_by == Ending::decay},
            {"iterations", summary.steps},
            {"residual", summary.energy_ratio},
            {"solve_seconds", summary.stepping_seconds},
            {"product_seconds", room.product_seconds},
            {"energy_balance", room.energy_balance}};
  if (room.wall_error && room.interior_error) {
    json["self_test"] = {{"wall_error", *room.wall_error},
                         {"interior_error", *room.interior_error}};
  }
  return json;
}

// JSON has no NaN, which a solve that has diverged gives.
double number_in(const Json& json, const char* key) {
  return json.at(key).is_null() ? std::numeric_limits<double>::quiet_NaN()
                                : json.at(key).get<double>();
}

RoomSummary room_from(const Json& json) {
  RoomSummary room{.energy_balance = number_in(json, "energy_balance"),
                   .product_seconds = number_in(json, "product_seconds")};
  if (json.contains("self_test")) {
    room.wall_error = number_in(json["self_test"], "wall_error");
    room.interior_error = number_in(json["self_test"], "interior_error");
  }
  return room;
}

Summary summary_from(const Json& json) {
  const auto* ending = std::ranges::find(kEndingNames, json.at("ended_by").get<std::string>());
  if (ending == kEndingNames.end()) throw std::invalid_argument("ended_by is unknown");
  Summary summary{.steps = json.at("steps"),
                  .time_step = json.at("time_step"),
                  .cells = json.at("cells"),
                  .ended_by = static_cast<Ending>(ending - kEndingNames.begin()),
                  .energy_ratio = number_in(json, "energy_ratio"),
                  .divergence = json.value("divergence", ""),
                  .frames = json.at("frames"),
                  .dropped_frames = json.at("dropped_frames"),
                  .setup_seconds = json.at("setup_seconds"),
                  .stepping_seconds = json.at("stepping_seconds"),
                  .output_seconds = json.at("output_seconds"),
                  .warnings = json.at("warnings"),
                  .resumed_at = json.value("resumed_at", Index{0})};
  if (const Json energy = json.value("energy", Json()); energy.is_number()) {
    summary.energy = energy;
  }
  if (json.contains("energy_balance")) summary.room = room_from(json);
  for (const Json& device : json.at("devices")) {
    summary.memory.push_back({.context_bytes = device.value("context_bytes", Index{0}),
                              .run_bytes = device.at("peak_bytes")});
  }
  for (const Json& gap : json.value("gaps", Json::array())) {
    summary.gaps.push_back({gap.at("path"), gap.at("ends")});
  }
  for (const Json& shard : json.value("profile", Json::array())) {
    summary.profile.push_back(
        {shard.at("compute"), shard.at("communication"), shard.at("exposed_communication")});
  }
  return summary;
}

}  // namespace

void write_summary(const std::filesystem::path& folder, const Summary& summary) {
  Json json = outcome_json(summary);
  json.update({{"time_step", summary.time_step},
               {"cells", summary.cells},
               {"devices", Json::array()},
               {"warnings", summary.warnings}});
  write_text(folder / kSummaryFile, to_text(json));
}

void write_summary(const std::filesystem::path& folder, const Plan& plan, const Summary& summary) {
  Json json = outcome_json(summary);
  json.update(summary.room ? room_json(summary, *summary.room)
                           : stepping_json(summary, *plan.data().model));
  json["peak_process_bytes"] = peak_resident_bytes();
  json.update(plan_json(plan));
  for (std::size_t n = 0; n < summary.memory.size(); ++n) {
    json["devices"][n]["peak_bytes"] = summary.memory[n].run_bytes;
    json["devices"][n]["context_bytes"] = summary.memory[n].context_bytes;
  }
  if (summary.resumed_at > 0) json["resumed_at"] = summary.resumed_at;
  for (const ShardProfile& shard : summary.profile) {
    json["profile"].push_back({{"compute", shard.compute},
                               {"communication", shard.communication},
                               {"exposed_communication", shard.exposed_communication}});
  }
  json["warnings"] = summary.warnings;
  write_text(folder / kSummaryFile, to_text(json));
}

Summary read_summary(const std::filesystem::path& folder) {
  return read_stored(folder / kSummaryFile, summary_from);
}

}  // namespace yeescope
