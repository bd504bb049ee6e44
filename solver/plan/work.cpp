#include "plan/work.h"

#include <algorithm>

namespace yeescope {
namespace {

/// How a price carries over from one device to another.
enum class Limit : std::uint8_t {
  memory,      ///< It is in bytes, over the device's memory bandwidth.
  processors,  ///< It is in seconds of one multiprocessor or thread, and they share the work.
  fixed,       ///< It is in seconds.
};

struct Price {
  Work work;
  const char* name;
  Lane lane;
  Limit limit;
  double on_gpu;
  double on_cpu;
};

// The prices are fitted to random scenes on an H100 and an H200, and more roughly on a CPU.
// Stored calibrations multiply these, so a change here needs a new kCostModelVersion.
// clang-format off
constexpr std::array<Price, kWorkKinds> kPrices{{
    {Work::split,       "split",       Lane::device,          Limit::memory,     1.18,    0.28},
    {Work::fused,       "fused",       Lane::device,          Limit::memory,     0.71,    0.48},
    {Work::cached,      "cached",      Lane::device,          Limit::processors, 1.2e-11, 0},
    {Work::arithmetic,  "arithmetic",  Lane::device,          Limit::processors, 0,       3.2e-11},
    {Work::tiles,       "tiles",       Lane::device,          Limit::fixed,      1.45e-6, 0},
    {Work::layer_tiles, "layer_tiles", Lane::device,          Limit::fixed,      5.4e-7,  0},
    {Work::pole_tiles,  "pole_tiles",  Lane::device,          Limit::fixed,      4.06e-6, 0},
    {Work::second_step, "second_step", Lane::device,          Limit::fixed,      7.2e-7,  0},
    {Work::layers,      "layers",      Lane::device,          Limit::memory,     2.77,    0.3},
    {Work::z_layers,    "z_layers",    Lane::device,          Limit::memory,     1.55,    0.5},
    {Work::filled,      "filled",      Lane::device,          Limit::processors, 5e-12,   1e-11},
    {Work::cut,         "cut",         Lane::device,          Limit::memory,     0.7,     0.3},
    {Work::poles,       "poles",       Lane::device,          Limit::memory,     2.03,    0.6},
    {Work::coupled,     "coupled",     Lane::device,          Limit::memory,     0.98,    0.3},
    {Work::solving,     "solving",     Lane::device,          Limit::processors, 3.5e-12, 2e-11},
    {Work::seam_rows,   "seam_rows",   Lane::device,          Limit::memory,     1480,    500},
    {Work::sources,     "sources",     Lane::device,          Limit::processors, 7.3e-10, 1e-9},
    {Work::samples,     "samples",     Lane::device,          Limit::processors, 3.1e-10, 3.4e-8},
    {Work::sample_rows, "sample_rows", Lane::device,          Limit::memory,     210,     300},
    {Work::spectra,     "spectra",     Lane::device,          Limit::memory,     1.52,    0.3},
    {Work::energy,      "energy",      Lane::device,          Limit::memory,     1.37,    1},
    {Work::downloads,   "downloads",   Lane::device,          Limit::fixed,      4.9e-11, 2e-10},
    {Work::launches,    "launches",    Lane::device,          Limit::fixed,      2.1e-6,  5e-6},
    {Work::exchanges,   "exchanges",   Lane::device,          Limit::fixed,      8.7e-7,  2e-7},
    {Work::calls,       "calls",       Lane::queueing,        Limit::fixed,      3e-6,    0},
    {Work::batches,     "batches",     Lane::between_batches, Limit::fixed,      1.37e-4, 5e-6},
    {Work::probes,      "probes",      Lane::between_batches, Limit::fixed,      1.7e-9,  2e-9},
    {Work::writing,     "writing",     Lane::writer,          Limit::fixed,      1.1e-9,  1e-9}}};
// clang-format on

static_assert(std::ranges::is_sorted(kPrices, std::less_equal{}, &Price::work) &&
              kPrices.back().work == Work::writing);

const Price& row_of(Work work) { return kPrices[static_cast<std::size_t>(work)]; }

}  // namespace

Tally& Tally::operator+=(const Tally& more) {
  for (const Work work : all_work()) (*this)[work] += more[work];
  return *this;
}

double Tally::sum(Lane lane) const {
  double total = 0;
  for (const Price& row : kPrices) total += row.lane == lane ? (*this)[row.work] : 0;
  return total;
}

const char* name_of(Work work) { return row_of(work).name; }
Lane lane_of(Work work) { return row_of(work).lane; }
bool scales_with_device(Work work) { return row_of(work).limit != Limit::fixed; }

std::array<Work, kWorkKinds> all_work() {
  std::array<Work, kWorkKinds> kinds{};
  std::ranges::transform(kPrices, kinds.begin(), &Price::work);
  return kinds;
}

double memory_bandwidth(const DeviceInfo& device) {
  if (device.bandwidth > 0) return device.bandwidth;
  // About eight threads use up a socket's memory channels.
  constexpr double kForEachProcessor = 12e9;
  const bool on_cpu = device.kind == DeviceKind::cpu;
  return kForEachProcessor * (on_cpu ? std::min(device.processors, 8) : device.processors);
}

Tally prices_on(const DeviceInfo& device) {
  const std::array divisors{memory_bandwidth(device), static_cast<double>(device.processors), 1.0};
  const auto& factors = device.calibration.factors;
  Tally prices;
  for (const Price& row : kPrices) {
    const auto factor = factors.find(row.name);
    prices[row.work] = (device.kind == DeviceKind::cpu ? row.on_cpu : row.on_gpu) *
                       (factor == factors.end() ? 1 : factor->second) /
                       divisors[static_cast<std::size_t>(row.limit)];
  }
  return prices;
}

Tally seconds_of(const Tally& amounts, const Tally& prices) {
  Tally seconds;
  for (const Price& row : kPrices) seconds[row.work] = amounts[row.work] * prices[row.work];
  return seconds;
}

double elapsed(const Tally& seconds) {
  return std::max(
             {seconds.sum(Lane::device), seconds.sum(Lane::queueing), seconds.sum(Lane::writer)}) +
         seconds.sum(Lane::between_batches);
}

}  // namespace yeescope
