-- Moving to the causes of a log, and listing them.
local cursor = require("logwhy.cursor")
local message = require("logwhy.message")
local quickfix = require("logwhy.quickfix")
local server = require("logwhy.server")

local M = {}

function M.describe(verdict, rank)
  local cause = verdict.causes[rank]
  local place = #verdict.causes > 1 and ("cause %d of %d"):format(rank, #verdict.causes) or verdict.text
  local doubt = cause.confidence ~= "high" and (" (%s confidence)"):format(cause.confidence) or ""
  return ("%s%s: %s"):format(place, doubt, cause.message)
end

local function with_causes(buffer, action)
  server.execute(buffer, "logwhy.getVerdict", {}, function(verdict)
    if not verdict.causes[1] then return message.say(verdict.text .. "; no cause to show") end
    if vim.api.nvim_get_current_buf() == buffer then action(verdict) end
  end)
end

local function visit(buffer, verdict, rank)
  cursor.go_to(buffer, verdict.causes[rank].range)
  message.say(M.describe(verdict, rank))
end

function M.first(buffer)
  with_causes(buffer, function(verdict) visit(buffer, verdict, 1) end)
end

--- The cause ranked after the one under the cursor, wrapping round.
function M.next(buffer)
  with_causes(buffer, function(verdict)
    local here, current, nearest = vim.api.nvim_win_get_cursor(0), 0, math.huge
    for rank, cause in ipairs(verdict.causes) do
      local start = cursor.of(buffer, cause.range.start)
      -- A flattened log has all its causes on one line.
      local distance = math.abs(start[2] - here[2])
      if start[1] == here[1] and distance < nearest then current, nearest = rank, distance end
    end
    visit(buffer, verdict, current % #verdict.causes + 1)
  end)
end

function M.quickfix(buffer)
  with_causes(buffer, function(verdict)
    local function item(cause) return quickfix.item(buffer, cause.range, cause.message, "E") end
    quickfix.show(verdict.text, vim.tbl_map(item, verdict.causes))
  end)
end

return M
