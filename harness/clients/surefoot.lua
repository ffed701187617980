-- Lets surefoot test a game in LÖVE, or in Lua 5.1 to 5.4 with LuaSocket. Require it first, and
-- call `attach`.
--
-- It speaks surefoot's protocol (docs/protocol.md), and is described in docs/clients.md. In a game
-- that surefoot didn't start, it does nothing.

local surefoot = {
  --- Whether surefoot started the game.
  active = os.getenv("SUREFOOT_PORT") ~= nil,
  --- Whether it did so with no window.
  headless = false,
}

--- For `love.conf`: leaves out what needs a display or a sound card, if there is to be no window.
---@param config table
function surefoot.configure(config)
  if not surefoot.headless then return end
  for _, name in ipairs({ "window", "graphics", "audio", "video", "joystick" }) do
    config.modules[name] = false
  end
end

if not surefoot.active then
  function surefoot.attach(game) return game.step end
  return surefoot
end

local has_socket, socket = pcall(require, "socket")
if not has_socket then
  io.stderr:write("surefoot.lua needs the module 'socket': run the game in LÖVE, or install ",
    "LuaSocket for ", _VERSION, "\n")
  os.exit(1)
end
local has_ffi, ffi = pcall(require, "ffi")
local unpack = table.unpack or unpack
local floor, exit = math.floor, os.exit
-- Taken now, since a game may replace the clocks with its own. LÖVE's is the finer.
local read_clock = love and require("love.timer").getTime or socket.gettime

local AXIS_SCALE = 10000
local USUAL_FIELDS = {
  x = { "x" },
  y = { "y" },
  on_floor = { "on_floor", "on_ground", "grounded" },
  dead = { "dead" },
  finished = { "finished", "won" },
}

local function fail(text, ...) error(text:format(...), 0) end

local function index_of(list, wanted)
  for index, item in ipairs(list) do
    if item == wanted then return index end
  end
end

-- Numbers as bytes --------------------------------------------------------------------------------

local function pack_uint32(n)
  return string.char(n % 256, floor(n / 2 ^ 8) % 256, floor(n / 2 ^ 16) % 256, floor(n / 2 ^ 24))
end

local function unpack_uint32(bytes, at)
  local a, b, c, d = bytes:byte(at, at + 3)
  return a + 256 * (b + 256 * (c + 256 * d))
end

--- For Lua 5.1 and 5.2, which show only the sign of a NaN.
local function pack_by_arithmetic(number)
  local negative = number < 0 or 1 / number < 0
  local size, exponent, fraction = math.abs(number), 2047, 0
  if number ~= number then
    negative, fraction = tostring(number):sub(1, 1) == "-", 2 ^ 51
  elseif size < 2 ^ -1022 then
    exponent, fraction = 0, math.ldexp(size, 1074)
  elseif size < math.huge then
    local mantissa, power = math.frexp(size)
    exponent, fraction = power + 1022, mantissa * 2 ^ 53 - 2 ^ 52
  end
  local high = (negative and 2 ^ 31 or 0) + exponent * 2 ^ 20 + floor(fraction / 2 ^ 32)
  return pack_uint32(fraction % 2 ^ 32) .. pack_uint32(high)
end

--- An array for `count` numbers, from index 0.
local function new_cells(count) return has_ffi and ffi.new("double[?]", count) or {} end

