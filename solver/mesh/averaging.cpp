#include "mesh/averaging.h"

#include <complex>
#include <ranges>
#include <utility>

#include "mesh/conformal.h"

namespace yeescope {

namespace {

// Layers across a field:  1/ε̃ = ⟨1/ε̃⟩, for ε̃ = ε + iσ/ωε₀. This is exact at that ω for any loss, so
// a film that conducts well does not short the gap beside it.
class Series {
 public:
  explicit Series(double turnover) : turnover_(turnover) {}

  void add(const Response& layer, double length) {
    if (layer.metal) return;
    length_ += length;
    inverse_ += length / std::complex(layer.constant, layer.conductivity / turnover_);
  }
  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] Response effective() const {
    if (length_ <= 0) return {.metal = true};
    const std::complex<double> mean = length_ / inverse_;
    return {mean.real(), std::abs(mean.imag()) * turnover_};
  }

 private:
  double turnover_;
  double length_ = 0;
  std::complex<double> inverse_;
};

}  // namespace

/// Sums over the parts of a volume that are not metal.
struct Averager::Mixture {
  double volume = 0;
  double direct = 0;        // Σ v ε
  double inverse = 0;       // Σ v / ε
  double loss = 0;          // Σ v σ
  double inverse_loss = 0;  // Σ v σ / ε², the first-order change of Σ v / ε with loss

  static Mixture of(const Response& part, double volume) {
    if (part.metal) return {};
    const double e = part.constant;
    return {volume, volume * e, volume / e, volume * part.conductivity,
            volume * part.conductivity / (e * e)};
  }

  void add(const Mixture& other, double weight) {
    volume += weight * other.volume;
    direct += weight * other.direct;
    inverse += weight * other.inverse;
    loss += weight * other.loss;
    inverse_loss += weight * other.inverse_loss;
  }

  // For a field whose squared cosine with the interface normal is n²:
  //   1/ε = n² ⟨1/ε⟩ + (1 − n²) / ⟨ε⟩,   σ/ε² = n² ⟨σ/ε²⟩ + (1 − n²) ⟨σ⟩ / ⟨ε⟩²
  [[nodiscard]] Response effective(double n2) const {
    if (volume <= 0) return {.metal = true};
    const double constant = 1 / (n2 * inverse / volume + (1 - n2) * volume / direct);
    const double lossy = n2 * inverse_loss / volume + (1 - n2) * loss * volume / (direct * direct);
    return {constant, constant * constant * lossy};
  }
};

Response Averager::pure(int substance, Component component) const {
  Response response = response_of(geometry_->substances()[substance], component);
  for (const Supposed& supposed : supposed_) {
    if (supposed.substance == substance) response.constant = supposed.constant;
  }
  return response;
}

void Averager::slice(int axis, const std::array<Interval, 2>& pieces) {
  slices_[axis].clear();
  for (const Interval& piece : pieces) {
    if (piece.flat()) continue;
    faces_ = {piece.low, piece.high};
    for (const Body* body : cell_.bodies) {
      const Interval& span = body->shape->bounds()[axis];
      for (const double face : {span.low, span.high}) {
        if (piece.contains(face)) faces_.push_back(face);
      }
    }
    std::ranges::sort(faces_);
    for (std::size_t n = 1; n < faces_.size(); ++n) {
      if (faces_[n] > faces_[n - 1]) slices_[axis].push_back({faces_[n - 1], faces_[n]});
    }
  }
}

// The contents of a box for each unit of its volume. Its stack is `levels_[depth]`.
Averager::Mixture Averager::mix(const Bounds& box, int depth, Component component, Survey* survey) {
  const Stack& stack = levels_[depth];
  Mixture mixture;
  const auto add = [&](int substance, double fraction) {
    mixture.add(Mixture::of(pure(substance, component), 1), fraction);
    if (survey != nullptr) survey->fractions[substance] += std::ldexp(fraction, -3 * depth);
  };
  // A tangent plane stands for one surface once the box is small beside its radius. Where two
  // surfaces meet, only halving finds which covers which.
  const bool resolved =
      stack.bodies.empty() || depth == kDeepest ||
      (std::ranges::all_of(stack.bodies,
                           [&](const Body* body) {
                             return norm(size(box)) < body->shape->curvature_radius() / 3;
                           }) &&
       (stack.bodies.size() == 1 || depth >= 3));
  if (resolved) {
    double uncovered = 1;
    for (const Body* body : std::views::reverse(stack.bodies)) {
      if (body->design >= 0 && body->design != filled_design_) continue;
      const double fraction = body->shape->cover(box).fraction;
      add(body->substance, uncovered * fraction);
      uncovered *= 1 - fraction;
    }
    add(stack.base, uncovered);
    return mixture;
  }
  for (int octant = 0; octant < 8; ++octant) {
    Bounds part = box;
    for (int a = 0; a < 3; ++a) {
      ((octant >> a & 1) != 0 ? part[a].low : part[a].high) = box[a].middle();
    }
    stack.narrow(part, levels_[depth + 1]);
    mixture.add(mix(part, depth + 1, component, survey), 1.0 / 8);
  }
  return mixture;
}

