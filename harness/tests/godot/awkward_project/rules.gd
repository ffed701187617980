extends Node

const TILE = 16
const HALF_TILE = TILE / 2
var boot_seed = RandomNumberGenerator.new().randi()
