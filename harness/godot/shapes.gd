## The scene's collision shapes, as the protocol's figures.
extends RefCounted

const SfOutlines = preload("outlines.gd")

## How far a world boundary reaches past all else.
const MARGIN: float = 64.0

static var _moves_itself: RegEx = RegEx.create_from_string(
	(
		r"(?m)^[^#\n]*?(?:(?<![\w.])(?:self\.)?(?:"
		+ r"(?:global_)?(?:position|rotation|rotation_degrees|transform|scale)"
		+ r"(?:\.\w+)*\s*[-+*/]?=(?!=)"
		+ r"|(?:queue_free|(?:global_)?translate|rotate|move_local_[xy]|set_(?:global_)?position)\("
		+ r")|tween_property\(\s*self\b)"
	)
)
static var _switches_shapes: RegEx = RegEx.create_from_string(r"disabled\b|collision_layer")
## By instance id, whether a node is in the figures that never change.
static var _fixed: Dictionary = {}
static var _scripts_that_move: Dictionary = {}
static var _scene_id: int = 0
## The ids of the nodes that an animation or a RemoteTransform2D moves, switches or frees.
static var _driven: Dictionary = {}
static var _tile_maps: Array[Node] = []


## With `level`, what never moves and all goals; otherwise the rest. Both are in the order of the
## tree. A node in `hazards` or `goals` stands for its descendants too. `player` may be null.
static func figures(
	root: Node, player: Node2D, level: bool, hazards: Array[Node], goals: Array[Node]
) -> Array[Dictionary]:
	var scene: Node = root.get_tree().current_scene
	var scene_id: int = (root if scene == null else scene).get_instance_id()
	if level or scene_id != _scene_id:
		_scene_id = scene_id
		_survey(root)
	var nodes: Array[Node] = root.find_children("*", "CollisionObject2D", true, false)
	if root is CollisionObject2D:
		nodes.push_front(root)
	for index: int in range(_tile_maps.size() - 1, -1, -1):
		if is_instance_valid(_tile_maps[index]) and _tile_maps[index].is_inside_tree():
			nodes.push_front(_tile_maps[index])
	var chosen: Array[Node2D] = []
	for node: Node2D in nodes:
		var id: int = node.get_instance_id()
		if not _fixed.has(id):
			_fixed[id] = _is_fixed(node, root)
		var fixed: bool = (_fixed[id] or _is_under(node, goals)) and not _is_under(node, [player])
		if fixed == level:
			chosen.append(node)
	var view: Rect2 = Rect2() if player == null else Rect2(player.global_position, Vector2.ZERO)
	view = _extent(chosen, view).grow(MARGIN) if level else view.grow(16.0 * MARGIN)
	var mask: int = player.get("collision_mask") if player is PhysicsBody2D else -1
	var drawn: Array[Dictionary] = []
	for node: Node2D in chosen:
		var look: String = _look(node, player, hazards, goals)
		for outline: SfOutlines.SfOutline in _outlines(node, view):
			drawn.append(_figure(outline, look, mask))
	return drawn


static func _outlines(node: Node2D, view: Rect2) -> Array[SfOutlines.SfOutline]:
	var object: CollisionObject2D = node as CollisionObject2D
	if object == null:
		return SfOutlines.of_tiles(node)
	# A blockout switches the level's own objects off in this way.
	if object.collision_layer == 0 and object.collision_mask == 0:
		return []
	return SfOutlines.of_object(object, view)


# The box around `start` and the nodes' shapes, but for world boundaries.
static func _extent(nodes: Array[Node2D], start: Rect2) -> Rect2:
	var box: Rect2 = start
	for node: Node2D in nodes:
		for outline: SfOutlines.SfOutline in _outlines(node, start):
			box = box.merge(SfOutlines.bounds(outline.points))
	return box


