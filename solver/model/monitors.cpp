#include "model/monitors.h"

#include <fmt/format.h>

#include <map>

#include "model/flux_surface.h"
#include "model/placement.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

class MonitorCompiler {
 public:
  MonitorCompiler(const SceneSpec& scene, const Geometry& geometry, const TimeSignal& signal,
                  std::vector<std::string>& warnings)
      : scene_(scene), geometry_(geometry), signal_(signal), warnings_(warnings) {}

  Monitors compile() && {
    for (const Monitor& monitor : scene_.monitors) {
      path_ = item_path("monitors", monitors_.list.size());
      CompiledMonitor compiled{monitor.name};
      std::visit(
          [&](const auto& type) {
            add(type, compiled);
            if constexpr (requires { type.frequencies; }) compiled.band = band(type.frequencies);
          },
          monitor.type);
      monitors_.list.push_back(std::move(compiled));
    }
    return std::move(monitors_);
  }

 private:
  [[nodiscard]] const Grid& grid() const { return geometry_.grid(); }

  int band(const std::vector<double>& own) {
    std::vector<double> frequencies = own.empty() ? scene_.frequencies : own;
    if (signal_.continuous) {
      const auto differs = [&](double f) { return std::abs(f / signal_.frequency - 1) > 1e-9; };
      if (std::ranges::any_of(frequencies, differs)) {
        warnings_.push_back(path_ + ": it reports only the frequency of the continuous waveform");
      }
      frequencies = {signal_.frequency};
    }
    if (frequencies.empty()) {
      throw InputError(path_, R"(it needs "frequencies", its own or the scene's)");
    }
    const auto [found, is_new] = band_numbers_.emplace(frequencies, band_numbers_.size());
    if (is_new) monitors_.bands.push_back(std::move(frequencies));
    return found->second;
  }

  Channel channel(Component component, const Vec3& point) {
    std::array<Blend<double>, 3> blends;
    for (int a = 0; a < 3; ++a) blends[a] = grid()[a].blend(stagger_of(component, a), point[a]);
    Channel channel{component};
    for (int corner = 0; corner < 8; ++corner) {
      TapPoint tap{component};
      double weight = 1;
      for (int a = 0; a < 3; ++a) {
        tap.index[a] = grid()[a].wrap(blends[a].index[corner >> a & 1]);
        weight *= blends[a].weight[corner >> a & 1];
      }
      if (weight == 0) continue;
      const auto [found, is_new] = tap_numbers_.emplace(tap, tap_numbers_.size());
      if (is_new) monitors_.taps.push_back(tap);
      channel.taps.push_back({found->second, weight});
    }
    return channel;
  }

  void add_channels(const Vec3& position, const std::vector<Component>& fields,
                    CompiledMonitor& monitor) {
    const Vec3 point = place_point(grid(), scene_.units, position, path_ + ".position");
    for (const Component component : fields) monitor.channels.push_back(channel(component, point));
  }

  void add(const ProbeMonitor& probe, CompiledMonitor& monitor) {
    monitor.output = ProbeTable{};
    add_channels(probe.position, probe.fields, monitor);
  }

  void add(const TimeProbeMonitor& probe, CompiledMonitor& monitor) {
    monitor.output = TimeTable{};
    add_channels(probe.position, probe.fields, monitor);
  }

  void add(const EmissionMonitor& emission, CompiledMonitor& monitor) {
    const Source& source = *std::ranges::find(scene_.sources, emission.source, &Source::name);
    const Vec3& position = std::get<DipoleSource>(source.type).position;
    const Material& medium = geometry_.substance_at(position).material;
    if (medium.conductivity != Vec3{}) {
      warnings_.push_back(path_ +
                          ": a dipole in a conductor gives a power that depends on the cell size, "
                          "and purcell compares it with the lossless medium");
    }
    monitor.output = EmissionTable{source, medium};
    add_channels(position, {Component::ex, Component::ey, Component::ez}, monitor);
  }

  void add(const FluxMonitor& flux, CompiledMonitor& monitor) {
    const Bounds region = place_region(grid(), scene_.units, flux.min, flux.max, path_);
    if (flat_axes(region) > 1) {
      throw InputError(path_, "the grid does not see it: a line or a point has no area for power");
    }
    add_flux_surface(grid(), region, monitor);
    if (monitor.patches.empty()) {
      warnings_.push_back(path_ + ": all of it lies on walls, through which no power flows");
    }
  }

  void add(const FieldsMonitor& fields, CompiledMonitor& monitor) {
    const Vec3 min = fields.min.value_or(scene_.domain.min);
    const Vec3 max = fields.max.value_or(scene_.domain.max);
    const Bounds region = place_region(grid(), scene_.units, min, max, path_);
    monitor.output = PhasorArray{};
    for (const Component component : fields.fields) {
      Patch& patch = monitor.patches.emplace_back(Patch{component});
      for (int a = 0; a < 3; ++a) {
        const auto add_at = [&](double x) {
          patch.add_point(a, grid()[a], x, grid()[a].blend(stagger_of(component, a), x));
        };
        const IndexRange lines = grid()[a].lines_in(region[a]);
        for (int n = lines.begin; n < lines.end; ++n) add_at(grid()[a].position(Stagger::node, n));
        if (lines.empty()) add_at(region[a].middle());
      }
    }
  }

  const SceneSpec& scene_;
  const Geometry& geometry_;
  const TimeSignal& signal_;
  std::vector<std::string>& warnings_;
  std::string path_;
  Monitors monitors_;
  std::map<TapPoint, int> tap_numbers_;
  std::map<std::vector<double>, int> band_numbers_;
};

}  // namespace

void Patch::add_point(int axis, const Axis& along, double coordinate, const Blend<double>& blend) {
  points[axis].push_back(blend);
  coordinates[axis].push_back(coordinate);
  if (axis == 0) anchors.push_back(along.cell_at(coordinate));
}

Monitors compile_monitors(const SceneSpec& scene, const Geometry& geometry,
                          const TimeSignal& signal, std::vector<std::string>& warnings) {
  return MonitorCompiler(scene, geometry, signal, warnings).compile();
}

}  // namespace yeescope
