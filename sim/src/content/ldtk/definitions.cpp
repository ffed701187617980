#include "content/ldtk/definitions.hpp"

#include <algorithm>
#include <string>

#include "surefoot/core/error.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot {
namespace {

bool add_json_data(std::string_view data, Labels& labels) {
  if (!data.starts_with('{')) return false;
  try {
    const JsonFile file(data, {});
    for (const Json& member : file.root().members()) {
      if (!member.is_null()) labels.properties[member.key()] = member.text();
    }
    return true;
  } catch (const Error&) {
    // Custom data is free text, so this is no fault.
    return false;
  }
}

std::string bare(std::string_view text) {
  constexpr std::string_view kWrapping = " \t\r\"'{}[]";
  text.remove_prefix(std::min(text.find_first_not_of(kWrapping), text.size()));
  return std::string(text.substr(0, text.find_last_not_of(kWrapping) + 1));
}

void add_custom_data(std::string_view data, Labels& labels) {
  if (add_json_data(trim(data), labels)) return;
  while (!data.empty()) {
    const std::string_view entry = data.substr(0, data.find_first_of("\n,;"));
    data.remove_prefix(std::min(entry.size() + 1, data.size()));
    const std::size_t sign = entry.find_first_of("=:");
    if (sign != std::string_view::npos) {
      labels.properties[bare(entry.substr(0, sign))] = bare(entry.substr(sign + 1));
    } else if (!bare(entry).empty()) {
      labels.classes.push_back(bare(entry));
    }
  }
}

}  // namespace

LdtkDefinitions::LdtkDefinitions(const Json& definitions, std::string_view list) {
  for (const Json& definition : definitions.items(list)) {
    by_uid_.emplace(definition.at("uid").integer(), definition);
  }
}

const Json& LdtkDefinitions::at(const Json& uid) const {
  const auto found = by_uid_.find(uid.integer());
  if (found == by_uid_.end()) {
    throw Error(uid.place(), "'" + uid.key() + "' is " + uid.text() +
                                 ", which the project doesn't define; save it again in LDtk");
  }
  return found->second;
}

LabelsByNumber int_grid_labels(const Json& layer) {
  std::map<std::int64_t, std::string> groups;
  for (const Json& group : layer.items("intGridValuesGroups")) {
    groups[group.at("uid").integer()] = group.string("identifier", "");
  }
  LabelsByNumber values;
  std::int64_t position = 0;
  for (const Json& value : layer.items("intGridValues")) {
    // Before LDtk 0.8, a value was its position in the list.
    Labels& labels = values[value.integer("value", ++position)];
    labels.name = value.string("identifier", "");
    const std::string& group = groups[value.integer("groupUid", 0)];
    if (!group.empty()) labels.classes.push_back(group);
  }
  return values;
}

LabelsByNumber tile_labels(const Json& tileset) {
  LabelsByNumber tiles;
  for (const Json& tag : tileset.items("enumTags")) {
    const std::string name = tag.at("enumValueId").string();
    for (const Json& id : tag.items("tileIds")) tiles[id.integer()].classes.push_back(name);
  }
  for (const Json& custom : tileset.items("customData")) {
    add_custom_data(custom.string("data", ""), tiles[custom.at("tileId").integer()]);
  }
  return tiles;
}

}  // namespace surefoot
