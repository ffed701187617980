extends Node

@export var reach := 10.0
