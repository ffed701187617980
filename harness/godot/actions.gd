## Which buttons and axes the game has. They follow from the project's files alone, so that every
## process and every level has the same ones.
extends RefCounted

const SfCode = preload("code.gd")
const SfSettings = preload("settings.gd")

const MAX_BUTTONS: int = 32
const MAX_AXES: int = 4
## For each role, the words that suggest it, best first.
const ROLE_WORDS: Dictionary = {
	"left": ["left", "izquierda", "esquerda", "gauche", "links", "a"],
	"right": ["right", "derecha", "direita", "droite", "rechts", "d"],
	"jump": ["jump", "saltar", "salto", "pular", "pulo", "saut", "space", "accept", "up", "w"],
	"up": ["up"],
	"down": ["down"],
}
const PLAIN_WORDS: Array[String] = ["move", "walk", "run", "go", "player", "p", "ui", "key"]

## The protocol's name for each button.
var buttons: Array[String] = []
## For each button, its input action, or "" if it is a key that scripts read directly.
var actions: Array[StringName] = []
## For each button, that key, or KEY_NONE.
var keys: Array[Key] = []
## For each axis, the button whose strength it is.
var analog: Array[int] = []
## The buttons that play `left`, `right` and `jump`, where one was found.
var roles: Dictionary = {}
var warnings: Array[String] = []
var error: String = ""

var _used: Array[String] = []


func _init(settings: SfSettings) -> void:
	var files: Array[String] = SfCode.own_files()
	_used = SfCode.captures("[\"']([\\w -]{1,40})\\\\?[\"']", _files_that_read_input(files))
	var all: Array[String] = _project_actions(files)
	var polled: Array[String] = SfCode.captures("\\b(KEY_[A-Z0-9_]+)\\b", files)
	for action: String in all:
		_add(action, action, KEY_NONE)
	for constant: String in polled:
		var key: Key = OS.find_keycode_from_string(constant.trim_prefix("KEY_").replace("_", " "))
		if key == KEY_NONE:
			key = OS.find_keycode_from_string(constant.trim_prefix("KEY_"))
		if key != KEY_NONE and not keys.has(key) and _reads_keys():
			_add(constant, "", key)
	if settings.has("actions"):
		_keep(settings)
	_choose_roles(settings)
	if buttons.size() > MAX_BUTTONS:
		_drop_extra_buttons(settings)
	_choose_axes(settings)


func axes() -> Array[String]:
	var names: Array[String] = []
	for button: int in analog:
		names.append(buttons[button] + "-strength")
	return names


## The name that settings use for a button.
func setting_name(button: int) -> String:
	return buttons[button] if actions[button].is_empty() else String(actions[button])


## Whether a button's name has one of the words for a role.
func suggests(button: int, role: String) -> bool:
	var hints: Array = ROLE_WORDS[role]
	return Array(SfCode.words(setting_name(button))).any(hints.has)


func _files_that_read_input(files: Array[String]) -> Array[String]:
	var found: Array[String] = []
	for path: String in files:
		var source: String = SfCode.text(path)
		if source.contains("Input") or source.contains("is_action") or source.contains("\"ui_"):
			found.append(path)
	return found


## The project's own actions, the built-in ones that it names, and those that its scripts add.
func _project_actions(files: Array[String]) -> Array[String]:
	var found: Array[String] = []
	var has_menu: bool = SfCode.text(SfCode.main_scene()).contains("Button\"")
	for action: String in InputMap.get_actions():
		var for_menu: bool = has_menu and action in ["ui_accept", "ui_up", "ui_down"]
		if not action.begins_with("ui_") or _used.has(action) or for_menu:
			found.append(action)
	if not SfCode.file_with("InputMap\\.add_action").is_empty():
		var call_start: String = "(?:_action\\w*|get_axis|get_vector)\\("
		for arguments: String in SfCode.captures(call_start + "([^()]*)", files):
			var parts: PackedStringArray = arguments.replace("'", "\"").split("\"")
			for index: int in range(1, parts.size(), 2):
				if not found.has(parts[index]) and SfCode.has(parts[index], "^[A-Za-z]\\w*$"):
					found.append(parts[index])
	return found


