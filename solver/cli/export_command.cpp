#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/far_field_options.h"
#include "results/files.h"

namespace yeescope::cli {
namespace {

struct ExportArguments {
  std::string folder;
  std::optional<std::string> name;
  std::optional<std::string> file;
  bool force = false;
  FarFieldOptions far;
};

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
  if (arguments.file && std::filesystem::is_directory(*arguments.file)) {
    throw InputError(*arguments.file, "this is a folder; -o names the file to write");
  }
  if (arguments.file && !arguments.force && std::filesystem::exists(*arguments.file)) {
    throw InputError(*arguments.file, "this already exists; --force replaces it");
  }
  if (!arguments.far.given() && std::ranges::count(result.arrays(), name, &ArrayInfo::name) > 0) {
    if (!arguments.file) throw InputError(name, "this is an array, which needs -o FILE.h5");
    result.export_array(name, *arguments.file);
    return kSuccess;
  }
  const Table table =
      arguments.far.given() ? arguments.far.table(result, name) : result.table(name);
  if (arguments.file) {
    write_text(*arguments.file, table.csv());
  } else {
    fmt::print("{}", table.csv());
  }
  return kSuccess;
}

}  // namespace

Command declare_export(CLI::App& app) {
  const auto given = std::make_shared<ExportArguments>();
  CLI::App& exporter =
      *app.add_subcommand("export", "Print a table as CSV, or stitch an array into HDF5");
  exporter.add_option("folder", given->folder, "The result folder")->required();
  auto* name =
      exporter.add_option("name", given->name, "A table or array; without it, lists the tables");
  exporter.add_option("-o,--output", given->file, "The file to write; an array needs one")
      ->needs(name);
  exporter.add_flag("--force", given->force, "Replace that file");
  given->far.declare(exporter, name);
  return {&exporter, [given] { return export_command(*given); }};
}

}  // namespace yeescope::cli
