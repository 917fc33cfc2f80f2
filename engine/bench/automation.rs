//! Playing an imported VASSAL module whose counters have deep prototypes, full of triggers.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use counterpoint::{Framing, Table};
use counterpoint_base::Seat;
use counterpoint_files::ModuleFiles;
use counterpoint_protocol::{Intent, Target};
use counterpoint_script::Session;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::support::folder::Folder;
use crate::support::game;
use crate::support::vassal::{
    self, board, build_file, command, dynamic, element, global, global_key, grid, key, map,
    prototypes, slot, stack, trigger,
};
use crate::{REAL_MODULE, report, report_as, row, time};

/// Set for a process that only opens the module in that folder, and prints its peak memory.
const FRESH: &str = "COUNTERPOINT_BENCH_OPEN";
const DEPTH: usize = 12;
const SAMPLES: usize = 300;

/// The traits of one of the prototypes that every counter has, each of which names the next.
fn level(n: usize) -> Vec<String> {
    let [value, go, add, shown] = ["Value", "Go", "Add", "Shown"].map(|name| format!("{name}{n}"));
    vec![
        vassal::report(&[&go], &format!("$BasicName$ has ${value}$ at $location$")),
        format!("hideCmd;;Disable;{{{shown} > 100}};{}", vassal::keys(&[&go])),
        trigger(&format!("Step {n}"), &go, &format!("{{{value} < 50}}"), &[], &[&add, &add]),
        trigger("", "", "{Number % 7 == 0}", &["Sweep"], &[&add]),
        dynamic(&value, &[command("", &add, "I", "1")], "0"),
        format!("calcProp;{shown};{{{value} * 2 + Weather}}"),
        format!(
            "emb2;;2;;;2;;;2;;;;1;false;{n};0;,dot.png;;true;Mark{n};;;true;{{{shown}}};1;1;true => 1"
        ),
        format!("mark;Depth{n} => {n}"),
        format!("prototype;Level {}", n + 1),
    ]
}

fn generated(counters: usize) -> Folder {
    let last =
        vec![global_key("Rally", "Add0", "{Number < 10}", Some(2)), "delete;Delete;68,130".into()];
    let levels = Vec::from_iter(
        (0..DEPTH)
            .map(level)
            .chain([last])
            .enumerate()
            .map(|(n, traits)| (format!("Level {n}"), traits)),
    );
    let traits = Vec::from_iter(
        levels.iter().map(|(_, traits)| Vec::from_iter(traits.iter().map(String::as_str))),
    );
    let named = Vec::from_iter(
        levels.iter().zip(&traits).map(|((name, _), traits)| (&**name, &traits[..])),
    );
    let unit = |n: usize| {
        let unit = slot(
            &["prototype;Level 0", &format!("mark;Number => {n}")],
            "unit.png",
            &format!("Unit {n}"),
        );
        stack(n as i32 % 60 * 60 + 30, n as i32 / 60 * 60 + 30, &unit)
    };
    let squares = grid("SquareGrid", r#"dx="60" dy="60" x0="30" y0="30""#, "");
    let main = map(
        r#"mapName="Main""#,
        &board(r#"name="Map" width="3600" height="3000""#, &squares),
        &String::from_iter((0..counters).map(unit)),
    );
    let sweep = element(
        "module.GlobalKeyCommand",
        &format!(r#"buttonText="Sweep" hotkey="{}""#, key("Sweep")),
        "",
    );
    let folder = Folder::new("");
    folder.write(
        "source/buildFile.xml",
        build_file(&(main + &prototypes(&named) + &global("Weather", "1") + &sweep)),
    );
    folder.paint("source/images/unit.png", (50, 50), |x, _| x * 5).paint(
        "source/images/dot.png",
        (8, 8),
        |_, _| 0xffff00,
    );
    folder.run(&["import", "source", "-o", "out"]).succeeds();
    folder
}

fn session(folder: &Folder) -> Session {
    Session::new(
        game::load(&ModuleFiles::on_disk(&folder.path("out")).unwrap()).unwrap().0,
        0,
        None,
    )
    .unwrap()
}

fn open(module: &Path) {
    Table::open(module).unwrap().render(&Framing::default().size(1280, 800)).unwrap();
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    println!("{}", peak.unwrap_or("NaN").trim());
}

fn opening(folder: &Folder, target: &str) {
    let mut peaks = Vec::new();
    let mut launch = || {
        let run = Command::new(env::current_exe().unwrap())
            .arg("automation")
            .env(FRESH, folder.path("out"))
            .output()
            .unwrap();
        peaks.push(
            String::from_utf8_lossy(&run.stdout).lines().last().unwrap().parse::<f64>().unwrap()
                / 1024.0,
        );
    };
    report(
        "Open a module with automation, and draw it",
        (0..5).map(|_| time(&mut launch)).collect(),
        target,
    );
    report_as("  peak memory", peaks, "400 MiB", |peak| format!("{peak:.0} MiB"));
}

/// Menus of random pieces, and a random one of each menu's commands, which is then undone.
fn playing(mut session: Session) {
    let (mut random, seat) = (ChaCha8Rng::seed_from_u64(1), Seat::Solitaire);
    let pieces = Vec::from_iter(
        session.game().pieces().iter().filter(|it| it.deck.is_none()).map(|it| it.id.clone()),
    );
    let (mut menus, mut commands) = (Vec::new(), Vec::new());
    while commands.len() < SAMPLES && menus.len() < 100 * SAMPLES {
        let (target, mut items) =
            (Target::Pieces(vec![pieces.choose(&mut random).unwrap().clone()]), Vec::new());
        menus.push(time(|| items = session.menu(&seat, &target)));
        items.retain(|item| item.enabled && item.field.is_none() && !item.id.starts_with("hand:"));
        let Some(item) = items.choose(&mut random) else { continue };
        let (intent, mut is_done) =
            (Intent::Choose { target, item: item.id.clone(), value: None }, false);
        commands.push(time(|| is_done = session.submit(&seat, &intent).is_ok()));
        if is_done {
            session.submit(&seat, &Intent::Undo).unwrap();
        }
    }
    report("  a piece's menu", menus, "10 ms");
    report("  one of its commands", commands, "50 ms, 99th");
}

fn sweep(mut session: Session) -> f64 {
    let intent = Intent::Choose { target: Target::Table, item: "sweep".into(), value: None };
    let times = (0..5).map(|_| time(|| session.submit(&Seat::Solitaire, &intent).unwrap()));
    times.fold(f64::INFINITY, f64::min)
}

pub fn run() {
    if let Some(module) = env::var_os(FRESH) {
        return open(Path::new(&module));
    }
    if let Some(source) = env::var_os(REAL_MODULE).map(PathBuf::from) {
        let folder = Folder::new("");
        folder
            .run(&["import", &std::path::absolute(source).unwrap().to_string_lossy(), "-o", "out"])
            .succeeds();
        opening(&folder, "1 s");
        return playing(session(&folder));
    }
    let large = generated(3_000);
    opening(&large, "2 s");
    playing(session(&large));
    let [small, large] =
        [&generated(300), &large].map(|folder| format!("{:.1} ms", sweep(session(folder)) * 1e3));
    row("  a key for all of 300 pieces, and of 3,000", &small, &large, "ten times");
}
