## Instances a scene without its tiles. `feel` starts a level thousands of times, and making tiles
## only to clear them takes half of that time.
extends RefCounted

## For each scene, the [whole, untiled] contents of it and of the scenes in it that have tiles.
static var _versions: Dictionary = {}


## The scene is as it was afterwards.
static func instantiate(scene: PackedScene) -> Node:
	if not _versions.has(scene):
		var found: Dictionary = {}
		_collect(scene, found)
		_versions[scene] = found
	var versions: Dictionary = _versions[scene]
	for part: PackedScene in versions:
		part.set("_bundled", versions[part][1])
	var node: Node = scene.instantiate()
	for part: PackedScene in versions:
		part.set("_bundled", versions[part][0])
	return node


static func _collect(scene: PackedScene, versions: Dictionary) -> void:
	var untiled: Dictionary = scene.get("_bundled")
	var values: Array = untiled["variants"]
	var state: SceneState = scene.get_state()
	for node: int in state.get_node_count():
		var inner: PackedScene = state.get_node_instance(node)
		if inner != null and not versions.has(inner):
			_collect(inner, versions)
		for property: int in state.get_node_property_count(node):
			var name: String = state.get_node_property_name(node, property)
			if name != "tile_map_data" and not name.ends_with("/tile_data"):
				continue
			var tiles: Variant = state.get_node_property_value(node, property)
			for index: int in values.size():
				if typeof(values[index]) == typeof(tiles) and values[index] == tiles:
					values[index] = type_convert([], typeof(tiles))
					versions[scene] = [scene.get("_bundled"), untiled]
