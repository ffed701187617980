#include "replays/opening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cereal/archives/portable_binary.hpp>
#include <cmath>
#include <sstream>
#include <utility>

#include "replays/block.hpp"
#include "replays/chunks.hpp"
#include "replays/paths.hpp"
#include "surefoot/core/text.hpp"

namespace surefoot::replays {
namespace {

constexpr int kMaxTickRate = 1'000'000;

// What is wrong with a header. The caller knows whether it was being read or written.
using Fault = cereal::Exception;

void require(bool holds, const char* fault) {
  if (!holds) throw Fault(fault);
}

// cereal's own containers allocate whatever length a file claims. These count in 16 bits.
template <class Archive, class Container>
void serialize_size(Archive& archive, Container& container) {
  require(container.size() <= UINT16_MAX, "a name or a list is longer than 65,535");
  auto size = static_cast<std::uint16_t>(container.size());
  archive(size);
  container.resize(size);
}

struct Text {
  std::string bytes{};

  template <class Archive>
  void serialize(Archive& archive) {
    serialize_size(archive, bytes);
    archive(cereal::binary_data(bytes.data(), bytes.size()));
  }
};

template <class Item>
struct List {
  std::vector<Item> items{};

  template <class Archive>
  void serialize(Archive& archive) {
    serialize_size(archive, items);
    for (Item& item : items) archive(item);
  }
};

// These structs are format version 1. They change only with the version.

struct FileParam {
  Text key{};
  double value = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(key, value);
  }
};

struct FileSetting {
  Text key{};
  Text value{};

  template <class Archive>
  void serialize(Archive& archive) {
    archive(key, value);
  }
};

struct FileField {
  Text name{};
  std::uint8_t kind = 0;
  List<Text> names{};
  double first_value = 0;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(name, kind, names, first_value);
  }
};

// What is optional is a list that may be empty.
struct FileRecipe {
  Text level{};
  Text tuning{};
  List<FileSetting> settings{};
  List<double> spawn{};
  List<double> goal{};
  List<std::uint64_t> seed{};

  template <class Archive>
  void serialize(Archive& archive) {
    archive(level, tuning, settings, spawn, goal, seed);
  }
};

struct FileHeader {
  Text game{};
  Text build{};
  std::int32_t tick_rate = 0;
  std::uint32_t revision = 0;
  std::uint64_t seed = 0;
  List<Text> buttons{};
  List<Text> axes{};
  List<FileParam> params{};
  FileRecipe recipe{};
  List<FileField> fields{};

  template <class Archive>
  void serialize(Archive& archive) {
    archive(game, build, tick_rate, revision, seed, buttons, axes, params, recipe, fields);
  }
};

List<Text> to_file(const std::vector<std::string>& names) {
  List<Text> list;
  for (const std::string& name : names) list.items.push_back({name});
  return list;
}

std::vector<std::string> from_file(const List<Text>& list) {
  std::vector<std::string> names;
  names.reserve(list.items.size());
  for (const Text& name : list.items) names.push_back(name.bytes);
  return names;
}

FileRecipe to_file(const Recipe& recipe) {
  FileRecipe file{.level = {recipe.level.generic_string()}, .tuning = {recipe.tuning}};
  for (const Setting& setting : recipe.settings) {
    file.settings.items.push_back({{setting.key}, {setting.value}});
  }
  if (const auto& spawn = recipe.spawn) file.spawn.items = {spawn->x, spawn->y};
  if (const auto& goal = recipe.goal) {
    file.goal.items = {goal->left, goal->top, goal->right, goal->bottom};
  }
  if (recipe.seed) file.seed.items = {*recipe.seed};
  return file;
}

Recipe from_file(const FileRecipe& file) {
  Recipe recipe{.level = file.level.bytes, .tuning = file.tuning.bytes};
  recipe.settings.reserve(file.settings.items.size());
  for (const FileSetting& setting : file.settings.items) {
    recipe.settings.push_back({.key = setting.key.bytes, .value = setting.value.bytes});
  }
  if (const auto& v = file.spawn.items; !v.empty()) recipe.spawn = Vec2{v[0], v[1]};
  if (const auto& v = file.goal.items; !v.empty()) recipe.goal = Rect{v[0], v[1], v[2], v[3]};
  if (!file.seed.items.empty()) recipe.seed = file.seed.items[0];
  return recipe;
}

template <class Item, class NameOf>
bool are_distinct_names(const List<Item>& list, NameOf name_of) {
  std::vector<std::string_view> names;
  names.reserve(list.items.size());
  for (const Item& item : list.items) names.emplace_back(std::invoke(name_of, item).bytes);
  std::sort(names.begin(), names.end());
  return names.empty() ||
         (!names.front().empty() && std::adjacent_find(names.begin(), names.end()) == names.end());
}

bool is_absent_or_finite(const List<double>& list, std::size_t size) {
  return list.items.empty() ||
         (list.items.size() == size && std::all_of(list.items.begin(), list.items.end(),
                                                   [](double x) { return std::isfinite(x); }));
}

bool has_fitting_names(const FileField& field) {
  const std::size_t names = field.names.items.size();
  switch (static_cast<FieldKind>(field.kind)) {
    case FieldKind::kNumber:
    case FieldKind::kFlag:
      return names == 0;
    case FieldKind::kChoice:
      return names > 0;
    case FieldKind::kSet:
      return names <= kMaxSetMembers;
  }
  return false;
}

