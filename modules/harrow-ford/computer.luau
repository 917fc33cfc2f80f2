--!strict
-- How the computer judges a position. It asks thousands of times a second, so the map is measured once, here.
local map = require("./map")
local objectives = require("./objectives")
local terrain = require("./terrain")

type Army = { [string]: number }

local isRiver: { [string]: boolean } = {}
for _, side in terrain.river do
	isRiver[side[1] .. side[2]], isRiver[side[2] .. side[1]] = true, true
end

-- The hexes that a unit can step to from each hex, and the steps from each objective to each hex.
local around: { [string]: { string } } = {}
local steps: { { [string]: number } } = {}
for i, site in objectives.SITES do
	local found, queue = { [site.hex] = 0 }, { site.hex }
	for _, hex in queue do
		if not around[hex] then
			around[hex] = {}
			for _, near in map:neighbors(hex) do
				if near.label and not isRiver[hex .. near.label] then
					table.insert(around[hex], near.label)
				end
			end
		end
		for _, near in around[hex] do
			if not found[near] then
				found[near] = found[hex] + 1
				table.insert(queue, near)
			end
		end
	end
	steps[i] = found
end

-- What a hex adds to a defense, what each side of it adds, and the hexes within three steps of it.
type Ground = { cover: number, sides: { [string]: number }, isNear: { [string]: boolean } }
local grounds: { [string]: Ground } = cache()

local function measure(hex: string): Ground
	local ground: Ground = { cover = map:terrainAt(hex).cover or 0, sides = {}, isNear = {} }
	for _, first in around[hex] do
		ground.sides[first], ground.isNear[first] = map:hexsideAt(hex, first).cover or 0, true
		for _, second in around[first] do
			ground.isNear[second] = true
			for _, third in around[second] do
				ground.isNear[third] = true
			end
		end
	end
	grounds[hex] = ground
	return ground
end

-- What an attack at those odds can be expected to gain. At even odds it gains nothing.
local function gain(attack: number, defense: number): number
	return math.clamp(attack / defense - 1, 0, 3)
end

-- What a side's position is worth, apart from the strength of its units.
local function standing(seat: string, own: Army, enemy: Army): number
	local total, nearest = 0, { 20, 20, 20 }
	for hex, strength in own do
		local least = 20
		for i, found in steps do
			nearest[i] = math.min(nearest[i], found[hex])
			least = math.min(least, found[hex] + if objectives.holders[i] == seat then 1 else 0)
		end
		total -= 0.7 * (strength + 1) * least
	end
	for i, site in objectives.SITES do
		local garrison = own[site.hex] or 0
		total += (if objectives.holders[i] == seat then 60 else 0) - 3 * nearest[i]
		total += if garrison > 0 then 15 + 2.5 * garrison else 0
	end
	for hex, strength in enemy do
		local ground = grounds[hex] or measure(hex)
		local attack: number, least: number, coming: number = 0, 3, 0
		for from, force in own do
			local side: number? = ground.sides[from]
			if side then
				attack += force
				least = math.min(least, side)
			end
			coming += if ground.isNear[from] then force else 0
		end
		-- The side that is moving attacks from where it stands. The other has yet to bring its units up.
		total += if seat == game.activeSeat
			then 10 * gain(attack, strength + ground.cover + least)
			else 2 * gain(math.min(coming, 20), strength + ground.cover + 1)
	end
	return total
end

computer({
	score = function(seat: string): number
		local own: Army, enemy: Army, lead = {}, {}, 0
		for _, unit in game:pieces("unit") do
			local hex, isOwn = unit.place.label or "", unit.owner == seat
			local strength: number = if unit.face == 1 then unit.stats.strength else unit.stats.reduced
			if around[hex] then
				local army = if isOwn then own else enemy
				army[hex] = (army[hex] or 0) + strength
				lead += (if isOwn then 12 else -12) * (strength + 1)
			end
		end
		return lead
			+ standing(seat, own, enemy)
			- standing(if seat == "red" then "blue" else "red", enemy, own)
	end,
	-- It moves each unit in one drag.
	places = function(unit: Piece): { Place }?
		local isMoving = (game.phase or ""):match("moves") and not unit.moved
		local area = unit.place.area
		return if isMoving and (area == "field" or area:match("reserve")) then nil else {}
	end,
})
