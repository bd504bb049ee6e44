#include <fmt/format.h>

#include "adjoint/density_hash.h"
#include "adjoint/gradient_solver.h"
#include "transport/rank_plan.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

const std::vector<DesignRegion>& regions_of(const Plan& plan) {
  return plan.data().model->geometry.designs();
}

// An optimiser that keeps to its bounds may still round past them.
void check_density(const Plan& plan, std::span<const double> density,
                   std::optional<double> sharpness) {
  constexpr double kSlack = 1e-6;
  Index pixels = 0;
  for (const DesignRegion& region : regions_of(plan)) pixels += region.size();
  if (std::ssize(density) != pixels) {
    throw InputError("density", fmt::format("it has {} values, and the designs have {} pixels",
                                            density.size(), pixels));
  }
  const auto stray = std::ranges::find_if_not(
      density, [](double value) { return value >= -kSlack && value <= 1 + kSlack; });
  if (stray != density.end()) {
    throw InputError(fmt::format("density[{}]", stray - density.begin()),
                     fmt::format("{} is not from 0 to 1", *stray));
  }
  if (!(sharpness.value_or(0) >= 0)) throw InputError("sharpness", "it must be 0 or more");
}

// Calls `work(region, its number, its density)`, and lists what that gives.
template <class Work>
Densities for_each_design(const Plan& plan, std::span<const double> density, const Work& work) {
  Densities each;
  for (const DesignRegion& region : regions_of(plan)) {
    each.push_back(work(region, each.size(), density.first(region.size())));
    density = density.subspan(region.size());
  }
  return each;
}

Densities meshed_designs(const Plan& plan, std::span<const double> density,
                         std::optional<double> sharpness) {
  check_density(plan, density, sharpness);
  return for_each_design(plan, density, [&](const DesignRegion& region, auto /*n*/, auto own) {
    return region.meshed(own, sharpness);
  });
}

std::vector<double> joined(const Densities& densities) {
  std::vector<double> all;
  for (const std::vector<double>& own : densities) all.insert(all.end(), own.begin(), own.end());
  return all;
}

}  // namespace

DesignProblem::DesignProblem(const Plan& plan, const Ranks* ranks)
    : plan_(plan),
      own_job_(ranks == nullptr ? std::make_unique<Job>() : nullptr),
      job_(ranks == nullptr ? own_job_.get() : &ranks->job()) {
  if (!model_of(plan).adjoint) {
    throw InputError("plan", "a design problem needs one that is made with PlanOptions::gradients");
  }
  job_->group().together(
      [&] { solver_ = std::make_unique<GradientSolver>(plan_.data(), *job_, open_device); });
}

DesignProblem::~DesignProblem() = default;

const AdjointConfig& DesignProblem::config() const { return solver_->config(); }

std::vector<double> DesignProblem::density() const {
  Densities given;
  std::ranges::transform(regions_of(plan_), std::back_inserter(given), &DesignRegion::given);
  return joined(given);
}

std::vector<double> DesignProblem::meshed(std::span<const double> density,
                                          std::optional<double> sharpness) const {
  return joined(meshed_designs(plan_, density, sharpness));
}

Evaluation DesignProblem::evaluate(std::span<const double> density,
                                   const EvaluationOptions& options) {
  const Stopwatch watch;
  Group& group = job_->group();
  Evaluation evaluation;
  Densities slopes;
  group.together([&] {
    Densities densities;
    group.agree([&] { densities = meshed_designs(plan_, density, options.sharpness); });
    require_same(group,
                 fmt::format("{} {}", density_hash(density, options.sharpness), options.gradient),
                 "density", "different densities or options");
    evaluation = solver_->evaluate(densities, options, slopes);
  });
  if (!slopes.empty()) {
    evaluation.gradient =
        joined(for_each_design(plan_, density, [&](const DesignRegion& region, auto n, auto own) {
          return region.pull_back(own, options.sharpness, std::move(slopes[n]));
        }));
  }
  Summary& summary = evaluation.summary;
  summary.output_seconds = watch.seconds() - summary.setup_seconds - summary.stepping_seconds;
  return evaluation;
}

}  // namespace yeescope
