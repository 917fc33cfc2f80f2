//! Traits, cards, movement, rules, walls, fog and updates, each by the fixtures of a module in `luau`.

use std::fs;
use std::path::Path;

use crate::support::folder::Folder;

fn passes(name: &str) {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/luau").join(name);
    let module = Folder::new(fs::read(source.join("module.luau")).unwrap());
    module.write("checks.luau", include_str!("luau/checks.luau"));
    for entry in fs::read_dir(source.join("fixtures")).unwrap().map(Result::unwrap) {
        let name = format!("fixtures/{}", entry.file_name().display());
        module.write(&name, fs::read(entry.path()).unwrap());
    }
    module.run(&["test", "."]).succeeds();
}

#[test]
fn counters_have_the_commands_and_secrets_of_their_traits() {
    passes("traits");
}

#[test]
fn decks_bags_hands_and_dice_work() {
    passes("cards");
}

#[test]
fn movement_follows_terrain() {
    passes("movement");
}

#[test]
fn furniture_columns_and_paths_follow_the_rules_of_heights() {
    passes("heights");
}

#[test]
fn hooks_phases_and_questions_run_as_steps() {
    passes("rules");
}

#[test]
fn rules_find_compute_perform_and_carry() {
    passes("automation");
}

#[test]
fn games_survive_updates_of_their_module() {
    passes("updates");
}

#[test]
fn players_are_told_what_they_should_be_and_no_more() {
    passes("telling");
}

#[test]
fn walls_and_doors_stop_rays_and_paths() {
    passes("walls");
}

#[test]
fn fog_shows_each_seat_what_its_pieces_see() {
    passes("fog");
}

#[test]
fn counters_put_together_commands_of_their_own() {
    passes("commands");
}

#[test]
fn rules_judge_a_drag_as_a_whole_and_off_the_grid_too() {
    passes("drags");
}

#[test]
fn the_toolbar_offers_what_no_hook_refuses_and_a_broken_hook_hides_nothing() {
    let module = Folder::new(
        "turns({}) die('d6', { sides = 6 })
        local s = state('s', { mood = 'stern' })
        local function judge()
            assert(s.mood ~= 'broken')
            return s.mood == 'kind', 'Not yet'
        end
        allow.endPhase(judge) allow.command(judge)",
    );
    module.passes(
        "local seat = t:seat()
        t:equal(seat:menu(), {})
        t:equal({ seat:press('endPhase') }, { false, 'Not yet' })
        for _, mood in { 'kind', 'broken' } do
            game:state('s').mood = mood
            t:equal(seat:menu(), { 'roll:d6', 'endPhase' })
        end",
    );
}

#[test]
fn seats_are_asked_alone_and_at_once_and_rules_order_their_turns() {
    passes("asking");
}

#[test]
fn stacks_backs_and_stats_show_only_what_their_counters_say() {
    passes("stacks");
}

#[test]
fn the_wargame_library_moves_fights_and_supplies() {
    passes("wargame");
}

#[test]
fn the_wargame_library_takes_a_board_by_its_id_and_keeps_how_units_climb() {
    let source = "module({ seats = { 'red' } })
        board('map'):squareGrid(50, 50, 25, 25):floorPlan('03')
        require('@wargame').new({ board = 'map', unit = { movement = { stepUp = 9 } } }).turns()
        counter('foot', { extends = 'unit', faces = { { color = 'red' } }, stats = { move = 3 } })
        piece('a', { kind = 'foot', at = '0101', owner = 'red' })";
    let (module, climb) = (Folder::new(source), "t:seat('red'):drag('a', '0201')");
    module.passes(&format!("assert({climb})"));
    module.edit("module.luau", "stepUp = 9", "stepUp = 1").passes(&format!("assert(not {climb})"));
}

#[test]
fn a_mistake_in_the_wargame_library_s_options_is_shown_at_the_designer_s_line() {
    let cases = [
        ("wargame.new({ stack = 2 })", "no option \"stack\""),
        ("wargame.new({ zones = { stop = 1 } })", "cannot be a number"),
        ("wargame.new({ board = 1 })", "give a string or handle"),
        ("wargame.new({ unit = { marksMoves = false } })", "always marks"),
        ("wargame.new({ unit = { movement = { allowance = 2 } } })", "no allowance or cost"),
        ("wargame.new():turns({})", "war.turns has no option"),
        (
            "wargame.new().combat({ table = { { 'Die', '2:1', '1:1' }, { 1, '-', '-' } } })",
            "\"1:1\"",
        ),
        ("wargame.new().combat({ table = { { 'Die', '1:1' }, { 1, 'XY' } } })", "\"XY\""),
        ("wargame.new().combat({ table = { { 'Die', '1:1' }, { 1, '-' }, { 3, '-' } } })", "row 3"),
    ];
    for (call, words) in cases {
        let source =
            format!("module({{ seats = {{ 'a' }} }}) local wargame = require('@wargame')\n{call}");
        Folder::new(source).load().fails(&["module.luau:2", words]);
    }
}
