-- What is drawn over a log: the causes, lenses and inlay hints.
local options = require("logwhy.options")

local M = {}

--- The line itself already shows the message, so the label says what the line is.
local function label(diagnostic)
  if diagnostic.severity == vim.diagnostic.severity.ERROR then return "cause" end
  local related = vim.tbl_get(diagnostic, "user_data", "lsp", "relatedInformation", 1)
  return related and ("follows from line %d"):format(related.location.range.start.line + 1) or "consequence"
end

function M.enable(client, buffer)
  local chosen = options.get()
  if chosen.virtual_text then
    -- For this server's diagnostics only.
    local namespace = vim.lsp.diagnostic.get_namespace(client.id)
    vim.diagnostic.config({ virtual_text = { prefix = "◀", spacing = 1, format = label }, severity_sort = true }, namespace)
  end
  if chosen.inlay_hints then vim.lsp.inlay_hint.enable(true, { bufnr = buffer }) end
  if chosen.lens and vim.lsp.codelens.enable then vim.lsp.codelens.enable(true, { bufnr = buffer }) end
end

--- Neovim 0.11 asks for lenses only when told to.
function M.refresh(buffer)
  if options.get().lens and not vim.lsp.codelens.enable then vim.lsp.codelens.refresh({ bufnr = buffer }) end
end

--- Hides terminal escape sequences in the current window.
function M.conceal_colour_codes()
  vim.cmd([[syntax match logwhyColourCode /\e\[[0-9;?]*[A-Za-z]/ conceal containedin=ALL]])
  vim.cmd([[syntax match logwhyLineEnd /\r\+$/ conceal containedin=ALL]])
  vim.wo[0][0].conceallevel = 2
  vim.wo[0][0].concealcursor = "nc"
end

return M
