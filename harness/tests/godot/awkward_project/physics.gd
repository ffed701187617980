const GRAVITY = 5.0
