## The text of one GDScript, and the constants and exports that it declares.
##
## It is read and not loaded, since the engine keeps a loaded script for good, and would then
## ignore the overlay's version of it.
extends RefCounted

const NAME: String = r"[A-Za-z_\x{80}-\x{10ffff}][\w\x{80}-\x{10ffff}]*+"
## Defines (?&brackets): a pair of brackets with all that is between them.
const BRACKETS: String = r"(?(DEFINE)(?<brackets>[(\[{](?:[^()\[\]{}]++|(?&brackets))*+[)\]}]))"
const GAP: String = r"(?:[ \t]|\\\n)*+"


class SfDeclaration:
	extends RefCounted
	var source_id: String
	var name: String
	## The inner classes and functions around it, outermost first.
	var scope: Array[String] = []
	var exported: bool = false
	## The type as written, or "".
	var type: String
	## Whether it is declared with `:=`.
	var inferred: bool = false
	## Where its name is in the text.
	var offset: int
	## Where its value is in the text. Without one, both are where ` = value` would go.
	var start: int
	var end: int


static var _not_code: RegEx = RegEx.create_from_string(
	r'''(?s)#[^\n]*+|("""|'{3}|"|')(?:[^\\"']++|\\.|(?!\1).)*+\1'''
)
static var _declaration: RegEx = RegEx.create_from_string(
	(
		BRACKETS
		+ r"(?:(?<![\w.])const|(?<export>@export(?!_(?:group|subgroup|category))\w*+)"
		+ r"(?:[\s\\]++|(?&brackets)|@\w++)*+var)\b" + GAP + "(?<name>" + NAME + ")"
		+ "(?:" + GAP + "(?<colon>:)" + GAP + r"(?!(?:set|get)\b)(?<type>[\w.]++(?&brackets)?)?)?"
		+ "(?:" + GAP + "=" + GAP + r"(?<value>(?:[^\n;:()\[\]{}\\]++|\\\n|(?&brackets))++))?"
	)
)
static var _block: RegEx = RegEx.create_from_string(
	r"(?m)^([ \t]*+)(?:@\w++[ \t]++|static[ \t]++)*+(?:class|func|var)[ \t]++(" + NAME + ")"
)
static var _extends: RegEx = RegEx.create_from_string(
	r"(?m)^(?:@\w++(?:\([^\n]*?\))?[ \t]++)*+(?:class_name[ \t]++\S++[ \t]++)?extends[ \t]++"
	+ r'''("[^"]*"|'[^']*'|[^\s;]++)'''
)

## The script's path, or "SCENE::ID" for a built-in one.
var id: String
## The file that holds it.
var path: String
var text: String
## The line of that file on which the text starts.
var first_line: int = 1

var _code: String
var _declarations: Array[SfDeclaration] = []
var _parsed: bool = false


func _init(script_id: String, script_text: String) -> void:
	id = script_id
	path = script_id.get_slice("::", 0)
	text = script_text


## The text with spaces in place of comments and of what is between quotes. Offsets are the same.
func code() -> String:
	if _code.is_empty():
		var pieces: Array[String] = []
		var done: int = 0
		for found: RegExMatch in _not_code.search_all(text):
			var quote: int = found.get_string(1).length()
			var start: int = found.get_start() + quote
			pieces.append(text.substr(done, start - done))
			done = found.get_end() - quote
			pieces.append(" ".repeat(done - start))
		pieces.append(text.substr(done))
		_code = "".join(pieces)
	return _code


## Every `const` and `@export var`, of any type, in the order of the text.
func declarations() -> Array[SfDeclaration]:
	if not _parsed and (text.contains("const") or text.contains("@export")):
		for found: RegExMatch in _declaration.search_all(code()):
			_declarations.append(_declare(found))
	_parsed = true
	return _declarations


## What follows `extends`: a class's name, or a path in its quotes.
func base() -> String:
	var found: RegExMatch = _extends.search(code())
	if found == null:
		return ""
	return text.substr(found.get_start(1), found.get_end(1) - found.get_start(1))


func place(offset: int) -> String:
	return "%s:%d" % [path, first_line + (text.count("\n", 0, offset) if offset > 0 else 0)]


## The `##` comment after or above a declaration.
func doc(declaration: SfDeclaration) -> String:
	var line_start: int = _line_start(declaration.offset)
	var rest: String = text.substr(declaration.end, 400).get_slice("\n", 0)
	if rest.contains("##"):
		return rest.substr(rest.find("##") + 2).strip_edges()
	var words: String = ""
	while line_start > 1:
		var end: int = line_start - 1
		line_start = _line_start(end)
		var line: String = text.substr(line_start, end - line_start).strip_edges()
		if line.begins_with("##"):
			words = line.substr(2).strip_edges() + " " + words
		elif not line.begins_with("@") or line.contains("var "):
			break
	return words.strip_edges()


func _declare(found: RegExMatch) -> SfDeclaration:
	var declaration: SfDeclaration = SfDeclaration.new()
	declaration.source_id = id
	declaration.name = found.get_string("name")
	declaration.offset = found.get_start("name")
	declaration.exported = not found.get_string("export").is_empty()
	declaration.type = found.get_string("type")
	declaration.scope = _scope_at(declaration.offset)
	var value: String = found.get_string("value").strip_edges(false, true)
	if value.is_empty():
		declaration.start = found.get_end("name" if declaration.type.is_empty() else "type")
	else:
		declaration.start = found.get_start("value")
		declaration.inferred = declaration.type.is_empty() and found.get_string("colon") == ":"
	declaration.end = declaration.start + value.length()
	return declaration


func _scope_at(offset: int) -> Array[String]:
	var scope: Array[String] = []
	var line_start: int = _line_start(offset)
	var head: String = _code.substr(line_start, offset - line_start)
	var indent: int = head.length() - head.lstrip(" \t").length()
	if indent == 0:
		return scope
	var blocks: Array[RegExMatch] = _block.search_all(_code, 0, line_start)
	blocks.reverse()
	for block: RegExMatch in blocks:
		if block.get_string(1).length() < indent:
			indent = block.get_string(1).length()
			scope.push_front(block.get_string(2))
	return scope


func _line_start(offset: int) -> int:
	return text.rfind("\n", offset - 1) + 1 if offset > 0 else 0
