// A linear SPICE netlist, with its subcircuits expanded and its values evaluated.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/spice/source_shape.h"

namespace yeescope::spice {

inline constexpr int kMostElements = 20'000;

/// Closes above `close_above` and opens below `open_below`, in volts between its control nodes.
struct Switching {
  double closed_resistance = 1;
  double open_resistance = 1e12;
  double close_above = 0;
  double open_below = 0;
  bool starts_closed = false;
};

/// Its current flows in at the first node and out at the second.
struct Element {
  char kind = 'r';      ///< Its letter: one of r, l, c, k, v, i, e, f, g, h and s.
  std::string name{};   ///< In lower case. Within instances, such as `x1.x2.r1`.
  std::string place{};  ///< The file and the line.
  std::array<int, 2> nodes{};
  std::array<int, 2> control_nodes{};  ///< Of e, g and s.
  /// Elements: the two inductors of a k, or first the one whose current controls an f or an h.
  std::array<int, 2> refers_to{-1, -1};
  double value = 0;  ///< Ω, H, F, a coupling coefficient or a gain, with the multiplier in it.
  std::optional<double> initial{};  ///< `ic=`: a capacitor's voltage or an inductor's current.
  SourceShape shape{};              ///< Of v and i.
  Switching switching{};            ///< Of s.
  bool top_level = true;

  [[nodiscard]] bool is_one_of(std::string_view kinds) const {
    return kinds.find(kind) != std::string_view::npos;
  }
};

struct Node {
  std::string name{};
  std::string place{};  ///< Where it is first named.
  bool top_level = true;
  bool is_pin = false;  ///< Whether it is a subcircuit's pin, which may be left unused.
  double initial = 0;   ///< Its voltage in `.ic`.
};

struct Netlist {
  std::vector<Node> nodes{{"0"}};  ///< The first is ground.
  std::vector<Element> elements{};
  std::vector<int> pins{};                     ///< The nodes of the chosen subcircuit's pins.
  std::vector<std::filesystem::path> files{};  ///< All that were read, the named one first.
  std::vector<std::string> warnings{};
};

/// The named subcircuit; or else the file's top level; or else its only subcircuit.
/// `parameters` replace the defaults of that subcircuit, or `.param` values at its level or the
/// file's. Throws `InputError`.
Netlist read_netlist(const std::filesystem::path& file, const std::string& subcircuit = "",
                     const std::map<std::string, double>& parameters = {});

struct Outline {
  struct Subcircuit {
    std::string name{};
    std::vector<std::string> pins{};
    bool nested = false;  ///< Whether it is defined within another.
  };
  std::string title{};
  std::vector<Subcircuit> subcircuits{};
  bool has_top_level = false;  ///< Whether any element lies outside the subcircuits.
};

/// What a file defines. Nothing is expanded or evaluated. Throws `InputError`.
Outline read_outline(const std::filesystem::path& file);

}  // namespace yeescope::spice
