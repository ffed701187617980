## The text of one .tscn or .tres file, cut into its sections.
extends RefCounted

const SOURCE_PROPERTY: String = "\nscript/source = \""


## A `[tag ...]` line and the properties under it.
class SfSection:
	extends RefCounted
	var path: String
	## "node", "resource", "sub_resource", "ext_resource" and so on.
	var tag: String
	## Where `text` starts in the file.
	var offset: int
	var text: String

	## The quoted value of `name="..."` or `name=ExtResource("...")` in the first line, or "".
	func attribute(name: String) -> String:
		var header: String = text.substr(0, text.find("\n"))
		var at: int = header.find(" " + name + "=")
		if at < 0:
			return ""
		var rest: String = header.substr(at + name.length() + 2)
		# Old files have ids without quotes.
		if not rest.begins_with('"') and not rest.begins_with('ExtResource("'):
			return str(rest.get_slice("]", 0).get_slice(")", 0).to_int())
		return rest.get_slice('"', 1)

	## Where a property's value starts in `text`, or -1.
	func find(property: String) -> int:
		var from: int = 0
		while true:
			var at: int = text.find("\n" + property + " = ", from)
			if at < 0:
				break
			if not ends_in_string(text.substr(0, at)):
				return at + property.length() + 4
			from = at + 1
		return -1

	## The first line of a property's value, or "".
	func value(property: String) -> String:
		var start: int = find(property)
		if start < 0:
			return ""
		var end: int = text.find("\n", start)
		return text.substr(start, end - start if end >= 0 else -1)

	static func ends_in_string(piece: String) -> bool:
		if piece.contains("\\"):
			return piece.replace("\\\\", "").replace('\\"', "").count('"') % 2 == 1
		return piece.count('"') % 2 == 1


static var _string_body: RegEx = RegEx.create_from_string(r'(?s)(?:[^"\\]++|\\.)*+')

var path: String
var text: String
var nodes: Array[SfSection] = []
var externals: Array[SfSection] = []
## The sub-resources by id.
var internals: Dictionary = {}
## The `[resource]` of a .tres file.
var resource: SfSection


func _init(file_path: String, file_text: String) -> void:
	path = file_path
	text = file_text
	var offset: int = 0
	var open: String = ""
	for piece: String in text.split("\n["):
		# A line inside a string may start with a bracket too.
		open = piece if open.is_empty() else open + "\n[" + piece
		if not SfSection.ends_in_string(open):
			_add(open, offset)
			offset += open.length() + 2
			open = ""


## Where a built-in script's escaped source starts and ends in the file. Both are -1 without one.
func source_span(section: SfSection) -> Vector2i:
	var at: int = section.text.find(SOURCE_PROPERTY)
	if at < 0:
		return Vector2i(-1, -1)
	var body: RegExMatch = _string_body.search(section.text, at + SOURCE_PROPERTY.length())
	return Vector2i(section.offset + body.get_start(), section.offset + body.get_end())


static func escape(source: String) -> String:
	return source.replace("\\", "\\\\").replace('"', '\\"')


static func unescape(escaped: String) -> String:
	var pieces: Array[String] = []
	for piece: String in escaped.split("\\\\"):
		pieces.append(piece.replace('\\"', '"').replace("\\n", "\n").replace("\\t", "\t"))
	return "\\".join(pieces)


func _add(section_text: String, offset: int) -> void:
	var section: SfSection = SfSection.new()
	section.path = path
	section.offset = offset
	section.text = section_text
	section.tag = section_text.left(16).get_slice(" ", 0).get_slice("]", 0)
	match section.tag:
		"node":
			nodes.append(section)
		"ext_resource":
			externals.append(section)
		"sub_resource":
			internals[section.attribute("id")] = section
		"resource":
			resource = section
