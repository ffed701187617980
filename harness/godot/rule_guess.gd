## Guesses the rules for `dead` and `finished` from the names and scripts in a running level.
extends RefCounted

const SfCode = preload("code.gd")
const SfFields = preload("fields.gd")
const SfPattern = preload("pattern.gd")

const DEATH_SIGNAL: String = "^(on_)?(player_)?(has_)?(died|dead|death|dies?|killed|game_over)$"
const DEATH_FLAG: String = "^(player\\.|_)?(is_?)?(dead|dying|died)$"
const FINISH_SIGNAL: String = (
	"^((level|stage|game)_(complete|completed|finished|won|cleared)|won|victory|goal_reached)$"
)
const KILLS_BY_NAME: String = "\\b(kill\\w*|death\\w*|dead\\w*|void|abyss|pit|fall (zone|area))\\b"
const HURTS_BY_NAME: String = "\\b(spikes?|lava|hazards?|traps?|saws?|acid)\\b"
const KILLS: String = "reload_current_scene|(\\w\\._?(die|kill)|kill_player|respawn|game_over)\\("
const FINISHES_BY_NAME: String = (
	"\\b(goal|finish\\w*|exit|flag|win|victory|trophy|end|next level)\\b"
)
const FINISHES: String = (
	"(change|next|load|complete|finish)_(level|scene)|level_complete|\\b(win|won|victory|Win[A-Z])"
)
const NEITHER: String = (
	"\\b(check ?point|coins?|bullets?|projectiles?|camera|stomp|kill enem\\w+)\\b"
)

var dead: Array[String] = []
var finished: Array[String] = []


func _init(root: Node, player: Node2D, fields: SfFields) -> void:
	var emitters: Array[Node] = [player]
	emitters.append_array(root.get_children())
	for node: Node in emitters:
		_add_signals(node, DEATH_SIGNAL, dead)
		_add_signals(node, FINISH_SIGNAL, finished)
	for field: Dictionary in fields.describe().slice(SfFields.FIRST_VARIABLE):
		if field["kind"] == "flag" and SfCode.has(str(field["name"]).to_snake_case(), DEATH_FLAG):
			dead.append(field["name"])
	# With health, or with a death that the game announces, touching a hazard may not be the end.
	var has_health: bool = SfCode.has(SfCode.of(player), "(?i)\\bvar \\w*(health|hp)\\b")
	var hazards_kill: bool = dead.is_empty() and not has_health
	for node: Node in root.find_children("*", "", true, false):
		if node != player and not player.is_ancestor_of(node) and not node.is_ancestor_of(player):
			_consider(node, hazards_kill)
	if dead.is_empty() and SfCode.of(player).contains("reload_current_scene"):
		dead.append("scene_changed")


func _add_signals(node: Node, pattern: String, rules: Array[String]) -> void:
	var script: Script = node.get_script()
	if script == null:
		return
	for declared: Dictionary in script.get_script_signal_list():
		var name: String = declared["name"]
		var emits: String = "%s\\.emit|emit_signal\\(&?.%s" % [name, name]
		if SfCode.has(name.to_snake_case(), pattern) and not SfCode.file_with(emits).is_empty():
			rules.append("signal %s:%s" % [node.name, name])


func _consider(node: Node, hazards_kill: bool) -> void:
	var is_area: bool = node is Area2D
	if not (is_area or node is StaticBody2D or node.is_class("TileMapLayer")):
		return
	var named: Node = _named_part(node)
	var label: String = " ".join(
		SfCode.words("%s %s" % [named.name, named.scene_file_path.get_file().get_basename()])
	)
	if SfCode.has(label, NEITHER):
		return
	var code: String = _handlers_of(node)
	# A small scene around an area, such as a door, often acts after a timer.
	var is_own_scene: bool = named != node and not named.scene_file_path.is_empty()
	var later_code: String = SfCode.of(named) if is_own_scene else ""
	var kills: bool = SfCode.has(label, KILLS_BY_NAME) or SfCode.has(code, KILLS)
	var finishes: bool = is_area and SfCode.has(label, FINISHES_BY_NAME)
	if is_area and not finishes and not kills and SfCode.has(code + later_code, FINISHES):
		finishes = not _is_one_of_several_pickups(named, code + later_code)
	if finishes:
		if not SfCode.has(label, HURTS_BY_NAME + "|" + KILLS_BY_NAME):
			_add_zone(named, finished, false)
			return
	if kills or (hazards_kill and SfCode.has(label, HURTS_BY_NAME)):
		_add_zone(named, dead, true)
	for group: StringName in node.get_groups():
		var words: String = " ".join(SfCode.words(group))
		var is_hazard: bool = SfCode.has(words, HURTS_BY_NAME + "|" + KILLS_BY_NAME)
		if hazards_kill and is_hazard and not dead.has("entered " + group):
			dead.append("entered " + group)


## Only the last of these finishes a level, so entering one proves nothing.
static func _is_one_of_several_pickups(node: Node, code: String) -> bool:
	if not SfCode.has(code, "\\b(queue_free|hide)\\b|\\bvisible = false"):
		return false
	for other: Node in node.get_tree().root.find_children("*", node.get_class(), true, false):
		var is_alike: bool = other.get_script() == node.get_script()
		if other != node and is_alike and other.scene_file_path == node.scene_file_path:
			return true
	return false


## An area that kept its default name is known by its parent's.
static func _named_part(node: Node) -> Node:
	var is_default: bool = String(node.name).lstrip("@").begins_with(node.get_class())
	var parent: Node = node.get_parent()
	var is_part: bool = parent.get_parent() != null and not parent.get_parent() is Window
	return parent if is_default and is_part and node.scene_file_path.is_empty() else node


## The code that runs when something enters an area: its script, or the functions connected to it.
static func _handlers_of(node: Node) -> String:
	if not node is Area2D:
		return ""
	var code: String = SfCode.of(node)
	for name: String in ["body_entered", "area_entered"]:
		for connection: Dictionary in node.get_signal_connection_list(name):
			var listener: Callable = connection["callable"]
			var method: String = listener.get_method()
			if listener.get_object() != null and method.is_valid_identifier():
				var body: RegEx = RegEx.create_from_string("func %s\\(.*(\\n([ \\t].*)?)*" % method)
				var found: RegExMatch = body.search(SfCode.of(listener.get_object()))
				code += "" if found == null else found.get_string()
	return code


static func _add_zone(node: Node, rules: Array[String], with_copies: bool) -> void:
	var name: String = node.name
	if with_copies and SfCode.has(name, "[^0-9]"):
		name = name.rstrip("0123456789")
	for rule: String in rules:
		var pattern: SfPattern = SfPattern.new(rule.trim_prefix("entered "), with_copies)
		if rule.begins_with("entered ") and pattern.owner_of(node) != null:
			return
	if not name.begins_with("@"):
		rules.append("entered " + name)
