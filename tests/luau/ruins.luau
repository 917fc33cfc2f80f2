--!strict
-- Fog, doors, furniture, secrets and an instance that comes and goes, for random play.

module({ id = "ruins", seats = { "red", "blue" } })

local map = board("map", { size = { 800, 600 }, color = "#c8b890" })
map:squareGrid(50, 50, 25, 25)

counter("plain", { faces = { { color = "#808080" } }, size = { 40, 40 }, masked = false, invisible = false })
counter("eye", { extends = "plain", sight = 180, trail = true })
counter("statue", { extends = "plain", size = { 30, 170 }, upright = true })
counter("banner", { extends = "plain", size = { 300, 20 }, facings = "free", layer = 1 })
counter("block", { extends = "plain", surface = { height = 2 } })
counter("table", { extends = "plain", size = { 100, 100 }, footprint = { 2, 2 }, surface = { height = 1 } })

for n = 1, 30 do
	local x, y = math.random(1, 14) * 50, math.random(1, 10) * 50
	local course = { points = { { x, y }, if n % 2 == 0 then { x + 50, y } else { x, y + 50 } } }
	if n <= 12 then
		map:door(`w{n}`, course)
	else
		map:wall(`w{n}`, course)
	end
end

local kinds = { "eye", "plain", "statue", "banner", "block", "block", "table" }
for n = 1, 42 do
	local kind = kinds[n % #kinds + 1]
	piece(`p{n}`, {
		kind = kind,
		at = { math.random(100, 690), math.random(100, 490) },
		angle = if kind == "banner" then n * 8 else nil,
		owner = if n % 2 == 0 then "red" else "blue",
	})
end

local ruins = state("ruins", { cellar = false })
action("cellar", {
	run = function()
		if ruins.cellar then
			game:board("cellar"):remove()
		else
			map:instance("cellar")
		end
		ruins.cellar = not ruins.cellar
	end,
})
