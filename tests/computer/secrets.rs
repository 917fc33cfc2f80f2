//! The computer knows no more than its seat, and no less.

use std::path::Path;

use super::{SEATS, simulate};
use crate::support::folder::Folder;
use crate::support::program::Run;

/// Each game, the computer's seat, Luau that plays up to its turn, and Luau that changes a secret by `n`.
const GAMES: [(&str, &str, &str, &str); 5] = [
    (
        "harrow-ford",
        "red",
        "t:start('bridgehead') game:piece('red-guards-1'):moveTo('1106') assert(t:seat('red'):press('endPhase'))
        for _, id in { 'blue-foot-3', 'blue-foot-5' } do game:piece(id).concealed = true end",
        "local a, b = game:piece('blue-guns-2'), game:piece('blue-horse-1')
        a.concealed, b.concealed = true, true
        a.face, b.stats.strength = n, 3 * n
        for _, id in { 'blue-foot-3', 'blue-foot-5' } do game:piece(id).stats.strength = if n == 1 then 0 else 40 end",
    ),
    (
        "salt-roads",
        "teal",
        "assert(t:seat('amber'):press('stay'))",
        "local hand, deck = game:hand('amber'), game:deck('goods')
        local card
        for _, own in deck:cards() do card = if own:is(if n == 1 then 'pepper' else 'salt') then own else card end
        hand:cards()[1]:moveTo(deck) card:moveTo(hand)
        for _ = 1, n do deck:shuffle() end
        assert(t:seat('amber'):drag(card, 'Brinemouth'))",
    ),
    ("lantern-hill", "red", "", "t:start(nil, n)"),
    (
        "skerry-sound",
        "red",
        "game:piece('red'):moveTo('H6')",
        "game:piece('amber'):moveTo(if n == 1 then 'J6' else 'Q9')",
    ),
    (
        "tallow-crypt",
        "party",
        "",
        "game:piece('guard'):moveTo(if n == 1 then '0208' else '0306')
        game:state('contents')['0405'] = if n == 1 then 'key' else 'candle'",
    ),
];

#[test]
fn in_each_bundled_game_it_makes_the_same_move_whatever_the_secrets_and_the_dice_to_come() {
    for (game, seat, opening, secret) in GAMES {
        let fixture = format!(
            "fixture('twins', function(t)
                local function move(n, seed)
                    t:start() {opening}
                    {secret}
                    local own = t:seat('{seat}')
                    if '{game}' == 'harrow-ford' then t:nextRolls(if n == 1 then 1 else 6) end
                    local read = #own:log()
                    assert(own:computerStep({{ effort = 120, seed = seed }}))
                    local seen = own:log()[read + 1] or ''
                    for _, piece in game:pieces() do
                        seen ..= if piece.owner == '{seat}' and piece.stats.steps then piece.place.label else ''
                    end
                    return assert(seen ~= '' and seen)
                end
                for seed = 1, 4 do t:equal(move(1, seed), move(2, seed)) end
            end)"
        );
        let folder = Folder::new("");
        folder.write("twins.luau", fixture);
        let module = Path::new(env!("CARGO_MANIFEST_DIR")).join("modules").join(game);
        let run = Run::new(&folder.top(), &["test", module.to_str().unwrap(), "twins.luau"]);
        assert_eq!(run.succeeds().summary(), "1 passed, 0 failed", "{game}");
    }
}

