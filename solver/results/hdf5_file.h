#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <span>
#include <string>
#include <vector>

namespace yeescope {

/// The little of HDF5 that results use. Objects are named by their paths in the file. A failure
/// names the file: `InputError` when reading, and `std::runtime_error` when writing.
class Hdf5File {
 public:
  /// `create_checked` also gives the file's own structure checksums, and needs HDF5 1.10 to read.
  enum class Mode : std::uint8_t { read, create, create_checked };
  /// Frames, then z, y and x.
  using Shape = std::array<std::size_t, 4>;
  struct Window {
    Shape start{};
    Shape count{};

    static Window of(const std::array<std::int64_t, 4>& start,
                     const std::array<std::int64_t, 4>& count);
    [[nodiscard]] std::size_t size() const { return count[0] * count[1] * count[2] * count[3]; }
  };
  /// One frame of a dataset in another file, and its place in a virtual dataset.
  struct Link {
    std::string file;  ///< Relative to the folder of this file.
    std::string dataset;
    Shape shape{};
    std::size_t frame = 0;
    std::size_t first_x = 0;
    std::size_t component = 0;
  };

  Hdf5File(std::filesystem::path path, Mode mode);
  ~Hdf5File();
  Hdf5File(const Hdf5File&) = delete;
  Hdf5File& operator=(const Hdf5File&) = delete;

  /// Writes out what is buffered. Unlike the destructor, it reports a failure.
  void flush();

  void add_group(const std::string& name);
  void set_text(const std::string& object, const char* attribute, const std::string& text);
  void set_integers(const std::string& object, const char* attribute,
                    const std::vector<int>& values);
  /// A list of coordinates that datasets can name as one of their axes.
  void add_axis(const std::string& name, std::span<const double> values, const std::string& unit);
  void add_dataset(const std::string& name, const Shape& shape, bool float64,
                   const std::array<std::string, 4>& axes);
  /// A dataset of z, y, x and, if there are several, components, whose values stay in other files.
  /// It reads as NaN where such a file is missing.
  void add_virtual_dataset(const std::string& name, const Shape& shape, bool float64,
                           std::span<const Link> links);
  void write_frame(const std::string& name, std::size_t frame, std::span<const float> values);
  void write_frame(const std::string& name, std::size_t frame, std::span<const double> values);

  // A box is a dataset with checksums that is part of a larger array, by whose indices it is
  // addressed. Values have 4 or 8 bytes each, as their number tells.

  void add_box(const std::string& name, const Window& box, bool float64);
  void write_box(const std::string& name, const Window& window, std::span<const std::byte> values);
  [[nodiscard]] Window box_of(const std::string& name) const;
  /// Reads `part` into its place in `values`, which are those of `whole`.
  void read_box(const std::string& name, const Window& part, const Window& whole,
                std::span<std::byte> values) const;
  /// A box that is one whole row of float64.
  void add_list(const std::string& name, std::span<const double> values);
  [[nodiscard]] std::vector<double> read_list(const std::string& name) const;
  /// How many slices of so many values are stored and checked together.
  static std::int64_t slices_in_a_chunk(std::int64_t values);

  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] std::string text(const std::string& object, const char* attribute) const;
  /// Reads an axis that must have as many values as `values`.
  void read_axis(const std::string& name, std::span<double> values) const;
  /// Reads part of a dataset that must have `shape`, into rows that are `pitch` apart and start at
  /// `first`.
  void read_window(const std::string& name, const Shape& shape, const Window& window,
                   std::span<double> rows, std::size_t pitch, std::size_t first) const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  class Handle;

  void check(std::int64_t status, const std::string& object) const;
  void write_values(const std::string& name, std::size_t frame, std::int64_t type,
                    const void* values, std::size_t count);

  // HDF5 keeps global state, and not every build of it is thread-safe.
  std::unique_lock<std::recursive_mutex> lock_;
  std::filesystem::path path_;
  Mode mode_;
  std::int64_t id_ = -1;
};

}  // namespace yeescope
