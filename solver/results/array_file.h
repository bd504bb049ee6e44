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

inline std::string axis_path(const std::string& group, const DatasetInfo& dataset, int axis) {
  return group + "/" + dataset.lattice + "xyz"[axis];
}

}  // namespace yeescope
