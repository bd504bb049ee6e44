#include "modes/guide.h"

#include <fmt/format.h>
#include <omp.h>

#include <exception>
#include <map>
#include <set>
#include <utility>

#include "modes/identity.h"
#include "modes/vectors.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr std::size_t kMostSolves = 33;
constexpr int kMostSpares = 12;
constexpr double kSureOverlap = 0.8;

// Rounding leaves a trace of an imaginary part, which would cost a source a second signal.
void make_real(Eigenpair& pair) {
  const auto imaginary = [](Complex value) { return std::abs(value.imag()) > 1e-6; };
  if (!are_degenerate(pair.value, std::conj(pair.value)) ||
      std::ranges::any_of(pair.vector, imaginary)) {
    return;
  }
  pair.value.imag(0);
  for (Complex& value : pair.vector) value.imag(0);
}

class GuideSolver {
 public:
  GuideSolver(const Geometry& geometry, Guide& guide, int count, const std::string& path)
      : geometry_(geometry), guide_(guide), count_(count), path_(path) {}

  void solve(Interval band) {
    middle_ = band.middle();
    std::vector<double> fresh{middle_};
    if (band.size() > 1e-6 * middle_) fresh = {band.low, middle_, band.high};
    while (!fresh.empty()) {
      add(fresh);
      draw_curves();
      fresh = rough_places();
    }
  }

 private:
  struct Solved {
    std::vector<Eigenpair> pairs{};
    std::vector<Eigenpair> tracked{};
  };

  struct Attempt {
    std::vector<Eigenpair> pairs{};
    std::exception_ptr error{};
  };

  [[nodiscard]] WaveEquation equation_at(double frequency) const {
    return {geometry_, guide_.section, guide_.stepping, frequency};
  }

  [[nodiscard]] std::vector<Eigenpair> pairs_at(double frequency, int count) const {
    auto pairs = equation_at(frequency).solve(count);
    if (!pairs) {
      throw InputError(path_, fmt::format("the mode solver does not converge at {:g} Hz; ask for "
                                          "fewer modes, or make the plane smaller",
                                          frequency));
    }
    return std::move(*pairs);
  }

  // Idle threads solve the places halfway between, for which later rounds are likely to ask.
  [[nodiscard]] std::vector<double> unsolved_with_guesses(const std::vector<double>& wanted) const {
    std::set<double> all(wanted.begin(), wanted.end());
    for (const auto& [frequency, attempt] : attempts_) all.insert(frequency);
    const auto is_new = [&](double frequency) { return !attempts_.contains(frequency); };
    const std::size_t edges = guide_.section.edges.size();
    const bool guess =
        edges > 4000 && edges < kLargeSection / 2 && std::ranges::any_of(wanted, is_new);
    const std::size_t most = attempts_.size() + omp_get_max_threads();
    while (guess && all.size() > 1 && 2 * all.size() - 1 <= std::min(most, kMostSolves)) {
      const std::vector<double> ends(all.begin(), all.end());
      for (std::size_t n = 1; n < ends.size(); ++n) {
        all.insert(ModeCurve::halfway(ends[n - 1], ends[n]));
      }
      if (all.size() == ends.size()) break;
    }
    std::vector<double> unsolved;
    std::ranges::copy_if(all, std::back_inserter(unsolved), is_new);
    return unsolved;
  }

  // Each frequency has one thread, so their number alters nothing.
  void add(const std::vector<double>& frequencies) {
    const std::vector<double> unsolved = unsolved_with_guesses(frequencies);
    for (const double frequency : unsolved) attempts_.try_emplace(frequency);
#pragma omp parallel for schedule(dynamic) if (guide_.section.edges.size() < kLargeSection)
    for (const double frequency : unsolved) {
      Attempt& attempt = attempts_.at(frequency);
      try {
        attempt.pairs = pairs_at(frequency, count_);
      } catch (...) {
        attempt.error = std::current_exception();
      }
    }
    for (const double frequency : frequencies) {
      Attempt& attempt = attempts_.at(frequency);
      if (attempt.error) std::rethrow_exception(attempt.error);
      solved_.try_emplace(frequency, Solved{std::move(attempt.pairs)});
    }
  }

  // A mode that has no likeness among the highest may have sunk below others.
  void follow(const Solved& from, double frequency, Solved& to) const {
    const int most = std::min<int>(count_ + kMostSpares, std::ssize(guide_.section.edges));
    Followed followed = follow_modes(from.tracked, to.pairs);
    while (followed.least_overlap < kSureOverlap && std::ssize(to.pairs) < most) {
      const int spares = static_cast<int>(to.pairs.size()) - count_;
      to.pairs = pairs_at(frequency, std::min(most, count_ + 2 * spares + 2));
      followed = follow_modes(from.tracked, to.pairs);
    }
    to.tracked = std::move(followed.modes);
  }

  // All are followed anew, since a closer step may show that two modes never crossed.
  void draw_curves() {
    const auto middle = solved_.find(middle_);
    middle->second.tracked = canonical_modes(equation_at(middle_), middle->second.pairs, count_);
    for (auto from = middle; std::next(from) != solved_.end(); ++from) {
      follow(from->second, std::next(from)->first, std::next(from)->second);
    }
    for (auto from = middle; from != solved_.begin(); --from) {
      follow(from->second, std::prev(from)->first, std::prev(from)->second);
    }
    std::vector<double> wavenumbers;
    std::vector<std::vector<ModeSolution>> solutions(count_);
    for (auto& [frequency, solved] : solved_) {
      const WaveEquation equation = equation_at(frequency);
      wavenumbers.push_back(equation.wavenumber());
      for (int mode = 0; mode < count_; ++mode) {
        if (equation.is_real()) make_real(solved.tracked[mode]);
        solutions[mode].push_back(equation.complete(std::move(solved.tracked[mode])));
      }
    }
    guide_.modes.clear();
    for (auto& own : solutions) guide_.modes.emplace_back(wavenumbers, std::move(own));
  }

  [[nodiscard]] std::vector<double> rough_places() const {
    std::vector<double> places;
    std::size_t interval = 0;
    for (auto low = solved_.begin(); std::next(low) != solved_.end(); ++low, ++interval) {
      const auto rough = [&](const ModeCurve& mode) {
        return mode.error_after(interval) > kModeTolerance;
      };
      if (std::ranges::any_of(guide_.modes, rough)) {
        places.push_back(ModeCurve::halfway(low->first, std::next(low)->first));
      }
    }
    if (solved_.size() + places.size() > kMostSolves) places.clear();
    return places;
  }

  const Geometry& geometry_;
  Guide& guide_;
  int count_;
  const std::string& path_;
  double middle_ = 0;
  std::map<double, Attempt> attempts_;  // by frequency, as is the next
  std::map<double, Solved> solved_;
};

}  // namespace

double Guide::error_of(int mode) const {
  double error = 0;
  for (std::size_t n = 0; n + 1 < modes[mode].e().size(); ++n) {
    error = std::max(error, modes[mode].error_after(n));
  }
  return error;
}

Guide solve_guide(const Geometry& geometry, CrossSection section, Stepping stepping, Interval band,
                  int count, const std::string& path) {
  if (section.edges.empty()) {
    throw InputError(path, "it has no modes: metal or its own rim shorts every edge of the plane");
  }
  if (std::ssize(section.edges) < count) {
    throw InputError(path, fmt::format("mode {} does not exist: the grid of this plane has only {}",
                                       count - 1, section.edges.size()));
  }
  Guide guide{std::move(section), stepping, {}};
  GuideSolver(geometry, guide, count, path).solve(band);
  return guide;
}

}  // namespace yeescope
