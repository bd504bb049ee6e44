#include "engine/array_output.h"

#include <fstream>

#include "engine/array_layout.h"
#include "engine/result_parts.h"
#include "engine/snapshot_spool.h"
#include "engine/transpose.h"
#include "mesh/material_lattice.h"
#include "results/array_file.h"
#include "results/files.h"

namespace yeescope {
namespace {

// Planes are fetched in groups: enough to write whole cache lines, and for small ones to share a
// download.
template <class Work>
void in_groups(int planes, Index plane_size, const Work& work) {
  const auto group = static_cast<int>(std::max<Index>(16, (1 << 18) / plane_size));
  for (int first = 0; first < planes; first += group) {
    work(IndexRange{first, std::min(planes, first + group)});
  }
}

template <class Real>
class ShardWriter {
 public:
  ShardWriter(const PlanData& plan, Shard& shard, const ResultPart& part, std::size_t index,
              Hdf5File& file)
      : plan_(plan), model_(*plan.model), shard_(shard), part_(part), index_(index), file_(file) {}

  void write_phasors(const ArrayInfo& array, std::size_t monitor, const Recorder& recorder) {
    const CompiledMonitor& compiled = model_.monitors.list[monitor];
    for (const ShardPatch& part : shard_.plan().patches_of(monitor)) {
      if (part.is_image != part_.is_image) continue;
      const Coordinates& lattice = compiled.patches[part.patch].coordinates;
      const std::array paths{add(array, 2 * part.patch, lattice),
                             add(array, 2 * part.patch + 1, lattice)};
      const std::array size = part.view.size;
      const Index plane = Index{size[1]} * size[2];
      std::vector<Real> re(part.view.points());
      std::vector<Real> im(re.size());
      std::vector<Complex> sums;
      for (std::size_t f = 0; f < array.frames.values.size(); ++f) {
        const Complex scale = recorder.normalisation(compiled.band, f, part.view.field);
        in_groups(size[0], plane, [&](IndexRange planes) {
          sums.resize(planes.size() * plane);
          shard_.read_sums(part, f, planes.begin * plane, sums);
          transpose({planes.size(), size[1], size[2]}, size[0], [&](Index n, Index source) {
            const Complex value = scale * sums[source];
            re[planes.begin + n] = static_cast<Real>(value.real());
            im[planes.begin + n] = static_cast<Real>(value.imag());
          });
        });
        file_.write_frame(paths[0], f, re);
        file_.write_frame(paths[1], f, im);
      }
    }
  }

  void write_snapshots(const ArrayInfo& array, std::size_t monitor,
                       const std::filesystem::path& folder) {
    for (const ShardPatch& part : shard_.plan().patches_of(monitor)) {
      if (part.is_image != part_.is_image) continue;
      const std::string path =
          add(array, part.patch, model_.monitors.list[monitor].patches[part.patch].coordinates);
      const std::filesystem::path spooled = SnapshotSpool::file(folder, part_.shard, part);
      std::ifstream stream(spooled, std::ios::binary);
      stream.exceptions(std::ios::failbit);
      std::vector<Real> values(part.view.points());
      for (std::size_t frame = 0; frame < array.frames.values.size(); ++frame) {
        stream.read(reinterpret_cast<char*>(values.data()), std::span(values).size_bytes());
        file_.write_frame(path, frame, values);
      }
      std::filesystem::remove(spooled);
    }
  }

  void write_material(const ArrayInfo& array, std::size_t monitor) {
    const Coordinates& lattice = model_.monitors.list[monitor].patches[0].coordinates;
    const Coordinates owned = owned_part(lattice, array.datasets[0]);
    if (owned[0].empty()) return;
    const auto material = mesh_lattice<Real>(model_.geometry, owned, plan_.host_threads);
    std::size_t dataset = 0;
    for (const auto* tensor :
         {&material.permittivity, &material.permeability, &material.conductivity}) {
      for (const std::vector<Real>& values : *tensor) {
        file_.write_frame(add(array, dataset++, lattice), 0, values);
      }
    }
    file_.write_frame(add(array, dataset, lattice), 0, material.metal);
  }

