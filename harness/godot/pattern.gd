## How a setting names nodes: by a name, the end of a path or a group, in any letter case, where
## `*` stands for any text.
extends RefCounted

const SfCode = preload("code.gd")
const SfFiles = preload("files.gd")
const SfProject = preload("project.gd")

var text: String

var _parts: PackedStringArray
var _with_copies: bool


## With `with_copies`, "Spike" also names "Spike2", and every instance of spike.tscn.
func _init(typed: String, with_copies: bool = false) -> void:
	text = typed
	_parts = typed.trim_prefix("/root/").trim_prefix("%").trim_prefix("$").split("/", false)
	_with_copies = with_copies


func matches(node: Node) -> bool:
	if _parts.size() == 1 and node.is_in_group(_parts[0]):
		return true
	var step: Node = node
	for index: int in range(_parts.size() - 1, -1, -1):
		if step == null or not _is_called(step, _parts[index]):
			return false
		step = step.get_parent()
	return not _parts.is_empty()


## The node or its nearest ancestor that matches, or null.
func owner_of(node: Node) -> Node:
	while node != null and not matches(node):
		node = node.get_parent()
	return node


## The matches under `root`, in tree order.
func find_all(root: Node) -> Array[Node]:
	var found: Array[Node] = []
	for node: Node in root.find_children("*", "", true, false):
		if matches(node):
			found.append(node)
	return found


## Whether some scene, autoload or script of the project has every name in the pattern.
func is_in_project() -> bool:
	var files: Array[String] = []
	files.assign(Array(SfProject.scene_paths()))
	var names: Array[String] = SfCode.captures("\\[node name=\"([^\"]+)\"", files)
	for groups: String in SfCode.captures("\\[node .* groups=\\[([^\\]]*)\\]", files):
		names.append_array(Array(groups.split("\"")))
	var naming: String = "(?:\\bname *= *|set_name\\(|add_to_group\\()&?[\"']([^\"']+)"
	var scripts: Array[String] = SfCode.own_files().filter(_is_script)
	names.append_array(SfCode.captures(naming, scripts))
	names.append_array(SfFiles.autoloads().keys())
	for part: String in _parts:
		if not names.any(_fits.bind(part)):
			return false
	return not _parts.is_empty()


static func _is_script(path: String) -> bool:
	return path.get_extension() == "gd"


func _fits(name: String, part: String) -> bool:
	return name.matchn(part) or (_with_copies and name.rstrip("0123456789").matchn(part))


func _is_called(node: Node, part: String) -> bool:
	var name: String = node.name
	if _fits(name, part):
		return true
	# The engine renames a second instance that a script adds to something like "@Area2D@5".
	if node.scene_file_path.is_empty() or not (_with_copies or name.begins_with("@")):
		return false
	var source: String = SfCode.text(node.scene_file_path)
	var start: int = source.find("[node name=\"")
	return start >= 0 and source.substr(start, 200).get_slice("\"", 1).matchn(part)
