#include "materials/resolve.h"

#include <fmt/format.h>

#include <filesystem>

#include "materials/skin.h"
#include "scene/json_text.h"
#include "scene/material_library.h"
#include "scene/references.h"
#include "scene/units.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

std::string show_band(const Units& units, Band band) {
  const std::string low = show(units, Quantity::frequency, band.low);
  if (band.high <= band.low) {
    return fmt::format("{} ({:.4g} um)", low, reciprocal_um(band.low));
  }
  return fmt::format("{} to {} ({:.4g} to {:.4g} um)", low,
                     show(units, Quantity::frequency, band.high), reciprocal_um(band.high),
                     reciprocal_um(band.low));
}

[[noreturn]] void refuse_band(const Units& units, Band band,
                              const std::vector<std::string>& known) {
  throw InputError("", fmt::format("the scene's band, {}, is not within the data, which cover {}",
                                   show_band(units, band), fmt::join(known, ", or ")));
}

FittedMaterial from_file(const Material& material, const std::string& file, const Units& units,
                         FitBands bands) {
  const NkSet data{{read_nk_file(file, material.nk_unit)}};
  if (!data.covers(bands.band)) {
    std::vector<std::string> known{show_band(units, data.band())};
    for (const std::string& note : data.files[0].notes) known[0] += "; " + note;
    refuse_band(units, bands.band, known);
  }
  FittedMaterial fitted = fit_measured(material, data, bands.band, bands.guard);
  fitted.report.source = std::filesystem::path(file).filename();
  fitted.report.warnings = data.files[0].notes;
  return fitted;
}

FittedMaterial from_radio_constants(Material material, const RadioConstants& radio, Band band) {
  if (radio.conductivity > 0) {
    material.conductivity.fill(radio.conductivity);
    return fit_surface(material, band);
  }
  material.permittivity.fill(radio.permittivity);
  material.loss_tangent = radio.loss_tangent;
  material.reference_frequency = material.reference_frequency.value_or(radio.frequency);
  return fit_loss_tangent(material, band);
}

FittedMaterial from_library(const Material& material, const std::string& name, const Units& units,
                            FitBands bands) {
  const LibraryEntry& entry = material_library().at(name);
  const bool radio = entry.radio && bands.band.high <= kHighestRadio;
  const bool conducts = radio && entry.radio->conductivity > 0;
  if ((material.surface_impedance || material.thickness) && !conducts) {
    throw InputError("", fmt::format("{} has no surface impedance in this band", name));
  }
  if (radio) {
    FittedMaterial fitted = from_radio_constants(material, *entry.radio, bands.band);
    fitted.report.source += ", from " + entry.radio->source;
    return fitted;
  }
  std::vector<std::string> known;
  for (const auto& files : entry.optical) {
    NkSet data;
    std::vector<std::string> references;
    for (const std::string& file : files) {
      data.files.push_back(parse_nk_yaml(library_file(file), file));
      references.push_back(data.files.back().reference);
    }
    known.push_back(show_band(units, data.band()));
    if (!data.covers(bands.band)) continue;
    FittedMaterial fitted = fit_measured(material, data, bands.band, bands.guard);
    fitted.report.source = fmt::to_string(fmt::join(references, "; "));
    return fitted;
  }
  if (entry.radio) known.push_back("up to " + show(units, Quantity::frequency, kHighestRadio));
  refuse_band(units, bands.band, known);
}

FittedMaterial fitted_by_kind(const Material& material, const Units& units, FitBands bands) {
  const bool surface = material.surface_impedance || material.thickness;
  if (!material.library && !material.nk_file && material.loss_tangent == 0 && !surface) {
    return {.material = material};
  }
  if (bands.band.high <= 0) {
    throw InputError("", R"(it is fitted over the scene's band, so the scene needs "frequencies")");
  }
  if (material.library) return from_library(material, *material.library, units, bands);
  if (material.nk_file) return from_file(material, *material.nk_file, units, bands);
  return surface ? fit_surface(material, bands.band) : fit_loss_tangent(material, bands.band);
}

void warn_if_poor(const FitSpec& asked, const Units& units, MaterialFit& report) {
  constexpr double kPoorError = 0.03;
  constexpr double kPoorLoss = 0.5;
  if (report.rms_error <= std::max(kPoorError, asked.tolerance) && report.loss_error <= kPoorLoss) {
    return;
  }
  const double where = std::ranges::max(report.samples, {}, &MaterialSample::error).frequency;
  report.warnings.push_back(
      fmt::format("the fit is poor: its error is {:.2g}% rms and {:.2g}% at {}, and that of its "
                  "loss {:.0f}%; {}",
                  100 * report.rms_error, 100 * report.worst_error,
                  show(units, Quantity::frequency, where), 100 * report.loss_error,
                  report.poles == asked.most_poles ? "narrow the band, or raise fit.most_poles"
                                                   : "narrow the band, or use other data"));
}

}  // namespace

FittedMaterial resolve_material(const SceneSpec& scene, const std::string& name, FitBands bands) {
  if (name == kVacuum) return {.report = {.name = name}};
  if (name == kPec) throw InputError("", "a perfect conductor has no permittivity to show");
  const auto own = scene.materials.find(name);
  if (own == scene.materials.end() && !material_library().contains(name)) {
    throw InputError("", unknown_material(scene, name));
  }
  const Material material = own != scene.materials.end() ? own->second : Material{.library = name};
  const std::string path = member_path("materials", name);
  try {
    FittedMaterial fitted = fitted_by_kind(material, scene.units, bands);
    fitted.report.name = name;
    warn_if_poor(material.fit, scene.units, fitted.report);
    for (std::string& warning : fitted.report.warnings) warning.insert(0, path + ": ");
    return fitted;
  } catch (const InputError& error) {
    throw InputError(material.nk_file ? path + ".nk_file" : path, error.what());
  }
}

std::vector<MaterialFit> resolve_materials(SceneSpec& scene, FitBands bands,
                                           std::vector<std::string>& warnings) {
  std::vector<MaterialFit> reports;
  for (const std::string& name : used_materials(scene)) {
    if (!scene.materials.contains(name) && !material_library().contains(name)) continue;
    FittedMaterial fitted = resolve_material(scene, name, bands);
    scene.materials[name] = std::move(fitted.material);
    std::ranges::copy(fitted.report.warnings, std::back_inserter(warnings));
    if (!fitted.report.samples.empty()) reports.push_back(std::move(fitted.report));
  }
  return reports;
}

}  // namespace yeescope