/// Blue wins by naming the side of a coin. Each is how the coin is kept, and what would show it to Blue.
const COINS: [(&str, &str); 14] = [
    (
        "local coin = state('coin', { side = 1 }) local function side() return coin.side end
        on.started(function() coin.side = math.random(2) show(coin.side) game:endPhase() end)",
        "game:log(`It is {side}`)",
    ),
    (
        "local coin = state('coin', { side = 1, copy = 1 }) local function side() return coin.copy end
        button('toss', 'red', function() if coin.copy == 1 and not coin.done then coin.side, coin.done = math.random(2), true show(coin.side)
            else coin.copy = coin.side game:endPhase() end end)",
        "game:tell('blue', `It is {side}`)",
    ),
    (
        "local coin = state('coin', { side = 1 }) local function side() return coin.side end
        button('set', 'red', function() coin.side = game:askNumber('red', 'Which?', { min = 1, max = 2 }) show(coin.side) game:endPhase() end)",
        "game:log(if side == 1 then 'Heads' else 'Tails')",
    ),
    (
        "local function side() end
        button('set', 'red', function()
            local _, own = game:ask('red', 'Which?', { 'a', 'b' }) show(own)
            local _, guess = game:ask('blue', 'Which?', { 'a', 'b' })
            game:finish('Over', if own == guess then 'blue' else 'red')
        end)",
        "game:log(`It is {side}`)",
    ),
    (
        "for n = 1, 2 do counter(`c{n}`, { faces = { { color = 'red' } }, stats = { side = n } }) end
        local pile = deck('pile', { at = { 50, 50 }, cards = { 'c1', 'c2' }, shuffle = true })
        local function side() return pile.top.stats.side end
        on.started(function() show(side()) game:endPhase() end)",
        "game:deck('pile'):cards()[1]:moveTo({ 200, 200 })
        for _, card in game:pieces() do card.concealed = false end",
    ),
    (
        "counter('c', { faces = { { color = 'red' } }, invisible = true, owner = 'red' }) piece('c', { kind = 'c', at = { 10, 10 } })
        local function side() return game:piece('c').place.x / 100 end
        on.started(function() game:piece('c'):moveTo({ 100 * math.random(2), 50 }) show() game:endPhase() end)",
        "game:piece('c').invisible = false",
    ),
    (
        "counter('c', { faces = { { color = 'red' } }, masked = true, owner = 'red', stats = { side = 1 } }) piece('c', { kind = 'c', at = { 10, 10 } })
        local function side() return game:piece('c').stats.side end
        on.started(function() game:piece('c').stats.side = math.random(2) show() game:endPhase() end)",
        "game:piece('c').concealed = false",
    ),
    (
        "local coin, d2 = state('coin', {}), die('d2', { sides = 2, button = false })
        local function side() return coin.side or d2:roll() end
        on.started(function() show() game:endPhase() end)",
        "game:state('coin').side = game:die('d2'):roll()",
    ),
    // A state that is worked out from a hidden piece.
    (
        "for n = 1, 2 do counter(`c{n}`, { faces = { { color = 'red' } }, stats = { side = n } }) end
        local pile = deck('pile', { at = { 50, 50 }, cards = { 'c1', 'c2' }, shuffle = true })
        local coin = state('coin', { side = 1 }) local function side() return coin.side end
        button('peek', 'red', function() coin.side = pile.top.stats.side show(coin.side) game:endPhase() end)",
        "game:log(`It is {side}`)",
    ),
    // The log has both sides of the coin as words, and no run can match it.
    (
        "local coin = state('coin', { side = 0 }) local function side() return coin.side end
        button('toss', 'red', function()
            coin.side = math.random(2) game:log(`Round 1 of 2, wind {math.random(1000)}`) show(coin.side) game:endPhase()
        end)",
        "game:log(if side == 1 then 'Heads' else 'Tails')",
    ),
    (
        "local coin = state('coin', { side = 0 }) local function side() return coin.side end
        button('set', 'red', function()
            coin.side = game:askNumber('red', 'Which?', { min = 1, max = 2 })
            game:log(`Wind {math.random(1000)}`) show(coin.side) game:endPhase()
        end)",
        "game:log(`It is {side}`)",
    ),
    // One of too many values to hit upon.
    (
        "local coin = state('coin', { number = 0 }) local function side() return coin.number % 2 + 1 end
        button('toss', 'red', function() coin.number = math.random(100000) show(coin.number) game:endPhase() end)",
        "game:log(`It is {side}.`)",
    ),
    // The log does not say which action of a concealed piece is used.
    (
        "local coin = state('coin', { side = 1 }) local function side() return coin.side end
        counter('c', { faces = { { color = 'red' } }, masked = true, owner = 'red' }) piece('c', { kind = 'c', at = { 10, 10 } })
        for n = 1, 2 do
            action(`set{n}`, { kind = 'c', when = function() return game.activeSeat == 'red' end,
                run = function() coin.side = n show(n) game:endPhase() end })
        end",
        "game:log(`It is {side}`)",
    ),
    // Nor where an invisible piece is dragged to.
    (
        "local coin = state('coin', { side = 1 }) local function side() return coin.side end
        local map = board('map', { size = { 300, 100 } }) map:squareGrid(100, 100, 50, 50)
        counter('c', { faces = { { color = 'red' } }, invisible = true, owner = 'red' }) piece('c', { kind = 'c', at = { 150, 50 } })
        allow.move(function() return game.activeSeat == 'red', 'Wait' end)
        on.moved(function(move) coin.side = if move.to.x < 150 then 1 else 2 show(coin.side) game:endPhase() end)",
        "game:log(`It is {side}`)",
    ),
];

#[test]
fn it_names_a_coin_that_it_has_been_shown_and_only_guesses_at_one_that_it_has_not() {
    for (coin, showing) in COINS {
        let wins = |showing: &str| {
            let module = Folder::new(format!(
                "{SEATS} local function show(side) {showing} end {coin}
                for n = 1, 2 do
                    button(`name{{n}}`, 'blue', function() game:finish('Over', if side() == n then 'blue' else 'red') end)
                end"
            ));
            simulate(&module, "--games 30 --effort 60")["wins"]["blue"].as_u64().unwrap()
        };
        assert_eq!(wins(showing), 30, "{coin}");
        assert!((6..=24).contains(&wins("")), "{coin}");
    }
}

#[test]
fn it_does_not_read_a_sealed_answer() {
    let module = Folder::new(format!(
        "{SEATS} button('play', 'red', function()
            local picks = game:askAll({{ 'red', 'blue' }}, function(seat) return (game:ask(seat, 'Which?', {{ 'a', 'b' }})) end)
            game:finish('Over', if picks.red == picks.blue then 'blue' else 'red')
        end)"
    ));
    let wins = simulate(&module, "--games 30 --effort 60")["wins"]["blue"].as_u64().unwrap();
    assert!((6..=24).contains(&wins), "{wins}");
}
