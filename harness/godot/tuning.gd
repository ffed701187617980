## The game's tuning: its numeric and boolean constants and exports, and the project's gravity.
extends RefCounted

const SfConstants = preload("constants.gd")
const SfExact = preload("exact.gd")
const SfFiles = preload("files.gd")
const SfIndex = preload("index.gd")
const SfInstances = preload("instances.gd")
const SfSceneText = preload("scene_text.gd")
const SfSource = preload("source.gd")

const GRAVITY_KEY: String = "physics.gravity"


## One tuning value in one level.
class SfParam:
	extends RefCounted
	var key: String
	## The value in force: a float, an int or a bool.
	var value: Variant
	## The type that its variable is held to, or "" if an edit may change that.
	var type: String
	## Null for the gravity.
	var declaration: SfSource.SfDeclaration
	## Whether its value is worked out from other constants.
	var derived: bool = false
	## Why no edit that is known would change it, or "". Its `value` may then be wrong too.
	var obstacle: String
	## The sections that override an export, the one in force first.
	var overrides: Array[SfSceneText.SfSection] = []
	## The files that make the instance whose export this is.
	var files: Array[String] = []


## The `player` setting. Of several instances of a script, that node's values count.
static var player: String = ""

# Read before the overlay can change it.
static var _gravity: Variant = ProjectSettings.get_setting(SfConstants.GRAVITY)
static var _not_in_key: RegEx = RegEx.create_from_string("[^a-z0-9_./-]")
static var _levels: Dictionary = {}


## The protocol's params, with the values in force in that level.
static func describe(scene_path: String) -> Array[Dictionary]:
	var described: Array[Dictionary] = []
	for param: SfParam in params(scene_path):
		var number: float = type_convert(param.value, TYPE_FLOAT)
		var kind: String = "integer" if param.type == "int" else "number"
		var entry: Dictionary = {
			"key": param.key,
			"kind": "flag" if param.value is bool else kind,
			"value": SfExact.encode(number),
			"place": place(param),
		}
		if param.derived:
			entry["derived"] = true
		if param.declaration != null:
			entry["doc"] = SfIndex.source(param.declaration.source_id).doc(param.declaration)
		if not param.obstacle.is_empty():
			entry["doc"] = "Only the script's default is shown, since %s." % param.obstacle
		described.append(entry)
	return described


## The gravity comes first, then each script's values in the order of its text.
static func params(scene_path: String) -> Array[SfParam]:
	var level: String = SfFiles.resolve(scene_path)
	if not _levels.has([level, player]):
		_levels[[level, player]] = _collect(level)
	return _levels[[level, player]]


static func _collect(level: String) -> Array[SfParam]:
	var gravity: SfParam = SfParam.new()
	gravity.key = GRAVITY_KEY
	gravity.value = _gravity
	var found: Array[SfParam] = [gravity]
	var constants: SfConstants = SfConstants.new(_gravity)
	var instances: SfInstances = SfInstances.new(level, player)
	var by_script: Dictionary = {}
	for script: SfSource in SfIndex.scripts():
		var own: Array[SfParam] = []
		for declaration: SfSource.SfDeclaration in script.declarations():
			var param: SfParam = _param(declaration, constants, instances.layers(script))
			if param != null:
				own.append(param)
		if not own.is_empty():
			by_script[script] = own
	var taken: Dictionary = {GRAVITY_KEY: true}
	var stems: Dictionary = _stems(by_script.keys())
	for script: SfSource in by_script:
		var own: Array[SfParam] = by_script[script]
		var stem: String = stems[script]
		_name(own, stem, taken)
		for param: SfParam in own:
			if param.declaration.exported and instances.unreadable.has(script):
				param.obstacle = "its value is in a binary file. Save that as .tscn or .tres"
		found.append_array(own)
	return found