local function pack_cells(cells, count)
  if has_ffi then return ffi.string(cells, 8 * count) end
  local parts = {}
  for first = 0, count - 1, string.pack and 200 or 1 do
    local size = math.min(200, count - first)
    parts[#parts + 1] = string.pack
        and string.pack("<" .. ("d"):rep(size), unpack(cells, first, first + size - 1))
      or pack_by_arithmetic(cells[first])
  end
  return table.concat(parts)
end

local function to_exact(number)
  local cells = new_cells(1)
  cells[0] = number
  return ("%02x"):rep(8):format(pack_cells(cells, 1):reverse():byte(1, 8))
end

local function from_exact(digits)
  local head = tonumber(digits:sub(1, 3), 16)
  local fraction = tonumber(digits:sub(4, 9), 16) * 2 ^ 28 + tonumber(digits:sub(10), 16)
  local exponent, sign = head % 2048, head < 2048 and 1 or -1
  if exponent == 2047 then return fraction == 0 and sign * math.huge or 0 / 0 end
  if exponent == 0 then return sign * fraction / 2 ^ 52 * 2 ^ -1022 end
  return sign * (1 + fraction / 2 ^ 52) * 2 ^ (exponent - 1023)
end

-- JSON --------------------------------------------------------------------------------------------

local UTF8_SEQUENCES = {
  "^[\194-\223][\128-\191]",
  "^\224[\160-\191][\128-\191]",
  "^[\225-\236\238\239][\128-\191][\128-\191]",
  "^\237[\128-\159][\128-\191]",
  "^\240[\144-\191][\128-\191][\128-\191]",
  "^[\241-\243][\128-\191][\128-\191][\128-\191]",
  "^\244[\128-\143][\128-\191][\128-\191]",
}

local function keep_if_utf8(bytes)
  for _, pattern in ipairs(UTF8_SEQUENCES) do
    if bytes:match(pattern) == bytes then return bytes end
  end
  return "?"
end

--- A table is a list, unless it has a key that is text.
local function encode(value)
  if type(value) == "string" then
    local text = value:gsub("[\128-\255][\128-\191]*", keep_if_utf8)
    text = text:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end)
    return '"' .. text .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local items = {}
  if type(next(value)) ~= "string" then
    for i, item in ipairs(value) do items[i] = encode(item) end
    return "[" .. table.concat(items, ",") .. "]"
  end
  for key, item in pairs(value) do items[#items + 1] = encode(key) .. ":" .. encode(item) end
  return "{" .. table.concat(items, ",") .. "}"
end

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local LITERALS = { ["true"] = true, ["false"] = false }
local QUOTE, LIST, LIST_END, OBJECT, OBJECT_END = ('"[]{}'):byte(1, 5)

local function unescape(letter) return ESCAPES[letter] or letter end

local function decode_text(json, at)
  local stop = json:find('["\\]', at + 1)
  while json:byte(stop) ~= QUOTE do stop = json:find('["\\]', stop + 2) end
  local text = json:sub(at + 1, stop - 1)
  return text:gsub("\\(.)", unescape), stop + 1
end

--- Returns the value at `at`, and the position after it. surefoot's JSON is valid and compact.
local function decode(json, at)
  local first = json:byte(at)
  if first == QUOTE then return decode_text(json, at) end
  if first == LIST or first == OBJECT then
    local result, last = {}, first == LIST and LIST_END or OBJECT_END
    if json:byte(at + 1) == last then return result, at + 2 end
    repeat
      local key = #result + 1
      if first == OBJECT then key, at = decode_text(json, at + 1) end
      result[key], at = decode(json, at + 1)
    until json:byte(at) == last
    return result, at + 1
  end
  local stop = json:find("[,%]}]", at)
  local word = json:sub(at, stop - 1)
  return tonumber(word) or LITERALS[word], stop
end

-- The connection ----------------------------------------------------------------------------------

local connection = assert(socket.connect("127.0.0.1", os.getenv("SUREFOOT_PORT")))
connection:setoption("tcp-nodelay", true)
connection:send(os.getenv("SUREFOOT_TOKEN"))

--- Counts requests, replies and frames. With `tick`, it shows whether the game is getting further.
local events = 0
--- The tick that is being computed, or else the last one. It is -1 while the game loads.
local tick = -1

local function frame(message, data)
  local json = message and encode(message) or "{}"
  return pack_uint32(#json) .. pack_uint32(#data) .. json .. data
end

local function reply(message, data)
  if not connection:send(frame(message, data or "")) then exit(0) end
  events = events + 1
end

--- Ends the process when surefoot has closed the connection.
local function receive()
  local sizes = connection:receive(8) or exit(0)
  local json_size = unpack_uint32(sizes, 1)
  local body = connection:receive(json_size + unpack_uint32(sizes, 5)) or exit(0)
  events = events + 1
  return decode(body, 1), body:sub(json_size + 1)
end

--- Leaves this file's own lines out of the traceback.
local function reply_error(text)
  local own = debug.getinfo(1, "S").short_src:gsub("%p", "%%%0")
  reply({ error = text:gsub("\n\t" .. own .. ":[^\n]*", ""), tick = tick >= 0 and tick or nil })
end

local function describe_error(cause)
  return (debug.traceback(tostring(cause), 2))
end

local function die(text)
  reply_error(text)
  -- Closing with a request unread would reset the connection, and could lose the error.
  while true do receive() end
end

--- Tells surefoot when the game is slow, and where it hangs before surefoot gives up on it.
--- Returns the function that switches this on and off.
local function new_watchdog(timeout)
  local patience = 0.7 * timeout
  local last_events, last_tick, since = events, tick, socket.gettime()
  -- LuaJIT can loop for ever if its profiler's callback enters compiled code. So `check` sends a
  -- message that is ready, and drops all compiled code before it does more.
  local busy = frame({ busy = true }, "")
  local function check(thread)
    local now = socket.gettime()
    if events == last_events and tick == last_tick then
      if now - since < patience then return end
      if jit then jit.flush() end
      local text = ("it hangs, and got no further for %g s; if it is only slow, raise 'timeout'")
        :format(patience)
      die(type(thread) == "thread" and debug.traceback(thread, text, 0) or debug.traceback(text, 2))
    elseif now - since > timeout / 20 then
      if events == last_events then connection:send(busy) end
      last_events, last_tick, since = events, tick, now
    end
  end
  -- Compiled code calls no hook, but it does stop for the profiler, if that counts lines.
  local has_profiler, profiler = pcall(require, "jit.profile")
  local is_on = false
  return function(on)
    if on == is_on then return end
    is_on = on
    if not has_profiler then return debug.sethook(on and check or nil, "", 100000) end
    if on then profiler.start("li20", check) else profiler.stop() end
  end
end

-- Random numbers ----------------------------------------------------------------------------------

-- The state of `math.random` can't be saved, and differs between versions of Lua. So it is replaced
-- by Park and Miller's generator, whose products fit a double exactly.
local MODULUS = 2147483647
local random_state = 1

local function random(low, high)
  random_state = random_state * 48271 % MODULUS
  local fraction = (random_state - 1) / (MODULUS - 1)
  if not low then return fraction end
  if not high then low, high = 1, low end
  return low + floor(fraction * (high - low + 1))
end

local function seed_random(seed)
  random_state = floor((seed or 0) % (MODULUS - 1)) + 1
  -- Close seeds give close numbers at first.
  for _ = 1, 4 do random() end
end

--- `digits` may be too many for a double.
local function seed_all(digits)
  local seed = 0
  for digit in digits:gmatch("%d") do seed = (seed * 10 + tonumber(digit)) % MODULUS end
  seed_random(seed)
  if love and love.math then love.math.setRandomSeed(seed) end
end

local function save_random()
  return { random_state, love and love.math and love.math.getRandomState() }
end

local function restore_random(saved)
  random_state = saved[1]
  if saved[2] then love.math.setRandomState(saved[2]) end
end

-- Fields and tuning -------------------------------------------------------------------------------

local function refuse_field(name, value, kind)
  local wanted = { number = "a number", flag = "a boolean", choice = "one of its `choices`" }
  local shown = type(value) == "string" and "'" .. value .. "'" or tostring(value)
  fail("the field '%s' is %s, but must be %s", name, shown, wanted[kind])
end

--- The protocol's `fields`, sorted by name. What `observe` returns at tick 0 decides them.
local function find_fields(game)
  local state, fields = game.observe(), {}
  if type(state) ~= "table" or type(next(state)) ~= "string" then
    fail("observe must return a table of named fields")
  end
  for name, value in pairs(state) do
    local names = game.choices and game.choices[name]
    local kind = names and "choice" or ({ boolean = "flag", number = "number" })[type(value)]
    if not kind then
      fail("the field '%s' is a %s, but must be a number, a boolean or one of the texts that "
        .. "`choices` lists for it", name, type(value))
    end
    fields[#fields + 1] = { name = name, kind = kind, names = names }
  end
  table.sort(fields, function(a, b) return a.name < b.name end)
  return fields
end

local WRITE_CELL = "do local value = state[%q] cells[at + %d] = %s or refuse(%q, value, %q) end"
-- For each kind of field, the code that checks `value` and makes a number of it.
local CONVERSIONS = {
  number = "type(value) == 'number' and value",
  flag = "value == true and 1 or not value and 0",
  choice = "indices[INDEX][value]",
}

--- Returns `write(state, cells, at)`. It is generated, since a loop over the fields is slower.
local function compile_writer(fields)
  local indices = {}
  local lines = { "local indices, refuse, type = ...", "return function(state, cells, at)" }
  for index, field in ipairs(fields) do
    indices[index] = {}
    for i, name in ipairs(field.names or {}) do indices[index][name] = i - 1 end
    lines[#lines + 1] = WRITE_CELL:format(
      field.name, index - 1, CONVERSIONS[field.kind]:gsub("INDEX", index), field.name, field.kind)
  end
  local source = table.concat(lines, "\n") .. " end"
  local write = assert((loadstring or load)(source, debug.getinfo(1, "S").source))(
    indices, refuse_field, type)
  local known = {}
  for _, field in ipairs(fields) do known[field.name] = true end
  return function(state, cells, at)
    write(state, cells, at)
    -- A field that was nil at tick 0 has no column, so nothing would test it.
    for name in pairs(state) do
      if not known[name] then fail("the field '%s' was nil at tick 0; give it a value", name) end
    end
  end
end

--- Adds each number and boolean in `owner` and the tables within it to `params`.
local function find_params(owner, prefix, params, seen)
  seen[owner] = true
  for name, value in pairs(owner) do
    if type(name) == "string" and name:sub(1, 1) ~= "_" then
      local key = prefix .. name:lower()
      if type(value) == "number" or type(value) == "boolean" then
        params[#params + 1] = { key = key, owner = owner, name = name, initial = value }
      elseif type(value) == "table" and not seen[value] then
        find_params(value, key .. ".", params, seen)
      end
    end
  end
  seen[owner] = nil
  table.sort(params, function(a, b) return a.key < b.key end)
  return params
end

local function set_param(param, exact)
  local value = param.initial
  if exact and type(value) == "boolean" then
    value = from_exact(exact) ~= 0
  elseif exact then
    local was_integer = math.type and math.type(value) == "integer"
    value = was_integer and math.tointeger(from_exact(exact)) or from_exact(exact)
  end
  param.owner[param.name] = value
end

local function has_bit(bits, bit) return floor(bits / 2 ^ bit) % 2 == 1 end

local COMPARISONS = {
  ["="] = function(a, b, tolerance) return math.abs(a - b) <= tolerance end,
  ["!="] = function(a, b, tolerance) return math.abs(a - b) > tolerance end,
  ["<"] = function(a, b) return a < b end,
  ["<="] = function(a, b) return a <= b end,
  [">"] = function(a, b) return a > b end,
  [">="] = function(a, b) return a >= b end,
  has = function(a, b)
    for bit = 0, 31 do
      if has_bit(b, bit) and not has_bit(a, bit) then return false end
    end
    return true
  end,
}

-- Requests ----------------------------------------------------------------------------------------

local game, params, fields, write_row, setup, set_watchdog
local snapshots = {}
local handlers = {}

function handlers.describe()
  find_fields(game)
  local state, roles = game.observe(), { jump = index_of(game.buttons, "jump") and "jump" or "" }
  for role, usual in pairs(USUAL_FIELDS) do
    for _, name in ipairs(usual) do
      if state[name] ~= nil then roles[role] = name end
    end
  end
  if index_of(game.axes, "x") then roles.left, roles.right = "x", "x" end
  for _, prefix in ipairs({ "", "move_" }) do
    if index_of(game.buttons, prefix .. "left") and index_of(game.buttons, prefix .. "right") then
      roles.left, roles.right = prefix .. "left", prefix .. "right"
    end
  end
  for role, name in pairs(game.roles or {}) do roles[role] = name end

  local described, features = {}, { "play", "timing" }
  for i, param in ipairs(params) do
    local is_flag = type(param.initial) == "boolean"
    described[i] = { key = param.key, kind = is_flag and "flag" or "number", value = param.initial }
    if not is_flag then described[i].value = to_exact(param.initial) end
  end
  features[#features + 1] = game.start and "restart"
  features[#features + 1] = game.save and "snapshots"
  features[#features + 1] = (game.draw or game.draw_level) and "draw"
  reply({
    name = game.name or "game",
    tick_rate = game.tick_rate or 60,
    buttons = game.buttons,
    axes = game.axes,
    params = described,
    roles = roles,
    features = features,
    snapshot_bytes = 2048,
  })
end

local function restart()
  tick = 0
  for _, param in ipairs(params) do set_param(param, setup.params[param.key]) end
  seed_all(setup.seed)
  if game.start then
    game.start(setup.level)
  elseif setup.level ~= "" then
    fail("the game can't be given a level, since attach got no `start`")
  end
end

function handlers.start(request, level)
  setup = { params = request.params, seed = request.seed, level = level }
  snapshots = {}
  restart()
  fields = find_fields(game)
  write_row = compile_writer(fields)
  reply({ fields = fields })
end

--- `hold` is the protocol's `[ticks, buttons, axis...]`.
local function keys_of(hold)
  local keys = {}
  for i, name in ipairs(game.buttons) do keys[name] = has_bit(hold[2], i - 1) end
  for i, name in ipairs(game.axes) do keys[name] = hold[i + 2] / AXIS_SCALE end
  return keys
end

--- Whether one of `stops` is false in the row at `before`, and true in that at `after`.
local function turns_true(stops, cells, before, after)
  for i = 1, #stops do
    local stop = stops[i]
    local holds, column, value, tolerance = stop.holds, stop.column, stop.value, stop.tolerance
    if holds(cells[after + column], value, tolerance)
      and not holds(cells[before + column], value, tolerance) then
      return true
    end
  end
  return false
end

--- The rows before the first input and after each. Its inner loop is the client's cost.
local function play(inputs, stops)
  local step, observe, write, width = game.step, game.observe, write_row, #fields
  local ticks = 0
  for _, hold in ipairs(inputs) do ticks = ticks + hold[1] end
  if ticks > 0 then set_watchdog(true) end
  local cells, at = new_cells((ticks + 1) * width), 0
  write(observe(), cells, at)
  for _, hold in ipairs(inputs) do
    local keys = keys_of(hold)
    for _ = 1, hold[1] do
      tick, at = tick + 1, at + width
      step(keys)
      write(observe(), cells, at)
      if stops and turns_true(stops, cells, at - width, at) then return cells, at + width end
    end
  end
  return cells, at + width
end

--- Plays without observing, and gives the seconds that took.
local function time(inputs)
  set_watchdog(false) -- It slows the game down.
  local step, keys = game.step, {}
  for i, hold in ipairs(inputs) do keys[i] = keys_of(hold) end
  local start = read_clock()
  for i = 1, #inputs do
    for _ = 1, inputs[i][1] do
      tick = tick + 1
      step(keys[i])
    end
  end
  -- LuaSocket's clock is the time of day, which can be set back.
  return math.max(0, read_clock() - start)
end

-- A game's own loop calls `step` once a frame, so LuaJIT must not compile it into ours.
if jit then jit.off(time) end

local function answer_rollout(rollout)
  for _, stop in ipairs(rollout["until"] or {}) do
    stop.holds = COMPARISONS[stop.is]
    stop.value, stop.tolerance = from_exact(stop.value), from_exact(stop.tolerance)
  end
  local cells, count = play(rollout.inputs, rollout["until"])
  if rollout.keep then
    snapshots[rollout.keep] = { game = game.save(), tick = tick, random = save_random() }
  end
  reply(nil, rollout.rows and pack_cells(cells, count) or "")
end

function handlers.run(request)
  for _, slot in ipairs(request.release or {}) do snapshots[slot] = nil end
  for _, rollout in ipairs(request.rollouts) do
    if rollout.from == "start" then
      restart()
    elseif rollout.from then
      local snapshot = snapshots[rollout.from] or fail("there is no snapshot %d", rollout.from)
      tick = snapshot.tick
      game.restore(snapshot.game)
      restore_random(snapshot.random)
    end
    if request.timed then reply({ seconds = time(rollout.inputs) }) else answer_rollout(rollout) end
  end
end

function handlers.draw(request)
  local draw, figures = game[request.level and "draw_level" or "draw"], {}
  for i, figure in ipairs(draw and draw() or {}) do
    local points = figure[2]
    if #points == 4 then
      local left, top = points[1], points[2]
      local right, bottom = left + points[3], top + points[4]
      points = { left, top, right, top, right, bottom, left, bottom }
    end
    figures[i] = { look = figure[1], points = {}, closed = true }
    for j, number in ipairs(points) do figures[i].points[j] = to_exact(number) end
  end
  reply({ figures = figures })
end

--- Plays a tick in the window, with the keys as a replay will give them.
local function record_tick(keys)
  local hold = { 1, 0 }
  for name in pairs(keys) do
    if not index_of(game.buttons, name) and not index_of(game.axes, name) then
      fail("attach got no button or axis called '%s'", tostring(name))
    end
  end
  for i, name in ipairs(game.buttons) do
    if keys[name] then hold[2] = hold[2] + floor(2 ^ (i - 1)) end
  end
  for i, name in ipairs(game.axes) do
    hold[i + 2] = floor(math.max(-1, math.min(1, keys[name] or 0)) * AXIS_SCALE + 0.5)
  end
  reply({ inputs = { hold } }, pack_cells(play({ hold })):sub(8 * #fields + 1))
end

local function start_recording()
  if love and love.event then
    -- A paused game plays no ticks, but it still reads its events.
    local pump = love.event.pump
    function love.event.pump() -- luacheck: ignore 122
      reply({ inputs = {} })
      return pump()
    end
  end
  local game_random = save_random()
  return function(keys)
    -- What the window draws at random must not change what the game gets.
    local window_random = save_random()
    restore_random(game_random)
    local ok, text = xpcall(function() record_tick(keys) end, describe_error)
    if not ok then die(text) end
    game_random = save_random()
    restore_random(window_random)
  end
end

--- Returns the function that the game's own loop must call once a tick, in place of `step`.
--- When surefoot runs the game without a window, this serves it, and ends the process.
---@param options { step: fun(keys: table), observe: fun(): table }
---@return fun(keys: table)
function surefoot.attach(options)
  game = setmetatable({
    buttons = options.buttons or { "left", "right", "jump" },
    axes = options.axes or {},
  }, { __index = options })
  local known = { "step", "observe", "name", "buttons", "axes", "tick_rate", "tuning", "start",
    "save", "restore", "draw", "draw_level", "choices", "roles" }
  for name in pairs(options) do
    if not index_of(known, name) then error(("attach has no option '%s'"):format(name), 2) end
  end
  if not game.step or not game.observe then error("attach needs step and observe", 2) end
  if type(game.save) ~= type(game.restore) then error("give save and restore, or neither", 2) end
  params = find_params(game.tuning or {}, "", {}, {})
  while true do
    local request, data = receive()
    if request.op == "play" then return start_recording() end
    local ok, text = xpcall(function()
      local handler = handlers[request.op] or fail("this client has no op '%s'", request.op)
      handler(request, data)
    end, describe_error)
    if not ok then reply_error(text) end
  end
end

local hello = receive()
surefoot.headless = not hello.live
reply({ protocol = 1 })
set_watchdog = new_watchdog(hello.settings and hello.settings.timeout or 20)
set_watchdog(true)
io.stdout:setvbuf("no") -- A crash must not lose the last lines.
math.random, math.randomseed = random, seed_random -- luacheck: ignore 122
if love then
  require("love.math") -- It isn't loaded yet in conf.lua, and would take its seed from the clock.
  -- LÖVE's own handler shows the error in a window, and waits for a key.
  function love.errorhandler(cause) die(describe_error(cause)) end
end
seed_all("0")

return surefoot
