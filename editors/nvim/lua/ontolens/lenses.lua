local M = {}

--- Handles `workspace/codeLens/refresh`, which the server sends when an edit to one file changes the lenses of others.
---
--- Neovim 0.12 skips a buffer that has a debounce timer, but keeps the timer after it has fired, so a buffer that was
--- ever edited would show stale lenses. This drops the spent timers first.
---@type lsp.Handler
function M.refresh(...)
  local found, capabilities = pcall(require, 'vim.lsp._capability')
  for _, provider in pairs(found and vim.tbl_get(capabilities, 'all', 'codelens', 'active') or {}) do
    if provider.timer and provider.timer:is_closing() then
      provider.timer = nil
    end
  end
  return vim.lsp.handlers['workspace/codeLens/refresh'](...)
end

return M
