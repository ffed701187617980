## The outlines of collision shapes and tiles, as polygons.
extends RefCounted

const ARC_STEPS: int = 8
const BOUNDARY_DEPTH: float = 32.0
const FLIP_H: int = 1 << 12
const FLIP_V: int = 1 << 13
const TRANSPOSE: int = 1 << 14


class SfOutline:
	extends RefCounted
	var points: PackedVector2Array
	var closed: bool = true
	var one_way: bool = false
	## The collision layers that it is on.
	var layers: int = 0

	func _init(corners: PackedVector2Array, is_closed: bool = true) -> void:
		points = corners
		closed = is_closed


## A body's or an area's enabled shapes, in global coordinates. A world boundary is clipped to about
## the size of `view`.
static func of_object(object: CollisionObject2D, view: Rect2) -> Array[SfOutline]:
	var outlines: Array[SfOutline] = []
	for id: int in object.get_shape_owners():
		if object.is_shape_owner_disabled(id):
			continue
		var placement: Transform2D = object.global_transform * object.shape_owner_get_transform(id)
		var parts: Array[SfOutline] = []
		var polygon: CollisionPolygon2D = object.shape_owner_get_owner(id) as CollisionPolygon2D
		if polygon != null:
			# The engine has cut it into convex pieces.
			parts.append(SfOutline.new(polygon.polygon))
		else:
			for index: int in object.shape_owner_get_shape_count(id):
				var shape: Shape2D = object.shape_owner_get_shape(id, index)
				parts.append_array(_of_shape(shape, placement, view))
		for part: SfOutline in parts:
			if part.points.size() >= 2:
				part.points = placement * part.points
				part.one_way = object.is_shape_owner_one_way_collision_enabled(id)
				part.layers = object.collision_layer
				outlines.append(part)
	return outlines


## Whether it is a TileMap or a TileMapLayer. Godot 4.2 doesn't have the latter.
static func is_tile_map(node: Node) -> bool:
	return node.is_class("TileMapLayer") or node.is_class("TileMap")


## A tile map's collision polygons, in global coordinates. Boxes in a row are joined.
static func of_tiles(map: Node2D) -> Array[SfOutline]:
	var outlines: Array[SfOutline] = []
	var tile_set: TileSet = map.get("tile_set")
	if tile_set == null or tile_set.get_physics_layers_count() == 0:
		return outlines
	if map.is_class("TileMap"):
		var count: int = map.call("get_layers_count")
		for layer: int in count:
			if map.call("is_layer_enabled", layer):
				_add_cells(map, [layer], outlines)
	elif map.get("enabled") and map.get("collision_enabled"):
		_add_cells(map, [], outlines)
	for outline: SfOutline in outlines:
		outline.points = map.global_transform * outline.points
	return outlines


static func bounds(points: PackedVector2Array) -> Rect2:
	var box: Rect2 = Rect2(points[0], Vector2.ZERO)
	for point: Vector2 in points:
		box = box.expand(point)
	return box


static func _of_shape(shape: Shape2D, placement: Transform2D, view: Rect2) -> Array[SfOutline]:
	if shape is RectangleShape2D:
		return [SfOutline.new(_corners(shape.get_rect()))]
	if shape is CircleShape2D or shape is CapsuleShape2D:
		return [SfOutline.new(_capsule(shape.get_rect().size / 2.0))]
	if shape is ConvexPolygonShape2D:
		return [SfOutline.new((shape as ConvexPolygonShape2D).points)]
	if shape is SegmentShape2D:
		var segment: SegmentShape2D = shape
		return [SfOutline.new([segment.a, segment.b], false)]
	if shape is SeparationRayShape2D:
		var ray: SeparationRayShape2D = shape
		return [SfOutline.new([Vector2.ZERO, Vector2(0.0, ray.length)], false)]
	var outlines: Array[SfOutline] = []
	if shape is ConcavePolygonShape2D:
		var ends: PackedVector2Array = (shape as ConcavePolygonShape2D).segments
		for index: int in range(0, ends.size() - 1, 2):
			outlines.append(SfOutline.new(ends.slice(index, index + 2), false))
	elif shape is WorldBoundaryShape2D and placement.determinant() != 0.0:
		var boundary: WorldBoundaryShape2D = shape
		outlines.append(SfOutline.new(_strip(boundary, placement.affine_inverse() * view)))
	return outlines


static func _corners(box: Rect2) -> PackedVector2Array:
	var start: Vector2 = box.position
	return [start, Vector2(box.end.x, start.y), box.end, Vector2(start.x, box.end.y)]


# A circle is a capsule as high as it is wide.
static func _capsule(half: Vector2) -> PackedVector2Array:
	var points: Array[Vector2] = []
	for side: float in [1.0, -1.0]:
		for step: int in ARC_STEPS + 1:
			var on_arc: Vector2 = Vector2.from_angle(PI * step / ARC_STEPS) * half.x
			points.append((on_arc + Vector2(0.0, half.y - half.x)) * side)
	return PackedVector2Array(points)


# A strip behind a boundary's line, as long as `view` is along it.
static func _strip(boundary: WorldBoundaryShape2D, view: Rect2) -> PackedVector2Array:
	var normal: Vector2 = boundary.normal.normalized()
	var frame: Transform2D = Transform2D(normal.orthogonal(), -normal, normal * boundary.distance)
	var span: Rect2 = frame.affine_inverse() * view
	return frame * _corners(Rect2(span.position.x, 0.0, span.size.x, BOUNDARY_DEPTH))


# `layer` holds the first argument of a TileMap's methods, and is empty for a TileMapLayer.
static func _add_cells(map: Node2D, layer: Array, into: Array[SfOutline]) -> void:
	var tile_set: TileSet = map.get("tile_set")
	var cells: Array[Vector2i] = map.callv("get_used_cells", layer)
	cells.sort()
	# The boxes that a neighbour may extend, by their right side.
	var open: Dictionary = {}
	for cell: Vector2i in cells:
		var tile: TileData = map.callv("get_cell_tile_data", layer + [cell])
		if tile == null:
			continue
		var flags: int = map.callv("get_cell_alternative_tile", layer + [cell])
		var centre: Vector2 = map.call("map_to_local", cell)
		var placement: Transform2D = _flip(flags).translated(centre)
		for physics: int in tile_set.get_physics_layers_count():
			for index: int in tile.get_collision_polygons_count(physics):
				var points: PackedVector2Array = tile.get_collision_polygon_points(physics, index)
				if points.size() < 3:
					continue
				var outline: SfOutline = SfOutline.new(placement * points)
				outline.one_way = tile.is_collision_polygon_one_way(physics, index)
				outline.layers = tile_set.get_physics_layer_collision_layer(physics)
				if not _join(outline, open):
					into.append(outline)


static func _flip(flags: int) -> Transform2D:
	var turn: Transform2D = Transform2D.IDENTITY
	if flags & TRANSPOSE:
		turn = Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO)
	return turn.scaled(Vector2(-1.0 if flags & FLIP_H else 1.0, -1.0 if flags & FLIP_V else 1.0))


# Whether it is a box that has become part of the one on its left.
static func _join(outline: SfOutline, open: Dictionary) -> bool:
	var box: Rect2 = bounds(outline.points)
	for corner: Vector2 in _corners(box):
		if not outline.points.has(corner):
			return false
	var row: Array = [box.position.y, box.end.y, outline.one_way, outline.layers]
	var left: SfOutline = open.get(row + [box.position.x])
	open[row + [box.end.x]] = outline if left == null else left
	if left != null:
		left.points = _corners(bounds(left.points).merge(box))
	return left != null
