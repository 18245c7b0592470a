-- The server's folds, and closing all but those around the failure.
local cursor = require("logwhy.cursor")

local M = {}

local NEAR_LINES, SHORT_LINES, TRACE_LINES = 15, 4, 40

--- Sets up the current window, for its current buffer only.
function M.enable()
  local window = vim.wo[0][0]
  if window.foldexpr == "v:lua.vim.lsp.foldexpr()" and window.foldmethod == "expr" then return end
  window.foldlevel = 99
  window.foldexpr = "v:lua.vim.lsp.foldexpr()"
  window.foldtext = "v:lua.require'logwhy.folds'.text()"
  window.foldmethod = "expr"
  vim.opt_local.fillchars:append({ fold = " " })
end

function M.text()
  local title = vim.lsp.foldtext():sub(1, 1000):gsub("\27%[[%d;?]*%a", ""):gsub("%c", " ")
  local size = ("  (%d lines)"):format(vim.v.foldend - vim.v.foldstart + 1)
  local room = vim.api.nvim_win_get_width(0) - vim.fn.getwininfo(vim.fn.win_getid())[1].textoff - #size - 3
  if vim.fn.strdisplaywidth(title) > room then title = vim.fn.printf("%." .. math.max(room, 1) .. "S…", title) end
  return "▸ " .. title .. size
end

--- Notes when the folds arrive, for which Neovim has no event of its own.
function M.watch(buffer)
  vim.api.nvim_create_autocmd("LspRequest", {
    buffer = buffer,
    callback = function(event)
      local request = event.data.request
      if request.method ~= "textDocument/foldingRange" or request.type ~= "complete" then return end
      -- The event comes just before the answer is applied.
      vim.schedule(function()
        if not vim.api.nvim_buf_is_loaded(buffer) then return end
        vim.b[buffer].logwhy_has_folds = true
        vim.api.nvim_exec_autocmds("User", { pattern = "LogwhyFolds" .. buffer, modeline = false })
      end)
      return true
    end,
  })
end

--- Opens the short folds near a line, such as the source that an error quotes, and the trace that touches it.
local function open_around(line)
  for near = math.max(line - NEAR_LINES, 1), math.min(line + NEAR_LINES, vim.fn.line("$")) do
    local first, last = vim.fn.foldclosed(near), vim.fn.foldclosedend(near)
    local touches = math.abs(near - line) == 1 and last - first < TRACE_LINES
    -- A fold at the line's own level is another section.
    local is_short_block = last - first < SHORT_LINES and vim.fn.foldlevel(first) > vim.fn.foldlevel(line)
    if first > 0 and (touches or is_short_block) then vim.cmd.foldopen({ range = { near } }) end
  end
end

local function close_all_but(causes)
  local start = vim.api.nvim_win_get_cursor(0)
  vim.wo[0][0].foldlevel = 0
  for _, cause in ipairs(causes) do
    local line = math.min(cause.range.start.line + 1, vim.fn.line("$"))
    vim.api.nvim_win_set_cursor(0, { line, 0 })
    vim.cmd("normal! zv")
    open_around(line)
  end
  vim.api.nvim_win_set_cursor(0, start)
  cursor.centre()
end

--- Folds everything but the causes' sections in the current window, as soon as there are folds.
function M.focus(buffer, causes)
  local window = vim.api.nvim_get_current_win()
  local function apply()
    if vim.api.nvim_win_is_valid(window) and vim.api.nvim_win_get_buf(window) == buffer then
      vim.api.nvim_win_call(window, function() close_all_but(causes) end)
    end
  end
  if vim.b[buffer].logwhy_has_folds then return apply() end
  vim.api.nvim_create_autocmd("User", { pattern = "LogwhyFolds" .. buffer, once = true, callback = apply })
end

return M
