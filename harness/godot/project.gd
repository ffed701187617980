## What the driver asks about the project as a whole.
extends RefCounted

const SfFiles = preload("files.gd")
const SfIndex = preload("index.gd")
const SfSceneText = preload("scene_text.gd")
const SfSource = preload("source.gd")
const SfTuning = preload("tuning.gd")

static var _problems: Dictionary = {}


## The game's .gd files, sorted: all outside addons/, and those inside that it uses.
static func script_paths() -> PackedStringArray:
	var paths: Array[String] = []
	for script: SfSource in SfIndex.scripts():
		if script.id == script.path:
			paths.append(script.path)
	return PackedStringArray(paths)


## The scenes outside addons/, sorted.
static func scene_paths() -> PackedStringArray:
	var paths: Array[String] = []
	for path: String in SfFiles.list(["tscn", "scn"]):
		if not path.begins_with("res://addons/"):
			paths.append(path)
	return PackedStringArray(paths)


## The res:// path of a uid or a path. "" for an unknown uid.
static func resolve(path: String) -> String:
	return SfFiles.resolve(path)


## Why a level can't be played, or "" if it loads with all that it instances, their scripts and the
## autoloads. Scripts compile only once the autoloads are registered, so `_init` is too early.
static func load_problem(scene_path: String) -> String:
	if not _problems.has(scene_path):
		_problems[scene_path] = _level_problem(scene_path)
	return _problems[scene_path]


## A hash of a scene and of the scenes and resources that it uses. Scripts, tuning values, line ends
## and imported assets such as images don't count.
static func digest(scene_path: String) -> String:
	var tuned: Dictionary = {}
	for param: SfTuning.SfParam in SfTuning.params(scene_path):
		for section: SfSceneText.SfSection in param.overrides:
			var offset: int = section.offset + section.find(param.declaration.name)
			tuned[section.path] = tuned.get(section.path, []) + [offset]
	var paths: Array[String] = [SfFiles.resolve(scene_path)]
	var hashes: String = ""
	var next: int = 0
	while next < paths.size():
		var path: String = paths[next]
		next += 1
		if SfFiles.is_text_resource(path):
			var offsets: Array = tuned.get(path, [])
			hashes += _layout(SfIndex.scene(path), offsets).sha256_text()
		elif SfFiles.is_binary_resource(path):
			hashes += FileAccess.get_sha256(SfFiles.on_disk(path))
		elif path.get_extension() in ["tmx", "tmj", "ldtk", "json"]:
			hashes += SfFiles.read(path).sha256_text()
		for dependency: String in SfIndex.dependencies(path):
			if not dependency in paths:
				paths.append(dependency)
	return hashes.sha256_text().left(16)


static func _level_problem(scene_path: String) -> String:
	var level: String = SfFiles.resolve(scene_path)
	if not ResourceLoader.exists(level):
		return "there is no scene %s" % scene_path
	var seen: Dictionary = {}
	var autoloads: Dictionary = SfFiles.autoloads()
	for name: String in autoloads:
		var path: String = autoloads[name]
		var problem: String = _problem(path, "the autoload " + name, seen)
		if not problem.is_empty():
			return problem
	var level_problem: String = _problem(level, "the level", seen)
	if level_problem.is_empty() and not load(level) is PackedScene:
		return "the scene %s fails to load" % level
	return level_problem


# What a file needs is tried first, so that the message names the cause and not its victim.
static func _problem(path: String, user: String, seen: Dictionary) -> String:
	if seen.has(path):
		return ""
	seen[path] = true
	if path.get_extension() == "cs" and not ClassDB.class_exists("CSharpScript"):
		return "%s needs the C# script %s, which this engine can't run" % [user, path]
	if not SfFiles.exists(path) and not ResourceLoader.exists(path):
		return "%s needs %s, which doesn't exist" % [user, path if path else "a file"]
	var scripts: Array[SfSource] = SfIndex.scripts_in(path)
	var needs: Array[String] = SfIndex.dependencies(path)
	for script: SfSource in scripts:
		needs.append_array(SfIndex.mentions(script, true))
		for ancestor: SfSource in SfIndex.lineage(script):
			needs.append(ancestor.path)
	for need: String in needs:
		var problem: String = _problem(need, path, seen)
		if not problem.is_empty():
			return problem
	if scripts.is_empty() and not SfFiles.is_text_resource(path):
		return ""
	# While it is held, it is loaded only once, and its built-in scripts can be found by their ids.
	seen[path] = load(path)
	if seen[path] == null:
		return "%s fails to load" % path
	for script: SfSource in scripts:
		var loaded: Script = load(script.id) if ResourceLoader.has_cached(script.id) else null
		if loaded != null and not loaded.can_instantiate():
			return "the script %s doesn't compile" % script.id
	return ""


# A scene's text without its first line, its built-in scripts and the lines at `offsets`.
static func _layout(scene: SfSceneText, offsets: Array) -> String:
	var text: String = scene.text + "\n"
	var cuts: Array[Vector2i] = [Vector2i(0, text.find("\n"))]
	for offset: int in offsets:
		cuts.append(Vector2i(text.rfind("\n", offset), text.find("\n", offset)))
	for section: SfSceneText.SfSection in scene.internals.values():
		if section.attribute("type") == "GDScript":
			cuts.append(scene.source_span(section))
	cuts.sort()
	var kept: String = ""
	var done: int = 0
	for cut: Vector2i in cuts:
		if cut.x >= done:
			kept += text.substr(done, cut.x - done)
			done = cut.y
	# The editor adds these ids to old files when it saves them.
	var ids: RegEx = RegEx.create_from_string(r' (?:uid="[^"]*"|unique_id=\d+)')
	return ids.sub(kept + text.substr(done), "", true).strip_edges()
