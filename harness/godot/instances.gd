## Finds, for each script, the node or resource whose exports count in one level.
##
## That is the player or a part of it, else the first in the level, else an autoload, else the first
## in a scene that those refer to, else any in the project.
extends RefCounted

const SfFiles = preload("files.gd")
const SfIndex = preload("index.gd")
const SfSceneText = preload("scene_text.gd")
const SfSource = preload("source.gd")

static var _player_name: RegEx = RegEx.create_from_string(
	r"(?i)(?<!animation|stream|audio|sound|music|sfx|anim)(?:player|hero)"
)
static var _reference: RegEx = RegEx.create_from_string(
	r'(?m)^(?<property>[^\s="]++) = |(?:Ext|Sub)Resource\([^)]*+\)|"(?<path>(?:res|uid)://[^"]++)'
)
static var _trees: Dictionary = {}
static var _files_by_script: Dictionary = {}

## Scripts whose instance is in a binary file, so that its exports can't be read or changed.
var unreadable: Dictionary = {}

var _player: String
## For each script, the sections that set its instance's properties, the last word first.
var _layers: Dictionary = {}
var _seen: Dictionary = {}
var _pending: Array[String] = []


## `player` is a node's name or path, or "" to go by the usual names.
func _init(level: String, player: String) -> void:
	_player = player
	_visit_file(level)
	for path: String in SfFiles.autoloads().values():
		_visit_file(path)
	var wanted: Array[SfSource] = []
	for script: SfSource in SfIndex.scripts():
		if _users().has(script):
			wanted.append(script)
	# What the level spawns comes before the other levels that it leads to.
	var levels: Array[String] = []
	while not (_pending.is_empty() and levels.is_empty() or _layers.has_all(wanted)):
		var postponed: bool = _pending.is_empty()
		var path: String = levels.pop_front() if postponed else _pending.pop_front()
		if not postponed and _is_level(path):
			levels.append(path)
		else:
			_visit_file(path)
	for script: SfSource in wanted:
		for path: String in _users()[script]:
			if not _layers.has(script):
				_visit_file(path)


## The sections that set the properties of a script's instance. The first that has one wins.
func layers(script: SfSource) -> Array[SfSceneText.SfSection]:
	var found: Array[SfSceneText.SfSection] = []
	var stored: Array = _layers.get(script, [])
	found.assign(stored)
	return found


# For each script that has exports, the files that attach it or a script that extends it.
static func _users() -> Dictionary:
	if _files_by_script.is_empty():
		for path: String in SfFiles.list(["tscn", "scn", "tres"]):
			var scripts: Array[SfSource] = SfIndex.scripts_in(path)
			for dependency: String in SfIndex.dependencies(path):
				if dependency.ends_with(".gd"):
					scripts.append(SfIndex.source(dependency))
			for script: SfSource in scripts:
				for ancestor: SfSource in SfIndex.lineage(script):
					if ancestor.text.contains("@export"):
						_files_by_script[ancestor] = _files_by_script.get(ancestor, []) + [path]
	return _files_by_script


func _visit_file(path: String) -> void:
	if _seen.has(path):
		return
	_seen[path] = true
	if SfFiles.is_binary_resource(path):
		_give_up_on(path, {})
	elif path.get_extension() == "gd":
		_visit_script(SfIndex.source(path), [])
	elif path.get_extension() == "tres" and SfIndex.scene(path).resource != null:
		_visit_object([SfIndex.scene(path).resource])
	elif path.get_extension() == "tscn":
		var tree: Dictionary = _tree(path)
		var others: Array[Array] = []
		for node: String in tree:
			var sections: Array = tree[node]
			if _is_player(node):
				_visit_object(sections)
			else:
				others.append(sections)
		for sections: Array in others:
			_visit_object(sections)


