local M = {}

--- Sets the current buffer's options, and how to undo them when its file type changes.
---@param options table<string, any>
function M.set_options(options)
  local undo = 'setlocal'
  for name, value in pairs(options) do
    vim.opt_local[name] = value
    undo = ('%s %s<'):format(undo, name)
  end
  vim.b.undo_ftplugin = undo
end

--- The options of `.onto`, `.rules` and `.samples` files, where indentation is the tree.
M.outline_options = { commentstring = '# %s', comments = ':#', expandtab = true, shiftwidth = 2, softtabstop = -1 }

return M
