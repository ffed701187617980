## The [godot] table of surefoot.toml, as `hello` gives it.
extends RefCounted

var _table: Dictionary


func _init(table: Dictionary) -> void:
	_table = table


func text(key: String) -> String:
	return _table.get(key, "")


func list(key: String) -> Array:
	return _table.get(key, [])


func has(key: String) -> bool:
	return _table.has(key)


## A message about a setting, which starts with where it was typed.
func problem(key: String, message: String) -> String:
	var places: Dictionary = _table.get("places", {})
	return "%s: %s" % [places.get(key, "surefoot.toml"), message]
