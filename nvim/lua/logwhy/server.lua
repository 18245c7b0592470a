-- Starts the language server and runs its commands (docs/protocol.md).
local message = require("logwhy.message")
local options = require("logwhy.options")

local M = {}

function M.client(buffer) return vim.lsp.get_clients({ name = "logwhy", bufnr = buffer })[1] end

--- The project that holds the log. A downloaded log is in none, and belongs to the project being worked on.
local function root_of(buffer)
  local markers, folder = { ".git", "logwhy.toml" }, vim.fn.getcwd()
  local name = vim.api.nvim_buf_get_name(buffer)
  return vim.uv.fs_stat(name) and vim.fs.root(name, markers) or vim.fs.root(folder, markers) or folder
end

--- Whether the server could be started. `events` has on_attach(client, buffer) and on_verdict(buffer, verdict).
function M.start(buffer, events)
  local chosen = options.get()
  if vim.fn.executable(chosen.cmd[1]) == 0 then
    message.warn(("cannot run %s. See :checkhealth logwhy"):format(chosen.cmd[1]))
    return false
  end
  return vim.lsp.start({
    name = "logwhy",
    cmd = chosen.cmd,
    root_dir = root_of(buffer),
    init_options = { pathMappings = chosen.path_mappings },
    capabilities = { experimental = { logwhyVerdict = true } },
    on_attach = events.on_attach,
    handlers = {
      ["logwhy/verdict"] = function(_, verdict)
        local subject = vim.uri_to_bufnr(verdict.uri)
        if vim.api.nvim_buf_is_loaded(subject) then events.on_verdict(subject, verdict) end
      end,
    },
  }, { bufnr = buffer }) ~= nil
end

--- Runs a command on a buffer, and calls on_result(result, client) unless it fails or the buffer is gone.
function M.execute(buffer, command, arguments, on_result)
  local client = M.client(buffer)
  if not client then
    -- As in `nvim +Logwhy build.log`, where the server is still starting.
    vim.wait(10000, function() return M.client(buffer) ~= nil end, 20)
    client = M.client(buffer)
    if not client then return message.warn("the server is not running. See :checkhealth logwhy") end
  end
  local params = { command = command, arguments = { vim.uri_from_bufnr(buffer), unpack(arguments) } }
  client:request("workspace/executeCommand", params, function(failure, result)
    if not vim.api.nvim_buf_is_loaded(buffer) then return end
    if failure or result == nil then
      return message.warn(failure and failure.message or "the server has no answer for this buffer")
    end
    on_result(result, client)
  end, buffer)
end

return M
