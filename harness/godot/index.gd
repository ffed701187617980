## The project's scripts and scenes, each parsed once, and what refers to what.
extends RefCounted

const SfFiles = preload("files.gd")
const SfSceneText = preload("scene_text.gd")
const SfSource = preload("source.gd")

static var _quoted_path: RegEx = RegEx.create_from_string(
	r'''(preload\s*\(\s*)?["']((?:uid://\w++)|[^"'\n]+?\.(?:gd|tscn|tres|scn|res))["']'''
)
static var _body: RegEx = RegEx.create_from_string(r"\n\[(?:sub_resource|node|resource)")
# A regex searches a long text several times faster than `String.contains`.
static var _built_in: RegEx = RegEx.create_from_string(SfSceneText.SOURCE_PROPERTY)
static var _scripts_by_file: Dictionary = {}
static var _sources: Dictionary = {}
static var _scenes: Dictionary = {}
static var _externals: Dictionary = {}
static var _bases: Dictionary = {}
static var _globals: Dictionary = {}
static var _used: Array[SfSource] = []


## The script with this path or built-in id, or null.
static func source(id: String) -> SfSource:
	if not _sources.has(id):
		_sources[id] = _read_source(id)
	return _sources[id]


static func scene(path: String) -> SfSceneText:
	if not _scenes.has(path):
		_scenes[path] = SfSceneText.new(path, SfFiles.read(path))
	return _scenes[path]


## The paths of a text scene's or resource's external resources, by id.
static func externals(path: String) -> Dictionary:
	if not _externals.has(path):
		var paths: Dictionary = {}
		for section: SfSceneText.SfSection in _head(path).externals:
			# The engine too believes the uid before the path.
			var file: String = SfFiles.resolve(section.attribute("uid"))
			if not SfFiles.exists(file):
				file = SfFiles.resolve(section.attribute("path"), path)
			paths[section.attribute("id")] = file
		_externals[path] = paths
	return _externals[path]


## What `ExtResource("1")` or `SubResource("1")` in the file `path` stands for: a path, or
## "PATH::ID". "" for any other value.
static func target(path: String, value: String) -> String:
	var id: String = value.get_slice("(", 1).get_slice(")", 0).strip_edges().replace('"', "")
	if value.begins_with("ExtResource("):
		return externals(path).get(id, "")
	return path + "::" + id if value.begins_with("SubResource(") else ""


## The files that a scene or resource needs to load.
static func dependencies(path: String) -> Array[String]:
	var found: Array[String] = []
	if SfFiles.is_binary_resource(path):
		found = SfFiles.binary_dependencies(path)
	elif SfFiles.is_text_resource(path):
		found.assign(externals(path).values())
	return found


## The scripts, scenes and resources that a script names in quotes.
static func mentions(script: SfSource, only_preloads: bool = false) -> Array[String]:
	var found: Array[String] = []
	for quoted: RegExMatch in _quoted_path.search_all(script.text):
		var in_comment: bool = script.code()[quoted.get_end() - 1] == " "
		if in_comment or (only_preloads and quoted.get_string(1).is_empty()):
			continue
		var path: String = SfFiles.resolve(quoted.get_string(2), script.path)
		if not SfFiles.exists(path):
			path = SfFiles.resolve(quoted.get_string(2))
		if SfFiles.exists(path):
			found.append(path)
	return found


## The script of a `class_name` or an autoload, or null.
static func global(name: String) -> SfSource:
	var path: String = _global_paths().get(name, "")
	if path.get_extension() == "tscn":
		var root: Array[SfSceneText.SfSection] = scene(path).nodes.slice(0, 1)
		path = "" if root.is_empty() else target(path, root[0].value("script"))
	return source(path)


## A script, then the script that it extends, and so on.
static func lineage(script: SfSource) -> Array[SfSource]:
	var chain: Array[SfSource] = []
	var next: SfSource = script
	while next != null and not next in chain:
		chain.append(next)
		if not _bases.has(next):
			var base: String = next.base()
			var quoted: bool = base.begins_with('"') or base.begins_with("'")
			var path: String = SfFiles.resolve(base.substr(1, base.length() - 2), next.path)
			_bases[next] = source(path) if quoted else global(base)
		next = _bases[next]
	return chain


## The game's scripts, built-in ones too: all outside addons/, and those inside that it uses.
static func scripts() -> Array[SfSource]:
	if _used.is_empty():
		var paths: Array[String] = SfFiles.list(["gd", "tscn", "tres"])
		var used: Dictionary = _reachable() if paths.any(_is_addon) else {}
		for path: String in paths:
			if used.has(path) or not _is_addon(path):
				_used.append_array(scripts_in(path))
	return _used


## The script that a file is, or those that are built into it.
static func scripts_in(path: String) -> Array[SfSource]:
	if not _scripts_by_file.has(path):
		_scripts_by_file[path] = _find_scripts(path)
	var found: Array[SfSource] = _scripts_by_file[path]
	return found.duplicate()


static func _find_scripts(path: String) -> Array[SfSource]:
	var ids: Array[String] = [path]
	if SfFiles.is_text_resource(path) and _built_in.search(SfFiles.read(path)) != null:
		for id: String in scene(path).internals:
			ids.append(path + "::" + id)
	var found: Array[SfSource] = []
	for id: String in ids:
		if source(id) != null:
			found.append(source(id))
	return found


# The part of a scene or resource that lists its external resources.
static func _head(path: String) -> SfSceneText:
	var text: String = SfFiles.read(path)
	var body: RegExMatch = _body.search(text)
	return SfSceneText.new(path, text if body == null else text.left(body.get_start()))


static func _read_source(id: String) -> SfSource:
	if not id.contains("::"):
		var is_script: bool = id.get_extension() == "gd" and SfFiles.exists(id)
		return SfSource.new(id, SfFiles.read(id)) if is_script else null
	var file: SfSceneText = scene(id.get_slice("::", 0))
	var section: SfSceneText.SfSection = file.internals.get(id.get_slice("::", 1))
	var span: Vector2i = Vector2i(-1, -1) if section == null else file.source_span(section)
	if span.x < 0:
		return null
	var escaped: String = file.text.substr(span.x, span.y - span.x)
	var script: SfSource = SfSource.new(id, SfSceneText.unescape(escaped))
	script.first_line = SfFiles.line_at(file.text, span.x)
	return script


static func _global_paths() -> Dictionary:
	if _globals.is_empty():
		_globals = SfFiles.autoloads()
		for entry: Dictionary in ProjectSettings.get_global_class_list():
			_globals[str(entry["class"])] = entry["path"]
	return _globals


static func _is_addon(path: String) -> bool:
	return path.begins_with("res://addons/")


# Scripts aren't roots, or a folder of unit tests would bring in its whole framework.
static func _reachable() -> Dictionary:
	var pending: Array[String] = []
	pending.assign(SfFiles.autoloads().values())
	for path: String in SfFiles.list(["tscn", "scn", "tres"]):
		if not _is_addon(path):
			pending.append(path)
	var class_names: RegEx = RegEx.create_from_string(r"\b[A-Z]\w++")
	var seen: Dictionary = {}
	while not pending.is_empty():
		var path: String = pending.pop_back()
		if seen.has(path):
			continue
		seen[path] = true
		pending.append_array(dependencies(path))
		for script: SfSource in scripts_in(path):
			pending.append_array(mentions(script))
			for word: RegExMatch in class_names.search_all(script.code()):
				if _global_paths().has(word.get_string()):
					pending.append(_globals[word.get_string()])
	return seen
