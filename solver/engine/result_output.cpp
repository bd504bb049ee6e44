#include "engine/result_output.h"

#include <fmt/format.h>

#include "analysis/ports/port_tables.h"
#include "analysis/tables.h"
#include "engine/array_output.h"
#include "engine/far_field_output.h"
#include "engine/result_parts.h"
#include "engine/snapshot_spool.h"
#include "engine/trace.h"
#include "model/lattice.h"
#include "plan/stopwatch.h"
#include "results/files.h"
#include "results/marker_file.h"
#include "results/summary_file.h"
#include "results/table_file.h"
#include "results/xdmf_file.h"

namespace yeescope {
namespace {

// Only rank 0 gets the parts of other ranks. Elsewhere they stay zero, and the tables go unused.
std::vector<Complex> gather_patch(const Ensemble& ensemble, std::size_t monitor, std::size_t patch,
                                  std::size_t frequency) {
  const auto& points = ensemble.plan.model->monitors.list[monitor].patches[patch].points;
  const std::size_t plane = points[1].size() * points[2].size();
  std::vector<Complex> sums(points[0].size() * plane);
  std::vector<Message> messages;
  for (std::size_t n = 0; n < ensemble.plan.shards.size(); ++n) {
    for (const ShardPatch& part : ensemble.plan.shards[n].patches_of(monitor)) {
      if (part.patch != patch) continue;
      const auto values = std::span(sums).subspan(part.x_points.begin * plane, part.view.points());
      if (Shard* shard = ensemble.find(n)) shard->read_sums(part, frequency, 0, values);
      ensemble.route_to_root(n, std::as_writable_bytes(values), messages);
    }
  }
  ensemble.group.trade(messages);
  return sums;
}

// The rows of a later turn go under those of the first.
void add_table(const Model& model, const CompiledMonitor& monitor, std::vector<Column> columns,
               std::vector<Table>& tables) {
  if (model.turns() > 1) {
    const double port = model.sources.turns[monitor.turn].port + 1;
    columns.insert(columns.begin() + 1, {"in", "1", std::vector(columns[0].values.size(), port)});
  }
  const auto table = std::ranges::find(tables, monitor.name, &Table::name);
  if (table == tables.end()) {
    tables.push_back({monitor.name, std::move(columns)});
    return;
  }
  for (std::size_t c = 0; c < columns.size(); ++c) {
    std::ranges::copy(columns[c].values, std::back_inserter(table->columns[c].values));
  }
}

std::vector<Table> make_tables(const std::filesystem::path& folder, const Ensemble& ensemble,
                               const RunState& state, Manifest& manifest, Summary& summary) {
  const Model& model = *ensemble.plan.model;
  const Recorder& recorder = state.recorder;
  const GatherPatch gather = std::bind_front(gather_patch, std::cref(ensemble));
  PortResults ports = port_results(model, recorder, gather, state.turn() + 1);
  ensemble.group.agree([&] {
    if (!ensemble.group.is_root() || ports.touchstone.empty()) return;
    write_text(folder / ports.touchstone_name, ports.touchstone);
  });
  manifest.touchstone = ports.touchstone_name;
  std::vector<Table> tables = std::move(ports.tables);
  for (std::size_t m = 0; m < model.monitors.list.size(); ++m) {
    const CompiledMonitor& monitor = model.monitors.list[m];
    if (monitor.turn > state.turn()) continue;
    std::vector<Column> columns =
        std::holds_alternative<FarFieldTable>(monitor.output)
            ? write_far_field(folder, ensemble.group, {model, recorder, gather, m}, manifest)
            : table_columns(model, recorder, gather, m, summary.warnings);
    if (!columns.empty()) add_table(model, monitor, std::move(columns), tables);
  }
  return tables;
}

}  // namespace

void write_result(const std::filesystem::path& folder, const Plan& plan, const Ensemble& ensemble,
                  const RunState& state, Summary summary) {
  const TraceRange range("output");
  const Stopwatch watch;
  Group& group = ensemble.group;
  const Model& model = *plan.data().model;
  Manifest manifest{group.share(random_id()).front(), value_bytes(model) == 8, model.field_sets};
  for (const ResultPart& part : result_parts(plan.data())) {
    manifest.shards.push_back(
        {shard_file(manifest.shards.size()), {part.cells.begin, part.cells.end}});
  }
  const std::vector<Table> tables = make_tables(folder, ensemble, state, manifest, summary);
  group.agree([&] {
    write_arrays(folder, plan.data(), ensemble, state.recorder, state.steps_by_turn(), manifest);
  });
  group.agree([&] {
    if (!group.is_root()) return;
    SnapshotSpool::remove(folder);
    for (const Table& table : tables) {
      manifest.tables.push_back(write_table(folder, manifest.tables.size(), table));
    }
    write_xdmf(folder, manifest, lattice_in(model.grid(), domain_of(model.grid())));
    write_marker(folder, manifest, model.grid()[0]);
    summary.output_seconds = watch.seconds();
    write_summary(folder, plan, summary);
    write_manifest(folder, manifest);
  });
}

}  // namespace yeescope
