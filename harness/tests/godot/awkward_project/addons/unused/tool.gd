const NEVER = 1
