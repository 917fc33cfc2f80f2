//! How costs grow with the size of a game, and what stays in memory.

use std::env;
use std::hint::black_box;
use std::process::Command;

use counterpoint_base::Seat;
use counterpoint_game::saves::Seating;
use counterpoint_protocol::{Intent, Target};

use crate::support::campaign::choose;
use crate::support::crowd::{Crowd, Sitting};
use crate::support::game::module;
use crate::{report, row, time};

const STEPS: usize = 300;
const RUNS: usize = 15;
/// Set for the process that measures memory, which must have none left over from other work.
const FRESH: &str = "COUNTERPOINT_BENCH_MEMORY";

pub fn run() {
    if env::var_os(FRESH).is_some() {
        return leaks();
    }
    for (fog, setting) in [(false, ""), (true, " in fog")] {
        let [small, large] =
            [500, 50_000].map(|pieces| steps(&mut sit(Crowd { pieces, fog, ..Crowd::SMALL })));
        for ((job, small), (_, large)) in small.into_iter().zip(large) {
            report(&format!("{job}{setting}, 500 pieces"), small, "");
            report("  50,000 pieces", large, "the same");
        }
    }
    states();
    let with = |pieces, walls, areas| Crowd { pieces, walls, areas, fog: false };
    tenfold("5,000 pieces", [5_000, 50_000].map(|pieces| (with(pieces, 100, 0), 0)));
    tenfold("1,000 walls", [1_000, 10_000].map(|walls| (with(500, walls, 0), 0)));
    tenfold("900 areas", [900, 9_000].map(|areas| (with(500, 100, areas), 0)));
    tenfold("5,000 steps", [5_000, 50_000].map(|steps| (Crowd::SMALL, steps)));
    let fresh = Command::new(env::current_exe().unwrap()).arg("scale").env(FRESH, "1").output();
    let fresh = fresh.unwrap();
    assert!(fresh.status.success(), "{}", String::from_utf8_lossy(&fresh.stderr));
    // Its first line is the heading of the table.
    String::from_utf8_lossy(&fresh.stdout).lines().skip(1).for_each(|line| println!("{line}"));
}

/// A game whose journal is a file.
fn sit(crowd: Crowd) -> Sitting {
    Sitting { journal: Box::new(tempfile::tempfile().unwrap()), ..crowd.sit() }
}

/// Each from the intent to the scene that shows it.
fn timed(table: &mut Sitting, intent: fn(&Sitting) -> Intent) -> Vec<f64> {
    let step = |_| {
        let intent = intent(table);
        time(|| table.play(&intent))
    };
    (0..STEPS).map(step).collect()
}

fn steps(table: &mut Sitting) -> [(&'static str, Vec<f64>); 5] {
    [
        ("Drop", timed(table, Sitting::drop)),
        ("Undo", timed(table, |_| Intent::Undo)),
        ("Door", timed(table, Sitting::door)),
        ("End of a phase", timed(table, |_| choose(Target::Table, "endPhase"))),
        ("Pulse", timed(table, |_| choose(Target::Table, "ping"))),
    ]
}

/// A rule that writes one value, where a state has few others and where it has many.
fn states() {
    for (name, change) in
        [("beside a large table", "all.count += 1"), ("in a large table", "all.large.k1 += 1")]
    {
        let [small, large] = [500, 50_000].map(|count| {
            let mut table = sit(Crowd::SMALL);
            table.session.reload(module(&format!(
                "{} local large = {{}} for n = 1, {count} do large[`k{{n}}`] = n end
                local all = state('all', {{ count = 0, large = large }})
                action('write', {{ run = function() {change} end }})",
                Crowd::SMALL.source()
            )));
            timed(&mut table, |_| choose(Target::Table, "write"))
        });
        report(&format!("Writing a state {name} of 500 values"), small, "");
        report("  50,000 values", large, "the same");
    }
}

/// Two games, each with a number of steps played, of which the second has ten times as much.
fn tenfold(name: &str, games: [(Crowd, usize); 2]) {
    let mut games = games.map(|(crowd, played)| {
        let mut table = sit(crowd);
        for _ in 0..played {
            table.session.submit(&Seat::Solitaire, &table.drop()).unwrap();
        }
        table.show();
        LongGame { table, source: crowd.source(), save: Vec::new() }
    });
    let [small, large] = games.each_mut().map(|game| timed(&mut game.table, Sitting::drop));
    report(&format!("Drop with {name}"), small, "");
    report("  ten times as many", large, "the same");
    let jobs = [LongGame::save as fn(&mut LongGame), LongGame::reload, LongGame::load];
    for (job, work) in ["Save", "Reload", "Load"].into_iter().zip(jobs) {
        // By turns, so that both meet the machine at the same speed.
        let turn = |_| games.each_mut().map(|game| time(|| work(game))).into();
        let (small, large) = (0..RUNS).map(turn).collect::<Vec<(f64, f64)>>().into_iter().unzip();
        report(&format!("{job} with {name}"), small, "");
        report("  ten times as many", large, "10 times");
    }
}

struct LongGame {
    table: Sitting,
    source: String,
    save: Vec<u8>,
}

impl LongGame {
    fn save(&mut self) {
        self.save = self.table.session.game().save(&Seating::default());
    }

    fn reload(&mut self) {
        self.table.session.reload(module(&self.source));
        black_box(self.table.session.view(&Seat::Solitaire));
    }

    fn load(&mut self) {
        self.table.session.load("game.cpsave", &self.save).unwrap();
        black_box(self.table.session.view(&Seat::Solitaire));
    }
}

/// Prints how much resident memory grows over that many runs of `work`, after a first tenth.
fn kept(name: &str, count: usize, target: &str, mut work: impl FnMut()) {
    let mut resident_after = |runs| {
        (0..runs).for_each(|_| work());
        memory_stats::memory_stats().unwrap().physical_mem as f64 / f64::from(1 << 20)
    };
    let before = resident_after(count / 10);
    row(name, &format!("{:.1} MiB", resident_after(count) - before), "", target);
}

fn leaks() {
    let (mut table, source) = (Crowd::SMALL.sit(), Crowd::SMALL.brief_source());
    kept("Memory kept by 1,000 reloads", 1_000, "none", || {
        table.session.reload(module(&source));
        table.show();
    });
    kept("  by 50,000 drops, each undone", 50_000, "none", || {
        table.play(&table.drop());
        table.play(&Intent::Undo);
    });
    kept("  by 100,000 drops that stay in the history", 100_000, "", || table.play(&table.drop()));
}
