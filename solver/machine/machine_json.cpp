#include "machine/machine_form.h"
#include "scene/file_bytes.h"

namespace yeescope {
namespace form {
namespace {

constexpr int kMostDevices = 1 << 16;

Form<std::int64_t> byte_count() { return integer(0, 0x1p53); }
Form<double> not_negative() { return number(Quantity::plain, {.min = 0}); }

Form<DeviceInfo> device() {
  return Record<DeviceInfo>("device", "")
      .optional("kind", &DeviceInfo::kind, choice<DeviceKind>({"cpu", "cuda"}), "")
      .optional("index", &DeviceInfo::index, small_count(0), "")
      .optional("model", &DeviceInfo::model, text(), "")
      .optional("processors", &DeviceInfo::processors, small_count(1), "")
      .optional("free_bytes", &DeviceInfo::free_bytes, byte_count(), "")
      .optional("bandwidth", &DeviceInfo::bandwidth, not_negative(), "")
      .optional("peers", &DeviceInfo::peers, list(small_count(0), 0, kMostDevices), "")
      .optional("uuid", &DeviceInfo::uuid, text(), "")
      .optional("cache_bytes", &DeviceInfo::cache_bytes, byte_count(), "")
      .optional("shared_bytes", &DeviceInfo::shared_bytes, byte_count(), "")
      .optional("calibration", &DeviceInfo::calibration, calibration(), "")
      .form();
}

Form<RankInfo> rank() {
  return Record<RankInfo>("rank", "")
      .optional("device", &RankInfo::device, device(), "")
      .optional("node", &RankInfo::node, small_count(0), "")
      .optional("host_bytes", &RankInfo::host_bytes, byte_count(), "")
      .form();
}

const Form<Machine>& machine() {
  static const auto whole =
      Record<Machine>("machine", "")
          .optional("cpu", &Machine::cpu, device(), "")
          .optional("gpus", &Machine::gpus, list(device(), 0, kMostDevices), "")
          .optional("why_no_gpus", &Machine::why_no_gpus, text(), "")
          .optional("ranks", &Machine::ranks, list(rank(), 0, kMostDevices), "")
          .optional("within_node", &Machine::within_node, link(), "")
          .optional("between_nodes", &Machine::between_nodes, link(), "")
          .form();
  return whole;
}

}  // namespace

Form<int> small_count(int least, int most) {
  const auto whole = integer(least, most);
  return {whole.type, [whole](const Node& node) { return static_cast<int>(whole.read(node)); },
          whole.write};
}

Form<Calibration> calibration() {
  const auto factors = by_name(number(Quantity::plain, {1e-6, 1e6}), 1000);
  return Record<Calibration>("calibration", "")
      .optional("processors", &Calibration::processors, small_count(0), "")
      .optional("factors", &Calibration::factors, factors, "")
      .optional("fault", &Calibration::fault, text(), "")
      .form();
}

Form<Link> link() {
  return Record<Link>("link", "")
      .optional("bandwidth", &Link::bandwidth, not_negative(), "")
      .optional("latency", &Link::latency, not_negative(), "")
      .optional("measured", &Link::measured, flag(), "")
      .form();
}

std::string small_file(const std::filesystem::path& file) {
  constexpr std::size_t kMostBytes = 1 << 20;
  std::string text = read_up_to(file, kMostBytes);
  if (text.size() > kMostBytes) throw InputError(file.string(), "may not exceed 1 MiB");
  return text;
}

}  // namespace form

std::string Machine::json() const { return to_text(form::machine().write(*this)); }

Machine Machine::parse(std::string_view json) {
  return form::read_plain(form::machine(), parse_document(json));
}

}  // namespace yeescope
