#include "engine/array_output.h"

#include "analysis/tables.h"
#include "results/array_file.h"
#include "results/files.h"
#include "scene/references.h"

namespace yeescope {
namespace {

/// A shard's part of one frame of a dataset, turned round from z fastest to x fastest.
template <class Real>
class Frame {
 public:
  explicit Frame(const Coordinates& at)
      : size_{std::ssize(at[0]), std::ssize(at[1]), std::ssize(at[2])},
        values_(size_[0] * size_[1] * size_[2]) {}

  /// Takes some planes from `value(i, j, k)`, where i counts from the first of them.
  template <class Value>
  void put(IndexRange planes, const Value& value) {
    for (Index j = 0; j < size_[1]; ++j) {
      for (Index k = 0; k < size_[2]; ++k) {
        Real* row = &values_[(k * size_[1] + j) * size_[0] + planes.begin];
        for (Index i = 0; i < planes.size(); ++i) row[i] = static_cast<Real>(value(i, j, k));
      }
    }
  }
  [[nodiscard]] std::span<const Real> values() const { return values_; }

 private:
  std::array<Index, 3> size_;
  std::vector<Real> values_;
};

template <class Work>
void in_groups(int planes, int group, const Work& work) {
  for (int first = 0; first < planes; first += group)
    work(IndexRange{first, std::min(planes, first + group)});
}

Coordinates shard_part(Coordinates whole, const DatasetInfo& dataset, std::size_t shard) {
  whole[0] = {whole[0].begin() + dataset.x_starts[shard],
              whole[0].begin() + dataset.x_starts[shard + 1]};
  return whole;
}

Coordinates yee_lattice(const Grid& grid, Component component) {
  Coordinates lattice;
  for (int a = 0; a < 3; ++a) {
    const Stagger stagger = stagger_of(component, a);
    for (int n = 0; n < grid[a].count(stagger); ++n)
      lattice[a].push_back(grid[a].position(stagger, n));
  }
  return lattice;
}

template <class FirstPoint>
DatasetInfo describe_dataset(const PlanData& plan, Component component, const Coordinates& lattice,
                             const FirstPoint& first_point) {
  DatasetInfo dataset{name_of(component), unit_name(field_of(component)), ""};
  for (int a = 0; a < 3; ++a) dataset.shape[a] = static_cast<int>(lattice[a].size());
  for (const ShardPlan& shard : plan.shards) dataset.x_starts.push_back(first_point(shard.slab));
  dataset.x_starts.push_back(dataset.shape[0]);
  return dataset;
}

ArrayInfo describe_phasors(const PlanData& plan, const CompiledMonitor& monitor) {
  ArrayInfo array{.name = monitor.name,
                  .frames = {"frequency", "Hz", plan.model->monitors.bands[monitor.band]}};
  for (const Patch& patch : monitor.patches) {
    for (const char* part : {"_re", "_im"}) {
      array.datasets.push_back(
          describe_dataset(plan, patch.component, patch.coordinates,
                           [&](const Slab& slab) { return owned_points(patch, slab).begin; }));
      array.datasets.back().name += part;
    }
  }
  return array;
}

ArrayInfo describe_last_step(const PlanData& plan) {
  ArrayInfo array{.name = std::string(kLastStepArray), .frames = {"field_set", "1"}};
  for (int set = 0; set < plan.model->field_sets; ++set) array.frames.values.push_back(set);
  for (const Component component : kAllComponents) {
    array.datasets.push_back(describe_dataset(plan, component,
                                              yee_lattice(plan.model->grid(), component),
                                              [](const Slab& slab) { return slab.planes.begin; }));
    array.datasets.back().lattice = array.datasets.back().name + "_";
  }
  return array;
}

template <class Real>
class ShardWriter {
 public:
  ShardWriter(const Model& model, Shard& shard, std::size_t index, Hdf5File& file)
      : model_(model), shard_(shard), index_(index), file_(file) {}

