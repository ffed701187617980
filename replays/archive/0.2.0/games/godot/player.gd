extends CharacterBody2D

const SPEED: float = 120.0

@export var jump_velocity: float = -300.0

var jumps: int = 0
var luck: float = randf()


func _physics_process(delta: float) -> void:
	velocity.x = Input.get_axis("move_left", "move_right") * SPEED
	velocity += get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = jump_velocity
		jumps += 1
	var _collided: bool = move_and_slide()
