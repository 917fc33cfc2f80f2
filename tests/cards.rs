//! What decks and bags do to their cards, and what is told of a draw that is taken back.

use crate::support::folder::Folder;
use crate::support::game;

const MODULE: &str = "
    module({ seats = { 'red', 'blue' } })
    counter('card', { abstract = true, facings = 4, palette = false, faces = { { color = '#ffffff' }, { color = '#999999' } } })
    for _, name in { 'Ash', 'Elm', 'Oak' } do counter(name, { extends = 'card' }) end
    local stock = deck('stock', { at = { 100, 100 }, cards = { 'Ash', 'Elm', 'Oak' } })
    deck('shelf', { at = { 200, 100 }, resets = false })
    bag('cup', { at = { 300, 100 }, pieces = { { 'Ash', 100 } } })
    piece('askew', { kind = 'Ash', at = { 600, 100 }, face = 2, facing = 1, name = 'Askew' })
    hand('red') hand('blue')
    local d6 = die('d6', { sides = 6 })
    action('turn', { run = function() d6:roll() stock:draw({ 500, 500 }) end })
    action('peek', { run = function() d6:roll() game:log(stock.top.name) game:tell('blue', stock.top.name) end })";

#[test]
fn a_card_comes_out_of_a_deck_as_it_started_unless_the_deck_says_otherwise() {
    Folder::new(MODULE).passes(
        "for pile, expected in { stock = { 1, 0, 2, 1 }, cup = { 1, 0, 2, 1 }, shelf = { 2, 2, 1, 3 } } do
            t:start()
            local card, askew = game:deck('stock'):draw({ 500, 500 }), game:piece('askew')
            for _, piece in { card, askew } do
                piece:flip() piece:rotate(2) piece:moveTo(game:deck(pile)) piece:moveTo({ 500, 500 })
            end
            t:equal({ card.face, card.facing, askew.face, askew.facing }, expected)
        end",
    );
}

#[test]
fn a_piece_that_is_put_in_a_large_bag_is_as_likely_to_be_anywhere() {
    Folder::new(MODULE).passes(
        "local cup, tenths, same = game:deck('cup'), table.create(10, 0), 0
        for _ = 1, 1000 do
            local piece = cup:draw({ 500, 500 })
            local next = cup.top
            piece:moveTo(cup)
            local tenth = (table.find(cup:cards(), piece) + 9) // 10
            tenths[tenth] += 1
            same += if cup.top == next then 1 else 0
        end
        t:equal(cup.count, 100)
        assert(math.min(table.unpack(tenths)) > 65 and math.max(table.unpack(tenths)) < 140, table.concat(tenths, ' '))
        assert(same < 30, same)",
    );
}

#[test]
fn a_step_that_is_taken_back_names_no_card_to_those_who_may_not_have_seen_it() {
    Folder::new(MODULE).passes(
        "local red, blue = t:seat('red'), t:seat('blue')
        for told, step in {
            ['Stock → Blue'] = function() return red:choose(game:deck('stock'), 'deal', 1) end,
            ['Turn; d6 rolls'] = function() return red:press('turn') end,
            ['Peek; d6 rolls'] = function() return red:press('peek') end,
            ['a step'] = function() return red:drag(game:deck('stock'), { 500, 500 }) end,
        } do
            t:start()
            assert(step() and red:undo())
            assert(red:log()[1]:find('Oak'), red:log()[1])
            for _, reader in { blue, t:observer(), t:seat() } do
                local line, view = reader:log()[1], reader:view()
                assert(line:find('red takes back: ') and line:find(told), line)
                assert(not view:find('Oak') and not view:find('Elm'), view)
            end
        end",
    );
}

#[test]
fn a_deck_that_lists_no_cards_is_as_large_as_the_first_piece_that_starts_in_it() {
    let module = game::module(
        "counter('card', { faces = { { color = 'red' } }, size = { 90, 126 } })
        counter('chit', { faces = { { color = 'red' } }, size = { 30, 30 } })
        deck('cup', { at = { 100, 100 }, cards = { 'chit' } })
        deck('stock', { at = { 300, 100 } })
        piece('b', { kind = 'card', at = 'stock' })
        piece('a', { kind = 'chit', at = 'stock' })",
    );
    assert_eq!(module.definitions().deck("stock").unwrap().size.to_array(), [90.0, 126.0]);
}
