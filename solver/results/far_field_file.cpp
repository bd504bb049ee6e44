#include "results/far_field_file.h"

#include <fmt/format.h>

#include "analysis/radiation/pattern.h"
#include "analysis/radiation/transform.h"
#include "mesh/structure/affine.h"
#include "results/files.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

/// Calls `visit(name, list)` for each list by frequency.
template <class AnyRadiator, class Visit>
void for_each_list(AnyRadiator& radiator, const Visit& visit) {
  visit("frequency", radiator.frequencies);
  visit("index", radiator.index);
  visit("impedance", radiator.impedance);
  visit("accepted_power", radiator.accepted);
  visit("launched_power", radiator.launched);
  visit("intensity", radiator.intensity);
}

std::string sheet_name(const FaceProduct& product, Field field) {
  return fmt::format("{}{}.{}", kAxisNames[product.normal], "-+"[product.side],
                     name_of(product.component(field)));
}

Hdf5File::Window sheet_window(const ClosedBox& box, const FaceProduct& product, Index first,
                              Index frames) {
  const auto [slow, fast] = product.tangents();
  return Hdf5File::Window::of({first, 0, 0, 0},
                              {frames, box.axes[slow].count(product.stagger(slow)),
                               box.axes[fast].count(product.stagger(fast)), 2});
}

// An empty list is left out of the file.
void write_numbers(Hdf5File& file, const std::string& name, const std::vector<double>& values) {
  if (!values.empty()) file.add_list(name, values);
}

std::vector<double> read_numbers(const Hdf5File& file, const std::string& name) {
  return file.has(name) ? file.read_list(name) : std::vector<double>();
}

BoxAxis read_box_axis(const Hdf5File& file, char name) {
  BoxAxis axis{read_numbers(file, fmt::format("{}.lines", name))};
  const std::vector<double> box = read_numbers(file, fmt::format("{}.box", name));
  const bool fits =
      box.size() == 4 && box[0] >= 1 && box[0] < box[1] && box[1] + 1 < std::ssize(axis.lines);
  if (!fits) file.fail("is damaged: its box is not on its lines");
  axis.ends = {static_cast<int>(box[0]), static_cast<int>(box[1])};
  axis.ground = static_cast<Ground>(box[2]);
  axis.ground_side = static_cast<int>(box[3]);
  return axis;
}

Radiator read_radiator(const std::filesystem::path& path, const Manifest& manifest,
                       const FarFieldInfo& info) {
  const Hdf5File file(path, Hdf5File::Mode::read);
  if (file.text("/", "id") != manifest.id) file.fail("is from another run");
  Radiator radiator{.transforms = file.text("/", "fields") == "transforms"};
  for (int a = 0; a < 3; ++a) radiator.box.axes[a] = read_box_axis(file, kAxisNames[a]);
  file.read_axis("time_step", std::span(&radiator.time_step, 1));
  for_each_list(radiator, [&](const char* name, std::vector<double>& list) {
    list = read_numbers(file, name);
    if (!list.empty() && list.size() != info.frequencies.size()) {
      file.fail(std::string(name) + " does not match the manifest");
    }
  });
  if (radiator.frequencies.empty() || radiator.index.empty() || radiator.impedance.empty()) {
    file.fail("is damaged: it does not describe its medium");
  }
  return radiator;
}

// The file is open no longer than this, since an open file keeps other threads out of HDF5.
SurfaceFields read_surface(const std::filesystem::path& path, const ClosedBox& box, Index frame) {
  const Hdf5File file(path, Hdf5File::Mode::read);
  SurfaceFields fields;
  for (const FaceProduct& product : box.products()) {
    const Hdf5File::Window window = sheet_window(box, product, frame, 1);
    auto& pair = fields.emplace_back();
    for (const Field field : {kElectric, kMagnetic}) {
      pair[field].resize(window.size() / 2);
      file.read_box(sheet_name(product, field), window, window,
                    std::as_writable_bytes(std::span(pair[field])));
    }
  }
  return fields;
}

