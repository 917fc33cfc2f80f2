//! `counterpoint new`.

mod scripts;

use std::path::{Path, PathBuf};

use clap::Args;
use counterpoint_base::{ENTRY, ModulePath, Problem};
use counterpoint_files::ModuleFiles;
use counterpoint_fit::Marking;
use counterpoint_import::ModuleDraft;
use counterpoint_script::DEFINITIONS;

use super::fit;
use super::given_image::GivenImage;
use crate::modules::Loader;
use crate::terminal::{say, warn};
use scripts::{StarterBoard, StarterPlaces};

/// What the names of a map's image end in.
pub const IMAGE_ENDINGS: [&str; 9] =
    ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "svg"];

/// The shortest side that leaves room for the pieces to stand apart.
const SMALLEST_MAP: f64 = 64.0;

/// The files that set up an editor.
pub(super) const EDITOR: [(&str, &str); 4] = [
    ("counterpoint.d.luau", DEFINITIONS),
    (".vscode/settings.json", include_str!("settings.json")),
    (".vscode/extensions.json", "{\n\t\"recommendations\": [\"JohnnyMorganz.luau-lsp\"]\n}\n"),
    (".stylua.toml", "syntax = \"Luau\"\ncolumn_width = 110\n"),
];

#[derive(Args)]
pub struct NewOptions {
    /// The module's folder, which must be new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The map: PNG, JPEG, GIF, WebP, BMP, TIFF or SVG [default: a blank board of hexes]
    #[arg(long, value_name = "IMAGE")]
    map: Option<PathBuf>,
}

/// A module that has been written.
pub struct Made {
    /// Its grid, in words.
    pub grid: String,
    /// What is amiss with the map.
    pub warnings: Vec<Problem>,
    listing: String,
}

pub fn run(NewOptions { folder, map }: &NewOptions) -> Result<(), Problem> {
    let made = make(folder, map.as_deref())?;
    made.warnings.iter().for_each(warn);
    let name = folder.display().to_string();
    let name = if name.contains(' ') { format!("\"{name}\"") } else { name };
    say(&format!(
        "{}Next, edit {} while you play:\n  counterpoint play {name}\n  counterpoint test {name}",
        made.listing,
        folder.join(ENTRY).display()
    ));
    Ok(())
}

/// Writes a module to `folder`. The thread's stack must be deep enough for scripts.
pub fn make(folder: &Path, map: Option<&Path>) -> Result<Made, Problem> {
    let is_empty = folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if !is_empty {
        ModuleDraft::check_vacant(folder)?;
    }
    let mut draft = ModuleDraft::default();
    let (ground, warnings) = match map.map(GivenImage::read).transpose()? {
        None => (StarterBoard::blank(), Vec::new()),
        Some(map) if map.size.width.min(map.size.height) < SMALLEST_MAP => {
            let cause = format!("{} is too small to play on", map.name);
            let remedy = format!("use an image of at least {SMALLEST_MAP} pixels each way");
            return Err(Problem::new(cause).with_remedy(remedy));
        }
        Some(map) => {
            let (image, found) =
                (draft.add_named("art", map.name.as_str(), &*map.bytes)?, map.fit());
            let warnings = found.as_ref().map_or_else(|| vec![map.no_grid()], fit::caveats);
            let found = found.filter(|it| it.marking != Marking::Track);
            (StarterBoard::map(image, map.size, found.as_ref()), warnings)
        }
    };
    // The engine itself says what the cells are called.
    let bare_module = ground.bare_module().into_bytes().into();
    let mut loader = Loader::new(ModuleFiles::in_memory([(ModulePath::new(ENTRY)?, bare_module)]));
    let setup = StarterPlaces::on(&loader.load(Vec::new())?.definitions().boards[0], &ground);

    let full = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let name = full.file_name().unwrap_or_default().to_string_lossy();
    draft.add(ENTRY, scripts::module(&name, &ground, &setup))?;
    draft.add("fixtures/moves.luau", scripts::fixture(&setup))?;
    for (path, text) in EDITOR {
        draft.add(path, text)?;
    }
    draft.note_made(format!("a board with {}", ground.description));
    draft.note_made("two sides, each with two pieces");
    if is_empty { draft.fill(folder) } else { draft.write(folder) }?;
    Ok(Made { grid: ground.description, warnings, listing: draft.listing() })
}
