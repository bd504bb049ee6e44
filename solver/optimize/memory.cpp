#include "optimize/memory.h"

#include "results/files.h"
#include "results/hdf5_file.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr const char* kNumbers = "/numbers";
constexpr std::size_t kFigures = 3;

}  // namespace

std::vector<double> numbers_of(const Evaluation& evaluation) {
  const Summary& summary = evaluation.summary;
  std::vector<double> numbers{evaluation.objective, static_cast<double>(summary.steps),
                              summary.stepping_seconds};
  numbers.insert(numbers.end(), evaluation.goals.begin(), evaluation.goals.end());
  numbers.insert(numbers.end(), evaluation.gradient.begin(), evaluation.gradient.end());
  return numbers;
}

Evaluation evaluation_of(std::span<const double> numbers, std::size_t goals) {
  const std::span rest = numbers.subspan(kFigures + goals);
  return {numbers[0],
          {numbers.begin() + kFigures, rest.begin()},
          {rest.begin(), rest.end()},
          {.steps = static_cast<std::int64_t>(numbers[1]), .stepping_seconds = numbers[2]}};
}

void remember(const std::filesystem::path& file, std::span<const double> numbers) {
  const std::filesystem::path partial = file.parent_path() / "partial";
  {
    Hdf5File out(partial, Hdf5File::Mode::create_checked);
    out.add_list(kNumbers, numbers);
    out.flush();
  }
  flush_file(partial);
  std::filesystem::rename(partial, file);
}

std::vector<double> recall(const std::filesystem::path& file) {
  if (!exists(file)) return {};
  try {
    return Hdf5File(file, Hdf5File::Mode::read).read_list(kNumbers);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace yeescope
