-- The rules of Cavern. Distances are pixels, speeds are per second, and y grows downwards.

local game = { TICK_RATE = 60, TILE = 32, HALF_WIDTH = 10, HEIGHT = 28 }
local DT, TILE, HALF_WIDTH, HEIGHT = 1 / game.TICK_RATE, game.TILE, game.HALF_WIDTH, game.HEIGHT
local SPIKE_HEIGHT = 14

local tuning = {
  run = { speed = 210, acceleration = 1800 },
  jump = { speed = 520, gravity = 1500, release_gravity = 3000, coyote_ticks = 6 },
}
game.tuning = tuning

local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

--- A level is a grid: # rock, ^ spikes, * a gem, D the door and P the player.
---@param level string
function game.start(level)
  game.level = level ~= "" and level or game.level
  game.rows, game.things, game.player = {}, {}, nil
  for line in game.level:gmatch("[^\r\n]+") do
    local row = {}
    game.rows[#game.rows + 1] = row
    for column = 1, #line do
      local letter = line:sub(column, column)
      local x, y = (column - 0.5) * TILE, #game.rows * TILE
      row[column] = letter == "#"
      if letter == "P" then
        -- x and y are the middle of the feet.
        game.player = { x = x, y = y, vx = 0, vy = 0, air_ticks = 0, jump_held = false,
          on_floor = true, dead = false, finished = false, gems = 0 }
      elseif letter:match("[%^*D]") then
        game.things[#game.things + 1] = { kind = letter, x = x, y = y, taken = false }
      end
    end
  end
  assert(game.player, "a level needs a P")
end

--- Beyond the grid, all is rock.
function game.is_rock(column, row) return not game.rows[row] or game.rows[row][column] ~= false end

--- The left and top of a cell of rock that the player overlaps. Touching its edge doesn't count.
local function find_rock(player)
  local left, right = (player.x - HALF_WIDTH) / TILE, (player.x + HALF_WIDTH) / TILE
  for row = math.floor((player.y - HEIGHT) / TILE) + 1, math.ceil(player.y / TILE) do
    for column = math.floor(left) + 1, math.ceil(right) do
      if game.is_rock(column, row) then return (column - 1) * TILE, (row - 1) * TILE end
    end
  end
end

local function run(player, direction)
  local most = tuning.run.acceleration * DT
  player.vx = player.vx + clamp(direction * tuning.run.speed - player.vx, -most, most)
end

local function jump(player, held)
  player.air_ticks = player.on_floor and 0 or player.air_ticks + 1
  local gravity = (held or player.vy > 0) and tuning.jump.gravity or tuning.jump.release_gravity
  player.vy = player.vy + gravity * DT
  if held and not player.jump_held and player.air_ticks <= tuning.jump.coyote_ticks then
    player.vy, player.air_ticks = -tuning.jump.speed, tuning.jump.coyote_ticks
  end
  player.jump_held = held
end

--- One axis at a time, so that the player slides along walls and floors.
local function move(player)
  player.x = player.x + player.vx * DT
  local left = find_rock(player)
  if left then
    player.x, player.vx = player.vx > 0 and left - HALF_WIDTH or left + TILE + HALF_WIDTH, 0
  end
  player.y = player.y + player.vy * DT
  local _, top = find_rock(player)
  player.on_floor = top ~= nil and player.vy > 0
  if top then player.y, player.vy = player.on_floor and top or top + TILE + HEIGHT, 0 end
end

--- Left, top, width and height.
local function box_of(thing)
  local height = thing.kind == "^" and SPIKE_HEIGHT or TILE
  return thing.x - 12, thing.y - height, 24, height
end

local function touch_things(player)
  for _, thing in ipairs(game.things) do
    local left, top, width, height = box_of(thing)
    if not thing.taken and player.x + HALF_WIDTH > left and player.x - HALF_WIDTH < left + width
      and player.y > top and player.y - HEIGHT < top + height then
      if thing.kind == "*" then thing.taken, player.gems = true, player.gems + 1 end
      if thing.kind == "^" then player.dead = true end
      if thing.kind == "D" then player.finished = true end
    end
  end
end

---@param keys { left: boolean, right: boolean, jump: boolean }
function game.step(keys)
  local player = game.player
  if player.dead or player.finished then return end
  run(player, (keys.right and 1 or 0) - (keys.left and 1 or 0))
  jump(player, keys.jump)
  move(player)
  touch_things(player)
end

-- The game itself needs nothing below this line. surefoot calls it.

function game.observe()
  local p = game.player
  return { x = p.x, y = p.y, vx = p.vx, vy = p.vy, on_floor = p.on_floor, dead = p.dead,
    finished = p.finished, gems = p.gems }
end

local function copy(from)
  local to = {}
  for key, value in pairs(from) do to[key] = value end
  return to
end

function game.save()
  local taken = {}
  for i, thing in ipairs(game.things) do taken[i] = thing.taken end
  return { player = copy(game.player), taken = taken }
end

function game.restore(saved)
  game.player = copy(saved.player)
  for i, thing in ipairs(game.things) do thing.taken = saved.taken[i] end
end

function game.level_figures()
  local figures, looks = {}, { ["^"] = "hazard", D = "goal" }
  for row, cells in ipairs(game.rows) do
    for column, is_rock in ipairs(cells) do
      local box = { (column - 1) * TILE, (row - 1) * TILE, TILE, TILE }
      if is_rock then figures[#figures + 1] = { "solid", box } end
    end
  end
  for _, thing in ipairs(game.things) do
    if looks[thing.kind] then figures[#figures + 1] = { looks[thing.kind], { box_of(thing) } } end
  end
  return figures
end

function game.figures()
  local p = game.player
  local figures = { { "character", { p.x - HALF_WIDTH, p.y - HEIGHT, 2 * HALF_WIDTH, HEIGHT } } }
  for _, thing in ipairs(game.things) do
    if thing.kind == "*" and not thing.taken then
      figures[#figures + 1] = { "prop", { box_of(thing) } }
    end
  end
  return figures
end

return game
