extends Area2D


func _on_body_entered(_player: Node2D) -> void:
	Progress.go_to_after_pause(owner.scene_file_path)
