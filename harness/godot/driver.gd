## The main loop that surefoot gives the engine. It answers the requests of docs/protocol.md, and
## the engine runs only while one of them needs frames.
##
## The driver's class names start with Sf, because a game's `class_name` would hide them.
extends SceneTree

signal _initialized

const SfActions = preload("actions.gd")
const SfAudit = preload("audit.gd")
const SfCode = preload("code.gd")
const SfConnection = preload("connection.gd")
const SfGame = preload("game.gd")
const SfGuess = preload("guess.gd")
const SfLevel = preload("level.gd")
const SfLive = preload("live.gd")
const SfOverlay = preload("overlay.gd")
const SfProject = preload("project.gd")
const SfRestart = preload("restart.gd")
const SfRollout = preload("rollout.gd")
const SfRules = preload("rules.gd")
const SfSettings = preload("settings.gd")
const SfTuning = preload("tuning.gd")

const PROTOCOL: int = 1

var _connection: SfConnection = SfConnection.new()
var _settings: SfSettings = SfSettings.new({})
var _actions: SfActions = null
var _is_initialized: bool = false
var _is_live: bool = false
var _first_seed: int = 0
var _game: SfGame = null
var _live: SfLive = null
var _audit: SfAudit = null


## Requests are answered from here on, so that `start` can change scripts before any is loaded.
func _init() -> void:
	if not _connection.open():
		printerr("This script is started by surefoot, and could not reach it.")
		quit(2)
		return
	while true:
		var problem: String = await _answer(_connection.receive())
		if not problem.is_empty():
			_connection.send({"error": problem})


func _initialize() -> void:
	_is_initialized = true
	_initialized.emit()


## A game that quits while a person plays has ended the run, whose audit may still be asked for.
func _finalize() -> void:
	if _live != null and _live.finish():
		while _audit != null and _connection.receive().get("op") == "audit":
			_connection.send(_audit.reply(), _audit.data())


## Like every handler below, it sends its replies and gives "", or gives an error.
func _answer(request: Dictionary) -> String:
	match request.get("op"):
		"hello":
			return _hello(request)
		"describe":
			return _describe()
		"level":
			return _level(request)
		"blockout":
			return _blockout(request)
		"guess":
			return await _guess(request)
		"start":
			return await _start(request)
	if _game == null or _game.fields == null:
		return "the Godot driver can't answer '%s' before a start" % request.get("op")
	match request.get("op"):
		"run":
			return await _run(request)
		"draw":
			var of_level: bool = request.get("level", false)
			_connection.send({"figures": _game.figures(of_level)})
		"play" when _live != null:
			await _live.play(_audit)
		"audit" when _audit != null:
			_connection.send(_audit.reply(), _audit.data())
		_:
			return "the Godot driver can't answer '%s'" % request.get("op")
	return ""


## The game's scripts can be loaded only once the engine knows the autoloads' names.
func _wait_for_autoloads() -> void:
	if not _is_initialized:
		await _initialized


func _default_scene() -> String:
	return _settings.text("level") if _settings.has("level") else SfCode.main_scene()


func _hello(request: Dictionary) -> String:
	var table: Dictionary = request.get("settings", {})
	_settings = SfSettings.new(table)
	_is_live = request.get("live", false)
	SfTuning.player = _settings.text("player")
	_actions = SfActions.new(_settings)
	if _actions.error.is_empty():
		_connection.send({"protocol": PROTOCOL})
	return _actions.error


func _describe() -> String:
	var scene: String = _default_scene()
	if _settings.has("level") and not SfLevel.problem_with(scene).is_empty():
		return _settings.problem("level", SfLevel.problem_with(scene))
	for warning: String in _actions.warnings:
		_connection.warn(warning)
	var roles: Dictionary = _actions.roles.duplicate()
	for field: String in ["x", "y", "on_floor", "dead", "finished"]:
		roles[field] = field
	var features: Array[String] = ["draw", "levels", "blockouts", "play", "audit", "timing"]
	if SfRestart.is_possible():
		features.append("restart")
	var description: Dictionary = {
		"name": ProjectSettings.get_setting("application/config/name", ""),
		"engine": "Godot {major}.{minor}.{patch}".format(Engine.get_version_info()),
		"tick_rate": Engine.physics_ticks_per_second,
		"buttons": _actions.buttons,
		"axes": _actions.axes(),
		"params": SfTuning.describe(scene),
		"roles": roles,
		"features": features,
	}
	_connection.send(description)
	return ""


