extends Node

const TILE = 16
const HALF_TILE = TILE / 2
static var dice := RandomNumberGenerator.new()
var boot_seed = RandomNumberGenerator.new().randi()
