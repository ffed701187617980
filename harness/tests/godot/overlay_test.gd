## The tuning and the overlay, on edited copies of awkward_project, each in an engine of its own.
extends "suite.gd"

const SfExact = preload("../../godot/exact.gd")

const HERO: String = "my actors/hero.gd"
## The key, its value, and then the same edit as a file, its old text and its new text.
const EDITS: Array[Array] = [
	["hero.const.speed", 310.5, HERO, "SPEED = 300", "SPEED = 310.5"],
	["rules.tile", 21.0, "rules.gd", "TILE = 16", "TILE = 21"],
	["base_actor.base", 0.3, "my actors/Base Actor.gd", ":= 0.1", ":= 0.3"],
	["a/state.limit", -4.0, "a/state.gd", "= 1", "= -4"],
	["boost.factor", 2.0, "addons/used/boost.gd", "1.25", "2.0"],
	["hero.depth", 5.0, HERO, "DEPTH = 2", "DEPTH = 5"],
	["hero.inner.speed", 8.0, HERO, "SPEED = 7", "SPEED = 8"],
	["hero.wrapped", 0.123456789012345, HERO, "1.0 + \\\n    2.0", "0.123456789012345"],
	["hero.big", 2000.0, HERO, "1_000", "2000"],
	["hero.mask", 3.0, HERO, "0x1F", "3"],
	["hero.width", 9.0, HERO, "SIZE.x * .5", "9.0"],
	["hero.fast", 0.0, HERO, "FAST = true", "FAST = false"],
	["hero.local", 1e-7, HERO, "-1.5e-3", "0.0000001"],
	["hero.lives", 2.0, HERO, "lives: int", "lives: int = 2"],
	["hero.count", 4.0, HERO, "count := 3", "count := 4"],
	["hero.jump", -380.1, "level.tscn", "jump = 6.0", "jump = -380.1"],
	["hero.drag", 0.7, "my actors/hero.tscn", "drag = 0.75", "drag = 0.7"],
	["base_actor.mass", 1.1, "my actors/heavy_hero.tscn", "8.0", "1.1"],
	["stats.power", 3.3, "strong.tres", "9.0", "3.3"],
	["bullet.reach", 25.0, "bullet.tscn", "20.0", "25.0"],
	["settings.assist", 0.0, "settings.tscn", "true", "false"],
	["level.wind", 0.6, "level.tscn", "WIND = 3.5", "WIND = 0.6"],
	["physics.gravity", 1000.0, "project.godot", "=900", "=1000"],
]
const CLASSES: String = """list=[
{"base": &"Node2D", "class": &"Actor", "icon": "", "is_abstract": false, "is_tool": false,
"language": &"GDScript", "path": "res://my actors/Base Actor.gd"},
{"base": &"RefCounted", "class": &"Boost", "icon": "", "is_abstract": false, "is_tool": false,
"language": &"GDScript", "path": "res://addons/used/boost.gd"}]
"""

static var _unchanged: Dictionary = {}


func test_describes_the_values_in_force() -> void:
	var lines: Array[String] = []
	for param: Dictionary in _plain()["params"]:
		var place: String = param["place"]
		var value: float = SfExact.decode(param["value"])
		lines.append("%s %s %s %s" % [param["key"], param["kind"], value, place.get_file()])
	var expected: Array[String] = [
		"physics.gravity number 900.0 project.godot:11",
		"a/state.limit number 1.0 state.gd:1",
		"boost.factor number 1.25 boost.gd:3",
		"b/state.limit number 2.0 state.gd:1",
		"bullet.reach number 20.0 bullet.tscn:7",
		"level.wind number 3.5 level.tscn:11",
		"base_actor.base number 0.1 Base Actor.gd:3",
		"base_actor.mass number 8.0 heavy_hero.tscn:6",
		"hero.const.speed number 300.0 hero.gd:6",
		"hero.third number 42.0 hero.gd:7",
		"hero.chain number 19.0 hero.gd:8",
		"hero.wrapped number 3.0 hero.gd:12",
		"hero.big number 1000.0 hero.gd:14",
		"hero.mask number 31.0 hero.gd:14",
		"hero.width number 1.5 hero.gd:16",
		"hero.fast flag 1.0 hero.gd:17",
		"hero.picked number 2.5 hero.gd:18",
		"hero.speed number 300.0 hero.gd:25",
		"hero.jump number 6.0 level.tscn:26",
		"hero.lives integer 0.0 hero.gd:31",
		"hero.count integer 3.0 hero.gd:32",
		"hero.drag number 0.75 hero.tscn:17",
		"hero.weight number 900.0 hero.gd:34",
		"hero.depth number 2.0 hero.gd:42",
		"hero.inner.speed number 7.0 hero.gd:43",
		"hero.local number -0.0015 hero.gd:51",
		"physics.const.gravity number 5.0 physics.gd:1",
		"rules.tile number 16.0 rules.gd:3",
		"rules.half_tile number 8.0 rules.gd:4",
		"settings.assist flag 1.0 settings.tscn:7",
		"stats.power number 9.0 strong.tres:7",
	]
	expect_equal("\n".join(lines), "\n".join(expected))


