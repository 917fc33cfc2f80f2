//! The real window, on an X server of its own.

use std::collections::BTreeSet;
use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use counterpoint_board::geometry::{ScreenPoint, ScreenRect, ScreenSize, ScreenVector};

use crate::online::{DELAY, LOSS};
use crate::support::desktop::{Desktop, PATIENCE};
use crate::support::folder::Folder;
use crate::support::online::{Proxy, Referee};
use crate::{report, report_as, row, time};

/// With its bars and side panel, this leaves the board about 1900 x 993.
const WINDOW: ScreenSize = ScreenSize::new(2180.0, 1082.0);
const FIRST_COLOR: u32 = 0xd0e000;
const LAUNCHES: usize = 10;
/// How many of those go on to zoom about.
const TOURS: usize = 2;

fn poll(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        sleep(Duration::from_millis(1));
    }
}

/// The seconds of each frame so far, and whether it was sharp.
fn frames(desktop: &Desktop) -> Vec<(f64, bool)> {
    let frame = |line: &str| {
        let (milliseconds, rest) = line.strip_prefix("frame ")?.split_once(" ms, ")?;
        Some((milliseconds.parse::<f64>().ok()? / 1e3, rest.starts_with("sharp")))
    };
    desktop.output().lines().filter_map(frame).collect()
}

/// Gives input, and waits until a sharp frame has followed and no more come.
fn settle(desktop: &Desktop, input: &str) {
    let mut seen = frames(desktop).len();
    desktop.input(input);
    poll("a frame", || frames(desktop).len() > seen);
    poll("a sharp picture", || {
        sleep(Duration::from_millis(60));
        let frames = frames(desktop);
        std::mem::replace(&mut seen, frames.len()) == frames.len() && frames[seen - 1].1
    });
}

fn mebibytes(desktop: &Desktop) -> f64 {
    let status = fs::read_to_string(desktop.process().join("status")).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    peak.unwrap().trim().parse::<f64>().unwrap() / 1024.0
}

/// Adds one more piece, of a color to find it by. The function gives the script for any color.
fn add_probe(module: &Folder) -> impl Fn(u32) -> String {
    let script = fs::read_to_string(module.path("module.luau")).unwrap();
    let script = script.split("\npiece('probe'").next().unwrap().to_owned();
    let source = move |color: u32| {
        let kind = format!(
            "counter('probe', {{ faces = {{ {{ color = '#{color:06x}' }} }}, size = {{ 75, 75 }}, layer = 9 }})"
        );
        format!("{script}\npiece('probe', {{ kind = {kind}, at = {{ x = 4000, y = 3000 }} }})\n")
    };
    module.write("module.luau", source(FIRST_COLOR));
    source
}

fn enlarge(desktop: &Desktop) {
    desktop.wait_for_color(FIRST_COLOR);
    let (window, ScreenSize { width, height, .. }) = (desktop.window().unwrap(), WINDOW);
    settle(desktop, &format!("windowmove {window} 0 0 windowsize {window} {width} {height}"));
}

pub fn big(module: &Folder) {
    let _source = add_probe(module);
    let (mut launches, mut first, mut zoomed, mut last) =
        (Vec::new(), Vec::new(), Vec::new(), None);
    for n in 0..LAUNCHES {
        drop(last.take());
        let desktop = last.insert(Desktop::waiting(&module.top(), WINDOW, 1.0));
        desktop.environment.push(("COUNTERPOINT_FRAME_LOG", "1"));
        launches.push(time(|| {
            desktop.relaunch(&[]);
            poll("the board", || frames(desktop).iter().any(|&(_, sharp)| sharp));
        }));
        enlarge(desktop);
        first.push(mebibytes(desktop));
        if n < LAUNCHES - TOURS {
            continue;
        }
        for (x, y) in [(500, 300), (1400, 800)] {
            desktop.point_at(ScreenPoint::new(x.into(), y.into()));
            (0..28).for_each(|n| settle(desktop, if n < 14 { "key equal" } else { "key minus" }));
        }
        zoomed.push(mebibytes(desktop));
    }
    report("Launch, until the board is sharp", launches, "0.6 s");
    let show = |mebibytes| format!("{mebibytes:.0} MiB");
    report_as("Peak memory at the first board", first, "300 MiB", show);
    report_as("Peak memory after zooming about", zoomed, "350 MiB", show);

    let desktop = last.expect("it was launched");
    report("One frame of a drag, menus included", drags(&desktop), "2 ms");

    // A passing remark has to go first.
    sleep(Duration::from_secs(6));
    let before = desktop.wake_ups();
    sleep(Duration::from_secs(5));
    row("Wake-ups in five idle seconds", &(desktop.wake_ups() - before).to_string(), "", "0");
}

pub fn big_edits(module: &Folder) {
    let (source, mut desktop) = (add_probe(module), Desktop::waiting(&module.top(), WINDOW, 1.0));
    desktop.environment.push(("COUNTERPOINT_FRAME_LOG", "1"));
    desktop.relaunch(&[]);
    enlarge(&desktop);
    desktop.point_at(probe(&desktop));
    settle(&desktop, "key 1");
    let line = ScreenRect::from_origin_and_size(probe(&desktop), ScreenSize::new(8.0, 1.0));
    desktop.point_at(ScreenPoint::new(900.0, WINDOW.height - 10.0));
    // Until then, the module's images are new enough to be read at every reload.
    sleep(Duration::from_secs(3));
    report(
        "Save an edit, until the window shows it",
        edits(&desktop, module, source, &[line]),
        "half the last release's",
    );
    drop(desktop);
    crate::repeat_with_released("edits");
}

