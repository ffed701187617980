## The running game: starts a level, follows its player, and reads a row at the end of each tick.
##
## A tick is one frame of the engine: input, physics, `_process`, timers and tweens. Tick 0 is the
## first moment at which there is a player.
extends RefCounted

signal _frame_ended

const SfActions = preload("actions.gd")
const SfBlockout = preload("blockout.gd")
const SfConnection = preload("connection.gd")
const SfControls = preload("controls.gd")
const SfFields = preload("fields.gd")
const SfFinder = preload("finder.gd")
const SfLevel = preload("level.gd")
const SfOverlay = preload("overlay.gd")
const SfPattern = preload("pattern.gd")
const SfProject = preload("project.gd")
const SfRestart = preload("restart.gd")
const SfRules = preload("rules.gd")
const SfScreen = preload("screen.gd")
const SfSettings = preload("settings.gd")
const SfShapes = preload("shapes.gd")
const SfSounds = preload("sounds.gd")

## How long a level may take to add its player, in seconds of game time.
const PLAYER_WAIT_SECONDS: int = 10
const MENU_WAIT_SECONDS: int = 1

var controls: SfControls
var fields: SfFields = null
var screen: SfScreen = SfScreen.new()
## Null while there is none.
var player: Node2D = null
var tick: int = 0
## Whether a menu may be a level, with the player yet to come.
var accepts_menus: bool = true
## The last `start` failed for want of a player.
var lacks_player: bool = false

var _tree: SceneTree
var _connection: SfConnection
var _settings: SfSettings
var _finder: SfFinder
var _sounds: SfSounds = SfSounds.new()
var _restart: SfRestart = null
var _dead: SfRules
var _finished: SfRules
var _level: SfLevel = null
var _seed: int = 0
## Kept, so that a restart needn't load it again.
var _scene: PackedScene = null
var _has_player: bool = false
var _has_had_player: bool = false
var _tree_grew: bool = false
var _watches_scene: bool = false
var _scene_id: int = 0
var _scene_file: String = ""


func _init(
	tree: SceneTree, connection: SfConnection, settings: SfSettings, actions: SfActions
) -> void:
	_tree = tree
	_connection = connection
	_settings = settings
	_finder = SfFinder.new(settings.text("player"))
	_dead = SfRules.new(settings.list("dead"), true)
	_finished = SfRules.new(settings.list("finished"), false)
	controls = SfControls.new(tree.root, actions)


## Takes the game to tick 0 of a level. The first call must come from the tree's `_initialize`, so
## that the engine starts the game as it always does. Gives an error, or "".
func start(level: SfLevel, seed_value: int) -> String:
	lacks_player = false
	var problem: String = SfProject.load_problem(level.scene)
	if not problem.is_empty():
		return problem
	_level = level
	_seed = seed_value
	fields = null
	return await restart()


## Goes back to tick 0 of the last `start`. Gives an error, or "".
func restart() -> String:
	var is_first: bool = _restart == null
	var nodes: Array[Node] = []
	if is_first:
		_restart = SfRestart.new(_tree)
		@warning_ignore("return_value_discarded")
		_tree.node_added.connect(_on_node_added)
		@warning_ignore("return_value_discarded")
		_tree.root.tree_entered.connect(screen.fix_view.bind(_tree.root))
	else:
		await _tear_down()
		SfOverlay.reset(_seed)
		nodes.assign(_restart.renew())
	_scene = load(_level.scene)
	_restart.remember(_scene)
	SfOverlay.reset(_seed)
	screen.reset(_seed)
	var top: Node = SfBlockout.instantiate(_scene) if _level.is_blockout else _scene.instantiate()
	if top == null:
		return "%s can't be instantiated" % _level.scene
	for node: Node in nodes:
		_tree.root.add_child(node)
	# The engine makes a scene current before it is ready.
	@warning_ignore("return_value_discarded")
	top.tree_entered.connect(_tree.set_current_scene.bind(top), CONNECT_ONE_SHOT)
	_tree.root.add_child(top)
	if is_first:
		_tree.current_scene = top
		await _tree.root.ready
	controls.take_over()
	return await _reach_first_tick()


## Calls `listener` once, when the next frame has ended. A timer runs after the frame's nodes, and
## a call that it defers runs after the frame's tweens and deletions.
func after_frame(listener: Callable) -> void:
	@warning_ignore("return_value_discarded")
	_tree.create_timer(0.0).timeout.connect(listener, CONNECT_DEFERRED)


## Plays one tick. Loops that must be quick use `after_frame` and `end_tick`.
func step() -> void:
	await _next_frame()
	end_tick()


## Brings `fields.row` up to date.
func end_tick() -> void:
	tick += 1
	if screen.is_needed:
		screen.update()
	if _sounds.is_needed:
		_sounds.update()
	_read()


func figures(of_level: bool) -> Array[Dictionary]:
	var root: Window = _tree.root
	var found: Array[Dictionary] = SfShapes.figures(
		root, player, of_level, _dead.zones(root), _finished.zones(root)
	)
	if of_level and _level.goal.has_area():
		var from: Vector2 = _level.goal.position
		var to: Vector2 = _level.goal.end
		var points: Array[float] = [from.x, from.y, to.x, from.y, to.x, to.y, from.x, to.y]
		found.append({"look": "goal", "points": points, "closed": true})
	return found


func _next_frame() -> void:
	after_frame(_end_frame)
	await _frame_ended
	_connection.keep_alive()


