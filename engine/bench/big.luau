--!strict
-- 5,000 counters of 200 kinds, in 1,500 stacks strewn over 95 x 61 hexes.

local COLUMNS, ROWS, KINDS = 95, 61, 200
local HEIGHTS = { 1, 2, 3, 4, 4, 6 }

local map = board("map", { image = "map.jpg" })
hexagonalGrid(55.426, 96, 56, 48)
gridOutline(true)
gridNumbers(true)

for n = 0, KINDS - 1 do
	counter(`kind-{n}`, {
		name = `Unit {n}`,
		faces = { `counters/{n}-front.png`, `counters/{n}-back.png` },
		facings = 6,
		marksMoves = true,
		stats = { side = n % 5 },
	})
end

local taken: { [number]: boolean } = {}
local chance, count = 1, 0
for stack = 0, 1499 do
	repeat
		chance = chance * 48271 % 2147483647
	until not taken[chance % (COLUMNS * ROWS)]
	local cell = chance % (COLUMNS * ROWS)
	taken[cell] = true
	for _ = 1, HEIGHTS[stack % #HEIGHTS + 1] do
		local at = { col = cell % COLUMNS, row = cell // COLUMNS }
		piece(`piece-{count}`, { kind = `kind-{count % KINDS}`, board = map, at = at })
		count += 1
	end
end
