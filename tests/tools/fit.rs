//! `counterpoint fit`, held against maps whose true centers are known.

use counterpoint_board::geometry::{Point, Vector};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

use crate::support::folder::Folder;
use crate::support::printed::{Cells, Inked, Printed};

const SIZE: (u32, u32) = (900, 700);
const ALL: [Cells; 3] = [Cells::Squares, Cells::Hexes, Cells::SidewaysHexes];

/// Runs the call that `fit` prints, and compares the engine's points with the printed centers.
#[track_caller]
fn assert_fits(folder: &Folder, image: &str, truth: &Printed, tolerance: f64) {
    let run = folder.run(&["fit", image]).succeeds();
    let is_in_doubt = truth.cells == Cells::Squares && matches!(truth.inked, Inked::Center(_));
    assert_eq!(run.stderr.contains("taken for their centers"), is_in_doubt, "{truth:?}");
    assert!(is_in_doubt || run.stderr.is_empty(), "{truth:?}: {}", run.stderr);
    folder.write("module.luau", format!("board('map', {{ image = '{image}' }})\n{}", run.stdout));
    let listing = folder.passes("for _, point in map:points() do print(point.x, point.y) end");
    let points = listing.stdout.lines().filter_map(|line| {
        let (x, y) = line.split_once('\t')?;
        Some(Point::new(x.parse().ok()?, y.parse().ok()?))
    });
    let misses: Vec<f64> = points.map(|point| truth.miss(point)).collect();
    let worst = misses.iter().copied().fold(0.0, f64::max);
    assert!(worst <= tolerance, "{} is {worst} px from {truth:?}", run.stdout);
    // Every other center would be as exact.
    let cells = f64::from(SIZE.0 * SIZE.1) / (truth.pitch.x * truth.pitch.y);
    assert!(misses.len() as f64 > 0.75 * cells, "{} is coarser than {truth:?}", run.stdout);
}

#[test]
fn stretched_grids_of_each_kind_are_found_to_a_fraction_of_a_pixel() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (cells, across) in
        ALL.into_iter().flat_map(|cells| [18.0, 45.0, 120.0].map(|it| (cells, it)))
    {
        let mut truth = Printed::new(cells, across * rng.random_range(0.9..1.1));
        truth.pitch.x *= rng.random_range(0.92..1.08);
        truth.origin = Point::new(rng.random(), rng.random()) * 200.0;
        let folder = Folder::new("");
        truth.paint(&folder, "map.jpg", SIZE);
        assert_fits(&folder, "map.jpg", &truth, 0.4);
    }
}

#[test]
fn a_grid_no_stronger_than_the_grain_is_found() {
    for cells in ALL {
        let (folder, truth) = (Folder::new(""), Printed { ink: 10.0, ..Printed::new(cells, 52.4) });
        truth.paint(&folder, "map.jpg", SIZE);
        assert_fits(&folder, "map.jpg", &truth, 0.8);
    }
}

#[test]
fn a_border_and_a_bold_chart_do_not_mislead() {
    for cells in ALL {
        let (folder, truth) = (Folder::new(""), Printed { ink: 35.0, ..Printed::new(cells, 47.7) });
        folder.paint("map.png", SIZE, |x, y| match (x, y) {
            (40..600, 40..660) => truth.color(x, y),
            (630..872, 60..422) if (x - 630) % 60 < 2 || y % 20 < 2 => 0,
            (32..608, 32..668) => 0x201000,
            _ => 0xffffff,
        });
        assert_fits(&folder, "map.png", &truth, 0.5);
    }
}

#[test]
fn a_rotated_scan_gets_a_warning_with_its_angle() {
    for (cells, rotation, way) in [
        (Cells::Hexes, 1.5, "° clockwise"),
        (Cells::SidewaysHexes, -0.8, "° counterclockwise"),
        (Cells::Squares, 4.0, "° clockwise"),
    ] {
        let folder = Folder::new("");
        Printed { rotation, ..Printed::new(cells, 55.0) }.paint(&folder, "map.png", SIZE);
        let run = folder.run(&["fit", "map.png", "--json"]);
        let run = run.exits(0, &["warning: the map is rotated", &format!("{way}, so")]);
        let found: Value = serde_json::from_str(&run.stdout).unwrap();
        assert!((found["rotation"].as_f64().unwrap() - rotation).abs() < 0.03, "{run}");
    }
}

