## Notes which nodes change on which tick, to name the first that differs between two runs.
extends RefCounted

const SfOverlay = preload("overlay.gd")

var _root: Node
## Each part's path, its index by that path, and the latest hash of its state. 0 is for no node.
var _parts: Array[String] = []
var _indices: Dictionary = {}
var _hashes: Array[int] = []
## The nodes that are in the tree, by their parts' indices.
var _nodes: Dictionary = {}
var _tree_changed: bool = true
## A tick, a part and a hash for each change.
var _changes: Array[int] = []
var _variables: Dictionary = {}


func _init(tree: SceneTree) -> void:
	_root = tree.root
	@warning_ignore("return_value_discarded")
	tree.tree_changed.connect(_on_tree_changed)


## Call it at tick 0, and after each tick.
func note(tick: int) -> void:
	if _tree_changed:
		_tree_changed = false
		_nodes.clear()
		_collect(_root, "")
		for index: int in _hashes.size():
			if _hashes[index] != 0 and not _nodes.has(index):
				_change(tick, index, 0)
	for index: int in _nodes:
		var node: Node = _nodes[index]
		var state: int = hash(var_to_bytes(_state_of(node))) | 1
		if state != _hashes[index]:
			_change(tick, index, state)


func reply() -> Dictionary:
	return {"parts": _parts, "advice": SfOverlay.advice()}


func data() -> PackedByteArray:
	return PackedInt32Array(_changes).to_byte_array()


func _on_tree_changed() -> void:
	_tree_changed = true


func _collect(parent: Node, parent_path: String) -> void:
	for node: Node in parent.get_children():
		var name: String = node.name
		# The number in a name that the engine made up depends on all that the process did before.
		if name.begins_with("@"):
			name = "%s#%d" % [node.get_class(), node.get_index()]
		var path: String = parent_path.path_join(name)
		if node is CollisionObject2D or node.get_script() != null:
			if not _indices.has(path):
				_indices[path] = _parts.size()
				_parts.append(path)
				_hashes.append(0)
			_nodes[_indices[path]] = node
		_collect(node, path)


func _change(tick: int, index: int, state: int) -> void:
	_hashes[index] = state
	_changes.append_array([tick, index, state])


func _state_of(node: Node) -> Array:
	var state: Array = []
	if node is Node2D:
		state = [node.get(&"transform"), node.get(&"velocity"), node.get(&"linear_velocity")]
	for name: String in _variables_of(node):
		var value: Variant = node.get(name)
		# Objects, and the collections that may hold them, have other ids in every run.
		if typeof(value) < TYPE_RID:
			state.append(value)
	return state


## A variable with a getter is left out, since reading it may change the game.
func _variables_of(node: Node) -> Array:
	var script: Script = node.get_script()
	if not _variables.has(script):
		var names: Array[String] = []
		for property: Dictionary in node.get_property_list():
			var name: String = property["name"]
			var has_getter: bool = node.has_method("@%s_getter" % name)
			if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE and not has_getter:
				names.append(name)
		_variables[script] = names
	return _variables[script]
