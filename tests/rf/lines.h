// Scenes in which a port sees an ideal line, and what theory says of them.
#pragma once

#include <fstream>
#include <numbers>

#include "support/solving.h"

namespace yeescope::test {

inline constexpr double kLight = 299'792'458;
inline constexpr double kMillimetre = 1e-3;
/// Two plates 1 mm apart are a line of 50 Ω when they are this wide.
inline constexpr double kLineWidth = 376.730313 / 50 * kMillimetre;

/// A line of 50 Ω along x, open at both ends, with cells of 1 mm.
inline SceneSpec plate_line(int cells) {
  SceneSpec scene{.domain = {{}, {cells * kMillimetre, kLineWidth, kMillimetre}},
                  .grid = {.step = Vec3{kMillimetre, kLineWidth / 2, kMillimetre}},
                  .boundaries = {.fallback = {BoundaryType::pmc}},
                  .frequencies = {0.5e9, 1e9, 2e9, 3e9}};
  scene.boundaries.z = Boundary{BoundaryType::pec};
  scene.run = {.decay = 1e-12, .precision = Precision::float64};
  return scene;
}

/// A port or a load across that line, so many cells along it.
template <class Gap>
Gap across_line(double cell, Gap gap = {}) {
  gap.min = {cell * kMillimetre, 0, 0};
  gap.max = {cell * kMillimetre, kLineWidth, kMillimetre};
  gap.direction = {0, 0, 1};
  return gap;
}

inline Port port_at(const std::string& name, double cell, double impedance = 50) {
  return {name, across_line<LumpedPort>(cell, {.impedance = impedance})};
}

/// What so many cells of it do to a wave, under exp(+jωt).
inline Complex delay_of(double cells, double frequency) {
  return std::polar(1.0, -2 * std::numbers::pi * frequency * cells * kMillimetre / kLight);
}

/// An entry of S at each frequency.
inline std::vector<Complex> entry_of(const Table& s, int out, int in) {
  std::vector<Complex> values;
  for (std::size_t row = 0; row < s["out"].size(); ++row) {
    if (s["out"][row] == out && s["in"][row] == in) values.emplace_back(s["re"][row], s["im"][row]);
  }
  return values;
}

inline std::vector<Complex> entry_of(const Result& result, int out, int in) {
  return entry_of(result.table("s_parameters"), out, in);
}

inline Complex impedance_in(const Result& result, std::size_t row) {
  const Table table = result.table("impedance");
  return {table["re"].at(row), table["im"].at(row)};
}

inline std::string saved(const std::filesystem::path& file, const std::string& text) {
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file) << text;
  return file.string();
}

}  // namespace yeescope::test
