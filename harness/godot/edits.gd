## Replacements in the project's scripts and scenes. The files on disk stay as they are.
extends RefCounted

const SfFiles = preload("files.gd")
const SfIndex = preload("index.gd")
const SfSceneText = preload("scene_text.gd")
const SfSource = preload("source.gd")

## For each path or built-in script's id, the [end, text] of each replacement by its start.
var _spans: Dictionary = {}


## Offsets are those of the unchanged text. A replacement inside another one is dropped.
func replace(id: String, start: int, end: int, text: String) -> void:
	if not _spans.has(id):
		_spans[id] = {}
	_spans[id][start] = [end, text]


## The new text of each changed file, by its path.
func files() -> Dictionary:
	for id: String in _spans.keys():
		if id.contains("::"):
			var script: SfSource = SfIndex.source(id)
			var scene: SfSceneText = SfIndex.scene(script.path)
			var section: SfSceneText.SfSection = scene.internals[id.get_slice("::", 1)]
			var span: Vector2i = scene.source_span(section)
			replace(script.path, span.x, span.y, SfSceneText.escape(_apply(id, script.text)))
	var texts: Dictionary = {}
	for id: String in _spans:
		if not id.contains("::"):
			texts[id] = _apply(id, SfFiles.read(id))
	return texts


func _apply(id: String, text: String) -> String:
	var spans: Dictionary = _spans[id]
	var starts: Array = spans.keys()
	starts.sort()
	var result: String = ""
	var done: int = 0
	for start: int in starts:
		if start < done:
			continue
		var end: int = spans[start][0]
		var replacement: String = spans[start][1]
		# The engine's messages keep their line numbers.
		var lines: int = text.substr(start, end - start).count("\n") - replacement.count("\n")
		result += text.substr(done, start - done) + "\\\n".repeat(maxi(lines, 0)) + replacement
		done = end
	return result + text.substr(done)
