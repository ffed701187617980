## Finds the player: the node that the settings name, or else the body that looks most like one.
extends RefCounted

const SfCode = preload("code.gd")
const SfPattern = preload("pattern.gd")
const SfProject = preload("project.gd")

const READS_INPUT: String = "\\bInput\\.(is_|get_)|\\.is_action"
const NAMES: Array[String] = ["player", "hero", "jugador", "jogador", "joueur", "spieler"]
## A body needs a player's name, or a script that reads input.
const LEAST_SCORE: int = 4

var _pattern: SfPattern = null
## The script of the first player. Its replacements have the same one, whatever their names.
var _script: Script = null
var _reads_input: Dictionary = {}


func _init(setting: String) -> void:
	if not setting.is_empty():
		_pattern = SfPattern.new(setting)


func forget() -> void:
	_script = null


## The player at or under `root`, or null. The first in tree order wins a tie.
func find(root: Node) -> Node2D:
	var best: Node2D = null
	var best_score: int = LEAST_SCORE - 1
	var nodes: Array[Node] = [root]
	nodes.append_array(root.find_children("*", "Node2D", true, false))
	for node: Node in nodes:
		if node is Node2D and not node.is_queued_for_deletion():
			var points: int = _score(node)
			if points > best_score:
				best = node
				best_score = points
	if best != null and _script == null:
		_script = best.get_script()
	return best


## A new player from any scene of the project, outside the tree, or null. Free its `owner`, or it.
func instantiate_any() -> Node2D:
	var paths: Array[String] = []
	paths.assign(Array(SfProject.scene_paths()))
	paths.sort_custom(func(a: String, b: String) -> bool: return _order(a) < _order(b))
	for path: String in paths:
		if SfCode.is_addon(path) or not SfCode.has(SfCode.text(path), "(Character|Rigid)Body2D"):
			continue
		var scene: PackedScene = load(path)
		var top: Node = scene.instantiate() if scene != null else null
		if top != null:
			var player: Node2D = find(top)
			if player != null:
				return player
			top.free()
	return null


static func _order(path: String) -> String:
	return ("0" if path.get_file().get_basename().to_lower() in NAMES else "1") + path


func _score(node: Node) -> int:
	var is_body: bool = node is CharacterBody2D or node is RigidBody2D
	var is_successor: bool = _script != null and node.get_script() == _script
	if _pattern != null:
		if _pattern.matches(node):
			return LEAST_SCORE + 1 + int(is_body)
		# A player that is added while the old one is still there gets another name.
		var name: String = node.name
		var is_renamed: bool = name.begins_with("@") or name.right(1).is_valid_int()
		return LEAST_SCORE if is_successor and is_renamed else 0
	if not is_body and (node.get_script() == null or not _has_players_name(node, true)):
		return 0
	if _script != null and not is_successor and not _is_controlled(node):
		return 0
	var points: int = 2 * int(is_body) + int(node is CharacterBody2D) + 8 * int(is_successor)
	points += 3 * int(_is_controlled(node))
	if _has_players_name(node, true):
		points += 3
	elif _has_players_name(node, false):
		points += 1
	return points


func _has_players_name(node: Node, exactly: bool) -> bool:
	var labels: Array[String] = [String(node.name), node.scene_file_path.get_file().get_basename()]
	for group: StringName in node.get_groups():
		labels.append(String(group))
	for label: String in labels:
		var words: PackedStringArray = SfCode.words(label)
		for word: String in words:
			if word in NAMES and (words.size() == 1 or not exactly):
				return true
	return false


## State machines and components read input in the body's children.
func _is_controlled(body: Node) -> bool:
	var nodes: Array[Node] = body.find_children("*", "", true, false)
	nodes.append(body)
	for node: Node in nodes:
		var script: Script = node.get_script()
		if script == null:
			continue
		if not _reads_input.has(script):
			_reads_input[script] = SfCode.has(SfCode.of(node), READS_INPUT)
		if _reads_input[script]:
			return true
	return false
