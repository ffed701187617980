extends Node

@export var assist: bool