func test_setting_gives_the_bits_of_the_edit() -> void:
	var edited: Dictionary = _probe({}, EDITS)
	var wanted: Dictionary = _values(_plain())
	for edit: Array in EDITS:
		wanted[edit[0]] = edit[1]
	var tuned: Dictionary = _probe(wanted)
	_expect_same_play(tuned, edited)
	expect(str(tuned["observed"]) != str(_plain()["observed"]), "the edits change nothing")
	expect_equal(edited["digest"], _plain()["digest"], "the digest")
	expect_equal([_plain()["fits"], tuned["fits"]], [true, false], "fits another level")


func test_stored_values_undo_an_edit() -> void:
	# An int that has become a float stays one, which isn't the old code.
	var stored: Dictionary = _values(_plain())
	stored["hero.width"] = 1.5
	_expect_same_play(_probe(stored, EDITS.slice(1)), _plain())


func test_a_reset_rewinds_every_generator() -> void:
	expect_equal(_plain()["after_reset"], _plain()["observed"])


func test_line_ends_and_byte_order_marks_change_nothing() -> void:
	var wanted: Dictionary = {"hero.wrapped": 4.0, "hero.jump": 1.0, "level.wind": 2.0}
	expect_equal(_probe(wanted, [], true), _probe(wanted))


func test_digest_sees_other_edits() -> void:
	for edit: Array in [
		["", 0, "level.tscn", "Vector2(1, 2)", "Vector2(1, 3)"],
		["", 0, "level.tscn", "mass = 3.0", "mass = 4.0"],
	]:
		expect(str(_probe({}, [edit])["digest"]) != str(_plain()["digest"]), str(edit))
	var override: Array = ["", 0, "level.tscn", "jump = 6.0", "jump = 6.0\ndrag = 0.1"]
	expect_equal(_probe({}, [override])["digest"], _plain()["digest"], "a new override")


func test_a_derived_constant_that_is_set_stops_following() -> void:
	var edits: Array = [EDITS[0], ["", 0, HERO, "SPEED / 7", "42"]]
	_expect_same_play(_probe({"hero.const.speed": 310.5, "hero.third": 42.0}), _probe({}, edits))


func test_refuses_what_it_would_leave_unchanged() -> void:
	var infinite: Array = ["", 0, "level.tscn", "jump = 6.0", "jump = inf"]
	var error: String = _probe({"hero.jump": 1.0}, [infinite])["error"]
	expect(error.begins_with("hero.jump can't be set in res://level.tscn"), error)


func test_refuses_a_value_that_misses_a_spawned_player() -> void:
	var report: Dictionary = _probe({"hero.jump": 1.0})
	expect_equal(report["placed"], "")
	var error: String = report["spawned"]
	expect(error.contains("spawns the player from res://my actors/hero.tscn"), error)
	expect_equal(_probe({"hero.drag": 0.7})["spawned"], "", "a value of the scene that both share")


func test_refuses_a_fraction_for_an_int() -> void:
	expect_equal(_probe({"hero.count": 2.5})["error"], "hero.count must be a whole number, not 2.5")


func test_names_what_fails_to_load() -> void:
	var problems: Dictionary = {
		"the script res://bullet.gd doesn't compile": ["", 0, "bullet.gd", ":= 10.0", ":= )"],
		"the script res://rules.gd doesn't compile": ["", 0, "rules.gd", "var boot", "vra boot"],
		"the script res://level.tscn::GDScript_1 doesn't compile":
		["", 0, "level.tscn", "func", "fn"],
		"res://level.tscn needs res://gone.tres, which doesn't exist":
		["", 0, "level.tscn", "strong.tres", "gone.tres"],
	}
	for problem: String in problems:
		expect_equal(_probe({}, [problems[problem]])["problem"], problem)


