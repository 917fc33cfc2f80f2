//! Whatever a rule does to the tables of a state is kept, saved and undone exactly.

use crate::support::folder::Folder;

/// The rule writes down what it has made of the state, for the fixture to compare.
const MODULE: &str = r#"
-- Large tables are compared in another way.
local large = { named = {}, numbered = {}, list = table.create(40, 1) }
for n = 1, 40 do large.named[`n{n}`], large.numbered[n * 3] = n, if n % 9 == 0 then { n } else n end
local s = state("s", { list = { 1, 2, 3 }, map = { a = { b = 1 } }, text = string.rep("é", 60), large = large })
local made = state("made", { text = "" })
local spell = require("spell")

local function value(depth)
    local kind = math.random(if depth > 0 then 5 else 2)
    if kind <= 2 then return ({ math.random(9), string.rep("ab", math.random(50)) })[kind] end
    return ({ {}, { value(depth - 1), value(depth - 1) }, { x = value(depth - 1), [7] = true } })[kind - 2]
end

local function anyTable(within, depth)
    local inner = {}
    for _, key in spell.keys(within) do
        table.insert(inner, if type(within[key]) == "table" then within[key] else nil)
    end
    if #inner == 0 or depth == 0 or math.random(4) == 1 then return within end
    return anyTable(inner[math.random(#inner)], depth - 1)
end

local function change()
    local t, kind = anyTable(s, 3), math.random(9)
    local keys = spell.keys(t)
    local key = keys[math.random(#keys + 1)] or "new"
    if kind == 1 then table.insert(t, value(2))
    elseif kind == 2 then table.insert(t, 1, value(1))
    elseif kind == 3 then table.remove(t, 1)
    elseif kind == 4 then t[key] = nil
    elseif kind == 5 then t[key] = value(2)
    elseif kind == 6 then t[`k{math.random(5)}`] = value(1)
    elseif kind == 7 and type(t[key]) == "string" then t[key] ..= "è"
    elseif kind == 8 and keys[1] then t[key], t[keys[1]] = t[keys[1]], t[key]
    elseif kind == 9 then setmetatable(t, {}) end
end

action("change", { run = function()
    assert(made.text == "" or made.text == spell.out(s), "the rule finds another state than it left")
    for _ = 1, math.random(4) do change() end
    if math.random(5) == 1 then
        game:ask(nil, "Go on?", { "Yes" })
        change()
    end
    made.text = spell.out(s)
end })
action("fail", { run = function() change(); change(); error("no") end })
"#;

const SPELL: &str = r#"
local spell = {}
function spell.keys(t)
    local keys = {}
    for key in t do table.insert(keys, key) end
    table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
    return keys
end
function spell.out(t)
    if type(t) ~= "table" then return tostring(t) end
    local parts = {}
    for _, key in spell.keys(t) do table.insert(parts, `{key}={spell.out(t[key])}`) end
    return `({table.concat(parts, ",")})`
end
return spell
"#;

#[test]
fn any_change_to_a_state_is_kept_saved_and_undone() {
    let module = Folder::new(MODULE);
    module.write("spell.luau", SPELL).passes(&format!(
        r#"local spell = (function() {SPELL} end)()
        for seed = 1, 12 do
            t:start(nil, seed)
            local player, s = t:seat(), game:state("s")
            local past = {{}}
            for step = 1, 60 do
                table.insert(past, spell.out(s))
                assert(not player:press("fail"))
                assert(player:press("change"))
                if player:question() then assert(player:answer(1)) end
                t:equal(spell.out(s), game:state("made").text)
                if step % 20 == 0 then t:save("a.cpsave"); t:load("a.cpsave") end
            end
            assert(past[60] ~= past[30])
            while player:undo() do t:equal(spell.out(s), table.remove(past)) end
            t:equal(#past, 0)
        end"#
    ));
}
