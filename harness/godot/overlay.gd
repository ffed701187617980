## Lays rewritten scripts and scenes over the project, in this process only.
##
## The engine compiles and loads them as it would after a real edit, so a tuning value gives the
## same bits, also in the constants that are derived from it.
extends RefCounted

const SfClock = preload("clock.gd")
const SfConstants = preload("constants.gd")
const SfEdits = preload("edits.gd")
const SfExact = preload("exact.gd")
const SfIndex = preload("index.gd")
const SfLiteral = preload("literal.gd")
const SfSceneText = preload("scene_text.gd")
const SfSource = preload("source.gd")
const SfTaming = preload("taming.gd")
const SfTuning = preload("tuning.gd")


## What it takes to give one level a tuning.
class SfPlan:
	extends RefCounted
	var edits: SfEdits = SfEdits.new()
	var gravity: Variant
	var error: String
	## The new value of each export that changes, by its param.
	var exports: Dictionary = {}


## The files that the tuning alone changes.
static var _tuned: Dictionary = {}
static var _fitting: Dictionary = {}
## The plan's `exports`, for each level.
static var _exports: Dictionary = {}


## Applies `params`, exact numbers by key; a derived constant that it lacks follows the others.
## Gives an error's text, or "". Call it once, before any of the game's scripts or scenes loads.
static func mount(params: Dictionary, scene_path: String) -> String:
	var plan: SfPlan = _plan(params, scene_path)
	if not plan.error.is_empty():
		return plan.error
	_tuned = plan.edits.files()
	_fitting[scene_path] = true
	_exports[scene_path] = plan.exports
	ProjectSettings.set_setting(SfConstants.GRAVITY, plan.gravity)
	SfTaming.rewrite(plan.edits)
	var files: Dictionary = plan.edits.files()
	var folder: String = OS.get_environment("SUREFOOT_SCRATCH")
	if files.is_empty() or (not folder.is_empty() and _load_pack(files, folder)):
		return ""
	return "can't write the tuned scripts and scenes to the temporary folder '%s'" % folder


## Seeds the generators and restarts the clocks. Call it before anything of a run is instanced.
static func reset(run_seed: int) -> void:
	SfClock.reset(run_seed)


## Whether the mounted overlay also gives another level the same `params`.
static func fits(params: Dictionary, scene_path: String) -> bool:
	if not _fitting.has(scene_path):
		var plan: SfPlan = _plan(params, scene_path)
		_fitting[scene_path] = plan.error.is_empty() and plan.edits.files() == _tuned
		_exports[scene_path] = plan.exports
	return _fitting[scene_path]


## The files don't always tell which scene a script will spawn the player from. Gives an error if
## a value was set on another instance and the player doesn't have it, or "".
static func problem_with(player: Node, scene_path: String) -> String:
	var script: Script = player.get_script()
	var exports: Dictionary = _exports.get(scene_path, {})
	if script == null or exports.is_empty():
		return ""
	var is_part: bool = player.scene_file_path.is_empty() and player.owner != null
	var file: String = (player.owner if is_part else player).scene_file_path
	var lineage: Array[SfSource] = SfIndex.lineage(SfIndex.source(script.resource_path))
	for param: SfTuning.SfParam in exports:
		var declaration: SfSource.SfDeclaration = param.declaration
		var is_players: bool = SfIndex.source(declaration.source_id) in lineage
		var is_placed: bool = player.owner != null and file in param.files
		if not is_players or is_placed or file == param.files[0]:
			continue
		if not SfConstants.same(player.get(declaration.name), exports[param]):
			var message: String = (
				"%s can't be set in %s: the key stands for the value in %s, but the game spawns "
				+ "the player from %s. Edit the value there"
			)
			var source: String = script.resource_path if file.is_empty() else file
			return message % [param.key, scene_path, SfTuning.place(param), source]
	return ""


## What can't be tamed, as lines of "file:line: cause. Remedy".
static func advice() -> PackedStringArray:
	# Loaded late, since few runs need it.
	var own: Script = SfClock
	return load(own.resource_path.get_base_dir().path_join("advice.gd")).call("collect")


static func _plan(params: Dictionary, scene_path: String) -> SfPlan:
	var plan: SfPlan = SfPlan.new()
	var all: Array[SfTuning.SfParam] = SfTuning.params(scene_path)
	var constants: SfConstants = SfConstants.new(all[0].value)
	for param: SfTuning.SfParam in all:
		if not params.has(param.key):
			continue
		var number: float = SfExact.decode(params[param.key])
		# A derived constant comes only if it was set, and must then stop following the others.
		var is_pinned: bool = param.derived and not param.declaration.exported
		if SfConstants.same(number, param.value) and not is_pinned:
			continue
		var value: Variant = _as_typed_in(param, number)
		if not param.files.is_empty():
			plan.exports[param] = value
		if not param.obstacle.is_empty():
			plan.error = "%s can't be set in %s: %s" % [param.key, scene_path, param.obstacle]
		elif value == null:
			var kind: String = "a whole number" if param.type == "int" else "a finite number"
			plan.error = "%s must be %s, not %s" % [param.key, kind, number]
		elif param.declaration == null:
			constants.gravity = value
		elif param.overrides.is_empty():
			constants.edits[param.declaration] = value
		else:
			var section: SfSceneText.SfSection = param.overrides[0]
			var start: int = section.offset + section.find(param.declaration.name)
			var end: int = start + section.value(param.declaration.name).length()
			plan.edits.replace(section.path, start, end, SfLiteral.for_scene(value))
	plan.gravity = constants.gravity
	for param: SfTuning.SfParam in all:
		if constants.edits.has(param.declaration):
			_edit_script(param, constants, plan)
	return plan


static func _edit_script(param: SfTuning.SfParam, constants: SfConstants, plan: SfPlan) -> void:
	var declaration: SfSource.SfDeclaration = param.declaration
	var value: Variant = constants.value(declaration)
	if constants.changed.has(declaration):
		var text: String = SfLiteral.for_script(value)
		if declaration.start == declaration.end:
			text = " = " + text
		plan.edits.replace(declaration.source_id, declaration.start, declaration.end, text)


# The value as a person would type it: an int stays one if it can. Null if its type can't hold it.
static func _as_typed_in(param: SfTuning.SfParam, number: float) -> Variant:
	if not is_finite(number):
		return null
	if param.value is bool:
		return number != 0.0
	if param.value is int and number == floorf(number) and absf(number) < 2.0 ** 63:
		return int(number)
	if param.type == "int":
		return null
	return number


static func _load_pack(files: Dictionary, folder: String) -> bool:
	var pack_path: String = folder.path_join("overlay.pck")
	var packer: PCKPacker = PCKPacker.new()
	if packer.pck_start(pack_path) != OK:
		return false
	var count: int = 0
	for path: String in files:
		count += 1
		var copy: String = folder.path_join("overlay-%d" % count)
		var file: FileAccess = FileAccess.open(copy, FileAccess.WRITE)
		if file == null:
			return false
		# It returns nothing before Godot 4.4.
		file.call("store_string", files[path])
		file.close()
		if packer.add_file(path, copy) != OK:
			return false
	return packer.flush() == OK and ProjectSettings.load_resource_pack(pack_path)
