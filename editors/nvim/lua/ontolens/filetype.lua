local M = {}

--- `.rules` is also the extension of udev, Snort and others, so a file is ours only if it is in a project, beside an
--- ontology, or begins like ours.
---@param path string
---@param buffer integer?
---@return string? filetype
function M.of_rules(path, buffer)
  local first_lines = buffer and vim.api.nvim_buf_get_lines(buffer, 0, 100, false) or {}
  local ours = vim.fs.root(path, 'ontolens.toml')
    or vim.fn.match(first_lines, [[\v^(attach|join|cue|chunk|repair|extract) \S]]) >= 0
    or vim.iter(vim.fs.dir(vim.fs.dirname(path))):any(function(name)
      return vim.endswith(name, '.onto')
    end)
  return ours and 'ontolens' or nil
end

return M
