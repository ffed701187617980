## Exact numbers: the 16 hex digits of a float64, so that no bit is lost in JSON.
extends RefCounted


static func encode(value: float) -> String:
	var bytes: PackedByteArray = PackedFloat64Array([value]).to_byte_array()
	bytes.reverse()
	return bytes.hex_encode()


## Takes a plain number too. Gives NAN for anything else.
static func decode(value: Variant) -> float:
	if value is float or value is int:
		var number: float = value
		return number
	var text: String = str(value)
	if text.length() != 16 or not ("0" + text).is_valid_hex_number():
		return NAN
	var bytes: PackedByteArray = text.hex_decode()
	bytes.reverse()
	return bytes.decode_double(0)
