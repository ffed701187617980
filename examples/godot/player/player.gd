extends CharacterBody2D

## Top speed, in px/s.
const SPEED: float = 200.0
## In px/s². From rest, top speed takes a sixth of a second.
const ACCELERATION: float = SPEED * 6.0
## On how many ticks after running off a ledge a press still jumps.
const COYOTE_TICKS: int = 6

## The speed at which a jump starts, in px/s. Up is negative.
@export var jump_velocity: float = -400.0
## The part of the upward speed that is left when the button is let go.
@export_range(0.0, 1.0) var jump_cut: float = 0.5

var coyote_ticks_left: int = 0


func _physics_process(delta: float) -> void:
	var steer: float = Input.get_axis("move_left", "move_right")
	velocity.x = move_toward(velocity.x, steer * SPEED, ACCELERATION * delta)
	velocity += get_gravity() * delta
	_jump()
	var _collided: bool = move_and_slide()


func _jump() -> void:
	if Input.is_action_just_pressed("jump") and (is_on_floor() or coyote_ticks_left > 0):
		velocity.y = jump_velocity
		coyote_ticks_left = 0
		return
	if Input.is_action_just_released("jump") and velocity.y < 0.0:
		velocity.y *= jump_cut
	coyote_ticks_left = COYOTE_TICKS if is_on_floor() else maxi(coyote_ticks_left - 1, 0)
