--!strict
-- Moving units: what a step costs, points that last for a whole phase, and where a unit may stop.
local Field = require("./field")
local Sequence = require("./sequence")
local lists = require("./lists")
local options = require("./options")

type Hex = { terrain: { [string]: any }, isHeld: boolean, isZone: boolean? }
-- What is known of the hexes that a unit's search has come to, by their coordinates.
type Survey = { start: Place, hexes: { [vector]: Hex } }

local function new(given: options.War, field: Field.Field, sequence: Sequence.Sequence)
	local map, zones, spent = field.map, field.zones, sequence.spent
	local movement = {}

	function movement.pointsLeft(unit: Piece): number
		local left = options.measure(unit, given.move or "move") - (spent[unit] or 0)
		return if sequence.isDone(unit) then 0 else math.max(left, 0)
	end

	-- A search asks about each hex many times, and no unit moves while it runs.
	local surveys: { [Piece]: Survey } = cache()
	local function survey(unit: Piece): Survey
		if not surveys[unit] then
			local own: Survey = { start = field.hexOf(unit), hexes = {} }
			surveys[unit] = own
		end
		return surveys[unit]
	end

	local function about(hex: Place, unit: Piece): Hex
		local hexes, key = survey(unit).hexes, vector.create(hex.x, hex.y, 0)
		if not hexes[key] then
			local own: Hex = { terrain = map:terrainAt(hex), isHeld = #field.enemiesAt(hex, unit) > 0 }
			hexes[key] = own
		end
		return hexes[key]
	end

	local function standing(hex: Place, unit: Piece): "held" | "zone" | "free"
		local own = about(hex, unit)
		if own.isZone == nil then
			own.isZone = not own.isHeld and field.inZone(hex, unit)
		end
		return if own.isHeld then "held" elseif own.isZone then "zone" else "free"
	end

	-- What zones of control add to a step; or nil, and why they forbid it.
	local function zoneCost(from: Place, to: Place, unit: Piece, isFirst: boolean): (number?, string?)
		if not zones then
			return 0, nil
		end
		local leaves, enters = standing(from, unit) == "zone", standing(to, unit) == "zone"
		if leaves and isFirst and zones.leave == false then
			return nil, `A unit cannot leave the enemy's zone of control at {field.name(from)}`
		elseif leaves and not isFirst and zones.stop ~= false then
			return nil, `A unit must stop in the enemy's zone of control at {field.name(from)}`
		elseif leaves and enters and not zones.between then
			return nil, "A unit cannot go from one enemy zone of control straight into another"
		end
		return (leaves and zones.leaveCost or 0) + (enters and zones.enterCost or 0), nil
	end

	local function cost(from: Place, to: Place, unit: Piece): (number?, string?)
		local side, terrain = map:hexsideAt(from, to), about(to, unit).terrain
		local isOpen, obstacle = field.isOpen(from, to, { side, terrain })
		if not isOpen then
			return nil, obstacle
		elseif standing(to, unit) == "held" then
			return nil, `The enemy holds {field.name(to)}`
		end
		local start = survey(unit).start
		local isFirst = spent[unit] == nil and from.x == start.x and from.y == start.y
		local extra, objection = zoneCost(from, to, unit, isFirst)
		if not extra then
			return nil, objection
		end
		local points: number? = side.road or (terrain.cost or 1) + (side.cost or 0)
		if given.cost then
			points, objection = given.cost(from, to, unit, points :: number)
		end
		if not points then
			return nil, objection
		end
		local left = if given.oneHex and isFirst then movement.pointsLeft(unit) else 0
		return if left > 0 then math.min(points + extra, left) else points + extra, nil
	end

	local function mayEnter(unit: Piece, hex: Place): (boolean, string?)
		local entries = given.entries and given.entries(unit)
		if not entries then
			return true, nil
		end
		local names = {}
		for _, entry in entries do
			if map:distance(entry, hex) == 0 then
				return true, nil
			end
			table.insert(names, field.name(map:range(entry, 0)[1]))
		end
		return false,
			if #names > 0
				then `This unit enters at {table.concat(names, " or ")}`
				else "This unit cannot enter now"
	end

	local function mayMove(move: Move): (boolean, string?)
		local unit, to = move.piece, move.to
		local isAllowed, reason = sequence.allows(unit.owner, "move")
		if not isAllowed then
			return false, reason
		elseif movement.isEliminated(unit) then
			return false, "This unit has been eliminated"
		elseif field.isOnMap(move.from) and movement.pointsLeft(unit) == 0 then
			return false, "This unit has no movement points left"
		elseif not field.isOnMap(to) then
			return false, "Drop the unit on a hex of the map"
		elseif #field.enemiesAt(to, unit) > 0 then
			return false, `The enemy holds {field.name(to)}: stop next to it to attack`
		end
		if not field.isOnMap(move.from) then
			isAllowed, reason = mayEnter(unit, to)
			if not isAllowed or map:terrainAt(to).impassable then
				return false, reason or `{field.name(to)} cannot be entered`
			end
		end
		return field.fits(lists.filter(map:piecesAfter(to), function(other: Piece): boolean
			return other:is("unit") and field.isFriend(other, unit)
		end))
	end

	-- The box that takes a unit once it is eliminated.
	function movement.lossesOf(unit: Piece): Where?
		local losses = given.losses
		return if type(losses) == "function" then losses(unit) else losses
	end

	function movement.isEliminated(unit: Piece): boolean
		local losses = not field.isOnMap(unit.place) and movement.lossesOf(unit)
		return if losses then table.find(map:piecesAt(losses), unit) ~= nil else false
	end

	-- An enemy that the seat could not see ends the move before its hex.
	local function stopShort(move: Move): boolean
		local unit, path = move.piece, move.path or { move.from, move.to }
		for i = 2, #path do
			for _, other in field.unitsAt(path[i]) do
				if field.isEnemy(other, unit) then
					local last = i - 1
					while last > 1 and not field.hasRoom(path[last], { unit }) do
						last -= 1
					end
					unit:moveTo(path[last])
					game:tell(assert(unit.owner), unit, " is stopped by an unseen enemy")
					return true
				end
			end
		end
		return false
	end

	local unit: { [string]: any } = { menu = { "flip", "conceal", "reveal", "delete" } }
	for key, value in (given.unit or {}) :: { [string]: any } do
		unit[key] = value
	end
	if unit.abstract == false or unit.marksMoves == false then
		error("the unit of wargame.new is always abstract, and always marks its moves", 0)
	end
	local isTable = unit.movement == nil or type(unit.movement) == "table"
	local walk: { [string]: any } = table.clone(if isTable then unit.movement or {} else {})
	if not isTable or walk.allowance ~= nil or walk.cost ~= nil then
		error(
			"a unit's movement must be a table with no allowance or cost; give wargame.new move and cost",
			0
		)
	end
	walk.allowance, walk.cost = movement.pointsLeft, cost
	unit.abstract, unit.marksMoves, unit.movement = true, true, walk
	counter("unit", unit :: any)

	allow.move(mayMove, { kind = "unit" })
	on.moved(function(move: Move)
		local piece = move.piece
		if stopShort(move) or not move.cost then
			sequence.finish(piece)
		else
			spent[piece] = (spent[piece] or 0) + move.cost
		end
	end, { kind = "unit" })

	return movement
end

export type Movement = typeof(new(nil :: any, nil :: any, nil :: any))

return { new = new }
