--- A session in a real Neovim: `nvim --clean --headless -l session.lua`, with `ontolens` on PATH.
---
--- The editor is a child process that starts as a user's does, and gets keys as a user would type them.
local repository = vim.fn.fnamemodify(arg[0], ':p:h:h:h:h')
local home = vim.fn.tempname()
local project = home .. '/project'

--- Only a failure waits this long.
local PATIENCE = 120000

-- The layout that a plugin manager leaves: the whole repository as one package.
vim.fn.mkdir(home .. '/data/nvim/site/pack/test/start', 'p')
assert(vim.uv.fs_symlink(repository, home .. '/data/nvim/site/pack/test/start/ontolens'))
vim.system({ 'cp', '-R', repository .. '/editors/fixture', project }):wait()

local env = { XDG_CONFIG_HOME = home .. '/config', XDG_DATA_HOME = home .. '/data', XDG_CACHE_HOME = home .. '/cache' }
env.XDG_STATE_HOME = home .. '/state'
local command =
  { vim.v.progpath, '--embed', '--headless', '-n', '--cmd', 'set lines=50 columns=160 nomore cmdheight=9' }
local editor =
  vim.fn.jobstart(vim.list_extend(command, { 'complaints.samples' }), { rpc = true, cwd = project, env = env })

local function evaluate(expression)
  return vim.rpcrequest(editor, 'nvim_exec_lua', 'return ' .. expression, {})
end

local function press(keys)
  vim.rpcrequest(editor, 'nvim_input', keys)
end

--- Waits until the printed value of a Lua expression in the editor matches a pattern.
local function expect(what, expression, pattern)
  local seen
  local function matches()
    local mode = assert(vim.rpcrequest(editor, 'nvim_get_mode'))
    seen = mode.blocking and 'a prompt' or vim.inspect(evaluate(expression))
    return seen:find(pattern) ~= nil
  end
  assert(vim.wait(PATIENCE, matches, 50), ('%s: expected %s in %s'):format(what, pattern, seen))
  io.write('ok  ', what, '\n')
end

--- The virtual lines that are drawn above a line, from 1.
local function lenses_at(line)
  local marks = "vim.api.nvim_buf_get_extmarks(0, -1, { %d, 0 }, { %d, -1 }, { details = true, type = 'virt_lines' })"
  return "vim.cmd('redraw!') and " .. marks:format(line - 1, line - 1)
end

local DIAGNOSTICS = 'vim.tbl_map(function(d) return d.lnum + 1 .. " " .. d.message end, vim.diagnostic.get(0))'
local ERRORS = '#vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })'
local FLOAT = 'vim.b.lsp_floating_preview and vim.fn.getbufline(vim.fn.winbufnr(vim.b.lsp_floating_preview), 1, "$")'
local QUICKFIX = 'vim.bo.buftype == "quickfix" and vim.fn.getline(1, "$")'
local MENU = 'vim.fn.complete_info({ "items" }).items'

expect('a lens gives the finding and its value', lenses_at(1), 'Pain[^"]*Knee')
expect('a failed expectation is a diagnostic', DIAGNOSTICS, '"[678] [^"]*Pain')

press(':OntolensFailures<CR>')
expect('failed samples are listed', QUICKFIX, 'samples|6 .*Pain')
press(':cclose<CR>1G:OntolensParse<CR>')
expect('the parse floats as a tree', FLOAT, '└─ [^"]*Knee')

-- Neovim 0.12 on its own stops refreshing the lenses of a buffer once it has been edited.
press('GoShoulder ache<Esc>')
expect('a new sample gets a lens', lenses_at(11), 'Pain[^"]*Shoulder')
press(':edit complaints.onto<CR>GA | soreness<Esc>')
expect('tree-sitter colours the ontology', 'vim.treesitter.get_captures_at_pos(0, 0, 0)', 'keyword')
press(':buffer complaints.samples<CR>')
expect('an unsaved synonym changes the lens in another file', lenses_at(6), '"Pain[^"]*Shoulder')
expect('and clears the diagnostic', ERRORS, '^0$')

press(':edit complaints.rules<CR>3G$F/;C/Localisation/**<Esc>')
expect('a misspelt path is a diagnostic', DIAGNOSTICS, '"3 ')
press('F/;C/Loc<C-x><C-o>')
expect('a path is completed', '{ ' .. MENU .. ', vim.api.nvim_get_current_line() }', 'Localization')
press('<Esc>3Gcctail Body/**<Esc>1G')
expect('a rule counts its samples', lenses_at(1), '2 samples')
press('grx')
expect('its lens lists them', QUICKFIX, 'Soreness in the shoulder')

press(':cclose<CR>:edit signs.obo<CR>')
expect('the server attaches to OBO', "#vim.lsp.get_clients({ bufnr = 0, name = 'ontolens' })", '^1$')
press('Gois_a: Ras<C-x><C-o>')
expect('an OBO name is completed to its id', '{ ' .. MENU .. ', vim.fn.getline(13) }', 'SIGN:0000001')

press('<Esc>:help :OntolensParse<CR>')
expect('the help is found', "vim.fn.expand('%:t')", 'ontolens.txt')
press(':checkhealth ontolens<CR>')
expect('the health check passes', "vim.fn.getline(1, '$')", 'OK ontolens %d.*OK Running in.*OK The parser is loaded')
expect("other programs' rules are left alone", "vim.filetype.match({ filename = '/etc/udev/rules.d/a.rules' })", 'udev')

vim.fn.jobstop(editor)
vim.fn.jobwait({ editor })
