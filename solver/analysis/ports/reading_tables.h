// The tables of circuits, wires and gaps. Their phasors are under exp(+jωt).
#pragma once

#include "analysis/radiation/monitor_spectra.h"

namespace yeescope {

std::vector<Column> reading_columns(const MonitorSpectra& spectra, const ReadingTable& table);
std::vector<Column> wire_columns(const MonitorSpectra& spectra, const WireTable& table);

}  // namespace yeescope
