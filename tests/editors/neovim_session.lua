-- Opens a log as a user would, and prints what Neovim shows as JSON.
-- Arguments: the logwhy program and the log.
local program, log = arg[1], arg[2]
local seen = {}

local function wait_for(what, condition)
  assert(vim.wait(30000, condition, 10), "timed out waiting for " .. what)
end

vim.cmd.edit(vim.fn.fnameescape(log))
local buffer = vim.api.nvim_get_current_buf()
local client = vim.lsp.start({ name = "logwhy", cmd = { program, "serve" }, root_dir = vim.fs.dirname(log) })

local function errors()
  return vim.diagnostic.get(buffer, { severity = vim.diagnostic.severity.ERROR })
end
wait_for("a diagnostic", function() return #errors() > 0 end)
local cause = errors()[1]
seen.errors = #errors()
seen.marked = vim.api.nvim_buf_get_text(buffer, cause.lnum, cause.col, cause.end_lnum, cause.end_col, {})[1]

vim.wo.foldmethod = "expr"
vim.wo.foldexpr = "v:lua.vim.lsp.foldexpr()"
wait_for("folds", function() return vim.fn.foldlevel(1) > 0 end)
vim.cmd("normal! zM")
seen.fold = { vim.fn.foldclosed(cause.lnum + 1), vim.fn.foldclosedend(cause.lnum + 1) }
vim.cmd("normal! zR")

vim.api.nvim_win_set_cursor(0, { cause.lnum + 1, cause.col })
vim.lsp.buf.hover()
wait_for("the hover", function() return vim.b[buffer].lsp_floating_preview ~= nil end)
local float = vim.api.nvim_win_get_buf(vim.b[buffer].lsp_floating_preview)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(float, 0, -1, false), "\n")

vim.lsp.buf.definition()
wait_for("the jump", function() return vim.api.nvim_get_current_buf() ~= buffer end)
seen.jump = { vim.api.nvim_buf_get_name(0), vim.api.nvim_get_current_line() }

vim.lsp.get_client_by_id(client):stop()
wait_for("the server to exit", function() return vim.lsp.get_client_by_id(client) == nil end)
io.stdout:write(vim.json.encode(seen))
