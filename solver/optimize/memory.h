// An optimisation goes on by starting again: the optimiser asks for the same densities, and is
// given what was found for them before. So it arrives at the same bits as one that was never
// stopped.
#pragma once

#include <filesystem>

#include "yeescope/design.h"

namespace yeescope {

inline constexpr const char* kIterationsFolder = "iterations";

/// An evaluation's objective, steps, seconds, goals and gradient, in that order.
std::vector<double> numbers_of(const Evaluation& evaluation);
Evaluation evaluation_of(std::span<const double> numbers, std::size_t goals);

/// The file appears whole or not at all.
void remember(const std::filesystem::path& file, std::span<const double> numbers);
/// Nothing, if there is no such file or it is damaged.
std::vector<double> recall(const std::filesystem::path& file);

}  // namespace yeescope
