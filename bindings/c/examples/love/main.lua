-- A LÖVE game: steer with the arrow keys, shove the crate, and take the coins.
--
--     HAIRLINE_PREFIX=~/.local love bindings/c/examples/love
local ffi = require("ffi")
local hairline = require("hairline")

-- A game that ships would keep both files beside itself.
local prefix = assert(os.getenv("HAIRLINE_PREFIX"), "set HAIRLINE_PREFIX to where Hairline is")
local header = assert(io.open(prefix .. "/include/hairline.h")):read("*a")
local library = ffi.os == "OSX" and "libhairline.dylib" or "libhairline.so"
local hl = hairline.load(header, prefix .. "/lib/" .. library)
local check = hairline.check

local SPEED = 240
local COIN = 1

local world, player
local coins = 0
local outlines = ffi.new("HlSketch", { without_fills = true })
local pushed = ffi.new("HlPushed")

---@param width number
---@param height number
---@param body ffi.cdata* an HlBody
---@return ffi.cdata* id
local function add_box(width, height, body)
    local shape = ffi.new("HlShape *[1]")
    local id = ffi.new("HlBodyId[1]")
    check(hl.hl_shape_rect(width, height, shape))
    check(hl.hl_world_insert(world, shape[0], body, id))
    check(hl.hl_shape_free(shape[0]))
    return id[0]
end

function love.load()
    local result = ffi.new("HlWorld *[1]")
    check(hl.hl_world_new(result))
    world = hairline.own(result, hl.hl_world_free)

    add_box(20, 400, hl.hl_body_fixed(hl.hl_pose(710, 300, 0)))
    add_box(300, 20, hl.hl_body_fixed(hl.hl_pose(350, 480, -0.3)))
    add_box(60, 60, hl.hl_body_movable(hl.hl_pose(500, 300, 0)))
    player = add_box(40, 40, hl.hl_body_movable(hl.hl_pose(100, 300, 0)))
    for x = 200, 400, 100 do
        local coin = hl.hl_body_fixed(hl.hl_pose_from_degrees(x, 300, 45))
        coin.is_sensor = true
        coin.tag = COIN
        add_box(16, 16, coin)
    end
end

---@param less string
---@param more string
---@return number
local function axis(less, more)
    return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

---@param seconds number
function love.update(seconds)
    local step = SPEED * seconds
    local delta = { axis("left", "right") * step, axis("up", "down") * step }
    check(hl.hl_world_push(world, player, delta, pushed))

    check(hl.hl_world_update(world))
    local events, count = hairline.list("HlEvent", hl.hl_world_events_of, world, player)
    for i = 0, count - 1 do
        if events[i].kind == hl.HL_EVENT_KIND_BEGAN and events[i].tag_b == COIN then
            check(hl.hl_world_remove(world, events[i].b))
            coins = coins + 1
        end
    end
end

function love.draw()
    local strokes, count = hairline.list("HlStroke", hl.hl_sketch_world, outlines, world)
    for i = 0, count - 1 do
        local points = strokes[i].points
        love.graphics.line(points[0].x, points[0].y, points[1].x, points[1].y)
    end
    local at = pushed.moved.position
    love.graphics.print(("At (%.0f, %.0f). Coins: %d"):format(at.x, at.y, coins), 10, 10)
end
