--!strict
-- What a designer can say to the library, and the checks on it.

-- The name of a stat, or a function that works the number out.
export type Measure = string | (unit: Piece) -> number

export type Zones = {
	-- Whether a unit must stop when it enters one; by default true.
	read stop: boolean?,
	-- Whether a unit that starts in one may move; by default true.
	read leave: boolean?,
	-- Whether a unit may step from one straight into another; by default false.
	read between: boolean?,
	read enterCost: number?,
	read leaveCost: number?,
	-- Whether a unit has one. By default all do.
	read exerts: ((unit: Piece) -> boolean)?,
}

export type War = {
	read board: (Board | string)?,
	-- The id of the area that is fought over. By default it is all that no area covers.
	read area: string?,
	-- More options for the abstract counter "unit".
	read unit: CounterOptions?,
	-- Lists of seats that are friends.
	read teams: { { string } }?,
	read stacking: number?,
	-- What a unit counts for in a stack; by default 1.
	read size: Measure?,
	read zones: (Zones | boolean)?,
	-- Movement points; by default the stat "move".
	read move: Measure?,
	-- Given what the terrain makes a step cost, returns what it costs this unit; or nil, and why.
	read cost: ((from: Place, to: Place, unit: Piece, usual: number) -> (number?, ...string?))?,
	-- Whether a unit may always move one hex, whatever that costs.
	read oneHex: boolean?,
	-- Where a unit from off the map may enter. By default it may anywhere.
	read entries: ((unit: Piece) -> { any })?,
	-- Where eliminated units go. By default they leave the game.
	read losses: (Where | (unit: Piece) -> Where)?,
	read movePhases: { string }?,
	read attackPhases: { string }?,
}

export type Battle = {
	seat: string,
	hex: Place,
	-- All that attack, and those of them that are next to the hex. Only those take losses.
	units: { Piece },
	attackers: { Piece },
	defenders: { Piece },
	attack: number,
	defense: number,
	-- Columns to the right, in the attacker's favor.
	shift: number,
	-- What is added to the roll.
	modifier: number,
	-- Once it has been fought: the table's entry, and the units that fell back.
	result: string?,
	retreated: { Piece },
}

export type Combat = {
	-- A row of headings, such as { "Die", "1:2", "1:1" }, and then a row for each roll.
	read table: { any },
	read dice: number?,
	read sides: number?,
	read attack: Measure?,
	read defense: Measure?,
	-- Whether odds below the first column are fought on that column; by default true.
	read allowWorse: boolean?,
	read mayAttack: ((unit: Piece) -> (boolean, ...string?))?,
	-- May change the battle's attack, defense, shift and modifier, but nothing in the game.
	read adjust: ((battle: Battle) -> ...any)?,
	-- What further codes of the table do. Each is given the battle, and the number after the code.
	read results: { [string]: (battle: Battle, count: number) -> ...any }?,
	-- Who chooses the defender's losses and retreats; by default its owner.
	read chooser: ("owner" | "attacker")?,
	-- Which of these units loses a step. By default a player chooses.
	read victim: ((units: { Piece }) -> Piece)?,
	-- What happens to units that cannot retreat. By default they are eliminated.
	read trapped: ((units: { Piece }) -> ...any)?,
	-- Whether attackers may move into a hex that they have emptied; by default true.
	read advance: boolean?,
	read after: ((battle: Battle) -> ...any)?,
	-- Whether players are shown which attacks they can make; by default true.
	read hints: boolean?,
}

local MEASURE = "string or function"

-- The types that each option may have.
local KEYS: { [string]: { [string]: string } } = {
	["wargame.new"] = {
		board = "string or userdata",
		area = "string",
		unit = "table",
		teams = "table",
		stacking = "number",
		size = MEASURE,
		zones = "boolean or table",
		move = MEASURE,
		cost = "function",
		oneHex = "boolean",
		entries = "function",
		losses = "string or table or userdata or function",
		movePhases = "table",
		attackPhases = "table",
	},
	zones = {
		stop = "boolean",
		leave = "boolean",
		between = "boolean",
		enterCost = "number",
		leaveCost = "number",
		exerts = "function",
	},
	["war.combat"] = {
		table = "table",
		dice = "number",
		sides = "number",
		attack = MEASURE,
		defense = MEASURE,
		allowWorse = "boolean",
		mayAttack = "function",
		adjust = "function",
		results = "table",
		chooser = "string",
		victim = "function",
		trapped = "function",
		advance = "boolean",
		after = "function",
		hints = "boolean",
	},
	["war.turns"] = { last = "number", name = "string" },
}

local options = {}

-- Refuses a key that `call` does not have, or a value of the wrong type.
function options.check(call: string, given: any)
	if type(given) ~= "table" then
		error(`{call} takes a table of options; write a dot before its name, and not a colon`, 0)
	end
	local known = KEYS[call]
	for key, value in given :: { [any]: any } do
		local wanted = known[key]
		if not wanted then
			local names = {}
			for name in known do
				table.insert(names, name)
			end
			table.sort(names)
			error(`{call} has no option "{key}"; its options are {table.concat(names, ", ")}`, 0)
		elseif not string.find(wanted, type(value), 1, true) then
			local advice = string.gsub(wanted, "userdata", "handle")
			error(`the option {key} of {call} cannot be a {type(value)}; give a {advice}`, 0)
		end
	end
end

-- A unit's number. On its second face, a stat such as `attack2` takes the place of `attack`.
function options.measure(unit: Piece, measure: Measure): number
	if type(measure) == "function" then
		return measure(unit)
	end
	local value = (unit.face > 1 and unit.stats[`{measure}{unit.face}`]) or unit.stats[measure]
	if type(value) ~= "number" then
		error(`the counter "{unit.kind}" needs a number for its stat "{measure}"`, 0)
	end
	return value
end

return options
