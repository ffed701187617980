## Puts back what outlives a scene, so that a restart plays as a new process does: autoloads, static
## variables, shared resources, timers, tweens, the physics space, bindings and saved files.
extends RefCounted

const SfCode = preload("code.gd")
const SfFiles = preload("files.gd")
const SfProject = preload("project.gd")

const TIMER_FLUSH_SCALE: float = 1.0e6
## What an autoload finds at start-up, when the whole tree is there, but not after a restart.
const LOOKS_AT_TREE: String = (
	"current_scene|root\\.(get_child|find_child|get_node)|\\.get_child\\(|_in_group\\(|/root/"
	+ "|node_added|child_entered_tree"
)
const START_UP_CODE: String = (
	"(?m)^(?:@onready.*|func _(?:ready|enter_tree)\\(.*(?:\\n(?:[ \\t].*)?)*)"
)

var _tree: SceneTree
var _autoloads: Array[Node] = []
var _autoload_sources: Array[Resource] = []
var _tick_rate: int = Engine.physics_ticks_per_second
## For each script and resource, the first values of the properties that a game may change.
var _first_values: Dictionary = {}
var _static_variable: RegEx = RegEx.create_from_string("(?m)^(?:@\\w+ +)*static +var +(\\w+)")


## False for a game in which a restart would not be exact.
static func is_possible() -> bool:
	var start_up: RegEx = RegEx.create_from_string(START_UP_CODE)
	for path: String in SfFiles.autoloads().values():
		var scripts: Array[String] = SfCode.captures("path=\"(res://[^\"]+\\.gd)\"", [path])
		for script: String in [path] if path.get_extension() == "gd" else scripts:
			for code: RegExMatch in start_up.search_all(SfCode.text(script)):
				if SfCode.has(code.get_string(), LOOKS_AT_TREE):
					return false
	return true


## Static variables get their first values once in a process, perhaps from its first seed.
static func depends_on_seed() -> bool:
	return not SfCode.file_with("static +(var .*(rand|Random)|func _static_init)").is_empty()


## Call it before any autoload is ready.
func _init(tree: SceneTree) -> void:
	_tree = tree
	var paths: Dictionary = SfFiles.autoloads()
	for node: Node in tree.root.get_children():
		if paths.has(String(node.name)):
			_autoloads.append(node)
			_autoload_sources.append(load(str(paths[String(node.name)])))
	remember(_autoload_sources)
	for path: String in SfProject.script_paths():
		var is_used: bool = not SfCode.is_addon(path) or ResourceLoader.has_cached(path)
		if is_used and _static_variable.search(SfCode.text(path)) != null:
			remember(load(path))


## Notes the state of the resources that `value` leads to, the first time that each is seen.
func remember(value: Variant) -> void:
	if value is Array:
		for item: Variant in value:
			if typeof(item) >= TYPE_OBJECT:
				remember(item)
	elif value is Dictionary:
		var dictionary: Dictionary = value
		remember(dictionary.values())
	elif is_instance_valid(value) and not value is Node and not _first_values.has(value):
		var object: Object = value
		var values: Dictionary = {}
		_first_values[object] = values
		for property: String in _changing_properties(object):
			values[property] = _copy(object.get(property))
		remember(values)
		if object is PackedScene:
			remember(object.get(&"_bundled"))
		elif object is Script:
			var script: Script = object
			remember([script.get_script_constant_map(), script.get_base_script()])
		else:
			remember(object.get_script())


## Removes the game. With `expires_timers`, the next frame ends every timer that it left behind.
func tear_down(expires_timers: bool) -> void:
	var children: Array[Node] = _tree.root.get_children()
	children.reverse()
	for index: int in children.size():
		if not is_instance_valid(children[index]):
			continue
		if _autoloads.has(children[index]):
			_tree.root.remove_child(children[index])
		else:
			children[index].free()
	for node: Node in _autoloads:
		_strip(node)
	for tween: Tween in _tree.get_processed_tweens():
		tween.kill()
	_tree.paused = false
	Engine.physics_ticks_per_second = _tick_rate
	Engine.time_scale = TIMER_FLUSH_SCALE if expires_timers else 1.0


