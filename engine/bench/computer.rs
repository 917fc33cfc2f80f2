//! How fast the computer searches, and how well it plays. Each figure is from whole runs of the program.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::program::Run;
use crate::{RELEASED, row, time};

/// Each with how many of its games are timed, and the effort and number of those that are played
/// against a quarter of that effort.
const GAMES: [(&str, u32, (u32, u32)); 3] =
    [("harrow-ford", 4, (100, 20)), ("salt-roads", 20, (800, 30)), ("lantern-hill", 20, (100, 60))];
const MONKEY_STEPS: u32 = 500;

/// The report, and the seconds that it took.
fn simulate(game: &str, options: &str) -> (Value, f64) {
    let words = Vec::from_iter(["simulate", game, "--json"].into_iter().chain(options.split(' ')));
    let (folder, mut printed) = (TempDir::new().unwrap(), String::new());
    let seconds = time(|| printed = Run::new(folder.path(), &words).succeeds().stdout);
    (serde_json::from_str(&printed).unwrap(), seconds)
}

pub fn speed() {
    for (game, count, _) in GAMES {
        let on =
            |cores: u32| simulate(game, &format!("--games {count} --effort 100 --jobs {cores}"));
        let (report, one) = on(1);
        let rate = report["searchedSteps"].as_f64().unwrap() / one;
        row(&format!("{game}: steps a second in the search"), &format!("{rate:.0}"), "", "");
        if let Some(released) = std::env::var_os(RELEASED) {
            let (folder, mut monkey) = (TempDir::new().unwrap(), Command::new(released));
            monkey.current_dir(&folder).args(["test", game, "--monkey", &MONKEY_STEPS.to_string()]);
            let own = f64::from(MONKEY_STEPS) / time(|| drop(Run::of(&mut monkey).succeeds()));
            row(
                &format!("  against the released monkey's {own:.0}"),
                &format!("{:.1} times", rate / own),
                "",
                "20 times",
            );
        }
        let (_, two) = on(2);
        row(
            "  games on two cores against one",
            &format!("{:.2} times", one / two),
            "",
            "1.7 times",
        );
    }
}

pub fn strength() {
    for (game, _, (effort, count)) in GAMES {
        let contests = [
            (10, "--time 1 --against random".to_owned(), "90%"),
            (count, format!("--effort {effort} --against {}", effort / 4), "60%"),
        ];
        for (count, options, target) in contests {
            let (report, _) = simulate(game, &format!("--games {count} {options}"));
            let wins = format!("{} of {count}", report["computerWins"]);
            row(&format!("{game}: {options}"), &wins, "", target);
        }
    }
}
