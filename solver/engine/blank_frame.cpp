#include "engine/blank_frame.h"

#include <fmt/format.h>

#include "analysis/tables.h"
#include "mesh/material_lattice.h"

namespace yeescope {
namespace {

FrameArray interleaved(const char* name, const char* unit,
                       const std::array<std::vector<float>, 3>& parts) {
  FrameArray array{name, unit, 3, std::vector<float>(3 * parts[0].size())};
  for (std::size_t n = 0; n < array.values.size(); ++n) array.values[n] = parts[n % 3][n / 3];
  return array;
}

void add_geometry(const Model& model, int threads, FrameChannel& channel) {
  MaterialLattice<float> material =
      mesh_lattice<float>(model.geometry, channel.coordinates, threads);
  channel.arrays.push_back(interleaved("permittivity", "1", material.permittivity));
  channel.arrays.push_back(interleaved("permeability", "1", material.permeability));
  channel.arrays.push_back(interleaved("conductivity", "S/m", material.conductivity));
  channel.arrays.push_back({"metal", "1", 1, std::move(material.metal)});
}

void add_field(Field field, const std::string& suffix, FrameChannel& channel) {
  const auto& [x, y, z] = channel.coordinates;
  channel.arrays.push_back({(field == kElectric ? "E" : "H") + suffix, unit_name(field), 3,
                            std::vector<float>(3 * x.size() * y.size() * z.size())});
}

}  // namespace

Frame blank_frame(const Model& model, const FrameChannels& channels, int threads) {
  using Kind = FrameChannel::Kind;
  Frame frame;
  for (const std::size_t index : channels.monitors) {
    const CompiledMonitor& monitor = model.monitors.list[index];
    FrameChannel channel{monitor.name, Kind::monitor, monitor.patches[0].coordinates};
    if (const auto* view = std::get_if<FrameView>(&monitor.output)) {
      channel.kind = view->is_slice ? Kind::slice : Kind::volume;
      for (const Field field : {kElectric, kMagnetic}) add_field(field, "", channel);
      if (view->is_slice) add_geometry(model, threads, channel);
    } else {
      channel.frequencies = model.monitors.bands[monitor.band];
    }
    for (std::size_t f = 0; f < channel.frequencies.size(); ++f) {
      for (const Field field : {kElectric, kMagnetic}) {
        for (const char* part : {"re", "im"}) {
          add_field(field, fmt::format("_{}_{}", part, f), channel);
        }
      }
    }
    frame.channels.push_back(std::move(channel));
  }
  frame.channels.push_back({kGeometryChannel, Kind::geometry, geometry_lattice(model.grid())});
  add_geometry(model, threads, frame.channels.back());
  return frame;
}

}  // namespace yeescope
