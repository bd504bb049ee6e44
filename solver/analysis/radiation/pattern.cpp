#include "analysis/radiation/pattern.h"

#include "analysis/radiation/transform.h"
#include "formats/degrees.h"
#include "model/sources.h"
#include "scene/constants.h"

namespace yeescope {
namespace {

// The axial ratio of a linear wave is endless, and would spoil every plot.
constexpr double kGreatestAxialRatio = 1e5;

// P = ½ Re Σ E × H* · ΔA
double outward_power(const ClosedBox& box, const SurfaceFields& fields) {
  double power = 0;
  auto next = fields.begin();
  for (const FaceProduct& product : box.products()) {
    const auto& [electric, magnetic] = *next++;
    const auto [slow, fast] = product.tangents();
    const int points = box.axes[fast].count(product.stagger(fast));
    for (Index n = 0; n < std::ssize(electric); ++n) {
      power += product.sign() * box.axes[slow].width(product.stagger(slow), n / points) *
               box.axes[fast].width(product.stagger(fast), n % points) *
               (electric[n] * std::conj(magnetic[n])).real() / 2;
    }
  }
  return power;
}

// Where nothing radiates, a ratio of powers is 0.
double ratio(double part, double whole) { return whole == 0 ? 0 : part / whole; }

/// One row of the table.
struct Direction {
  double frequency = 0;
  double theta = 0;
  double phi = 0;
  std::array<std::complex<double>, 2> far{};

  [[nodiscard]] double square() const { return std::norm(far[0]) + std::norm(far[1]); }
  /// A right-hand wave (`hand` 1) turns from θ to φ, and so under exp(−iωt) is θ + iφ.
  [[nodiscard]] double circular_square(double hand) const {
    return std::norm(far[0] - std::complex<double>(0, hand) * far[1]) / 2;
  }
  [[nodiscard]] double axial_ratio() const {
    const double right = std::sqrt(circular_square(1));
    const double left = std::sqrt(circular_square(-1));
    const double minor = std::abs(right - left);
    return right + left >= kGreatestAxialRatio * minor ? kGreatestAxialRatio
                                                       : (right + left) / minor;
  }
};

std::vector<Direction> directions_of(const FarFieldTransform& transform, double frequency,
                                     const FarFieldRequest& request) {
  std::vector<Direction> rows;
  for (const double theta : request.theta) {
    for (const double phi : request.phi) rows.push_back({frequency, theta, phi});
  }
#pragma omp parallel for
  for (Direction& row : rows) {
    row.far = transform.at(cos_sin_degrees(row.theta), cos_sin_degrees(row.phi));
  }
  return rows;
}

void add_frame(const Radiator& radiator, std::size_t frame, const SurfaceFields& fields,
               const FarFieldRequest& request, std::vector<Column>& columns) {
  const FarFieldTransform transform(radiator, frame, fields);
  const std::vector<Direction> rows =
      directions_of(transform, radiator.frequencies[frame], request);
  std::size_t next = 0;
  const auto add = [&](const char* name, const char* unit, const auto& value) {
    if (next == columns.size()) columns.push_back({name, unit});
    std::vector<double>& values = columns[next++].values;
    for (const Direction& row : rows) values.push_back(std::invoke(value, row));
  };
  const auto add_scaled = [&](const char* name, const char* unit, double scale) {
    add(name, unit, [&](const Direction& row) { return scale * row.square(); });
  };
  // What an isotropic source of the same strength would radiate, over |rE|².
  const double isotropic = 4 * kPi / (2 * radiator.impedance[frame]);
  const double directive = ratio(isotropic, transform.power());
  add("frequency", "Hz", &Direction::frequency);
  add("theta", "deg", &Direction::theta);
  add("phi", "deg", &Direction::phi);
  add_scaled("directivity", "1", directive);
  // The efficiency compares two of the grid's own powers, and so is 1 where nothing is lost.
  const double outward = outward_power(radiator.box, fields);
  const double radiated = directive * outward;
  if (!radiator.accepted.empty()) {
    add_scaled("gain", "1", ratio(radiated, radiator.accepted[frame]));
  }
  if (!radiator.launched.empty()) {
    add_scaled("realized_gain", "1", ratio(radiated, radiator.launched[frame]));
  }
  if (!radiator.intensity.empty()) {
    add_scaled("rcs", "m^2", ratio(isotropic, radiator.intensity[frame]));
  }
  add("directivity_theta", "1", [&](const Direction& row) { return directive * norm(row.far[0]); });
  add("directivity_phi", "1", [&](const Direction& row) { return directive * norm(row.far[1]); });
  add("directivity_rhcp", "1",
      [&](const Direction& row) { return directive * row.circular_square(1); });
  add("directivity_lhcp", "1",
      [&](const Direction& row) { return directive * row.circular_square(-1); });
  add("axial_ratio", "1", &Direction::axial_ratio);
  const char* unit = radiator.transforms ? "V s" : "V";
  add("Etheta_re", unit, [](const Direction& row) { return row.far[0].real(); });
  add("Etheta_im", unit, [](const Direction& row) { return row.far[0].imag(); });
  add("Ephi_re", unit, [](const Direction& row) { return row.far[1].real(); });
  add("Ephi_im", unit, [](const Direction& row) { return row.far[1].imag(); });
  const auto add_efficiency = [&](const char* name, const std::vector<double>& given) {
    if (given.empty()) return;
    add(name, "1", [&](const Direction& /*row*/) { return ratio(outward, given[frame]); });
  };
  add_efficiency("efficiency", radiator.accepted);
  add_efficiency("total_efficiency", radiator.launched);
}

}  // namespace

std::vector<Column> pattern_columns(const Radiator& radiator, const FarFieldRequest& request,
                                    const std::function<SurfaceFields(std::size_t)>& fields_at) {
  std::vector<Column> columns;
  for (std::size_t frame = 0; frame < radiator.frequencies.size(); ++frame) {
    if (request.frame.value_or(frame) != frame) continue;
    add_frame(radiator, frame, fields_at(frame), request, columns);
  }
  return columns;
}

}  // namespace yeescope