# Null for what isn't a number or a flag.
static func _param(
	declaration: SfSource.SfDeclaration,
	constants: SfConstants,
	layers: Array[SfSceneText.SfSection]
) -> SfParam:
	if not declaration.type in ["", "Variant", "float", "int", "bool"]:
		return null
	var param: SfParam = SfParam.new()
	param.declaration = declaration
	param.value = constants.value(declaration)
	param.type = declaration.type.trim_prefix("Variant")
	if declaration.exported and declaration.inferred:
		param.type = type_string(typeof(param.value))
		if not SfConstants.is_scalar(param.value):
			return null
	if declaration.exported and declaration.scope.is_empty():
		for section: SfSceneText.SfSection in layers:
			param.files.append(section.path)
			var text: String = section.value(declaration.name).strip_edges()
			# The editor writes null for an export that it has lost, and the engine ignores it.
			if text in ["", "null"]:
				continue
			if param.overrides.is_empty():
				if not (text.is_valid_float() or text in ["true", "false"]):
					param.obstacle = "%s doesn't give it a finite number" % section.path
					break
				param.value = SfConstants.as_type(str_to_var(text), param.type)
			param.overrides.append(section)
	param.derived = param.overrides.is_empty() and constants.derived.has(declaration)
	if not SfConstants.is_scalar(param.value):
		return null
	# A float64 must hold it exactly.
	var number: float = type_convert(param.value, TYPE_FLOAT)
	var fits: bool = absf(number) < 2.0 ** 53 if param.value is int else is_finite(number)
	return param if fits else null


# Each script's file stem, or else as much of its path as tells it from the others.
static func _stems(scripts: Array) -> Dictionary:
	var choices: Dictionary = {}
	var users: Dictionary = {}
	for script: SfSource in scripts:
		var path: String = _slug(script.path.trim_prefix("res://"))
		var names: Array[String] = []
		for name: String in [
			path.get_file().get_basename(),
			path.get_basename(),
			path,
			_slug(script.id.trim_prefix("res://").replace("::", ".")),
		]:
			if not name in names:
				names.append(name)
				users[name] = users.get(name, 0) + 1
		choices[script] = names
	var stems: Dictionary = {}
	for script: SfSource in scripts:
		var names: Array[String] = choices[script]
		# The path of a script in the top folder is its stem, so it keeps that.
		var on_top: bool = script.id == script.path and script.path.get_base_dir() == "res://"
		for name: String in names:
			stems[script] = name
			if users[name] == 1 or on_top:
				break
	return stems


# Where names clash in one script, exports go before constants, and those before inner ones.
static func _name(own: Array[SfParam], stem: String, taken: Dictionary) -> void:
	for turn: String in ["export", "const", "inner"]:
		for param: SfParam in own:
			var declaration: SfSource.SfDeclaration = param.declaration
			var scope: String = _slug(".".join(declaration.scope))
			var qualifier: String = "export" if declaration.exported else "const"
			if turn != (qualifier if scope.is_empty() else "inner"):
				continue
			var name: String = _slug(declaration.name)
			param.key = stem + "." + name
			if taken.has(param.key):
				param.key = "%s.%s.%s" % [stem, qualifier if scope.is_empty() else scope, name]
			while taken.has(param.key):
				param.key += "_"
			taken[param.key] = true


static func _slug(text: String) -> String:
	return _not_in_key.sub(text.to_lower(), "_", true)


static func place(param: SfParam) -> String:
	if param.declaration == null:
		for path: String in ["res://override.cfg", "res://project.godot"]:
			var at: int = SfFiles.read(path).find("\n2d/default_gravity=")
			if at >= 0:
				return "%s:%d" % [path, SfFiles.line_at(SfFiles.read(path), at + 1)]
		return "res://project.godot"
	if param.overrides.is_empty():
		return SfIndex.source(param.declaration.source_id).place(param.declaration.offset)
	var section: SfSceneText.SfSection = param.overrides[0]
	var offset: int = section.offset + section.find(param.declaration.name)
	return "%s:%d" % [section.path, SfFiles.line_at(SfFiles.read(section.path), offset)]
