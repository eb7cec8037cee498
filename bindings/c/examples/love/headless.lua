-- Plays main.lua in plain LuaJIT, with the right arrow held down. Run it from this folder.
local lines = 0

love = {
    keyboard = {
        isDown = function(key)
            return key == "right"
        end,
    },
    graphics = {
        line = function()
            lines = lines + 1
        end,
        print = function(text)
            print(text .. ". Lines: " .. lines)
        end,
    },
}

require("main")
love.load()
for _ = 1, 300 do
    love.update(1 / 60)
    collectgarbage()
end
love.draw()
