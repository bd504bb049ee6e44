#include <fmt/format.h>

#include "cli/inspect.h"
#include "formats/text.h"
#include "formats/touchstone.h"
#include "yeescope/error.h"

namespace yeescope::cli {

Inspection inspect_file(const std::filesystem::path& file, const NetlistQuestion& question) {
  const std::string extension = text::lower_case(file.extension().string());
  std::vector<std::string_view> known;
  const auto is_among = [&](std::string_view extensions) {
    std::ranges::copy(text::words_of(extensions), std::back_inserter(known));
    return std::ranges::count(known, extension) > 0;
  };
  if (is_among(".cir .ckt .inc .lib .mod .model .net .sp .spi .spice .sub .subckt")) {
    return inspect_netlist(file, question);
  }
  if (!question.subcircuit.empty() || question.frequency) {
    throw InputError(file.string(), "--subcircuit and --frequency are only for SPICE netlists");
  }
  if (is_among(".stl")) return inspect_stl(file);
  if (is_among(".gds .gds2 .gdsii")) return inspect_gdsii(file);
  if (is_among(".yml .yaml .csv .tsv .txt .dat .nk")) return inspect_nk(file);
  if (is_among(".ts .snp") || ports_in_name(file)) return inspect_touchstone(file);
  throw InputError(file.string(),
                   fmt::format("its name must end in one of {}, or .s1p, .s2p and so on",
                               fmt::join(known, ", ")));
}

}  // namespace yeescope::cli