func _end_frame() -> void:
	_frame_ended.emit()


## Ends between two frames, with no deferred call to come, which is where a new process starts.
func _tear_down() -> void:
	controls.apply([1, 0])
	for action: StringName in InputMap.get_actions():
		if Input.is_action_pressed(action):
			Input.action_release(action)
	# A timer or a pending change of scene may bring part of the game back.
	for expires_timers: bool in [true, false]:
		_restart.tear_down(expires_timers)
		await _next_frame()
	_restart.tear_down(false)
	controls.request_flush()
	await controls.flushed
	player = null
	_has_player = false
	_has_had_player = false
	_watches_scene = false
	_finder.forget()
	_dead.clear()
	_finished.clear()


func _reach_first_tick() -> String:
	var found: Node2D = _finder.find(_tree.root)
	for frame: int in PLAYER_WAIT_SECONDS * Engine.physics_ticks_per_second:
		var may_be_menu: bool = frame == MENU_WAIT_SECONDS * Engine.physics_ticks_per_second
		if found != null or (may_be_menu and _is_menu()):
			break
		_tree_grew = false
		await _next_frame()
		screen.update()
		_sounds.update()
		if _tree_grew:
			found = _finder.find(_tree.root)
	if fields == null:
		var problem: String = _choose_fields(found)
		if not problem.is_empty():
			return problem
	tick = 0
	fields.clear()
	fields.find_nodes(_tree.root)
	_finished.goal = _level.goal
	_follow(found)
	_read()
	return ""


## A menu has controls, and nothing to collide with.
func _is_menu() -> bool:
	for type: String in ["CollisionObject2D", "TileMapLayer", "TileMap"]:
		if not _tree.root.find_children("*", type, true, false).is_empty():
			return false
	return not _tree.root.find_children("*", "Control", true, false).is_empty()


## A menu's fields are those of the player that will come.
func _choose_fields(found: Node2D) -> String:
	var model: Node2D = found
	if found == null and accepts_menus and not _level.is_blockout and _is_menu():
		model = _finder.instantiate_any()
	lacks_player = model == null
	if lacks_player:
		return _no_player()
	fields = SfFields.new()
	var problem: String = fields.choose(model, _tree.root, _settings)
	if found == null:
		(model if model.owner == null else model.owner).free()
		var warning: String = "%s has no player, so its fields are 0 until one appears"
		_connection.warn(warning % _level.scene)
	elif problem.is_empty():
		problem = SfOverlay.problem_with(found, _level.scene)
	for rules: SfRules in [_dead, _finished]:
		if problem.is_empty():
			problem = rules.bind(_tree.root, fields)
	return problem


func _no_player() -> String:
	var name: String = _settings.text("player")
	if name.is_empty():
		return (
			"%s has no player: no CharacterBody2D or RigidBody2D in it reads input. " % _level.scene
			+ "Name the node with `player`, or another scene with `level`, in surefoot.toml"
		)
	if not SfPattern.new(name).is_in_project():
		return _settings.problem("player", "no player: this project has no node '%s'" % name)
	var message: String = "%s has no player: no 2D node called '%s' appears in its first %d seconds"
	return _settings.problem("player", message % [_level.scene, name, PLAYER_WAIT_SECONDS])


func _follow(found: Node2D) -> void:
	player = found
	_has_player = found != null
	if _has_player and not _has_had_player:
		_has_had_player = true
		_place_first_player()
		_watches_scene = _dead.on_scene_change or _finished.on_scene_change
		if _tree.current_scene != null:
			_scene_id = _tree.current_scene.get_instance_id()
			_scene_file = _tree.current_scene.scene_file_path
	fields.follow(found)
	_dead.follow(found)
	_finished.follow(found)


func _place_first_player() -> void:
	if _level.is_blockout:
		SfBlockout.build(_tree.current_scene, player, _level.spawn, _level.solids)
	elif _level.has_spawn:
		player.global_position = _level.spawn
		player.force_update_transform()


func _read() -> void:
	if _has_player and not (is_instance_valid(player) and player.is_inside_tree()):
		_follow(null)
		_tree_grew = true
	if _tree_grew:
		_find_missing_nodes()
	fields.read()
	if _dead.needs_checks:
		_dead.check(fields.row)
	if _finished.needs_checks:
		_finished.check(fields.row)
	if _watches_scene:
		_check_scene()
	# A blockout has none of the level's hazards and goals, whatever their rules say.
	if _dead.is_met and not _level.is_blockout:
		fields.row[SfFields.DEAD] = 1.0
	if _finished.is_met and not _level.is_blockout:
		fields.row[SfFields.FINISHED] = 1.0


func _find_missing_nodes() -> void:
	_tree_grew = false
	if not _has_player:
		_follow(_finder.find(_tree.root))
	fields.find_nodes(_tree.root)


## A reload, or the screen that follows a death, never finishes a run.
func _check_scene() -> void:
	var scene: Node = _tree.current_scene
	if scene == null or scene.get_instance_id() == _scene_id:
		return
	_scene_id = scene.get_instance_id()
	if _finished.on_scene_change and scene.scene_file_path != _scene_file and not _dead.is_met:
		_finished.is_met = true
	if _dead.on_scene_change and not _finished.is_met:
		_dead.is_met = true


func _on_node_added(node: Node) -> void:
	_tree_grew = true
	screen.watch(node)
	_sounds.watch(node)
	_dead.watch(node)
	_finished.watch(node)
