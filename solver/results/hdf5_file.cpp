#include "results/hdf5_file.h"

#include <fmt/format.h>
#include <hdf5_hl.h>

#include <limits>

#include "results/hdf5_handle.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

std::recursive_mutex& library_mutex() {
  static std::recursive_mutex mutex;
  return mutex;
}

// The innermost message on HDF5's error stack, which is the one that names the cause.
std::string last_error() {
  std::string cause = "it is not as expected";
  const H5E_walk2_t take = [](unsigned depth, const H5E_error2_t* error, void* text) {
    if (depth == 0) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, take, &cause);
  // The system's own words come amid two lines of times, buffers and offsets.
  constexpr std::string_view kQuote = "error message = '";
  const std::size_t quote = cause.rfind(kQuote);
  if (quote == std::string::npos) return cause;
  const std::size_t first = quote + kQuote.size();
  return cause.substr(first, cause.find('\'', first) - first);
}

template <std::size_t Rank>
bool has_shape(hid_t space, const std::array<hsize_t, Rank>& expected) {
  std::array<hsize_t, Rank> found{};
  return H5Sget_simple_extent_ndims(space) == Rank &&
         H5Sget_simple_extent_dims(space, found.data(), nullptr) == Rank && found == expected;
}

herr_t select_frame(hid_t space, std::size_t frame) {
  Dimensions count{};
  H5Sget_simple_extent_dims(space, count.data(), nullptr);
  count[0] = 1;
  return select_box(space, {frame, 0, 0, 0}, count);
}

}  // namespace

Hdf5File::Hdf5File(std::filesystem::path path, Mode mode)
    : lock_(library_mutex()), path_(std::move(path)), mode_(mode) {
  H5dont_atexit();  // HDF5's own clean-up crashes on a file that a full disk kept from closing
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  if (mode == Mode::read && !std::filesystem::exists(path_)) fail("is missing");
  const Handle access(*this, H5Pcreate(H5P_FILE_ACCESS), "it");
  // A result never changes once written, and many cluster file systems refuse locks.
  H5Pset_file_locking(*access, false, true);
  if (mode != Mode::read) {
    // Values go straight to the file. Closing a dataset would hide a failure to write them, and
    // flushing it takes a time that grows with the whole file.
    H5Pset_sieve_buf_size(*access, 0);
    H5Pset_cache(*access, 0, 0, 0, 0);
  }
  if (mode == Mode::create_checked) H5Pset_libver_bounds(*access, H5F_LIBVER_V110, H5F_LIBVER_V110);
  id_ = mode == Mode::read ? H5Fopen(path_.c_str(), H5F_ACC_RDONLY, *access)
                           : H5Fcreate(path_.c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, *access);
  check(id_, "it");
}

Hdf5File::~Hdf5File() { H5Fclose(id_); }

void Hdf5File::fail(const std::string& cause) const {
  if (mode_ == Mode::read) throw InputError(path_.string(), cause);
  throw std::runtime_error(path_.string() + ": " + cause);
}

void Hdf5File::check(std::int64_t status, const std::string& object) const {
  if (status >= 0) return;
  fail(fmt::format("cannot {} {}: {}", mode_ == Mode::read ? "read" : "write", object,
                   last_error()));
}

void Hdf5File::flush() { check(H5Fflush(id_, H5F_SCOPE_LOCAL), "it"); }

