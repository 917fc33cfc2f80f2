//! Mistakes in a module get an error that names the place and the cause.

use std::fs;

use crate::support::SKIRMISH;
use crate::support::folder::Folder;

/// Each line, as the third of a module, is refused there with that phrase and is quoted.
#[track_caller]
pub fn refused(cases: &[(&str, &str)]) {
    for (line, phrase) in cases {
        let source = format!(
            "local map = board('map', {{ size = {{ 800, 600 }} }}):squareGrid(50, 50, 25, 25)
            counter('infantry', {{ faces = {{ {{ color = '#2040c0' }} }} }})
            {line}"
        );
        let run = Folder::new(source).load().fails(&["module.luau:3: ", line]);
        let message = run.stderr.replace(line, "");
        assert!(message.contains(phrase), "the error does not say {phrase:?}\n{run}");
    }
}

#[test]
fn grids_must_be_finite_and_at_least_a_pixel() {
    refused(&[
        ("hexagonalGrid(0, 60, 0, 0)", "top edge"),
        ("hexagonalGrid(40, -60, 0, 0)", "-60"),
        ("hexagonalGrid(0 / 0, 60, 0, 0)", "NaN"),
        ("hexagonalGrid(0.001, 0.001, 0, 0)", "0.001"),
        ("squareGrid(math.huge, 50, 0, 0)", "width"),
        ("squareGrid(50, 1e-300, 0, 0)", "height"),
        ("squareGrid('nan', 50, 0, 0)", "width"),
        ("squareGrid(50, 50, 0 / 0, 0)", "xoff"),
        ("squareGrid(50, 50, 0, 1e300)", "yoff"),
        ("squareGrid(50, 50)", "missing"),
        ("squareGrid('wide', 50, 0, 0)", "a number"),
        ("squareGrid(50, 50, 0, 0, { snap = {} })", "targets"),
    ]);
}

#[test]
fn listing_millions_of_points_is_refused() {
    refused(&[
        ("board('big', { size = { 9e4, 9e4 } }):squareGrid(1, 1, 0, 0):points()", "limit"),
        ("board('big', { size = { 9e4, 9e4 } }):squareGrid(1, 1, 0, 0):gridLabels(type)", "limit"),
    ]);
}

#[test]
fn shapes_sizes_and_colors_are_checked() {
    refused(&[
        ("board('b', { size = { 0, 100 } })", "size"),
        ("board('b', { size = { 1e12, 100 } })", "size"),
        ("board('b', { color = 'redd' })", "#rrggbb"),
        ("map:area('a', { rect = { 0, 0, -5, 10 } })", "empty"),
        ("map:area('a', { polygon = { { 0, 0 }, { 5, 5 }, { 9, 9 } } })", "encloses nothing"),
        ("map:area('a', {})", "exactly one shape"),
        ("gridSpecify(5, 255, 0, 0, 1)", "from 0 to 1"),
        ("counter('c', { faces = {} })", "faces"),
        ("piece('p', { kind = 'infantry', at = { 900, 10 } })", "off board"),
        ("piece('p', { kind = 'infantry', at = '0101', face = 2 })", "no face 2"),
        ("map.area('a', { rect = { 0, 0, 5, 5 } })", "colon"),
    ]);
}

#[test]
fn a_name_cannot_be_used_twice() {
    refused(&[
        ("board('map', {})", "first at module.luau:1"),
        ("counter('infantry', { faces = { { color = '#000000' } } })", "first at module.luau:2"),
        ("customGrid({ { 1, 1, label = 'A' }, { 2, 2, label = 'A' } })", "two points"),
    ]);
}

#[test]
fn a_misspelling_gets_the_nearest_valid_name() {
    refused(&[
        ("board('b', { szie = { 9, 9 } })", "did you mean \"size\""),
        ("hexagonalGrid(40, 60, 0, 0, { sidways = true })", "did you mean \"sideways\""),
        ("squareGrid(9, 9, 0, 0, { snap = { 'centre' } })", "did you mean \"center\""),
        ("gridLabels({ row = { decending = true } })", "did you mean \"descending\""),
        ("hexagonalgrid(40, 60, 0, 0)", "did you mean \"hexagonalGrid\""),
        ("map:gridShwo(true)", "did you mean \"gridShow\""),
        ("math.flor(1.5)", "did you mean \"math.floor\""),
        ("piece('p', { kind = 'infantyr', at = '0101' })", "did you mean \"infantry\""),
        ("piece('p', { kind = 'infantry', at = '0101', board = 'mpa' })", "did you mean \"map\""),
        ("piece('p', { kind = 'infantry', at = 'O305' })", "did you mean \"0305\""),
        ("customGrid({ { 1, 1, label = 'Paris', links = { 'Pairs' } } })", "you mean \"Paris\""),
    ]);
}

