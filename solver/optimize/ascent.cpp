#include "optimize/ascent.h"

#include <nlopt.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <memory>
#include <numeric>

namespace yeescope {
namespace {

// The method of moving asymptotes starts with steps as long as the slopes are steep, so these are
// scaled to a fixed size. Ten times as much overshoots.
constexpr double kTypicalSlope = 0.1;

class Ascent {
 public:
  Ascent(std::vector<double>& best, const Evaluate& evaluate)
      : best_(best),
        evaluate_(evaluate),
        optimiser_(nlopt_create(NLOPT_LD_MMA, best.size()), nlopt_destroy) {
    if (!optimiser_) throw std::bad_alloc();
  }

  bool run(std::int64_t evaluations) {
    nlopt_set_lower_bounds1(optimiser_.get(), 0);
    nlopt_set_upper_bounds1(optimiser_.get(), 1);
    nlopt_set_maxeval(optimiser_.get(), static_cast<int>(evaluations));
    nlopt_set_max_objective(optimiser_.get(), call, this);
    std::vector<double> density = best_;
    double ignored = 0;
    const nlopt_result result = nlopt_optimize(optimiser_.get(), density.data(), &ignored);
    if (error_) std::rethrow_exception(error_);
    if (result == NLOPT_OUT_OF_MEMORY) throw std::bad_alloc();
    return finished_;
  }

 private:
  // No exception may pass through NLopt.
  static double call(unsigned count, const double* density, double* gradient, void* self) {
    Ascent& ascent = *static_cast<Ascent*>(self);
    try {
      return ascent.look({density, count}, gradient);
    } catch (...) {
      ascent.error_ = std::current_exception();
      return ascent.stop();
    }
  }

  double stop() {
    nlopt_force_stop(optimiser_.get());
    return 0;
  }

  double look(std::span<const double> density, double* gradient) {
    const Evaluation found = evaluate_(density);
    finished_ = found.finished();
    if (!finished_) return stop();
    if (found.objective > highest_) {
      highest_ = found.objective;
      std::ranges::copy(density, best_.begin());
    }
    const std::vector<double>& slopes = found.gradient;
    if (scale_ == 0) {
      const double squares = std::inner_product(slopes.begin(), slopes.end(), slopes.begin(), 0.0);
      if (squares == 0) return stop();
      scale_ = kTypicalSlope / std::sqrt(squares / static_cast<double>(slopes.size()));
    }
    if (gradient != nullptr) {
      std::ranges::transform(slopes, gradient, [&](double slope) { return scale_ * slope; });
    }
    return scale_ * found.objective;
  }

  std::vector<double>& best_;
  const Evaluate& evaluate_;
  std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> optimiser_;
  double highest_ = -std::numeric_limits<double>::infinity();
  double scale_ = 0;
  bool finished_ = true;
  std::exception_ptr error_;
};

}  // namespace

bool ascend(std::vector<double>& density, std::int64_t evaluations, const Evaluate& evaluate) {
  return Ascent(density, evaluate).run(evaluations);
}

}  // namespace yeescope
