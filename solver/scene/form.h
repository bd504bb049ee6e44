// The vocabulary in which scene types are declared. A form ties a C++ type to its JSON: how it is
// described, read and written.
#pragma once

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <map>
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

inline Form<std::string> reference(Subject subject) {
  return scalar<std::string>({.kind = Type::Kind::text, .subject = subject}, &Node::text);
}

/// Written relative to the scene's folder, and read as an absolute path.
inline Form<std::string> file() {
  return scalar<std::string>({.kind = Type::Kind::text, .subject = Subject::file}, &Node::file);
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

template <std::size_t N, class T>
Form<std::array<T, N>> fixed_list(const Form<T>& item) {
  const auto listed = list(item, N, N);
  return {listed.type,
          [=](const Node& node) {
            std::array<T, N> values{};
            std::ranges::copy(listed.read(node), values.begin());
            return values;
          },
          [](const std::array<T, N>& values) { return Json(values); }};
}

inline Form<Vec3> triple(const Form<double>& item) { return fixed_list<3>(item); }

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

}  // namespace yeescope::form
