-- Copies the Markdown summary of a failure.
local message = require("logwhy.message")
local server = require("logwhy.server")

local M = {}

function M.copy(buffer)
  server.execute(buffer, "logwhy.getSummary", {}, function(summary)
    local has_clipboard = vim.fn.has("clipboard") == 1
    if has_clipboard then vim.fn.setreg("+", summary, "l") end
    vim.fn.setreg('"', summary, "l")
    message.say(has_clipboard and "summary copied to the clipboard" or "summary yanked (there is no clipboard tool)")
  end)
end

return M
