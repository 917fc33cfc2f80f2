//! Packs with a spoiled manifest, names or directory.

use counterpoint::{Framing, Table};
use rand::Rng;
use serde_json::{Value, json};

use super::{fuzz, mutate};
use crate::support::folder::Folder;
use crate::support::vassal::zipped;

#[test]
fn packs() {
    let folder = Folder::new("");
    let image =
        std::fs::read(folder.paint("map.png", (64, 64), |x, y| x * y).path("map.png")).unwrap();
    fuzz(60, move |case| {
        let chance = &mut case.chance;
        let mut manifest = json!({
            "format": "counterpoint-pack", "version": 1, "module": "ridge", "title": "The Ridge",
            "module_version": 1, "entry": "module.luau",
        });
        let mut names =
            ["module.luau", "rules/map.luau", "art/map.png", "art/spare.png"].map(String::from);
        let (mut image, way) = (image.clone(), chance.random_range(0..5));
        match way {
            0 => drop(mutate::json(&mut manifest, &Value::Null, chance)),
            1 => names[3] = format!("{} ", mutate::text(&names[chance.random_range(0..4)], chance)),
            2 => mutate::bytes(&mut image, 0, chance),
            _ => {}
        }
        let (manifest, map) =
            (manifest.to_string(), b"return board('map', { image = 'art/map.png' })");
        let contents: [&[u8]; 4] = [b"require('./rules/map')", map, &image, &image];
        let files = names.iter().map(String::as_str).zip(contents);
        let mut pack = zipped(files.chain([("counterpoint-pack.json", manifest.as_bytes())]));
        if way > 2 {
            let directory = pack.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
            mutate::bytes(&mut pack, if way == 3 { directory } else { 0 }, chance);
        }
        case.note(format!("{manifest} {names:?}"));
        let table = Table::open(folder.write("game.cpmod", pack).path("game.cpmod"));
        table.and_then(|mut table| table.render(&Framing::default().size(32, 32))).is_ok()
    });
}