#[test]
fn script_errors_of_every_kind_have_a_line() {
    refused(&[
        ("local = 3", "Expected identifier"),
        ("error('no reinforcements')", "no reinforcements"),
        ("error({})", "a table"),
        ("error('bare', 0)", "bare"),
        ("string.rep()", "rep"),
        ("table.sort({ 1, 'a', {} })", "compare"),
        ("gridLabels(function() error('unnamed') end)", "unnamed"),
        ("gridLabels(function() return {} end)", "label"),
        ("local function f() return 1 + f() end f()", "stack overflow"),
    ]);
}

#[test]
fn a_label_function_that_asks_its_own_board_is_told_so() {
    refused(&[("gridLabels(function() return map:snap(1, 1).label end)", "label")]);
}

#[test]
fn an_error_in_a_required_file_is_placed_there() {
    let module = Folder::new("require('./rules/grid')");
    module.write("rules/grid.luau", "\n\n\nsquareGrid(0, 0, 0, 0)");
    module.load().fails(&["rules/grid.luau:4: ", "squareGrid(0, 0, 0, 0)"]);
}

#[test]
fn a_missing_image_is_named_with_the_nearest_file() {
    let module = Folder::new("\nboard('map', { image = 'art/mpa.png' })");
    module.paint("art/map.png", (8, 8), |_, _| 0);
    module.load().fails(&["module.luau:2: there is no file art/mpa.png", "\"map.png\"?"]);
}

/// The bytes of a sound image of that name are refused once `damage` has been at them.
#[track_caller]
fn refused_when(name: &str, damage: impl Fn(&[u8]) -> &[u8]) {
    let module = Folder::new(format!("counter('unit', {{ faces = {{ '{name}' }} }})"));
    if name.ends_with("svg") {
        module.write(name, "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>");
    } else {
        module.paint(name, (64, 64), |x, y| (x * 4) << 16 | (x * y % 2) << 7);
    }
    module.load().succeeds();
    module.write(name, damage(&fs::read(module.path(name)).unwrap()));
    module.load().fails(&[&format!("module.luau:1: {name} cannot be read")]);
}

#[test]
fn empty_files_and_text_are_refused_as_images() {
    for name in ["a.png", "a.jpg", "a.gif", "a.webp", "a.svg"] {
        refused_when(name, |_| b"");
        refused_when(name, |_| b"not an image");
    }
}

#[test]
fn cut_off_images_are_refused() {
    for name in ["a.png", "a.gif", "a.webp", "a.svg"] {
        refused_when(name, |whole| &whole[..whole.len() / 2]);
    }
}

/// Its decoder, unlike the others, fills in what is missing.
#[test]
fn a_cut_off_jpeg_is_refused() {
    refused_when("a.jpg", |whole| &whole[..whole.len() / 2]);
}

#[test]
fn oversized_images_are_refused_by_name_and_size() {
    let module = Folder::new("board('map', { image = 'map.gif' })");
    let mut gif = fs::read(module.paint("map.gif", (4, 4), |_, _| 0).path("map.gif")).unwrap();
    gif[6..10].copy_from_slice(&[32_000u16.to_le_bytes(), 20_000u16.to_le_bytes()].concat());
    module.write("map.gif", gif).load().fails(&["map.gif is too large", "32000 x 20000"]);

    module.write("map.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9e9' height='9'/>");
    module.edit("module.luau", "gif", "svg").load().fails(&["map.svg is too large"]);
}

#[test]
fn a_failed_reload_leaves_the_running_game_untouched() {
    Folder::new(SKIRMISH).passes(
        "local seat = t:seat()
        assert(seat:drag('d', '0705'))
        local hash, view = t:hash(), seat:view()
        for _, source in {
            'local =',
            'squareGrid(0, 0, 0, 0)',
            [[board('map', { image = 'gone.png' })]],
            [[piece('a', { kind = 'unknown', at = { 1, 1 } })]],
            'local all = {} while true do table.insert(all, buffer.create(4e6)) end',
        } do
            local ok, reason = t:reload({ ['module.luau'] = source })
            assert(not ok and reason:find('module.luau:1: ', 1, true), reason)
            t:equal({ t:hash(), seat:view() }, { hash, view })
        end
        assert(seat:undo())",
    );
}

