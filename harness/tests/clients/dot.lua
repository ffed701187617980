-- A dot that moves right. dot.py is the same game. QUIRK names what is unusual about it.

local QUIRK = os.getenv("QUIRK")
-- A tick takes its speed in 1024ths of a second, and observing takes a second.
local now = 0
if QUIRK == "fakes-the-clock" then
  require("socket").gettime = function() return now end
end

local surefoot = require("surefoot")

local tuning = { run = { SPEED = 2, backwards = false }, echo = 0.1 }
local dot = { x = 0, y = 0, ticks = 0, roll = 0, jumping = false }

local function misbehave()
  if QUIRK == "raises" then error("no such tile \255") end
  if QUIRK == "quits" then os.exit(0) end
  if QUIRK == "hangs" then
    while true do dot.y = dot.y + 1 end
  end
end

local function start(level)
  if QUIRK == "raises-in-start" then error("no such level") end
  dot = { x = tonumber(level) or 0, y = 0, ticks = 0, roll = 0, jumping = false }
end

local function step(keys)
  dot.ticks = dot.ticks + 1
  if keys.right then dot.x = dot.x + tuning.run.SPEED * (tuning.run.backwards and -1 or 1) end
  dot.y = dot.y + keys.lift
  dot.jumping = keys.jump
  if QUIRK == "rolls" then dot.roll = math.random() + (love and love.math.random() or 0) end
  if QUIRK == "prints" then print(("é"):rep(5000), "\255") end
  if QUIRK == "is-slow" then
    local done = require("socket").gettime() + 0.06
    repeat until require("socket").gettime() > done
  end
  now = now + tuning.run.SPEED / 1024
  if dot.ticks == 17 then misbehave() end
end

local function observe()
  now = now + 1
  local state = {
    x = dot.x, y = dot.y, roll = dot.roll, won = dot.x >= 100,
    pose = dot.jumping and "jumping" or "standing", echo = tuning.echo,
    minus_zero = -1 / math.huge, most = 1.7976931348623157e308, third = -1 / 3,
  }
  if dot.ticks >= 17 then
    if QUIRK == "loses-a-field" then state.roll = nil end
    if QUIRK == "gains-a-field" then state.hurt = true end
    if QUIRK == "reports-text" then state.roll = "7" end
    if QUIRK == "reports-nan" then state.roll = 0 / 0 end
    if QUIRK == "strikes-a-pose" then state.pose = "flying" end
  end
  return state
end

local function copy(from)
  local to = {}
  for key, value in pairs(from) do to[key] = value end
  return to
end

if QUIRK == "raises-on-loading" then error("no such sprite") end
surefoot.attach({
  step = step, observe = observe, name = "dot", axes = { "lift" }, tuning = tuning, start = start,
  save = function() return copy(dot) end, restore = function(saved) dot = copy(saved) end,
  choices = { pose = { "standing", "jumping" } },
})
