#include <set>

#include "scene/forms.h"

namespace yeescope::form {
namespace {

template <class T>
Record<T> with_fields(Record<T> record) {
  const auto distinct = [](const std::vector<Component>& fields, const Node& node) {
    if (std::set(fields.begin(), fields.end()).size() < fields.size()) {
      node.fail("names a component twice");
    }
  };
  return record.optional("fields", &T::fields, with_rule(list(component(), 1, 6), distinct),
                         "The components to record.");
}

template <class T>
Record<T> with_frequencies(Record<T> record) {
  return record.optional("frequencies", &T::frequencies, frequencies(), "In place of the scene's.");
}

template <class T>
Record<T> with_position(Record<T> record) {
  return record.required("position", &T::position, point(), "Anywhere in the domain.");
}

template <class T>
Record<T> with_lattice(Record<T> record) {
  return record.optional("min", &T::min, point(), "The low corner; the domain's by default.")
      .optional("max", &T::max, point(), "The high corner; the domain's by default.")
      .rule([](const T& value, const Node& node) {
        if (value.min && value.max) check_corners(*value.min, *value.max, node);
      })
      .optional("stride", &T::stride, integer(1, 1e6), "Takes every so many lines, and the last.");
}

Record<FarFieldMonitor> far_field() {
  return with_frequencies(
      with_corners(
          Record<FarFieldMonitor>(
              "far_field",
              "What a closed box radiates, with its images in any `pec` or `pmc` face. Columns: "
              "`frequency`, `theta`, `phi`, `directivity`, `gain`, `rcs`, `axial_ratio`, "
              "`Etheta_re`, ..."))
          .optional("theta", &FarFieldMonitor::theta, angles(),
                    "Degrees from +z; by default every 5.")
          .optional("phi", &FarFieldMonitor::phi, angles(),
                    "Degrees from +x towards +y; by default every 5."));
}

Record<DiffractionMonitor> diffraction() {
  return with_frequencies(with_corners(Record<DiffractionMonitor>(
      "diffraction",
      "The orders that cross a plane of a periodic cell. Columns: `frequency`, `m`, `n`, `power`, "
      "`fraction`, `theta`, `phi`, `s_forward_re`, ...")));
}

Record<ResonancesMonitor> resonances() {
  return with_frequencies(with_position(Record<ResonancesMonitor>(
      "resonances",
      "What rings at a point after the sources end, between the least and the greatest frequency. "
      "Columns: `frequency`, `q`, `amplitude`.")));
}

Record<ModeMonitor> guided_modes() {
  return with_frequencies(
      with_corners(Record<ModeMonitor>(
                       "mode",
                       "How much of each guided mode crosses a plane, along and against its axis. "
                       "Columns: `frequency`, `mode`, `n_eff`, `forward`, `backward`, "
                       "`forward_re`, ..."))
          .optional("modes", &ModeMonitor::modes, integer(1, kMaxModes),
                    "How many, from the highest effective index down."));
}

Record<TimeFluxMonitor> time_flux() {
  return with_corners(Record<TimeFluxMonitor>(
                          "time_flux",
                          "Power against time through a plane, along its axis, or out of a box. "
                          "Columns: `time`, `power`, `energy`."))
      .optional("every", &TimeFluxMonitor::every, integer(1, 1e12),
                "The steps between rows; by default as many as the waveform's band allows.");
}

}  // namespace

Form<Monitor> monitor() {
  const auto probe = with_frequencies(with_fields(with_position(Record<ProbeMonitor>(
      "probe", "Phasors at a point. Columns: `frequency`, `Ez_re`, `Ez_im`, ..."))));
  const auto time_probe = with_fields(with_position(Record<TimeProbeMonitor>(
      "time_probe", "Fields at a point at every step. Columns: `time`, `Ez`, ...")));
  const auto flux = with_frequencies(with_corners(
      Record<FluxMonitor>("flux",
                          "Mean power through a plane, along its axis, or out of a box. Columns: "
                          "`frequency`, `power`.")));
  const auto emission = with_frequencies(
      Record<EmissionMonitor>("emission",
                              "The mean power that a dipole gives, and that over its power in its "
                              "own unbounded medium. Columns: `frequency`, `power`, `purcell`.")
          .required("source", &EmissionMonitor::source, reference(Subject::source),
                    "The dipole's name."));
  const auto fields = with_frequencies(with_fields(with_lattice(Record<FieldsMonitor>(
      "fields",
      "An array of phasors on the grid lines in a region. Along an axis where the region holds "
      "no line, it takes the region's middle."))));
  const auto snapshots =
      with_fields(with_lattice(Record<SnapshotsMonitor>(
                      "snapshots",
                      "An array of the fields in time, on the points that `fields` would have. H "
                      "is half a step older than the time given.")))
          .optional("every", &SnapshotsMonitor::every, integer(1, 1e12), kEveryHelp);
  const auto material = with_lattice(Record<MaterialMonitor>(
      "material",
      "An array of the meshed permittivity, permeability, conductivity and metal, on the points "
      "that `fields` would have."));
  return Record<Monitor>("monitor", "Something to record. It lies inside the domain.")
      .required("name", &Monitor::name, name(), "The name of its table or array.")
      .variants("type", &Monitor::type, probe, time_probe, flux, emission, fields, snapshots,
                material, far_field(), diffraction(), resonances(), time_flux(), guided_modes(),
                time_port_monitor(), with_frequencies(wire_monitor()), time_wire_monitor())
      .form();
}

}  // namespace yeescope::form
