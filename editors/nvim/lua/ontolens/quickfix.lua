local server = require('ontolens.server')

local M = {}

---@param title string
---@param items vim.quickfix.entry[]
---@param if_empty string
local function show(title, items, if_empty)
  vim.fn.setqflist({}, ' ', { title = title, items = items })
  if #items == 0 then
    vim.notify(if_empty)
  else
    vim.cmd('botright copen')
  end
end

--- Lists the samples that a lens counts.
---@param title string
---@param place lsp.TextDocumentPositionParams
function M.counted(title, place)
  local client = server.client()
  if not client then
    return
  end
  server.request(client, 'ontolens/countedSamples', place, function(locations)
    show(title, vim.lsp.util.locations_to_items(locations or {}, client.offset_encoding), 'ontolens: no samples')
  end)
end

--- Lists each difference between a sample of the current project and its expectation.
function M.failures()
  local client = server.client()
  if not client then
    return
  end
  server.request(client, 'ontolens/samples', vim.empty_dict(), function(samples)
    local items = {}
    for _, sample in ipairs(samples) do
      for _, difference in ipairs(sample.differences) do
        local item = vim.lsp.util.locations_to_items({ sample }, client.offset_encoding)[1]
        table.insert(items, vim.tbl_extend('force', item, { text = difference, type = 'E' }))
      end
    end
    show('Failed samples', items, 'ontolens: no sample fails')
  end)
end

return M
