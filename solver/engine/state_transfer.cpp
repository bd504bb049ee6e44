#include "engine/state_transfer.h"

#include <cstring>

namespace yeescope {
namespace {

/// Some consecutive slices of one frame of an array, on the host: as they lie on the device, with
/// whatever is between their rows, and packed as in a file.
class Piece {
 public:
  Piece(const StateArray& array, Index value_bytes, Stream& stream)
      : array_(array),
        stream_(stream),
        value_(array.in_double ? Index{sizeof(double)} : value_bytes),
        row_(array.shape[3] * value_),
        extent_((array.shape[2] - 1) * array.strides[2] * value_ + row_),
        // Slices that lie close together are moved in one copy.
        joined_(array.strides[1] * value_ <= 2 * extent_),
        pitch_(joined_ ? array.strides[1] * value_ : extent_) {}

  /// Calls `work(window)` with each piece in turn as the current one.
  template <class Work>
  void for_each(const Work& work) {
    if (std::ranges::min(array_.shape) == 0) return;
    const Index most = Hdf5File::slices_in_a_chunk(array_.shape[2] * array_.shape[3]);
    for (frame_ = 0; frame_ < array_.shape[0]; ++frame_) {
      for (first_ = 0; first_ < array_.shape[1]; first_ += most) {
        slices_ = std::min(most, array_.shape[1] - first_);
        spread_.resize((slices_ - 1) * pitch_ + extent_);
        packed_.resize(slices_ * array_.shape[2] * row_);
        work(Hdf5File::Window::of({frame_, array_.first + first_, 0, 0},
                                  {1, slices_, array_.shape[2], array_.shape[3]}));
      }
    }
  }

  void download() {
    for_each_copy([&](std::span<std::byte> host, Bytes device) { stream_.download(host, device); });
  }
  void upload() {
    for_each_copy([&](std::span<std::byte> host, Bytes device) { stream_.upload(device, host); });
  }
  void pack() {
    for_each_row([&](std::byte* spread, std::byte* packed) { std::memcpy(packed, spread, row_); });
  }
  void unpack() {
    for_each_row([&](std::byte* spread, std::byte* packed) { std::memcpy(spread, packed, row_); });
  }
  std::span<std::byte> packed() { return packed_; }

 private:
  template <class Copy>
  void for_each_copy(const Copy& copy) {
    const Index bytes = joined_ ? std::ssize(spread_) : extent_;
    for (Index n = 0; n < (joined_ ? 1 : slices_); ++n) {
      const Index start = frame_ * array_.strides[0] + (first_ + n) * array_.strides[1];
      copy(std::span(spread_).subspan(n * pitch_, bytes), {array_.memory + start * value_, bytes});
    }
    stream_.synchronize();
  }

  template <class Copy>
  void for_each_row(const Copy& copy) {
    std::byte* packed = packed_.data();
    for (Index n = 0; n < slices_; ++n) {
      for (Index row = 0; row < array_.shape[2]; ++row, packed += row_) {
        copy(&spread_[n * pitch_ + row * array_.strides[2] * value_], packed);
      }
    }
  }

  const StateArray& array_;
  Stream& stream_;
  Index value_;  // these four are in bytes
  Index row_;
  Index extent_;
  bool joined_;
  Index pitch_;
  Index frame_ = 0;
  Index first_ = 0;
  Index slices_ = 0;
  std::vector<std::byte> spread_;
  std::vector<std::byte> packed_;
};

}  // namespace

void save_array(const StateArray& array, int value_bytes, Stream& stream, StateWriter& file) {
  if (array.is_copy) return;
  file.add(array.name, Hdf5File::Window::of({0, array.first, 0, 0}, array.shape),
           array.in_double || value_bytes == 8);
  Piece piece(array, value_bytes, stream);
  piece.for_each([&](const Hdf5File::Window& window) {
    piece.download();
    piece.pack();
    file.write(window, piece.packed());
  });
}

void restore_array(const StateArray& array, int value_bytes, Stream& stream, StateReader& files) {
  Piece piece(array, value_bytes, stream);
  piece.for_each([&](const Hdf5File::Window& window) {
    files.read(array.name, window, piece.packed());
    piece.download();  // what lies between the rows may be another array's
    piece.unpack();
    piece.upload();
  });
}

}  // namespace yeescope
