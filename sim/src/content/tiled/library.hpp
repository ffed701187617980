#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "content/maps/limits.hpp"
#include "content/tiled/object.hpp"

namespace surefoot::tiled {

/// The tilesets and templates that a map names. Each file is read once, however it is spelt.
/// `folder` is that of the file which holds `node`.
class Library {
 public:
  Library(MapLimits& limits, Warnings& warnings) : limits_(limits), warnings_(warnings) {}

  /// Adds the tileset that `node` holds or names.
  void add_tileset(const Node& node, const std::filesystem::path& folder, Tilesets& tilesets);

  /// The object of the template that `node` names, which lives as long as the library.
  [[nodiscard]] const Object& template_of(const Node& node, const std::filesystem::path& folder);

 private:
  struct Template {
    Tilesets tilesets;
    Object object;
  };
  struct File {
    /// As messages name it.
    std::filesystem::path path;
    std::shared_ptr<const Tileset> as_tileset{};
    std::unique_ptr<const Template> as_template{};
  };

  File& find(const Node& node, const char* key, const std::filesystem::path& folder,
             std::string_view kind);
  std::unique_ptr<Node> open(const File& file, std::string_view kind);

  MapLimits& limits_;
  Warnings& warnings_;
  std::map<std::string, File> by_real_path_;
  std::map<std::string, File*> by_spelling_;
};

}  // namespace surefoot::tiled
