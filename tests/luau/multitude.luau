--!strict
-- A game of any size. Each kind of thing fills a square from the top left, equally densely.

local PIECES, WALLS, AREAS, FOG = 500, 100, 0, false
local KINDS, SQUARE = 200, 96

module({ id = "multitude", seats = { "red", "blue" } })

local map = board("map", { size = { 260 * SQUARE, 260 * SQUARE }, color = "#c8b890" })
map:squareGrid(SQUARE, SQUARE, SQUARE / 2, SQUARE / 2)

-- The top left corner of the plot with that index, among plots of two squares by two.
local function plot(index: number): (number, number)
	local shell = math.floor(math.sqrt(index))
	local along = index - shell * shell
	return 2 * SQUARE * math.min(along, shell), 2 * SQUARE * math.min(2 * shell - along, shell)
end

for n = 0, KINDS - 1 do
	counter(`k{n}`, {
		faces = { { color = "#c03030", text = `{n}` }, { color = "#e0b0b0", text = `{n}` } },
		size = { 75, 75 },
		marksMoves = true,
	})
end
if FOG then
	counter("scout", { extends = "k0", sight = 400 })
	counter("crate", { extends = "k1", surface = { height = 1 } })
end

for n = 0, PIECES - 1 do
	local x, y = plot(n * 3 // 10)
	local kind = if FOG and n % 100 == 0
		then "scout"
		elseif FOG and n % 20 == 10 then "crate"
		else `k{n % KINDS}`
	local owner = if n % 3 == 0 then "red" else "blue"
	piece(`p{n}`, { kind = kind, at = { x + SQUARE / 2, y + SQUARE / 2 }, owner = owner })
end

turns({ phases = { "First", "Second" } })
action("ping", {
	run = function()
		map:pulse({ SQUARE / 2, SQUARE / 2 }, 4 * SQUARE)
	end,
})

for n = 0, WALLS - 1 do
	local x, y = plot(n)
	local course = { points = { { x, y + SQUARE }, { x + SQUARE, y + SQUARE } } }
	if n % 50 == 0 then
		map:door(`w{n}`, course)
	else
		map:wall(`w{n}`, course)
	end
end

for n = 0, AREAS - 1 do
	local x, y = plot(n)
	map:area(`a{n}`, { rect = { x + SQUARE, y + SQUARE, SQUARE, SQUARE } })
		:squareGrid(32, 32, x + SQUARE + 16, y + SQUARE + 16)
end
