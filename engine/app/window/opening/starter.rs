//! Making a module out of the image of a map.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use counterpoint_base::{ENTRY, Problem};
use counterpoint_import::names;
use counterpoint_script::STACK_BYTES;
use egui::{Context, TextEdit, Ui};

use crate::tools::{self, IMAGE_ENDINGS, Made};
use crate::window::widgets::{dialogs, text};

pub fn is_image(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    path.is_file() && IMAGE_ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known))
}

enum StarterStage {
    /// For the folder, with what was wrong with the last attempt.
    Asking(Option<Problem>),
    Working(Receiver<Result<Made, Problem>>),
    Done(Made),
}

pub struct Starter {
    image: PathBuf,
    /// As it is typed.
    folder: String,
    stage: StarterStage,
}

impl Starter {
    /// Offers a folder beside the image, and named after it.
    pub fn new(image: PathBuf) -> Self {
        let name = names::slug(&image.file_stem().unwrap_or_default().to_string_lossy(), "game");
        let numbered = (2..).map(|copy| format!("{name}-{copy}"));
        let folder = std::iter::once(name.clone())
            .chain(numbered)
            .map(|name| image.with_file_name(name))
            .find(|folder| folder.symlink_metadata().is_err())
            .unwrap_or_default();
        Self { image, folder: folder.display().to_string(), stage: StarterStage::Asking(None) }
    }

    /// `Some` once it has closed, with the module's folder if that is to be opened.
    pub fn show(&mut self, context: &Context) -> Option<Option<PathBuf>> {
        let image = self.image.file_name().unwrap_or_default().to_string_lossy();
        match &self.stage {
            StarterStage::Asking(failure) => {
                let buttons = [("Make it", true), ("Cancel", false)];
                let agreed = dialogs::ask(context, "A new module", &buttons, |ui| {
                    ui.label(format!("It will have a copy of {image} as its map, in this folder:"));
                    let field = TextEdit::singleline(&mut self.folder).return_key(None);
                    ui.add(field.desired_width(f32::INFINITY)).request_focus();
                    failure.iter().for_each(|problem| explain(ui, problem));
                })?;
                if !agreed {
                    return Some(None);
                }
                self.stage = StarterStage::Working(self.make(context.clone()));
            }
            StarterStage::Working(outcome) => {
                dialogs::ask::<()>(context, "A new module", &[], |ui| {
                    ui.label(format!("Looking for the grid on {image}…"));
                });
                self.stage = match outcome.try_recv() {
                    Ok(Ok(made)) => StarterStage::Done(made),
                    Ok(Err(problem)) => StarterStage::Asking(Some(problem)),
                    Err(TryRecvError::Disconnected) => StarterStage::Asking(None),
                    Err(TryRecvError::Empty) => return None,
                };
                context.request_repaint();
            }
            StarterStage::Done(made) => {
                let buttons = [("Open it", true), ("Close", false)];
                let opens = dialogs::ask(context, "The module is ready", &buttons, |ui| {
                    ui.label(format!("It has a board with {}, and four pieces.", made.grid));
                    made.warnings.iter().for_each(|problem| explain(ui, problem));
                    ui.add_space(8.0);
                    ui.label("Edit this file, and the game follows each save:");
                    ui.monospace(self.folder().join(ENTRY).display().to_string());
                })?;
                return Some(opens.then(|| self.folder()));
            }
        }
        None
    }

    /// A bare name is taken to be beside the image, and `~` to be the user's home.
    fn folder(&self) -> PathBuf {
        let typed = Path::new(self.folder.trim());
        match typed.strip_prefix("~").ok().zip(std::env::home_dir()) {
            Some((rest, home)) => home.join(rest),
            None => self.image.with_file_name("").join(typed),
        }
    }

    fn make(&self, context: Context) -> Receiver<Result<Made, Problem>> {
        let ((sender, outcome), folder, image) = (channel(), self.folder(), self.image.clone());
        let work = move || {
            // The window may have closed.
            let _ = sender.send(tools::make(&folder, Some(&image)));
            context.request_repaint();
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        thread.spawn(work).expect("threads can be started");
        outcome
    }
}

fn explain(ui: &mut Ui, problem: &Problem) {
    ui.add_space(8.0);
    text::explain(ui, problem);
}
