## A condition on fields, as in a rollout's `until` and in the settings' rules.
extends RefCounted

const SfCondition = preload("condition.gd")
const SfExact = preload("exact.gd")

var _message: Dictionary
var _operator: String
var _column: int
## The field on the right side, or -1. `_value` is then its sign.
var _other: int = -1
var _value: float
var _tolerance: float
var _terms: Array[SfCondition] = []


func _init(message: Dictionary) -> void:
	_message = message
	_operator = message.get("is", "!=")
	_column = message.get("column", -1)
	_value = SfExact.decode(message.get("value", 0))
	_tolerance = SfExact.decode(message.get("tolerance", 0))
	for term: Dictionary in message.get("terms", []):
		_terms.append(SfCondition.new(term))


## Looks up a rule's names. `column_of` gives a field's column or -1, and `tuning` has exact values
## by key. Gives the first name that is unknown, or "".
func bind(column_of: Callable, tuning: Dictionary) -> String:
	for term: SfCondition in _terms:
		var unknown: String = term.bind(column_of, tuning)
		if not unknown.is_empty():
			return unknown
	if _terms:
		return ""
	_column = column_of.call(_message["field"])
	if _column < 0:
		return _message["field"]
	var other: String = _message.get("other", "")
	if other.is_empty():
		return ""
	_other = column_of.call(other)
	if _other >= 0:
		return ""
	for key: String in tuning:
		if key.nocasecmp_to(other) == 0:
			_value *= SfExact.decode(tuning[key])
			return ""
	return other


func holds(row: PackedFloat64Array) -> bool:
	if _terms.is_empty():
		return _compares(row[_column], _value if _other < 0 else _value * row[_other])
	for term: SfCondition in _terms:
		if term.holds(row) != (_operator == "and"):
			return _operator == "or"
	return _operator != "or"


func _compares(actual: float, value: float) -> bool:
	match _operator:
		"=":
			return absf(actual - value) <= _tolerance
		"!=":
			return absf(actual - value) > _tolerance
		"<":
			return actual < value
		"<=":
			return actual <= value
		">":
			return actual > value
		">=":
			return actual >= value
	return int(actual) & int(value) == int(value)
