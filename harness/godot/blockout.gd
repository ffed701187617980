## Turns a level into a bare one around its own player, for `feel` and `fit`.
##
## No node is freed, since the player's scripts may hold on to any of them. Tiles are cleared and
## the other bodies and areas are switched off.
extends RefCounted

const SfIndex = preload("index.gd")
const SfOutlines = preload("outlines.gd")
const SfSource = preload("source.gd")
const SfUntiled = preload("untiled.gd")

## Contacts with a box are only as precise as a float32 of its size. So boxes are cut at these
## distances from the spawn, which leaves no seam where most runs take place.
const CUTS: Array[float] = [16384.0, 65536.0, 262144.0, 1048576.0]


## The solids. It also switches off what the level spawns later.
class SfGround:
	extends StaticBody2D
	var player: Node2D
	var player_scene: String

	func on_node_added(node: Node) -> void:
		if not node is CollisionObject2D or not get_parent().is_ancestor_of(node):
			return
		var next: Node = node
		while next != get_parent():
			if next == player or (player_scene and next.scene_file_path == player_scene):
				return
			next = next.get_parent()
		node.set("collision_layer", 0)
		node.set("collision_mask", 0)


## Whether a script may read the tiles as it starts, say to find the spawn. Null until it is known.
static var _needs_tiles: Variant = null


## A quicker `scene.instantiate()`, for a level that will be given to `build`.
static func instantiate(scene: PackedScene) -> Node:
	if _needs_tiles == null:
		_needs_tiles = SfIndex.scripts().any(_reads_tiles)
	return scene.instantiate() if _needs_tiles else SfUntiled.instantiate(scene)


## Puts the middle of the bottom of the player's shape on `spawn`. If the level isn't ready yet, it
## waits for that, since the level's own scripts may build tiles and move the player. It can't be
## called from a physics callback.
static func build(level_scene: Node, player: Node2D, spawn: Vector2, solids: Array[Rect2]) -> void:
	if level_scene.is_node_ready():
		_build_now(level_scene, player, spawn, solids)
	else:
		var later: Callable = _build_now.bind(level_scene, player, spawn, solids)
		var _error: int = level_scene.ready.connect(later, CONNECT_ONE_SHOT)


static func _build_now(
	level_scene: Node, player: Node2D, spawn: Vector2, solids: Array[Rect2]
) -> void:
	var body: CollisionObject2D = _body_of(player)
	var others: Array[Node] = level_scene.find_children("*", "Node2D", true, false)
	others.push_front(level_scene)
	others = others.filter(
		func(node: Node) -> bool:
			var collides: bool = node is CollisionObject2D or SfOutlines.is_tile_map(node)
			return collides and node != player and not player.is_ancestor_of(node)
	)
	var ground: SfGround = SfGround.new()
	ground.name = "Blockout"
	ground.top_level = true
	ground.player = player
	ground.player_scene = player.scene_file_path
	_imitate(ground, others, 1 if body == null else body.collision_mask)
	for node: Node in others:
		_switch_off(node, player)
	for solid: Rect2 in solids:
		_add_boxes(ground, solid, spawn)
	level_scene.add_child(ground)
	var _error: int = level_scene.get_tree().node_added.connect(ground.on_node_added)
	player.global_position += spawn - _feet(player, body)
	# Again, since the first move rounds at the size of the old position.
	player.global_position += spawn - _feet(player, body)
	if body != null:
		body.force_update_transform()


static func _reads_tiles(script: SfSource) -> bool:
	return script.text.contains("get_used_") or script.text.contains("get_cell_")


static func _body_of(player: Node2D) -> CollisionObject2D:
	var bodies: Array[Node] = player.find_children("*", "PhysicsBody2D", true, false)
	if player is PhysicsBody2D or bodies.is_empty():
		return player as CollisionObject2D
	return bodies[0] as CollisionObject2D


static func _feet(player: Node2D, body: CollisionObject2D) -> Vector2:
	var points: PackedVector2Array = []
	if body != null:
		for outline: SfOutlines.SfOutline in SfOutlines.of_object(body, Rect2()):
			points.append_array(outline.points)
	if points.is_empty():
		return player.global_position
	var box: Rect2 = SfOutlines.bounds(points)
	return Vector2(box.get_center().x, box.end.y)


# Copies the layers and the material of the level's main ground: its first solid tiles, or else its
# widest static body. The player's whole mask wouldn't do, since its hurt boxes and rays may take
# some of those layers for spikes or ladders.
static func _imitate(ground: SfGround, nodes: Array[Node], mask: int) -> void:
	for node: Node in nodes:
		var tile_set: TileSet = node.get("tile_set") if SfOutlines.is_tile_map(node) else null
		for layer: int in 0 if tile_set == null else tile_set.get_physics_layers_count():
			if tile_set.get_physics_layer_collision_layer(layer) & mask != 0:
				var material: PhysicsMaterial = tile_set.get_physics_layer_physics_material(layer)
				ground.collision_layer = tile_set.get_physics_layer_collision_layer(layer)
				ground.collision_mask = tile_set.get_physics_layer_collision_mask(layer)
				ground.physics_material_override = material
				return
	ground.collision_layer = mask & -mask if mask != 0 else 1
	var widest: float = 0.0
	for node: Node in nodes:
		var body: StaticBody2D = node as StaticBody2D
		if body == null or body.collision_layer & mask == 0:
			continue
		var width: float = 0.0
		for outline: SfOutlines.SfOutline in SfOutlines.of_object(body, Rect2()):
			width += SfOutlines.bounds(outline.points).size.x
		if width > widest:
			widest = width
			ground.collision_layer = body.collision_layer
			ground.collision_mask = body.collision_mask
			ground.physics_material_override = body.physics_material_override


static func _switch_off(node: Node, player: Node2D) -> void:
	var object: CollisionObject2D = node as CollisionObject2D
	if object == null:
		node.call("clear")
		node.call("update_internals")
		return
	object.collision_layer = 0
	object.collision_mask = 0
	if not object.is_ancestor_of(player):
		object.disable_mode = CollisionObject2D.DISABLE_MODE_REMOVE
		object.process_mode = Node.PROCESS_MODE_DISABLED


static func _add_boxes(ground: SfGround, solid: Rect2, spawn: Vector2) -> void:
	var xs: Array[float] = _cut(solid.position.x, solid.end.x, spawn.x)
	var ys: Array[float] = _cut(solid.position.y, solid.end.y, spawn.y)
	for column: int in xs.size() - 1:
		for row: int in ys.size() - 1:
			var box: RectangleShape2D = RectangleShape2D.new()
			box.size = Vector2(xs[column + 1] - xs[column], ys[row + 1] - ys[row])
			var shape: CollisionShape2D = CollisionShape2D.new()
			shape.shape = box
			shape.position = Vector2(xs[column + 1] + xs[column], ys[row + 1] + ys[row]) / 2.0
			ground.add_child(shape)


static func _cut(from: float, to: float, centre: float) -> Array[float]:
	var edges: Array[float] = [from, to]
	for distance: float in CUTS:
		for cut: float in [roundf(centre) - distance, roundf(centre) + distance]:
			if cut > from and cut < to:
				edges.append(cut)
	edges.sort()
	return edges