func test_tames_a_generator_beside_a_method_of_the_same_name() -> void:
	var edit: Array = ["", 0, "stats.gd", ":= 1.0", ":= 1.0\nfunc randomize():\n\tpower += 1"]
	var call_it: Array = ["", 0, HERO, "    var now", "    self.stats.randomize()\n    var now"]
	var report: Dictionary = _probe({"stats.power": 8.0}, [edit, call_it])
	_expect_same_play(report, _plain())


func test_advises_on_threads_but_not_on_comments() -> void:
	expect_equal(_plain()["advice"], PackedStringArray())
	var edit: Array = ["", 0, "rules.gd", "static", "# Thread.new()\nvar t = Thread.new()\nstatic"]
	var advice: PackedStringArray = _probe({}, [edit])["advice"]
	expect(advice.size() == 1 and advice[0].begins_with("res://rules.gd:6: a thread"), str(advice))


func _expect_same_play(actual: Dictionary, expected: Dictionary) -> void:
	expect_equal([actual["error"], actual["problem"]], ["", ""])
	expect(
		var_to_bytes(actual["observed"]) == var_to_bytes(expected["observed"]),
		"got %s, not %s" % [actual["observed"], expected["observed"]]
	)


func _plain() -> Dictionary:
	if _unchanged.is_empty():
		_unchanged = _probe({})
	return _unchanged


# As surefoot sends them.
func _values(report: Dictionary) -> Dictionary:
	var values: Dictionary = {}
	for param: Dictionary in report["params"]:
		if not param.has("derived"):
			values[param["key"]] = param["value"]
	return values


func _probe(params: Dictionary, edits: Array = [], as_on_windows: bool = false) -> Dictionary:
	var own: Script = get_script()
	var here: String = ProjectSettings.globalize_path(own.resource_path.get_base_dir())
	# It is removed with this object.
	var temporary: DirAccess = DirAccess.create_temp("surefoot-test")
	var scratch: String = temporary.get_current_dir()
	var project: String = scratch.path_join("the project")
	_copy(here.path_join("awkward_project"), project, "", edits, as_on_windows)
	_write_import_caches(project)
	_write(scratch.path_join("params"), var_to_str(params).to_utf8_buffer())
	OS.set_environment("SUREFOOT_SCRATCH", scratch)
	OS.set_environment("XDG_DATA_HOME", scratch)
	var engine: String = OS.get_environment("GODOT")
	var arguments: Array[String] = ["--headless", "--quit-after", "5", "--fixed-fps", "60"]
	arguments.append_array(["--path", project, "--script", here.path_join("probe.gd")])
	var output: Array = []
	engine = engine if engine else OS.get_executable_path()
	var _status: int = OS.execute(engine, arguments, output, true)
	var file: FileAccess = FileAccess.open(scratch.path_join("report"), FileAccess.READ)
	var report: Dictionary = {} if file == null else file.get_var()
	if report.get("problem", "") == "":
		expect(file != null and not str(output).contains("SCRIPT ERROR"), str(output[0]))
	return report


func _copy(from: String, to: String, folder: String, edits: Array, as_on_windows: bool) -> void:
	for name: String in DirAccess.get_files_at(from.path_join(folder)):
		var path: String = folder + name
		var text: String = FileAccess.get_file_as_string(from.path_join(path)).replace("\r\n", "\n")
		for edit: Array in edits:
			if edit[2] == path:
				expect(text.count(str(edit[3])) == 1, "%s doesn't apply" % [edit])
				text = text.replace(str(edit[3]), str(edit[4]))
		if as_on_windows:
			text = ("\ufeff" if path.ends_with(".gd") else "") + text.replace("\n", "\r\n")
		_write(to.path_join(path), text.to_utf8_buffer())
	for name: String in DirAccess.get_directories_at(from.path_join(folder)):
		_copy(from, to, folder + name + "/", edits, as_on_windows)


# What `--import` would write, which takes seconds.
func _write_import_caches(project: String) -> void:
	_write(project.path_join(".godot/global_script_class_cache.cfg"), CLASSES.to_utf8_buffer())
	var uids: StreamPeerBuffer = StreamPeerBuffer.new()
	uids.put_u32(1)
	uids.put_64(ResourceUID.text_to_id("uid://bheavy"))
	uids.put_utf8_string("res://my actors/heavy_hero.tscn")
	_write(project.path_join(".godot/uid_cache.bin"), uids.data_array)


func _write(path: String, bytes: PackedByteArray) -> void:
	expect_equal(DirAccess.make_dir_recursive_absolute(path.get_base_dir()), OK, path)
	expect(FileAccess.open(path, FileAccess.WRITE).store_buffer(bytes), "can't write " + path)
