## Works out the values of constants and of exports' defaults from their text, as the engine would
## after some of them were edited.
extends RefCounted

const SfFiles = preload("files.gd")
const SfIndex = preload("index.gd")
const SfSource = preload("source.gd")

const GRAVITY: String = "physics/2d/default_gravity"
## What `Expression` knows as GDScript does, and what gives the same result every time.
const PURE: String = (
	" true false and or not PI TAU INF int float bool Vector2 Vector2i Vector3 Vector3i Rect2"
	+ " abs absf absi sign signf signi min minf mini max maxf maxi clamp clampf clampi floor floorf"
	+ " floori ceil ceilf ceili round roundf roundi snapped snappedf snappedi sqrt pow exp log fmod"
	+ " fposmod posmod sin cos tan asin acos atan atan2 sinh cosh tanh deg_to_rad rad_to_deg lerp"
	+ " lerpf inverse_lerp remap smoothstep ease linear_to_db db_to_linear wrapf wrapi "
)

static var _token: RegEx = RegEx.create_from_string(
	(
		r"(?<setting>ProjectSettings\.get(?:_setting)?\s*\(\s*&?.( *+).\s*\))"
		+ r"|(?<number>0[xb][\da-fA-F_]++|(?:\d[\d_]*+\.?|\.\d)[\d_]*+(?:[eE][-+]?\d++)?)"
		+ r"|(?<![.\w])(?<name>" + SfSource.NAME + r"(?:\." + SfSource.NAME + ")*+)"
	)
)
static var _conditional: RegEx = RegEx.create_from_string(
	SfSource.BRACKETS + r"(?s)^(?<yes>(?:[^(]|(?&brackets))+?)\bif\b(?<test>.+?)\belse\b(?<no>.+)"
)
static var _cast: RegEx = RegEx.create_from_string(r"\bas\s+(int|float)\s*$")
static var _preload: RegEx = RegEx.create_from_string(r'''^preload\s*\(\s*["'](.+?)["']''')

## The project's gravity, for defaults that read it.
var gravity: Variant
## The values to give to declarations, in place of what their text gives.
var edits: Dictionary = {}
## The declarations in `edits` that have been asked for, and whose text gives another value.
var changed: Dictionary = {}
## The declarations whose text names others.
var derived: Dictionary = {}

var _values: Dictionary = {}


func _init(project_gravity: Variant) -> void:
	gravity = project_gravity


## Null if the text alone doesn't tell.
func value(declaration: SfSource.SfDeclaration) -> Variant:
	if not _values.has(declaration):
		# Ends a cycle.
		_values[declaration] = null
		var result: Variant = _from_text(declaration)
		if edits.has(declaration) and not same(result, edits[declaration]):
			result = edits[declaration]
			changed[declaration] = true
		_values[declaration] = result
	return _values[declaration]


static func is_scalar(candidate: Variant) -> bool:
	return candidate is float or candidate is int or candidate is bool


## Whether both are numbers or flags, with the same bits as a float64.
static func same(first: Variant, second: Variant) -> bool:
	if not is_scalar(first) or not is_scalar(second):
		return false
	return var_to_bytes(type_convert(first, TYPE_FLOAT)) == var_to_bytes(
		type_convert(second, TYPE_FLOAT)
	)


## A scalar as a variable of the type `name` holds it. Other types leave it as it is.
static func as_type(scalar: Variant, name: String) -> Variant:
	var types: Dictionary = {"float": TYPE_FLOAT, "int": TYPE_INT, "bool": TYPE_BOOL}
	if not is_scalar(scalar) or not types.has(name):
		return scalar
	var type: int = types[name]
	return type_convert(scalar, type)


func _from_text(declaration: SfSource.SfDeclaration) -> Variant:
	if declaration.start == declaration.end:
		return {"float": 0.0, "int": 0, "bool": false}.get(declaration.type)
	return as_type(_evaluate(declaration, declaration.start, declaration.end), declaration.type)