## Makes the autoloads new, and gives them for the caller to add to the tree.
func renew() -> Array[Node]:
	for object: Object in _first_values:
		var values: Dictionary = _first_values[object]
		for property: String in values:
			var now: Variant = object.get(property)
			if typeof(now) != typeof(values[property]) or now != values[property]:
				object.set(property, _copy(values[property]))
	_tree.root.world_2d = World2D.new()
	_tree.root.canvas_transform = Transform2D.IDENTITY
	InputMap.load_from_project_settings()
	var scratch: String = OS.get_environment("SUREFOOT_SCRATCH").replace("\\", "/")
	if not scratch.is_empty() and OS.get_user_data_dir().begins_with(scratch + "/"):
		_empty_folder(OS.get_user_data_dir())
	for index: int in _autoloads.size():
		_refill(_autoloads[index], _autoload_sources[index])
	return _autoloads


func _changing_properties(object: Object) -> Array[String]:
	var names: Array[String] = []
	if object is Script:
		var script: Script = object
		for found: RegExMatch in _static_variable.search_all(script.source_code):
			names.append(found.get_string(1))
		return names
	if object is RandomNumberGenerator:
		return ["seed", "state"]
	var is_physical: bool = object is Shape2D or object is PhysicsMaterial
	if is_physical or object.get_script() != null:
		var wanted: int = PROPERTY_USAGE_STORAGE if is_physical else PROPERTY_USAGE_SCRIPT_VARIABLE
		for property: Dictionary in object.get_property_list():
			if property["usage"] & wanted:
				names.append(property["name"])
	return names


static func _copy(value: Variant) -> Variant:
	if value is Array:
		var array: Array = value
		return array.duplicate(true)
	if value is Dictionary:
		var dictionary: Dictionary = value
		return dictionary.duplicate(true)
	# Packed arrays are shared too.
	return bytes_to_var(var_to_bytes(value)) if typeof(value) > TYPE_ARRAY else value


## Scripts are bound to an autoload's object for good, so the object is emptied and used again.
func _strip(node: Node) -> void:
	for child: Node in node.get_children():
		child.free()
	var connections: Array[Dictionary] = node.get_incoming_connections()
	for declared: Dictionary in node.get_signal_list():
		connections.append_array(node.get_signal_connection_list(str(declared["name"])))
	for connection: Dictionary in connections:
		var source: Signal = connection["signal"]
		var listener: Callable = connection["callable"]
		# The engine's own connections name a class, as in "Control::_size_changed".
		var is_engines: bool = ClassDB.class_exists(str(listener).get_slice("::", 0))
		is_engines = is_engines and not listener.is_standard() and "::" in str(listener)
		if source.is_connected(listener) and not is_engines:
			source.disconnect(listener)
	for group: StringName in node.get_groups():
		node.remove_from_group(group)
	for key: StringName in node.get_meta_list():
		node.remove_meta(key)
	node.set_script(null)
	node.set_process(false)
	node.set_physics_process(false)
	node.request_ready()


func _refill(node: Node, source: Resource) -> void:
	var scene: PackedScene = source as PackedScene
	if scene == null:
		var blank: Node = ClassDB.instantiate(node.get_class())
		_copy_properties(blank, node)
		blank.free()
		node.set_script(source)
		return
	var fresh: Node = scene.instantiate()
	_copy_properties(fresh, node)
	for declared: Dictionary in fresh.get_signal_list():
		var name: String = declared["name"]
		for connection: Dictionary in fresh.get_signal_connection_list(name):
			var listener: Callable = connection["callable"]
			var flags: int = connection["flags"]
			if flags & CONNECT_PERSIST:
				if listener.get_object() == fresh:
					var arguments: Array = listener.get_bound_arguments()
					listener = Callable(node, listener.get_method()).bindv(arguments)
				@warning_ignore("return_value_discarded")
				node.connect(name, listener, flags)
	for child: Node in fresh.find_children("*", "", true, false):
		if child.get_script() != null:
			for property: String in _changing_properties(child):
				if is_same(child.get(property), fresh):
					child.set(property, node)
	fresh.replace_by(node, true)
	fresh.free()


static func _copy_properties(from: Node, to: Node) -> void:
	for property: Dictionary in from.get_property_list():
		var name: String = property["name"]
		if property["usage"] & PROPERTY_USAGE_STORAGE and not is_same(to.get(name), from.get(name)):
			to.set(name, from.get(name))


static func _empty_folder(path: String) -> void:
	var folder: DirAccess = DirAccess.open(path)
	if folder == null:
		return
	folder.include_hidden = true
	for name: String in folder.get_directories() + folder.get_files():
		# The engine keeps its log open.
		if name == "logs":
			continue
		if folder.dir_exists(name) and not folder.is_link(name):
			_empty_folder(path.path_join(name))
		@warning_ignore("return_value_discarded")
		folder.remove(name)
