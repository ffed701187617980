const LIMIT = 2
