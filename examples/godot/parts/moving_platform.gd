extends AnimatableBody2D

## From one end of its way to the other.
@export var travel: Vector2 = Vector2(200.0, 0.0)
## How long it takes there and back.
@export var period_seconds: float = 6.0

var _seconds: float = 0.0

@onready var _start: Vector2 = position


func _physics_process(delta: float) -> void:
	_seconds += delta
	position = _start + travel * (1.0 - cos(TAU * _seconds / period_seconds)) / 2.0
