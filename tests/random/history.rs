//! Random play is undone, redone, saved, reloaded and mailed without loss.

use counterpoint_core::game::{Intent, Seat};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use crate::support::campaign::{Campaign, SOURCE, any_seat, assert_same, blue, red};
use crate::support::game::module;

#[test]
fn every_step_is_undone_and_redone_exactly_and_a_refusal_changes_nothing() {
    for seed in 0..12 {
        let (mut game, rng) = (Campaign::new(seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let (start, mut steps) = (game.snapshot(), 0);
        for n in 0..120 {
            let (before, seat) = (game.snapshot(), any_seat(rng));
            let (intent, asking) =
                (game.any_intent(&seat, rng), game.0.game().question().is_some());
            let when = format!("seed {seed}, step {n}, {intent:?}");
            let refused = game.0.submit(&seat, &intent).is_err();
            let after = game.snapshot();
            if refused {
                assert_same(&after, &before, &when);
            } else if after != before {
                steps += 1;
                game.play(&Seat::Solitaire, Intent::Undo);
                // An answer is undone together with its question.
                if !asking {
                    assert_same(&without_redo(&game.snapshot()), &without_redo(&before), &when);
                }
                game.play(&Seat::Solitaire, Intent::Redo);
                assert_same(&game.snapshot(), &after, &when);
            }
        }
        assert!(steps > 30, "seed {seed} played only {steps} steps");
        let end = game.snapshot();
        while game.0.submit(&Seat::Solitaire, &Intent::Undo).is_ok() {}
        assert_same(&without_redo(&game.snapshot()), &without_redo(&start), "at the start");
        while game.0.submit(&Seat::Solitaire, &Intent::Redo).is_ok() {}
        assert_same(&game.snapshot(), &end, "at the end");
    }
}

fn without_redo(snapshot: &str) -> String {
    snapshot.lines().filter(|line| !line.starts_with("redo ")).collect::<Vec<_>>().join("\n")
}

/// Plays two games alike, but for `disturb` being done to one now and then.
fn makes_no_difference(disturb: impl Fn(&mut Campaign)) {
    for seed in 0..8 {
        let (mut calm, mut disturbed) = (Campaign::new(seed), Campaign::new(seed));
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        for n in 0..150 {
            let (seat, when) = (any_seat(rng), format!("seed {seed}, step {n}"));
            assert_eq!(
                disturbed.stumble(&seat, &mut rng.clone()),
                calm.stumble(&seat, rng),
                "{when}"
            );
            if n % 5 == 0 {
                disturb(&mut disturbed);
                assert_same(&disturbed.snapshot(), &calm.snapshot(), &when);
            }
        }
    }
}

#[test]
fn saving_and_loading_makes_no_difference() {
    makes_no_difference(|game| {
        let save = game.save();
        game.0.restart(99, None).unwrap();
        assert_eq!(game.load(&save), Ok(Vec::new()));
    });
}

#[test]
fn reloading_makes_no_difference() {
    makes_no_difference(|game| drop(game.0.reload(module(SOURCE))));
}

#[test]
fn players_who_exchange_turn_files_stay_in_step_whatever_their_seeds() {
    for seed in 0..8 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut players = [(red(), Campaign::new(seed)), (blue(), Campaign::new(seed + 100))];
        for exchange in 0..10 {
            let [(seat, sender), (_, receiver)] = &mut players;
            (0..12).for_each(|_| drop(sender.stumble(seat, rng)));
            while sender.0.game().steps_to_review(&Seat::Solitaire) > 0 {
                sender.play(seat, Intent::Redo);
            }
            sender.play(seat, Intent::Comment("Your turn".into()));
            receiver.receive(&sender.send()).unwrap();
            let when = format!("seed {seed}, exchange {exchange}");
            assert_eq!(receiver.hash(), sender.hash(), "{when}");
            assert_eq!(receiver.log(&Seat::Observer), sender.log(&Seat::Observer), "{when}");
            receiver.load(&receiver.save()).unwrap();
            players.reverse();
        }
    }
}