void check_request(const FarFieldInfo& info, const FarFieldRequest& request) {
  const auto usable = [](const std::vector<double>& angles) {
    return !angles.empty() &&
           std::ranges::all_of(angles, [](double a) { return std::abs(a) <= 360; });
  };
  if (!usable(request.theta) || !usable(request.phi)) {
    throw InputError(info.name, "theta and phi each need angles, from -360 to 360 degrees");
  }
  if (request.frame.value_or(0) >= info.frequencies.size()) {
    throw InputError(info.name, fmt::format("has only {} frequencies", info.frequencies.size()));
  }
  const std::size_t frames = request.frame ? 1 : info.frequencies.size();
  if (request.theta.size() * request.phi.size() > kMaxFarFieldRows / frames) {
    throw InputError(info.name,
                     fmt::format("that is over {} rows; ask for fewer angles, or for one "
                                 "frequency at a time",
                                 kMaxFarFieldRows));
  }
}

std::filesystem::path add_far_field_entry(const std::filesystem::path& folder,
                                          const std::string& name, const Radiator& radiator,
                                          Manifest& manifest) {
  const Bounds box = radiator.box.bounds();
  std::filesystem::create_directory(folder / "far_fields");
  manifest.far_fields.push_back(
      {name,
       "far_fields/" + stored_name(manifest.far_fields.size(), name) + ".h5",
       radiator.frequencies,
       {low_corner(box), high_corner(box)},
       45.0 / harmonic_degree(radiator, radiator.frequencies.size() - 1),
       middle(radiator.box.mirrored_bounds())});
  return folder / manifest.far_fields.back().file;
}

}  // namespace

FarFieldWriter::FarFieldWriter(const std::filesystem::path& folder, const std::string& name,
                               const Radiator& radiator, Manifest& manifest)
    : box_(radiator.box),
      file_(add_far_field_entry(folder, name, radiator, manifest), Hdf5File::Mode::create_checked) {
  file_.set_text("/", "id", manifest.id);
  file_.set_text("/", "fields", radiator.transforms ? "transforms" : "phasors");
  file_.add_axis("time_step", std::span(&radiator.time_step, 1), "s");
  for_each_list(radiator,
                [&](const char* key, const auto& list) { write_numbers(file_, key, list); });
  for (int a = 0; a < 3; ++a) {
    const BoxAxis& axis = box_.axes[a];
    write_numbers(file_, fmt::format("{}.lines", kAxisNames[a]), axis.lines);
    write_numbers(file_, fmt::format("{}.box", kAxisNames[a]),
                  {1.0 * axis.ends[0], 1.0 * axis.ends[1], static_cast<double>(axis.ground),
                   1.0 * axis.ground_side});
  }
  for (const FaceProduct& product : box_.products()) {
    for (const Field field : {kElectric, kMagnetic}) {
      file_.add_box(sheet_name(product, field),
                    sheet_window(box_, product, 0, std::ssize(radiator.frequencies)),
                    manifest.float64);
    }
  }
}

void FarFieldWriter::write(std::size_t frame, const SurfaceFields& fields) {
  auto next = fields.begin();
  for (const FaceProduct& product : box_.products()) {
    for (const Field field : {kElectric, kMagnetic}) {
      file_.write_box(sheet_name(product, field),
                      sheet_window(box_, product, static_cast<Index>(frame), 1),
                      std::as_bytes(std::span((*next)[field])));
    }
    ++next;
  }
  file_.flush();
}

Table read_far_field(const std::filesystem::path& folder, const Manifest& manifest,
                     const FarFieldInfo& info, const FarFieldRequest& request) {
  check_request(info, request);
  const Radiator radiator = read_radiator(folder / info.file, manifest, info);
  return {info.name, pattern_columns(radiator, request, [&](std::size_t frame) {
            return read_surface(folder / info.file, radiator.box, static_cast<Index>(frame));
          })};
}

}  // namespace yeescope
