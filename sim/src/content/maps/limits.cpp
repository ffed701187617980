#include "content/maps/limits.hpp"

#include <fmt/core.h>

namespace surefoot {

void MapLimit::refuse(const std::string& place) const {
  throw Error(place, fmt::format("the level is over the limit of {}; split it up", in_words));
}

std::string MapLimits::read_text(const std::filesystem::path& path) {
  std::error_code unknown_size;
  const std::uintmax_t size = std::filesystem::file_size(path, unknown_size);
  if (!unknown_size) bytes.add(size, path.string());
  return read_text_file(path);
}

std::size_t bytes_in(const Labels& labels) {
  constexpr std::size_t kTreeNode = 4 * sizeof(void*);
  std::size_t bytes = labels.name.size();
  for (const std::string& name : labels.classes) bytes += sizeof(std::string) + name.size();
  for (const auto& property : labels.properties) {
    bytes += kTreeNode + sizeof(property) + property.first.size() + property.second.size();
  }
  for (const std::string& name : labels.references) {
    bytes += kTreeNode + sizeof(std::string) + name.size();
  }
  return bytes;
}

std::size_t bytes_in(const Shape& shape) { return shape.points.size() * sizeof(Vec2); }

std::size_t bytes_in(const std::vector<TileShape>& shapes) {
  std::size_t bytes = 0;
  for (const TileShape& part : shapes) {
    bytes += sizeof(part) + bytes_in(part.labels) + bytes_in(part.shape);
  }
  return bytes;
}

std::size_t bytes_in(const Tile& tile) {
  return 2 * sizeof(tile) + bytes_in(tile.labels) + bytes_in(tile.shapes);
}

}  // namespace surefoot
