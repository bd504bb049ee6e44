#include "optimize/design_frames.h"

namespace yeescope {
namespace {

using PixelBox = std::array<IndexRange, 3>;

FrameArray array_of(const char* name, const DesignRegion& region, const PixelBox& box,
                    std::span<const double> values) {
  FrameArray array{name, ""};
  for (Index k = box[2].begin; k < box[2].end; ++k) {
    for (Index j = box[1].begin; j < box[1].end; ++j) {
      for (Index i = box[0].begin; i < box[0].end; ++i) {
        const Index n = (i * region.pixels()[1] + j) * region.pixels()[2] + k;
        array.values.push_back(values.empty() ? 0 : static_cast<float>(values[n]));
      }
    }
  }
  return array;
}

FrameChannel channel_of(std::string name, const DesignRegion& region, const PixelBox& box,
                        std::span<const double> meshed, std::span<const double> gradient) {
  const bool flat = std::ranges::min(box, {}, &IndexRange::size).size() == 1;
  FrameChannel channel{std::move(name),
                       flat ? FrameChannel::Kind::slice : FrameChannel::Kind::volume};
  for (int a = 0; a < 3; ++a) {
    for (int n = box[a].begin; n < box[a].end; ++n) {
      channel.coordinates[a].push_back(region.pixel(a, n).middle());
    }
  }
  channel.arrays = {array_of("density", region, box, meshed),
                    array_of("gradient", region, box, gradient)};
  return channel;
}

}  // namespace

Frame design_frame(const SceneSpec& scene, const Geometry& geometry, std::int64_t iteration,
                   std::span<const double> meshed, std::span<const double> gradient) {
  Frame frame{iteration, static_cast<double>(iteration)};
  for (std::size_t n = 0; n < scene.designs.size(); ++n) {
    const DesignRegion& region = geometry.designs()[n];
    const std::string& name = scene.designs[n].name;
    PixelBox box;
    for (int a = 0; a < 3; ++a) box[a] = {0, region.pixels()[a]};
    frame.channels.push_back(channel_of(name, region, box, meshed, gradient));
    IndexRange& fewest = *std::ranges::min_element(box.rbegin(), box.rend(), {}, &IndexRange::size);
    if (fewest.size() > 1) {
      fewest = {fewest.end / 2, fewest.end / 2 + 1};
      frame.channels.push_back(channel_of(name + "_slice", region, box, meshed, gradient));
    }
    meshed = meshed.subspan(region.size());
    if (!gradient.empty()) gradient = gradient.subspan(region.size());
  }
  return frame;
}

}  // namespace yeescope
