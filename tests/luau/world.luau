-- Some of everything, for the fuzzer to add to and to call.

module({ id = "world", version = 1, seats = { "red", "blue" } })

local map = board("map", { size = { 300, 250 }, fog = true }):squareGrid(50, 50, 25, 25)
local hill = board("hill", { size = { 300, 250 }, view = "dimetric" }):hexagonalGrid(29, 50, 29, 25)
hill:floorPlan("00112\n01x22\n00100\n00000")
local plain = board("plain", { size = { 300, 250 } })
local tray = map:area("tray", { rect = { 0, 200, 150, 50 }, private = "red" })
local roads = map:area("roads", { rect = { 150, 200, 150, 50 } })
roads:customGrid({ { 180, 220, label = "Ash", links = { "Elm" } }, { 260, 220, label = "Elm" } })
map:terrain({ "0101" }, { name = "Bog", cost = 2 })

local flap = shape("flap", { points = { { 0, 0 }, { 40, 0 } } })
local wall = map:wall("cell", { around = { "0202", "0302" } })
local door = map:door("door", { between = { "0302", "0402" } })
local lever = map:lever("winch", { at = "0303", doors = door })
local cellar = map:instance("cellar")

local A, B = { color = "#c03030", text = "{steps}" }, { color = "#3030c0" }
local token = counter("token", { faces = { B }, size = { 30, 30 }, masked = true, invisible = false })
local unit = counter("unit", {
	faces = { A, B },
	size = { 40, 40 },
	facings = 6,
	label = true,
	stats = { steps = { value = 2, min = 0, max = 3 }, torch = 120 },
	overlays = { { id = "fort", faces = { B, A } } },
	marksMoves = true,
	trail = true,
	sight = "torch",
	movement = { allowance = 3 },
	markers = token,
	replace = token,
	sendTo = { "0101" },
})
local gate = counter("gate", { faces = { B }, facings = 4, surface = { height = 1, state = "gate" } })
local crate = counter("crate", { faces = { B }, facings = "free", surface = { height = 1 } })

local pieces = {
	piece("a", { kind = unit, at = "0202", owner = "red" }),
	piece("b", { kind = unit, at = "0403", owner = "blue" }),
	piece("c", { kind = token, at = "0403", owner = "blue" }),
	piece("d", { kind = crate, at = "0101", board = hill }),
	piece("e", { kind = unit, at = "0101", board = hill }),
	piece("f", { kind = gate, at = "0102" }),
	piece("g", { kind = token, at = "Ash", board = cellar }),
}
local decks = {
	deck("stock", { cards = { { token, 3 } }, at = "0601", shuffle = true, discard = "spent" }),
	deck("spent", { at = { 40, 40 }, board = plain, faceUp = true }),
}
local hands = { hand("red"), hand("blue") }
local d6 = die("d6", { sides = 6 })
local war = state("war", { score = { red = 0 }, rolls = {} })

local raid = action("raid", {
	run = function(seat)
		table.insert(war.rolls, d6:roll())
		map:pulse("0202", 100)
		war.last = game:ask(seat, "Whom?", { pieces[1], map:find("0101") })
		war.score.red += game:ask(nil, "Stake?", { 1, 2 })
	end,
})
action("dig", {
	run = function()
		game:create(unit, hill:instance(`pit{#war.rolls}`):find("0101"))
	end,
})

handles = {
	Board = { map, map, hill, plain, cellar },
	Area = { tray, roads },
	Shape = { flap },
	Wall = { wall },
	Door = { door },
	Lever = { lever },
	Counter = { token, unit, gate, crate },
	Piece = pieces,
	Deck = decks,
	Hand = hands,
	Die = { d6 },
	Action = { raid },
	Game = { game },
	Allow = { allow },
	On = { on },
}
