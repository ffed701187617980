## A level as replays store it: a scene, and what is changed about it.
extends RefCounted

const SfExact = preload("exact.gd")
const SfProject = preload("project.gd")

var scene: String = ""
var has_spawn: bool = false
var spawn: Vector2 = Vector2.ZERO
var goal: Rect2 = Rect2()
var is_blockout: bool = false
var solids: Array[Rect2] = []


## The stored form. JSON sorts its keys.
static func encode(parts: Dictionary) -> PackedByteArray:
	return JSON.stringify(parts, "", true).to_utf8_buffer()


## Why `path` can't be played, or "". A replay may come from anybody, so only the project's own
## scenes are accepted.
static func problem_with(path: String) -> String:
	if path.is_empty():
		return "this project has no main scene; name a scene with `level` in surefoot.toml"
	if not SfProject.scene_paths().has(path):
		return "'%s' is not a scene of this project" % path.c_escape()
	return ""


## Gives an error, or "".
func decode(data: PackedByteArray) -> String:
	const DAMAGED: String = "the stored level is not one of a Godot project"
	var json: JSON = JSON.new()
	if json.parse(data.get_string_from_utf8()) != OK or not json.data is Dictionary:
		return DAMAGED
	var parts: Dictionary = json.data
	scene = str(parts.get("scene", ""))
	has_spawn = parts.has("spawn")
	is_blockout = parts.has("solids")
	var point: Array[float] = _numbers(parts.get("spawn", [0, 0]), 2)
	var corners: Array[float] = _numbers(parts.get("goal", [0, 0, 0, 0]), 4)
	if point.is_empty() or corners.is_empty() or not parts.get("solids", []) is Array:
		return DAMAGED
	spawn = Vector2(point[0], point[1])
	goal = _rectangle(corners)
	for solid: Variant in parts.get("solids", []):
		corners = _numbers(solid, 4)
		if corners.is_empty():
			return DAMAGED
		solids.append(_rectangle(corners))
	return problem_with(scene)


## Empty unless `list` is `count` finite numbers.
static func _numbers(list: Variant, count: int) -> Array[float]:
	var numbers: Array[float] = []
	if list is Array:
		for item: Variant in list:
			numbers.append(SfExact.decode(item))
	if numbers.size() != count or not numbers.all(func(n: float) -> bool: return is_finite(n)):
		numbers.clear()
	return numbers


static func _rectangle(corners: Array[float]) -> Rect2:
	return Rect2(corners[0], corners[1], corners[2] - corners[0], corners[3] - corners[1])
