#include "scene/json_text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>
#include <vector>

#include "scene/file_bytes.h"
#include "yeescope/error.h"

namespace yeescope {
namespace {

constexpr std::size_t kMaxNesting = 32;
constexpr std::size_t kMaxMembers = 10'000;

// Follows the parser through the text, so that a fault can be placed by its path.
class StructureCheck final : public nlohmann::json_sax<Json> {
 public:
  explicit StructureCheck(std::string_view text) : text_(text) {}

  bool null() override { return end_value(); }
  bool boolean(bool /*value*/) override { return end_value(); }
  bool number_integer(number_integer_t /*value*/) override { return end_value(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return end_value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override {
    return end_value();
  }
  bool string(string_t& /*value*/) override { return end_value(); }
  bool binary(binary_t& /*value*/) override { return end_value(); }
  bool start_object(std::size_t /*size*/) override { return open(false); }
  bool start_array(std::size_t /*size*/) override { return open(true); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    Level& level = levels_.back();
    if (level.keys.size() == kMaxMembers) fail(fmt::format("has over {} keys", kMaxMembers));
    level.key = name;
    if (!level.keys.insert(name).second) fail("this key is given twice");
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string_view message = error.what();
    fail(fmt::format("not valid JSON:{:.300}{}", message.substr(message.find(']') + 1),
                     closes_after_comma(position) ? "; remove the comma before it" : ""));
  }

 private:
  struct Level {
    bool is_array = false;
    std::size_t index = 0;
    std::string key{};
    std::set<std::string> keys{};
  };

  // Of the text's first `length` bytes.
  [[nodiscard]] bool closes_after_comma(std::size_t length) const {
    const std::string_view read = text_.substr(0, length);
    if (read.size() < 2 || (!read.ends_with(']') && !read.ends_with('}'))) return false;
    const std::size_t before = read.find_last_not_of(" \t\r\n", read.size() - 2);
    return before != std::string_view::npos && read[before] == ',';
  }

  bool open(bool is_array) {
    if (levels_.size() == kMaxNesting) fail(fmt::format("nested over {} deep", kMaxNesting));
    levels_.push_back({.is_array = is_array});
    return true;
  }

  bool close() {
    levels_.pop_back();
    return end_value();
  }

  bool end_value() {
    if (levels_.empty()) return true;
    ++levels_.back().index;
    levels_.back().key.clear();
    return true;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    std::string path;
    for (const Level& level : levels_) {
      if (level.is_array) path = item_path(path, level.index);
      if (!level.key.empty()) path = member_path(path, level.key);
    }
    throw InputError(path, cause);
  }

  std::string_view text_;
  std::vector<Level> levels_;
};

}  // namespace

Json parse_document(std::string_view text) {
  constexpr bool kAllowComments = true;
  check_is_text(text, "");
  StructureCheck check(text);
  Json::sax_parse(text, &check, Json::input_format_t::json, true, kAllowComments);
  return Json::parse(text, nullptr, true, kAllowComments);
}

std::string to_text(const Json& document) {
  return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string member_path(const std::string& path, std::string_view key) {
  return path.empty() ? std::string(key) : fmt::format("{}.{}", path, key);
}

std::string item_path(const std::string& path, std::size_t index) {
  return fmt::format("{}[{}]", path, index);
}

}  // namespace yeescope
