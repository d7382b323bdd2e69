-- A real Neovim, set up as docs/editors.md says, mends a mistake and renames an id across two files.
-- From the project's folder, with `engine` on the PATH: nvim --clean --headless -l tests/editors/neovim.lua

local function read(path)
  return table.concat(vim.fn.readfile(path), "\n")
end

local function await(what, condition)
  assert(vim.wait(30000, condition, 10), "gave up waiting for " .. what)
end

local function expect(actual, expected)
  assert(vim.deep_equal(actual, expected), vim.inspect({ actual = actual, expected = expected }))
end

assert(load(read("docs/editors.md"):match("```lua\n(.-)```")))()

local folder = vim.fn.tempname() .. "/můj svět"
local main, part = folder .. "/hra.toml", folder .. "/věci/půda.ron"
vim.fn.mkdir(folder .. "/věci", "p")
vim.fn.writefile({
  'format = 2',
  'start = "hall"',
  'include = "věci/*.ron"',
  '[rooms.hall]',
  'name = "Síň"',
  'description = "Žluť."',
  'ending = "win"',
}, main)
vim.fn.writefile({ '(items: {"lamp": (description: "Žluť 😀", at: "hal")})' }, part)

vim.cmd.edit(vim.fn.fnameescape(part))
await("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
expect({ found.code, vim.fn.getline(1):sub(found.col + 1, found.end_col) }, { "unknown-id", "hal" })

vim.api.nvim_win_set_cursor(0, { 1, found.col })
vim.lsp.buf.code_action({ apply = true })
await("the fix", function() return #vim.diagnostic.get(0) == 0 end)
expect(vim.fn.getline(1), '(items: {"lamp": (description: "Žluť 😀", at: "hall")})')

vim.lsp.buf.rename("síň")
await("the renaming", function() return vim.fn.getline(1):find("síň") ~= nil end)
vim.cmd("silent wall")
expect(read(part), '(items: {"lamp": (description: "Žluť 😀", at: "síň")})')
expect(vim.list_slice(vim.fn.readfile(main), 2, 5), {
  'start = "síň"',
  'include = "věci/*.ron"',
  '[rooms."síň"]',
  'was = ["hall"]',
})
expect(vim.system({ "engine", "validate", main }):wait().code, 0)
print("Neovim got a diagnostic, applied its fix and renamed an id in two files\n")
