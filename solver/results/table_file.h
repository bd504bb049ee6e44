#pragma once

#include "results/manifest.h"

namespace yeescope {

TableEntry write_table(const std::filesystem::path& folder, std::size_t number, const Table& table);
Table read_table(const std::filesystem::path& folder, const TableEntry& entry);

}  // namespace yeescope
