//! `counterpoint cut`, from a sheet to a module that plays. `engine/cut` tests how well it finds.

use std::fs;

use crate::support::folder::Folder;

const CUT: [&str; 4] = ["cut", "../army.svg", "-o", "counters"];

/// A row of cells, 10 pixels apart from (30, 40), each with one of the words. `_` leaves a gap.
fn sheet([width, height]: [usize; 2], words: &str) -> String {
    let cell = |(n, word): (usize, &str)| {
        let x = 30 + n * (width + 10);
        format!(
            "<rect x='{x}' y='40' width='{width}' height='{height}' fill='#c96'/>\
             <text x='{}' y='80' font-size='24' text-anchor='middle'>{word}</text>",
            x + width / 2
        )
    };
    let cells: String = words.split(' ').enumerate().filter(|it| it.1 != "_").map(cell).collect();
    let page = 50 + words.split(' ').count() * (width + 10);
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='{page}' height='200'>{cells}</svg>")
}

fn module() -> Folder {
    let folder = Folder::new("hexagonalGrid(52, 90, 54, 62)\n");
    folder.write("../army.svg", sheet([60, 60], "4-4 2-6 4-4 4-4 1-1"));
    folder
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path(name)).unwrap()
}

#[test]
fn the_table_counts_copies_whose_backs_are_alike_too_and_says_where_each_was() {
    let folder = module();
    folder.write("../back.svg", sheet([60, 60], "_ 3-4 2-4 1-6 2-4"));
    let run = folder.run(&[&CUT[..], &["--back", "../back.svg"]].concat()).succeeds();
    assert!(run.stdout.starts_with("Found 5 counters, 4 different, 4 with a back"), "{run}");
    assert_eq!(run.stderr, "");
    assert_eq!(
        read(&folder, "counters/counters.csv").replace("counters/images/army-", ""),
        "id,name,owner,image,face 2,count,at,# x,# y,# width,# height,# back x,# back y,# other copies\n\
         army-001,,,001.png,001-back.png,2,,30,40,60,60,310,40,at (170 40)\n\
         army-002,,,002.png,002-back.png,1,,100,40,60,60,240,40,\n\
         army-003,,,003.png,003-back.png,1,,240,40,60,60,100,40,\n\
         army-004,,,004.png,,1,,310,40,60,60,,,\n"
    );
    let open = |name| image::open(folder.path(name)).unwrap().into_rgba8();
    let image = open("counters/images/army-001.png");
    assert_eq!(image.dimensions(), (60, 60));
    assert_eq!([image[(0, 0)].0, image[(59, 59)].0], [[0xcc, 0x99, 0x66, 0xff]; 2]);
    let outline = [0xd4, 0, 0xc8, 0xff];
    assert_eq!(open("counters/found.png")[(60, 100)].0, outline);
    assert_ne!(open("counters/found-back.png")[(60, 100)].0, outline);
}

#[test]
fn the_line_that_it_prints_loads_the_table_wherever_that_is_in_the_module() {
    for place in [".", "counters", "art/../art/sheet one", "=sum, \u{e9}", "#1"] {
        let folder = module();
        let run = folder.run(&["cut", "../army.svg", "-o", place]).succeeds();
        let line = run.stdout.lines().find(|line| line.contains("counterTable(")).unwrap();
        folder.write("module.luau", format!("hexagonalGrid(52, 90, 54, 62)\n{line}"));
        folder.passes("t:equal(#game:pieces(), 0)");
        folder.edit(&format!("{place}/counters.csv"), ",3,,", ",3,0202,");
        folder.passes("t:equal(#game:pieces('army-001'), 3)");
        assert!(!read(&folder, &format!("{place}/counters.csv")).contains(",\"="));
    }
}

#[test]
fn a_back_at_another_resolution_is_made_as_large_as_the_front() {
    let (folder, back) = (module(), sheet([60, 60], "_ 3-4 2-4 1-6 2-4"));
    let enlarged = "width='600' height='300' viewBox='0 0 400 200'";
    folder.write("../back.svg", back.replace("width='400' height='200'", enlarged));
    folder.run(&[&CUT[..], &["--back", "../back.svg"]].concat()).succeeds();
    let back = image::open(folder.path("counters/images/army-001-back.png")).unwrap().into_rgba8();
    assert_eq!((back.dimensions(), back[(5, 5)].0), ((60, 60), [0xcc, 0x99, 0x66, 0xff]));
}

