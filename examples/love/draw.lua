-- Cavern's pictures.

local graphics = love.graphics
local font

local function draw_rock(game)
  local size = game.TILE
  for row, cells in ipairs(game.rows) do
    for column, is_rock in ipairs(cells) do
      if is_rock then
        local x, y = (column - 1) * size, (row - 1) * size
        graphics.setColor(0.24, 0.23, 0.36)
        graphics.rectangle("fill", x, y, size, size)
        graphics.setColor(0.19, 0.18, 0.3)
        graphics.rectangle("fill", x + (column * 7 + row * 13) % 22, y + 10 + column % 3 * 6, 9, 4)
        if not game.is_rock(column, row - 1) then
          graphics.setColor(0.3, 0.62, 0.58)
          graphics.rectangle("fill", x, y, size, 5)
        end
      end
    end
  end
end

local function draw_glow(x, y, radius, red, green, blue)
  graphics.setColor(red, green, blue, 0.025)
  for ring = 1, 8 do graphics.circle("fill", x, y, radius * ring / 8) end
end

local function draw_thing(thing)
  local x, y = thing.x, thing.y
  if thing.kind == "^" then
    graphics.setColor(0.9, 0.42, 0.45)
    for tip = x - 8, x + 8, 8 do graphics.polygon("fill", tip - 5, y, tip, y - 16, tip + 5, y) end
  elseif thing.kind == "D" then
    draw_glow(x, y - 20, 70, 1, 0.85, 0.5)
    graphics.setColor(1, 0.87, 0.55)
    graphics.rectangle("fill", x - 14, y - 30, 28, 30)
    graphics.circle("fill", x, y - 30, 14)
  elseif not thing.taken then
    y = y - 16 + 2 * math.sin(3 * love.timer.getTime() + x)
    draw_glow(x, y, 30, 0.4, 0.9, 1)
    graphics.setColor(0.45, 0.9, 1)
    graphics.polygon("fill", x, y - 10, x + 8, y, x, y + 10, x - 8, y)
  end
end

local function draw_player(game)
  local player = game.player
  local x, top = player.x, player.y - game.HEIGHT
  local gaze = player.vx > 0 and 2 or player.vx < 0 and -2 or 0
  draw_glow(x, top + 8, 120, 1, 0.9, 0.7)
  graphics.setColor(player.dead and { 0.5, 0.5, 0.55 } or { 0.98, 0.76, 0.3 })
  graphics.rectangle("fill", x - game.HALF_WIDTH, top, 2 * game.HALF_WIDTH, game.HEIGHT, 7)
  graphics.setColor(0.1, 0.09, 0.17)
  for eye = -4, 4, 8 do graphics.ellipse("fill", x + eye + gaze, top + 10, 2, 3) end
end

local function status(player, can_retry)
  local hint = "Arrows run, Space jumps"
  if player.dead or player.finished then
    local ending = player.finished and "You made it! " or "Ouch! "
    hint = ending .. (can_retry and "R retries, " or "") .. "Esc quits"
  end
  return ("Gems %d      %s"):format(player.gems, hint)
end

return function(game, can_retry)
  graphics.clear(0.08, 0.08, 0.15)
  for _, thing in ipairs(game.things) do draw_thing(thing) end
  draw_player(game)
  draw_rock(game)
  font = font or graphics.newFont(18)
  graphics.setColor(0.9, 0.92, 1)
  graphics.print(status(game.player, can_retry), font, 16, 14)
end
