#include <fmt/format.h>

#include "scene/forms.h"

namespace yeescope::form {
namespace {

Form<double> sharpness_form() { return number(Quantity::plain, {0, 1e6}); }

template <class T>
Record<T> goal_on_monitor(const char* type, const char* help) {
  return Record<T>(type, help)
      .required("monitor", &T::monitor, reference(Subject::monitor),
                fmt::format("The name of a `{}` monitor.", type));
}

template <class T>
Record<T> with_part(Record<T> record) {
  return record.optional("part", &T::part, choice<GoalPart>({"power", "re", "im"}),
                         "Its squared magnitude, or its real or imaginary part.");
}

Form<Goal> goal_form() {
  const auto probe = with_part(
      goal_on_monitor<ProbeGoal>("probe", "A probe's phasor, in SI units.")
          .required("field", &ProbeGoal::field, component(), "One of the monitor's components."));
  const auto fields =
      goal_on_monitor<FieldsGoal>("fields", "The mean of a field's square over a region.")
          .optional("field", &FieldsGoal::field, component(),
                    "By default, all the components of E that the monitor has.");
  const auto flux = goal_on_monitor<FluxGoal>(
      "flux", "The monitor's `fraction` if it has that column, and otherwise its `power`.");
  const auto mode = with_part(
      goal_on_monitor<ModeGoal>(
          "mode", "A mode's amplitude, over the root of the launched power if there is one.")
          .optional("mode", &ModeGoal::mode, integer(0, kMaxModes - 1), kModeHelp)
          .optional("direction", &ModeGoal::direction, choice<ModeWay>({"forward", "backward"}),
                    "Along or against the axis."));
  const auto scattering =
      with_part(Record<ScatteringGoal>("s_parameter", "An entry of the S-matrix.")
                    .required("out", &ScatteringGoal::out, integer(1, kMaxPorts),
                              "The port that the wave leaves by, from 1."));
  return Record<Goal>("goal", "One term of the objective: a mean over frequencies.")
      .optional("name", &Goal::name, name(), "Its column in the table `history`.")
      .variants("type", &Goal::type, probe, fields, flux, mode, scattering)
      .optional("frequencies", &Goal::frequencies, frequencies(),
                "Some of those that its monitor has; by default all.")
      .optional("in", &Goal::in, integer(1, kMaxPorts),
                "The port that is excited, from 1; by default the first that is.")
      .optional("weight", &Goal::weight, number(), "A negative one makes the quantity small.")
      .optional("target", &Goal::target, number(),
                "With one, the term is −weight (quantity − target)².")
      .form();
}

}  // namespace

Form<Design> design() {
  return with_corners(Record<Design>("design",
                                     "A box of pixels that each blend two materials. It covers all "
                                     "objects.")
                          .required("name", &Design::name, name(), "Its channel and its files."))
      .rule([](const Design& value, const Node& node) {
        for (int a = 0; a < 3; ++a) {
          if (value.max[a] > value.min[a]) continue;
          node.member("max").fail(fmt::format("must be more than \"min\" along {}", "xyz"[a]));
        }
      })
      .required("materials", &Design::materials, list(reference(Subject::material), 2, 2),
                "Those at the densities 0 and 1.")
      .required("pixels", &Design::pixels, fixed_list<3>(integer(1, kMaxListed)),
                "How many along x, y and z. With 1, it is the same all along that axis.")
      .optional("density", &Design::density, number(Quantity::plain, {0, 1}), "Of every pixel.")
      .optional("file", &Design::file, file(),
                "In place of `density`, a CSV file with a line for each x, and z fastest in it.")
      .optional("filter_radius", &Design::filter_radius, number(Quantity::length, {.min = 0}),
                "Of the cone over which the density is averaged.")
      .optional("sharpness", &Design::sharpness, sharpness_form(),
                "β of the projection that follows the filter; 0 for none.")
      .optional("threshold", &Design::threshold, number(Quantity::plain, {0, 1, true}),
                "η: the filtered density at which the projection steps.")
      .form();
}

Form<OptimizationSpec> optimization() {
  using S = OptimizationSpec;
  const auto stage =
      Record<Stage>("stage", "Some iterations at one sharpness.")
          .required("sharpness", &Stage::sharpness, sharpness_form(), "For every design.")
          .required("iterations", &Stage::iterations, integer(1, 1e4), "Each takes a gradient.");
  return Record<S>("optimization", "The objective, which is maximised, is the sum of the goals.")
      .optional("goals", &S::goals, list(goal_form(), 0, 1000), "Its terms.")
      .optional("method", &S::method,
                choice<AdjointMethod>({kAdjointMethodNames.begin(), kAdjointMethodNames.end()}),
                "How gradients are found; `auto` is `frequency` for a run that ends by decay.")
      .optional("checkpoints", &S::checkpoints, integer(1, 1000),
                "The states that `exact` keeps; by default 16, or as many as fit.")
      .optional("stages", &S::stages, list(stage.form(), 1, 100), "What `yeescope optimize` does.")
      .form();
}

}  // namespace yeescope::form
