-- Steps examples/love as bench/suite/clients.cpp has surefoot do, with no client. It takes the
-- place of conf.lua, so LÖVE has loaded none of its modules yet.

local game = require("game")

game.start(assert(love.filesystem.read("levels/cavern.txt")))
local holds = {
  { left = false, right = true, jump = false },
  { left = true, right = false, jump = false },
}
for index = 0, arg[2] / 30 - 1 do
  local keys = holds[index % 2 + 1]
  for _ = 1, 30 do game.step(keys) end
end
os.exit((game.player.dead or game.player.finished) and 1 or 0)
