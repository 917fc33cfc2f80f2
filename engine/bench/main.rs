//! The figures of `docs/contributors/performance.md`. Run it with `scripts/bench`.

#[path = "../app/allocator.rs"]
mod allocator;
mod automation;
mod big;
mod computer;
mod frames;
mod geometry;
#[cfg(target_os = "linux")]
mod online;
mod panes;
mod scale;
mod sight;
#[path = "../../tests/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;
mod vassal;
#[cfg(target_os = "linux")]
mod window;

use std::cell::LazyCell;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use support::folder::Folder;
use support::printed::{Cells, Printed};
use support::program::Run;

/// Names the program of the last release, for the rows that are held against that.
const RELEASED: &str = "COUNTERPOINT_BENCH_RELEASED";
/// Names a real VASSAL module.
const REAL_MODULE: &str = "COUNTERPOINT_BENCH_VMOD";

type Part<F> = (&'static str, F);

/// The parts that measure the big scene.
const SCENE_PARTS: &[Part<fn(&Folder)>] = &[
    ("frames", frames::big),
    ("panes", panes::run),
    ("saves", big::saves),
    ("messages", big::messages),
    #[cfg(target_os = "linux")]
    ("window", window::big),
    #[cfg(target_os = "linux")]
    ("edits", window::big_edits),
    #[cfg(target_os = "linux")]
    ("joining", window::joining),
];
const OTHER_PARTS: &[Part<fn()>] = &[
    ("small", small),
    ("geometry", geometry::run),
    ("sight", sight::run),
    ("scale", scale::run),
    ("vassal", vassal::run),
    ("importing", vassal::real),
    ("automation", automation::run),
    ("fit", fit),
    ("computer", computer::speed),
    ("strength", computer::strength),
    #[cfg(target_os = "linux")]
    ("online", online::run),
];

fn main() {
    // Cargo adds a flag of its own.
    let words = std::env::args().skip(1).filter(|word| word != "--bench");
    let (archives, asked): (Vec<_>, Vec<_>) = words.partition(|word| Path::new(word).is_file());
    let names = SCENE_PARTS.iter().map(|part| part.0).chain(OTHER_PARTS.iter().map(|part| part.0));
    let names: Vec<_> = names.collect();
    if let Some(word) = asked.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("{word} is neither a VASSAL module nor one of: {}", names.join(", "));
        std::process::exit(2);
    }
    let is_named = |name: &str| asked.iter().any(|word| word == name);
    row("", "median", "99th", "target");
    let scene = LazyCell::new(|| {
        archives.first().map_or_else(big::generated, |archive| big::imported(Path::new(archive)))
    });
    for (_, part) in SCENE_PARTS.iter().filter(|part| asked.is_empty() || is_named(part.0)) {
        part(&scene);
    }
    let wants_all = asked.is_empty() && archives.is_empty();
    OTHER_PARTS.iter().filter(|part| wants_all || is_named(part.0)).for_each(|(_, part)| part());
}

/// Runs a part again with the released program, if that is named, and prints its rows.
fn repeat_with_released(part: &str) {
    if let Some(released) = std::env::var_os(RELEASED) {
        let mut again = Command::new(std::env::current_exe().unwrap());
        again.arg(part).env_remove(RELEASED).env("COUNTERPOINT_PROGRAM", released);
        let printed = Run::of(&mut again).succeeds().stdout;
        printed.lines().skip(1).for_each(|line| println!("{line} (the last release)"));
    }
}

fn row(name: &str, median: &str, slow: &str, target: &str) {
    println!("{name:<60}{median:>12}{slow:>12}  {target}");
}

/// Prints the median and the 99th percentile.
fn report_as(name: &str, mut samples: Vec<f64>, target: &str, show: fn(f64) -> String) {
    samples.sort_by(f64::total_cmp);
    let [median, slow] =
        [50, 99].map(|percent| show(samples[(samples.len() * percent).div_ceil(100) - 1]));
    row(name, &median, &slow, target);
}

fn report(name: &str, seconds: Vec<f64>, target: &str) {
    report_as(name, seconds, target, |time| match time {
        ..1e-6 => format!("{:.1} ns", time * 1e9),
        ..1e-4 => format!("{:.2} µs", time * 1e6),
        _ => format!("{:.2} ms", time * 1e3),
    });
}

/// The seconds that `work` takes.
fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn small() {
    frames::crowds();
    #[cfg(target_os = "linux")]
    window::small_edits();
}

/// Whole runs of the program.
fn fit() {
    let folder = Folder::new("");
    Printed::new(Cells::Hexes, 75.3).paint(&folder, "map.jpg", (4000, 3000));
    let runs = (0..20).map(|_| time(|| drop(folder.run(&["fit", "map.jpg"]).succeeds())));
    report("Fit the grid of a 4000 x 3000 JPEG", runs.collect(), "2 s");
}
