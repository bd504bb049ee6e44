#include "scene/forms.h"
#include "scene/units.h"

namespace yeescope::form {
namespace {

constexpr std::size_t kMaxNamed = 10'000;
constexpr std::size_t kMaxDesigns = 64;

Form<RunSpec> run() {
  return Record<RunSpec>("run",
                         "The run ends at the first of `steps`, `time` and `decay`. With none of "
                         "them, it ends at a decay of 1e-6.")
      .optional("steps", &RunSpec::steps, integer(1, 1e12), "The number of time steps.")
      .optional("time", &RunSpec::time, number(Quantity::time, kPositive), "The simulated time.")
      .optional("decay", &RunSpec::decay, number(Quantity::plain, {0, 1, true}),
                "The stored energy over its peak, after the sources end.")
      .optional("precision", &RunSpec::precision, choice<Precision>({"float32", "float64"}),
                "The arithmetic of the fields.")
      .optional("courant", &RunSpec::courant, number(Quantity::plain, {0, 2, true}),
                "The time step over the largest that is sure to be stable.")
      .optional("save_fields", &RunSpec::save_fields, flag(),
                "Whether to keep the last step's fields, as the array `last_step`.")
      .form();
}

}  // namespace

Form<Units> units() {
  return Record<Units>("units", "The units of plain numbers. All else is SI, and so are results.")
      .optional("length", &Units::length, word(unit_names(Quantity::length)), "For lengths.")
      .optional("frequency", &Units::frequency, word(unit_names(Quantity::frequency)),
                "For frequencies.")
      .optional("time", &Units::time, word(unit_names(Quantity::time)), "For times.")
      .form();
}

const Form<SceneSpec>& scene() {
  using S = SceneSpec;
  static const Form<S> declared =
      Record<S>("scene", "The top level of a scene file.")
          .optional("version", &S::version, integer(1, 1), "The version of the scene format.")
          .optional("description", &S::description, text(), "Free text.")
          .optional("units", &S::units, units(), "The units of lengths, frequencies and times.")
          .optional("parameters", &S::parameters, by_name(number(), kMaxNamed),
                    "Numbers for expressions, which `--set` overrides.")
          .optional("solver", &S::solver,
                    choice<Solver>({kSolverNames.begin(), kSolverNames.end()}),
                    "`fdtd` needs a `domain`, and `helmholtz` a `room`.")
          .rule([](const S& value, const Node& node) {
            if (value.solver == Solver::fdtd && node.has("room")) {
              node.member("room").fail(R"(it needs "solver": "helmholtz")");
            }
            (void)node.member(value.solver == Solver::fdtd ? "domain" : "room");
          })
          .optional("domain", &S::domain, domain(), "The physical region.")
          .optional("room", &S::room, room(), "The wall and the source.")
          .optional("grid", &S::grid, grid(), "The cells.")
          .optional("boundaries", &S::boundaries, boundaries(), "What lies on each face.")
          .optional("frequencies", &S::frequencies, frequencies(), "What monitors report.")
          .optional("waveform", &S::waveform, waveform(),
                    "By default, a pulse that covers the frequencies and leaves no static charge.")
          .optional("background", &S::background, reference(Subject::material),
                    "The material outside all objects.")
          .optional("materials", &S::materials, by_name(material(), kMaxNamed),
                    "`vacuum` and `pec` are built in.")
          .optional("objects", &S::objects, list(object(), 0, kMaxListed), "The structure.")
          .optional("designs", &S::designs, list(design(), 0, kMaxDesigns),
                    "Regions whose material can be optimised.")
          .optional("wires", &S::wires, list(wire(), 0, kMaxNamed), "Thin wires.")
          .optional("sources", &S::sources, list(source(), 0, kMaxListed), "What drives it.")
          .optional("ports", &S::ports, list(port(), 0, kMaxPorts),
                    "With no sources, each is excited in turn.")
          .optional("loads", &S::loads, list(load(), 0, kMaxNamed), "Lumped R, L and C.")
          .optional("circuits", &S::circuits, list(circuit(), 0, kMaxPorts), "SPICE netlists.")
          .optional("networks", &S::networks, list(network(), 0, kMaxPorts), "Touchstone files.")
          .optional("monitors", &S::monitors, list(monitor(), 0, kMaxNamed), "What to record.")
          .optional("frames", &S::frames, frames(), "What to show while it runs.")
          .optional("optimization", &S::optimization, optimization(), "What the designs are for.")
          .optional("run", &S::run, run(), "When to stop, and in what arithmetic.")
          .form();
  return declared;
}

}  // namespace yeescope::form

const yeescope::Type& yeescope::scene_type() { return *form::scene().type; }
