#include "engine/far_field_output.h"

#include <optional>

#include "results/far_field_file.h"
#include "results/pattern_xdmf.h"

namespace yeescope {

std::vector<Column> write_far_field(const std::filesystem::path& folder, Group& group,
                                    const MonitorSpectra& spectra, Manifest& manifest) {
  const auto& table = std::get<FarFieldTable>(spectra.monitor().output);
  const Radiator radiator = radiator_of(spectra);
  std::optional<FarFieldWriter> writer;
  group.agree([&] {
    if (group.is_root()) {
      writer.emplace(folder, stored_name_of(spectra.model, spectra.monitor()), radiator, manifest);
    }
  });
  for (std::size_t frame = 0; frame < radiator.frequencies.size(); ++frame) {
    const SurfaceFields fields = spectra.surface(table.box.products().size(), frame);
    group.agree([&] {
      if (writer) writer->write(frame, fields);
    });
  }
  writer.reset();
  Table pattern;
  group.agree([&] {
    if (!group.is_root()) return;
    const FarFieldInfo& far = manifest.far_fields.back();
    pattern = read_far_field(folder, manifest, far, {table.theta, table.phi});
    write_pattern_xdmf(folder, far, pattern, table.theta.size(), table.phi.size());
  });
  return std::move(pattern.columns);
}

}  // namespace yeescope
