## Loads every script of the project that it runs in, for scripts/lint-gdscript.
extends SceneTree

const WARNINGS: String = "debug/gdscript/warnings/"
const AS_ERROR: int = 2


func _initialize() -> void:
	if "--write-settings" in OS.get_cmdline_user_args():
		quit(_write_settings())
		return
	var paths: Array[String] = _scripts("res://")
	var failures: int = 0
	for path: String in paths:
		var script: Script = load(path)
		if script == null or not script.can_instantiate():
			failures += 1
	print("gdscript: %d files, %d failed" % [paths.size(), failures])
	quit(0 if failures == 0 else 1)


func _write_settings() -> Error:
	var settings: ConfigFile = ConfigFile.new()
	for property: Dictionary in ProjectSettings.get_property_list():
		var setting: String = property["name"]
		if setting.begins_with(WARNINGS) and property["type"] == TYPE_INT:
			settings.set_value("debug", setting.trim_prefix("debug/"), AS_ERROR)
	return settings.save("res://override.cfg")


func _scripts(folder: String) -> Array[String]:
	var paths: Array[String] = []
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			paths.append(folder.path_join(file))
	for child: String in DirAccess.get_directories_at(folder):
		paths.append_array(_scripts(folder.path_join(child)))
	return paths
