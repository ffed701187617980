## Plays one rollout of a `run`. `_on_tick` is the path that every tick of every test takes.
extends RefCounted

signal _done

const SfAudit = preload("audit.gd")
const SfCondition = preload("condition.gd")
const SfConnection = preload("connection.gd")
const SfGame = preload("game.gd")

const TICKS_BETWEEN_CLOCK_READS: int = 16

var _game: SfGame
var _connection: SfConnection
var _audit: SfAudit
var _inputs: Array = []
var _next_input: int = 0
var _ticks_left: int = 0
var _wants_rows: bool = false
var _rows: PackedFloat64Array = []
var _until: Array[SfCondition] = []
var _held: Array[bool] = []
var _usec: int = 0


## `audit` may be null.
func _init(game: SfGame, connection: SfConnection, audit: SfAudit) -> void:
	_game = game
	_connection = connection
	_audit = audit


## Goes on from where the game is, and gives the reply's data.
func play(request: Dictionary) -> PackedByteArray:
	_inputs = request.get("inputs", [])
	_wants_rows = request.get("rows", false)
	if _wants_rows:
		_rows.append_array(_game.fields.row)
	for message: Dictionary in request.get("until", []):
		_until.append(SfCondition.new(message))
		_held.append(_until[-1].holds(_game.fields.row))
	if _apply_next_input():
		_game.after_frame(_on_tick)
		await _done
	return _rows.to_byte_array()


## Plays the inputs, and gives the seconds of the engine's frames, without the driver's work
## between them.
func time(request: Dictionary) -> float:
	_inputs = request.get("inputs", [])
	if _apply_next_input():
		_time_next_frame()
		await _done
	return _usec / 1e6


func _time_next_frame() -> void:
	_game.after_frame(_on_timed_tick)
	_usec -= Time.get_ticks_usec()


func _on_timed_tick() -> void:
	_usec += Time.get_ticks_usec()
	_game.end_tick()
	_connection.keep_alive()
	_ticks_left -= 1
	if _ticks_left == 0 and not _apply_next_input():
		_done.emit()
	else:
		_time_next_frame()


func _on_tick() -> void:
	_game.end_tick()
	if _wants_rows:
		_rows.append_array(_game.fields.row)
	if _audit != null:
		_audit.note(_game.tick)
	if _game.tick % TICKS_BETWEEN_CLOCK_READS == 0:
		_connection.keep_alive()
	_ticks_left -= 1
	if (_until and _has_arrived()) or (_ticks_left == 0 and not _apply_next_input()):
		_done.emit()
	else:
		_game.after_frame(_on_tick)


## False when there is none.
func _apply_next_input() -> bool:
	while _next_input < _inputs.size():
		var input: Array = _inputs[_next_input]
		_next_input += 1
		_ticks_left = input[0]
		if _ticks_left > 0:
			_game.controls.apply(input)
			return true
	return false


func _has_arrived() -> bool:
	for index: int in _until.size():
		var holds: bool = _until[index].holds(_game.fields.row)
		if holds and not _held[index]:
			return true
		_held[index] = holds
	return false