  void write_phasors(const ArrayInfo& array, std::size_t monitor, const Recorder& recorder) {
    const CompiledMonitor& compiled = model_.monitors.list[monitor];
    for (const ShardPatch& part :
         std::ranges::equal_range(shard_.plan().patches, monitor, {}, &ShardPatch::monitor)) {
      const auto datasets = std::span(array.datasets).subspan(2 * part.patch, 2);
      const Coordinates at =
          shard_part(compiled.patches[part.patch].coordinates, datasets[0], index_);
      const std::array paths{add(array, datasets[0], at), add(array, datasets[1], at)};
      const Index rows = part.view.size[1];
      const Index depth = part.view.size[2];
      Frame<Real> re(at);
      Frame<Real> im(at);
      std::vector<Complex> sums;
      for (std::size_t f = 0; f < array.frames.values.size(); ++f) {
        const Complex scale = recorder.normalisation(compiled.band, f, part.view.field);
        in_groups(part.view.size[0], group_size(rows * depth), [&](IndexRange planes) {
          sums.resize(planes.size() * rows * depth);
          shard_.read_sums(part, f, planes.begin * rows * depth, sums);
          for (Complex& sum : sums) sum *= scale;
          re.put(planes, [&](Index i, Index j, Index k) {
            return sums[(i * rows + j) * depth + k].real();
          });
          im.put(planes, [&](Index i, Index j, Index k) {
            return sums[(i * rows + j) * depth + k].imag();
          });
        });
        file_.write_frame(paths[0], f, re.values());
        file_.write_frame(paths[1], f, im.values());
      }
    }
  }

  void write_last_step(const ArrayInfo& array) {
    const Layout& layout = shard_.plan().layout;
    const IndexRange owned = shard_.slab().planes;
    const Index area = Index{layout.rows} * layout.pitch;
    for (const Component component : kAllComponents) {
      const DatasetInfo& dataset = array.datasets[static_cast<std::size_t>(component)];
      const Coordinates at = shard_part(yee_lattice(model_.grid(), component), dataset, index_);
      const std::string path = add(array, dataset, at);
      const double unit = model_.unit_of(field_of(component));
      // The node on a far electric wall is zero, and is not stored.
      const int stored = std::min(owned.size(), static_cast<int>(at[0].size()));
      Frame<Real> frame(at);
      std::vector<double> values;
      for (int set = 0; set < model_.field_sets; ++set) {
        in_groups(stored, group_size(area), [&](IndexRange planes) {
          values.resize(planes.size() * area);
          for (int i = 0; i < planes.size(); ++i) {
            shard_.read_plane(set, component, owned.begin + planes.begin + i,
                              std::span(values).subspan(i * area, area));
          }
          frame.put(planes, [&](Index i, Index j, Index k) {
            return j < layout.rows && k < layout.depth
                       ? unit * values[i * area + j * layout.pitch + k]
                       : 0;
          });
        });
        file_.write_frame(path, set, frame.values());
      }
    }
  }

 private:
  // Enough planes that whole cache lines are written, and that small planes share a download.
  static int group_size(Index plane) {
    return static_cast<int>(std::max<Index>(16, (1 << 18) / plane));
  }

  std::string add(const ArrayInfo& array, const DatasetInfo& dataset, const Coordinates& at) {
    if (!file_.has(array.group)) {
      file_.add_group(array.group);
      label_array(file_, array.group, array);
    }
    return add_array_dataset(file_, array.group, array, dataset, dataset.x_starts[index_], at,
                             sizeof(Real) == 8);
  }

  const Model& model_;
  Shard& shard_;
  std::size_t index_;
  Hdf5File& file_;
};

}  // namespace

void write_arrays(const std::filesystem::path& folder, const PlanData& plan,
                  const Ensemble& ensemble, const Recorder& recorder, Manifest& manifest) {
  const Model& model = *plan.model;
  std::vector<ArrayInfo>& arrays = manifest.arrays;
  std::vector<std::size_t> monitors;
  for (std::size_t m = 0; m < model.monitors.list.size(); ++m) {
    if (!std::holds_alternative<PhasorArray>(model.monitors.list[m].output)) continue;
    monitors.push_back(m);
    arrays.push_back(describe_phasors(plan, model.monitors.list[m]));
  }
  if (model.spec().run.save_fields) arrays.push_back(describe_last_step(plan));
  for (std::size_t n = 0; n < arrays.size(); ++n)
    arrays[n].group = "/" + stored_name(n, arrays[n].name);

  const auto write = [&](auto writer) {
    for (std::size_t n = 0; n < monitors.size(); ++n)
      writer.write_phasors(arrays[n], monitors[n], recorder);
    if (model.spec().run.save_fields) writer.write_last_step(arrays.back());
  };
  for (std::size_t n = 0; n < ensemble.shards.size(); ++n) {
    const std::filesystem::path path = folder / manifest.shards[n].file;
    std::filesystem::create_directories(path.parent_path());
    Hdf5File file(path, Hdf5File::Mode::create);
    label_shard(file, manifest, n);
    if (manifest.float64) {
      write(ShardWriter<double>(model, *ensemble.shards[n], n, file));
    } else {
      write(ShardWriter<float>(model, *ensemble.shards[n], n, file));
    }
    file.flush();
  }
}

}  // namespace yeescope
