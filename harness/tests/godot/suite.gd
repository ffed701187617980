## The base of a file of tests. Each method whose name starts with `test_` is one.
extends RefCounted

var tree: SceneTree
var failures: Array[String] = []


## Types count too: 1 isn't 1.0.
func expect_equal(actual: Variant, expected: Variant, what: String = "") -> void:
	if var_to_str(actual) != var_to_str(expected):
		failures.append("%s: got %s, not %s" % [what, var_to_str(actual), var_to_str(expected)])


func expect(condition: bool, what: String) -> void:
	if not condition:
		failures.append(what)