/// The middle of the piece that was added, leaving aside its dot in the overview.
fn probe(desktop: &Desktop) -> ScreenPoint {
    let left = ScreenRect::from_size(ScreenSize::new(1600.0, WINDOW.height));
    desktop
        .wait_for("the added piece", || desktop.picture_of(left).find(FIRST_COLOR))
        .center()
        .round()
}

/// The seconds of each frame of a long drag.
fn drags(desktop: &Desktop) -> Vec<f64> {
    settle(desktop, "key 0");
    desktop.point_at(probe(desktop));
    settle(desktop, "key 1");
    let step = |at: ScreenPoint| format!("mousemove {} {} sleep 0.02", at.x.round(), at.y.round());
    let drag = |from, to| format!("{} mousedown 1 {} mouseup 1 sleep 0.03", step(from), step(to));
    let (find, down) = (|| probe(desktop), ScreenVector::new(0.0, 192.0));
    // The first move snaps it to a hex, and the rest fill the page of the log.
    settle(desktop, &drag(find(), find() + down));
    let (home, there) = (find(), find() - down);
    desktop.input(&format!("{} {} ", drag(home, there), drag(there, home)).repeat(65));
    settle(desktop, &format!("{} mousedown 1 {}", step(home), step(there)));
    let before = frames(desktop).len();
    let circle = (0..500).map(|n| {
        let (sin, cos) = (f64::from(n) / 30.0).sin_cos();
        step(home + ScreenVector::new(sin, cos) * 192.0)
    });
    desktop.input(&circle.collect::<Vec<_>>().join(" "));
    let seconds: Vec<_> = frames(desktop)[before..].iter().map(|&(seconds, _)| seconds).collect();
    assert!(seconds.len() >= 400, "the drag drew only {} frames", seconds.len());
    settle(desktop, "mouseup 1");
    assert!(find().distance_to(home) > 90.0, "nothing was dragged");
    seconds
}

/// A window that joins a referee of the big scene, and then drags over a bad line.
pub fn joining(module: &Folder) {
    let _source = add_probe(module);
    let referee = Referee::start(&module.top(), &[]);
    let invitation = referee.invitations.iter().find(|(seat, _)| *seat != "observer").unwrap().1;
    let waiting = || {
        let mut desktop = Desktop::waiting(invitation.to_string().as_ref(), WINDOW, 1.0);
        desktop.environment.push(("COUNTERPOINT_FRAME_LOG", "1"));
        desktop
    };
    // The board is drawn once a line across it is as it ends up.
    let line = ScreenRect::from_origin_and_size((300.0, 500.0).into(), (600.0, 1.0).into());
    let mut desktop = waiting();
    desktop.relaunch(&[]);
    sleep(Duration::from_secs(10));
    let drawn = desktop.picture_of(line).pixels;
    assert!(BTreeSet::from_iter(&drawn).len() > 100, "no map is drawn");
    let join = |desktop: &mut Desktop| {
        desktop.kill();
        time(|| {
            desktop.relaunch(&[]);
            poll("the board", || desktop.picture_of(line).pixels == drawn);
        })
    };
    let cached = (0..LAUNCHES).map(|_| join(&mut desktop)).collect();
    report(
        "Join, until the board is sharp: the first time",
        (0..LAUNCHES).map(|_| join(&mut waiting())).collect(),
        "2 s",
    );
    report("  with the art in the cache", cached, "1 s");

    let proxy = Proxy::to(invitation);
    assert!(proxy.is_only_way(), "a bad line needs IPv6 on loopback");
    desktop.module = proxy.route(invitation.clone()).to_string().into();
    join(&mut desktop);
    enlarge(&desktop);
    proxy.delay(DELAY);
    proxy.lose(LOSS, LOSS);
    report("One frame of a drag, over a bad line", drags(&desktop), "As at home");
}

/// From just before each write until the X server has the new color on all of some lines.
fn edits(
    desktop: &Desktop,
    module: &Folder,
    source: impl Fn(u32) -> String,
    lines: &[ScreenRect],
) -> Vec<f64> {
    let edit = |old: u32| {
        sleep(Duration::from_millis(200));
        let text = source(old + 1);
        let is_new = |&line: &ScreenRect| {
            let line = desktop.picture_of(line);
            line.count(old + 1) > 0 && line.count(old) == 0
        };
        time(|| {
            module.write("module.luau", text);
            poll("the edit", || lines.iter().all(is_new));
        })
    };
    (FIRST_COLOR..FIRST_COLOR + 100).map(edit).collect()
}

pub fn small_edits() {
    let source = |color: u32| include_str!("small.luau").replace("d0e000", &format!("{color:06x}"));
    let module = Folder::new(source(FIRST_COLOR));
    let desktop = Desktop::launch(&module.top(), 1.0);
    let board = desktop.wait_for_color(FIRST_COLOR);
    // Tiles may arrive over several frames, so the whole board is probed, by lines across it.
    let lines = [0.02, 0.3, 0.6, 0.98].map(|share| {
        let left = board.min + ScreenVector::new(0.0, board.height() * share);
        ScreenRect::from_origin_and_size(left.round(), ScreenSize::new(board.width(), 1.0))
    });
    report(
        "Save an edit to a small module, until it shows",
        edits(&desktop, &module, source, &lines),
        "50 ms",
    );
}
