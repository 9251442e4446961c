local M = {}

M.advice = 'Put ontolens on your PATH, or say where it is: see :help ontolens-server'

--- The program that the config starts, unless a function starts it.
---@return string?
function M.program()
  local command = vim.lsp.config.ontolens.cmd
  return type(command) == 'table' and command[1] or nil
end

--- Neovim only logs a missing server, and the user would see no lenses and no reason.
function M.warn_if_missing()
  local program = M.program()
  if program and vim.lsp.is_enabled('ontolens') and vim.fn.executable(program) == 0 then
    vim.notify(("ontolens: can't find `%s`. %s"):format(program, M.advice), vim.log.levels.WARN)
  end
end

--- The current buffer's client. Tells the user if there is none.
---@return vim.lsp.Client?
function M.client()
  local client = vim.lsp.get_clients({ name = 'ontolens', bufnr = 0 })[1]
  if not client then
    vim.notify('ontolens is not running in this buffer; try :checkhealth ontolens', vim.log.levels.WARN)
  end
  return client
end

--- Sends one of the server's own requests, and reports an error in place of calling `on_result`.
---@param client vim.lsp.Client
---@param method string
---@param params table
---@param on_result fun(result: any)
function M.request(client, method, params, on_result)
  ---@diagnostic disable-next-line: param-type-mismatch
  client:request(method, params, function(failure, result)
    if failure then
      vim.notify('ontolens: ' .. failure.message, vim.log.levels.ERROR)
    else
      on_result(result)
    end
  end, 0)
end

return M