#[test]
fn a_back_that_cards_share_conceals_them() {
    let folder = module();
    folder
        .write("../army.svg", sheet([80, 112], "A B C"))
        .write("../back.svg", sheet([80, 112], "? ? ?"));
    folder.run(&[&CUT[..], &["--back", "../back.svg"]].concat()).succeeds();
    let table = read(&folder, "counters/counters.csv");
    assert!(table.starts_with("id,name,owner,image,back,count"), "{table}");
    assert_eq!(table.matches("army-001-back.png").count(), 3);
    folder.write(
        "module.luau",
        "board('map', { size = { 99, 99 } }) counterTable('counters/counters.csv')",
    );
    folder.load().succeeds();
}

#[test]
fn cutting_again_replaces_only_what_nobody_has_touched() {
    let folder = module();
    folder.run(&[&CUT[..], &["--no-merge"]].concat()).succeeds();
    folder.write("counters/images/army-005.png", "retouched");
    folder.run(&CUT).succeeds();
    assert!(!folder.path("counters/images/army-004.png").exists());
    assert_eq!(read(&folder, "counters/images/army-005.png"), "retouched");

    let table = read(&folder, "counters/counters.csv");
    folder.run(&[&CUT[..], &["--no-merge"]].concat()).fails(&["army-005.png already exists"]);
    folder.write("../navy.svg", sheet([60, 60], "1 2 3"));
    folder
        .run(&["cut", "../navy.svg", "-o", "counters"])
        .fails(&["another sheet", "a folder of its own"]);
    assert_eq!(read(&folder, "counters/counters.csv"), table);

    folder.edit("counters/counters.csv", "army-001,", "army-001,Guards");
    folder.run(&CUT).fails(&["counters.csv has been edited", "nothing was written"]);
    fs::remove_file(folder.path("counters/.cut.json")).unwrap();
    folder.run(&CUT).fails(&["counters.csv already exists"]);
    assert!(read(&folder, "counters/counters.csv").contains("Guards"));
}

#[test]
fn a_grid_cuts_a_sheet_on_which_nothing_is_found() {
    let folder = module();
    folder.paint("../plain.png", (120, 40), |x, y| {
        if x % 40 == 20 && (12..16 + x / 5).contains(&y) { 0 } else { 0xffffff }
    });
    let cut = ["cut", "../plain.png", "-o", "counters"];
    folder.run(&cut).fails(&["no counters were found on ../plain.png", "--grid", "300 dpi"]);
    assert!(!folder.path("counters").exists());
    let run = folder.run(&[&cut[..], &["--grid", "3x1"]].concat()).succeeds();
    assert!(run.stdout.contains("3 different:\n  3 of 40 x 40 pixels"), "{run}");
}

#[test]
fn bad_input_is_refused_and_writes_nothing() {
    let folder = module();
    folder
        .write("../torn.png", b"\x89PNG\r\n\x1a\n")
        .write("../other.svg", sheet([90, 40], "1 2 3 4 5 6 7"));
    for (more, status, phrase) in [
        (&["../army.svg", "--grid", "0x3"][..], 1, "at least 1x1"),
        (&["../army.svg", "--grid", "100x2"], 1, "20 pixels or more"),
        (&["../army.svg", "--grid", "ten"], 2, "such as 10x7"),
        (&["../army.svg", "--back", "../none.png"], 1, "cannot read ../none.png"),
        (&["../army.svg", "--back", "../other.svg"], 1, "is not laid out like the back"),
        (&["../torn.png"], 1, "torn.png"),
        (&["../sheet.PDF"], 1, "export each page"),
    ] {
        folder.run(&[&["cut", "-o", "counters"], more].concat()).exits(status, &[phrase]);
        assert!(!folder.path("counters").exists());
    }
    folder.run(&["cut", "../army.svg", "-o", "module.luau"]).fails(&["cannot write module.luau"]);
}
