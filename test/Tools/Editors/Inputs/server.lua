-- Prints the diagnostics of all files, and again after an edit is saved.
local function show(count)
  assert(vim.wait(120000, function() return #vim.diagnostic.get() == count end))
  local lines = {}
  for _, found in ipairs(vim.diagnostic.get()) do
    local file = vim.fn.fnamemodify(vim.api.nvim_buf_get_name(found.bufnr), ":t")
    table.insert(lines, ("%s:%d: [%s]\n"):format(file, found.lnum + 1, found.code))
  end
  table.sort(lines)
  io.write("\n", table.concat(lines), "shown\n")
end

show(tonumber(vim.env.MARKS))
vim.cmd("silent " .. vim.env.REPAIR)
vim.cmd("silent write")
show(0)
