## Questions about the text of the game's scripts and scenes. Nothing here loads or runs them.
extends RefCounted

const SfProject = preload("project.gd")

static var _texts: Dictionary = {}
static var _comment: RegEx = RegEx.create_from_string("(?m)^[ \\t]*#.*$")
static var _separator: RegEx = RegEx.create_from_string("[^a-z]+")


## A file's text. A script's comes without its comment lines.
static func text(path: String) -> String:
	if not _texts.has(path):
		var is_script: bool = path.get_extension() == "gd"
		var readable: bool = is_script or path.get_extension() == "tscn"
		var found: String = ""
		if readable and FileAccess.file_exists(path):
			found = FileAccess.get_file_as_string(path)
		_texts[path] = _comment.sub(found, "", true) if is_script else found
	return _texts[path]


## The text of an object's script, and of the scripts that it extends.
static func of(object: Object) -> String:
	var all: String = ""
	var script: Script = object.get_script()
	while script != null:
		all += _comment.sub(script.source_code, "", true) + "\n"
		script = script.get_base_script()
	return all


static func is_addon(path: String) -> bool:
	return path.begins_with("res://addons/")


## The scripts and scenes that aren't add-ons. Scenes count because they can hold scripts.
static func own_files() -> Array[String]:
	var paths: Array[String] = []
	for path: String in SfProject.script_paths() + SfProject.scene_paths():
		if not is_addon(path):
			paths.append(path)
	return paths


## The first of the game's own files in which `pattern` occurs, or "".
static func file_with(pattern: String) -> String:
	var regex: RegEx = RegEx.create_from_string(pattern)
	for path: String in own_files():
		if regex.search(text(path)) != null:
			return path
	return ""


## What the first group of `pattern` matches in `paths`, sorted and without repeats.
static func captures(pattern: String, paths: Array[String]) -> Array[String]:
	var regex: RegEx = RegEx.create_from_string(pattern)
	var found: Array[String] = []
	for path: String in paths:
		for occurrence: RegExMatch in regex.search_all(text(path)):
			if not found.has(occurrence.get_string(1)):
				found.append(occurrence.get_string(1))
	found.sort()
	return found


static func has(source: String, pattern: String) -> bool:
	return RegEx.create_from_string(pattern).search(source) != null


## The lower-case words of a name: "KillZone2" gives "kill" and "zone".
static func words(name: String) -> PackedStringArray:
	return _separator.sub(name.to_snake_case(), " ", true).split(" ", false)


static func main_scene() -> String:
	return SfProject.resolve(str(ProjectSettings.get_setting("application/run/main_scene", "")))
