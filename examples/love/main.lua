-- Starts Cavern, by itself or under surefoot.

local surefoot = require("surefoot")
local game = require("game")
local draw = require("draw")

local step
local unplayed_seconds = 0

function love.load()
  game.start(assert(love.filesystem.read("levels/cavern.txt")))
  step = surefoot.attach({
    step = game.step, observe = game.observe, name = "cavern", tick_rate = game.TICK_RATE,
    tuning = game.tuning, start = game.start, save = game.save, restore = game.restore,
    draw = game.figures, draw_level = game.level_figures,
  })
end

function love.update(seconds)
  -- Ticks have a fixed length, whatever the frame rate.
  unplayed_seconds = unplayed_seconds + math.min(0.25, seconds)
  local held = love.keyboard.isDown
  while unplayed_seconds >= 1 / game.TICK_RATE do
    unplayed_seconds = unplayed_seconds - 1 / game.TICK_RATE
    step({ left = held("left", "a"), right = held("right", "d"), jump = held("space", "up", "w") })
  end
end

function love.keypressed(key)
  if key == "escape" then love.event.quit() end
  if key == "r" and not surefoot.active then game.start(game.level) end
end

function love.draw() draw(game, not surefoot.active) end