func _visit_object(sections: Array) -> void:
	var script: SfSource = null
	for section: SfSceneText.SfSection in sections:
		if section.tag == "binary":
			_visit_file(section.path)
		elif section.find("script") >= 0:
			script = SfIndex.source(SfIndex.target(section.path, section.value("script")))
			break
	if script == null:
		return
	var overridden: Dictionary = {"script": true}
	for section: SfSceneText.SfSection in sections:
		_follow_references(section, overridden)
	_visit_script(script, sections)


func _visit_script(script: SfSource, sections: Array) -> void:
	if _layers.has(script):
		return
	for ancestor: SfSource in SfIndex.lineage(script):
		if not _layers.has(ancestor):
			_layers[ancestor] = sections
			for path: String in SfIndex.mentions(ancestor):
				_follow(path)


func _follow_references(section: SfSceneText.SfSection, overridden: Dictionary) -> void:
	var in_force: bool = false
	for found: RegExMatch in _reference.search_all(section.text):
		var property: String = found.get_string("property")
		if not property.is_empty():
			in_force = not overridden.has(property)
			overridden[property] = true
		elif in_force and not found.get_string("path").is_empty():
			_follow(SfFiles.resolve(found.get_string("path")))
		elif in_force:
			_follow(SfIndex.target(section.path, found.get_string()))


# A resource is a part of what refers to it. A scene is only instanced later.
func _follow(id: String) -> void:
	if _seen.has(id):
		return
	if id.contains("::"):
		_seen[id] = true
		var internals: Dictionary = SfIndex.scene(id.get_slice("::", 0)).internals
		if internals.has(id.get_slice("::", 1)):
			_visit_object([internals[id.get_slice("::", 1)]])
	elif id.get_extension() in ["tres", "res"]:
		_visit_file(id)
	elif id.get_extension() in ["tscn", "scn"]:
		_pending.append(id)


func _give_up_on(path: String, passed: Dictionary) -> void:
	passed[path] = true
	for script: SfSource in SfIndex.scripts_in(path):
		for ancestor: SfSource in SfIndex.lineage(script):
			if not _layers.has(ancestor):
				_layers[ancestor] = []
				unreadable[ancestor] = true
	for dependency: String in SfIndex.dependencies(path):
		if dependency.get_extension() == "tres":
			_visit_file(dependency)
		elif not passed.has(dependency):
			_give_up_on(dependency, passed)


func _is_player(node: String) -> bool:
	if _player.is_empty():
		return _player_name.search(node) != null
	return ("/" + node + "/").contains("/" + _player.trim_prefix("./").trim_prefix("%") + "/")


func _is_level(path: String) -> bool:
	if path.get_extension() != "tscn":
		return false
	for section: SfSceneText.SfSection in SfIndex.scene(path).nodes.slice(1):
		var node: String = _join(section.attribute("parent"), section.attribute("name"))
		if not section.attribute("instance").is_empty() and _is_player(node):
			return true
	return false


# The sections of each node of a scene, with all that it instances and inherits, by the node's path.
static func _tree(path: String) -> Dictionary:
	if _trees.has(path):
		return _trees[path]
	var tree: Dictionary = {}
	_trees[path] = tree
	if SfFiles.is_binary_resource(path):
		var stand_in: SfSceneText.SfSection = SfSceneText.SfSection.new()
		stand_in.tag = "binary"
		stand_in.path = path
		tree["."] = [stand_in]
	if path.get_extension() != "tscn":
		return tree
	for section: SfSceneText.SfSection in SfIndex.scene(path).nodes:
		var parent: String = section.attribute("parent")
		var node: String = "." if parent.is_empty() else _join(parent, section.attribute("name"))
		var instanced: String = SfIndex.externals(path).get(section.attribute("instance"), "")
		if not instanced.is_empty():
			var inner: Dictionary = _tree(instanced)
			for inner_node: String in inner.keys():
				tree[_join(node, inner_node)] = inner[inner_node]
		tree[node] = [section] + tree.get(node, [])
	return tree


static func _join(parent: String, child: String) -> String:
	if parent == ".":
		return child
	return parent if child == "." else parent + "/" + child
