if vim.g.loaded_ontolens then
  return
end
vim.g.loaded_ontolens = true

if vim.fn.has('nvim-0.12') == 0 then
  vim.notify('ontolens needs Neovim 0.12 or later', vim.log.levels.ERROR)
  return
end

vim.filetype.add({
  extension = { onto = 'ontolens', samples = 'ontolens-samples', obo = 'obo' },
  -- A pattern, unlike an extension, can decline and leave the file to Neovim.
  pattern = {
    ['.*%.rules'] = function(path, buffer)
      return require('ontolens.filetype').of_rules(path, buffer)
    end,
  },
})

vim.lsp.enable('ontolens')

vim.api.nvim_create_autocmd('FileType', {
  group = vim.api.nvim_create_augroup('ontolens', {}),
  pattern = { 'ontolens', 'ontolens-samples', 'obo' },
  once = true,
  callback = function()
    require('ontolens.server').warn_if_missing()
  end,
})

-- Not `on_attach`, which a user's own config would replace.
vim.api.nvim_create_autocmd('LspAttach', {
  group = 'ontolens',
  callback = function(event)
    local client = vim.lsp.get_client_by_id(event.data.client_id)
    if client and client.name == 'ontolens' and vim.g.ontolens_lenses ~= false then
      vim.lsp.codelens.enable(true, { bufnr = event.buf })
    end
  end,
})

vim.api.nvim_create_user_command('OntolensParse', function()
  require('ontolens.parse').show()
end, { desc = 'Show the parse of the sample under the cursor' })

vim.api.nvim_create_user_command('OntolensFailures', function()
  require('ontolens.quickfix').failures()
end, { desc = 'List the samples that do not parse as expected' })
