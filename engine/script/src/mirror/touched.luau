--!strict
-- Finds what a script has changed in the tables of a state, by comparing each with a copy of it.
-- This runs after every step, and is many times faster here than through the host.

type Entries = { [any]: any }
type Comparer = (Entries, Entries) -> { any }?

-- For each table, its copy and how many entries that has.
local copies: { [Entries]: Entries }, counts: { [Entries]: number }, compare: Comparer = ...

-- From this many entries on, it pays to ask the host which keys to look at.
local LARGE = 32

-- Gives nil for no change, true if anything may have changed, or else the same by key.
local function touched(shown: Entries): any
	if getmetatable(shown :: any) ~= nil then
		return true
	end
	local copy, left = copies[shown], counts[shown]
	local keys: Entries? = nil
	local suspects = left >= LARGE and compare(shown, copy)
	if suspects then
		for _, key in suspects do
			local change = not rawequal(copy[key], shown[key]) or touched(shown[key])
			if change then
				local all: Entries = keys or {}
				keys, all[key] = all, change
			end
		end
		return keys
	end
	for key, value in next, shown do
		local was = copy[key]
		local change = not rawequal(was, value) or type(value) == "table" and touched(value)
		if change then
			local all: Entries = keys or {}
			keys, all[key] = all, change
		end
		if was ~= nil then
			left -= 1
		end
	end
	if left > 0 then
		local all: Entries = keys or {}
		for key in next, copy do
			if shown[key] == nil then
				all[key] = true
			end
		end
		return all
	end
	return keys
end

return touched
