extends Area2D


func _on_body_entered(_player: Node2D) -> void:
	Progress.coins += 1
	queue_free()
