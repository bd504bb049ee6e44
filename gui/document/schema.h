// Reading the scene's declarations beside a value, which need not be a valid one.
#pragma once

#include <functional>
#include <vector>

#include "document/json_path.h"
#include "yeescope/declarations.h"

namespace yeescope::gui {

using Kind = Type::Kind;

/// The forms that an `either` may take, nested ones included. Any other type has only itself.
std::vector<const Type*> options_of(const Type& type);
/// The option that a value is most like.
const Type& option_for(const Type& type, const Json& value);

/// Null if the record has no variants, or the value names none of them.
const Variant* variant_of(const Type& record, const Json& value);
/// A record's keys and those of the value's variant, in the order of a form: the name first.
std::vector<const Key*> keys_of(const Type& record, const Json& value);
const Key* find_key(const Type& record, const Json& value, const std::string& name);
/// Null if the scene format has no such place.
const Type* type_at(const Json& scene, const JsonPath& path);

bool is_numeric(const Type& type);
/// A list of two or three numbers, such as a point.
bool is_tuple(const Type& type);
/// A top-level list or map of records, such as the objects or the materials.
bool is_collection(const Key& key);
/// Whether a path is that of one object, one material, and so on.
bool is_item(const JsonPath& path);
/// What the names of a collection's items are to the texts that refer to them.
Subject subject_of(const std::string& collection);
/// Whether a text about a subject may name an item of a collection.
bool is_among(Subject subject, const std::string& collection);

using LeafVisitor = std::function<void(const Type& type, Json& value)>;
/// Visits each number, flag and text of a value that its type knows.
void visit_leaves(const Type& type, Json& value, const LeafVisitor& visit);

}  // namespace yeescope::gui
