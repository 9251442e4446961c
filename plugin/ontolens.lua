-- Plugin managers put a repository's root on 'runtimepath'. The Neovim plugin is in editors/nvim, so this adds that.
local root = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
vim.opt.runtimepath:append(root .. '/editors/nvim')
dofile(root .. '/editors/nvim/plugin/ontolens.lua')
