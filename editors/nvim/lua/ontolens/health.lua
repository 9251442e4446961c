local server = require('ontolens.server')
local treesitter = require('ontolens.treesitter')

local M = {}

local function check_program()
  local program = server.program()
  if not program then
    return vim.health.info('A function in your config starts the server')
  end
  if vim.fn.executable(program) == 0 then
    return vim.health.error(("Can't find `%s`"):format(program), server.advice)
  end
  local result = vim.system({ program, '--version' }, { text = true }):wait()
  if result.code == 0 then
    vim.health.ok(('%s at %s'):format(vim.trim(result.stdout), vim.fn.exepath(program)))
  else
    vim.health.error(('`%s --version` failed: %s'):format(program, result.stderr), server.advice)
  end
end

local function check_clients()
  local clients = vim.lsp.get_clients({ name = 'ontolens' })
  for _, client in ipairs(clients) do
    vim.health.ok('Running in ' .. (client.root_dir or 'files with no project'))
  end
  if not vim.lsp.is_enabled('ontolens') then
    vim.health.warn('Switched off', "Switch it on with :lua vim.lsp.enable('ontolens')")
  elseif #clients == 0 then
    vim.health.info('Not running. It starts when you open a .onto, .rules, .samples or .obo file')
  end
end

local function check_parser()
  if treesitter.state == 'ready' then
    vim.health.ok('The parser is loaded')
  elseif treesitter.state == 'failed' then
    local advice = 'Install a C compiler and restart Neovim. Until then a simpler syntax file colours the text'
    vim.health.warn("Can't build the parser: " .. treesitter.failure, advice)
  else
    vim.health.info('The parser is built and loaded when you open a .onto or .rules file')
  end
end

function M.check()
  vim.health.start('Server')
  check_program()
  check_clients()
  vim.health.start('Tree-sitter')
  check_parser()
end

return M
