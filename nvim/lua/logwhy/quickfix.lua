-- Lists in the quickfix window.
local cursor = require("logwhy.cursor")

local M = {}

function M.item(buffer, range, text, type)
  local start, name = cursor.of(buffer, range.start), vim.fs.basename(vim.api.nvim_buf_get_name(buffer))
  return { bufnr = buffer, module = name, lnum = start[1], col = start[2] + 1, type = type, text = text }
end

function M.show(title, items)
  vim.fn.setqflist({}, " ", { title = "logwhy: " .. title, items = items })
  vim.cmd.copen({ count = math.min(#items + 1, 10), mods = { split = "botright" } })
end

return M