void check(const FileHeader& file) {
  require(file.tick_rate >= 1 && file.tick_rate <= kMaxTickRate,
          "the tick rate isn't from 1 to 1,000,000");
  require(file.buttons.items.size() <= kMaxButtons && file.axes.items.size() <= kMaxAxes,
          "there are more than 32 buttons or 4 axes");
  require(!file.fields.items.empty() && file.fields.items.size() <= kMaxFields,
          "there must be from 1 to 1,024 fields");
  require(are_distinct_names(file.buttons, std::identity()) &&
              are_distinct_names(file.axes, std::identity()) &&
              are_distinct_names(file.params, &FileParam::key) &&
              are_distinct_names(file.fields, &FileField::name),
          "the name of a button, axis, parameter or field is empty or repeated");
  for (const FileField& field : file.fields.items) {
    require(has_fitting_names(field), "a field's kind is unknown, or doesn't fit its names");
  }
  for (const FileParam& param : file.params.items) {
    require(std::isfinite(param.value), "a parameter isn't finite");
  }
  require(is_absent_or_finite(file.recipe.spawn, 2) && is_absent_or_finite(file.recipe.goal, 4) &&
              file.recipe.seed.items.size() <= 1,
          "the spawn, goal or seed isn't valid");
}

void check_first_row(const Controls& controls, const std::vector<Field>& fields,
                     std::span<const double> row) {
  if (const auto i = find_invalid_field(Layout(controls, fields), row)) {
    throw Fault(describe_invalid_value(fields[*i], row[*i], 0));
  }
}

FileHeader read_file_header(const std::string& bytes) {
  std::istringstream stream(bytes);
  FileHeader file;
  require(stream.peek() == 1, "it isn't marked as little-endian");
  cereal::PortableBinaryInputArchive archive(stream);
  archive(file);
  require(stream.peek() == std::istringstream::traits_type::eof(), "it has bytes to spare");
  return file;
}

std::string write_file_header(const FileHeader& file) {
  std::ostringstream stream;
  cereal::PortableBinaryOutputArchive archive(stream);
  archive(file);
  std::string bytes = std::move(stream).str();
  require(bytes.size() <= kMaxHeaderBytes, "its names and parameters take more than 1 MB");
  return bytes;
}

}  // namespace

std::string describe_invalid_value(const Field& field, double value, std::uint64_t tick) {
  std::string values = "a flag is 0 or 1";
  if (field.kind != FieldKind::kFlag) {
    values = fmt::format("this {} has {} names", field.kind == FieldKind::kSet ? "set" : "choice",
                         field.names.size());
  }
  return fmt::format("field '{}' is {} on tick {}, but {}", field.name, format_number(value), tick,
                     values);
}

std::string encode_opening(const ReplayHeader& header, const std::vector<Field>& fields,
                           std::span<const double> first_row,
                           const std::filesystem::path& path) try {
  require(first_row.size() == fields.size(), "tick 0 must have one value for each field");
  FileHeader file{.game = {header.game},
                  .build = {header.build},
                  .tick_rate = header.tick_rate,
                  .revision = header.setup.revision,
                  .seed = header.setup.seed,
                  .buttons = to_file(header.controls.buttons),
                  .axes = to_file(header.controls.axes),
                  .recipe = to_file(relative_to(replay_base(path), header.recipe))};
  for (const auto& [key, value] : header.setup.params) file.params.items.push_back({{key}, value});
  for (std::size_t i = 0; i < fields.size(); ++i) {
    file.fields.items.push_back({.name = {fields[i].name},
                                 .kind = static_cast<std::uint8_t>(fields[i].kind),
                                 .names = to_file(fields[i].names),
                                 .first_value = first_row[i]});
  }
  check(file);
  check_first_row(header.controls, fields, first_row);
  return write_file_header(file);
} catch (const Fault& fault) {
  throw Error(path, fmt::format("can't be written: {}; fix what the game reports", fault.what()));
}

Opening decode_opening(const std::string& bytes, const std::filesystem::path& path) try {
  const FileHeader file = read_file_header(bytes);
  check(file);
  Opening opening{.header = {.game = file.game.bytes,
                             .tick_rate = file.tick_rate,
                             .controls = {from_file(file.buttons), from_file(file.axes)},
                             .setup = {.seed = file.seed, .revision = file.revision},
                             .recipe = resolved_from(replay_base(path), from_file(file.recipe)),
                             .build = file.build.bytes}};
  Params& params = opening.header.setup.params;
  for (const FileParam& param : file.params.items) {
    params.emplace_hint(params.end(), param.key.bytes, param.value);
  }
  for (const FileField& field : file.fields.items) {
    opening.fields.push_back(
        {field.name.bytes, static_cast<FieldKind>(field.kind), from_file(field.names)});
    opening.first_row.push_back(field.first_value);
  }
  check_first_row(opening.header.controls, opening.fields, opening.first_row);
  return opening;
} catch (const Fault& fault) {
  throw beyond_recovery(path, fmt::format("has a damaged header ({})", fault.what()));
}

}  // namespace surefoot::replays