## Keys that a script only binds to actions need no button of their own.
func _reads_keys() -> bool:
	var pattern: String = "is_(physical_)?key(_label)?_pressed|keycode *(==|!=|in\\b|:\\n)"
	return not SfCode.file_with(pattern).is_empty()


func _add(name: String, action: StringName, key: Key) -> void:
	var word: String = RegEx.create_from_string("[^a-z0-9_-]").sub(name.to_lower(), "_", true)
	if not SfCode.has(word, "^[a-z]"):
		word = "action_" + word
	while buttons.has(word):
		word += "_"
	buttons.append(word)
	actions.append(action)
	keys.append(key)


func _remove(button: int) -> void:
	buttons.remove_at(button)
	actions.remove_at(button)
	keys.remove_at(button)


## The button that a setting names. An action that only the engine defines is added.
func _find(settings: SfSettings, key: String, name: String) -> int:
	if actions.has(StringName(name)):
		return actions.find(StringName(name))
	if buttons.has(name.to_lower()):
		return buttons.find(name.to_lower())
	if InputMap.has_action(name):
		_add(name, name, KEY_NONE)
		return buttons.size() - 1
	var message: String = "'%s' is not an input action of this game; it has %s"
	error = settings.problem(key, message % [name, ", ".join(buttons) if buttons else "none"])
	return -1


func _keep(settings: SfSettings) -> void:
	var wanted: Array[int] = []
	for name: String in settings.list("actions"):
		wanted.append(_find(settings, "actions", name))
	for button: int in range(buttons.size() - 1, -1, -1):
		if not wanted.has(button):
			_remove(button)


func _choose_roles(settings: SfSettings) -> void:
	for role: String in ["left", "right", "jump"]:
		var button: int = _likeliest(role)
		if settings.has(role):
			button = _find(settings, role, settings.text(role))
		if button >= 0:
			roles[role] = buttons[button]


func _likeliest(role: String) -> int:
	var hints: Array = ROLE_WORDS[role]
	var best: int = -1
	var best_cost: int = 1 << 30
	for button: int in buttons.size():
		var name: String = setting_name(button)
		var rank: int = -1
		var cost: int = 0 if actions[button].is_empty() or _used.has(name) else 15
		for word: String in SfCode.words(name):
			if hints.has(word):
				rank = hints.find(word)
			else:
				cost += 1 if PLAIN_WORDS.has(word) else 20
		cost += rank * 10 + (2 if name.begins_with("ui_") else 0) + (3 if keys[button] else 0)
		if rank >= 0 and cost < best_cost:
			best = button
			best_cost = cost
	return best


func _drop_extra_buttons(settings: SfSettings) -> void:
	var dropped: Array[String] = []
	for button: int in range(buttons.size() - 1, -1, -1):
		if buttons.size() > MAX_BUTTONS and not roles.values().has(buttons[button]):
			dropped.push_front(setting_name(button))
			_remove(button)
	var message: String = "only %d actions fit, which leaves out %s; choose with `actions`"
	warnings.append(settings.problem("actions", message % [MAX_BUTTONS, ", ".join(dropped)]))


func _choose_axes(settings: SfSettings) -> void:
	var wanted: Array[int] = []
	for name: String in settings.list("analog"):
		wanted.append(_find(settings, "analog", name))
	if not settings.has("analog"):
		for role: String in ["left", "right"]:
			wanted.append(buttons.find(str(roles.get(role, ""))))
		wanted.append_array([_likeliest("up"), _likeliest("down")])
	for button: int in wanted:
		var usable: bool = button >= 0 and button < MAX_BUTTONS and not actions[button].is_empty()
		if usable and not analog.has(button) and analog.size() < MAX_AXES:
			analog.append(button)
