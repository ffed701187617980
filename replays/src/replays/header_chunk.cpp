#include "replays/header_chunk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cereal/archives/portable_binary.hpp>
#include <cmath>
#include <functional>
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

struct FileField : Field {
  double first_value = 0;
};

// A header as the file holds it. What is optional is a list that may be empty.
struct FileHeader {
  std::string game{};
  std::string build{};
  std::int32_t tick_rate = 0;
  std::uint32_t revision = 0;
  std::uint64_t seed = 0;
  Controls controls{};
  std::vector<std::pair<std::string, double>> params{};
  std::string level{};
  std::string tuning{};
  Layer settings{};
  std::vector<double> spawn{};
  std::vector<double> goal{};
  std::vector<std::uint64_t> given_seed{};
  std::vector<FileField> fields{};
};

// The layout of format version 1, for reading and for writing. It changes only with the version.
template <class Archive, class Item>
void transfer(Archive& archive, Item& item) {
  const auto each = [&](auto&... parts) { (transfer(archive, parts), ...); };
  if constexpr (std::is_same_v<Item, FileHeader>) {
    each(item.game, item.build, item.tick_rate, item.revision, item.seed, item.controls.buttons,
         item.controls.axes, item.params, item.level, item.tuning, item.settings, item.spawn,
         item.goal, item.given_seed, item.fields);
  } else if constexpr (std::is_same_v<Item, FileField>) {
    each(item.name, item.kind, item.names, item.first_value);
  } else if constexpr (std::is_same_v<Item, Setting>) {
    each(item.key, item.value);
  } else if constexpr (std::is_same_v<Item, std::pair<std::string, double>>) {
    each(item.first, item.second);
  } else if constexpr (std::is_scalar_v<Item>) {
    archive(cereal::binary_data(&item, sizeof item));
  } else {
    // cereal's own containers allocate whatever length a file claims. These count in 16 bits.
    require(item.size() <= UINT16_MAX, "a name or a list is longer than 65,535");
    auto size = static_cast<std::uint16_t>(item.size());
    archive(size);
    item.resize(size);
    if constexpr (std::is_same_v<Item, std::string>) {
      archive(cereal::binary_data(item.data(), item.size()));
    } else {
      for (auto& element : item) each(element);
    }
  }
}

template <class Item, class NameOf>
bool are_distinct_names(const std::vector<Item>& items, NameOf name_of) {
  std::vector<std::string_view> names{""};  // An empty name then counts as a repeat.
  for (const Item& item : items) names.emplace_back(std::invoke(name_of, item));
  std::ranges::sort(names);
  return std::ranges::adjacent_find(names) == names.end();
}

bool is_absent_or_finite(const std::vector<double>& list, std::size_t size) {
  return list.empty() || (list.size() == size &&
                          std::ranges::all_of(list, [](double x) { return std::isfinite(x); }));
}

bool has_fitting_names(const FileField& field) {
  const std::size_t names = field.names.size();
  switch (field.kind) {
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
  require(file.controls.buttons.size() <= kMaxButtons && file.controls.axes.size() <= kMaxAxes,
          "there are more than 32 buttons or 4 axes");
  require(!file.fields.empty() && file.fields.size() <= kMaxFields,
          "there must be from 1 to 1,024 fields");
  require(are_distinct_names(file.controls.buttons, std::identity()) &&
              are_distinct_names(file.controls.axes, std::identity()) &&
              are_distinct_names(file.params, &std::pair<std::string, double>::first) &&
              are_distinct_names(file.fields, &FileField::name),
          "the name of a button, axis, parameter or field is empty or repeated");
  for (const FileField& field : file.fields) {
    require(has_fitting_names(field), "a field's kind is unknown, or doesn't fit its names");
  }
  for (const auto& [key, value] : file.params) {
    require(std::isfinite(value), "a parameter isn't finite");
  }
  require(is_absent_or_finite(file.spawn, 2) && is_absent_or_finite(file.goal, 4) &&
              file.given_seed.size() <= 1,
          "the spawn, goal or seed isn't valid");
}

void check_first_row(const Controls& controls, const std::vector<Field>& fields,
                     std::span<const double> row) {
  if (const auto i = find_invalid_field(Layout(controls, fields), row)) {
    throw Fault(describe_invalid_value(fields[*i], row[*i], 0));
  }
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

std::string encode_header(const ReplayHeader& header, const std::vector<Field>& fields,
                          std::span<const double> first_row,
                          const std::filesystem::path& path) try {
  require(first_row.size() == fields.size(), "tick 0 must have one value for each field");
  const Recipe recipe = relative_to(replay_base(path), header.recipe);
  FileHeader file{.game = header.game,
                  .build = header.build,
                  .tick_rate = header.tick_rate,
                  .revision = header.setup.revision,
                  .seed = header.setup.seed,
                  .controls = header.controls,
                  .params = {header.setup.params.begin(), header.setup.params.end()},
                  .level = level_text(recipe.level),
                  .tuning = recipe.tuning,
                  .settings = recipe.settings};
  if (const auto& spawn = recipe.spawn) file.spawn = {spawn->x, spawn->y};
  if (const auto& goal = recipe.goal)
    file.goal = {goal->left, goal->top, goal->right, goal->bottom};
  if (recipe.seed) file.given_seed = {*recipe.seed};
  for (std::size_t i = 0; i < fields.size(); ++i) file.fields.push_back({fields[i], first_row[i]});
  check(file);
  check_first_row(header.controls, fields, first_row);

  std::ostringstream stream;
  cereal::PortableBinaryOutputArchive archive(stream);
  transfer(archive, file);
  require(stream.str().size() <= kMaxHeaderBytes, "its names and parameters take more than 1 MB");
  return std::move(stream).str();
} catch (const Fault& fault) {
  throw Error(path, fmt::format("can't be written: {}; fix what the game reports", fault.what()));
}

HeaderChunk decode_header(const std::string& bytes, const std::filesystem::path& path) try {
  std::istringstream stream(bytes);
  require(stream.peek() == 1, "it isn't marked as little-endian");
  cereal::PortableBinaryInputArchive archive(stream);
  FileHeader file;
  transfer(archive, file);
  require(stream.peek() == std::istringstream::traits_type::eof(), "it has bytes to spare");
  check(file);

  Recipe recipe{.level = file.level, .tuning = file.tuning, .settings = file.settings};
  if (const auto& v = file.spawn; !v.empty()) recipe.spawn = Vec2{v[0], v[1]};
  if (const auto& v = file.goal; !v.empty()) recipe.goal = Rect{v[0], v[1], v[2], v[3]};
  if (!file.given_seed.empty()) recipe.seed = file.given_seed[0];
  HeaderChunk chunk{.header = {.game = file.game,
                               .tick_rate = file.tick_rate,
                               .controls = file.controls,
                               .setup = {.params = {file.params.begin(), file.params.end()},
                                         .seed = file.seed,
                                         .revision = file.revision},
                               .recipe = resolved_from(replay_base(path), std::move(recipe)),
                               .build = file.build},
                    .fields = {file.fields.begin(), file.fields.end()}};
  for (const FileField& field : file.fields) chunk.first_row.push_back(field.first_value);
  check_first_row(file.controls, chunk.fields, chunk.first_row);
  return chunk;
} catch (const Fault& fault) {
  throw unrecoverable(path, fmt::format("has a damaged header ({})", fault.what()));
}

}  // namespace surefoot::replays
