#include "machine/calibration_store.h"

#include <fmt/format.h>

#include <cstdlib>
#include <fstream>
#include <random>

#include "machine/machine_form.h"

namespace yeescope {
namespace {

// Factors multiply the cost model's nominal prices, so this rises whenever those change.
constexpr int kCostModelVersion = 3;

struct CalibrationFile : StoredCalibration {
  int version = 0;
};

const form::Form<CalibrationFile>& calibration_file() {
  using File = CalibrationFile;
  static const auto whole =
      form::Record<File>("calibration", "")
          .required("cost_model", &File::version, form::small_count(0), "")
          .rule([](const File& file, const Node& node) {
            if (file.version != kCostModelVersion) node.fail("another version of Yeescope made it");
          })
          .required<Calibration>("device", &File::device, form::calibration(), "")
          .required<Link>("link", &File::link, form::link(), "")
          .form();
  return whole;
}

// The XDG specification has a relative path ignored.
std::filesystem::path folder_in(const char* variable, const char* part) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value == '/' ? std::filesystem::path(value) / part : "";
}

// By model, so that a cluster's nodes share what one of them measured. Empty if there is no home.
std::filesystem::path file_for(const DeviceInfo& device) {
  std::filesystem::path folder = folder_in("XDG_STATE_HOME", "yeescope");
  if (folder.empty()) folder = folder_in("HOME", ".local/state/yeescope");
  if (folder.empty()) return folder;
  std::string name = device.model.substr(0, 100);
  std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
  return folder / "calibration" / (name + ".json");
}

}  // namespace

StoredCalibration load_calibration(const DeviceInfo& device) {
  const std::filesystem::path file = file_for(device);
  if (std::error_code unreadable; !std::filesystem::exists(file, unreadable)) return {};
  try {
    const CalibrationFile stored = form::read_small_file(calibration_file(), file);
    return {stored.device, stored.link};
  } catch (const InputError& error) {
    return {.device = {.fault = fmt::format("{:.1000}", error.what())}};
  }
}

std::filesystem::path store_calibration(const DeviceInfo& device,
                                        const StoredCalibration& measured) {
  std::filesystem::path file = file_for(device);
  if (file.empty()) {
    throw std::runtime_error("cannot store the calibration: set HOME or XDG_STATE_HOME");
  }
  std::filesystem::create_directories(file.parent_path());
  const std::string partial = fmt::format("{}.{:08x}", file.string(), std::random_device()());
  std::ofstream stream(partial);
  stream << to_text(calibration_file().write({measured, kCostModelVersion}));
  stream.close();
  if (!stream) {
    const int cause = errno;
    std::filesystem::remove(partial);
    throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
  }
  std::filesystem::rename(partial, file);
  return file;
}

}  // namespace yeescope
