## Gives the game its input, the same way with and without a window.
##
## Every binding is moved to a device number that no real device has, and only events made here
## carry it. The game can still read its bindings, but real keys trigger none of its actions.
extends RefCounted

## An event from a real device, which the game did not get.
signal intercepted(event: InputEvent)
## Follows `request_flush`, between two frames.
signal flushed

const SfActions = preload("actions.gd")

const DEVICE: int = 1000
## Events of this device match no binding.
const UNBOUND_DEVICE: int = 1001
const FULL_STRENGTH: float = 10000.0
## On a binding: the device that the game gave it.
const REAL_DEVICE: StringName = &"surefoot_device"
## On an event: it changes what `Input` reports, and no node gets it.
const SILENT: StringName = &"surefoot_silent"

var _root: Window
var _actions: SfActions
## For each button, how far it is held, from 0 to 1.
var _strengths: Array[float] = []
## For each button, the key event that holds it down, or null.
var _keys: Array[InputEventKey] = []
var _flush_marker: InputEvent = null


func _init(root: Window, actions: SfActions) -> void:
	_root = root
	_actions = actions
	for button: int in actions.buttons.size():
		_strengths.append(0.0)
		_keys.append(null)


## Call it once the window is in the tree, which sets the engine's own callback.
func take_over() -> void:
	DisplayServer.window_set_input_event_callback(_dispatch)
	_root.physics_object_picking = false
	move_bindings()


## Call it again whenever the game may have added a binding.
func move_bindings() -> void:
	for action: StringName in InputMap.get_actions():
		_move_bindings_of(action)


## Sets the input of the next tick, from `[ticks, buttons, axis...]`. The events wait in the
## engine's buffer until then: a flush now would hide `just_pressed` from `_process`.
func apply(input: Array) -> void:
	var mask: int = input[1]
	for button: int in _strengths.size():
		var strength: float = (mask >> button) & 1
		if strength == 0.0 and _strengths[button] == 0.0:
			continue
		var column: int = _actions.analog.find(button) + 2
		if strength > 0.0 and column >= 2 and column < input.size() and input[column] != 0:
			var axis: float = input[column]
			strength = absf(axis) / FULL_STRENGTH
		if strength != _strengths[button]:
			_change(button, strength)


func request_flush() -> void:
	_flush_marker = InputEventAction.new()
	_send(_flush_marker)


## `Input` notes a real key before anything can stop it. This puts back what it reported before.
func undo(event: InputEvent) -> void:
	var release: InputEvent = event.duplicate()
	release.set(&"axis_value" if event is InputEventJoypadMotion else &"pressed", 0)
	if event is InputEventKey:
		release.set(&"echo", false)
	_send_silently(release)
	for key: InputEventKey in _keys:
		if key != null:
			var press: InputEvent = key.duplicate()
			press.device = UNBOUND_DEVICE
			_send_silently(press)


func _move_bindings_of(action: StringName) -> void:
	for binding: InputEvent in InputMap.action_get_events(action):
		if binding.device != DEVICE:
			binding.set_meta(REAL_DEVICE, binding.device)
			binding.device = DEVICE


## A key event serves games that look at the event as well as those that poll. It can't carry a
## strength, so an action event stands in for it then, and for an action without a key of its own.
func _change(button: int, strength: float) -> void:
	var action: StringName = _actions.actions[button]
	var key: InputEventKey = _keys[button]
	if _strengths[button] == 0.0 and (strength == 1.0 or action.is_empty()):
		_keys[button] = _key_for(button)
	_strengths[button] = strength
	if key == null and _keys[button] != null:
		_send(_keys[button])
		return
	if (key == null or strength > 0.0) and InputMap.has_action(action):
		var event: InputEventAction = InputEventAction.new()
		event.action = action
		event.pressed = strength > 0.0
		event.strength = strength
		_send(event)
	if key != null:
		_keys[button] = null
		var release: InputEventKey = key.duplicate()
		release.pressed = false
		if strength > 0.0:
			release.set_meta(SILENT, true)
		_send(release)


## A press of a key that is bound to this button and to no other, or null.
func _key_for(button: int) -> InputEventKey:
	var action: StringName = _actions.actions[button]
	if action.is_empty():
		return _press_of(InputEventKey.new(), _actions.keys[button])
	if not InputMap.has_action(action):
		return null
	_move_bindings_of(action)
	for binding: InputEvent in InputMap.action_get_events(action):
		var key: InputEventKey = binding as InputEventKey
		if key == null:
			continue
		var code: Key = key.keycode if key.keycode != KEY_NONE else key.physical_keycode
		var press: InputEventKey = _press_of(key, code)
		if code != KEY_NONE and not _is_shared(press, action):
			return press
	return null


func _press_of(binding: InputEventKey, code: Key) -> InputEventKey:
	var press: InputEventKey = binding.duplicate()
	press.device = DEVICE
	press.keycode = code
	press.physical_keycode = code
	press.key_label = code
	press.pressed = true
	press.echo = false
	return press


func _is_shared(press: InputEventKey, owner: StringName) -> bool:
	for action: StringName in _actions.actions:
		if action != owner and InputMap.has_action(action) and press.is_action(action):
			return true
	return _actions.keys.has(press.keycode)


func _send(event: InputEvent) -> void:
	event.device = DEVICE
	# Without accumulation, the engine would deliver the event at once.
	if not Input.use_accumulated_input:
		Input.use_accumulated_input = true
	Input.parse_input_event(event)


func _send_silently(event: InputEvent) -> void:
	event.set_meta(SILENT, true)
	Input.parse_input_event(event)


func _dispatch(event: InputEvent) -> void:
	if event == _flush_marker:
		_flush_marker = null
		flushed.emit()
	elif event.has_meta(SILENT):
		return
	elif event.device == DEVICE or event is InputEventAction:
		# No device makes action events, so those are the game's own.
		_root.window_input.emit(event)
		_root.push_input(event)
	else:
		intercepted.emit(event)
