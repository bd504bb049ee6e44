#include "document/starter.h"

#include "document/names.h"
#include "document/placement.h"

namespace yeescope::gui {
namespace {

// Deep enough for any real type, and an end for one that holds itself.
constexpr int kDeepestStarter = 8;

Json json_of(const Vec3& point) {
  return {tidy_number(point[0]), tidy_number(point[1]), tidy_number(point[2])};
}

double within(const Range& range, double value) {
  const bool on_end = value == range.min || value == range.max;
  if (value >= range.min && value <= range.max && !(range.open && on_end)) return value;
  if (!range.open) return std::clamp(value, range.min, range.max);
  if (std::isinf(range.max)) return range.min + 1;
  return std::isinf(range.min) ? range.max - 1 : (range.min + range.max) / 2;
}

// Corners and files suit only the variant that they were given for.
void carry_keys(const Type& record, const Json& old, Json& fresh) {
  for (const Key* key : keys_of(record, fresh)) {
    const bool is_common = std::ranges::count(record.keys, key->name, &Key::name) > 0;
    const bool is_shared = old.contains(key->name) && !is_one_of(key->name, {"min", "max", "file"});
    if (is_common || is_shared) put_at(fresh, {key->name}, member_of(old, key->name));
  }
}

void carry_numbers(const Numbers& numbers, const Type& type, const Json& old, Json& fresh) {
  const Json* first = &old;
  while (first->is_array() && !first->empty()) first = &first->front();
  if (!numbers.number(*first)) return;
  if (is_numeric(type)) {
    fresh = *first;
  } else if (is_tuple(type)) {
    for (Json& part : fresh) part = *first;
  } else if (type.kind == Kind::list && type.parts[0]->kind == Kind::list) {
    // A tensor, from its diagonal.
    for (std::size_t n = 0; n < fresh.size() && n < fresh[n].size(); ++n) {
      const Json& diagonal = member_of(old, std::to_string(n));
      fresh[n][n] = numbers.number(diagonal) ? diagonal : *first;
    }
  }
}

}  // namespace

Starter::Starter(const Json& scene, JsonPath path)
    : scene_(&scene),
      path_(std::move(path)),
      numbers_(scene),
      domain_(domain_box(scene, numbers_)) {
  const Vec3 size = domain_.size();
  const double longest = std::ranges::max(size);
  for (int a = 0; a < 3; ++a) {
    reach_[a] = round_step((size[a] > 0 ? size[a] : longest) / 8);
    centre_[a] = std::round(domain_.centre()[a] / reach_[a] * 10) * reach_[a] / 10;
  }
  // Waves travel along an axis that is open, and if that leaves a choice, along z or a long one.
  Vec3 open{};
  for (int a = 0; a < 3; ++a) {
    is_periodic_[a] = is_one_of(boundary_type(scene, a, 0), {"periodic", "bloch"});
    open[a] = is_periodic_[a] ? 0 : size[a];
  }
  if (open[2] < 0.51 * std::ranges::max(open)) {
    axis_ = int(std::ranges::max_element(open) - open.begin());
  }

  // Without frequencies, the domain is taken to be a few wavelengths long.
  const double natural = round_step(3 * kSpeedOfLight / longest / numbers_.unit(Quantity::length) /
                                    numbers_.unit(Quantity::frequency));
  const Json& given = member_of(scene, "frequencies");
  const bool is_list = given.is_array() && !given.empty();
  band_ = {
      numbers_.number(is_list ? given.front() : member_of(given, "from")).value_or(natural / 2),
      numbers_.number(is_list ? given.back() : member_of(given, "to")).value_or(natural)};
  if (band_[0] <= 0 || band_[1] <= band_[0]) {
    const double only = band_[0] > 0 ? band_[0] : natural;
    band_ = {0.9 * only, 1.1 * only};
  }
}

Starter::Role Starter::own_role() const {
  JsonPath path = path_;
  while (path.size() > 1 && value_at(*scene_, parent_of(path)).is_array()) path.pop_back();
  if (path.empty()) return {};
  const Json& holder = value_at(*scene_, parent_of(path));
  const Type* type = type_at(*scene_, parent_of(path));
  if (type == nullptr) return {path.back(), ""};
  const Type& option = option_for(*type, holder);
  const Variant* variant = variant_of(option, holder);
  return {path.back(), variant != nullptr ? variant->name : option.title};
}

Json Starter::value(const Type& type, const std::string& variant) const {
  const Type& option = *options_of(type).front();
  return option.kind == Kind::record ? record(option, variant, 0) : make(option, own_role());
}

Json Starter::converted(const Json& old, const Type& type, const std::string& variant) const {
  // A word is short for the record whose type it names.
  const bool is_tag = old.is_string() && !type.tag.empty();
  Json fresh = value(type, is_tag ? text_of(old) : variant);
  if (type.kind == Kind::record) {
    if (old.is_string() && fresh.contains("type")) fresh["type"] = old;
    if (old.is_object()) carry_keys(type, old, fresh);
  } else if (type.kind == Kind::choice) {
    if (std::ranges::count(type.choices, text_of(member_of(old, "type"))) > 0) return old["type"];
  } else {
    carry_numbers(numbers_, type, old, fresh);
  }
  return fresh;
}

Json Starter::next_item(const Type& list, const Json& items) const {
  const Type& type = *list.parts[0];
  if (!items.is_array() || items.empty() || (!is_tuple(type) && type.kind != Kind::record)) {
    return value(type);
  }
  Json item = type.kind == Kind::record ? value(type) : items.back();
  if (item.is_array() && !item.empty()) item[0] = shifted(item[0], reach_[0]);
  // Each direction of an array takes the next axis.
  if (item.contains("step") && item["step"].is_array()) {
    const int axis = int(items.size() % 3);
    item["step"] = json_of(along_axis(axis, 2.5 * reach_[axis]));
  }
  return item;
}

Json Starter::make(const Type& declared, const Role& role) const {
  const Type& type = *options_of(declared).front();
  switch (type.kind) {
    case Kind::number:
      return tidy_number(within(type.range, number(type, role)));
    case Kind::integer:
      return std::llround(within(type.range, number(type, role)));
    case Kind::flag:
      return false;
    case Kind::list:
      return list(type, role);
    case Kind::record:
      return record(type, "", role.depth + 1);
    case Kind::map:
      return Json::object();
    default:
      return text(type, role);
  }
}

Json Starter::record(const Type& type, const std::string& variant, int depth) const {
  Json value = Json::object();
  if (depth > kDeepestStarter) return value;
  std::string kind = type.title;
  if (!type.variants.empty()) kind = variant.empty() ? type.variants[0].name : variant;
  const Key* name = find_key(type, value, "name");
  if (name != nullptr && (name->required || is_item(path_))) {
    value["name"] = unused_name(value_at(*scene_, parent_of(path_)), kind + "1");
  }
  if (!type.variants.empty()) value[type.tag] = kind;
  for (const Key* key : keys_of(type, value)) {
    const bool is_telling = (kind == "material" && key->name == "permittivity") ||
                            (kind == "load" && key->name == "resistance");
    if (key != name && (key->required || is_telling)) {
      value[key->name] = make(*key->type, {key->name, kind, depth});
    }
  }
  return value;
}

Json Starter::list(const Type& type, const Role& role) const {
  const Type& part = *type.parts[0];
  const bool has_lengths = is_tuple(type) && part.quantity == Quantity::length;
  if (has_lengths && type.max_items == 3) return json_of(point(role));
  if (role.key == "polarization" && is_tuple(type)) return json_of(along_axis((axis_ + 1) % 3));
  if (role.key == "direction" && is_tuple(type)) return json_of(along_axis(axis_));

  Json items = Json::array();
  if (role.depth > kDeepestStarter) return items;
  while (items.size() < std::max<std::size_t>(type.min_items, 1)) {
    items.push_back(list_item(type, {role.key, role.kind, role.depth + 1}, items.size()));
  }
  return items;
}

Json Starter::list_item(const Type& list, const Role& role, std::size_t n) const {
  const Type& part = *list.parts[0];
  Json item = make(part, role);
  if (is_tuple(part) && part.parts[0]->quantity == Quantity::length) {
    // A line along z, or the corners of a triangle.
    const double size = role.key == "holes" ? 0.25 : 1;
    const Vec3 corner{n == 1 ? 1.0 : -0.5, n == 2 ? 1.0 : -0.5, 0};
    const Vec3 offset = item.size() == 2 ? corner : along_axis(2, 2.0 * double(n) - 1);
    for (std::size_t a = 0; a < item.size(); ++a) {
      item[a] = tidy_number(centre_[a] + size * offset[a] * reach_[a]);
    }
  } else if (part.kind == Kind::list && is_numeric(*part.parts[0]) &&
             list.min_items == list.max_items) {
    for (std::size_t a = 0; a < item.size(); ++a) item[a] = int(a == n);
  } else if (is_numeric(part) && is_one_of(role.key, {"x", "y", "z"})) {
    item = tidy_number((n == 0 ? domain_.min : domain_.max)[role.key[0] - 'x']);
  } else if (part.subject == Subject::material && n == 0) {
    item = "vacuum";
  } else if (is_numeric(part) && !is_tuple(list)) {
    item = tidy_number(item.get<double>() * double(n + 1));
  }
  return item;
}

Json Starter::text(const Type& type, const Role& role) const {
  if (type.kind == Kind::choice) {
    const std::string forward = {'+', "xyz"[is_one_of(role.kind, {"lumped", "load"}) ? 2 : axis_]};
    return std::ranges::count(type.choices, forward) > 0 ? forward : type.choices.at(0);
  }
  const std::vector<std::string> names = candidates_for(*scene_, type.subject);
  if (role.key == "negative" && names.size() > 1) return names[names.size() - 2];
  return names.empty() ? "" : names.back();
}

}  // namespace yeescope::gui
