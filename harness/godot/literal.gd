## Writes values so that the engine reads back the same bits.
##
## Its parser divides up to 18 digits by a power of ten, and rounds twice on the way. So the
## shortest decimal of a long number may come back as a neighbour, and candidates have to be tried.
extends RefCounted


## For a scene or resource. A float that no decimal gives comes back as a neighbour.
static func for_scene(value: Variant) -> String:
	if not value is float:
		return str(value)
	var number: float = value
	var negative: bool = number < 0.0 or (number == 0.0 and 1.0 / number < 0.0)
	return ("-" if negative else "") + _decimal(absf(number))


## For a script, where a constant expression can give any float.
static func for_script(value: Variant) -> String:
	var text: String = for_scene(value)
	if not value is float or text.to_float() == value:
		return text
	var mantissa: float = value
	var exponent: int = 0
	while absf(mantissa) >= 2.0 ** 53:
		mantissa /= 2.0
		exponent += 1
	while mantissa != floorf(mantissa):
		mantissa *= 2.0
		exponent -= 1
	return "(%d * pow(2.0, %d))" % [int(mantissa), exponent]


static func _decimal(number: float) -> String:
	if number == floorf(number) and number < 1e15:
		return "%d.0" % int(number)
	var magnitude: int = floori(log(number) / log(10.0))
	var nearest: String = ""
	for digits: int in range(1, 19):
		var exponent: int = magnitude + 1 - digits
		# In two steps, since one power of ten could overflow.
		var half: int = exponent >> 1
		var scaled: float = number / pow(10.0, half) / pow(10.0, exponent - half)
		var step: int = maxi(1, int(scaled / 2.0 ** 53))
		for nudge: int in [0, 1, -1, 2, -2, 3, -3, 4, -4] if digits > 14 else [0]:
			var text: String = "%de%d" % [roundi(scaled) + nudge * step, exponent]
			if text.to_float() == number:
				return text
			if nudge == 0 and digits == 17:
				nearest = text
	return nearest
