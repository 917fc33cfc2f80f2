--!strict
-- Questions about the map: friends and enemies, zones of control, and room in a hex.
-- No answer counts a unit that the seat cannot see, so no refusal gives one away.
local lists = require("./lists")
local options = require("./options")

-- A seat, or a unit for its owner.
export type Side = string | Piece

local function seatOf(side: Side): string?
	return if type(side) == "string" then side else side.owner
end

local function new(given: options.War)
	local map = game:board(given.board)
	local zones: options.Zones? = if type(given.zones) == "table"
		then given.zones
		elseif given.zones == false then nil
		else {}
	local teams: { [string]: number } = {}
	for team, seats in given.teams or {} do
		for _, seat in seats do
			teams[seat] = team
		end
	end

	local field = { map = map, zones = zones }

	function field.isOnMap(place: Place): boolean
		return place.board == map.id and place.area == (given.area or map.id) and not place.deck
	end

	-- The hex that a unit counts as being in, even if it was dropped off the grid.
	function field.hexOf(unit: Piece): Place
		local place = unit.place
		return if place.snap == false then map:range(place, 0)[1] or place else place
	end

	-- What players call a hex. It also tells hexes apart.
	function field.name(hex: Place): string
		return hex.label or `({math.round(hex.x)}, {math.round(hex.y)})`
	end

	function field.isFriend(one: Side, other: Side): boolean
		local a, b = seatOf(one), seatOf(other)
		return a ~= nil and b ~= nil and (teams[a] or a) == (teams[b] or b)
	end

	function field.isEnemy(one: Side, other: Side): boolean
		return seatOf(one) ~= nil and seatOf(other) ~= nil and not field.isFriend(one, other)
	end

	-- During a drag, a concealed piece may have no kind that the seat knows.
	local function isUnit(piece: Piece): boolean
		return piece:is("unit") or piece.kind == "" and piece.owner ~= nil
	end

	function field.unitsAt(where: Where): { Piece }
		return lists.filter(map:piecesAt(where), isUnit)
	end

	-- The units on the map: all of them, or those of one seat.
	function field.units(seat: string?): { Piece }
		return lists.filter(game:pieces("unit"), function(unit: Piece): boolean
			return (seat == nil or unit.owner == seat) and field.isOnMap(unit.place)
		end)
	end

	function field.friendsAt(where: Where, side: Side): { Piece }
		return lists.filter(field.unitsAt(where), function(unit: Piece): boolean
			return field.isFriend(unit, side)
		end)
	end

	function field.enemiesAt(where: Where, side: Side): { Piece }
		return lists.filter(field.unitsAt(where), function(unit: Piece): boolean
			return field.isEnemy(unit, side) and unit:isSeenBy(seatOf(side))
		end)
	end

	-- The enemies within that many hexes of a unit, nearest first; by default those next to it.
	function field.enemiesNear(unit: Piece, range: number?): { Piece }
		local found: { Piece } = {}
		for _, hex in map:range(unit.place, range or 1) do
			found = lists.joined(found, field.enemiesAt(hex, unit))
		end
		return found
	end

	-- Whether the terrain lets anything step from a hex into its neighbor, and if not, why.
	-- A caller that has looked up the hexside and the terrain can pass them on.
	function field.isOpen(from: Place, to: Place, known: { { [string]: any } }?): (boolean, string?)
		local side = if known then known[1] else map:hexsideAt(from, to)
		local terrain = if known then known[2] else map:terrainAt(to)
		if side.road then
			return true, nil
		elseif side.impassable then
			return false,
				`{side.name or "The hexside"} cannot be crossed from {field.name(from)} to {field.name(to)}`
		elseif terrain.impassable then
			return false, `{terrain.name or "The terrain"} at {field.name(to)} cannot be entered`
		end
		return true, nil
	end

	local function exerts(unit: Piece): boolean
		return zones ~= nil and (zones.exerts == nil or unit.kind == "" or zones.exerts(unit))
	end

	-- The enemy units whose zones of control reach a hex.
	function field.threats(where: Where, side: Side): { Piece }
		local found: { Piece } = {}
		for _, near in if zones then map:neighbors(where) else {} do
			local enemies = lists.filter(field.enemiesAt(near, side), exerts)
			if #enemies > 0 and field.isOpen(near, map:range(where, 0)[1]) then
				found = lists.joined(found, enemies)
			end
		end
		return found
	end

	function field.inZone(where: Where, side: Side): boolean
		return #field.threats(where, side) > 0
	end

	local function size(unit: Piece): number
		return if given.size then options.measure(unit, given.size) else 1
	end

	-- Whether these units may be in one hex, and if not, why.
	function field.fits(units: { Piece }): (boolean, string?)
		local limit = given.stacking
		local total = if limit then lists.sum(units, size) else 0
		if not limit or total <= limit then
			return true, nil
		end
		local what = if given.size then "stacking point" else "unit"
		return false,
			`A hex holds {limit} {what}{if limit == 1 then "" else "s"} at most, and that would be {total}`
	end

	-- Whether these units may join their friends in a hex, and if not, why.
	function field.hasRoom(where: Where, units: { Piece }): (boolean, string?)
		local there = lists.filter(
			units[1] and field.friendsAt(where, units[1]) or {},
			function(unit: Piece): boolean
				return not table.find(units, unit)
			end
		)
		return field.fits(lists.joined(there, units))
	end

	-- Whether a retreat or a supply line may pass a hex. A friend there cancels an enemy's zone.
	function field.isSafe(from: Place, to: Place, side: Side): boolean
		return field.isOpen(from, to)
			and #field.enemiesAt(to, side) == 0
			and (#field.friendsAt(to, side) > 0 or not field.inZone(to, side))
	end

	-- Searches outwards over safe hexes, to a depth of `steps`, until `visit` returns true.
	function field.spread(start: Place, side: Side, steps: number, visit: (way: { Place }) -> boolean)
		local ways: { { Place } }, seen = { { start } }, { [field.name(start)] = true }
		for _, way in ways do
			local last = way[#way]
			if visit(way) then
				return
			end
			for _, hex in if #way <= steps then map:neighbors(last) else {} do
				if not seen[field.name(hex)] and field.isSafe(last, hex, side) then
					seen[field.name(hex)] = true
					table.insert(ways, lists.joined(way, { hex :: Place }))
				end
			end
		end
	end

	return field
end

export type Field = typeof(new(nil :: any))

return { new = new }
