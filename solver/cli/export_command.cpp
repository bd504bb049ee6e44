#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "results/files.h"

namespace yeescope::cli {

ExitStatus export_command(const ExportArguments& arguments) {
  const Result result(arguments.folder);
  if (!arguments.name) {
    for (const std::string& table : result.table_names()) fmt::print("{}\n", table);
    for (const ArrayInfo& array : result.arrays()) {
      fmt::print(stderr, "\"{}\" is an array, which export writes with -o FILE.h5\n", array.name);
    }
    return kSuccess;
  }
  const std::string& name = *arguments.name;
  if (arguments.file && !arguments.force && std::filesystem::exists(*arguments.file)) {
    throw InputError(*arguments.file, "this already exists; --force replaces it");
  }
  if (std::ranges::count(result.arrays(), name, &ArrayInfo::name) > 0) {
    if (!arguments.file) throw InputError(name, "this is an array, which needs -o FILE.h5");
    result.export_array(name, *arguments.file);
  } else if (arguments.file) {
    write_text(*arguments.file, result.table(name).csv());
  } else {
    fmt::print("{}", result.table(name).csv());
  }
  return kSuccess;
}

}  // namespace yeescope::cli
