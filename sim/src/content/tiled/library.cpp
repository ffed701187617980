#include "content/tiled/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "content/tiled/placement.hpp"

namespace surefoot::tiled {

namespace fs = std::filesystem;

void Library::add_tileset(const Node& node, const fs::path& folder, Tilesets& tilesets) {
  const auto first_gid = static_cast<std::uint32_t>(node.integer("firstgid", 1, kIdBits));
  // An empty tileset shares its first gid with the next, so the later one wins.
  if (node.text("source").empty()) {
    tilesets[first_gid] = std::make_shared<const Tileset>(read_tileset(node, warnings_));
    return;
  }
  File& file = find(node, "source", folder, "tileset");
  if (!file.as_tileset) {
    const std::unique_ptr<Node> root = open(file, "tileset");
    if (root->field("source")) {
      throw Error(root->place(), "tilesets can't include each other; name the last one in the map");
    }
    file.as_tileset = std::make_shared<const Tileset>(read_tileset(*root, warnings_));
  }
  tilesets[first_gid] = file.as_tileset;
}

const Object& Library::template_of(const Node& node, const fs::path& folder) {
  File& file = find(node, "template", folder, "template");
  if (file.as_template) return file.as_template->object;

  const std::unique_ptr<Node> root = open(file, "template");
  const std::unique_ptr<Node> object = root->child("object");
  if (!object) throw Error(root->place(), "the template has no object; save it again in Tiled");
  if (!object->text("template").empty()) {
    throw Error(object->place(),
                fmt::format("templates can't include each other, as their nesting limit is one; "
                            "detach this one from '{}'",
                            object->text("template")));
  }
  auto result = std::make_unique<Template>();
  if (const std::unique_ptr<Node> tileset = root->child("tileset")) {
    add_tileset(*tileset, file.path.parent_path(), result->tilesets);
  }
  result->object = read_object(*object, {}, result->tilesets);
  file.as_template = std::move(result);
  return file.as_template->object;
}

Library::File& Library::find(const Node& node, const char* key, const fs::path& folder,
                             std::string_view kind) {
  std::string name = node.text(key);
  File*& known = by_spelling_[folder.native() + '\0' + name];
  if (known != nullptr) return *known;

  std::ranges::replace(name, '\\', '/');
  // Tiled drops `..` without following links.
  fs::path path = (folder / name).lexically_normal();
  std::error_code failure;
  if (!fs::exists(path, failure) && fs::exists(folder / name, failure)) path = folder / name;
  const fs::path real_path = fs::canonical(path, failure);
  if (failure || !fs::is_regular_file(real_path, failure)) {
    throw Error(node.place(),
                fmt::format("the {} '{}' can't be read: {}; check the path", kind, path.string(),
                            failure ? failure.message() : "it isn't a regular file"));
  }
  known = &by_real_path_.try_emplace(real_path.native(), File{.path = path}).first->second;
  return *known;
}

std::unique_ptr<Node> Library::open(const File& file, std::string_view kind) {
  std::error_code unknown_size;
  if (const std::uintmax_t size = fs::file_size(file.path, unknown_size); !unknown_size) {
    limits_.add_bytes(size, file.path.string());
  }
  std::unique_ptr<Node> root = parse(read_text_file(file.path), file.path);
  check_kind(*root, kind);
  return root;
}

}  // namespace surefoot::tiled