  void write_last_step(const ArrayInfo& array) {
    const Layout& layout = shard_.plan().layout;
    const Index area = Index{layout.rows} * layout.pitch;
    for (const Component component : kAllComponents) {
      const auto dataset = static_cast<std::size_t>(component);
      const DatasetInfo& info = array.datasets[dataset];
      const IndexRange points{info.x_starts[index_], info.x_starts[index_ + 1]};
      if (points.empty()) continue;
      const std::string path = add(array, dataset, yee_lattice(model_.grid(), component));
      const auto x = images_of(component, 0, points);
      const auto y = images_of(component, 1, {0, info.shape[1]});
      const auto z = images_of(component, 2, {0, info.shape[2]});
      const double unit = model_.unit_of(field_of(component));
      std::vector<Real> frame(x.size() * y.size() * z.size());
      std::vector<double> values;
      for (int set = 0; set < model_.field_sets; ++set) {
        in_groups(points.size(), area, [&](IndexRange planes) {
          values.resize(planes.size() * area);
          for (int i = 0; i < planes.size(); ++i) {
            if (x[planes.begin + i].sign == 0) continue;
            shard_.read_plane(set, component, x[planes.begin + i].index,
                              std::span(values).subspan(i * area, area));
          }
          for_each_turned({planes.size(), info.shape[1], info.shape[2]}, [&](Index i, Index j,
                                                                             Index k) {
            const int sign = x[planes.begin + i].sign * y[j].sign * z[k].sign;
            if (sign == 0) return;
            frame[(k * info.shape[1] + j) * points.size() + planes.begin + i] = static_cast<Real>(
                sign * unit * values[i * area + layout.cell({0, y[j].index, z[k].index})]);
          });
        });
        file_.write_frame(path, set, frame);
      }
    }
  }

 private:
  [[nodiscard]] std::vector<Image> images_of(Component component, int axis,
                                             IndexRange indices) const {
    std::vector<Image> images;
    for (int n = indices.begin; n < indices.end; ++n) {
      images.push_back(model_.grid()[axis].image(stagger_of(component, axis), n));
    }
    return images;
  }

  [[nodiscard]] Coordinates owned_part(Coordinates whole, const DatasetInfo& dataset) const {
    whole[0].resize(dataset.x_starts[index_ + 1]);
    whole[0].erase(whole[0].begin(), whole[0].begin() + dataset.x_starts[index_]);
    return whole;
  }

  std::string add(const ArrayInfo& array, std::size_t number, const Coordinates& lattice) {
    if (!file_.has(array.group)) {
      file_.add_group(array.group);
      label_array(file_, array.group, array);
    }
    const DatasetInfo& dataset = array.datasets[number];
    return add_array_dataset(file_, array.group, array, dataset, dataset.x_starts[index_],
                             owned_part(lattice, dataset), sizeof(Real) == 8);
  }

  const PlanData& plan_;
  const Model& model_;
  Shard& shard_;
  ResultPart part_;
  std::size_t index_;  // among the parts
  Hdf5File& file_;
};

}  // namespace

void write_arrays(const std::filesystem::path& folder, const PlanData& plan,
                  const Ensemble& ensemble, const Recorder& recorder, std::span<const Index> steps,
                  Manifest& manifest) {
  const Model& model = *plan.model;
  std::vector<ArrayInfo>& arrays = manifest.arrays;
  std::vector<std::size_t> monitors;
  for (std::size_t m = 0; m < model.monitors.list.size(); ++m) {
    ArrayInfo array =
        describe_array(plan, model.monitors.list[m], steps[model.monitors.list[m].turn]);
    if (array.datasets.empty()) continue;
    monitors.push_back(m);
    arrays.push_back(std::move(array));
  }
  if (model.spec().run.save_fields) arrays.push_back(describe_last_step(plan));
  for (std::size_t n = 0; n < arrays.size(); ++n) {
    arrays[n].group = "/" + stored_name(n, arrays[n].name);
  }

  const std::vector<ResultPart> parts = result_parts(plan);
  for (std::size_t index = 0; index < parts.size(); ++index) {
    Shard* const own = ensemble.find(parts[index].shard);
    if (own == nullptr) continue;
    const std::filesystem::path path = folder / manifest.shards[index].file;
    std::filesystem::create_directories(path.parent_path());
    Hdf5File file(path, Hdf5File::Mode::create);
    label_shard(file, manifest, index);
    with_precision(model, [&]<class Real>(Real /*zero*/) {
      ShardWriter<Real> writer(plan, *own, parts[index], index, file);
      for (std::size_t n = 0; n < monitors.size(); ++n) {
        const auto& output = model.monitors.list[monitors[n]].output;
        if (std::holds_alternative<PhasorArray>(output)) {
          writer.write_phasors(arrays[n], monitors[n], recorder);
        }
        if (std::holds_alternative<SnapshotArray>(output)) {
          writer.write_snapshots(arrays[n], monitors[n], folder);
        }
        if (std::holds_alternative<MaterialArray>(output)) {
          writer.write_material(arrays[n], monitors[n]);
        }
      }
      if (model.spec().run.save_fields) writer.write_last_step(arrays.back());
    });
    file.flush();
    flush_file(path);  // only this node can
  }
}

}  // namespace yeescope
