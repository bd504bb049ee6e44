#include "analysis/ports/reading_tables.h"

#include "analysis/row_writer.h"
#include "analysis/spectra.h"

namespace yeescope {
namespace {

void put_reading(const MonitorSpectra& spectra, const ReadingTable::Heading& heading,
                 std::size_t channel, std::size_t frequency, RowWriter& rows) {
  rows.put_phasor(heading.name, spectrum_unit(spectra.model, heading.unit),
                  std::conj(spectra.recorder.phasor(spectra.index, channel, frequency)));
}

std::vector<Column> columns_in_time(const MonitorSpectra& spectra, const ReadingTable& table) {
  std::vector<Column> columns{{"time", "s"}};
  for (const auto& [name, unit] : table.headings) {
    columns.push_back({name, unit, spectra.recorder.history(spectra.index, columns.size() - 1)});
  }
  for (std::size_t n = 0; n < columns[1].values.size(); ++n) {
    columns[0].values.push_back((static_cast<double>(n) + 0.5) * spectra.model.time_step.seconds);
  }
  return columns;
}

}  // namespace

std::vector<Column> reading_columns(const MonitorSpectra& spectra, const ReadingTable& table) {
  if (spectra.monitor().band < 0) return columns_in_time(spectra, table);
  RowWriter rows;
  for (std::size_t f = 0; f < spectra.frequencies().size(); ++f) {
    rows.row().put("frequency", "Hz", spectra.frequencies()[f]);
    for (std::size_t c = 0; c < table.headings.size(); ++c) {
      put_reading(spectra, table.headings[c], c, f, rows);
    }
  }
  return rows.take();
}

std::vector<Column> wire_columns(const MonitorSpectra& spectra, const WireTable& table) {
  const std::vector<WireReadings>& places = spectra.model.lumped.wires[table.wire];
  RowWriter rows;
  for (std::size_t f = 0; f < spectra.frequencies().size(); ++f) {
    for (std::size_t n = 0; n < places.size(); ++n) {
      rows.row().put("frequency", "Hz", spectra.frequencies()[f]);
      rows.put("distance", "m", places[n].distance);
      for (int a = 0; a < 3; ++a) rows.put({kAxisNames[a]}, "m", places[n].position[a]);
      put_reading(spectra, {"current", "A"}, 2 * n, f, rows);
      put_reading(spectra, {"charge", "C/m"}, 2 * n + 1, f, rows);
    }
  }
  return rows.take();
}

}  // namespace yeescope
