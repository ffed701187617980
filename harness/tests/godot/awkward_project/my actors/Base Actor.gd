class_name Actor extends Node2D

const BASE := 0.1
@export var mass := 2.0
