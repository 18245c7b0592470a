-- Puts the cursor of the current window on a place in a log, with its surroundings in sight.
local server = require("logwhy.server")

local M = {}

--- A protocol position as a line from 1 and a byte column from 0.
function M.of(buffer, position)
  local line = math.min(position.line + 1, vim.api.nvim_buf_line_count(buffer))
  local text = vim.api.nvim_buf_get_lines(buffer, line - 1, line, false)[1]
  local client = server.client(buffer)
  return { line, vim.str_byteindex(text, client and client.offset_encoding or "utf-8", position.character, false) }
end

function M.centre()
  vim.cmd("normal! zvzz")
  -- Within a line taller than the window, zz leaves the cursor on the last row.
  local window = vim.fn.getwininfo(vim.fn.win_getid())[1]
  local width = math.max(window.width - window.textoff, 1)
  local hidden_rows = math.floor(vim.fn.virtcol(".") / width - window.height / 2)
  if vim.wo.wrap and hidden_rows > 0 then
    vim.wo[0][0].smoothscroll = true
    vim.fn.winrestview({ topline = vim.fn.line("."), skipcol = hidden_rows * width })
  end
end

--- CTRL-O comes back.
function M.go_to(buffer, range)
  vim.cmd("normal! m'")
  vim.api.nvim_win_set_cursor(0, M.of(buffer, range.start))
  M.centre()
end

return M
