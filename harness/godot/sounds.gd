## Ends sounds by counting ticks. The audio thread ends them by the real clock, so `finished` would
## come on another tick in every run.
extends RefCounted

const SfCode = preload("code.gd")

## `update` has something to do on each tick.
var is_needed: bool = false

var _game_listens: bool = not SfCode.file_with("\\.finished\\b|\"finished\"").is_empty()
var _players: Array[Node] = []
var _players_2d: Array[Node] = []
## For each player that is playing, the seconds of its sound that are left.
var _seconds_left: Dictionary = {}


## Call it for every node that enters the tree.
func watch(node: Node) -> void:
	if _game_listens and (node is AudioStreamPlayer or node is AudioStreamPlayer2D):
		(_players_2d if node is AudioStreamPlayer2D else _players).append(node)
		@warning_ignore("return_value_discarded")
		node.tree_exiting.connect(_forget.bind(node), CONNECT_ONE_SHOT)
		is_needed = true


## Call it at the end of each tick.
func update() -> void:
	# `play` turns on the processing in which a player notices the end, and says `finished`.
	for player: Node in _players:
		if player.is_processing_internal():
			_take_over(player)
	for player: Node in _players_2d:
		if player.is_physics_processing_internal():
			_take_over(player)
	if _seconds_left.is_empty():
		return
	for player: Variant in _seconds_left.keys():
		if _seconds_left.has(player):
			var node: Node = player
			_advance(node)


func _take_over(player: Node) -> void:
	var stream: AudioStream = player.get(&"stream")
	if stream == null or stream.get_length() <= 0.0 or _loops(stream):
		return
	if not player.call(&"has_stream_playback"):
		return
	if player is AudioStreamPlayer2D:
		# This starts the sound, which would otherwise wait for the next physics frame.
		player.notification(Node.NOTIFICATION_INTERNAL_PHYSICS_PROCESS)
	player.set_process_internal(false)
	player.set_physics_process_internal(false)
	_seconds_left[player] = stream.get_length()


func _advance(player: Node) -> void:
	var was_stopped: bool = not player.call(&"has_stream_playback")
	if player.can_process():
		_seconds_left[player] -= player.get(&"pitch_scale") / Engine.physics_ticks_per_second
	if was_stopped or _seconds_left[player] <= 0.0:
		@warning_ignore("return_value_discarded")
		_seconds_left.erase(player)
		if not was_stopped:
			player.call(&"stop")
			Signal(player, &"finished").emit()


static func _loops(stream: AudioStream) -> bool:
	return true if stream.get(&"loop") or stream.get(&"loop_mode") else false


func _forget(player: Node) -> void:
	_players.erase(player)
	_players_2d.erase(player)
	@warning_ignore("return_value_discarded")
	_seconds_left.erase(player)
