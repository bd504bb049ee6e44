#include "results/marker_file.h"

#include <nlohmann/json.hpp>

#include "results/files.h"
#include "results/stored_json.h"

namespace yeescope {

void write_marker(const std::filesystem::path& folder, const Manifest& manifest, const Axis& x) {
  std::vector<double> cuts;
  for (std::size_t shard = 1; shard < manifest.shards.size(); ++shard) {
    cuts.push_back(x.position(Stagger::node, manifest.shards[shard].x_cells[0]));
  }
  write_text(folder / kMarkerFile, to_text(Json{{"cuts", cuts}}));
}

std::vector<double> read_cuts(const std::filesystem::path& folder) {
  return read_stored(folder / kMarkerFile,
                     [](const Json& json) { return json.at("cuts").get<std::vector<double>>(); });
}

}  // namespace yeescope
