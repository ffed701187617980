local surefoot = require("surefoot")

function love.conf(config)
  config.window.title = "Cavern"
  config.window.width, config.window.height = 960, 512
  config.modules.audio, config.modules.physics = false, false
  surefoot.configure(config)
end