fn encodings(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        text.into(),
        text.replace('\n', "\r\n").into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn scripts_load_in_utf_8_and_in_what_a_mark_says() {
    let module =
        encodings("-- Città\ncustomGrid({ { 9, 9, label = 'Köln ' .. require('./fee') } })");
    for (module, fee) in module.into_iter().zip(encodings("\nreturn '5 €'\n")) {
        Folder::new(module)
            .write("fee.luau", fee)
            .passes("t:equal(map:snap(0, 0).label, 'Köln 5 €')");
    }
}

#[test]
fn errors_have_the_right_line_in_any_encoding() {
    for source in encodings("-- Città\n\nerror('Köln')\n") {
        Folder::new(source).load().fails(&["module.luau:3: Köln"]);
    }
}

#[test]
fn a_script_or_a_table_in_a_code_page_is_refused_at_its_line() {
    let phrases = |place| [place, "not text in UTF-8", "save the file again as UTF-8"];
    Folder::new(b"-- a\r-- b\r\nlocal city = '\xa3\xf3d\x9f'")
        .load()
        .fails(&phrases("module.luau:3:"));
    Folder::new("require('./names')")
        .write("names.luau", b"\n-- Citt\xe0\n")
        .load()
        .fails(&phrases("names.luau:2:"));
    let table = Folder::new("counterTable('units.csv')");
    table
        .write("units.csv", b"id,text\r\na,A\r\nb,\xc3\xe2\r\n")
        .load()
        .fails(&phrases("units.csv:3:"));
    table.run(&["check", "."]).fails(&phrases("units.csv:3:"));
}

#[test]
fn a_binary_file_is_not_taken_for_a_shorter_script() {
    Folder::new("gridShow(true)\n\0error('unseen')").load().fails(&["module.luau:2: ", "null"]);
}

#[test]
fn walls_doors_and_sight_are_checked() {
    refused(&[
        ("map:wall('w', { points = { { 0, 0 }, { 0 / 0, 5 } } })", "NaN"),
        ("map:wall('w', { points = { { 0, 0 }, { math.huge, 5 } } })", "inf"),
        ("map:wall('w', { points = { { 0, 0 } } })", "two points"),
        ("map:wall('w', {})", "exactly one course"),
        ("map:wall('w', { between = { '0101', '0202' } })", "share no edge"),
        ("map:wall('w', { around = { '0101', '9999' } })", "no place labeled"),
        ("map:wall('w', { around = { '0101' }, scale = 2 })", "only with shape"),
        ("map:wall('w', { around = { '0101' }, blocks = 'sihgt' })", "\"sight\""),
        ("map:wall('w', { around = { '0101' }, bottom = 2, top = 1 })", "above its top"),
        ("map:wall('w', { around = '0101' }) map:door('w', { around = '0202' })", "twice"),
        ("map:door('d', { shape = 'leaf', at = { 5, 5 } })", "shape"),
        ("map:door('d', { shape = 'leaf', at = { 5, 5 }, scale = 0 })", "scale is zero"),
        ("map:door('d', { around = '0101', open = true, locked = true })", "both open and locked"),
        ("shape('s', { triangles = { { { 0, 0, 0 }, { 1, 1, 1 } } } })", "three points"),
        ("map:lever('l', { at = '0101', doors = 'gate' })", "door"),
        ("map:instance('copy'):wall('w', { around = '0101' })", "is an instance"),
        ("map:ray({ 0, 0 }, { 5, 5 })", "no game yet"),
        ("map:wall('w', { around = '0101' }) map:path('0101', '0303')", "walls are built"),
        ("board('b', { fog = { lifted = 'keeper' } })", "seat"),
        ("counter('c', { extends = 'infantry', sight = -1 })", "distance in pixels"),
        ("counter('c', { extends = 'infantry', sight = 'torch' })", "stat"),
    ]);
}

#[test]
fn no_hand_or_chart_takes_the_id_of_the_blank_board() {
    for line in ["hand('main', { seat = 'red' })", "chart('main', { image = 'chart.png' })"] {
        let module = Folder::new(format!("module({{ seats = {{ 'red' }} }})\n{line}"));
        module.paint("chart.png", (9, 9), |_, _| 0);
        module.load().fails(&["module.luau:2: \"main\" is the id of the module's board"]);
        module.edit("module.luau", "\n", " board('map')\n").load().succeeds();
    }
}
