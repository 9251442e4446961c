--- What a lens is about.
---@param command lsp.Command
---@return lsp.TextDocumentPositionParams
local function place(command)
  local uri, line, character = unpack(command.arguments --[[@as any[] ]])
  return { textDocument = { uri = uri }, position = { line = line, character = character } }
end

---@type vim.lsp.Config
return {
  cmd = { 'ontolens', 'lsp' },
  filetypes = { 'ontolens', 'ontolens-samples', 'obo' },
  root_markers = { 'ontolens.toml', '.git' },
  commands = {
    ['ontolens.showParse'] = function(command)
      require('ontolens.parse').show(place(command))
    end,
    ['ontolens.showSamples'] = function(command)
      require('ontolens.quickfix').counted(command.title, place(command))
    end,
  },
  handlers = {
    ['workspace/codeLens/refresh'] = function(...)
      return require('ontolens.lenses').refresh(...)
    end,
  },
}
