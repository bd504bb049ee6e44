#include "results/table_file.h"

#include <fmt/format.h>

#include <charconv>
#include <iomanip>
#include <sstream>

#include "results/files.h"
#include "results/find_named.h"
#include "scene/file_bytes.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

// A probe such as v(a,b) has a comma in its name.
std::string csv_heading(const std::string& name) {
  if (name.find_first_of(",\"") == std::string::npos) return name;
  std::ostringstream quoted;
  quoted << std::quoted(name, '"', '"');
  return quoted.str();
}

}  // namespace

const std::vector<double>& Table::operator[](const std::string& column) const {
  return find_named(columns, "column", column, name).values;
}

std::string Table::csv() const {
  std::string text;
  const auto ending = [&](const Column& column) { return &column == &columns.back() ? '\n' : ','; };
  for (const Column& column : columns) text += csv_heading(column.name) + ending(column);
  for (std::size_t row = 0; !columns.empty() && row < columns[0].values.size(); ++row) {
    for (const Column& column : columns) {
      // Adding zero turns −0 into 0.
      fmt::format_to(std::back_inserter(text), "{}{}", column.values[row] + 0.0, ending(column));
    }
  }
  return text;
}

TableEntry write_table(const std::filesystem::path& folder, std::size_t number,
                       const Table& table) {
  TableEntry entry{table.name, "tables/" + stored_name(number, table.name) + ".csv",
                   table.columns[0].values.size()};
  for (const Column& column : table.columns) entry.columns.push_back({column.name, column.unit});
  std::filesystem::create_directories(folder / "tables");
  write_text(folder / entry.file, table.csv());
  return entry;
}

Table read_table(const std::filesystem::path& folder, const TableEntry& entry) {
  const std::string text = read_bytes(folder / entry.file);
  Table table{entry.name, entry.columns};
  const std::string header = table.csv();
  const auto damaged = [&](std::size_t line) {
    return InputError((folder / entry.file).string(),
                      fmt::format("is damaged or cut short at line {}", line));
  };
  if (!text.starts_with(header)) throw damaged(1);
  const char* at = text.data() + header.size();
  const char* end = text.data() + text.size();
  for (std::size_t row = 0; row < entry.rows; ++row) {
    for (Column& column : table.columns) {
      const auto [stop, error] = std::from_chars(at, end, column.values.emplace_back());
      const char separator = &column == &table.columns.back() ? '\n' : ',';
      if (error != std::errc{} || stop == end || *stop != separator) throw damaged(row + 2);
      at = stop + 1;
    }
  }
  if (at != end) throw damaged(entry.rows + 2);
  return table;
}

}  // namespace yeescope
