## The engine alone, playing the ticks of the `godot/` benchmarks: the player paces to and fro.
extends SceneTree

const STRIDE_TICKS: int = 30

var _ticks: int = OS.get_cmdline_user_args()[0].to_int()


func _initialize() -> void:
	var level: PackedScene = load("res://levels/one.tscn")
	root.add_child(level.instantiate())
	for stride: int in range(0, _ticks, STRIDE_TICKS):
		var action: String = "move_right" if stride % (2 * STRIDE_TICKS) == 0 else "move_left"
		Input.action_press(action)
		await create_timer((STRIDE_TICKS - 0.5) / 60.0).timeout
		Input.action_release(action)
	quit()
