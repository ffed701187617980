## Rewrites the calls that would make two runs differ, so that they go to clock.gd.
extends RefCounted

const SfClock = preload("clock.gd")
const SfEdits = preload("edits.gd")
const SfIndex = preload("index.gd")
const SfSource = preload("source.gd")

static var _suspect: RegEx = RegEx.create_from_string(
	r"randomize|RandomNumberGenerator|get_ticks_|_from_system|_frames|get_frame\b|is_on_screen"
)
static var _call: RegEx = RegEx.create_from_string(
	(
		r"(?<![\w.$%/])(?:"
		+ r"Time\s*\.\s*(?<clock>get_ticks_[mu]sec|get_unix_time_from_system"
		+ r"|get_(?:date|time|datetime)_(?:dict|string)_from_system)\b"
		+ r"|Engine\s*\.\s*(?<clock>get_frames_per_second)\b"
		+ r"|(?<frames>Engine\s*\.\s*get_(?:physics_frames|process_frames|frames_drawn)"
		+ r"|get_tree\(\)\.get_frame)\b"
		+ r"|static\s+var\s+(?<static>\w+)[^\n=]*=\s*\KRandomNumberGenerator\.new\(\)"
		+ r"|(?<generator>RandomNumberGenerator\s*\.\s*new)\b"
		+ r"|(?<definition>func\s+randomize\b)"
		+ r"|(?<global>randomize)(?=\s*\(\s*\))"
		+ r")|(?<method>\.\s*randomize\s*\(\s*\))"
		+ r"|(?<on_screen>\bis_on_screen\s*\(\s*\))"
	)
)
static var _receiver: RegEx = RegEx.create_from_string(
	SfSource.BRACKETS + r"[$%]?\w(?:[\w.]|(?<=\w)/(?=\w)|(?&brackets))*+$"
)


static func rewrite(edits: SfEdits) -> void:
	var clock_script: Script = SfClock
	var clock: String = 'preload("%s").' % clock_script.resource_path.c_escape()
	for script: SfSource in SfIndex.scripts():
		if _suspect.search(script.text) == null:
			continue
		for found: RegExMatch in _call.search_all(script.code()):
			var start: int = found.get_start()
			var text: String = ""
			if found.names.has("clock"):
				text = clock + found.get_string("clock")
			elif found.names.has("frames"):
				text = clock + "get_frames"
			elif found.names.has("static"):
				var variable: String = script.id + found.get_string("static")
				text = clock + "new_static_generator(%d)" % variable.hash()
			elif found.names.has("generator"):
				text = clock + "new_generator"
			elif found.names.has("global"):
				text = clock + "randomize_global"
			elif found.names.has("on_screen") and not _is_defined("is_on_screen"):
				# The driver stands in for the renderer, and marks the notifiers that are on screen.
				text = 'has_meta(&"surefoot_on_screen")'
			elif found.names.has("method") and not _is_defined("randomize"):
				text = ".set_seed(%snext_seed())" % clock
			elif found.names.has("method"):
				# Only at run time is it known whose method this is.
				var line_start: int = script.text.rfind("\n", start) + 1
				var receiver: RegExMatch = _receiver.search(script.code(), line_start, start)
				if receiver == null or receiver.get_string() == "super":
					continue
				var before: int = receiver.get_start()
				edits.replace(script.id, before, before, clock + "randomize_object(")
				text = ")"
			if not text.is_empty():
				edits.replace(script.id, start, found.get_end(), text)


static func _is_defined(method: String) -> bool:
	for script: SfSource in SfIndex.scripts():
		if script.text.contains("func %s(" % method):
			return true
	return false
