#include "analysis/ports/port_tables.h"

#include <fmt/format.h>

#include "analysis/ports/port_waves.h"
#include "analysis/row_writer.h"
#include "analysis/spectra.h"
#include "formats/touchstone_writer.h"
#include "scene/port_roles.h"
#include "yeescope/version.h"

namespace yeescope {
namespace {

class PortTables {
 public:
  PortTables(const Model& model, const Recorder& recorder, const GatherPatch& gather, int band,
             int turns)
      : model_(model),
        frequencies_(model.monitors.bands[band]),
        ports_(measuring_ports(model.spec())) {
    for (int turn = 0; turn < turns; ++turn) {
      auto& waves = waves_.emplace_back();
      for (const int port : ports_) {
        waves.push_back(
            port_waves({model, recorder, gather, port_monitor(model.monitors, turn, port, band)}));
      }
      if (model.sources.turns.empty()) continue;
      excited_.push_back(std::ranges::find(ports_, model.sources.turns[turn].port) -
                         ports_.begin());
    }
    for (std::size_t f = 0; !excited_.empty() && f < frequencies_.size(); ++f) {
      s_.push_back(scattering_at(f));
    }
  }

  [[nodiscard]] PortResults results() const {
    PortResults results{{{std::string(kPortsTable), port_columns()}}};
    if (excited_.empty()) return results;
    results.tables.insert(results.tables.begin(),
                          {{std::string(kScatteringTable), scattering_columns()},
                           {std::string(kImpedanceTable), impedance_columns()}});
    results.tables.push_back({std::string(kQualityTable), quality_columns()});
    results.touchstone_name = fmt::format("{}.s{}p", kScatteringTable, ports_.size());
    results.touchstone = touchstone();
    return results;
  }

 private:
  [[nodiscard]] double number_of(std::size_t port) const { return ports_[port] + 1; }
  [[nodiscard]] std::size_t turns() const { return waves_.size(); }
  [[nodiscard]] Complex s(std::size_t f, std::size_t out, std::size_t turn) const {
    return s_[f][out * turns() + turn];
  }

  // What an absorbing layer sends back into a mode port is solved for, if that port has a turn.
  [[nodiscard]] SMatrix scattering_at(std::size_t f) const {
    SMatrix out;
    SMatrix in;
    for (std::size_t port = 0; port < ports_.size(); ++port) {
      for (const auto& waves : waves_) out.push_back(waves[port][f].out);
    }
    for (const std::size_t port : excited_) {
      for (const auto& waves : waves_) in.push_back(waves[port][f].in);
    }
    return out_over_in(out, in, static_cast<int>(turns()));
  }

  [[nodiscard]] std::vector<Column> scattering_columns() const {
    constexpr double kFloor = 1e-15;
    RowWriter rows;
    for (std::size_t f = 0; f < frequencies_.size(); ++f) {
      for (std::size_t n = 0; n < s_[f].size(); ++n) {
        const Complex value = s_[f][n];
        rows.row().put("frequency", "Hz", frequencies_[f]).put("out", "1", number_of(n / turns()));
        rows.put("in", "1", number_of(excited_[n % turns()])).put_phasor("", "1", value);
        rows.put("magnitude", "1", std::abs(value));
        rows.put("db", "dB", 20 * std::log10(std::max(std::abs(value), kFloor)));
        rows.put("phase", "deg", std::arg(value) * 180 / kPi);
      }
    }
    return rows.take();
  }

  [[nodiscard]] std::vector<Column> impedance_columns() const {
    RowWriter rows;
    for (std::size_t f = 0; f < frequencies_.size(); ++f) {
      for (std::size_t turn = 0; turn < turns(); ++turn) {
        const PortWaves& waves = waves_[turn][excited_[turn]][f];
        rows.row()
            .put("frequency", "Hz", frequencies_[f])
            .put("port", "1", number_of(excited_[turn]));
        rows.put_phasor("", "ohm", waves.voltage / waves.current);
      }
    }
    return rows.take();
  }

