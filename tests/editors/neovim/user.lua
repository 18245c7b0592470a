-- What the scenarios share: acting as a user would, and reading what Neovim shows.
local M = {}

function M.wait_for(what, condition) assert(vim.wait(45000, condition, 10), "timed out waiting for " .. what) end

function M.press(keys) vim.api.nvim_feedkeys(vim.keycode(keys), "mx", false) end

function M.wait_for_verdict() M.wait_for("the verdict", function() return vim.b.logwhy_status ~= nil end) end

function M.open(path)
  vim.cmd.edit(vim.fn.fnameescape(path))
  M.wait_for_verdict()
  return vim.api.nvim_get_current_buf()
end

function M.from_cursor() return vim.api.nvim_get_current_line():sub(vim.fn.col(".")) end

--- Does something, and waits until it has moved the cursor.
function M.move(keys)
  local function place() return { vim.api.nvim_get_current_buf(), vim.api.nvim_win_get_cursor(0) } end
  local before = place()
  M.press(keys)
  M.wait_for("a move after " .. keys, function() return not vim.deep_equal(place(), before) end)
  return { name = vim.api.nvim_buf_get_name(0), text = M.from_cursor() }
end

--- The virtual text of the namespaces whose name has the word, once there is some.
function M.drawn(word)
  local texts = {}
  M.wait_for(word, function()
    vim.cmd.redraw()
    for name, namespace in pairs(vim.api.nvim_get_namespaces()) do
      local marks = name:find(word) and vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true }) or {}
      for _, mark in ipairs(marks) do
        for _, chunk in ipairs(mark[4].virt_text or (mark[4].virt_lines or {})[1] or {}) do
          table.insert(texts, chunk[1])
        end
      end
    end
    return #texts > 0
  end)
  return table.concat(texts)
end

function M.messages() return vim.fn.execute("messages") end

return M
