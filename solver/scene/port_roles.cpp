#include "scene/port_roles.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "scene/json_text.h"
#include "scene/spelling.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

/// Names, each with the path of what has it.
class Claims {
 public:
  void claim(std::string_view name, const std::string& owner, const std::string& key) {
    const auto [found, is_new] = owners_.emplace(name, owner);
    if (is_new || name.empty()) return;
    throw InputError(owner + key,
                     fmt::format("\"{}\" is already taken by {}", name, found->second));
  }
  template <class Item>
  void claim_all(const std::vector<Item>& items, const std::string& list) {
    for (std::size_t n = 0; n < items.size(); ++n) {
      claim(items[n].name, item_path(list, n), ".name");
    }
  }

 private:
  std::map<std::string, std::string, std::less<>> owners_;
};

template <class Item>
void add_names(const std::vector<Item>& items, std::vector<std::string>& names) {
  for (const Item& item : items) {
    if (!item.name.empty()) names.push_back(item.name);
  }
}

void check_known(const char* noun, const std::string& name, const std::vector<std::string>& known,
                 const std::string& path) {
  if (std::ranges::count(known, name) == 0) throw InputError(path, unknown_name(noun, name, known));
}

// Each bound port's name, with the path at which it is bound.
std::vector<std::pair<std::string, std::string>> bindings_of(const SceneSpec& scene) {
  std::vector<std::pair<std::string, std::string>> bindings;
  for (std::size_t n = 0; n < scene.circuits.size(); ++n) {
    const auto& ports = scene.circuits[n].ports;
    for (std::size_t p = 0; p < ports.size(); ++p) {
      bindings.emplace_back(ports[p].port, item_path(item_path("circuits", n) + ".ports", p));
    }
  }
  for (std::size_t n = 0; n < scene.networks.size(); ++n) {
    const auto& ports = scene.networks[n].ports;
    for (std::size_t p = 0; p < ports.size(); ++p) {
      bindings.emplace_back(ports[p], item_path(item_path("networks", n) + ".ports", p));
    }
  }
  return bindings;
}

void check_lumped(const SceneSpec& scene, const std::string& name, bool or_load,
                  const std::string& path) {
  std::vector<std::string> known;
  add_names(scene.ports, known);
  if (or_load) add_names(scene.loads, known);
  check_known("port", name, known, path);
  const auto port = std::ranges::find(scene.ports, name, &Port::name);
  if (port == scene.ports.end() || !std::holds_alternative<ModePort>(port->type)) return;
  throw InputError(path, fmt::format("\"{}\" is a mode port, which has no terminals", name));
}

void check_terminals(const SceneSpec& scene) {
  std::vector<std::string> conductors(kFaceNames.begin(), kFaceNames.end());
  add_names(scene.objects, conductors);
  add_names(scene.wires, conductors);
  for (std::size_t n = 0; n < scene.ports.size(); ++n) {
    const auto* port = std::get_if<TerminalPort>(&scene.ports[n].type);
    if (port == nullptr) continue;
    const std::string path = item_path("ports", n);
    check_known("conductor", port->positive, conductors, path + ".positive");
    check_known("conductor", port->negative, conductors, path + ".negative");
    if (port->positive == port->negative) throw InputError(path, "it names one conductor twice");
  }
}

void check_table_names(const SceneSpec& scene) {
  Claims tables;
  if (!scene.ports.empty()) {
    for (const auto name : {kScatteringTable, kImpedanceTable, kPortsTable, kQualityTable}) {
      tables.claim(name, "a table of the ports", "");
    }
  }
  for (std::size_t n = 0; n < scene.circuits.size(); ++n) {
    for (const std::string& name : {scene.circuits[n].name, time_table_of(scene.circuits[n])}) {
      tables.claim(name, item_path("circuits", n), ".name");
    }
  }
  tables.claim_all(scene.monitors, "monitors");
}

void check_rf_monitors(const SceneSpec& scene) {
  std::vector<std::string> wires;
  add_names(scene.wires, wires);
  for (std::size_t n = 0; n < scene.monitors.size(); ++n) {
    const std::string path = item_path("monitors", n);
    const auto check = [&](const auto& monitor) {
      if constexpr (requires { monitor.wire; }) {
        check_known("wire", monitor.wire, wires, path + ".wire");
      } else if constexpr (requires { monitor.port; }) {
        check_lumped(scene, monitor.port, true, path + ".port");
      }
    };
    std::visit(check, scene.monitors[n].type);
  }
}

}  // namespace

std::vector<int> measuring_ports(const SceneSpec& scene) {
  const auto bindings = bindings_of(scene);
  std::vector<int> ports;
  for (int n = 0; n < std::ssize(scene.ports); ++n) {
    const auto binds_it = [&](const auto& binding) { return binding.first == scene.ports[n].name; };
    if (std::ranges::none_of(bindings, binds_it)) ports.push_back(n);
  }
  return ports;
}

std::vector<int> excited_ports(const SceneSpec& scene) {
  if (!scene.sources.empty() || std::ranges::any_of(scene.circuits, &CircuitSpec::sources)) {
    return {};
  }
  std::vector<int> ports = measuring_ports(scene);
  std::erase_if(ports, [&](int port) { return !scene.ports[port].excite; });
  return ports;
}

std::optional<double> impedance_of(const Port& port) {
  return std::visit([](const auto& type) -> std::optional<double> { return type.impedance; },
                    port.type);
}

void check_rf_references(const SceneSpec& scene) {
  Claims gaps;
  gaps.claim_all(scene.ports, "ports");
  gaps.claim_all(scene.loads, "loads");
  Claims().claim_all(scene.wires, "wires");
  Claims bound;
  for (const auto& [name, path] : bindings_of(scene)) {
    check_lumped(scene, name, false, path);
    bound.claim(name, path, "");
  }
  check_terminals(scene);
  check_table_names(scene);
  check_rf_monitors(scene);
}

}  // namespace yeescope