  [[nodiscard]] std::vector<Column> port_columns() const {
    const std::string volts = spectrum_unit(model_, "V");
    const std::string amperes = spectrum_unit(model_, "A");
    const std::string power = power_unit(model_);
    RowWriter rows;
    for (std::size_t f = 0; f < frequencies_.size(); ++f) {
      for (std::size_t n = 0; n < ports_.size() * turns(); ++n) {
        const PortWaves& waves = waves_[n % turns()][n / turns()][f];
        rows.row().put("frequency", "Hz", frequencies_[f]).put("port", "1", number_of(n / turns()));
        if (!excited_.empty()) rows.put("in", "1", number_of(excited_[n % turns()]));
        rows.put_phasor("voltage", volts, waves.voltage);
        rows.put_phasor("current", amperes, waves.current);
        rows.put("incident_power", power, std::norm(waves.in));
        rows.put("accepted_power", power, waves.accepted_power());
        rows.put_phasor("reference", "ohm", waves.reference);
        rows.put_phasor("line_impedance", "ohm", waves.line);
      }
    }
    return rows.take();
  }

  [[nodiscard]] std::vector<Column> quality_columns() const {
    RowWriter rows;
    for (std::size_t f = 0; f < frequencies_.size(); ++f) {
      rows.row().put("frequency", "Hz", frequencies_[f]);
      rows.put("passivity", "1", largest_gain(s_[f], static_cast<int>(turns())));
      double worst = 0;
      for (std::size_t i = 0; i < turns(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
          worst = std::max(worst, std::abs(s(f, excited_[i], j) - s(f, excited_[j], i)));
        }
      }
      if (turns() > 1) rows.put("reciprocity", "1", worst);
    }
    return rows.take();
  }

  [[nodiscard]] SMatrix whole_matrix(std::size_t f) const {
    const std::size_t count = ports_.size();
    SMatrix whole(count * count);
    for (const bool measured : {false, true}) {
      for (std::size_t n = 0; n < s_[f].size(); ++n) {
        const std::size_t out = n / turns();
        const std::size_t in = excited_[n % turns()];
        whole[measured ? out * count + in : in * count + out] = s_[f][n];
      }
    }
    return whole;
  }

  [[nodiscard]] std::string touchstone() const {
    std::vector<std::string> comments{fmt::format("Yeescope {}", kVersion)};
    std::vector<double> references;
    for (std::size_t port = 0; port < ports_.size(); ++port) {
      const Port& spec = model_.spec().ports[ports_[port]];
      // Like lines are to share a reference, whatever their last digits.
      const double line = waves_[0][port][frequencies_.size() / 2].reference.real();
      references.push_back(impedance_of(spec).value_or(std::round(line * 1e3) / 1e3));
      comments.push_back(
          fmt::format("Port[{}] = {}", port + 1,
                      spec.name.empty() ? fmt::to_string(ports_[port] + 1) : spec.name));
      if (!impedance_of(spec)) {
        comments.emplace_back("Its waves are the mode's own; the reference is that at mid band.");
      }
      if (std::ranges::count(excited_, port) == 0) {
        comments.emplace_back("It was not excited. Its column is by reciprocity, or else zero.");
      }
    }
    std::vector<SMatrix> matrices(frequencies_.size());
    for (std::size_t f = 0; f < matrices.size(); ++f) matrices[f] = whole_matrix(f);
    return touchstone_text(frequencies_, matrices, references, comments);
  }

  const Model& model_;
  const std::vector<double>& frequencies_;
  std::vector<int> ports_;
  std::vector<std::size_t> excited_;                        // among those, by turn
  std::vector<std::vector<std::vector<PortWaves>>> waves_;  // by turn, port and frequency
  std::vector<SMatrix> s_;                                  // with a column for each turn
};

}  // namespace

PortResults port_results(const Model& model, const Recorder& recorder, const GatherPatch& gather,
                         int turns) {
  const std::optional<int> band = model.monitors.port_band;
  return band ? PortTables(model, recorder, gather, *band, turns).results() : PortResults{};
}

}  // namespace yeescope
