## Runs every *_test.gd of this folder, and exits 1 if a test fails:
##
##     export GODOT=$(scripts/godot)
##     $GODOT --headless --script $PWD/harness/tests/godot/run.gd
extends SceneTree

const Suite = preload("suite.gd")


func _initialize() -> void:
	# Nodes enter the tree only once it runs.
	await process_frame
	var own: Script = get_script()
	var folder: String = own.resource_path.get_base_dir()
	var count: int = 0
	var failed: int = 0
	for file: String in DirAccess.get_files_at(folder):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load(folder.path_join(file))
		if script == null or not script.can_instantiate():
			failed += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			var test: String = method["name"]
			if test.begins_with("test_"):
				count += 1
				failed += 0 if await _passes(script, test) else 1
	print("%d tests, %d failed" % [count, failed])
	quit(0 if failed == 0 and count > 0 else 1)


func _passes(script: GDScript, test: String) -> bool:
	var suite: Suite = script.new()
	suite.tree = self
	var errors: Errors = Errors.new()
	OS.add_logger(errors)
	await suite.call(test)
	OS.remove_logger(errors)
	for failure: String in suite.failures + errors.messages:
		printerr("%s: %s: %s" % [script.resource_path.get_file(), test, failure])
	return suite.failures.is_empty() and errors.messages.is_empty()


## A script error only ends the function that it is in, which would pass for success.
class Errors:
	extends Logger
	var messages: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_editor_notify: bool,
		_error_type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		messages.append(code + " " + rationale)
