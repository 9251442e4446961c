--- Builds the tree-sitter parser from the grammar that came with the plugin, so that the two always agree.
local M = {}

local here = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p')
local grammar = vim.fs.joinpath(vim.fn.fnamemodify(here, ':h:h:h:h:h'), 'ontology-schema')

---@type 'untried'|'building'|'ready'|'failed'
M.state = 'untried'

--- Why the build failed.
---@type string?
M.failure = nil

---@param path string in the grammar's folder
local function read(path)
  return vim.fn.readblob(vim.fs.joinpath(grammar, path))
end

--- Named by the source's hash, so an update of the plugin builds it again.
local function library_path()
  local name = vim.fn.sha256(read('src/parser.c')):sub(1, 16) .. '.so'
  return vim.fs.joinpath(vim.fn.stdpath('cache'), 'ontolens', name)
end

---@param library string
local function load(library)
  assert(vim.treesitter.language.add('ontolens', { path = library }))
  vim.treesitter.query.set('ontolens', 'highlights', read('queries/highlights.scm'))
  M.state = 'ready'
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].filetype == 'ontolens' then
      vim.treesitter.start(buffer)
    end
  end
end

--- Runs `step`, keeping its error for `:checkhealth`: the syntax file still colours the buffer.
---@param step fun()
local function attempt(step)
  local succeeded, failure = pcall(step)
  if not succeeded then
    M.state, M.failure = 'failed', tostring(failure)
  end
end

---@param library string
local function build(library)
  local compiler = vim.iter({ vim.env.CC or 'cc', 'gcc', 'clang' }):find(function(name)
    return vim.fn.executable(name) == 1
  end)
  assert(compiler, 'there is no C compiler on PATH')
  vim.fn.mkdir(vim.fs.dirname(library), 'p')
  -- Another Neovim must never load a half-written library.
  local partial = ('%s.%d.so'):format(library, vim.fn.getpid())
  local function on_exit(result)
    attempt(function()
      assert(result.code == 0, result.stderr)
      assert(vim.uv.fs_rename(partial, library))
      load(library)
    end)
  end
  M.state = 'building'
  local command = { compiler, '-shared', '-fPIC', '-Os', '-Isrc', 'src/parser.c', '-o', partial }
  vim.system(command, { cwd = grammar, text = true }, vim.schedule_wrap(on_exit))
end

--- Highlights the current buffer with tree-sitter: at once, or when the parser has been built.
function M.start()
  if M.state == 'ready' then
    vim.treesitter.start()
  elseif M.state == 'untried' then
    attempt(function()
      local library = library_path()
      local step = vim.uv.fs_stat(library) and load or build
      step(library)
    end)
  end
end

return M
