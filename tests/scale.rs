//! Costs follow what is done and not the size of the game, and nothing leaks. They are counted in
//! allocations, which unlike time are the same on every run.

use allocation_counter::{AllocationInfo, measure};
use counterpoint_base::Seat;
use counterpoint_game::saves::Seating;
use counterpoint_protocol::{Intent, Target};
use counterpoint_script::Session;

use crate::support::campaign::choose;
use crate::support::crowd::{Crowd, Sitting};
use crate::support::game::module;
use crate::support::guest::Guest;

/// Fails if `large` took more than `factor` times the allocations or the bytes of `small`.
#[track_caller]
fn assert_within(factor: f64, small: AllocationInfo, large: AllocationInfo, what: &str) {
    let pairs = [(small.count_total, large.count_total), (small.bytes_total, large.bytes_total)];
    for (small, large) in pairs {
        assert!(small > 0 && large as f64 <= small as f64 * factor, "{what}: {small} -> {large}");
    }
}

/// The costs of drops, undos and doors, once the caches are warm.
fn steps(table: &mut Sitting) -> [(&'static str, AllocationInfo); 3] {
    let mut round = || {
        let drops = measure(|| (0..16).for_each(|_| table.play(&table.drop())));
        let undos = measure(|| (0..16).for_each(|_| table.play(&Intent::Undo)));
        let doors = measure(|| (0..16).for_each(|_| table.play(&table.door())));
        [("drop", drops), ("undo", undos), ("door", doors)]
    };
    round();
    round()
}

#[test]
fn a_drop_an_undo_and_a_door_cost_the_same_among_ten_times_the_pieces_walls_and_areas() {
    for fog in [false, true] {
        let small = Crowd { fog, areas: 50, ..Crowd::SMALL };
        let large = Crowd { pieces: 5_000, walls: 1_000, areas: 500, fog };
        let [small, large] = [small, large].map(|crowd| steps(&mut crowd.sit()));
        for ((what, small), (_, large)) in small.into_iter().zip(large) {
            // The smallest trees, such as that of five eyes, are searched with no allocation.
            assert_within(if fog { 2.0 } else { 1.5 }, small, large, &format!("{what}, fog {fog}"));
        }
    }
}

#[test]
fn they_cost_the_same_after_a_long_history() {
    let mut table = Crowd::SMALL.sit();
    let [short, long] = [1_104, 2_008].map(|count| {
        (0..count).for_each(|_| table.session.submit(&Seat::Solitaire, &table.drop()).unwrap());
        table.show();
        steps(&mut table)
    });
    for ((what, short), (_, long)) in short.into_iter().zip(long) {
        assert_within(1.2, short, long, what);
    }
}

#[test]
fn a_step_that_runs_no_rule_costs_nothing_for_the_size_of_the_state() {
    let [small, large] = [10, 5_000].map(|size| {
        let mut table = Crowd::SMALL.sit();
        let state = format!("state('all', {{ list = table.create({size}, 'x') }})");
        table.session.reload(module(&(Crowd::SMALL.source() + &state)));
        steps(&mut table)
    });
    for ((what, small), (_, large)) in small.into_iter().zip(large) {
        assert_within(1.2, small, large, what);
    }
}

#[test]
fn writing_one_value_of_a_state_allocates_no_more_among_a_hundred_times_the_values() {
    let [small, large] = [50, 5_000].map(|size| {
        let mut table = Crowd::SMALL.sit();
        table.session.reload(module(&format!(
            "{} local large = {{}} for n = 1, {size} do large[`k{{n}}`] = n end
            local all = state('all', {{ large = large }})
            action('write', {{ run = function() all.large.k1 += 1 end }})",
            Crowd::SMALL.brief_source()
        )));
        let mut write = || table.play(&choose(Target::Table, "write"));
        write();
        measure(write)
    });
    assert_within(1.5, small, large, "write");
}

#[test]
fn an_edit_lays_out_only_the_pieces_that_it_touches() {
    let [small, large] = [500, 5_000].map(|pieces| {
        let crowd = Crowd { pieces, ..Crowd::SMALL };
        let with = |color: &str| {
            let kind = format!("counter('new', {{ faces = {{ {{ color = '{color}' }} }} }})");
            module(&format!("{} piece('new', {{ kind = {kind}, at = '0101' }})", crowd.source()))
        };
        let (mut session, edited) = (Session::new(with("red"), 0, None).unwrap(), with("blue"));
        let mut guest = Guest::at(&session, &Seat::Solitaire);
        measure(|| {
            session.reload(edited);
            assert!(!guest.catch_up(&session).is_empty());
        })
    });
    assert_within(1.2, small, large, "edit");
}

#[test]
fn a_long_games_save_is_small_and_opens_whole_even_after_an_undo_into_its_early_steps() {
    let mut table = Crowd::SMALL.sit();
    let play =
        |table: &mut Sitting, count: usize| (0..count).for_each(|_| table.play(&table.drop()));
    let saved = |table: &Sitting| table.session.game().save(&Seating::default());
    play(&mut table, 200);
    let short = saved(&table).len();
    play(&mut table, 1_800);
    assert!(saved(&table).len() < 2 * short, "{short} -> {} bytes", saved(&table).len());
    for undone in [0, 701] {
        (0..undone).for_each(|_| table.session.submit(&Seat::Solitaire, &Intent::Undo).unwrap());
        table.play(&table.door());
        let (save, mut other) = (saved(&table), Crowd::SMALL.sit());
        other.session.load("game.cpsave", &save).unwrap();
        assert_eq!(saved(&other), save);
        let mut count = 0;
        while other.session.submit(&Seat::Solitaire, &Intent::Undo).is_ok() {
            count += 1;
        }
        assert_eq!(count, if undone == 0 { 2_001 } else { 1_301 });
        assert_eq!(other.session.game().hash(), Crowd::SMALL.sit().session.game().hash());
    }
}

#[test]
fn adding_an_instance_costs_the_same_among_ten_times_the_pieces() {
    let [small, large] = [500, 5_000].map(|pieces| {
        let mut table = Crowd { pieces, ..Crowd::SMALL }.sit();
        let board = table.controller.board().clone();
        measure(|| {
            let id = "copy".into();
            table
                .session
                .game_mut()
                .step(|game| game.add_instance(&board, &id, None, None))
                .unwrap();
            table.show();
        })
    });
    assert_within(1.2, small, large, "instance");
}

/// The costs of starting a game, playing that many steps, saving, loading and reloading it.
fn whole_game(crowd: Crowd, steps: usize) -> [(&'static str, AllocationInfo); 5] {
    let (mut table, mut save) = (None, Vec::new());
    let start = measure(|| table = Some(crowd.sit()));
    let table = &mut table.unwrap();
    let step = |session: &mut Session, intent| session.submit(&Seat::Solitaire, &intent).unwrap();
    let play = measure(|| {
        for _ in 0..steps {
            let intent = table.drop();
            step(&mut table.session, intent);
        }
    });
    let saving = measure(|| save = table.session.game().save(&Seating::default()));
    let load = measure(|| {
        table.session.load("game.cpsave", &save).unwrap();
        table.show();
    });
    let reload = measure(|| {
        table.session.reload(module(&crowd.source()));
        table.show();
    });
    [("start", start), ("play", play), ("save", saving), ("load", load), ("reload", reload)]
}

#[test]
fn ten_times_the_game_costs_about_ten_times_as_much() {
    let small = whole_game(Crowd { pieces: 300, walls: 100, areas: 30, fog: true }, 30);
    let large = whole_game(Crowd { pieces: 3_000, walls: 1_000, areas: 300, fog: true }, 300);
    for ((what, small), (_, large)) in small.into_iter().zip(large) {
        // Buffers grow by doubling, and only the smallest trees are searched with no allocation.
        assert_within(if what == "play" { 20.0 } else { 13.0 }, small, large, what);
    }
}

/// The bytes that stay in use after `count` more runs of `work`, once it has run that often.
fn kept(count: usize, mut work: impl FnMut()) -> i64 {
    (0..count).for_each(|_| work());
    measure(|| (0..count).for_each(|_| work())).bytes_current
}

#[test]
fn reloads_leak_nothing() {
    let crowd = Crowd { pieces: 60, walls: 20, areas: 3, fog: true };
    let (mut table, source) = (crowd.sit(), crowd.brief_source());
    table.play(&table.drop());
    let mut edits = 0;
    let bytes = kept(50, || {
        edits += 1;
        let edited = source.replace("#c03030", &format!("#{edits:06x}"));
        table.session.reload(module(&edited));
        table.controller.set_view(table.session.view(&Seat::Solitaire));
    });
    assert!(bytes < 400, "50 reloads kept {bytes} bytes");
}

#[test]
fn steps_that_are_undone_leak_nothing_and_the_others_cost_little() {
    let mut table = Crowd::SMALL.sit();
    let bytes = kept(5_000, || {
        for intent in [table.drop(), table.door(), Intent::Undo, Intent::Undo] {
            table.play(&intent);
        }
    });
    // Luau's garbage comes and goes.
    assert!(bytes < 600_000, "20,000 steps and undos kept {bytes} bytes");
    let each = kept(512, || table.play(&table.drop())) / 512;
    assert!((100..5_000).contains(&each), "a step keeps {each} bytes");
}

/// The cost of a game in which the action "go" is pressed, and the size of its save.
fn pressed(source: &str, times: usize) -> (AllocationInfo, usize) {
    let mut session = Session::new(module(source), 1, None).unwrap();
    let go = crate::support::campaign::choose(Target::Table, "go");
    let cost = measure(|| (0..times).for_each(|_| session.submit(&Seat::Solitaire, &go).unwrap()));
    (cost, session.game().save(&Seating::default()).len())
}

#[test]
fn a_state_that_grows_at_each_step_costs_by_the_steps() {
    for change in [
        "table.insert(s.list, { turn = #s.list })",
        "table.insert(s.players[2].list, 'move')",
        "table.insert(s.list, 1, #s.list)",
        "s.list[#s.list + 1], s.list[1] = 1, #s.list",
        "s.sparse[2 * s.n] = true",
        "s.text ..= 'and then '",
    ] {
        let source = format!(
            "local s = state('s', {{ n = 0, list = {{}}, sparse = {{}}, text = '', players = {{ {{}}, {{ list = {{}} }} }} }})
            action('go', {{ run = function() s.n += 1 {change} end }})"
        );
        let [(few, small), (many, large)] = [40, 400].map(|times| pressed(&source, times));
        assert!(large <= 12 * small, "{change}: saves of {small} and {large} bytes");
        assert!(many.bytes_current <= 400 * 4_000, "{change}: {many:?}");
        // To put an item first, Luau itself moves all the others. A table with gaps is read whole.
        let is_local = !change.contains("list, 1,") && !change.contains("sparse");
        assert!(
            !is_local || many.count_total <= 15 * few.count_total,
            "{change}: {few:?} -> {many:?}"
        );
    }
}

#[test]
fn drawing_and_returning_cost_by_the_pieces_that_move() {
    let game = |count: usize, body: &str| {
        let source = format!(
            "module({{ seats = {{ 'red' }} }})
            counter('chit', {{ faces = {{ {{ color = '#c03030' }} }} }})
            local cup, mine = bag('cup', {{ at = {{ 99, 99 }}, pieces = {{ {{ 'chit', {count} }} }} }}), hand('red')
            action('go', {{ run = function() {body} end }})"
        );
        let (cost, size) = pressed(&source, 5);
        (cost, size - pressed(&source, 0).1)
    };
    let [small, large] = [200, 2_000].map(|count| game(count, "cup:draw(mine):moveTo(cup)"));
    assert_within(1.3, small.0, large.0, "one draw and return");
    assert!(large.1 < small.1 * 3 / 2, "{} -> {} bytes of history", small.1, large.1);
    let all = "while cup.count > 0 do cup.top:moveTo(mine) end for _, it in mine:cards() do it:moveTo(cup) end";
    let [small, large] = [100, 1_000].map(|count| game(count, all));
    assert_within(10.0, small.0, large.0, "every piece out and back");
}
