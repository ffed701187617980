extends Resource

@export var power := 1.0
