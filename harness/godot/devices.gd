## Reads a person's keyboard, gamepad and mouse buttons through the game's bindings.
extends RefCounted

const SfActions = preload("actions.gd")
const SfControls = preload("controls.gd")

const ANY_DEVICE: int = -1

var _actions: SfActions
## For each button, the strength that each real key, button or stick gives it.
var _held: Array[Dictionary] = []
## The buttons pressed since the last sample, so that a tap within one tick isn't lost.
var _tapped: int = 0


func _init(actions: SfActions) -> void:
	_actions = actions
	for button: int in actions.buttons.size():
		_held.append({})


func note(event: InputEvent) -> void:
	var source: String = _source_of(event)
	if source.is_empty() or event.is_echo():
		return
	for button: int in _held.size():
		var strength: float = _strength(button, event)
		if strength > 0.0 and not event is InputEventJoypadMotion:
			_tapped |= 1 << button
		if strength > 0.0 or _held[button].has(source):
			_held[button][source] = strength


func is_bound(event: InputEvent) -> bool:
	for button: int in _held.size():
		if _strength(button, event) > 0.0:
			return true
	return false


func release_all() -> void:
	_tapped = 0
	for sources: Dictionary in _held:
		sources.clear()


## The input of one tick, as `[1, buttons, axis...]`.
func sample() -> Array[int]:
	var input: Array[int] = [1, _tapped]
	_tapped = 0
	for button: int in _held.size():
		if _strongest(button) > 0.0:
			input[1] |= 1 << button
	for button: int in _actions.analog:
		var strength: float = _strongest(button)
		var is_partial: bool = strength > 0.0 and strength < 1.0
		var axis: int = maxi(1, roundi(strength * SfControls.FULL_STRENGTH))
		input.append(axis % int(SfControls.FULL_STRENGTH) if is_partial else 0)
	return input


func _strongest(button: int) -> float:
	var strongest: float = 0.0
	for strength: float in _held[button].values():
		strongest = maxf(strongest, strength)
	return strongest


func _source_of(event: InputEvent) -> String:
	if event is InputEventKey:
		return "key %d" % event.get(&"physical_keycode")
	if event is InputEventJoypadMotion:
		return "axis %d %d" % [event.device, event.get(&"axis")]
	if event is InputEventJoypadButton or event is InputEventMouseButton:
		return "%s %d %d" % [event.get_class(), event.device, event.get(&"button_index")]
	return ""


func _strength(button: int, event: InputEvent) -> float:
	var action: StringName = _actions.actions[button]
	if action.is_empty():
		var key: InputEventKey = event as InputEventKey
		return float(key != null and key.pressed and key.keycode == _actions.keys[button])
	if not InputMap.has_action(action):
		return 0.0
	var is_gamepad: bool = event is InputEventJoypadButton or event is InputEventJoypadMotion
	var bound: bool = not is_gamepad
	for binding: InputEvent in InputMap.action_get_events(action):
		var device: int = binding.get_meta(SfControls.REAL_DEVICE, ANY_DEVICE)
		if binding.is_class(event.get_class()) and device in [ANY_DEVICE, event.device]:
			bound = true
	# The copy is never sent. It lets the engine apply modifiers and the dead zone.
	var copy: InputEvent = event.duplicate()
	copy.device = SfControls.DEVICE
	return copy.get_action_strength(action) if bound and copy.is_action_pressed(action) else 0.0
