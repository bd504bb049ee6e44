// The vocabulary in which scene types are declared. A form ties a C++ type to its JSON: how it is
// described, read and written.
#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <map>
#include <optional>
#include <utility>

#include "scene/node.h"

namespace yeescope::form {

template <class T>
struct Form {
  TypePtr type;
  std::function<T(const Node&)> read;
  std::function<Json(const T&)> write;
};

inline TypePtr share(Type type) { return std::make_shared<const Type>(std::move(type)); }

template <class T>
Form<T> scalar(Type type, std::function<T(const Node&)> read) {
  return {share(std::move(type)), std::move(read), [](const T& value) { return Json(value); }};
}

inline Form<double> number(Quantity quantity = Quantity::plain, Range range = {}) {
  const Type type{.kind = Type::Kind::number, .quantity = quantity, .range = range};
  return scalar<double>(type, [type](const Node& node) { return node.number(type); });
}

inline Form<std::int64_t> integer(double min, double max) {
  const Type type{.kind = Type::Kind::integer, .range = {min, max}};
  return scalar<std::int64_t>(type, [type](const Node& node) { return node.integer(type); });
}

inline Form<bool> flag() { return scalar<bool>({.kind = Type::Kind::flag}, &Node::flag); }

inline Form<std::string> text() {
  return scalar<std::string>({.kind = Type::Kind::text}, &Node::text);
}

inline Form<std::string> word(const std::vector<std::string>& words) {
  return scalar<std::string>({.kind = Type::Kind::choice, .choices = words},
                             [words](const Node& node) { return words[node.choice(words)]; });
}

/// `words` names the enumerators in order.
template <class Enum>
Form<Enum> choice(const std::vector<std::string>& words) {
  return {word(words).type,
          [words](const Node& node) { return static_cast<Enum>(node.choice(words)); },
          [words](const Enum& value) { return Json(words.at(static_cast<std::size_t>(value))); }};
}

template <class T>
Form<std::vector<T>> list(const Form<T>& item, std::size_t min, std::size_t max) {
  const TypePtr type =
      share({.kind = Type::Kind::list, .min_items = min, .max_items = max, .parts = {item.type}});
  return {type,
          [=](const Node& node) {
            std::vector<T> values;
            for (const Node& each : node.items(*type)) values.push_back(item.read(each));
            return values;
          },
          [=](const std::vector<T>& values) {
            Json array = Json::array();
            for (const T& value : values) array.push_back(item.write(value));
            return array;
          }};
}

template <class T>
Form<std::map<std::string, T>> by_name(const Form<T>& item, std::size_t max) {
  const TypePtr type = share({.kind = Type::Kind::map, .max_items = max, .parts = {item.type}});
  return {type,
          [=](const Node& node) {
            std::map<std::string, T> values;
            for (const auto& name : node.names(*type)) values[name] = item.read(node.member(name));
            return values;
          },
          [=](const std::map<std::string, T>& values) {
            Json object = Json::object();
            for (const auto& [name, value] : values) object[name] = item.write(value);
            return object;
          }};
}

inline Form<Vec3> triple(const Form<double>& item) {
  const auto three = list(item, 3, 3);
  return {three.type,
          [=](const Node& node) {
            const std::vector<double> values = three.read(node);
            return Vec3{values[0], values[1], values[2]};
          },
          [](const Vec3& value) { return Json(value); }};
}

/// A value that may also be given in a shorter form of another JSON shape.
template <class T, class Short, class Expand>
Form<T> either(const Form<Short>& shorthand, Expand expand, const Form<T>& full) {
  const TypePtr type = share({.kind = Type::Kind::either, .parts = {shorthand.type, full.type}});
  return {type,
          [=](const Node& node) -> T {
            node.expect(*type);
            return node.resembles(*full.type) ? full.read(node) : expand(shorthand.read(node));
          },
          full.write};
}

/// Adds a rule that spans a value's parts. It may also put the value in its normal form.
template <class T, class Rule>
Form<T> with_rule(Form<T> form, Rule rule) {
  form.read = [read = form.read, rule](const Node& node) {
    T value = read(node);
    rule(value, node);
    return value;
  };
  return form;
}

/// Declares a JSON object, key by key. An optional key defaults to the member's own initial value.
template <class T>
class Record {
 public:
  /// For a variant, `title` is the value of the tag that selects it.
  Record(std::string title, std::string help)
      : type_{.kind = Type::Kind::record, .title = std::move(title), .help = std::move(help)} {}