func _level(request: Dictionary) -> String:
	var path: String = request.get("path", "")
	var scene: String = _default_scene() if path.is_empty() else path
	var problem: String = SfLevel.problem_with(scene)
	if not problem.is_empty():
		return problem
	var parts: Dictionary = {"scene": scene, "digest": SfProject.digest(scene)}
	for key: String in ["spawn", "goal"]:
		if request.has(key):
			parts[key] = request[key]
	var defaults: Dictionary = {}
	for param: Dictionary in SfTuning.describe(_default_scene()):
		defaults[param["key"]] = param["value"]
	var overrides: Array[Dictionary] = []
	for param: Dictionary in SfTuning.describe(scene):
		if defaults.get(param["key"], param["value"]) != param["value"]:
			overrides.append(param)
	_connection.send({"params": overrides}, SfLevel.encode(parts))
	return ""


func _blockout(request: Dictionary) -> String:
	var scene: String = _default_scene()
	var problem: String = SfLevel.problem_with(scene)
	if problem.is_empty():
		var parts: Dictionary = {
			"scene": scene, "spawn": request["spawn"], "solids": request["solids"]
		}
		_connection.send({}, SfLevel.encode(parts))
	return problem


func _guess(request: Dictionary) -> String:
	var guess: SfGuess = SfGuess.new(self, _connection, _settings, _actions)
	await _wait_for_autoloads()
	var problem: String = await guess.make(str(request.get("level", "")))
	if problem.is_empty():
		_connection.send(guess.reply)
	return problem


func _start(request: Dictionary) -> String:
	var level: SfLevel = SfLevel.new()
	var problem: String = level.decode(_connection.data)
	if not problem.is_empty():
		return problem
	var params: Dictionary = request.get("params", {})
	var seed_value: int = _parse_seed(str(request.get("seed", "0")))
	if _game == null:
		_game = SfGame.new(self, _connection, _settings, _actions)
		_live = SfLive.new(_game, _connection, _actions) if _is_live else null
		problem = SfOverlay.mount(params, level.scene)
		if not problem.is_empty():
			return problem
		_first_seed = seed_value
		SfOverlay.reset(seed_value)
		await _wait_for_autoloads()
		# The driver sets the pace.
		Engine.max_fps = 0
		OS.low_processor_usage_mode = false
	elif not SfOverlay.fits(params, level.scene) or (
		seed_value != _first_seed and SfRestart.depends_on_seed()
	):
		_connection.send({"restart": true})
		return ""
	SfRules.tuning = params
	problem = await _game.start(level, seed_value)
	if problem.is_empty():
		var wants_audit: bool = request.get("audit", false)
		_begin_audit(wants_audit)
		_connection.send({"fields": _game.fields.describe()})
	return problem


## A seed may need all 64 bits, which `to_int` refuses.
static func _parse_seed(digits: String) -> int:
	var value: int = 0
	for digit: String in digits:
		value = value * 10 + digit.to_int()
	return value


func _begin_audit(is_wanted: bool) -> void:
	_audit = SfAudit.new(self) if is_wanted else null
	if is_wanted:
		_audit.note(0)


func _run(request: Dictionary) -> String:
	for message: Dictionary in request.get("rollouts", []):
		if message.has("from") and _game.tick > 0:
			var problem: String = await _game.restart()
			if not problem.is_empty():
				return problem
			_begin_audit(_audit != null)
		var rollout: SfRollout = SfRollout.new(_game, _connection, _audit)
		if request.get("timed", false):
			_connection.send({"seconds": await rollout.time(message)})
		else:
			_connection.send({}, await rollout.play(message))
	return ""
