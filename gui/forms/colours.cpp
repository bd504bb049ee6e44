#include "forms/colours.h"

#include <QPainter>
#include <array>

#include "yeescope/material_fit.h"

namespace yeescope::gui {
namespace {

constexpr std::array<QRgb, 8> kPalette{0x5b9bd5, 0x6dbf8b, 0xb08bd6, 0xe88a8a,
                                       0x4fc1c7, 0xd4c352, 0x8d99ae, 0xe394c6};

}  // namespace

QColor axis_colour(int axis) { return std::array<QRgb, 3>{0xd0352b, 0x1d9150, 0x1f6fd0}.at(axis); }

QColor collection_colour(const std::string& collection) {
  static const std::map<std::string, QRgb> colours{{"sources", 0xd0352b},
                                                   {"monitors", 0x1d9150},
                                                   {"ports", 0x8a4fc7},
                                                   {"wires", 0xa85a10},
                                                   {"loads", 0xc2358f}};
  const auto found = colours.find(collection);
  return found == colours.end() ? 0x0f7f8c : found->second;
}

MaterialColours::MaterialColours(const Json& scene)
    : colours_{{"vacuum", QColor(0xffffff)}, {"pec", QColor(0xd9a05b)}} {
  static const std::map<std::string, QRgb> metals{
      {"aluminium", 0xc4c9d0}, {"chromium", 0x9fa9b5}, {"copper", 0xd98555},  {"gold", 0xe6bc3c},
      {"nickel", 0xb5b09f},    {"silver", 0xd2d4d8},   {"titanium", 0x99958f}};
  // The library's dielectrics go round the hues, greyer than the palette.
  int hue = 0;
  for (const std::string& name : library_material_names()) {
    const bool is_metal = metals.contains(name);
    colours_[name] = is_metal ? metals.at(name) : QColor::fromHsv(hue = (hue + 222) % 360, 70, 195);
    if (is_metal) metals_.insert(name);
  }
  std::size_t n = 0;
  for (const auto& [name, material] : member_of(scene, "materials").items()) {
    const std::string library = text_of(member_of(material, "library"));
    const auto like = metals.find(library.empty() ? name : library);
    const bool is_named_metal = like != metals.end();
    colours_[name] = is_named_metal ? like->second : kPalette[n++ % kPalette.size()];
    if (is_named_metal || material.contains("thickness") ||
        member_of(material, "surface_impedance") == true) {
      metals_.insert(name);
    }
  }
  // What fills the domain is pale, so that the objects stand out from it.
  const std::string background = text_of(member_of(scene, "background"));
  if (const auto found = colours_.find(background); found != colours_.end()) {
    found->second = QColor::fromHsl(found->second.hslHue(), found->second.hslSaturation(),
                                    std::max(found->second.lightness(), 228));
  }
}

QColor MaterialColours::of(const std::string& material) const {
  const auto found = colours_.find(material);
  return found == colours_.end() ? QColor(Qt::gray) : found->second;
}

QIcon swatch(const QColor& colour) {
  QPixmap picture(32, 32);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour.darker(150), 2));
  painter.setBrush(colour);
  painter.drawRoundedRect(4, 4, 24, 24, 5, 5);
  return picture;
}

}  // namespace yeescope::gui
