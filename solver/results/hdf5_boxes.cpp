#include <hdf5_hl.h>

#include <algorithm>

#include "results/hdf5_handle.h"

namespace yeescope {
namespace {

constexpr const char* kStart = "start";

herr_t select_part(hid_t space, const Hdf5File::Window& part, const Hdf5File::Window& whole) {
  Dimensions start{};
  for (std::size_t n = 0; n < start.size(); ++n) start[n] = part.start[n] - whole.start[n];
  return select_box(space, start, dimensions_of(part.count));
}

hid_t memory_type(std::size_t bytes, const Hdf5File::Window& window) {
  return bytes == 8 * window.size() ? H5T_NATIVE_DOUBLE : H5T_NATIVE_FLOAT;
}

}  // namespace

Hdf5File::Window Hdf5File::Window::of(const std::array<std::int64_t, 4>& start,
                                      const std::array<std::int64_t, 4>& count) {
  Window window;
  std::ranges::copy(start, window.start.begin());
  std::ranges::copy(count, window.count.begin());
  return window;
}

std::int64_t Hdf5File::slices_in_a_chunk(std::int64_t values) {
  constexpr std::int64_t kChunkValues = 1 << 20;
  return std::max<std::int64_t>(1, kChunkValues / values);
}

void Hdf5File::add_box(const std::string& name, const Window& box, bool float64) {
  const Handle space(*this, H5Screate_simple(4, dimensions_of(box.count).data(), nullptr), name);
  const Handle layout(*this, H5Pcreate(H5P_DATASET_CREATE), name);
  if (box.size() > 0) {
    const auto slice = static_cast<std::int64_t>(box.count[2] * box.count[3]);
    const Dimensions chunk{1, std::min<hsize_t>(box.count[1], slices_in_a_chunk(slice)),
                           box.count[2], box.count[3]};
    check(H5Pset_chunk(*layout, 4, chunk.data()), name);
    check(H5Pset_fletcher32(*layout), name);
  }
  const Handle dataset(*this,
                       H5Dcreate2(id_, name.c_str(), float64 ? H5T_IEEE_F64LE : H5T_IEEE_F32LE,
                                  *space, H5P_DEFAULT, *layout, H5P_DEFAULT),
                       name);
  check(H5LTset_attribute_ulong(id_, name.c_str(), kStart, box.start.data(), box.start.size()),
        name);
}

Hdf5File::Window Hdf5File::box_of(const std::string& name) const {
  const Handle dataset(*this, H5Dopen2(id_, name.c_str(), H5P_DEFAULT), name);
  const Handle space(*this, H5Dget_space(*dataset), name);
  const Handle start(*this, H5Aopen(*dataset, kStart, H5P_DEFAULT), name);
  const Handle starts(*this, H5Aget_space(*start), name);
  if (H5Sget_simple_extent_ndims(*space) != 4 || H5Sget_simple_extent_npoints(*starts) != 4) {
    check(-1, name);
  }
  Dimensions count{};
  H5Sget_simple_extent_dims(*space, count.data(), nullptr);
  Window box;
  std::ranges::copy(count, box.count.begin());
  check(H5Aread(*start, H5T_NATIVE_ULONG, box.start.data()), name);
  return box;
}

void Hdf5File::write_box(const std::string& name, const Window& window,
                         std::span<const std::byte> values) {
  const Handle dataset(*this, H5Dopen2(id_, name.c_str(), H5P_DEFAULT), name);
  const Handle in_file(*this, H5Dget_space(*dataset), name);
  check(select_part(*in_file, window, box_of(name)), name);
  const Handle in_memory(*this, H5Screate_simple(4, dimensions_of(window.count).data(), nullptr),
                         name);
  check(H5Dwrite(*dataset, memory_type(values.size(), window), *in_memory, *in_file, H5P_DEFAULT,
                 values.data()),
        name);
}

void Hdf5File::read_box(const std::string& name, const Window& part, const Window& whole,
                        std::span<std::byte> values) const {
  const Handle dataset(*this, H5Dopen2(id_, name.c_str(), H5P_DEFAULT), name);
  const Handle in_file(*this, H5Dget_space(*dataset), name);
  check(select_part(*in_file, part, box_of(name)), name);
  const Handle in_memory(*this, H5Screate_simple(4, dimensions_of(whole.count).data(), nullptr),
                         name);
  check(select_part(*in_memory, part, whole), name);
  check(H5Dread(*dataset, memory_type(values.size(), whole), *in_memory, *in_file, H5P_DEFAULT,
                values.data()),
        name);
}

void Hdf5File::add_list(const std::string& name, std::span<const double> values) {
  const Window whole{.count = {1, 1, 1, values.size()}};
  add_box(name, whole, true);
  if (!values.empty()) write_box(name, whole, std::as_bytes(values));
}

std::vector<double> Hdf5File::read_list(const std::string& name) const {
  const Window whole = box_of(name);
  std::vector<double> values(whole.size());
  if (!values.empty()) read_box(name, whole, whole, std::as_writable_bytes(std::span(values)));
  return values;
}

}  // namespace yeescope
