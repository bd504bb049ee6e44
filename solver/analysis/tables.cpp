#include "analysis/tables.h"

#include <utility>

#include "analysis/emission.h"
#include "analysis/flux_sum.h"
#include "analysis/incident.h"
#include "analysis/mode_table.h"
#include "analysis/ports/reading_tables.h"
#include "analysis/radiation/orders.h"
#include "analysis/resonance_table.h"
#include "analysis/spectra.h"

namespace yeescope {
namespace {

class TableMaker {
 public:
  TableMaker(const Model& model, const Recorder& recorder, const GatherPatch& gather,
             std::size_t monitor, std::vector<std::string>& warnings)
      : model_(model),
        recorder_(recorder),
        gather_(gather),
        index_(monitor),
        monitor_(model.monitors.list[monitor]),
        warnings_(warnings) {}

  template <class Array>
  std::vector<Column> operator()(const Array& /*array*/) const {
    return {};
  }

  std::vector<Column> operator()(const TimeTable& /*table*/) const {
    std::vector<Column> columns{{"time", "s"}};
    for (std::size_t c = 0; c < monitor_.channels.size(); ++c) {
      const Component component = monitor_.channels[c].component;
      columns.push_back(
          {name_of(component), unit_name(field_of(component)), recorder_.history(index_, c)});
    }
    for (std::size_t n = 0; n < columns[1].values.size(); ++n) {
      columns[0].values.push_back(static_cast<double>(n) * model_.time_step.seconds);
    }
    return columns;
  }

  std::vector<Column> operator()(const ProbeTable& /*table*/) const {
    std::vector<Column> columns{frequency_column()};
    for (std::size_t c = 0; c < monitor_.channels.size(); ++c) {
      const std::string name = name_of(monitor_.channels[c].component);
      const std::string unit =
          spectrum_unit(model_, unit_name(field_of(monitor_.channels[c].component)));
      const auto phasor = [&](std::size_t f) { return recorder_.phasor(index_, c, f); };
      columns.push_back(
          column(name + "_re", unit, [&](std::size_t f) { return phasor(f).real(); }));
      columns.push_back(
          column(name + "_im", unit, [&](std::size_t f) { return phasor(f).imag(); }));
    }
    return columns;
  }

  std::vector<Column> operator()(const EmissionTable& /*table*/) const {
    Emission emission = emission_of(model_, recorder_, index_);
    return {frequency_column(),
            {"power", power_unit(model_), std::move(emission.power)},
            {"purcell", "1", std::move(emission.purcell)}};
  }

  // P = ½ Re Σ E × H* · ΔA
  std::vector<Column> operator()(const FluxTable& table) const {
    const Column power = column("power", power_unit(model_), [&](std::size_t f) {
      Complex total;
      std::array<std::vector<Complex>, 2> sums;
      int held = -1;
      for (const FluxTerm& term : table.terms) {
        if (std::exchange(held, term.electric) != term.electric) {
          sums = {gather_(index_, held, f), gather_(index_, held + 1, f)};
        }
        total += term.weight * sum_over_plane(monitor_, table, term, sums);
      }
      total *= recorder_.normalisation(monitor_.band, f, kElectric) *
               std::conj(recorder_.normalisation(monitor_.band, f, kMagnetic));
      return 0.5 * total.real();
    });
    std::vector<Column> columns = incident_columns(model_, recorder_, monitor_, power.values);
    columns.insert(columns.begin(), {frequency_column(), power});
    return columns;
  }

  std::vector<Column> operator()(const TimeFluxTable& /*table*/) const {
    return recorder_.power_trace(index_).columns();
  }

  std::vector<Column> operator()(const DiffractionTable& /*table*/) const {
    return order_columns({model_, recorder_, gather_, index_});
  }

  std::vector<Column> operator()(const ModeTable& /*table*/) const {
    return mode_columns({model_, recorder_, gather_, index_});
  }

  std::vector<Column> operator()(const ReadingTable& table) const {
    return reading_columns({model_, recorder_, gather_, index_}, table);
  }

  std::vector<Column> operator()(const WireTable& table) const {
    return wire_columns({model_, recorder_, gather_, index_}, table);
  }

  std::vector<Column> operator()(const ResonanceTable& /*table*/) const {
    return resonance_columns(model_, recorder_, index_, warnings_);
  }

 private:
  [[nodiscard]] const std::vector<double>& frequencies() const {
    return model_.monitors.bands[monitor_.band];
  }
  [[nodiscard]] Column frequency_column() const { return {"frequency", "Hz", frequencies()}; }

  template <class Value>
  [[nodiscard]] Column column(std::string name, std::string unit, const Value& value) const {
    Column made{std::move(name), std::move(unit)};
    for (std::size_t f = 0; f < frequencies().size(); ++f) made.values.push_back(value(f));
    return made;
  }

  const Model& model_;
  const Recorder& recorder_;
  const GatherPatch& gather_;
  std::size_t index_;
  const CompiledMonitor& monitor_;
  std::vector<std::string>& warnings_;
};

}  // namespace

std::vector<Column> table_columns(const Model& model, const Recorder& recorder,
                                  const GatherPatch& gather, std::size_t monitor,
                                  std::vector<std::string>& warnings) {
  return std::visit(TableMaker(model, recorder, gather, monitor, warnings),
                    model.monitors.list[monitor].output);
}

}  // namespace yeescope
