//! A view that has been kept up by differences is the one that would be sent whole, and what is
//! looked up in it by place is what going through all of it finds.

use std::collections::BTreeSet;
use std::collections::HashSet;
use std::fmt::Write;
use std::sync::Arc;

use counterpoint_base::Seat;
use counterpoint_board::boards::Position;
use counterpoint_board::geometry::{Camera, Point, Projection, ScreenPoint, ScreenSize};
use counterpoint_client::{Controller, Figure, IndexedView, Scene, StackView};
use counterpoint_protocol::{Intent, Look, Move, Target, View};
use rand::seq::{IndexedMutRandom, IndexedRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::campaign::{Campaign, SOURCE, any_seat, assert_same, blue, choose, red};
use crate::support::game::module;
use crate::support::guest::Guest;

pub(super) const RUINS: &str = include_str!("../luau/ruins.luau");

fn seats() -> [Seat; 4] {
    [red(), blue(), Seat::Observer, Seat::Solitaire]
}

/// The view's text, and all that is looked up in it.
fn spelled_out(view: &IndexedView) -> String {
    let mut text = view.to_string();
    for stack in view.stacks() {
        for (height, piece) in stack.pieces.iter().enumerate() {
            let (found, at) = view.find(&piece.id).unwrap();
            assert!(std::ptr::eq(found, stack) && at == height, "{} is mislaid", piece.id);
        }
    }
    for board in &view.boards {
        let ids = |stack: &StackView| stack.pieces[0].id.clone();
        let trailed: Vec<_> = view.trailed_stacks(board).map(ids).collect();
        let camera = Camera::new(Point::new(150.0, 150.0), 1.0, ScreenSize::new(150.0, 150.0));
        let near = Scene::still(view, board, camera).figures;
        let near: Vec<_> = near.iter().map(|figure| &figure.piece().id).collect();
        writeln!(text, "trailed {trailed:?}\nnear {near:?}").unwrap();
        for place in board.points(None).unwrap_or_default() {
            let field = view.board_state(board);
            let solids = field.solids(&place).iter().map(|it| (&it.piece, it.bottom, it.top));
            let (solids, sections) = (Vec::from_iter(solids), field.sections(&place));
            writeln!(text, "{solids:?} {sections:?} {:?}", field.light(place.at)).unwrap();
        }
    }
    text
}

/// The same view with its lines and its ranks counted from 0. Those depend on when a client came.
fn renumbered(view: &View) -> View {
    let mut view = view.clone();
    view.status.log = (0i64..).zip(view.status.log.values().cloned()).collect();
    let ranks: BTreeSet<u64> = view.stacks.values().map(|stack| stack.rank).collect();
    for stack in view.stacks.values_mut() {
        Arc::make_mut(stack).rank = ranks.range(..stack.rank).count() as u64;
    }
    view
}

/// Plays at random, and now and then holds a seat's view against that of a copy of the game. Each of
/// the `edits` replaces a text of the module, and is made or taken back at random.
fn views_keep_up(
    source: &str,
    edits: &[(&str, &str)],
    play: impl Fn(&mut Campaign, &mut ChaCha8Rng),
) {
    assert!(edits.iter().all(|(old, _)| source.matches(old).count() == 1));
    for seed in 0..2 {
        let mut are_made = vec![false; edits.len()];
        let (mut game, rng) = (Campaign::of(source, seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let (mut earlier, mut texts) = (Vec::new(), HashSet::new());
        let mut guests = seats().map(|seat| Guest::new(&seat));
        let mut copy = Campaign::of(source, 0);
        for n in 0..200 {
            match rng.random_range(0..80) {
                chance if chance == 0 || chance > 50 && !edits.is_empty() => {
                    are_made.choose_mut(rng).into_iter().for_each(|is_made| *is_made ^= true);
                    let made = edits.iter().zip(&are_made).filter(|(_, is_made)| **is_made);
                    let edited = made
                        .fold(source.to_owned(), |text, ((old, new), _)| text.replace(old, new));
                    game.0.reload(module(&edited));
                    copy = Campaign::of(&edited, 0);
                }
                1 => drop(game.load(&game.save()).unwrap()),
                _ => play(&mut game, rng),
            }
            // So each seat falls behind by a different number of steps.
            let guest = &mut guests[rng.random_range(0..4)];
            guest.catch_up(&game.0);
            let (seat, save) = (guest.feed.seat().clone(), game.save());
            let (view, when) =
                (guest.replica.view().clone(), format!("seed {seed}, step {n}, {seat}"));
            copy.load(&save).unwrap();
            assert!(copy.save() == save, "{when}: a save has kept stale text");
            let (text, whole, game) =
                (spelled_out(&view), Guest::at(&copy.0, &seat), game.0.game());
            assert_same(&text, &spelled_out(whole.replica.view()), &when);
            assert!(guest.view == *guest.feed.view(), "{when}: the host and the client disagree");
            let [kept, sent] = [&guest.view, &whole.view].map(renumbered);
            if kept != sent {
                assert_same(&format!("{kept:#?}"), &format!("{sent:#?}"), &when);
                panic!("{when}: the views differ");
            }
            for piece in
                game.pieces().into_iter().filter(|piece| game.handle(&seat, piece).is_none())
            {
                let memory = game.meant(&seat, &piece.id).ok();
                let found = view.find(&piece.id).map(|(stack, _)| stack.position.key());
                assert_eq!(found, memory.map(|it| it.position.key()), "{when}: {}", piece.id);
            }
            earlier.extend((n % 20 == 0).then(|| (view, text.clone())));
            texts.insert(text);
        }
        assert!(texts.len() > 60, "seed {seed} had only {} views", texts.len());
        for (view, text) in earlier {
            assert_same(&spelled_out(&view), &text, "a view has changed since it was given");
        }
    }
}

#[test]
fn views_keep_up_with_decks_secrets_and_questions() {
    views_keep_up(SOURCE, &[], stumble);
}

fn stumble(game: &mut Campaign, rng: &mut ChaCha8Rng) {
    drop(game.stumble(&any_seat(rng), rng));
}

/// So many pieces that no edit touches, that the others are laid out one by one.
const BYSTANDERS: &str = "counter('stone', { faces = { { color = 'gray' } }, fixed = true })
    for n = 1, 60 do piece(`stone{n}`, { kind = 'stone', at = { 10, 10 } }) end -- last\n";

#[test]
fn views_keep_up_with_edits_to_counters_backs_stats_and_pieces() {
    let edits = [
        (r#"counter("token", { faces = { A, B }"#, r#"counter("token", { faces = { B }"#),
        ("value = 2, min = 0, max = 3", "value = 1, min = 1, max = 1"),
        ("stats = { steps = 1 }", "stats = { steps = 2 }"),
        ("label = true,", "label = true, topOnly = true, layer = 1,"),
        (r#"facings = "free","#, r#"facings = "free", back = A, backTurns = true,"#),
        ("quiet = true, stacks = false", "back = A"),
        (r#"piece("flag", { kind = "token", at = "0203" })"#, ""),
        (r#"at = "0402""#, r#"at = "0403""#),
        ("-- last", "piece('late', { kind = 'tank', at = '0202', angle = 30, owner = 'blue' })"),
        (r#"at = "0703", faceUp = true"#, r#"at = "0703""#),
        (r#"private = "red""#, r#"private = "blue""#),
    ];
    views_keep_up(&format!("{SOURCE}{BYSTANDERS}"), &edits, stumble);
}

#[test]
fn views_keep_up_with_edits_to_furniture_walls_and_fog() {
    let source = RUINS.replace("sight = 180, ", "").replace(r#"map:instance("cellar")"#, "return");
    let edits = [
        ("height = 2", "height = 3"),
        (", surface = { height = 1 }", ""),
        ("upright = true", "surface = { height = 1 }"),
        ("n <= 12", "n <= 9"),
        ("-- last", "piece('late', { kind = 'block', at = { 225, 225 } })"),
        ("trail = true", "sight = 180"),
    ];
    views_keep_up(&(source + BYSTANDERS), &edits, roam);
}

fn roam(game: &mut Campaign, rng: &mut ChaCha8Rng) {
    let seat = seats()[[0, 1, 3, 3][rng.random_range(0..4)]].clone();
    drop(game.0.submit(&seat, &in_the_ruins(game, &seat, rng)));
}

/// Something that a seat might try there.
pub(super) fn in_the_ruins(game: &Campaign, seat: &Seat, rng: &mut ChaCha8Rng) -> Intent {
    let board = game.0.game().definitions().boards.choose(rng).unwrap().clone();
    let pieces: Vec<_> = game.handles(seat).choose(rng).cloned().into_iter().collect();
    match rng.random_range(0..20) {
        0..3 => Intent::Undo,
        3 => Intent::Redo,
        4..8 => Intent::Toggle {
            board: board.id.clone(),
            id: format!("w{}", rng.random_range(1..=12)).into(),
        },
        8 => choose(Target::Table, "cellar"),
        9..12 => {
            let item = ["conceal", "reveal", "hide", "unhide", "clone", "delete"].choose(rng);
            choose(Target::Pieces(pieces), item.unwrap())
        }
        _ => {
            let to = Position::new(&board, *board.points(None).unwrap().choose(rng).unwrap());
            Intent::Move(vec![Move { pieces, to: to.address(), below: None }])
        }
    }
}

#[test]
fn views_keep_up_with_fog_doors_furniture_and_instances() {
    views_keep_up(RUINS, &[], roam);
}

#[test]
fn views_keep_up_with_fog_that_lifts_cell_by_cell_from_a_floor_plan() {
    let rows = ["0000000000000000", "0000300001000030", "0000000000000000"].repeat(4);
    views_keep_up(&format!("{RUINS}map:floorPlan([[{}]])", rows.join("\n")), &[], roam);
}

#[test]
fn views_keep_up_with_scenery_that_changes_out_of_sight() {
    views_keep_up(
        &RUINS.replace("invisible = false", "invisible = false, seen = 'remembered'"),
        &[],
        roam,
    );
}

#[test]
fn the_log_keeps_up_when_it_is_longer_than_a_view_holds() {
    let source = "module({ seats = { 'red' } })
        local s = state('s', { n = 0 })
        action('count', { run = function() s.n += 1 game:log(`line {s.n}`) end })";
    let (mut game, rng) = (Campaign::of(source, 1), &mut ChaCha8Rng::seed_from_u64(1));
    let mut said = Vec::new();
    for (steps, undos) in [(450, 0), (750, 3), (0, 600), (350, 750), (5, 0)] {
        for _ in 0..steps {
            said.extend(["Count".to_owned(), format!("line {}", said.len() / 2 + 1)]);
            game.play(&Seat::Solitaire, choose(Target::Table, "count"));
            rng.random_bool(0.02).then(|| game.log(&red()));
        }
        for _ in 0..undos {
            said.truncate(said.len() - 2);
            game.play(&Seat::Solitaire, Intent::Undo);
            rng.random_bool(0.02).then(|| game.log(&red()));
        }
        assert_eq!(game.log(&red()), said[said.len().saturating_sub(1_000)..]);
        let mut guest = Guest::at(&game.0, &red());
        guest.feed.log_length = 100_000;
        guest.catch_up(&game.0);
        assert!(guest.view.status.log.values().map(|line| &line.text).eq(&said));
    }
}

#[test]
fn an_undo_does_not_send_the_earlier_takebacks_again() {
    let source = "module({ seats = { 'red' } })
        local s = state('s', { n = 0 })
        die('d6', { sides = 6 })
        action('count', { run = function() s.n += 1 game:log(`{s.n}: {game:die('d6'):roll()}`) end })";
    let mut game = Campaign::of(source, 1);
    (0..50).for_each(|_| game.play(&red(), choose(Target::Table, "count")));
    let (mut guest, mut sizes) = (Guest::at(&game.0, &red()), Vec::new());
    guest.catch_up(&game.0);
    for _ in 0..49 {
        game.play(&red(), Intent::Undo);
        sizes.push(guest.catch_up(&game.0).len());
    }
    let texts = || guest.view.status.log.values().map(|line| &line.text);
    assert_eq!(texts().filter(|text| text.contains("takes back")).count(), 49);
    assert!(texts().eq(&game.log(&red())));
    assert!(sizes[48] < sizes[1] + 20, "{sizes:?}");
}

#[test]
fn what_a_seat_cannot_tell_apart_has_one_address() {
    let mut game = Campaign::new(0);
    let before = game.0.view(&blue());
    let looks = || before.stacks().into_iter().flat_map(|stack| &stack.pieces).map(|it| &it.look);
    let (addresses, values): (HashSet<_>, HashSet<&Look>) =
        looks().map(|look| (Arc::as_ptr(look), &**look)).unzip();
    assert!(addresses.len() == values.len() && values.len() < looks().count());

    // Red's invisible mine joins a stack of Blue's.
    let to = game.0.game().piece("b1").unwrap().position.address();
    game.play(&red(), Intent::Move(vec![Move { pieces: vec!["h4".into()], to, below: None }]));
    let after = game.0.view(&blue());
    let addresses =
        |view: &IndexedView| view.stacks().into_iter().map(std::ptr::from_ref).collect::<Vec<_>>();
    assert_eq!(addresses(&after), addresses(&before));
}

#[test]
fn a_picture_has_every_figure_that_covers_any_of_it_and_the_top_one_is_picked() {
    let (mut game, rng) = (Campaign::of(RUINS, 0), &mut ChaCha8Rng::seed_from_u64(0));
    let (mut covered, mut left_out) = (0, 0);
    let shear = Projection::shear([0.3, -2.0, 0.4, 0.1]).unwrap();
    for _ in 0..300 {
        roam(&mut game, rng);
        let view = game.0.view(&Seat::Solitaire);
        let views = [Projection::TOP, Projection::DIMETRIC, Projection::ISOMETRIC, shear];
        let slant = views.choose(rng).unwrap().turned(rng.random_range(0..4));
        let center = Point::new(rng.random_range(0.0..800.0), rng.random_range(0.0..600.0));
        let (zoom, size) = (rng.random_range(0.5..4.0), ScreenSize::splat(120.0));
        let camera = Camera { view: slant, ..Camera::new(center, zoom, size) };
        let all = Scene::still(&view, &view.boards[0], Camera { zoom: 0.001, ..camera }).figures;
        assert_eq!(
            all.len(),
            view.stacks_on(&view.boards[0]).map(|it| it.pieces.len()).sum::<usize>()
        );
        let mut controller = Controller::new(view.clone());
        controller.set_camera(camera);
        let some = controller.scene().figures;
        left_out += all.len() - some.len();
        for _ in 0..30 {
            let at = ScreenPoint::new(rng.random_range(0.0..120.0), rng.random_range(0.0..120.0));
            let over = |figures: &[Figure<'_>]| -> Vec<_> {
                let covers = |it: &&Figure<'_>| it.depth(camera.to_board(at), &slant).is_some();
                figures.iter().filter(covers).map(|it| it.piece().id.clone()).collect()
            };
            let expected = over(&all);
            assert_eq!(over(&some), expected, "{camera:?} at {at:?}");
            let picked = controller.pick(at).and_then(|(_, piece)| piece);
            assert!(picked.map_or(expected.is_empty(), |id| expected.contains(&id)), "{camera:?}");
            covered += expected.len();
        }
    }
    assert!(covered > 300 && left_out > 3_000, "{covered} covered, {left_out} left out");
}
