---@type vim.lsp.Config
return {
  cmd = { 'ontolens', 'lsp' },
  filetypes = { 'ontolens', 'ontolens-samples', 'obo' },
  root_markers = { 'ontolens.toml', '.git' },
  commands = {
    ['ontolens.showParse'] = function(command)
      local uri, line, character = unpack(command.arguments --[[@as any[] ]])
      require('ontolens.parse').show({ textDocument = { uri = uri }, position = { line = line, character = character } })
    end,
    ['ontolens.showLocations'] = function(command)
      local _, _, locations = unpack(command.arguments --[[@as any[] ]])
      require('ontolens.quickfix').locations(command.title, locations)
    end,
  },
  handlers = {
    ['workspace/codeLens/refresh'] = function(...)
      return require('ontolens.lenses').refresh(...)
    end,
  },
}
