--- The floating parse tree.
local server = require('ontolens.server')

local M = {}

---@class ontolens.Term
---@field text string
---@field kind 'finding'|'value'|'characteristic'|'group'|'function'|'unknown'
---@field name string?
---@field status string?
---@field explanation string

---@class ontolens.Link
---@field head integer counted from 0
---@field tail integer counted from 0
---@field label string
---@field rule string?

---@class ontolens.Parse
---@field terms ontolens.Term[]
---@field links ontolens.Link[]
---@field details { title: string, text: string }[]?

---@alias ontolens.Line [string, string?][] pieces of text with their highlight groups

local HIGHLIGHTS = { finding = 'Type', value = 'String', characteristic = 'Function', unknown = 'DiagnosticWarn' }

---@param term ontolens.Term
---@param link ontolens.Link?
---@param branch string
---@return ontolens.Line
local function term_line(term, link, branch)
  return {
    { branch, 'NonText' },
    { link and link.label ~= '' and link.label .. ': ' or '', 'Label' },
    { term.status and term.status ~= 'present' and term.status .. ': ' or '', 'Keyword' },
    { term.name and term.name .. ' ' or '', HIGHLIGHTS[term.kind] },
    { '“' .. term.text .. '”', not term.name and HIGHLIGHTS[term.kind] or nil },
  }
end

--- Each term under its head, with the reason why it is there.
---@param parse ontolens.Parse
---@return ontolens.Line[]
local function tree_lines(parse)
  local lines, is_tail = {}, {}
  local function add(index, link, branch, stem)
    local term = parse.terms[index + 1]
    local below = vim.tbl_filter(function(other)
      return other.head == index
    end, parse.links)
    table.insert(lines, term_line(term, link, branch))
    table.insert(lines, { { stem .. (#below > 0 and '│ ' or '  '), 'NonText' }, { term.explanation, 'Comment' } })
    for at, child in ipairs(below) do
      local last = at == #below
      add(child.tail, child, stem .. (last and '└─ ' or '├─ '), stem .. (last and '   ' or '│  '))
    end
  end
  for _, link in ipairs(parse.links) do
    is_tail[link.tail] = true
  end
  for at, term in ipairs(parse.terms) do
    if not is_tail[at - 1] and term.kind ~= 'function' then
      add(at - 1, nil, '', '')
    end
  end
  return #lines > 0 and lines or { { { 'No terms', 'Comment' } } }
end

---@param parse ontolens.Parse
---@return ontolens.Line[]
local function all_lines(parse)
  local lines = tree_lines(parse)
  for _, detail in ipairs(parse.details or {}) do
    vim.list_extend(lines, { {}, { { detail.title, 'Title' } } })
    for line in vim.gsplit(detail.text, '\n', { trimempty = true }) do
      table.insert(lines, { { line } })
    end
  end
  return lines
end

---@param lines ontolens.Line[]
local function open_float(lines)
  local texts, marks = {}, {}
  for row, line in ipairs(lines) do
    texts[row] = ''
    for _, piece in ipairs(line) do
      local start = #texts[row]
      texts[row] = texts[row] .. piece[1]:gsub('\n', ' ')
      table.insert(marks, { row - 1, start, { end_col = #texts[row], hl_group = piece[2] } })
    end
  end
  local options = { border = 'rounded', title = ' Parse ', focus_id = 'ontolens-parse' }
  local buffer, window = vim.lsp.util.open_floating_preview(texts, '', options)
  vim.wo[window].breakindentopt = 'shift:5'
  local namespace = vim.api.nvim_create_namespace('ontolens.parse')
  for _, mark in ipairs(marks) do
    vim.api.nvim_buf_set_extmark(
      buffer,
      namespace,
      mark[1],
      mark[2],
      vim.tbl_extend('keep', mark[3], { strict = false })
    )
  end
end

--- Shows the parse of the sample at `place`, or else under the cursor. A second call enters the window.
---@param place lsp.TextDocumentPositionParams?
function M.show(place)
  local client = server.client()
  if not client then
    return
  end
  place = place or vim.lsp.util.make_position_params(0, client.offset_encoding)
  server.request(client, 'ontolens/parse', place, function(parse)
    if parse then
      open_float(all_lines(parse))
    else
      vim.notify('ontolens: put the cursor on a sample')
    end
  end)
end

return M
