## Figures and blockouts, on small scenes made in code.
extends "suite.gd"

const SfBlockout = preload("../../godot/blockout.gd")
const SfOutlines = preload("../../godot/outlines.gd")
const SfShapes = preload("../../godot/shapes.gd")
const SfUntiled = preload("../../godot/untiled.gd")

var _level: Node2D = Node2D.new()
var _player: CharacterBody2D = CharacterBody2D.new()


func test_what_can_move_is_apart_from_the_level() -> void:
	var spikes: Area2D = Area2D.new()
	var enemy: CharacterBody2D = CharacterBody2D.new()
	var sting: Area2D = Area2D.new()
	var decoration: StaticBody2D = StaticBody2D.new()
	decoration.collision_layer = 4
	var lift: AnimatableBody2D = AnimatableBody2D.new()
	for object: CollisionObject2D in [StaticBody2D.new(), spikes, decoration, lift, enemy]:
		_add(_level, object, RectangleShape2D.new())
	_add(enemy, sting, CircleShape2D.new())
	_start()
	expect_equal(_looks(true, [spikes, sting]), "solid hazard guide")
	expect_equal(_looks(false, [spikes, sting]), "platform prop hazard character")
	_level.free()


func test_a_world_boundary_spans_the_level() -> void:
	var floor_body: StaticBody2D = StaticBody2D.new()
	floor_body.position = Vector2(0, 100)
	_add(_level, floor_body, WorldBoundaryShape2D.new())
	_player.position.x = 500
	_start()
	expect_equal(_boxes(), [Rect2(436, 100, 128, 32)])
	_level.free()


func test_tiles_are_joined_and_flipped() -> void:
	var map: TileMapLayer = _tile_map()
	for x: int in 3:
		map.set_cell(Vector2i(x, 0), 0, Vector2i.ZERO)
	map.set_cell(Vector2i(0, 2), 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_V)
	map.set_cell(Vector2i(4, 0), 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_TRANSPOSE)
	_start()
	expect_equal(_boxes(), [Rect2(0, 0, 48, 4), Rect2(0, 44, 16, 4), Rect2(64, 0, 4, 16)])
	_level.free()


func test_a_blockout_is_all_that_the_player_meets() -> void:
	_tile_map().set_cell(Vector2i(5, -1), 0, Vector2i.ZERO)
	var wall: StaticBody2D = StaticBody2D.new()
	wall.position = Vector2(50, -10)
	_add(_level, wall, RectangleShape2D.new())
	_level.position = Vector2(3, 0)
	_player.position = Vector2(700, 300)
	_player.scale = Vector2(2, 2)
	_player.collision_mask = 3
	SfBlockout.build(_level, _player, Vector2.ZERO, [Rect2(-3.9e6, 0, 7.8e6, 1024)])
	_start()
	var late: StaticBody2D = StaticBody2D.new()
	late.position = Vector2(120, -10)
	_add(_level, late, RectangleShape2D.new())
	await tree.physics_frame
	expect_equal(_player.global_position, Vector2(0, -20))
	var lifted: Transform2D = _player.global_transform.translated(Vector2.UP)
	expect(not _player.test_move(lifted, Vector2(200, 0)), "blocked")
	for x: float in [0.0, 16384.0, 1e6]:
		_player.global_position = Vector2(x, -25)
		expect(_player.move_and_collide(Vector2(0, 8)) != null, "no floor at %s" % x)
		expect(absf(_player.global_position.y + 20.0) < 0.1, str(_player.global_position))
	_level.free()


func test_a_scene_keeps_its_tiles_after_a_blockout_went_without() -> void:
	var map: TileMapLayer = _tile_map()
	map.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	map.owner = _level
	var scene: PackedScene = PackedScene.new()
	expect_equal(scene.pack(_level), OK)
	var counts: Array = []
	for copy: Node in [SfUntiled.instantiate(scene), scene.instantiate()]:
		counts.append((copy.get_child(0) as TileMapLayer).get_used_cells().size())
		copy.free()
	expect_equal(counts, [0, 1])
	for node: Node in [_level, _player]:
		node.free()


# The player's box is 20 px square.
func _start() -> void:
	_add(_level, _player, RectangleShape2D.new())
	tree.root.add_child(_level)


func _add(parent: Node, object: CollisionObject2D, shape: Shape2D) -> void:
	var node: CollisionShape2D = CollisionShape2D.new()
	node.shape = shape
	object.add_child(node)
	parent.add_child(object)


# Its only tile is solid in its top quarter.
func _tile_map() -> TileMapLayer:
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	atlas.create_tile(Vector2i.ZERO)
	var map: TileMapLayer = TileMapLayer.new()
	map.tile_set = TileSet.new()
	map.tile_set.add_physics_layer()
	expect_equal(map.tile_set.add_source(atlas), 0)
	var tile: TileData = atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, -4), Vector2(-8, -4)]
	)
	_level.add_child(map)
	return map


func _looks(level: bool, hazards: Array[Node]) -> String:
	var looks: Array[String] = []
	for figure: Dictionary in SfShapes.figures(_level, _player, level, hazards, []):
		looks.append(figure["look"])
	return " ".join(looks)


func _boxes() -> Array:
	var boxes: Array = []
	for figure: Dictionary in SfShapes.figures(_level, _player, true, [], []):
		var numbers: Array[float] = figure["points"]
		var points: Array[Vector2] = []
		for index: int in range(0, numbers.size(), 2):
			points.append(Vector2(numbers[index], numbers[index + 1]))
		boxes.append(SfOutlines.bounds(points))
	return boxes
