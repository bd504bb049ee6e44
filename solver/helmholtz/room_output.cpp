#include "helmholtz/room_output.h"

#include <limits>
#include <numeric>

#include "analysis/row_writer.h"
#include "plan/stopwatch.h"
#include "results/array_file.h"
#include "results/files.h"
#include "results/marker_file.h"
#include "results/summary_file.h"
#include "results/table_file.h"
#include "results/xdmf_file.h"
#include "yeescope/wall.h"

namespace yeescope::helmholtz {
namespace {

constexpr const char* kFieldUnit = "1/m";

Table solution_table(const std::vector<RoomField>& fields) {
  constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
  RowWriter rows;
  for (const RoomField& field : fields) {
    rows.row().put("frequency", "Hz", field.frequency);
    rows.put("radiated", kFieldUnit, field.radiated).put("absorbed", kFieldUnit, field.absorbed);
    rows.put("energy_balance", "1", field.energy_balance());
    rows.put("iterations", "1", static_cast<double>(field.iterations))
        .put("residual", "1", field.residual);
    if (!fields.front().errors) continue;
    const auto [on_wall, within] = field.errors.value_or(std::array{kUnknown, kUnknown});
    rows.put("wall_error", "1", on_wall).put("interior_error", "1", within);
  }
  return {std::string(kSolutionTable), rows.take()};
}

Table nodes_table(const Wall& wall) {
  Table table{std::string(kWallNodesTable), {{"x", "m"}, {"y", "m"}, {"z", "m"}}};
  for (const Target& node : wall.nodes()) {
    const Vec3 point = wall.in_metres(node.position);
    for (int a = 0; a < 3; ++a) table.columns[a].values.push_back(point[a]);
  }
  return table;
}

Table probe_table(const std::string& name, const std::vector<RoomField>& fields, Index point) {
  RowWriter rows;
  for (const RoomField& field : fields) {
    rows.row()
        .put("frequency", "Hz", field.frequency)
        .put_phasor("u", kFieldUnit, field.at_monitors[point]);
  }
  return {name, rows.take()};
}

Coordinates wall_indices(const Wall& wall) {
  const int side = wall.shape().basis.count;
  Coordinates indices{std::vector<double>(side), std::vector<double>(side),
                      std::vector<double>(wall.patch_count())};
  for (std::vector<double>& axis : indices) std::iota(axis.begin(), axis.end(), 0);
  return indices;
}

class ArrayWriter {
 public:
  ArrayWriter(const std::filesystem::path& folder, Manifest& manifest,
              const std::vector<RoomField>& fields)
      : file_(folder / manifest.shards[0].file, Hdf5File::Mode::create),
        manifest_(manifest),
        fields_(fields) {
    label_shard(file_, manifest, 0);
  }

  void add(const std::string& name, const Coordinates& lattice, Values RoomField::* values,
           Index first) {
    if (fields_.empty()) return;
    ArrayInfo array{name, "/" + stored_name(manifest_.arrays.size(), name), {"frequency", "Hz"}};
    array.on_wall = values == &RoomField::on_wall;
    for (const RoomField& field : fields_) array.frames.values.push_back(field.frequency);
    file_.add_group(array.group);
    label_array(file_, array.group, array);
    std::array<int, 3> shape{};
    for (int a = 0; a < 3; ++a) shape[a] = static_cast<int>(lattice[a].size());
    std::vector<double> frame(point_count({.end = shape}));
    for (const bool real : {true, false}) {
      const DatasetInfo& dataset = array.datasets.emplace_back(real ? "u_re" : "u_im", kFieldUnit,
                                                               "", shape, std::vector{0, shape[0]});
      const std::string path =
          add_array_dataset(file_, array.group, array, dataset, 0, lattice, true);
      for (std::size_t f = 0; f < fields_.size(); ++f) {
        std::ranges::transform(std::span(fields_[f].*values).subspan(first, frame.size()),
                               frame.begin(),
                               [&](Complex z) { return real ? z.real() : z.imag(); });
        file_.write_frame(path, f, frame);
      }
    }
    manifest_.arrays.push_back(std::move(array));
  }

  void flush() { file_.flush(); }

 private:
  Hdf5File file_;
  Manifest& manifest_;
  const std::vector<RoomField>& fields_;
};

// Gives the probes' tables.
std::vector<Table> write_fields(const std::filesystem::path& folder, const Enclosure& room,
                                const std::vector<RoomField>& fields, Manifest& manifest) {
  std::filesystem::create_directory(folder / "shards");
  ArrayWriter arrays(folder, manifest, fields);
  std::vector<Table> tables;
  Index first = 0;
  for (const RoomMonitor& monitor : room.monitors) {
    if (monitor.is_table) {
      tables.push_back(probe_table(monitor.name, fields, first));
    } else {
      arrays.add(monitor.name, monitor.lattice, &RoomField::at_monitors, first);
    }
    first += monitor.size();
  }
  arrays.add(std::string(kWallArray), wall_indices(room.wall), &RoomField::on_wall, 0);
  arrays.flush();
  return tables;
}

}  // namespace

void write_room(const std::filesystem::path& folder, const Plan& plan, RoomSolution solution) {
  const Stopwatch watch;
  const Enclosure& room = plan.data().room->room;
  Manifest manifest{random_id(), true, 1, {{shard_file(0), {0, room.wall.patch_count()}}}};
  std::vector<Table> tables = write_fields(folder, room, solution.fields, manifest);
  tables.push_back(solution_table(solution.fields));
  tables.push_back(nodes_table(room.wall));
  for (const Table& table : tables) {
    if (table.columns.empty()) continue;
    manifest.tables.push_back(write_table(folder, manifest.tables.size(), table));
  }
  const Vec3 low = room.wall.in_metres(-1 * room.wall.radii());
  const Vec3 high = room.wall.in_metres(room.wall.radii());
  write_xdmf(folder, manifest, {{{low[0], high[0]}, {low[1], high[1]}, {low[2], high[2]}}});
  write_marker(folder, manifest, {});
  solution.summary.output_seconds += watch.seconds();
  write_summary(folder, plan, solution.summary);
  write_manifest(folder, manifest);
}

}  // namespace yeescope::helmholtz
