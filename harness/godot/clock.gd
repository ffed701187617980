## What the overlay's scripts call in place of the engine's clocks, frame counters and sources of
## seeds. All of it depends only on the run's seed and on the ticks since its start.
extends RefCounted

## A real game's clock is well past zero by its first tick, and code such as
## `now - last_press < 100` relies on that.
const START_USEC: int = 10_000_000
## Noon UTC on 1 January 2024.
const START_UNIX_TIME: int = 1_704_110_400
## After this many reads in one tick, a loop must be waiting for time to pass.
const PATIENCE: int = 100_000

static var _rate: int = Engine.physics_ticks_per_second
static var _seeds: RandomNumberGenerator = RandomNumberGenerator.new()
static var _run_seed: int = 0
## The generators in static variables, by a number that stands for the variable.
static var _statics: Dictionary = {}
static var _first_frame: int = 0
static var _read_frame: int = 0
static var _reads: int = 0
static var _waited_usec: int = 0


static func reset(run_seed: int) -> void:
	seed(run_seed)
	# Not the global generator's own sequence.
	_seeds.seed = ~run_seed
	_run_seed = run_seed
	for variable: int in _statics:
		var generator: RandomNumberGenerator = _statics[variable]
		generator.seed = run_seed ^ variable
	_rate = ProjectSettings.get_setting("physics/common/physics_ticks_per_second")
	_first_frame = Engine.get_physics_frames()
	_reads = 0
	_waited_usec = 0


static func next_seed() -> int:
	return _seeds.randi() << 31 ^ _seeds.randi()


static func randomize_global() -> void:
	seed(next_seed())


## For `object.randomize()`, where that may be a method of the game's own.
static func randomize_object(object: Object) -> Variant:
	if object is RandomNumberGenerator:
		object.set("seed", next_seed())
		return null
	return object.call("randomize")


static func new_generator() -> RandomNumberGenerator:
	var generator: RandomNumberGenerator = RandomNumberGenerator.new()
	generator.seed = next_seed()
	return generator


## A static variable is set only once in a process, so `reset` has to seed its generator again.
static func new_static_generator(variable: int) -> RandomNumberGenerator:
	var generator: RandomNumberGenerator = RandomNumberGenerator.new()
	generator.seed = _run_seed ^ variable
	_statics[variable] = generator
	return generator


## In lockstep, there is one drawn frame for each physics frame.
static func get_frames() -> int:
	return Engine.get_physics_frames() - _first_frame


static func get_frames_per_second() -> float:
	return _rate


static func get_ticks_usec() -> int:
	var frames: int = get_frames()
	_reads = _reads + 1 if frames == _read_frame else 1
	_read_frame = frames
	if _reads > PATIENCE:
		_waited_usec += 100
	@warning_ignore("integer_division")
	return START_USEC + frames * 1_000_000 / _rate + _waited_usec


static func get_ticks_msec() -> int:
	@warning_ignore("integer_division")
	return get_ticks_usec() / 1000


static func get_unix_time_from_system() -> float:
	return START_UNIX_TIME + get_ticks_usec() / 1e6


static func get_datetime_dict_from_system(_utc: bool = false) -> Dictionary:
	var datetime: Dictionary = Time.get_datetime_dict_from_unix_time(_unix_seconds())
	datetime["dst"] = false
	return datetime


static func get_date_dict_from_system(_utc: bool = false) -> Dictionary:
	return Time.get_date_dict_from_unix_time(_unix_seconds())


static func get_time_dict_from_system(_utc: bool = false) -> Dictionary:
	return Time.get_time_dict_from_unix_time(_unix_seconds())


static func get_datetime_string_from_system(_utc: bool = false, use_space: bool = false) -> String:
	return Time.get_datetime_string_from_unix_time(_unix_seconds(), use_space)


static func get_date_string_from_system(_utc: bool = false) -> String:
	return Time.get_date_string_from_unix_time(_unix_seconds())


static func get_time_string_from_system(_utc: bool = false) -> String:
	return Time.get_time_string_from_unix_time(_unix_seconds())


static func _unix_seconds() -> int:
	return int(get_unix_time_from_system())
