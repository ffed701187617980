## The autoload `Progress`: what outlasts a level.
extends Node

const PAUSE_SECONDS: float = 0.75

var coins: int = 0


func go_to(scene: String) -> void:
	if get_tree().change_scene_to_file(scene) != OK:
		push_error("Can't open " + scene)


## Leaves the player a moment to see what happened.
func go_to_after_pause(scene: String) -> void:
	var _error: int = get_tree().create_timer(PAUSE_SECONDS).timeout.connect(go_to.bind(scene))
