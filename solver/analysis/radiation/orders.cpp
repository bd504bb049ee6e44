#include "analysis/radiation/orders.h"

#include "analysis/spectra.h"
#include "model/radiation/faces.h"

namespace yeescope {
namespace {

/// One order along one of the plane's axes.
struct Harmonic {
  int order = 0;
  double wavenumber = 0;
  double stepped = 0;  ///< 2/Δ · sin(kΔ/2), which is what the grid's differences make of it.
  /// By stagger, the weights that take its amplitude at the plane's centre from the values.
  std::array<std::vector<Complex>, 2> weights{};
};

// Those that can travel in a medium where the grid's waves have the wavenumber `most`.
std::vector<Harmonic> harmonics_of(const Axis& axis, double most) {
  const Interval period = axis.domain();
  const double cell = period.size() / axis.cells();
  const double spacing = 2 * kPi / period.size();
  const double bloch = axis.face(0).wavenumber;
  const auto first = static_cast<int>(std::ceil((-kPi / cell - bloch) / spacing));
  std::vector<Harmonic> harmonics;
  for (int order = first; order < first + axis.cells(); ++order) {
    const double k = bloch + order * spacing;
    Harmonic harmonic{order, k, 2 / cell * std::sin(k * cell / 2)};
    if (std::abs(harmonic.stepped) >= most) continue;
    for (const Stagger stagger : {Stagger::node, Stagger::cell}) {
      const IndexRange range = axis.overlapping(stagger, period);
      for (int n = range.begin; n < range.end; ++n) {
        harmonic.weights[static_cast<int>(stagger)].push_back(
            std::polar(axis.extent(stagger, n).overlap(period) / period.size(),
                       -k * (axis.position(stagger, n) - period.middle())));
      }
    }
    harmonics.push_back(std::move(harmonic));
  }
  return harmonics;
}

struct Order {
  double frequency = 0;
  std::array<int, 2> number{};
  double power = 0;  ///< Along the plane's axis.
  Vec3 direction{};  ///< Of its forward wave.
  /// In √W: s and p forward, then s and p backward.
  std::array<Complex, 4> waves{};
};

/// Takes the fields on the plane apart, at one frequency.
class OrderSplitter {
 public:
  OrderSplitter(const MonitorSpectra& spectra, std::size_t frame)
      : grid_(spectra.model.grid()),
        table_(std::get<DiffractionTable>(spectra.monitor().output)),
        products_(products_on(table_.normal, 1)),
        tangents_(products_[0].tangents()),
        frequency_(spectra.frequencies()[frame]),
        wave_(wave_in(table_.medium, frequency_)),
        stepped_(stepped_wavenumber(wave_.index, frequency_, spectra.model.time_step.seconds)),
        fields_(spectra.surface(products_.size(), frame)) {}

  [[nodiscard]] std::vector<Order> orders() const {
    std::vector<Order> orders;
    const std::vector<Harmonic> seconds = harmonics_of(grid_[tangents_[1]], stepped_);
    for (const Harmonic& first : harmonics_of(grid_[tangents_[0]], stepped_)) {
      const SurfaceFields rows = projected(fields_, tangents_[0], first);
      for (const Harmonic& second : seconds) {
        if (std::hypot(first.stepped, second.stepped) >= stepped_) continue;
        orders.push_back(split({&first, &second}, projected(rows, tangents_[1], second)));
      }
    }
    return orders;
  }

 private:
  // Sums along the slowest axis that is left.
  [[nodiscard]] SurfaceFields projected(const SurfaceFields& fields, int axis,
                                        const Harmonic& harmonic) const {
    SurfaceFields sums(fields.size());
    for (std::size_t n = 0; n < 2 * fields.size(); ++n) {
      const auto& weights = harmonic.weights[static_cast<int>(products_[n / 2].stagger(axis))];
      const std::vector<Complex>& values = fields[n / 2][n % 2];
      std::vector<Complex>& sum = sums[n / 2][n % 2];
      sum.resize(values.size() / weights.size());
      auto next = values.begin();
      for (const Complex weight : weights) {
        for (Complex& each : sum) each += weight * *next++;
      }
    }
    return sums;
  }

