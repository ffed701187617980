## The project's files as they are on disk. Nothing here loads a resource, or sees the overlay.
extends RefCounted

const LISTED: Array[String] = ["gd", "cs", "tscn", "scn", "tres"]

static var _root: String = ProjectSettings.globalize_path("res://")
static var _paths: Array[String] = []
static var _texts: Dictionary = {}


## The scripts, scenes and text resources with one of these extensions, sorted.
static func list(extensions: Array[String]) -> Array[String]:
	if _paths.is_empty():
		_walk("")
		_paths.sort()
	var found: Array[String] = []
	for path: String in _paths:
		if path.get_extension() in extensions:
			found.append(path)
	return found


static func exists(path: String) -> bool:
	return path.begins_with("res://") and FileAccess.file_exists(on_disk(path))


static func on_disk(path: String) -> String:
	return _root.path_join(path.trim_prefix("res://"))


## A file's text with LF line ends and no BOM, or "" if there is no such file.
static func read(path: String) -> String:
	if not _texts.has(path):
		var text: String = FileAccess.get_file_as_string(on_disk(path)) if exists(path) else ""
		_texts[path] = text.replace("\r\n", "\n")
	return _texts[path]


## Turns a uid, or a path relative to the file `from`, into a res:// path. "" for an unknown uid.
static func resolve(path: String, from: String = "res://") -> String:
	if path.begins_with("uid://"):
		var id: int = ResourceUID.text_to_id(path)
		return ResourceUID.get_id_path(id) if ResourceUID.has_id(id) else ""
	if path.is_empty():
		return ""
	var whole: String = path if path.is_absolute_path() else from.get_base_dir().path_join(path)
	return whole.simplify_path()


## The autoloads' paths by name, in the order in which they load.
static func autoloads() -> Dictionary:
	var found: Dictionary = {}
	for property: Dictionary in ProjectSettings.get_property_list():
		var setting: String = property["name"]
		if setting.begins_with("autoload/"):
			var path: String = str(ProjectSettings.get_setting(setting)).trim_prefix("*")
			found[setting.trim_prefix("autoload/")] = resolve(path)
	return found


## What a binary scene or resource refers to.
static func binary_dependencies(path: String) -> Array[String]:
	var found: Array[String] = []
	if exists(path):
		# Each is a path, or "uid::type::path".
		for entry: String in ResourceLoader.get_dependencies(path):
			var target: String = resolve(entry.get_slice("::", 0), path)
			found.append(target if exists(target) else entry.get_slice("::", 2))
	return found


static func is_text_resource(path: String) -> bool:
	return path.get_extension() in ["tscn", "tres"]


static func is_binary_resource(path: String) -> bool:
	return path.get_extension() in ["scn", "res"]


## The number of the line, from 1, that holds the character at `offset`.
static func line_at(text: String, offset: int) -> int:
	return 1 + (text.count("\n", 0, offset) if offset > 0 else 0)


static func _walk(folder: String) -> void:
	var directory: DirAccess = DirAccess.open(_root.path_join(folder))
	if directory == null or directory.file_exists(".gdignore"):
		return
	# The editor too leaves out a project inside another.
	if not folder.is_empty() and directory.file_exists("project.godot"):
		return
	for file: String in directory.get_files():
		if file.get_extension() in LISTED:
			_paths.append("res://" + folder + file)
	for child: String in directory.get_directories():
		if not child.begins_with("."):
			_walk(folder + child + "/")
