#include "yeescope/optimize.h"

#include <fmt/format.h>

#include <utility>

#include "adjoint/density_hash.h"
#include "optimize/ascent.h"
#include "optimize/design_frames.h"
#include "optimize/memory.h"
#include "optimize/optimization_folder.h"
#include "plan/plan_data.h"
#include "results/manifest.h"
#include "transport/job.h"

namespace yeescope {
namespace {

Plan plan_for(const Scene& scene, const OptimizeOptions& options, bool gradients) {
  PlanOptions asked = options.plan;
  asked.gradients = gradients;
  return options.ranks != nullptr ? options.ranks->plan(scene, asked) : Plan(scene, asked);
}

double greyness(const std::vector<double>& meshed) {
  double sum = 0;
  for (const double value : meshed) sum += 4 * value * (1 - value);
  return sum / static_cast<double>(meshed.size());
}

/// Every rank takes the same steps. Rank 0 alone keeps the folder and shows the frames.
class Optimization {
 public:
  Optimization(const Scene& scene, const std::filesystem::path& folder,
               const OptimizeOptions& options)
      : options_(options),
        group_((options.ranks != nullptr ? options.ranks->job() : alone_).group()),
        plan_(plan_for(scene, options, true)),
        problem_(std::make_unique<DesignProblem>(plan_, options.ranks)),
        density_(problem_->density()) {
    on_root(
        [&] { folder_ = std::make_unique<OptimizationFolder>(plan_, folder, options.replace); });
    group_.together([&] { target_ = group_.share(folder_ ? folder_->target() : "").front(); });
    on_root([&] {
      if (options.frames == nullptr) return;
      options.frames->start(scene.spec(), frame_of(problem_->meshed(density_), {}),
                            folder_->staging());
      showing_ = started_ = true;
    });
  }

  ~Optimization() {
    if (started_) options_.frames->finish();
  }
  Optimization(const Optimization&) = delete;
  Optimization& operator=(const Optimization&) = delete;

  Result run() {
    if (options_.on_start) options_.on_start(*problem_);
    const bool finished = std::ranges::all_of(plan_.scene().spec().optimization.stages,
                                              std::bind_front(&Optimization::take_stage, this)) &&
                          iterate(density_, std::numeric_limits<double>::infinity()).finished();
    on_root([&] {
      if (std::exchange(started_, false)) warn(options_.frames->finish());
      if (iterations_ == 0) return;
      save_design(*problem_, density_, folder_->staging() / kDesignFolder);
      std::filesystem::remove_all(target_ / kConfirmationFolder);  // it was of another design
    });
    problem_.reset();
    if (summary_.ended_by == Ending::signal) {
      warn({fmt::format(
          "it was stopped after {} iterations, and the same command goes on from there",
          iterations_)});
    }
    if (finished) confirm();
    on_root([&] { folder_->commit(summary_); });
    return Result(target_);
  }

 private:
  void on_root(const std::function<void()>& work) {
    group_.together([&] {
      group_.agree([&] {
        if (group_.is_root()) work();
      });
    });
  }

  void warn(const std::vector<std::string>& warnings) {
    summary_.warnings.insert(summary_.warnings.end(), warnings.begin(), warnings.end());
  }

  bool take_stage(const Stage& stage) {
    return ascend(density_, stage.iterations, [&](std::span<const double> density) {
      return iterate(density, stage.sharpness);
    });
  }

  [[nodiscard]] Frame frame_of(std::span<const double> meshed,
                               std::span<const double> gradient) const {
    return design_frame(plan_.scene().spec(), plan_.data().model->geometry, iterations_, meshed,
                        gradient);
  }

  void show(const Frame& frame) {
    try {
      options_.frames->consume(frame);
      ++summary_.frames;
    } catch (const std::exception& error) {
      warn({fmt::format("frames: {}", error.what())});
      showing_ = false;
    }
  }

  Iteration find(std::span<const double> density, double sharpness) {
    const auto file = target_ / kIterationsFolder / (density_hash(density, sharpness) + ".h5");
    std::vector<double> numbers;
    on_root([&] { numbers = recall(file); });
    group_.together([&] { numbers = group_.concatenate(numbers); });
    Iteration iteration{iterations_ + 1, sharpness};
    iteration.remembered = !numbers.empty();
    if (iteration.remembered) {
      iteration.evaluation = evaluation_of(numbers, plan_.scene().spec().optimization.goals.size());
      return iteration;
    }
    iteration.evaluation =
        problem_->evaluate(density, {!std::isinf(sharpness), sharpness, options_.on_progress});
    if (iteration.evaluation.finished()) {
      on_root([&] { remember(file, numbers_of(iteration.evaluation)); });
    }
    return iteration;
  }

  Evaluation iterate(std::span<const double> density, double sharpness) {
    Iteration iteration = find(density, sharpness);
    const Summary& run = iteration.evaluation.summary;
    summary_.ended_by = run.ended_by;
    summary_.divergence = run.divergence;
    if (!iteration.evaluation.finished()) return iteration.evaluation;
    ++iterations_;
    const std::vector<double> meshed = problem_->meshed(density, sharpness);
    iteration.grey = greyness(meshed);
    if (!run.warnings.empty() && !std::exchange(has_warned_, true)) {
      for (const std::string& warning : run.warnings) {
        warn({fmt::format("iteration {}: {}", iterations_, warning)});
      }
    }
    on_root([&] {
      folder_->add(iteration);
      if (showing_) show(frame_of(meshed, iteration.evaluation.gradient));
    });
    if (options_.on_iteration) options_.on_iteration(iteration);
    return std::move(iteration.evaluation);
  }

  void confirm() {
    std::filesystem::path staging;
    std::unique_ptr<Scene> scene;
    group_.together([&] {
      staging = group_.share(folder_ ? folder_->staging() : "").front();
      group_.agree([&] {
        scene = std::make_unique<Scene>(Scene::load(staging / kDesignFolder / kSceneFile));
      });
    });
    const Summary plain =
        yeescope::run(plan_for(*scene, options_, false), staging / kConfirmationFolder,
                      {.on_progress = options_.on_progress, .ranks = options_.ranks})
            .summary();
    summary_.ended_by = plain.ended_by;
    summary_.divergence = plain.divergence;
    summary_.energy_ratio = plain.energy_ratio;
    warn(plain.warnings);
  }

  const OptimizeOptions& options_;
  Job alone_;
  Group& group_;
  Plan plan_;
  std::unique_ptr<DesignProblem> problem_;
  std::vector<double> density_;  // the best of the latest stage
  std::unique_ptr<OptimizationFolder> folder_;
  std::filesystem::path target_;
  bool started_ = false;  // whether the consumer of frames is owed a `finish`
  bool showing_ = false;
  std::int64_t iterations_ = 0;
  bool has_warned_ = false;  // of an iteration, since the later ones would say the same
  Summary summary_;
};

}  // namespace

Result optimize(const Scene& scene, const std::filesystem::path& folder,
                const OptimizeOptions& options) {
  return Optimization(scene, folder, options).run();
}

}  // namespace yeescope