static func _look(node: Node2D, player: Node2D, hazards: Array[Node], goals: Array[Node]) -> String:
	if _is_under(node, [player]):
		return "guide" if node is Area2D and node != player else "character"
	if _is_under(node, goals):
		return "goal"
	if _is_under(node, hazards):
		return "hazard"
	if node is StaticBody2D or not node is CollisionObject2D:
		return "solid" if _fixed[node.get_instance_id()] else "platform"
	return "prop"


static func _figure(outline: SfOutlines.SfOutline, look: String, player_mask: int) -> Dictionary:
	var shown: String = look
	if look in ["solid", "platform"] and outline.layers & player_mask == 0:
		shown = "guide"
	elif look == "solid" and outline.one_way:
		shown = "one_way"
	var numbers: Array[float] = []
	for point: Vector2 in outline.points:
		# JSON has no infinity.
		numbers.append(snappedf(point.x, 1.0 / 1024.0) if is_finite(point.x) else 0.0)
		numbers.append(snappedf(point.y, 1.0 / 1024.0) if is_finite(point.y) else 0.0)
	return {"look": shown, "points": numbers, "closed": outline.closed}


static func _is_under(node: Node, ancestors: Array[Node]) -> bool:
	for index: int in ancestors.size():
		if is_instance_valid(ancestors[index]):
			if ancestors[index] == node or ancestors[index].is_ancestor_of(node):
				return true
	return false


static func _survey(root: Node) -> void:
	_fixed.clear()
	_driven.clear()
	_tile_maps = root.find_children("*", "Node2D", true, false).filter(SfOutlines.is_tile_map)
	if SfOutlines.is_tile_map(root):
		_tile_maps.push_front(root)
	for remote: RemoteTransform2D in root.find_children("*", "RemoteTransform2D", true, false):
		_drive(remote.get_node_or_null(remote.remote_path))
	for animator: AnimationPlayer in root.find_children("*", "AnimationPlayer", true, false):
		var base: Node = animator.get_node_or_null(animator.root_node)
		if base == null:
			continue
		for name: String in animator.get_animation_list():
			_drive_tracks(animator.get_animation(name), base)


static func _drive_tracks(animation: Animation, base: Node) -> void:
	for track: int in animation.get_track_count():
		var path: String = str(animation.track_get_path(track))
		var property: String = path.get_slice(":", 1).trim_prefix("global_")
		if animation.track_get_type(track) == Animation.TYPE_METHOD:
			for key: int in animation.track_get_key_count(track):
				if animation.method_track_get_name(track, key) == &"queue_free":
					_drive(base.get_node_or_null(path))
		elif property in ["position", "rotation", "scale", "disabled", "collision_layer"]:
			_drive(base.get_node_or_null(path.get_slice(":", 0)))


static func _drive(node: Node) -> void:
	if node is CollisionShape2D or node is CollisionPolygon2D:
		_drive(node.get_parent())
	elif node != null:
		_driven[node.get_instance_id()] = true


# A guess. Taking a fixed node for a moving one only costs time.
static func _is_fixed(node: Node, root: Node) -> bool:
	var tiles: bool = SfOutlines.is_tile_map(node)
	if node is StaticBody2D and _switches_shapes.search(_source(node)) != null:
		return false
	var next: Node = node
	while next != null and next != root and next.get_parent() != root.get_tree().root:
		if next is AnimatableBody2D or next is RigidBody2D or next is CharacterBody2D:
			return false
		if next is PathFollow2D or _driven.has(next.get_instance_id()):
			return false
		if not tiles and _has_moving_script(next):
			return false
		next = next.get_parent()
	return true


static func _has_moving_script(node: Node) -> bool:
	var script: Script = node.get_script()
	if script == null:
		return false
	if not _scripts_that_move.has(script.resource_path):
		_scripts_that_move[script.resource_path] = _moves_itself.search(_source(node)) != null
	return _scripts_that_move[script.resource_path]


static func _source(node: Node) -> String:
	var text: String = ""
	var script: Script = node.get_script()
	while script != null:
		text += script.source_code + "\n"
		script = script.get_base_script()
	return text
