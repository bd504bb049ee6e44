#include "results/xdmf_text.h"

#include <fmt/format.h>

namespace yeescope {

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      escaped += ' ';  // XML has no way to write most control characters
    } else if (std::string_view("<>&\"").find(c) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += c;
    }
    // Nor has it any for these two.
    if (escaped.ends_with("\uFFFE") || escaped.ends_with("\uFFFF")) {
      escaped.replace(escaped.size() - 3, 3, " ");
    }
  }
  return escaped;
}

std::string xdmf_document(const std::string& grid) {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<Xdmf "
      "Version=\"2.0\">\n<Domain>\n{}</Domain>\n</Xdmf>\n",
      grid);
}

std::string xdmf_series(const std::string& name, const std::string& grids) {
  return fmt::format(
      "<Grid Name=\"{}\" GridType=\"Collection\" CollectionType=\"Temporal\">\n{}</Grid>\n",
      xml_text(name), grids);
}

std::string xdmf_attribute(const std::string& name, bool is_vector, const std::string& item) {
  return fmt::format("<Attribute Name=\"{}\" AttributeType=\"{}\" Center=\"Node\">{}</Attribute>\n",
                     name, is_vector ? "Vector" : "Scalar", item);
}

std::string xdmf_item(const std::string& file, const std::string& path, const std::string& size,
                      bool float64) {
  return fmt::format(
      R"(<DataItem Format="HDF" NumberType="Float" Precision="{}" Dimensions="{}">{}:{}</DataItem>)",
      float64 ? 8 : 4, size, file, path);
}

}  // namespace yeescope