  // With t along the order's path in the plane, s = n × t, and ϑ its angle from the normal n:
  //   Es = s₊ + s₋,   η Ht = −c cos ϑ (s₊ − s₋),   Et = cos ϑ (p₊ + p₋),   η Hs = c (p₊ − p₋)
  // Here c = cos(kₙΔ/2) is what H loses by being taken between two planes.
  [[nodiscard]] Order split(const std::array<const Harmonic*, 2>& harmonics,
                            const SurfaceFields& amplitudes) const {
    const int normal = table_.normal;
    const double k = 2 * kPi * frequency_ * wave_.index / kLightSpeed;
    Order order{frequency_, {harmonics[0]->order, harmonics[1]->order}};
    Vec3 path{};
    double area = 1;
    for (int n = 0; n < 2; ++n) {
      path[tangents_[n]] = harmonics[n]->stepped / stepped_;
      order.direction[tangents_[n]] = harmonics[n]->wavenumber / k;
      area *= grid_[tangents_[n]].domain().size();
    }
    order.direction[normal] = std::sqrt(std::max(0.0, 1 - dot(order.direction, order.direction)));
    const double cosine = std::sqrt(1 - dot(path, path));
    if (path == Vec3{}) path[tangents_[0]] = 1;
    Vec3 axis{};
    axis[normal] = 1;
    const Vec3 t = unit_or_zero(path);
    const Vec3 s = cross(axis, t);
    const auto part = [&](Field field, const Vec3& unit) {
      return unit[products_[0].axis(field)] * amplitudes[0][field][0] +
             unit[products_[1].axis(field)] * amplitudes[1][field][0];
    };
    const Complex es = part(kElectric, s);
    const Complex et = part(kElectric, t);
    const Complex hs = part(kMagnetic, s);
    const Complex ht = part(kMagnetic, t);
    order.power = area / 2 * (et * std::conj(hs) - es * std::conj(ht)).real();

    const Axis& across = grid_[normal];
    const double turn = stepped_ * cosine * across.extent(Stagger::node, table_.line).size() / 2;
    const double c = std::sqrt(std::max(1 - turn * turn, 1e-6));
    const double offset = table_.position - across.position(Stagger::node, table_.line);
    for (const int way : {0, 1}) {
      const double sign = 1 - 2 * way;
      const Complex scale = std::polar(std::sqrt(area * c * cosine / (2 * wave_.impedance)) / 2,
                                       sign * stepped_ * cosine * offset);
      order.waves[2 * way + 0] = scale * (es - sign * wave_.impedance / (c * cosine) * ht);
      order.waves[2 * way + 1] = scale * (et / cosine + sign * wave_.impedance / c * hs);
    }
    return order;
  }

  const Grid& grid_;
  const DiffractionTable& table_;
  std::array<FaceProduct, 2> products_;
  std::array<int, 2> tangents_;
  double frequency_;
  MediumWave wave_;
  double stepped_;
  SurfaceFields fields_;
};

// An order goes the way of its power. One that has next to none goes with the rest.
void orient(std::vector<Order>& orders, int normal) {
  double net = 0;
  for (const Order& order : orders) net += order.power;
  for (Order& order : orders) {
    if (order.power + 1e-5 * net < 0) order.direction[normal] *= -1;
  }
}

}  // namespace

std::vector<Column> order_columns(const MonitorSpectra& spectra) {
  const bool transforms = spectra_of(spectra.model) == Spectra::fourier;
  const std::vector<double> launched = spectra.launched();
  std::vector<Order> orders;
  std::vector<double> references;
  for (std::size_t frame = 0; frame < spectra.frequencies().size(); ++frame) {
    std::vector<Order> found = OrderSplitter(spectra, frame).orders();
    orient(found, std::get<DiffractionTable>(spectra.monitor().output).normal);
    orders.insert(orders.end(), found.begin(), found.end());
    references.resize(orders.size(), launched.empty() ? 1 : launched[frame]);
  }
  std::vector<Column> columns;
  const auto add = [&](const std::string& name, const char* unit, const auto& value) {
    Column& column = columns.emplace_back(Column{name, unit});
    for (const Order& order : orders) column.values.push_back(value(order));
  };
  const auto share = [&](const Order& order) {
    const double reference = references[&order - orders.data()];
    return reference > 0 ? 1 / reference : 0;
  };
  add("frequency", "Hz", [](const Order& order) { return order.frequency; });
  add("m", "1", [](const Order& order) { return order.number[0]; });
  add("n", "1", [](const Order& order) { return order.number[1]; });
  add("power", power_unit(spectra.model), [](const Order& order) { return order.power; });
  if (!launched.empty()) {
    add("fraction", "1", [&](const Order& order) { return std::abs(order.power) * share(order); });
    for (const int first : {0, 2}) {
      add(first == 0 ? "forward" : "backward", "1", [&](const Order& order) {
        return (norm(order.waves[first]) + norm(order.waves[first + 1])) * share(order);
      });
    }
  }
  add("theta", "deg", [](const Order& order) {
    const auto [x, y, z] = order.direction;
    return 180 / kPi * std::atan2(std::hypot(x, y), z);
  });
  add("phi", "deg", [](const Order& order) {
    return 180 / kPi * std::atan2(order.direction[1], order.direction[0]);
  });
  const char* root_of_power = transforms ? "sqrt(J s)" : "sqrt(W)";
  const char* unit = launched.empty() ? root_of_power : "1";
  int wave = 0;
  for (const std::string name : {"s_forward", "p_forward", "s_backward", "p_backward"}) {
    const auto value = [&](const Order& order) {
      return order.waves[wave] * std::sqrt(share(order));
    };
    add(name + "_re", unit, [&](const Order& order) { return value(order).real(); });
    add(name + "_im", unit, [&](const Order& order) { return value(order).imag(); });
    ++wave;
  }
  return columns;
}

}  // namespace yeescope
