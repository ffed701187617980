## A person plays in the game's window, in lockstep: one drawn frame for each tick, paced by the
## clock. The game gets only the inputs that are recorded, as a replay will give them.
extends RefCounted

const SfActions = preload("actions.gd")
const SfAudit = preload("audit.gd")
const SfCode = preload("code.gd")
const SfConnection = preload("connection.gd")
const SfDevices = preload("devices.gd")
const SfGame = preload("game.gd")

const SEND_INTERVAL_USEC: int = 100_000
## After a longer stall the game goes on from there, and doesn't hurry to catch up.
const MAX_LAG_USEC: int = 50_000
const READS_POINTER: String = "mouse_position\\(|InputEventMouse|InputEventScreen|_mouse_button_"

var _game: SfGame
var _connection: SfConnection
var _devices: SfDevices
var _is_playing: bool = false
var _wants_to_close: bool = false
## The input of the tick that is under way.
var _input: Array[int] = []
var _inputs: Array[Array] = []
var _rows: PackedFloat64Array = []
var _due_usec: float = 0.0
var _sent_usec: int = 0


## Call it before the game starts, since the window draws from then on.
func _init(game: SfGame, connection: SfConnection, actions: SfActions) -> void:
	_game = game
	_connection = connection
	_devices = SfDevices.new(actions)
	@warning_ignore("return_value_discarded")
	game.controls.intercepted.connect(_on_real_event)
	@warning_ignore("return_value_discarded")
	RenderingServer.frame_pre_draw.connect(game.screen.before_drawing)
	@warning_ignore("return_value_discarded")
	RenderingServer.frame_post_draw.connect(_after_drawing)
	var path: String = SfCode.file_with(READS_POINTER)
	if not path.is_empty():
		connection.warn(
			"%s reads the mouse, which is not supported: " % path
			+ "only mouse buttons that are bound to input actions are recorded"
		)


## Plays until the window is closed. `audit` may be null.
func play(audit: SfAudit) -> void:
	DisplayServer.window_set_window_event_callback(_on_window_event)
	_is_playing = true
	_due_usec = Time.get_ticks_usec()
	while not _wants_to_close:
		_game.controls.move_bindings()
		_input = _devices.sample()
		_game.controls.apply(_input)
		await _game.step()
		_record()
		if audit != null:
			audit.note(_game.tick)
		# A hidden window draws nothing, so it hasn't waited yet.
		_wait()
		_due_usec += 1.0e6 / Engine.physics_ticks_per_second
	@warning_ignore("return_value_discarded")
	finish()


## Sends the rest of the run. False if none was under way.
func finish() -> bool:
	if not _is_playing:
		return false
	_is_playing = false
	_send()
	_connection.send({"done": true})
	return true


func _record() -> void:
	if not _inputs.is_empty() and _inputs[-1].slice(1) == _input.slice(1):
		_inputs[-1][0] += 1
	else:
		_inputs.append(_input.duplicate())
	_rows.append_array(_game.fields.row)
	if Time.get_ticks_usec() - _sent_usec >= SEND_INTERVAL_USEC:
		_send()


func _send() -> void:
	if not _inputs.is_empty():
		_connection.send({"inputs": _inputs}, _rows.to_byte_array())
	_inputs.clear()
	_rows.clear()
	_sent_usec = Time.get_ticks_usec()


func _wait() -> void:
	var now: int = Time.get_ticks_usec()
	if _due_usec > now:
		OS.delay_usec(int(_due_usec - now))
	_due_usec = maxf(_due_usec, now - MAX_LAG_USEC)


## Waiting here shows the frame at once, and reads the devices as late as possible.
func _after_drawing() -> void:
	_game.screen.after_drawing()
	if _is_playing:
		_wait()


func _on_real_event(event: InputEvent) -> void:
	_devices.note(event)
	if event.is_action_type():
		_game.controls.undo(event)
	if event is InputEventMouseButton and event.is_pressed() and not _devices.is_bound(event):
		_connection.warn("the mouse is not supported, so the game did not get your clicks")


## The game hears none of these, since a replay has no window.
func _on_window_event(event: int) -> void:
	if event == DisplayServer.WINDOW_EVENT_CLOSE_REQUEST:
		_wants_to_close = true
	elif event == DisplayServer.WINDOW_EVENT_FOCUS_OUT and _is_playing:
		# The engine has just released every action, so that is this tick's input.
		_devices.release_all()
		_input = _devices.sample()
		_game.controls.apply(_input)
