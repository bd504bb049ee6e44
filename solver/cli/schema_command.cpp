#include <fmt/format.h>

#include "cli/commands.h"

namespace yeescope::cli {

Command declare_schema(CLI::App& app) {
  CLI::App* schema = app.add_subcommand("schema", "Print the JSON Schema of scenes");
  CLI::Option* markdown = schema->add_flag("--markdown")->description("Print the reference page");
  const CLI::Option* python =
      schema->add_flag("--python")->description("Print the Python classes")->excludes(markdown);
  return {schema, [markdown, python] {
            const auto print = markdown->count() > 0 ? scene_reference : scene_schema;
            fmt::print("{}", python->count() > 0 ? scene_classes() : print());
            return kSuccess;
          }};
}

}  // namespace yeescope::cli
