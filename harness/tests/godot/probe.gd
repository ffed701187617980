## Runs inside a copy of awkward_project for overlay_test.gd, and writes down what it sees.
extends SceneTree

const SfOverlay = preload("../../godot/overlay.gd")
const SfProject = preload("../../godot/project.gd")
const SfTuning = preload("../../godot/tuning.gd")

const LEVEL: String = "res://level.tscn"

var _report: Dictionary = {}


func _init() -> void:
	var folder: String = OS.get_environment("SUREFOOT_SCRATCH")
	var params: Dictionary = str_to_var(FileAccess.get_file_as_string(folder.path_join("params")))
	_report["error"] = SfOverlay.mount(params, LEVEL)
	SfOverlay.reset(7)
	_report["params"] = SfTuning.describe(LEVEL)
	_report["digest"] = SfProject.digest(LEVEL)
	_report["fits"] = SfOverlay.fits(params, "res://my actors/hero.tscn")
	_report["advice"] = SfOverlay.advice()


func _process(_delta: float) -> bool:
	_report["problem"] = SfProject.load_problem(LEVEL)
	if _report["problem"] == "":
		var scene: PackedScene = load(LEVEL)
		var level: Node = scene.instantiate()
		root.add_child(level)
		SfOverlay.reset(7)
		_report["observed"] = level.call("observe")
		SfOverlay.reset(7)
		_report["after_reset"] = level.call("observe")
		var hero: PackedScene = load("res://my actors/hero.tscn")
		var spawned: Node = hero.instantiate()
		_report["placed"] = SfOverlay.problem_with(level.get_node("Player"), LEVEL)
		_report["spawned"] = SfOverlay.problem_with(spawned, LEVEL)
		spawned.free()
	var path: String = OS.get_environment("SUREFOOT_SCRATCH").path_join("report")
	var _stored: bool = FileAccess.open(path, FileAccess.WRITE).store_var(_report)
	return true
