class_name Boost

const FACTOR = 1.25
