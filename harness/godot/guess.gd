## Guesses the settings for `init`, by starting the game and trying its controls.
extends RefCounted

const SfActions = preload("actions.gd")
const SfCode = preload("code.gd")
const SfConnection = preload("connection.gd")
const SfFields = preload("fields.gd")
const SfFiles = preload("files.gd")
const SfGame = preload("game.gd")
const SfLevel = preload("level.gd")
const SfPattern = preload("pattern.gd")
const SfProject = preload("project.gd")
const SfRuleGuess = preload("rule_guess.gd")
const SfSettings = preload("settings.gd")

const MAX_SCENES_TRIED: int = 12
const MAX_SETTLE_SECONDS: float = 3.0
const HOLD_SECONDS: float = 0.3
## The pixels by which a button must move the player to count.
const LEAST_MOVE: float = 1.0
const DIRECTIONS: Dictionary = {"left": Vector2.LEFT, "right": Vector2.RIGHT, "jump": Vector2.UP}
## Trying these could end the process, or tells nothing.
const RISKY_WORDS: String = "(?i)quit|exit|esc|cancel|pause|menu|screen|re(set|start|load)"
const ROOT_IS_BODY: String = "\\[node name=\"[^\"]*\" type=\"\\w*(Body2D|Area2D)\"(?! parent)"

var reply: Dictionary = {}

var _tree: SceneTree
var _actions: SfActions
var _game: SfGame
var _notes: Array[String] = []
## For each button that was tried, where it took the player. -1 is no button.
var _ends: Dictionary = {}
var _has_moved: bool = false


func _init(
	tree: SceneTree, connection: SfConnection, settings: SfSettings, actions: SfActions
) -> void:
	_tree = tree
	_actions = actions
	_game = SfGame.new(tree, connection, settings, actions)
	_game.accepts_menus = false


## Fills `reply`, for `scene` or else for the first scene in which the controls move a player.
## A menu may have none, or one that is only for show. Gives an error, or "".
func make(scene: String) -> String:
	var first: String = scene if not scene.is_empty() else SfCode.main_scene()
	var problem: String = await _open(first)
	if problem.is_empty():
		await _examine(first)
	var is_broken: bool = not (problem.is_empty() or first.is_empty() or _game.lacks_player)
	if _has_moved or is_broken or not scene.is_empty():
		return problem
	var fallback: Dictionary = reply
	for level: String in _likely_levels().slice(0, MAX_SCENES_TRIED):
		var level_problem: String = await _open(level)
		if not (level_problem.is_empty() or _game.lacks_player or is_broken):
			is_broken = true
			problem = level_problem
		# The player's own scene is no level.
		if not level_problem.is_empty() or _game.player == _tree.current_scene:
			continue
		await _examine(level)
		_notes.push_front("The main scene has no player to control, so the level is %s." % level)
		if _has_moved:
			return ""
		if fallback.is_empty():
			fallback = reply
	reply = fallback
	return problem if reply.is_empty() else ""


func _open(scene: String) -> String:
	var level: SfLevel = SfLevel.new()
	level.scene = scene
	var problem: String = SfLevel.problem_with(scene)
	return problem if not problem.is_empty() else await _game.start(level, 0)


## Makes a new `reply` for the level that is at tick 0.
func _examine(scene: String) -> void:
	_notes = _actions.warnings.duplicate()
	_ends.clear()
	reply = {"level": scene, "notes": _notes}
	if not String(_game.player.name).begins_with("@"):
		reply["player"] = _name_of(_game.player)
	var rules: SfRuleGuess = SfRuleGuess.new(_tree.root, _game.player, _game.fields)
	for key: String in ["dead", "finished"]:
		var found: Array[String] = rules.dead if key == "dead" else rules.finished
		if found.is_empty():
			_notes.append("Nothing in the level suggests a rule for `%s`, so it stays false." % key)
		else:
			reply[key] = found
	for role: String in DIRECTIONS:
		await _guess_role(role)
	var reads_mouse: String = SfCode.file_with("mouse_position\\(")
	if not reads_mouse.is_empty():
		_notes.append("%s reads the mouse, which is not supported." % reads_mouse)