  template <class Member>
  Record& required(const std::string& name, Member T::* member, const Form<Member>& form,
                   const std::string& help) {
    type_.keys.push_back({name, help, form.type, true});
    readers_.push_back(
        [=](T& value, const Node& node) { value.*member = form.read(node.member(name)); });
    writers_.push_back([=](const T& value, Json& json) { json[name] = form.write(value.*member); });
    return *this;
  }

  template <class Member, class Value>
  Record& optional(const std::string& name, Member T::* member, const Form<Value>& form,
                   const std::string& help) {
    const auto write = [=](const T& value) { return write_member(form, value.*member); };
    const Json initial = write(T{});
    const bool worth_showing = !initial.empty() && !initial.is_object() && initial != Json("");
    type_.keys.push_back({name, help, form.type, false, worth_showing ? initial.dump() : ""});
    readers_.push_back([=](T& value, const Node& node) {
      if (node.has(name)) value.*member = form.read(node.member(name));
    });
    writers_.push_back([=](const T& value, Json& json) {
      // As text, since a NaN compares as neither equal nor unequal, and must not be dropped.
      if (Json given = write(value); to_text(given) != to_text(initial)) {
        json[name] = std::move(given);
      }
    });
    return *this;
  }

  /// The key `tag` selects one of `records`, whose keys join this record's.
  template <class... Options>
  Record& variants(const std::string& tag, std::variant<Options...> T::* member,
                   const Record<Options>&... records) {
    type_.tag = tag;
    (add_variant(member, records), ...);
    return *this;
  }

  /// A rule that spans several keys. It runs after the keys declared before it are read.
  Record& rule(std::function<void(T&, const Node&)> check) {
    readers_.push_back(std::move(check));
    return *this;
  }

  [[nodiscard]] Form<T> form() const {
    const auto self = std::make_shared<const Record>(*this);
    return {share(type_), [self](const Node& node) { return self->read(node); },
            [self](const T& value) {
              Json json = Json::object();
              self->write_keys(value, json);
              return json;
            }};
  }

 private:
  template <class>
  friend class Record;
  using Reader = std::function<void(T&, const Node&)>;

  template <class Value>
  static Json write_member(const Form<Value>& form, const Value& value) {
    return form.write(value);
  }
  template <class Value>
  static Json write_member(const Form<Value>& form, const std::optional<Value>& value) {
    return value ? form.write(*value) : Json();
  }

  template <class Member, class Option>
  void add_variant(Member T::* member, const Record<Option>& record) {
    type_.variants.push_back({record.type_.title, record.type_.help, record.type_.keys});
    variant_readers_.push_back([=](T& value, const Node& node) {
      record.read_keys((value.*member).template emplace<Option>(), node);
    });
    writers_.push_back([=, tag = type_.tag](const T& value, Json& json) {
      if (const auto* option = std::get_if<Option>(&(value.*member))) {
        json[tag] = record.type_.title;
        record.write_keys(*option, json);
      }
    });
  }

  [[nodiscard]] T read(const Node& node) const {
    T value{};
    const std::size_t variant = node.check_keys(type_);
    read_keys(value, node);
    if (!variant_readers_.empty()) variant_readers_[variant](value, node);
    return value;
  }

  void read_keys(T& value, const Node& node) const {
    for (const Reader& reader : readers_) reader(value, node);
  }

  void write_keys(const T& value, Json& json) const {
    for (const auto& writer : writers_) writer(value, json);
  }

  Type type_;
  std::vector<Reader> readers_;
  std::vector<Reader> variant_readers_;
  std::vector<std::function<void(const T&, Json&)>> writers_;
};

}  // namespace yeescope::form
