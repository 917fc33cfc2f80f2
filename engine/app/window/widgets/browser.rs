//! Choosing files.

use std::path::{Path, PathBuf};

use egui::{Align2, Context};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::modules::pack::format;
use crate::storage::{KEY, SAVE, TURN};
use crate::tools::IMAGE_ENDINGS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    OpenModule,
    ChooseMap,
    OpenGame,
    OpenTurn,
    Save,
    SendTurn,
    ExportKey,
    ImportKey,
    ExportLog,
    ExportPicture,
}

pub struct Browser {
    pub purpose: Purpose,
    dialog: FileDialog,
}

impl Browser {
    /// Starts beside the file `near`, and for writing offers `name`.
    pub fn new(purpose: Purpose, near: Option<&Path>, name: &str) -> Self {
        let (title, kind, endings) = match purpose {
            Purpose::OpenModule => (
                "Open a module: its module.luau, its pack, or a VASSAL module",
                "Modules",
                vec!["luau", format::ENDING, "vmod", "mod"],
            ),
            Purpose::ChooseMap => ("Choose the image of a map", "Images", IMAGE_ENDINGS.to_vec()),
            Purpose::OpenGame => {
                ("Open a saved game", "Saves and turn files", vec![SAVE, TURN, "vsav", "vlog"])
            }
            Purpose::OpenTurn => ("Open a turn file", "Turn files", vec![TURN]),
            Purpose::Save => ("Save the game", "Saved games", vec![SAVE]),
            Purpose::SendTurn => ("Write a turn file", "Turn files", vec![TURN]),
            Purpose::ExportKey => ("Save a copy of your key", "Keys", vec![KEY]),
            Purpose::ExportLog => ("Export the log", "Text", vec!["txt"]),
            Purpose::ExportPicture => ("Export a picture of the board", "Pictures", vec!["png"]),
            Purpose::ImportKey => ("Take in a key", "Keys", vec![KEY]),
        };
        let mut dialog = FileDialog::new()
            .title(title)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([720.0, 420.0]);
        if let Some(folder) = near.and_then(Path::parent) {
            dialog = dialog.initial_directory(folder.to_owned());
        }
        if matches!(
            purpose,
            Purpose::Save
                | Purpose::SendTurn
                | Purpose::ExportKey
                | Purpose::ExportLog
                | Purpose::ExportPicture
        ) {
            let safe: String = name
                .chars()
                .map(|c| if c.is_alphanumeric() || c == ' ' { c } else { '-' })
                .collect();
            let safe = counterpoint_import::names::file_name(&safe);
            // The name of a file that is there would be one Enter away from replacing it.
            let (folder, ending) = (near.and_then(Path::parent).unwrap_or("".as_ref()), endings[0]);
            let numbered = (2..).map(|n| format!("{safe} ({n}).{ending}"));
            let mut names = std::iter::once(format!("{safe}.{ending}")).chain(numbered);
            let free = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
            dialog = dialog
                .add_save_extension(kind, ending)
                .default_save_extension(kind)
                .default_file_name(&free);
            dialog.save_file();
        } else {
            // Scanners write .JPG.
            let filter = Filter::new(move |path: &Path| {
                let own = path.extension().unwrap_or_default();
                endings.iter().any(|ending| own.eq_ignore_ascii_case(ending))
            });
            dialog = dialog.add_file_filter(kind, filter).default_file_filter(kind);
            dialog.pick_file();
        }
        Self { purpose, dialog }
    }

    /// `Some` once it has closed, with the file if one was chosen.
    pub fn show(&mut self, context: &Context) -> Option<Option<PathBuf>> {
        self.dialog.update(context);
        (*self.dialog.state() != DialogState::Open).then(|| self.dialog.take_picked())
    }
}
