#include "scene/forms.h"

namespace yeescope::form {
namespace {

constexpr std::size_t kMaxBoundPorts = 64;

template <class T>
Record<T> with_gap(Record<T> record) {
  return with_corners(std::move(record))
      .required("direction", &T::direction, either(axis_direction(), std::identity{}, direction()),
                "From its negative end to its positive end. On a slanted wire it is a vector, "
                "and the ends are opposite corners.");
}

template <class T>
Record<T> with_resistor(Record<T> record) {
  return record.optional("impedance", &T::impedance, number(Quantity::plain, kPositive),
                         "Its own resistance and its reference for S, in Ω.");
}

Form<CircuitBinding> circuit_binding() {
  const auto nodes =
      Record<CircuitBinding>("binding", "A port between two nodes of a circuit.")
          .required("port", &CircuitBinding::port, reference(Subject::port), "The port's name.")
          .optional("positive", &CircuitBinding::positive, text(),
                    "The node at its positive end; by default the subcircuit's pin of the same "
                    "number.")
          .optional("negative", &CircuitBinding::negative, text(), "The node at its negative end.");
  const auto by_pin = [](const std::string& port) { return CircuitBinding{port}; };
  return either(reference(Subject::port), by_pin, nodes.form());
}

}  // namespace

Form<Port> port() {
  const auto lumped = with_resistor(with_gap(Record<LumpedPort>(
      "lumped",
      "A resistor and its source, on a line or a rectangle. On a wire, it replaces the wire in its "
      "gap.")));
  const std::string conductor = "A metal object, a wire, or a `pec` face such as `z-`.";
  const auto terminal = with_resistor(
      Record<TerminalPort>("terminal", "A lumped port across the gap between two conductors.")
          .required("positive", &TerminalPort::positive, reference(Subject::conductor), conductor)
          .required("negative", &TerminalPort::negative, reference(Subject::conductor), conductor)
          .optional("near", &TerminalPort::near, point(),
                    "Where to cross; by default in the middle of where the gap is narrowest."));
  const auto mode =
      with_corners(Record<ModePort>("mode",
                                    "One mode of a guide, which runs on behind the plane into an "
                                    "absorbing layer."))
          .required("direction", &ModePort::direction, axis_direction(), "Into the device.")
          .optional("mode", &ModePort::mode, integer(0, kMaxModes - 1), kModeHelp)
          .optional("reference_shift", &ModePort::reference_shift, number(Quantity::length),
                    "Moves the plane at which S is given, into the device.")
          .optional("impedance", &ModePort::impedance, number(Quantity::plain, kPositive),
                    "A reference for S, in Ω, in place of the line's own impedance.");
  return Record<Port>("port", "Where a wave enters and leaves, or a circuit is connected.")
      .optional("name", &Port::name, name(), "What circuits, networks and monitors call it.")
      .variants("type", &Port::type, lumped, terminal, mode)
      .optional("excite", &Port::excite, flag(),
                "Whether it has its turn to be excited, in a scene with no sources.")
      .optional("amplitude", &Port::amplitude, number(Quantity::plain, kPositive),
                "The root of the power that it offers, in √W.")
      .optional("phase", &Port::phase, number(),
                "φ, in degrees. It multiplies the fields of its turn by exp(iφ).")
      .form();
}

Form<LumpedLoad> load() {
  const auto value = number(Quantity::plain, {.min = 0});
  return with_gap(Record<LumpedLoad>("load",
                                     "R, L and C, placed as a lumped port is. A part that is left "
                                     "out is not there.")
                      .optional("name", &LumpedLoad::name, name(), "What monitors call it."))
      .optional("form", &LumpedLoad::form, choice<LoadForm>({"series", "parallel"}),
                "How the parts are joined. It is required if there are several.")
      .optional("resistance", &LumpedLoad::resistance, value, "In Ω.")
      .optional("inductance", &LumpedLoad::inductance, value, "In H.")
      .optional("capacitance", &LumpedLoad::capacitance, value, "In F.")
      .rule([](const LumpedLoad& load, const Node& node) {
        const auto parts =
            std::ranges::count_if(std::array{load.resistance, load.inductance, load.capacitance},
                                  &std::optional<double>::has_value);
        if (parts == 0) node.fail(R"(it needs a "resistance", an "inductance" or a "capacitance")");
        if (parts > 1 && !load.form) node.fail(R"(it needs a "form": "series" or "parallel")");
      })
      .form();
}

Form<CircuitSpec> circuit() {
  constexpr std::size_t kMaxProbes = 1000;
  return Record<CircuitSpec>("circuit",
                             "A linear SPICE netlist, in place of the resistors of some ports.")
      .required("name", &CircuitSpec::name, name(),
                "The name of its table in frequency. That in time adds `_time`.")
      .required("file", &CircuitSpec::file, file(), "The netlist.")
      .optional("subcircuit", &CircuitSpec::subcircuit, text(),
                "Which one to take; by default the file's top level, or its only subcircuit.")
      .optional("parameters", &CircuitSpec::parameters, by_name(number(), kMaxProbes),
                "In place of the netlist's own, in SI units.")
      .required("ports", &CircuitSpec::ports, list(circuit_binding(), 1, kMaxBoundPorts),
                "A name alone puts that port between the next pin and ground.")
      .optional("probes", &CircuitSpec::probes, list(text(), 0, kMaxProbes),
                "Such as `v(out)`, `v(a,b)` or `i(r1)`; by default the top level's nodes and "
                "elements.")
      .optional("sources", &CircuitSpec::sources, flag(),
                "Whether its independent sources and initial conditions act. Without them, ports "
                "can measure its S-parameters.")
      .form();
}

Form<NetworkSpec> network() {
  return Record<NetworkSpec>("network",
                             "A Touchstone N-port, in place of the resistors of some ports.")
      .optional("name", &NetworkSpec::name, name(), "What messages call it.")
      .required("file", &NetworkSpec::file, file(), "Its data, which must cover the frequencies.")
      .required("ports", &NetworkSpec::ports, list(reference(Subject::port), 1, kMaxBoundPorts),
                "One for each of the file's, in order.")
      .optional("tolerance", &NetworkSpec::tolerance, number(Quantity::plain, {0, 1, true}),
                "The rms error in S at which the fit stops raising its order.")
      .optional("allow_active", &NetworkSpec::allow_active, flag(),
                "Whether to take data with gain, with which a run may diverge.")
      .form();
}

Form<Wire> wire() {
  return Record<Wire>("wire",
                      "A round conductor that is thinner than a cell. It joins the wires and the "
                      "metal that it meets.")
      .optional("name", &Wire::name, name(), "What ports and monitors call it.")
      .required("points", &Wire::points, list(point(), 2, kMaxListed), "Its axis, as a polyline.")
      .required("radius", &Wire::radius, number(Quantity::length, kPositive), "Up to half a cell.")
      .optional("conductivity", &Wire::conductivity, number(Quantity::plain, kPositive),
                "In S/m; by default it is perfect.")
      .form();
}

Record<TimePortMonitor> time_port_monitor() {
  return Record<TimePortMonitor>(
             "time_port",
             "A lumped port or a load at every step. Columns: `time`, `voltage`, `current`.")
      .required("port", &TimePortMonitor::port, reference(Subject::port), "Its name.");
}

Record<WireMonitor> wire_monitor() {
  return Record<WireMonitor>("wire",
                             "Phasors along a wire. Columns: `frequency`, `distance`, `x`, `y`, "
                             "`z`, `current_re`, `current_im`, `charge_re`, `charge_im`.")
      .required("wire", &WireMonitor::wire, reference(Subject::wire), "Its name.");
}

Record<TimeWireMonitor> time_wire_monitor() {
  return Record<TimeWireMonitor>(
             "time_wire",
             "One place on a wire at every step. Columns: `time`, `current`, `charge`.")
      .required("wire", &TimeWireMonitor::wire, reference(Subject::wire), "Its name.")
      .required("position", &TimeWireMonitor::position, point(), "The nearest place is taken.");
}

}  // namespace yeescope::form
