extends "Base Actor.gd"

const State = preload("../a/state.gd")
## How fast
## it runs.
const SPEED = 300 # const IN_COMMENT = 1
const THIRD = SPEED / 7
const CHAIN: float = (
    THIRD * BASE  # spaces indent this file
    + Rules.HALF_TILE + State.LIMIT + Inner.DEPTH
) * Boost.FACTOR
const WRAPPED = 1.0 + \
    2.0
const BIG = 1_000; const MASK = 0x1F
const SIZE = Vector2(3, 4)
const WIDTH = SIZE.x * .5
const FAST = true
const PICKED = 2.5 if FAST else 1.5
const TEXT = """
const IN_STRING = 1
randomize()"""

@export_group("var decoy")
var plain = 1
@export var speed = SPEED
@export_range(0, 10, 0.1, "or_greater")
var jump: float = 4:
    set(value):
        jump = value
        setter_calls += 1
@export var lives: int
@export var count := 3
@export var drag: float = 0.5: set = set_drag
@export var weight: float = ProjectSettings.get_setting("physics/2d/default_gravity")
@export var luck := randf()
@export var stats: Resource
@export var spare: Resource
var setter_calls = 0


class Inner:
    const DEPTH = 2
    const SPEED = 7


func set_drag(value):
    drag = value


func observe():
    const LOCAL = -1.5e-3
    var generator := RandomNumberGenerator.new()
    var first := generator.randi()
    generator.randomize()
    randomize()
    var now := Time.get_ticks_msec()
    var bullet = preload("res://bullet.tscn").instantiate()
    add_child(bullet)
    return [
        SPEED, THIRD, CHAIN, WRAPPED, BIG, MASK, WIDTH, PICKED, TEXT, LOCAL, Inner.SPEED, speed, jump,
        lives, count, drag, weight, mass, setter_calls, stats.power, spare.power, Settings.assist,
        Rules.boot_seed, Rules.dice.randi(), first, generator.randi(), randi(), now, Time.get_unix_time_from_system(),
        PhysicsServer2D.area_get_param(get_world_2d().space, PhysicsServer2D.AREA_PARAM_GRAVITY),
        bullet.reach,
    ]
