#include "scene/records.h"

#include <algorithm>

namespace yeescope {
namespace {

void collect_records(const Type& type, std::vector<const Type*>& records) {
  if (type.kind == Type::Kind::record) {
    if (std::ranges::count(records, type.title, &Type::title) > 0) return;
    records.push_back(&type);
  }
  for (const TypePtr& part : type.parts) collect_records(*part, records);
  for (const Key& key : type.keys) collect_records(*key.type, records);
  for (const Variant& variant : type.variants) {
    for (const Key& key : variant.keys) collect_records(*key.type, records);
  }
}

}  // namespace

std::vector<const Type*> scene_records() {
  std::vector<const Type*> records;
  collect_records(scene_type(), records);
  return records;
}

}  // namespace yeescope
