## Makes what depends on drawing the same with and without a window: the size of the view,
## on-screen notifiers and enablers, and the random numbers that particles use up.
extends RefCounted

## On a notifier that is on screen. The overlay makes `is_on_screen` read it.
const ON_SCREEN: StringName = &"surefoot_on_screen"
const ENABLED_MODES: Array[Node.ProcessMode] = [
	Node.PROCESS_MODE_INHERIT, Node.PROCESS_MODE_ALWAYS, Node.PROCESS_MODE_WHEN_PAUSED
]

## `update` has something to do on each tick.
var is_needed: bool = false

var _has_window: bool = DisplayServer.get_name() != "headless"
var _notifiers: Array[VisibleOnScreenNotifier2D] = []
var _on_screen: Array[bool] = []
var _has_particles: bool = false
var _seeds: RandomNumberGenerator = RandomNumberGenerator.new()
var _seed: int = 0


## Shows the area that the project was designed for, whatever the window's shape.
func fix_view(root: Window) -> void:
	var design: Vector2i = _size_setting("viewport_%s")
	var window: Vector2i = _size_setting("window_%s_override")
	window.x = window.x if window.x > 0 else design.x
	window.y = window.y if window.y > 0 else design.y
	if _has_window:
		root.unresizable = true
	else:
		root.size = window
	var mode: String = ProjectSettings.get_setting("display/window/stretch/mode")
	root.content_scale_size = design if mode in ["canvas_items", "viewport"] else window
	root.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_KEEP
	if mode != "viewport":
		root.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS


## Call it before each run.
func reset(run_seed: int) -> void:
	_seeds.seed = hash(run_seed)
	_has_particles = false
	is_needed = false


## Call it for every node that enters the tree.
func watch(node: Node) -> void:
	if node is VisibleOnScreenNotifier2D:
		var notifier: VisibleOnScreenNotifier2D = node
		_notifiers.append(notifier)
		_on_screen.append(false)
		@warning_ignore("return_value_discarded")
		notifier.tree_exiting.connect(_forget.bind(notifier), CONNECT_ONE_SHOT)
		is_needed = true
	elif node is GPUParticles2D or node is CPUParticles2D:
		_has_particles = true
		is_needed = true
		_reseed()


## Call it at the end of each tick, where the engine would draw.
func update() -> void:
	if _has_particles:
		_reseed.call_deferred()
	var changed: Array[VisibleOnScreenNotifier2D] = []
	for index: int in _notifiers.size():
		var notifier: VisibleOnScreenNotifier2D = _notifiers[index]
		var area: Rect2 = notifier.get_global_transform_with_canvas() * notifier.rect
		var seen: bool = area.intersects(notifier.get_viewport_rect(), true)
		if (seen and notifier.is_visible_in_tree()) != _on_screen[index]:
			_on_screen[index] = not _on_screen[index]
			changed.append(notifier)
	for index: int in changed.size():
		# The game's answer to one notifier may remove another.
		if is_instance_valid(changed[index]) and changed[index].is_inside_tree():
			_announce(changed[index])


## Stops the renderer from announcing notifiers too. Setting a rectangle turns that on again.
func before_drawing() -> void:
	for notifier: VisibleOnScreenNotifier2D in _notifiers:
		RenderingServer.canvas_item_set_visibility_notifier(
			notifier.get_canvas_item(), false, Rect2(), Callable(), Callable()
		)


func after_drawing() -> void:
	if _has_particles:
		seed(_seed)


static func _size_setting(key: String) -> Vector2i:
	var width: int = ProjectSettings.get_setting("display/window/size/" + key % "width")
	var height: int = ProjectSettings.get_setting("display/window/size/" + key % "height")
	return Vector2i(width, height)


## A renderer takes numbers from the global generator when it makes or draws particles. The
## generator's state can't be saved, so it gets a new one after both.
func _reseed() -> void:
	_seed = _seeds.randi() << 31 ^ _seeds.randi()
	seed(_seed)


func _forget(notifier: VisibleOnScreenNotifier2D) -> void:
	var index: int = _notifiers.find(notifier)
	_notifiers.remove_at(index)
	_on_screen.remove_at(index)
	notifier.remove_meta(ON_SCREEN)


func _announce(notifier: VisibleOnScreenNotifier2D) -> void:
	var seen: bool = not notifier.has_meta(ON_SCREEN)
	if seen:
		notifier.set_meta(ON_SCREEN, true)
	else:
		notifier.remove_meta(ON_SCREEN)
	var enabler: VisibleOnScreenEnabler2D = notifier as VisibleOnScreenEnabler2D
	if enabler != null:
		var target: Node = enabler.get_node_or_null(enabler.enable_node_path)
		if target != null:
			var enabled: Node.ProcessMode = ENABLED_MODES[enabler.enable_mode]
			target.process_mode = enabled if seen else Node.PROCESS_MODE_DISABLED
	(notifier.screen_entered if seen else notifier.screen_exited).emit()
