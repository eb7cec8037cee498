-- Loads Hairline through LuaJIT's FFI, from its own header. Copy this file into your game.
local ffi = require("ffi")

local hairline = {}

local FIRST_CAPACITY = 8

--- Takes the text of hairline.h and the path of the shared library, and gives the library.
--- Call it once.
---@param header string
---@param library string
---@return ffi.namespace*
function hairline.load(header, library)
    -- The FFI has no preprocessor.
    header = header:gsub("#ifdef __cplusplus.-#endif", "")
    header = header:gsub("#define (HL_[%u_]+) (%d+)u?", "static const uint32_t %1 = %2;")
    header = header:gsub("\n#[^\n]*", "")
    ffi.cdef(header)
    hairline.C = ffi.load(library)
    return hairline.C
end

--- Raises the message of a call that has failed.
---@param status ffi.cdata*
function hairline.check(status)
    if status < 0 then
        error(ffi.string(hairline.C.hl_last_error()), 2)
    end
end

--- Takes a new object out of a call's result, and has the garbage collector free it.
---@param result ffi.cdata* an array of one handle
---@param free ffi.cdata*
---@return ffi.cdata*
function hairline.own(result, free)
    return ffi.gc(result[0], free)
end

--- Makes a list call with a buffer that is large enough. The items count from 0.
---@param item_type string such as "HlEvent"
---@param call ffi.cdata*
---@param ... any its arguments before the buffer
---@return ffi.cdata* items
---@return integer count
function hairline.list(item_type, call, ...)
    local arguments = { ... }
    local last = select("#", ...)
    local count = ffi.new("HlCount")
    local function ask(capacity)
        local items = ffi.new(item_type .. "[?]", capacity)
        arguments[last + 1], arguments[last + 2], arguments[last + 3] = items, capacity, count
        hairline.check(call(unpack(arguments, 1, last + 3)))
        return items
    end
    local items = ask(FIRST_CAPACITY)
    if count.written < count.total then
        items = ask(count.total)
    end
    return items, tonumber(count.written)
end

return hairline
