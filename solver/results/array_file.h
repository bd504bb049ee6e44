// How arrays lie in an HDF5 file: a shard's, or a stitched one.
#pragma once

#include "mesh/space.h"
#include "results/hdf5_file.h"
#include "results/manifest.h"

namespace yeescope {

/// Writes what identifies a shard's file.
void label_shard(Hdf5File& file, const Manifest& manifest, std::size_t shard);
void check_shard_label(const Hdf5File& file, const Manifest& manifest, std::size_t shard);

/// Writes an array's name and frames into `group`, which must exist.
void label_array(Hdf5File& file, const std::string& group, const ArrayInfo& array);
/// Makes a dataset for the x points from `first` on that `coordinates` lists, and gives its path.
std::string add_array_dataset(Hdf5File& file, const std::string& group, const ArrayInfo& array,
                              const DatasetInfo& dataset, int first, const Coordinates& coordinates,
                              bool float64);

std::size_t point_count(const PointBox& box);
/// The points of `box` that a shard's file holds, which may be none.
PointBox part_in_shard(PointBox box, const DatasetInfo& dataset, std::size_t shard);
/// The shape of a dataset in a shard's file.
Hdf5File::Shape stored_shape(const ArrayInfo& array, const DatasetInfo& dataset, std::size_t shard);

/// Stitches a box of points, which must not be empty, from the shards that hold it.
Volume read_volume(const std::filesystem::path& folder, const Manifest& manifest,
                   const ArrayInfo& array, const DatasetInfo& dataset, std::size_t frame,
                   const PointBox& box);

inline std::string axis_path(const std::string& group, const DatasetInfo& dataset, int axis) {
  return group + "/" + dataset.lattice + "xyz"[axis];
}

}  // namespace yeescope
