## The fields of a run, and their values on this tick. The list is fixed at tick 0. A field keeps
## its last value while its node is missing, and is 0 until the node has been seen.
extends RefCounted

const SfCode = preload("code.gd")
const SfPattern = preload("pattern.gd")
const SfSettings = preload("settings.gd")

enum { X, Y, VX, VY, ON_FLOOR, DEAD, FINISHED, FIRST_VARIABLE }

const BUILT_IN: Array[String] = ["x", "y", "vx", "vy", "on_floor", "dead", "finished"]
const FLOOR_VARIABLES: Array[String] = ["on_floor", "on_ground", "grounded"]
const COMMON_CLASSES: Array[String] = [
	"Node2D", "CharacterBody2D", "RigidBody2D", "CanvasItem", "Timer", "Range"
]
## A rigid body this many pixels above something solid counts as standing.
const FLOOR_DISTANCE: float = 1.0
## The upward part of the normal of a slope of 45 degrees.
const FLOOR_NORMAL: float = 0.7

var names: Array[String] = BUILT_IN.duplicate()
var row: PackedFloat64Array = [0, 0, 0, 0, 0, 0, 0]

var _flags: Array[bool] = [false, false, false, false, true, true, true]
## From FIRST_VARIABLE on: the property, the pattern of its node (null for the player), the node.
var _properties: Array[NodePath] = []
var _patterns: Array[SfPattern] = []
var _nodes: Array = []
var _player: Node2D = null
var _character: CharacterBody2D = null
var _has_position: bool = false
var _floor_variable: String = ""


## Lists the fields. Gives an error, or "".
func choose(player: Node2D, root: Node, settings: SfSettings) -> String:
	for property: Dictionary in player.get_property_list():
		var usage: int = property["usage"]
		var name: String = property["name"]
		# Exports are tuning keys.
		if usage & PROPERTY_USAGE_SCRIPT_VARIABLE and not usage & PROPERTY_USAGE_EDITOR:
			var label: String = "player." + name if BUILT_IN.has(name.to_lower()) else name
			if _add(label, null, name, player.get(name)):
				if name.lstrip("_").trim_prefix("is_") in FLOOR_VARIABLES:
					_floor_variable = name
	for field: String in settings.list("fields"):
		var problem: String = _add_setting(field, player, root)
		if not problem.is_empty():
			return settings.problem("fields", problem)
	return ""


func describe() -> Array[Dictionary]:
	var fields: Array[Dictionary] = []
	for column: int in names.size():
		fields.append({"name": names[column], "kind": "flag" if _flags[column] else "number"})
	return fields


## The column of a field in any letter case, or -1.
func column_of(name: String) -> int:
	for column: int in names.size():
		if names[column].nocasecmp_to(name) == 0:
			return column
	return -1


func clear() -> void:
	row.fill(0.0)
	_nodes.fill(null)
	follow(null)


func follow(player: Node2D) -> void:
	_player = player
	_character = player as CharacterBody2D
	_has_position = false
	for index: int in _nodes.size():
		if _patterns[index] == null:
			_nodes[index] = player


## Looks for the nodes of the settings' fields that have none.
func find_nodes(root: Node) -> void:
	for index: int in _nodes.size():
		if _patterns[index] != null and not is_instance_valid(_nodes[index]):
			var found: Array[Node] = _patterns[index].find_all(root)
			_nodes[index] = null if found.is_empty() else found[0]


## Runs on every tick. The player must be null or in the tree.
func read() -> void:
	if _character != null:
		var position: Vector2 = _character.global_position
		var velocity: Vector2 = _character.velocity
		row[X] = position.x
		row[Y] = position.y
		row[VX] = velocity.x
		row[VY] = velocity.y
		row[ON_FLOOR] = 1.0 if _character.is_on_floor() else 0.0
	elif _player != null:
		_read_other_player()
	for index: int in _nodes.size():
		if is_instance_valid(_nodes[index]):
			var node: Object = _nodes[index]
			var value: Variant = node.get_indexed(_properties[index])
			row[FIRST_VARIABLE + index] = type_convert(value, TYPE_FLOAT)


