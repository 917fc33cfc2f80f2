--!strict
-- The module of the sample files. Like them, it is not to be changed.

module({ id = "campaign", title = "Campaign", version = 2, seats = { "red", "blue" } })

local map = board("map", { size = { 460, 400 } })
map:hexagonalGrid(37.6, 64.4, 30.1, 32.2)
map:area("tent", { rect = { 0, 340, 200, 60 }, private = "red" })

local A, B = { color = "#c03030", text = "{steps}" }, { color = "#3030c0" }

counter("token", { faces = { A, B }, size = { 40, 40 }, masked = false, invisible = false })
counter("unit", {
	faces = { A, B },
	size = { 40, 40 },
	facings = 6,
	label = true,
	stats = { steps = { value = 2, min = 0, max = 3 } },
	overlays = { { id = "fort", faces = { B } } },
	marksMoves = true,
	trail = true,
	movement = { allowance = 3 },
	markers = "token",
	replace = "token",
	sendTo = { "0101" },
})
counter("secret", { abstract = true, faces = { A, B }, size = { 40, 40 }, stats = { steps = 1 } })
counter("tank", { extends = "secret", masked = true, facings = "free", layer = 2, trail = true })
counter("decoy", { extends = "secret", masked = true, quiet = true, stacks = false })
counter("cache", { extends = "secret", masked = true, movement = { allowance = "steps" } })
counter("mine", { extends = "secret", invisible = true, replace = "wire" })
counter("wire", { extends = "secret", invisible = true, replace = "mine" })
counter("advance", { extends = "secret", palette = false })
counter("retreat", { extends = "secret", palette = false, quiet = true })

piece("r1", { kind = "unit", at = "0202", owner = "red" })
piece("b1", { kind = "unit", at = "0303", owner = "blue" })
piece("b2", { kind = "unit", at = "0303", owner = "blue" })
piece("flag", { kind = "token", at = "0203" })
piece("h1", { kind = "tank", at = "0202", owner = "red" })
piece("h2", { kind = "decoy", at = "0302", owner = "red" })
piece("h3", { kind = "cache", at = "0402", stats = { steps = 4 } })
piece("h4", { kind = "mine", at = "0404", owner = "red" })

local orders = { { "advance", 3 }, "retreat" }
deck("orders", { cards = orders, at = "0701", shuffle = true })
deck("events", { cards = { { "token", 4 } }, at = "0702", shuffle = true, discard = "spent" })
deck("spent", { at = "0703", faceUp = true })
bag("cup", { pieces = { "unit", "token" }, at = "0704", drawConcealed = true })
hand("red")
hand("blue")

local d6 = die("d6", { sides = 6 })
local war = state("war", { moves = 0, score = { red = 0, blue = 0 }, rolls = {} })
turns({ phases = { { name = "Red", seat = "red" }, { name = "Blue", seat = "blue" } } })

on.moved(function(move)
	war.moves += 1
	war.last = move.piece
end)

action("raid", {
	kind = "unit",
	run = function(unit, seat)
		table.insert(war.rolls, d6:roll())
		if game:ask(if seat == "red" then "blue" else "red", "Resist?", { "Yes", "No" }) == "Yes" then
			unit:flip()
			war.score[seat] += game:ask(seat, "Stake?", { 1, 2 }) * math.random()
		end
	end,
})

readout("score", {
	text = function()
		return `{war.score.red} to {war.score.blue}`
	end,
})
