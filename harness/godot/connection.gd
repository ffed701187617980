## The connection to surefoot, and the framing of messages. Every call blocks. When the other end
## closes, the process ends at once, without running any more of the game.
extends RefCounted

const BUSY_INTERVAL_MSEC: int = 1000

## The data of the latest request.
var data: PackedByteArray = []

var _peer: StreamPeerTCP = StreamPeerTCP.new()
var _warnings: Array[String] = []
var _warned: Dictionary = {}
var _heard_msec: int = 0


func open() -> bool:
	var port: int = OS.get_environment("SUREFOOT_PORT").to_int()
	if port == 0 or _peer.connect_to_host("127.0.0.1", port) != OK:
		return false
	while _peer.poll() == OK and _peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_usec(200)
	if _peer.get_status() != StreamPeerTCP.STATUS_CONNECTED:
		return false
	_peer.set_no_delay(true)
	_write(OS.get_environment("SUREFOOT_TOKEN").to_ascii_buffer())
	return true


func receive() -> Dictionary:
	var sizes: PackedByteArray = _read(8)
	var message: Variant = JSON.parse_string(_read(sizes.decode_u32(0)).get_string_from_utf8())
	data = _read(sizes.decode_u32(4))
	_heard_msec = Time.get_ticks_msec()
	return message if message is Dictionary else {}


func send(message: Dictionary, payload: PackedByteArray = PackedByteArray()) -> void:
	if not _warnings.is_empty() and not message.has("busy"):
		message["warnings"] = _warnings
		_warnings = []
	var text: PackedByteArray = JSON.stringify(message).to_utf8_buffer()
	_write(PackedInt32Array([text.size(), payload.size()]).to_byte_array() + text + payload)
	_heard_msec = Time.get_ticks_msec()


## Goes with the next reply, once for each text.
func warn(text: String) -> void:
	if not _warned.has(text):
		_warned[text] = true
		_warnings.append(text)


## Call it often during long work, so that the work isn't taken for a hang.
func keep_alive() -> void:
	if Time.get_ticks_msec() - _heard_msec >= BUSY_INTERVAL_MSEC:
		send({"busy": true})


func _read(size: int) -> PackedByteArray:
	if size == 0:
		return PackedByteArray()
	var result: Array = _peer.get_data(size)
	if result[0] != OK:
		_exit()
	return result[1]


func _write(bytes: PackedByteArray) -> void:
	if _peer.put_data(bytes) != OK:
		_exit()


## `quit` would finish the frame and run the game's exit code, which may hang.
func _exit() -> void:
	@warning_ignore("return_value_discarded")
	OS.kill(OS.get_process_id())
