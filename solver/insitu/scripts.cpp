#include "insitu/scripts.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

#include "model/waves/wave_shape.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

namespace fs = std::filesystem;

void check_script(const std::string& script) {
  if (script.empty()) throw InputError("--catalyst", "the script needs a name");
  std::error_code error;
  const fs::path path = fs::canonical(script, error);
  if (error) throw InputError(script, "cannot read this Catalyst script: " + error.message());
  const bool known = fs::is_directory(path)
                         ? fs::exists(path / "__init__.py")
                         : path.extension() == ".py" || path.extension() == ".zip";
  if (!known) {
    throw InputError(script, "a Catalyst script is a .py file, a Python package or a .zip of one");
  }
  if (path.stem().string().find('.') != std::string::npos) {
    throw InputError(script, "ParaView imports a script by its name, which may not have a dot");
  }
}

void check_live_address(const std::string& address) {
  const std::size_t colon = address.find(':');
  if (colon != 0 && colon != std::string::npos) {
    const char* end = address.data() + address.size();
    std::uint16_t port = 0;
    if (std::from_chars(address.data() + colon + 1, end, port).ptr == end && port != 0) return;
  }
  throw InputError("--live", fmt::format(R"(expected HOST:PORT, such as {}, found "{}")",
                                         kDefaultLiveAddress, address));
}

template <class Source>
Vec3 polarization_of(const Source& source) {
  if constexpr (requires { source.direction; }) {
    const auto* given = std::get_if<Vec3>(&source.polarization);
    if (given != nullptr) return *given;
    const Vec3 sides = source.max - source.min;
    const auto normal = std::min(std::ranges::find(sides, 0.0) - sides.begin(), std::ptrdiff_t{2});
    return named_vector(std::get<Incidence>(source.polarization), source.direction,
                        static_cast<int>(normal));
  } else {
    return source.polarization;
  }
}
// A guess, since the mode is not at hand: that of a guide which lies flat on a chip.
Vec3 polarization_of(const ModeSource& source) {
  return source.direction[0] == 0 ? Vec3{1, 0, 0} : Vec3{0, 1, 0};
}

// Unless the scene says, E along the first source's strongest polarisation.
Component shown_field(const SceneSpec& scene) {
  if (scene.frames.field) return *scene.frames.field;
  if (scene.sources.empty()) return Component::ez;
  const Vec3 polarization = std::visit([](const auto& source) { return polarization_of(source); },
                                       scene.sources.front().type);
  return static_cast<Component>(largest_axis(polarization));
}

std::string render_settings(const SceneSpec& scene, const Frame& blank) {
  std::vector<std::string> slices;
  for (const FrameChannel& channel : blank.channels) {
    if (channel.kind == FrameChannel::Kind::slice) slices.push_back(channel.name);
  }
  if (slices.empty()) throw InputError("--render", "the scene's frames have no slice to draw");
  const bool of_designs = blank.channels.front().arrays.front().name == "density";
  const char* field = kComponentNames[static_cast<std::size_t>(shown_field(scene))];
  return nlohmann::json{{"slices", slices},
                        {"field", of_designs ? "density" : field},
                        {"length_unit", scene.units.length},
                        {"metres_per_unit", unit_size(scene.units, Quantity::length)}}
      .dump();
}

}  // namespace

void check_catalyst_options(const CatalystOptions& options) {
  for (const std::string& script : options.scripts) check_script(script);
  if (options.live) check_live_address(*options.live);
}

std::vector<CatalystScript> list_scripts(const CatalystOptions& options, const fs::path& stock,
                                         const SceneSpec& scene, const Frame& blank,
                                         const fs::path& result) {
  std::vector<CatalystScript> scripts;
  scripts.reserve(options.scripts.size() + 2);
  for (const std::string& script : options.scripts) {
    scripts.push_back({script, fs::canonical(script), {result}});
  }
  if (options.render) {
    if (result.empty()) throw InputError("--render", "pictures need a run that keeps a result");
    scripts.push_back({"--render",
                       stock / "yeescope_render",
                       {result / kRenderedStill, render_settings(scene, blank)}});
  }
  // Last, so that the client sees what the others have made of this frame.
  if (options.live) scripts.push_back({"--live", stock / "yeescope_live.py", {*options.live}});
  return scripts;
}

}  // namespace yeescope
