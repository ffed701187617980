## Decides one of `dead` and `finished`, by the settings' rules. Once met, it stays met.
extends RefCounted

const SfCode = preload("code.gd")
const SfCondition = preload("condition.gd")
const SfFields = preload("fields.gd")
const SfPattern = preload("pattern.gd")

## The values that a condition may name, exact, by key.
static var tuning: Dictionary = {}

var is_met: bool = false
var on_scene_change: bool = false
## `check` has something to do on each tick.
var needs_checks: bool = false
## Met when the player's position is inside it.
var goal: Rect2 = Rect2()

var _rules: Array
var _is_death: bool
var _zones: Array[SfPattern] = []
var _emitters: Array[SfPattern] = []
var _signals: Array[StringName] = []
var _conditions: Array[SfCondition] = []
var _player: Node2D = null
## The player, with the areas and bodies that it came with. Its shots may be its children too.
var _player_parts: Array = []
## The instance ids of the zones that are bodies or tiles.
var _solid_zones: Dictionary = {}


func _init(rules: Array, is_death: bool) -> void:
	_rules = rules
	_is_death = is_death
	for rule: Dictionary in rules:
		match rule["rule"]:
			"entered":
				_zones.append(_pattern_of(rule))
			"signal":
				_emitters.append(SfPattern.new(str(rule["node"])))
				_signals.append(StringName(str(rule["signal"])))
			"scene_changed":
				on_scene_change = true


## Checks the rules against the level at tick 0, and against the project. Gives an error, or "".
func bind(root: Node, fields: SfFields) -> String:
	_conditions.clear()
	for rule: Dictionary in _rules:
		var problem: String = ""
		if rule["rule"] == "condition":
			problem = _bind_condition(rule, fields)
		elif rule.has("node"):
			problem = _problem_with_node(rule, root)
		if not problem.is_empty():
			return "%s: %s" % [rule.get("place", "surefoot.toml"), problem]
	return ""


func clear() -> void:
	is_met = false
	_player = null
	_player_parts = []
	_solid_zones.clear()


## Call it for every node that enters the tree.
func watch(node: Node) -> void:
	for index: int in _emitters.size():
		if node.has_signal(_signals[index]) and _emitters[index].matches(node):
			_listen(Signal(node, _signals[index]), _on_signal)
	if not _can_be_touched(node) or not _is_zone(node):
		return
	var area: Area2D = node as Area2D
	if area != null:
		_listen(area.body_entered, _on_body_entered_zone)
		_listen(area.area_entered, _on_area_entered_zone.bind(area))
	else:
		_solid_zones[node.get_instance_id()] = true
		needs_checks = true


func follow(player: Node2D) -> void:
	_player = player
	needs_checks = not (_solid_zones.is_empty() and _conditions.is_empty()) or goal.has_area()
	if player == null or _zones.is_empty():
		return
	var part_class: String = "Area2D" if player is PhysicsBody2D else "CollisionObject2D"
	_player_parts = [player] + Array(player.find_children("*", part_class, true, false))
	for area: Area2D in _player_parts.filter(func(part: Node) -> bool: return part is Area2D):
		_listen(area.area_entered, _on_player_touched.bind(area, &"area_entered"))
		_listen(area.body_entered, _on_player_touched.bind(area, &"body_entered"))
	if player is RigidBody2D:
		_listen(Signal(player, &"body_entered"), _on_solid_touched)
	# A player that starts inside a zone may have entered it before it was found.
	for zone: Node in zones(player.get_tree().root):
		var area: Area2D = zone as Area2D
		if area != null and player is PhysicsBody2D and area.overlaps_body(player):
			is_met = true


## The rules that no signal announces.
func check(row: PackedFloat64Array) -> void:
	if _player == null:
		return
	for condition: SfCondition in _conditions:
		is_met = is_met or condition.holds(row)
	if goal.has_area():
		var position: Vector2 = Vector2(row[SfFields.X], row[SfFields.Y])
		is_met = is_met or position == position.clamp(goal.position, goal.end)
	if _solid_zones and _player is CharacterBody2D:
		var character: CharacterBody2D = _player
		for index: int in character.get_slide_collision_count():
			if _solid_zones.has(character.get_slide_collision(index).get_collider_id()):
				is_met = true


