#include "sweeps/collection.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <optional>

#include "results/files.h"
#include "results/summary_file.h"
#include "results/table_file.h"

namespace yeescope {
namespace {

constexpr std::size_t kMostCollectedRows = 10'000'000;

std::vector<std::string> names_of_tables(const std::vector<FinishedRun>& runs) {
  std::vector<std::string> names;
  for (const FinishedRun& run : runs) {
    for (const std::string& name : run.result.table_names()) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
  }
  return names;
}

// A column that does not apply to some run is NaN in its rows.
void append_rows(const Table& part, std::size_t before, std::vector<Column>& columns) {
  constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();
  for (const Column& column : part.columns) {
    auto found = std::ranges::find(columns, column.name, &Column::name);
    if (found == columns.end()) {
      found = columns.insert(found, {column.name, column.unit, std::vector(before, kMissing)});
    }
    found->values.insert(found->values.end(), column.values.begin(), column.values.end());
  }
  for (Column& column : columns) {
    column.values.resize(before + part.columns[0].values.size(), kMissing);
  }
}

std::optional<Table> collect_table(const std::string& name,
                                   const std::vector<SweptParameter>& parameters,
                                   const std::vector<FinishedRun>& runs) {
  Table table{name, std::vector<Column>(parameters.size())};
  std::vector<Column> found;
  std::size_t rows = 0;
  for (const auto& [point, result] : runs) {
    if (std::ranges::count(result.table_names(), name) == 0) continue;
    const Table part = result.table(name);
    append_rows(part, rows, found);
    rows += part.columns[0].values.size();
    if (rows > kMostCollectedRows) return std::nullopt;
    for (std::size_t p = 0; p < parameters.size(); ++p) {
      table.columns[p].values.resize(rows, point->values[p]);
    }
  }
  for (std::size_t p = 0; p < parameters.size(); ++p) {
    const bool taken = std::ranges::count(found, parameters[p].name, &Column::name) > 0;
    table.columns[p].name = (taken ? "parameter " : "") + parameters[p].name;
    table.columns[p].unit = "1";
  }
  std::ranges::move(found, std::back_inserter(table.columns));
  return table;
}

// The cells and the time step are means over the steps, so that rates and times come out right.
void add_up(const std::vector<FinishedRun>& runs, Summary& total) {
  double cells = 0;
  std::map<std::string, std::vector<std::string>> warned;
  for (const auto& [point, result] : runs) {
    const Summary& run = result.summary();
    total.steps += run.steps;
    cells += static_cast<double>(run.cells) * static_cast<double>(run.steps);
    total.time_step += run.time_step * static_cast<double>(run.steps);
    total.ended_by = std::max(total.ended_by, run.ended_by);
    total.energy_ratio = std::max(total.energy_ratio, run.energy_ratio);
    total.setup_seconds += run.setup_seconds;
    total.stepping_seconds += run.stepping_seconds;
    total.output_seconds += run.output_seconds;
    for (const std::string& warning : run.warnings) warned[warning].push_back(point->name);
  }
  const auto steps = static_cast<double>(std::max<std::int64_t>(1, total.steps));
  total.cells = static_cast<std::int64_t>(cells / steps);
  total.time_step /= steps;
  for (const auto& [warning, names] : warned) {
    const std::string more = names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "";
    total.warnings.push_back(fmt::format("{}{}: {}", names.front(), more, warning));
  }
}

}  // namespace

void write_collection(const std::filesystem::path& folder,
                      const std::vector<SweptParameter>& parameters,
                      const std::vector<FinishedRun>& runs, Summary summary) {
  Manifest manifest{.id = random_id(), .swept = parameters};
  for (const FinishedRun& run : runs) {
    manifest.runs.push_back(run.point->folder());
    manifest.float64 = run.result.precision() == Precision::float64;
  }
  for (const std::string& name : names_of_tables(runs)) {
    if (const std::optional<Table> table = collect_table(name, parameters, runs)) {
      manifest.tables.push_back(write_table(folder, manifest.tables.size(), *table));
    } else {
      summary.warnings.push_back(fmt::format(
          R"("{}" would have over {} rows, so it is only in each run)", name, kMostCollectedRows));
    }
  }
  add_up(runs, summary);
  write_summary(folder, summary);
  write_manifest(folder, manifest);
}

}  // namespace yeescope
