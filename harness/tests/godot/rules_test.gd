## How settings name nodes, how conditions compare, and which stored levels are refused.
extends "suite.gd"

const SfCondition = preload("../../godot/condition.gd")
const SfExact = preload("../../godot/exact.gd")
const SfLevel = preload("../../godot/level.gd")
const SfPattern = preload("../../godot/pattern.gd")


func test_a_pattern_is_a_name_the_end_of_a_path_or_a_group() -> void:
	var room: Node = _node("Room", null)
	var flag: Node = _node("Flag", room)
	flag.add_to_group("goals")
	for text: String in ["Flag", "flag", "Room/Flag", "Fl*", "goals", "%Flag"]:
		expect(SfPattern.new(text).matches(flag), text + " names the flag")
	for text: String in ["Fla", "Hall/Flag", "Room", ""]:
		expect(not SfPattern.new(text).matches(flag), text + " doesn't name the flag")
	room.free()


func test_numbered_copies_match_only_when_asked_for() -> void:
	var spike: Node = _node("Spike2", null)
	expect(SfPattern.new("Spike", true).matches(spike), "with copies")
	expect(not SfPattern.new("Spike").matches(spike), "without copies")
	spike.free()


func test_a_tolerance_includes_its_boundary() -> void:
	var near: SfCondition = SfCondition.new({"column": 0, "is": "=", "value": 2, "tolerance": 0.5})
	expect(near.holds([2.5]), "on the boundary")
	expect(not near.holds([2.5001]), "beyond it")


func test_exact_numbers_keep_every_bit() -> void:
	expect_equal(SfExact.encode(1.0), "3ff0000000000000")
	for digits: String in ["8000000000000000", "3fb999999999999a", "0000000000000001"]:
		expect_equal(SfExact.encode(SfExact.decode(digits)), digits)


func test_a_stored_level_can_name_only_a_scene_of_the_project() -> void:
	for scene: String in ["/etc/a.tscn", "res://../a.tscn", "user://a.tscn", "res://a.gd"]:
		var problem: String = SfLevel.new().decode(SfLevel.encode({"scene": scene}))
		expect(problem.contains("is not a scene of this project"), scene + " is refused")


func test_a_damaged_level_is_refused() -> void:
	for text: String in ["", "[]", '{"spawn": [1]}', '{"goal": "x"}', '{"solids": [["a", 0, 1, 1]]}']:
		var problem: String = SfLevel.new().decode(text.to_utf8_buffer())
		expect(problem.contains("stored level"), text + " is refused")


func _node(name: String, parent: Node) -> Node:
	var node: Node = Node.new()
	node.name = name
	if parent != null:
		parent.add_child(node)
	return node