## The nodes that the `entered` rules name.
func zones(root: Node) -> Array[Node]:
	var found: Array[Node] = []
	for pattern: SfPattern in _zones:
		found.append_array(pattern.find_all(root))
	return found


## A hazard that is missed, or a goal too many, would let a broken run pass. So only hazards
## include their numbered copies.
func _pattern_of(rule: Dictionary) -> SfPattern:
	return SfPattern.new(str(rule["node"]), _is_death and str(rule["rule"]) == "entered")


func _bind_condition(rule: Dictionary, fields: SfFields) -> String:
	var column_of: Callable = func(name: String) -> int:
		var column: int = fields.column_of(name)
		var is_own: bool = column == (SfFields.DEAD if _is_death else SfFields.FINISHED)
		return fields.column_of("player." + name) if is_own else column
	var condition: SfCondition = SfCondition.new(rule)
	var unknown: String = condition.bind(column_of, tuning)
	if not unknown.is_empty():
		return "'%s' is not a field of this game; it has %s" % [unknown, ", ".join(fields.names)]
	_conditions.append(condition)
	return ""


func _problem_with_node(rule: Dictionary, root: Node) -> String:
	var pattern: SfPattern = _pattern_of(rule)
	var nodes: Array[Node] = pattern.find_all(root)
	if nodes.is_empty() and not pattern.is_in_project():
		return "no node of this project is called '%s'" % pattern.text
	if rule["rule"] == "entered":
		for node: Node in nodes:
			var parts: Array[Node] = node.find_children("*", "", true, false)
			if _can_be_touched(node) or parts.any(_can_be_touched):
				return ""
		# An empty container may be filled later.
		if nodes.is_empty() or nodes[0].get_class() in ["Node", "Node2D"]:
			return ""
		return "'%s' can't be entered, since it has no area, body or tiles" % pattern.text
	var name: String = rule["signal"]
	if nodes.any(func(node: Node) -> bool: return node.has_signal(name)):
		return ""
	if nodes.is_empty() and _is_signal(name):
		return ""
	return "'%s' has no signal '%s'" % [pattern.text, name]


static func _is_signal(name: String) -> bool:
	for type: String in ClassDB.get_inheriters_from_class("Node"):
		if ClassDB.class_has_signal(type, name):
			return true
	return name.is_valid_identifier() and SfCode.file_with("\\bsignal +%s\\b" % name) != ""


static func _can_be_touched(node: Node) -> bool:
	return node is CollisionObject2D or node.is_class("TileMapLayer") or node.is_class("TileMap")


## The parts of a zone are zones too, but for an area's own children, such as its frame.
func _is_zone(node: Node) -> bool:
	for pattern: SfPattern in _zones:
		var named: Node = pattern.owner_of(node)
		if named == node or (named != null and not named is Area2D):
			return true
	return false


func _is_players(node: Node) -> bool:
	return _player_parts.has(node)


func _listen(source: Signal, listener: Callable) -> void:
	if not source.is_connected(listener):
		@warning_ignore("return_value_discarded")
		source.connect(listener)


## Whether the game itself listens to a signal. Other contacts between areas mean nothing to it.
func _is_heard(source: Signal) -> bool:
	for connection: Dictionary in source.get_connections():
		var listener: Callable = connection["callable"]
		var object: Object = listener.get_object()
		if object == null or object.get_script() != get_script():
			return true
	return false


## Takes a signal with any arguments.
func _on_signal(
	_a: Variant = null,
	_b: Variant = null,
	_c: Variant = null,
	_d: Variant = null,
	_e: Variant = null,
	_f: Variant = null,
) -> void:
	is_met = true


func _on_body_entered_zone(body: Node) -> void:
	is_met = is_met or _is_players(body)


func _on_area_entered_zone(area: Area2D, zone: Area2D) -> void:
	if _is_players(area) and (area == _player or _is_heard(zone.area_entered)):
		is_met = true


## A hurt box of the player's met something. A zone that looks for the player decides by itself.
func _on_player_touched(other: Node, area: Area2D, event: StringName) -> void:
	if _is_players(other) or not _is_zone(other):
		return
	var zone: Area2D = other as Area2D
	if zone != null and (_is_heard(zone.body_entered) or _is_heard(zone.area_entered)):
		return
	is_met = is_met or _is_heard(Signal(area, event))


func _on_solid_touched(other: Node) -> void:
	is_met = is_met or _solid_zones.has(other.get_instance_id())
