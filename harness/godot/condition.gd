## A comparison of one field with a number, as in a rollout's `until` and in the settings' rules.
extends RefCounted

const SfExact = preload("exact.gd")

var column: int

var _comparison: String
var _value: float
var _tolerance: float


func _init(field_column: int, message: Dictionary) -> void:
	column = field_column
	_comparison = message.get("is", "!=")
	_value = SfExact.decode(message.get("value", 0))
	_tolerance = SfExact.decode(message.get("tolerance", 0))


func holds(row: PackedFloat64Array) -> bool:
	var actual: float = row[column]
	match _comparison:
		"=":
			return absf(actual - _value) <= _tolerance
		"!=":
			return absf(actual - _value) > _tolerance
		"<":
			return actual < _value
		"<=":
			return actual <= _value
		">":
			return actual > _value
		">=":
			return actual >= _value
	return int(actual) & int(_value) == int(_value)
