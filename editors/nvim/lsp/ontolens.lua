---@type vim.lsp.Config
return {
  cmd = { 'ontolens', 'lsp' },
  filetypes = { 'ontolens', 'ontolens-samples', 'obo' },
  root_markers = { 'ontolens.toml', '.git' },
  commands = {
    ['ontolens.showParse'] = function(command)
      local uri, position = unpack(command.arguments --[[@as any[] ]])
      require('ontolens.parse').show({ textDocument = { uri = uri }, position = position })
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