func _read_other_player() -> void:
	var position: Vector2 = _player.global_position
	var body: RigidBody2D = _player as RigidBody2D
	var stated: Variant = body.linear_velocity if body != null else _player.get(&"velocity")
	var velocity: Vector2 = Vector2.ZERO
	if stated is Vector2:
		velocity = stated
	elif _has_position:
		velocity = (position - Vector2(row[X], row[Y])) * Engine.physics_ticks_per_second
	_has_position = true
	row[X] = position.x
	row[Y] = position.y
	row[VX] = velocity.x
	row[VY] = velocity.y
	if not _floor_variable.is_empty():
		row[ON_FLOOR] = float(true if _player.get(_floor_variable) else false)
	elif body != null and body.can_process():
		row[ON_FLOOR] = float(_is_standing(body))


## Contacts, where the game has them reported, also cover a body that stands on a ray.
static func _is_standing(body: RigidBody2D) -> bool:
	var state: PhysicsDirectBodyState2D = PhysicsServer2D.body_get_direct_state(body.get_rid())
	for index: int in state.get_contact_count() if state != null else 0:
		if state.get_contact_local_normal(index).y <= -FLOOR_NORMAL:
			return true
	return body.test_move(body.global_transform, Vector2(0, FLOOR_DISTANCE))


## Adds a field, or two for a vector. False for a value of any other type.
func _add(name: String, pattern: SfPattern, property: String, value: Variant) -> bool:
	if value is Vector2 or value is Vector2i:
		var added: bool = _add(name + ".x", pattern, property + ":x", 0.0)
		return _add(name + ".y", pattern, property + ":y", 0.0) and added
	if not (value is bool or value is int or value is float):
		return false
	if not names.has(name):
		names.append(name)
		_flags.append(value is bool)
		_properties.append(NodePath(property))
		_patterns.append(pattern)
		_nodes.append(null)
		row.append_array([0.0])
	return true


func _add_setting(field: String, player: Node2D, root: Node) -> String:
	var pattern: SfPattern = SfPattern.new(field.get_slice(":", 0))
	var property: String = field.substr(pattern.text.length() + 1)
	if property.is_empty():
		return "'%s' is not a field; write NODE:PROPERTY" % field
	var name: String = (pattern.text.get_file() + "." + property.replace(":", ".")).to_lower()
	name = RegEx.create_from_string("[^a-z0-9_.]").sub(name, "_", true)
	var found: Array[Node] = pattern.find_all(root)
	var value: Variant = null
	if not found.is_empty():
		value = found[0].get_indexed(property)
	elif not pattern.is_in_project():
		return "no node of this project is called '%s'" % pattern.text
	else:
		value = _declared_value(property.get_slice(":", 0))
		if value != null and property.contains(":"):
			value = 0.0
	if value == null:
		return "'%s' has no property '%s'" % [pattern.text, property]
	var is_player: bool = not found.is_empty() and found[0] == player
	if not _add(name, null if is_player else pattern, property, value):
		return "'%s' is not a number, a bool or a Vector2" % field
	return ""


## For a node that isn't there yet: a value of the type with which a script or an engine class
## declares the property, or null if none does.
static func _declared_value(property: String) -> Variant:
	if not property.is_valid_identifier():
		return null
	for type: String in COMMON_CLASSES:
		for declared: Dictionary in ClassDB.class_get_property_list(type, true):
			if declared["name"] == property:
				var value_type: int = declared["type"]
				return type_convert(null, value_type)
	var lines: Array[String] = SfCode.captures("\\bvar +%s\\b(.*)" % property, SfCode.own_files())
	if lines.is_empty():
		return null
	if lines[0].contains("Vector2"):
		return Vector2.ZERO
	if SfCode.has(lines[0], "\\b(bool|true|false)\\b"):
		return false
	return 0.0