## The scenes that the main scene leads to, nearest first, and then the others. A scene that is only
## a part of another comes after those that aren't.
func _likely_levels() -> Array[String]:
	var files: Array[String] = [SfCode.main_scene()]
	files.append_array(SfFiles.autoloads().values())
	var index: int = 0
	while index < files.size():
		for link: String in SfCode.captures("\"((?:res|uid)://[^\"]+)\"", [files[index]]):
			var path: String = SfProject.resolve(link)
			if not files.has(path) and not SfCode.is_addon(path):
				files.append(path)
		index += 1
	var others: Array[String] = SfCode.own_files()
	others.sort_custom(func(a: String, b: String) -> bool: return a.naturalnocasecmp_to(b) < 0)
	var ranks: Array[Array] = [[], [], [], []]
	var seen: Array[String] = [SfCode.main_scene()]
	for path: String in files + others:
		if SfProject.scene_paths().has(path) and not seen.has(path):
			seen.append(path)
			ranks[_rank(path)].append(path)
	var levels: Array[String] = []
	for rank: Array in ranks:
		levels.append_array(rank)
	return levels


static func _rank(path: String) -> int:
	var name: String = path.get_file()
	if SfCode.has(name, "(?i)menu|title|credit|option|setting|over|end_?screen|splash|hud|pause"):
		return 3
	if SfCode.has(SfCode.text(path), ROOT_IS_BODY):
		return 3
	var is_level: bool = SfCode.has(path, "(?i)level|world|stage|game|main|map|room")
	is_level = is_level or SfCode.has(SfCode.text(path), "(?i)name=\"player\"")
	if not is_level:
		return 2
	return 1 if SfCode.has(name, "(?i)test|debug|base|template|manager") else 0


## The shortest end of its path that names only this node.
func _name_of(player: Node) -> String:
	var name: String = player.name
	var ancestor: Node = player.get_parent()
	while ancestor != _tree.root and _count_bodies(name) > 1:
		name = String(ancestor.name).path_join(name)
		ancestor = ancestor.get_parent()
	return name


func _count_bodies(name: String) -> int:
	var nodes: Array[Node] = SfPattern.new(name).find_all(_tree.root)
	return nodes.filter(func(node: Node) -> bool: return node is PhysicsBody2D).size()


## Takes the button whose name suggests the role, unless only another one plays it.
func _guess_role(role: String) -> void:
	var named: int = _actions.buttons.find(str(_actions.roles.get(role, "")))
	var candidates: Array[int] = []
	if named >= 0:
		candidates.append(named)
	for button: int in _actions.buttons.size():
		if button != named and not SfCode.has(_actions.buttons[button], RISKY_WORDS):
			candidates.append(button)
	var direction: Vector2 = DIRECTIONS[role]
	for button: int in candidates:
		var name: String = _actions.setting_name(button)
		# A telling name outweighs a wall in the way, and a dash that moves the player too.
		var is_excluded: bool = named >= 0 and _actions.buttons[named].contains(role)
		if (is_excluded and not _actions.suggests(button, role)) or reply.values().has(name):
			continue
		var move: Vector2 = await _end_with(button) - await _end_with(-1)
		if move.dot(direction) >= LEAST_MOVE:
			reply[role] = name
			_has_moved = true
			return
	if named >= 0:
		reply[role] = _actions.setting_name(named)
		var note: String = "`%s` is %s by its name, but that didn't move the player."
		_notes.append(note % [role, reply[role]])
	else:
		_notes.append("No input action seems to be `%s`." % role)


## Where the player is, on average, while a button is held after it has landed.
func _end_with(button: int) -> Vector2:
	if _ends.has(button):
		return _ends[button]
	var rate: int = Engine.physics_ticks_per_second
	var sum: Vector2 = Vector2.ZERO
	if (await _game.restart()).is_empty():
		for tick: int in int(MAX_SETTLE_SECONDS * rate):
			await _game.step()
			if tick >= rate and _game.fields.row[SfFields.ON_FLOOR] != 0.0:
				break
		_game.controls.apply([1, 0 if button < 0 else 1 << button])
		for tick: int in int(HOLD_SECONDS * rate):
			await _game.step()
			sum += Vector2(_game.fields.row[SfFields.X], _game.fields.row[SfFields.Y])
	_ends[button] = sum / int(HOLD_SECONDS * rate)
	return _ends[button]
