extends Area2D

@export_file("*.tscn") var next_scene: String = "res://menu.tscn"

var _reached: bool = false


func _on_body_entered(_player: Node2D) -> void:
	if not _reached:
		_reached = true
		Progress.go_to_after_pause(next_scene)
