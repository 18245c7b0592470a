-- Messages for the user. They may quote a log, so they are only ever passed as data.
local M = {}

--- Cut to one line, because a longer message stops the editor with "Press ENTER".
function M.say(text)
  local line = "logwhy: " .. text:gsub("%c", " ")
  local room = math.max(vim.v.echospace - 1, 20)
  if vim.fn.strdisplaywidth(line) > room then line = vim.fn.printf("%." .. room - 1 .. "S…", line) end
  vim.api.nvim_echo({ { line } }, true, {})
end

function M.warn(text)
  -- Deferred, so that it neither aborts the opening of a file nor is drawn over by it.
  vim.schedule(function() vim.notify("logwhy: " .. text, vim.log.levels.WARN) end)
end

return M
