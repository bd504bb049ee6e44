#include "results/xdmf_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "results/array_file.h"
#include "results/files.h"
#include "results/xdmf_text.h"

namespace yeescope {
namespace {

/// One dataset, or the three that make a vector.
struct XdmfAttribute {
  std::string name;
  std::vector<const DatasetInfo*> components;
};

std::string rectilinear_grid(const std::string& name, const std::string& size,
                             const std::string& axes, const std::string& contents) {
  return fmt::format(
      "<Grid Name=\"{}\">\n<Topology TopologyType=\"3DRectMesh\" Dimensions=\"{}\"/>\n"
      "<Geometry GeometryType=\"VXVYVZ\">\n{}</Geometry>\n{}</Grid>\n",
      xml_text(name), size, axes, contents);
}

// The datasets of each lattice, and vectors such as E_re wherever Ex_re, Ey_re and Ez_re share one.
std::map<std::string, std::vector<XdmfAttribute>> attributes_by_lattice(const ArrayInfo& array) {
  std::map<std::string, std::vector<XdmfAttribute>> lattices;
  for (const DatasetInfo& dataset : array.datasets) {
    lattices[dataset.lattice].push_back({dataset.name, {&dataset}});
    if (!dataset.name.starts_with("Ex") && !dataset.name.starts_with("Hx")) continue;
    XdmfAttribute vector{std::string(dataset.name).erase(1, 1), {&dataset}};
    for (const char* axis : {"y", "z"}) {
      const auto found = std::ranges::find(
          array.datasets, std::string(dataset.name).replace(1, 1, axis), &DatasetInfo::name);
      if (found != array.datasets.end() && found->lattice == dataset.lattice) {
        vector.components.push_back(&*found);
      }
    }
    if (vector.components.size() == 3) lattices[dataset.lattice].push_back(vector);
  }
  return lattices;
}

/// Writes an array's XML, and beside it an HDF5 file of links that stitch the shards. There is a
/// link for each frame, because XDMF readers load a whole dataset to take a part of it.
class XdmfWriter {
 public:
  XdmfWriter(const std::filesystem::path& folder, const Manifest& manifest, const ArrayInfo& array)
      : folder_(folder),
        manifest_(manifest),
        array_(array),
        lattices_(attributes_by_lattice(array)),
        links_name_(array.group.substr(1) + ".h5"),
        links_(folder / "xdmf" / links_name_, Hdf5File::Mode::create) {}

  void write() {
    for (const auto& lattice : lattices_) add_axes(*lattice.second[0].components[0]);
    std::string xml;
    for (std::size_t frame = 0; frame < array_.frames.values.size(); ++frame) {
      xml += add_frame(frame);
    }
    links_.flush();
    write_text((folder_ / "xdmf" / links_name_).replace_extension(".xdmf"),
               xdmf_document(xdmf_series(array_.name, xml)));
  }

 private:
  void add_axes(const DatasetInfo& dataset) {
    for (int a = 0; a < 3; ++a) {
      PointBox line{.end = {1, 1, 1}};
      line.end[a] = dataset.shape[a];
      links_.add_axis(axis_path("", dataset, a),
                      read_volume(folder_, manifest_, array_, dataset, 0, line).coordinates[a],
                      "m");
    }
  }

  std::string add_frame(std::size_t frame) {
    links_.add_group(fmt::format("/{}", frame));
    const std::string time = fmt::format("<Time Value=\"{}\"/>\n", array_.frames.values[frame]);
    if (lattices_.size() == 1) return add_grid(array_.name, time, lattices_.begin()->second, frame);
    std::string xml =
        fmt::format("<Grid Name=\"{}\" GridType=\"Collection\" CollectionType=\"Spatial\">\n{}",
                    xml_text(array_.name), time);
    for (const auto& lattice : lattices_) {
      xml += add_grid(lattice.second[0].name, "", lattice.second, frame);
    }
    return xml + "</Grid>\n";
  }

  std::string add_grid(const std::string& name, const std::string& time,
                       const std::vector<XdmfAttribute>& attributes, std::size_t frame) {
    const DatasetInfo& first = *attributes[0].components[0];
    const std::string size =
        fmt::format("{} {} {}", first.shape[2], first.shape[1], first.shape[0]);
    std::string axes;
    for (int a = 0; a < 3; ++a) {
      axes +=
          xdmf_item(links_name_, axis_path("", first, a), std::to_string(first.shape[a]), true) +
          "\n";
    }
    std::string xml = time;
    for (const XdmfAttribute& attribute : attributes) {
      const bool is_vector = attribute.components.size() == 3;
      xml += xdmf_attribute(attribute.name, is_vector,
                            xdmf_item(links_name_, add_links(attribute, frame),
                                      is_vector ? size + " 3" : size, manifest_.float64));
    }
    return rectilinear_grid(name, size, axes, xml);
  }

  std::string add_links(const XdmfAttribute& attribute, std::size_t frame) {
    std::vector<Hdf5File::Link> links;
    for (std::size_t component = 0; component < attribute.components.size(); ++component) {
      const DatasetInfo& dataset = *attribute.components[component];
      for (std::size_t shard = 0; shard < manifest_.shards.size(); ++shard) {
        const Hdf5File::Shape shape = stored_shape(array_, dataset, shard);
        if (shape[3] == 0) continue;
        links.push_back({"../" + manifest_.shards[shard].file, array_.group + "/" + dataset.name,
                         shape, frame, static_cast<std::size_t>(dataset.x_starts[shard]),
                         component});
      }
    }
    const Hdf5File::Shape& last = links.back().shape;
    std::string path = fmt::format("/{}/{}", frame, attribute.name);
    links_.add_virtual_dataset(
        path, {last[1], last[2], links.back().first_x + last[3], attribute.components.size()},
        manifest_.float64, links);
    return path;
  }

  const std::filesystem::path& folder_;
  const Manifest& manifest_;
  const ArrayInfo& array_;
  std::map<std::string, std::vector<XdmfAttribute>> lattices_;
  std::string links_name_;
  Hdf5File links_;
};

}  // namespace

void write_xdmf(const std::filesystem::path& folder, const Manifest& manifest,
                const Coordinates& lines) {
  std::filesystem::create_directory(folder / "xdmf");
  std::string axes;
  for (const std::vector<double>& axis : lines) {
    axes += fmt::format(
        R"(<DataItem Format="XML" NumberType="Float" Precision="8" Dimensions="{}">{}</DataItem>)",
        axis.size(), fmt::join(axis, " "));
  }
  const std::string size =
      fmt::format("{} {} {}", lines[2].size(), lines[1].size(), lines[0].size());
  write_text(folder / "xdmf/grid.xdmf", xdmf_document(rectilinear_grid("grid", size, axes, "")));
  for (const ArrayInfo& array : manifest.arrays) {
    if (!array.on_wall) XdmfWriter(folder, manifest, array).write();
  }
}

}  // namespace yeescope