#[test]
fn json_has_the_arguments_of_the_call() {
    let folder = Folder::new("");
    let check = |truth: Printed, kind: &str, numbers: [(&str, f64); 4]| {
        truth.paint(&folder, "map.png", SIZE);
        let run = folder.run(&["fit", "map.png", "--json"]).succeeds();
        let found: Value = serde_json::from_str(&run.stdout).unwrap();
        assert_eq!(found["kind"], kind);
        for (key, value) in numbers {
            assert!((found[key].as_f64().unwrap() - value).abs() < 0.25, "{key}: {run}");
        }
        found
    };
    let squares = Printed { pitch: Vector::new(50.0, 60.0), ..Printed::new(Cells::Squares, 50.0) };
    check(squares, "square", [("width", 50.0), ("height", 60.0), ("xoff", 21.3), ("yoff", 17.6)]);
    let numbers = [("a", 34.64), ("b", 60.0), ("xoff", 21.3), ("yoff", 17.6)];
    assert_eq!(check(Printed::new(Cells::Hexes, 60.0), "hex", numbers)["sideways"], false);
    assert_eq!(check(Printed::new(Cells::SidewaysHexes, 60.0), "hex", numbers)["sideways"], true);
}

#[test]
fn grids_of_dots_or_of_corner_marks_are_found() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let ways =
        [Inked::Center(1.8), Inked::Center(4.0), Inked::CornerDots(2.0), Inked::CornerMarks(5.0)];
    for (cells, inked) in ALL.into_iter().flat_map(|cells| ways.map(|it| (cells, it))) {
        // Dots at the corners of squares are no different from dots at their centers.
        if (cells, inked) != (Cells::Squares, Inked::CornerDots(2.0)) {
            let origin = Point::new(rng.random(), rng.random()) * 200.0;
            let truth =
                Printed { inked, origin, ..Printed::new(cells, rng.random_range(35.0..110.0)) };
            let folder = Folder::new("");
            truth.paint(&folder, "map.jpg", SIZE);
            assert_fits(&folder, "map.jpg", &truth, 0.6);
        }
    }
}

/// The numbers that `fit` gives for squares, and what it says of them.
fn squares(folder: &Folder, image: &str) -> ([f64; 4], String) {
    let run = folder.run(&["fit", image, "--json"]).succeeds();
    let grid: Value = serde_json::from_str(&run.stdout).unwrap();
    (["width", "height", "xoff", "yoff"].map(|key| grid[key].as_f64().unwrap().round()), run.stderr)
}

#[test]
fn a_track_of_boxes_is_found_but_is_not_laid_over_a_new_modules_whole_map() {
    let (folder, bare) =
        (Folder::new(""), Printed { ink: 0.0, ..Printed::new(Cells::Hexes, 50.0) });
    folder.paint("map.png", SIZE, |x, y| match (x.wrapping_sub(99), y.wrapping_sub(499)) {
        (x @ ..434, y @ ..62) if x % 48 < 2 || y % 60 < 2 => 0,
        (..434, ..62) => 0xffffff,
        _ => bare.color(x, y),
    });
    let (numbers, said) = squares(&folder, "map.png");
    assert_eq!(numbers, [48.0, 60.0, 28.0, 50.0]);
    assert!(said.contains("rect = { 100, 500, 432, 60 }"), "{said}");
    folder.run(&["new", "game", "--map", "map.png"]).succeeds();
    let script = std::fs::read_to_string(folder.path("game/module.luau")).unwrap();
    assert!(!script.contains("squareGrid(48"), "{script}");
}

#[test]
fn the_squares_that_an_outline_follows_are_found() {
    let rooms = [
        "##......##.",
        "###..#####.",
        ".#######...",
        ".##..#..##.",
        ".##..#####.",
        "###.....###",
        "##.......##",
    ];
    let folder = Folder::new("");
    folder.paint("map.jpg", SIZE, |x, y| {
        let row = rooms.get(y.wrapping_sub(60) as usize / 72);
        let is_room =
            row.and_then(|row| row.as_bytes().get(x.wrapping_sub(50) as usize / 72)) == Some(&b'#');
        if is_room { 0xe0d0b0 } else { 0x303030 }
    });
    let (numbers, said) = squares(&folder, "map.jpg");
    assert_eq!(numbers, [72.0, 72.0, 14.0, 24.0]);
    assert!(said.contains("no printed grid"), "{said}");
}

#[test]
fn pictures_with_no_grid_are_said_to_have_none() {
    let (folder, bare) =
        (Folder::new(""), Printed { ink: 0.0, ..Printed::new(Cells::Hexes, 50.0) });
    bare.paint(&folder, "ground.jpg", SIZE);
    folder
        .paint("ruled.png", SIZE, |x, y| if y % 40 < 2 { 0 } else { bare.color(x, y) })
        .paint("blank.png", SIZE, |_, _| 0xffffff)
        .paint("dot.png", (1, 1), |_, _| 0)
        .paint("strip.png", (5000, 33), |x, y| bare.color(x, y));
    for image in ["ground.jpg", "ruled.png", "blank.png", "dot.png", "strip.png"] {
        let run = folder.run(&["fit", image, "--json"]).fails(&["no grid was found on", image]);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn what_is_not_an_image_is_named() {
    let folder = Folder::new("");
    folder.write("text.png", "not a picture").write("empty.jpg", "");
    for name in ["text.png", "empty.jpg", "missing.png", "../game"] {
        folder.run(&["fit", name]).fails(&[name]);
    }
}