// The dielectric surface of `levels_[0]` that divides a slice most evenly.
Cover Averager::main_cover(const Bounds& box) const {
  Cover main;
  for (const Body* body : levels_[0].bodies) {
    if (geometry_->substances()[body->substance].pec) continue;
    const Cover cover = body->shape->cover(box);
    if (std::abs(cover.fraction - 0.5) <= std::abs(main.fraction - 0.5)) main = cover;
  }
  return main;
}

Averager::Survey Averager::survey(const Bounds& box) {
  cell_.narrow(box, levels_[0]);
  Survey found{main_cover(box)};
  mix(box, 0, Component::ex, &found);
  return found;
}

// A slice as one uniform material, and the part of it that is not metal.
std::pair<Response, double> Averager::blend_slice(const Bounds& box, Component component) {
  if (!supposed_.empty()) {
    if (next_survey_ == surveys_.size()) surveys_.push_back(survey(box));
    const auto& [main, fractions] = surveys_[next_survey_++];
    Mixture mixture;
    for (const auto& [substance, fraction] : fractions) {
      mixture.add(Mixture::of(pure(substance, component), 1), fraction);
    }
    return {mixture.effective(std::pow(main.normal[axis_of(component)], 2)), mixture.volume};
  }
  cell_.narrow(box, levels_[0]);
  const double cosine = main_cover(box).normal[axis_of(component)];
  const Mixture mixture = mix(box, 0, component);
  return {mixture.effective(cosine * cosine), mixture.volume};
}

Response Averager::average() {
  if (!is_sliced_) {
    return pure(filled_design_ < 0 ? cell_.base : cell_.bodies.front()->substance, component_);
  }
  next_survey_ = 0;
  const int along = axis_of(component_);
  const int u = (along + 1) % 3;
  const int v = (along + 2) % 3;
  Mixture parallel;
  Bounds box;
  for (const Interval& first : slices_[u]) {
    for (const Interval& second : slices_[v]) {
      box[u] = first;
      box[v] = second;
      Series series(geometry_->turnover());
      for (const Interval& length : slices_[along]) {
        box[along] = length;
        const auto [part, filled] = blend_slice(box, component_);
        series.add(part, filled * length.size());
      }
      parallel.add(Mixture::of(series.effective(), series.length()), first.size() * second.size());
    }
  }
  return parallel.effective(0);
}

// A value is linear in the mean density ρ of its cell, between the averages of the two plain boxes:
//   ε = ε₀ + ρ (ε₁ − ε₀),   and likewise σ
// So its slope with respect to a pixel is a constant, whatever else is in the cell.
void Averager::add_designs(const CellPieces& pieces, Response& response) {
  const Response empty = response;
  for (const Body* body : cell_.bodies) {
    if (body->design < 0) continue;
    const DesignRegion& region = geometry_->designs()[body->design];
    const std::vector<double>& values = (*densities_)[body->design];
    double density = 0;
    region.for_each_share(0, pieces[0], [&](Index i, double x) {
      region.for_each_share(1, pieces[1], [&](Index j, double y) {
        region.for_each_share(2, pieces[2], [&](Index k, double z) {
          density += x * y * z * values[(i * region.pixels()[1] + j) * region.pixels()[2] + k];
        });
      });
    });
    if (density == 0) continue;
    filled_design_ = body->design;
    const Response full = average();
    filled_design_ = -1;
    response.constant += density * (full.constant - empty.constant);
    response.conductivity += density * (full.conductivity - empty.conductivity);
  }
  designed_ = response.constant - empty.constant;
}

Response Averager::at(const Stack& stack, Component component, const YeeIndex& index) {
  component_ = component;
  is_sliced_ = false;
  designed_ = 0;
  surveys_.clear();
  const CellPieces pieces = geometry_->cell_pieces(component, index);
  stack.narrow(hull_of(pieces), cell_);
  const double gain = conformal_gain(*geometry_, cell_, component, index);
  if (gain == 0) return {.metal = true};
  std::erase_if(cell_.bodies, is_sheet);
  // Conformal metal in one medium leaves nothing to average, and nor does a design's inside.
  const auto is_pec = [&](const Body* body) {
    return geometry_->substances()[body->substance].pec;
  };
  is_sliced_ =
      !cell_.bodies.empty() && !(has_conformal(cell_) && std::ranges::all_of(cell_.bodies, is_pec));
  if (cell_.bodies.size() == 1 && cell_.bodies.front()->design >= 0) {
    is_sliced_ = cell_.bodies.front()->shape->classify(hull_of(pieces)) != Overlap::inside;
  }
  for (int a = 0; is_sliced_ && a < 3; ++a) slice(a, pieces[a]);
  Response response = average();
  if (field_of(component) == kElectric && !response.metal) add_designs(pieces, response);
  // Only edges are metal. What is left inside one is cut off from the fields, and may be anything.
  if (response.metal) response = {};
  response.conformal_gain = gain;
  return response;
}

double Averager::constant_if(std::span<const Supposed> supposed) {
  supposed_ = supposed;
  const Response response = average();
  supposed_ = {};
  return response.metal ? 1 : response.constant;
}

}  // namespace yeescope