void Hdf5File::add_group(const std::string& name) {
  const Handle group(*this, H5Gcreate2(id_, name.c_str(), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
                     name);
}

void Hdf5File::set_text(const std::string& object, const char* attribute, const std::string& text) {
  const Handle type(*this, H5Tcopy(H5T_C_S1), object);
  H5Tset_size(*type, H5T_VARIABLE);
  H5Tset_cset(*type, H5T_CSET_UTF8);
  const Handle space(*this, H5Screate(H5S_SCALAR), object);
  const Handle created(*this,
                       H5Acreate_by_name(id_, object.c_str(), attribute, *type, *space, H5P_DEFAULT,
                                         H5P_DEFAULT, H5P_DEFAULT),
                       object);
  const char* characters = text.c_str();
  check(H5Awrite(*created, *type, static_cast<const void*>(&characters)), object);
}

std::string Hdf5File::text(const std::string& object, const char* attribute) const {
  const Handle opened(
      *this, H5Aopen_by_name(id_, object.c_str(), attribute, H5P_DEFAULT, H5P_DEFAULT), attribute);
  const Handle type(*this, H5Aget_type(*opened), attribute);
  const Handle space(*this, H5Aget_space(*opened), attribute);
  if (H5Tis_variable_str(*type) <= 0 || H5Sget_simple_extent_npoints(*space) != 1) {
    check(-1, attribute);
  }
  char* characters = nullptr;
  check(H5Aread(*opened, *type, static_cast<void*>(&characters)), attribute);
  std::string text = characters == nullptr ? "" : characters;
  H5free_memory(characters);
  return text;
}

void Hdf5File::set_integers(const std::string& object, const char* attribute,
                            const std::vector<int>& values) {
  check(H5LTset_attribute_int(id_, object.c_str(), attribute, values.data(), values.size()),
        object);
}

void Hdf5File::add_axis(const std::string& name, std::span<const double> values,
                        const std::string& unit) {
  const hsize_t size = values.size();
  check(H5LTmake_dataset_double(id_, name.c_str(), 1, &size, values.data()), name);
  const Handle axis(*this, H5Dopen2(id_, name.c_str(), H5P_DEFAULT), name);
  check(H5DSset_scale(*axis, name.substr(name.rfind('/') + 1).c_str()), name);
  set_text(name, "units", unit);
}

void Hdf5File::add_dataset(const std::string& name, const Shape& shape, bool float64,
                           const std::array<std::string, 4>& axes) {
  const Handle space(*this, H5Screate_simple(4, dimensions_of(shape).data(), nullptr), name);
  const Handle dataset(*this,
                       H5Dcreate2(id_, name.c_str(), float64 ? H5T_IEEE_F64LE : H5T_IEEE_F32LE,
                                  *space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT),
                       name);
  for (unsigned n = 0; n < axes.size(); ++n) {
    const Handle axis(*this, H5Dopen2(id_, axes[n].c_str(), H5P_DEFAULT), axes[n]);
    check(H5DSattach_scale(*dataset, *axis, n), name);
  }
}

void Hdf5File::add_virtual_dataset(const std::string& name, const Shape& shape, bool float64,
                                   std::span<const Link> links) {
  const int rank = shape[3] == 1 ? 3 : 4;
  const Handle space(*this, H5Screate_simple(rank, dimensions_of(shape).data(), nullptr), name);
  const Handle layout(*this, H5Pcreate(H5P_DATASET_CREATE), name);
  const double absent = std::numeric_limits<double>::quiet_NaN();
  check(H5Pset_fill_value(*layout, H5T_NATIVE_DOUBLE, &absent), name);
  for (const Link& link : links) {
    const Handle source(*this, H5Screate_simple(4, dimensions_of(link.shape).data(), nullptr),
                        name);
    check(select_frame(*source, link.frame), name);
    check(select_box(*space, {0, 0, link.first_x, link.component},
                     {link.shape[1], link.shape[2], link.shape[3], 1}),
          name);
    check(H5Pset_virtual(*layout, *space, link.file.c_str(), link.dataset.c_str(), *source), name);
  }
  const Handle dataset(*this,
                       H5Dcreate2(id_, name.c_str(), float64 ? H5T_IEEE_F64LE : H5T_IEEE_F32LE,
                                  *space, H5P_DEFAULT, *layout, H5P_DEFAULT),
                       name);
}

void Hdf5File::write_values(const std::string& name, std::size_t frame, std::int64_t type,
                            const void* values, std::size_t count) {
  const Handle dataset(*this, H5Dopen2(id_, name.c_str(), H5P_DEFAULT), name);
  const Handle in_file(*this, H5Dget_space(*dataset), name);
  check(select_frame(*in_file, frame), name);
  const hsize_t size = count;
  const Handle in_memory(*this, H5Screate_simple(1, &size, nullptr), name);
  check(H5Dwrite(*dataset, type, *in_memory, *in_file, H5P_DEFAULT, values), name);
}

void Hdf5File::write_frame(const std::string& name, std::size_t frame,
                           std::span<const float> values) {
  write_values(name, frame, H5T_NATIVE_FLOAT, values.data(), values.size());
}

void Hdf5File::write_frame(const std::string& name, std::size_t frame,
                           std::span<const double> values) {
  write_values(name, frame, H5T_NATIVE_DOUBLE, values.data(), values.size());
}

bool Hdf5File::has(const std::string& name) const {
  const htri_t found = H5LTpath_valid(id_, name.c_str(), true);
  check(found, name);
  return found > 0;
}

void Hdf5File::read_axis(const std::string& name, std::span<double> values) const {
  const Handle dataset(*this, H5Dopen2(id_, name.c_str(), H5P_DEFAULT), name);
  const Handle space(*this, H5Dget_space(*dataset), name);
  if (!has_shape<1>(*space, {values.size()})) fail(name + " does not match the manifest");
  check(H5Dread(*dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values.data()), name);
}

void Hdf5File::read_window(const std::string& name, const Shape& shape, const Window& window,
                           std::span<double> rows, std::size_t pitch, std::size_t first) const {
  const Handle dataset(*this, H5Dopen2(id_, name.c_str(), H5P_DEFAULT), name);
  const Handle in_file(*this, H5Dget_space(*dataset), name);
  if (!has_shape<4>(*in_file, dimensions_of(shape))) {
    fail(name + " does not match the manifest");
  }
  const Dimensions count = dimensions_of(window.count);
  check(select_box(*in_file, dimensions_of(window.start), count), name);
  const Dimensions size{count[0], count[1], count[2], pitch};
  const Handle in_memory(*this, H5Screate_simple(4, size.data(), nullptr), name);
  check(select_box(*in_memory, {0, 0, 0, first}, count), name);
  check(H5Dread(*dataset, H5T_NATIVE_DOUBLE, *in_memory, *in_file, H5P_DEFAULT, rows.data()), name);
}

}  // namespace yeescope
