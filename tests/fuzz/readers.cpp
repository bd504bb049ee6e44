// libFuzzer's way in to the readers. Whatever a file holds, it is read or refused as bad input.
// The extension of the scratch file that YEESCOPE_FUZZ_FILE names chooses the reader.

#include <cstdint>
#include <cstdlib>
#include <fstream>

#include "cli/inspect.h"
#include "formats/density_file.h"
#include "formats/point_file.h"
#include "yeescope/error.h"
#include "yeescope/scene.h"

namespace yeescope {
namespace {

void read_by_extension(const std::filesystem::path& file) {
  const std::filesystem::path extension = file.extension();
  if (extension == ".json") {
    (void)Scene::load(file);
  } else if (extension == ".points") {
    (void)read_points(file);
  } else if (extension == ".density") {
    (void)read_density(file, {2, 3, 1});
  } else {
    cli::NetlistQuestion question;
    if (extension == ".lib") question.frequency = 1e9;
    (void)to_text(cli::inspect_file(file, question).facts);
  }
}

}  // namespace
}  // namespace yeescope

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const file = std::getenv("YEESCOPE_FUZZ_FILE");
  if (file == nullptr) std::abort();
  std::ofstream(file, std::ios::binary) << std::string(data, data + size);
  try {
    yeescope::read_by_extension(file);
  } catch (const yeescope::InputError&) {
    return 0;
  }
  return 0;
}
