//! Importing a VASSAL module as large as the largest in use, and opening the result.

use std::fs;
use std::io::Cursor;
use std::time::Instant;

use counterpoint::{Framing, Table};
use image::{ImageFormat, RgbImage};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::folder::Folder;
use crate::support::vassal::{
    board, build_file, element, grid, map, prototypes, slot, stack, zipped,
};
use crate::{REAL_MODULE, report, time};

const KINDS: i32 = 3_400;
const RUNS: usize = 5;

fn encoded(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// About 170 MB: a map, and for each kind two images of noise, which does not pack.
fn archive() -> Vec<u8> {
    let (mut random, mut files) = (ChaCha8Rng::seed_from_u64(1), Vec::new());
    let (mut palette, mut stacks) = (String::new(), String::new());
    for n in 0..KINDS {
        for side in ["front", "back"] {
            let mut image = RgbImage::new(90, 90);
            random.fill_bytes(&mut image);
            files.push((format!("images/{side}{n}.png"), encoded(&image, ImageFormat::Png)));
        }
        let flip = format!("emb2;Flip;2;F;;2;;;2;;;;1;false;0;0;back{n}.png;;true => -1");
        let unit = slot(
            &["prototype;Unit", &flip, &format!("mark;Number => {n}")],
            &format!("front{n}.png"),
            &format!("Unit {n}"),
        );
        stacks.extend((n % 4 == 0).then(|| stack(n % 200 * 25 + 50, n / 200 * 200 + 50, &unit)));
        palette += &unit;
    }
    let unit = [
        "rotate;6;93,130;91,130;Right;Left => 0",
        "markmoved;moved.gif;0;0;Moved;77,130 => false",
        "label;76,130;Label;10",
        "PROP;Steps;true,0,4,false;Lose:75\\,130:I\\,-1,Gain:71\\,130:I\\,1 => 4",
        "sendto;Eliminate;69,130;Main;;50;50",
        "clone;Clone;67,130",
        "delete;Delete;68,130",
    ];
    let ground = RgbImage::from_fn(6_000, 4_000, |x, y| [x as u8, y as u8, (x ^ y) as u8].into());
    files.push(("images/map.jpg".into(), encoded(&ground, ImageFormat::Jpeg)));
    let hexes = grid("HexGrid", r#"dx="90" dy="104""#, &grid("mapgrid.HexGridNumbering", "", ""));
    let main = map(r#"mapName="Main""#, &board(r#"name="Map" image="map.jpg""#, &hexes), &stacks);
    let build = build_file(
        &(main + &prototypes(&[("Unit", &unit)]) + &element("module.PieceWindow", "", &palette)),
    );
    zipped(
        files
            .iter()
            .map(|(name, bytes)| (&**name, &**bytes))
            .chain([("buildFile.xml", build.as_bytes())]),
    )
}

pub fn run() {
    let folder = Folder::new("");
    folder.write("large.vmod", archive());
    let import = |_| {
        let _ = fs::remove_dir_all(folder.path("out"));
        let start = Instant::now();
        folder.run(&["import", "large.vmod", "-o", "out"]).succeeds();
        start.elapsed().as_secs_f64()
    };
    report("Import 170 MB with 3,400 kinds", (0..RUNS).map(import).collect(), "5 s");
    let open = |_| {
        let start = Instant::now();
        let mut table = Table::open(folder.path("out")).unwrap();
        table.render(&Framing::default().size(1280, 800)).unwrap();
        start.elapsed().as_secs_f64()
    };
    report("Open that, and draw it", (0..RUNS).map(open).collect(), "1 s");
}

/// Whole runs of `import` and `check` on a real module, if one is named.
pub fn real() {
    let Some(source) = std::env::var_os(REAL_MODULE) else { return };
    let (folder, source) = (Folder::new(""), std::path::absolute(source).unwrap());
    let timed = |words: &[&str]| time(|| drop(folder.run(words).succeeds()));
    let import = |n| timed(&["import", source.to_str().unwrap(), "-o", &format!("out{n}")]);
    report("Import a real module", (0..3).map(import).collect(), "a quarter of the last release's");
    report("Check that", (0..3).map(|_| timed(&["check", "out0"])).collect(), "the same");
    crate::repeat_with_released("importing");
}
