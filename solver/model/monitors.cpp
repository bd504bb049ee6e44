#include "model/monitors.h"

#include <fmt/format.h>

#include <map>

#include "model/flux_surface.h"
#include "model/guided/mode_monitor.h"
#include "model/lattice.h"
#include "model/lumped/lumped_monitors.h"
#include "model/media_rules.h"
#include "model/placement.h"
#include "model/point_channels.h"
#include "model/radiation/diffraction.h"
#include "model/radiation/far_field.h"
#include "model/resonance_band.h"
#include "scene/json_text.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

class MonitorCompiler {
 public:
  MonitorCompiler(Model& model, Index default_every)
      : model_(model),
        scene_(model.spec()),
        geometry_(model.geometry),
        signal_(model.excitation.signal()),
        default_every_(default_every),
        mixes_(mixes_frequencies(scene_)),
        // Power has twice the frequencies of the fields.
        flux_every_(sample_spacing(scene_, model.excitation, model.time_step.seconds, 4)),
        warnings_(model.warnings),
        lumped_(model, monitors_),
        points_(model.geometry, monitors_.taps) {}

  Monitors compile() && {
    for (const Monitor& monitor : scene_.monitors) {
      path_ = item_path("monitors", monitors_.list.size());
      CompiledMonitor compiled{.name = monitor.name, .path = path_};
      std::visit(
          [&]<class Type>(const Type& type) {
            // The frequencies of resonances only bound the search.
            if constexpr (requires { type.frequencies; } &&
                          !std::is_same_v<Type, ResonancesMonitor>) {
              compiled.band = band(type.frequencies);
            }
            add(type, compiled);
          },
          monitor.type);
      monitors_.list.push_back(std::move(compiled));
    }
    add_turns();
    return std::move(monitors_);
  }

 private:
  void add_turns() {
    path_ = "frequencies";
    std::optional<int> own_band;
    if (!scene_.ports.empty() && (signal_.continuous || !scene_.frequencies.empty())) {
      own_band = band({});
    }
    if (!own_band && !model_.sources.turns.empty()) {
      warnings_.emplace_back(
          R"(ports: without the scene's "frequencies" there are no S-parameters)");
    }
    for (int turn = 0; turn < model_.turns(); ++turn) {
      for (std::size_t m = 0; turn > 0 && m < scene_.monitors.size(); ++m) {
        if (std::holds_alternative<MaterialArray>(monitors_.list[m].output)) continue;
        monitors_.list.emplace_back(monitors_.list[m]).turn = turn;
      }
      lumped_.add_implied(turn, own_band);
    }
  }

  [[nodiscard]] const Grid& grid() const { return geometry_.grid(); }

  int band(const std::vector<double>& own) {
    std::vector<double> frequencies = own.empty() ? scene_.frequencies : own;
    if (signal_.continuous && (frequencies.empty() || !mixes_)) {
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

  void add_channels(const Vec3& position, const std::vector<Component>& fields,
                    CompiledMonitor& monitor) {
    const Vec3 point = place_point(grid(), scene_.units, position, path_ + ".position");
    for (const Component component : fields) {
      monitor.channels.push_back(points_.at(component, point));
    }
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
    const auto& dipole = std::get<DipoleSource>(source.type);
    monitor.output = EmissionTable{source, geometry_.substance_at(dipole.position).material};
    const Vec3 point = place_point(grid(), scene_.units, dipole.position, path_);
    for (int a = 0; a < 3; ++a) {
      const Component component = component_of(dipole.magnetic ? kMagnetic : kElectric, a);
      monitor.channels.push_back(dipole.width > 0 ? points_.over_cloud(component, dipole, path_)
                                                  : points_.at(component, point));
    }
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

  void add(const TimeFluxMonitor& flux, CompiledMonitor& monitor) {
    add(FluxMonitor{flux.min, flux.max}, monitor);
    monitor.output = TimeFluxTable{std::get<FluxTable>(monitor.output)};
    monitor.every = flux.every.value_or(flux_every_);
  }

  void add(const ModeMonitor& modes, CompiledMonitor& monitor) {
    monitor.output = ModeTable{static_cast<int>(modes.modes)};
    add_mode_patches(grid(), modes_at(model_.modes, path_).plane, monitor);
  }

  void add(const FarFieldMonitor& far, CompiledMonitor& monitor) {
    add_far_field(model_, far, monitors_.bands[monitor.band], path_, monitor);
  }

  void add(const DiffractionMonitor& plane, CompiledMonitor& monitor) {
    add_diffraction(model_, plane, monitors_.bands[monitor.band], path_, monitor);
  }

  void add(const ResonancesMonitor& resonances, CompiledMonitor& monitor) {
    monitor.output = resonance_table(model_, resonances.frequencies, path_);
    add_channels(resonances.position, {Component::ex, Component::ey, Component::ez}, monitor);
  }

  template <class Spec>
    requires requires(LumpedMonitors lumped, Spec spec, CompiledMonitor to) {
      lumped.add(spec, to);
    }
  void add(const Spec& spec, CompiledMonitor& monitor) {
    lumped_.add(spec, monitor);
  }

  template <class Array>
  [[nodiscard]] std::vector<Patch> patches_of(const Array& array,
                                              const std::vector<Component>& components) const {
    const Bounds region = place_region(grid(), scene_.units, array.min.value_or(scene_.domain.min),
                                       array.max.value_or(scene_.domain.max), path_);
    return collocated_patches(grid(), lattice_in(grid(), region, array.stride), components);
  }

  void add(const FieldsMonitor& fields, CompiledMonitor& monitor) {
    monitor.output = PhasorArray{};
    monitor.patches = patches_of(fields, fields.fields);
  }

  void add(const SnapshotsMonitor& snapshots, CompiledMonitor& monitor) {
    monitor.output = SnapshotArray{};
    monitor.every = snapshots.every.value_or(default_every_);
    monitor.patches = patches_of(snapshots, snapshots.fields);
  }

  // Its patch is never sampled. It says where the points are, and which shard owns each.
  void add(const MaterialMonitor& material, CompiledMonitor& monitor) {
    monitor.output = MaterialArray{};
    monitor.patches = patches_of(material, {Component::ex});
  }

  Model& model_;
  const SceneSpec& scene_;
  const Geometry& geometry_;
  const TimeSignal& signal_;
  Index default_every_;
  bool mixes_;
  Index flux_every_;
  std::vector<std::string>& warnings_;
  std::string path_;
  Monitors monitors_;
  LumpedMonitors lumped_;
  PointChannels points_;
  std::map<std::vector<double>, int> band_numbers_;
};

}  // namespace

std::size_t port_monitor(const Monitors& monitors, int turn, int port, int band) {
  const auto is_it = [&](const CompiledMonitor& monitor) {
    const auto* table = std::get_if<PortTable>(&monitor.output);
    return table != nullptr && table->port == port && monitor.turn == turn && monitor.band == band;
  };
  return std::ranges::find_if(monitors.list, is_it) - monitors.list.begin();
}

std::string stored_name_of(const Model& model, const CompiledMonitor& monitor) {
  if (model.turns() == 1 || std::holds_alternative<MaterialArray>(monitor.output)) {
    return monitor.name;
  }
  return fmt::format("{}_in{}", monitor.name, model.sources.turns[monitor.turn].port + 1);
}

Monitors compile_monitors(Model& model, Index default_every) {
  return MonitorCompiler(model, default_every).compile();
}

}  // namespace yeescope
