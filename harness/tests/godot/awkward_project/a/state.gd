const LIMIT = 1
