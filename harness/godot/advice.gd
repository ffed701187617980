## Finds what the game uses that can make two runs differ, and that the overlay can't tame.
extends RefCounted

const SfFiles = preload("files.gd")
const SfIndex = preload("index.gd")
const SfSource = preload("source.gd")

const PLACES_PER_CAUSE: int = 3
const C_SHARP: String = "C# isn't tamed. Seed its generators, and count ticks instead of time"
## Patterns in code, each with its cause and remedy.
const IN_CODE: Dictionary = {
	r"\b(?:Thread\s*\.\s*new|WorkerThreadPool|load_threaded_request)\b":
	"a thread finishes on a different tick each time. Wait for it in the tick that starts it",
	r"(?i)(?:audio|sound|sfx|music)\w*\.(?:playing|is_playing)\b|get_playback_position":
	"a sound plays by the audio clock. Use its finished signal or a Timer instead",
	r"\bNOTIFICATION_(?:APPLICATION|WM_WINDOW)_FOCUS_(?:IN|OUT)\b":
	"a replay has no window, and never loses the focus. Stay in the window while you record",
	r"\bDisplayServer\s*\.\s*(?:window|screen)_get_\w++":
	"a replay has no window. Use get_viewport_rect() instead",
	r"\b(?:get_(?:global_|local_)?mouse_position|InputEventMouse\w*|is_mouse_button_pressed)\b":
	"the mouse isn't recorded. Use input actions for what moves the player",
	r"\b(?:InputEventScreen(?:Touch|Drag)|get_accelerometer|get_gyroscope)\b":
	"touches and sensors aren't recorded. Use input actions for what moves the player",
	r"\b(?:HTTPRequest|HTTPClient|\w+MultiplayerPeer|WebSocketPeer|StreamPeerTCP|PacketPeerUDP)\b":
	"the network answers on a different tick each time. Keep it out of the levels that you test",
	r"\b(?:Crypto\s*\.\s*new|get_instance_id|get_process_id|get_unique_id|Performance\s*\.)":
	"this value differs from run to run. Keep it out of gameplay, or use randi()",
	r"\bextends\s+RandomNumberGenerator\b":
	"a generator of your own class seeds itself from the clock. Set its seed to randi() in _init",
	r"\bNavigation(?:Agent|Server)2D\b":
	"navigation maps are built on threads. Turn off navigation/world/map_use_async_iterations",
}


## Lines of "file:line: cause. Remedy".
static func collect() -> PackedStringArray:
	var places: Dictionary = {}
	for pattern: String in IN_CODE:
		var regex: RegEx = RegEx.create_from_string(pattern)
		var cause: String = IN_CODE[pattern]
		for script: SfSource in SfIndex.scripts():
			var found: RegExMatch = regex.search(script.code())
			if found != null:
				_note(places, cause, script.place(found.get_start()))
	for path: String in SfFiles.list(["cs"]):
		_note(places, C_SHARP, path + ":1")
	if ProjectSettings.get_setting("physics/2d/run_on_separate_thread", false):
		var cause: String = "physics runs on a thread. Turn off physics/2d/run_on_separate_thread"
		_note(places, cause, "res://project.godot")
	var lines: Array[String] = []
	for cause: String in places:
		var all: Array = places[cause]
		var more: int = all.size() - PLACES_PER_CAUSE
		var shown: String = ", ".join(all.slice(0, PLACES_PER_CAUSE))
		lines.append("%s%s: %s" % [shown, " and %d more" % more if more > 0 else "", cause])
	return PackedStringArray(lines)


static func _note(places: Dictionary, cause: String, place: String) -> void:
	places[cause] = places.get(cause, []) + [place]
