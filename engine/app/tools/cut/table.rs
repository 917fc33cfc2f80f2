//! The counter table of a sheet, and the images that it names.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use counterpoint_base::Problem;
use counterpoint_cut::{CopySet, Cutout};
use counterpoint_import::names;
use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::destination::{CutFiles, CutFolder, TABLE};
use super::sheet::{SheetSide, png};

/// A piece that is at least this many times as long as it is wide, but not twice, is a card.
const CARD_SHAPE: f32 = 1.25;

const HEADINGS: [&str; 15] = [
    "id",
    "name",
    "owner",
    "image",
    "face 2",
    "back",
    "count",
    "at",
    "# x",
    "# y",
    "# width",
    "# height",
    "# back x",
    "# back y",
    "# other copies",
];
/// The headings that are there for the designer to fill in. Any other needs a cell with a value.
const BLANKS: [&str; 3] = ["name", "owner", "at"];

/// The table, with a row for each set of copies, and their images.
pub fn files(
    folder: &CutFolder,
    front: &SheetSide,
    back: Option<&SheetSide>,
    sets: &[CopySet],
) -> Result<CutFiles, Problem> {
    let stem = names::slug(names::clipped(front.name.stem(), 40), "sheet");
    // A spreadsheet would make a date of an id such as 1-001.
    let stem = if stem.starts_with(char::is_alphabetic) { stem } else { format!("sheet-{stem}") };
    let (mut files, mut backs, mut rows) = (CutFiles::new(), HashMap::new(), Vec::new());
    for (number, set) in (1..).zip(sets) {
        let (id, first) = (format!("{stem}-{number:03}"), set.printings[0]);
        let mut add = |name: &str, image: &RgbaImage| {
            let file = format!("images/{name}.png");
            files.insert(file.clone(), png(image)?);
            Ok::<_, Problem>(folder.in_module(&file))
        };
        let face = first.front.image(&front.pixels);
        let image = add(&id, &face)?;
        let mut reverse = [String::new(), String::new()];
        if let (Some(sheet), Some(cutout), Some(design)) = (back, first.back, set.back) {
            if let Entry::Vacant(path) = backs.entry(design) {
                path.insert(add(
                    &format!("{id}-back"),
                    &as_large_as(cutout.image(&sheet.pixels), &face),
                )?);
            }
            reverse[usize::from(hides(set, sets))] = backs[&design].clone();
        }
        let [second_face, concealed] = reverse;
        let corner = |cutout: &Cutout| cutout.corners()[0].map(whole);
        let [x, y] = corner(&first.front);
        let [width, height] = first.front.size.map(whole);
        let [back_x, back_y] = first.back.as_ref().map(corner).unwrap_or_default();
        let others =
            set.printings[1..].iter().map(|it| format!("({})", corner(&it.front).join(" ")));
        let others = others.collect::<Vec<_>>().join(" ");
        // A spreadsheet leaves a cell as it is if it starts with a word.
        let others = if others.is_empty() { others } else { format!("at {others}") };
        let (count, blank) = (set.printings.len().to_string(), String::new);
        rows.push([
            id,
            blank(),
            blank(),
            image,
            second_face,
            concealed,
            count,
            blank(),
            x,
            y,
            width,
            height,
            back_x,
            back_y,
            others,
        ]);
    }
    files.insert(TABLE.into(), csv(&rows));
    Ok(files)
}

/// A piece must not change its size when it is flipped, though its sides were scanned at two resolutions.
fn as_large_as(back: RgbaImage, front: &RgbaImage) -> RgbaImage {
    let (width, height) = front.dimensions();
    match back.dimensions() == (width, height) {
        true => back,
        false => imageops::resize(&back, width, height, FilterType::CatmullRom),
    }
}

/// Whether the reverse is a card's back, which different cards share, and not a face to flip to.
fn hides(set: &CopySet, all: &[CopySet]) -> bool {
    let [width, height] = set.printings[0].front.size;
    (CARD_SHAPE..1.9).contains(&(width.max(height) / width.min(height)))
        && all.iter().filter(|other| other.back == set.back).count() > 1
}

fn whole(pixels: f32) -> String {
    (pixels.round() as i32).to_string()
}

fn csv(rows: &[[String; HEADINGS.len()]]) -> Vec<u8> {
    let is_used =
        |&n: &usize| BLANKS.contains(&HEADINGS[n]) || rows.iter().any(|row| !row[n].is_empty());
    let columns: Vec<usize> = (0..HEADINGS.len()).filter(is_used).collect();
    // Without a byte-order mark, Excel misreads all but ASCII.
    let is_ascii = rows.iter().flatten().all(|cell| cell.is_ascii());
    let mut writer = csv::Writer::from_writer(Vec::from(if is_ascii { "" } else { "\u{feff}" }));
    for row in std::iter::once(&HEADINGS.map(String::from)).chain(rows) {
        writer.write_record(columns.iter().map(|&n| &row[n])).expect("memory can be written to");
    }
    writer.into_inner().expect("memory can be written to")
}
