local buffer = require('ontolens.buffer')
buffer.set_options(buffer.outline_options)
require('ontolens.treesitter').start()
vim.b.undo_ftplugin = vim.b.undo_ftplugin .. ' | call v:lua.vim.treesitter.stop()'