func _evaluate(declaration: SfSource.SfDeclaration, start: int, end: int) -> Variant:
	var script: SfSource = SfIndex.source(declaration.source_id)
	var code: String = script.code().substr(start, end - start)
	code = code.replace("\\", " ").replace("\n", " ")
	var bare: String = code.strip_edges()
	if bare.is_valid_int():
		return bare.to_int()
	if bare.is_valid_float():
		return bare.to_float()
	var cast: RegExMatch = _cast.search(code)
	if cast != null:
		return as_type(_evaluate(declaration, start, start + cast.get_start()), cast.get_string(1))
	var choice: RegExMatch = _conditional.search(code) if code.contains("else") else null
	if choice != null:
		var test: Variant = _evaluate(
			declaration, start + choice.get_start("test"), start + choice.get_end("test")
		)
		var side: String = "yes" if test else "no"
		if not is_scalar(test):
			return null
		return _evaluate(declaration, start + choice.get_start(side), start + choice.get_end(side))
	return _calculate(declaration, code, script.text.substr(start, end - start))


# Hands `code` to `Expression`, with the value of each name and number as an input.
func _calculate(declaration: SfSource.SfDeclaration, code: String, text: String) -> Variant:
	var formula: String = ""
	var names: Array[String] = []
	var inputs: Array = []
	var done: int = 0
	for token: RegExMatch in _token.search_all(code):
		var word: String = token.get_string()
		if PURE.contains(" " + word + " "):
			continue
		var members: Array[String] = []
		var input: Variant = null
		if not token.get_string("number").is_empty():
			input = _number(word.replace("_", ""))
		elif not token.get_string("name").is_empty():
			members.assign(word.split("."))
			input = _look_up(declaration, members)
		elif text.substr(token.get_start(), word.length()).contains(GRAVITY):
			derived[declaration] = true
			input = gravity
		if input == null:
			return null
		names.append("input%d" % inputs.size())
		inputs.append(input)
		members.push_front(names[-1])
		formula += code.substr(done, token.get_start() - done) + ".".join(members)
		done = token.get_end()
	formula += code.substr(done)
	var expression: Expression = Expression.new()
	if formula.contains('"') or formula.contains("'") or expression.parse(formula, names) != OK:
		return null
	var result: Variant = expression.execute(inputs, null, false, true)
	return null if expression.has_execute_failed() else result


static func _number(digits: String) -> Variant:
	if digits.begins_with("0x"):
		return digits.hex_to_int()
	if digits.begins_with("0b"):
		return digits.bin_to_int()
	if digits.is_valid_int():
		return digits.to_int()
	return digits.to_float()


# Takes the words that name a declaration off the front of `words`, and gives its value.
func _look_up(user: SfSource.SfDeclaration, words: Array[String]) -> Variant:
	var script: SfSource = SfIndex.source(user.source_id)
	var scope: Array[String] = user.scope
	var first: bool = true
	while not words.is_empty():
		var found: SfSource.SfDeclaration = _find(script, scope, words)
		if found == null:
			var head: String = words.pop_front()
			script = SfIndex.global(head) if first else null
		else:
			script = SfIndex.source(found.source_id)
			var alias: RegExMatch = _preload.search(script.text.substr(found.start, 400))
			if alias == null:
				derived[user] = true
				return value(found)
			script = SfIndex.source(SfFiles.resolve(alias.get_string(1), script.path))
		if script == null:
			return null
		scope = []
		first = false
	return null


# Looks from the innermost scope outwards, and then in the scripts that `script` extends.
static func _find(
	script: SfSource, scope: Array[String], words: Array[String]
) -> SfSource.SfDeclaration:
	for ancestor: SfSource in SfIndex.lineage(script):
		for depth: int in range(scope.size() if ancestor == script else 0, -1, -1):
			var whole: Array = scope.slice(0, depth) + words
			for declaration: SfSource.SfDeclaration in ancestor.declarations():
				var size: int = declaration.scope.size()
				if size < depth or size >= whole.size() or whole[size] != declaration.name:
					continue
				if whole.slice(0, size) == declaration.scope:
					words.assign(whole.slice(size + 1))
					return declaration
	return null
