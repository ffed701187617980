extends Label


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("jump"):
		Progress.coins = 0
		Progress.go_to("res://levels/one.tscn")
