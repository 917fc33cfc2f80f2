//! What the window holds, the chooser or a table, and the ways from one game to another.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use counterpoint_base::{Id, Problem};
use counterpoint_game::saves::{self, Header};
use counterpoint_net::Invitation;
use counterpoint_render::{Drawn, Fonts, Frame};
use egui::{Context, Ui};

use super::commands::WindowCommand;
use super::help;
use super::mail_keys::{KeysAnswer, KeysDialog};
use super::opening::{
    Chooser, ChosenGame, Imported, Importing, InvitationField, ModuleSearch, Starter, finding,
    starter,
};
use super::table::{OwnWindow, Shown, TableScreen};
use super::widgets::{Browser, Purpose, dialogs};
use crate::host::{Apart, HostCommand, MailCommand, ModuleHint, Start};
use crate::storage::{self, Journal, KEY, SAVE, TURN};
use crate::{modules, terminal};

/// What the window opens on.
pub enum Opening {
    Chooser,
    Game(Box<Start>),
    Guest(Invitation),
    /// A save or a turn file, whose module is yet to be found.
    File {
        path: PathBuf,
        seat: Option<String>,
    },
    /// Whatever could be dropped on the window.
    AnyFile(PathBuf),
    /// The chooser, under an error.
    Failure(Problem),
}

/// Something that would end the game in progress.
enum Departure {
    Quit,
    NewGame,
    Choose,
    Open(Box<Start>),
    Join(Invitation),
    /// A save of the module that is open.
    Load(PathBuf),
}

pub struct App {
    table: Option<TableScreen>,
    chooser: Chooser,
    browser: Option<Browser>,
    starter: Option<Starter>,
    importing: Option<Importing>,
    finding: Option<ModuleSearch>,
    joining: Option<InvitationField>,
    keys: Option<KeysDialog>,
    /// Waiting for the player's word, if there is play to lose.
    departure: Option<Departure>,
    /// The departure is waiting for the game to be saved.
    saving: bool,
    failure: Option<Problem>,
    help: bool,
    quit: bool,
}

impl App {
    pub fn new(context: &Context, opening: Opening) -> Self {
        let mut app = Self {
            table: None,
            chooser: Chooser::default(),
            browser: None,
            starter: None,
            importing: None,
            finding: None,
            joining: None,
            keys: None,
            departure: None,
            saving: false,
            failure: None,
            help: false,
            quit: false,
        };
        match opening {
            Opening::Chooser => {}
            Opening::Game(start) => app.table = Some(TableScreen::new(context, *start)),
            Opening::Guest(invitation) => {
                app.table = Some(TableScreen::as_guest(context, invitation))
            }
            Opening::File { path, seat } => app.open_game(&path, seat, context),
            Opening::AnyFile(path) => app.open_or_import(&path, context),
            Opening::Failure(problem) => app.failure = Some(problem),
        }
        app
    }

    pub fn title(&self) -> String {
        self.table
            .as_ref()
            .map_or("Counterpoint".into(), |table| format!("{} — Counterpoint", table.title()))
    }

    pub fn ask_to_quit(&mut self) {
        self.table.iter_mut().for_each(TableScreen::hand_in_notes);
        self.departure = Some(Departure::Quit);
    }

    pub fn has_quit(&self) -> bool {
        self.quit
    }

    /// The fonts for the text that shows.
    pub fn fonts(&self) -> Option<Arc<Fonts>> {
        self.table.as_ref().and_then(TableScreen::shown).map(|shown| shown.host.art.fonts().clone())
    }

    /// The boards, charts and hands that are to have a window of their own, each with its title.
    pub fn own_windows(&self) -> Vec<(Id, String, OwnWindow)> {
        self.table.as_ref().map_or_else(Vec::new, TableScreen::own_windows)
    }

    /// Takes note of where such a window is, or with `None` that the player has closed it.
    pub fn follow_window(&mut self, id: &Id, window: Option<OwnWindow>) {
        self.table.iter_mut().for_each(|table| table.follow_window(id, window));
    }

    /// Lays out the main window, or the `window` of one board, chart or hand.
    pub fn show(&mut self, ui: &mut Ui, window: Option<&Id>) {
        let context = ui.ctx().clone();
        let listening = self.browser.is_none()
            && self.starter.is_none()
            && self.importing.is_none()
            && self.finding.is_none()
            && self.joining.is_none()
            && self.keys.is_none()
            && self.departure.is_none()
            && self.failure.is_none();
        if let Some(path) =
            context.input(|input| input.raw.dropped_files.iter().find_map(|file| file.path.clone()))
        {
            self.open_or_import(&path, &context);
        }
        let mut commands = Vec::new();
        match &mut self.table {
            Some(table) => {
                let failure =
                    table.guarded(|table| table.show(ui, window, listening, &mut commands));
                self.failure = failure.or(self.failure.take())
            }
            None if window.is_some() => {}
            None => {
                context.input(|input| {
                    commands.extend(
                        input.events.iter().filter(|_| listening).filter_map(WindowCommand::of),
                    )
                });
                match self.chooser.show(ui, listening) {
                    Some(ChosenGame::New(start)) => {
                        self.table = Some(TableScreen::asking_how(&context, *start))
                    }
                    Some(ChosenGame::Ready(start)) => self.depart_for(start),
                    Some(ChosenGame::Join(invitation)) => {
                        self.departure = Some(Departure::Join(invitation))
                    }
                    Some(ChosenGame::Command(command)) => commands.push(command),
                    None => {}
                }
            }
        }
        for command in commands {
            self.obey(command);
            context.request_repaint();
        }
        if window.is_some() {
            return;
        }
        help::show(
            &context,
            &mut self.help,
            self.table
                .as_ref()
                .and_then(TableScreen::shown)
                .map_or(&[], |shown| &shown.view.module.shortcuts),
        );
        if let Some(problem) = &self.failure {
            (self.departure, self.saving) = (None, false);
            self.failure = (!dialogs::failure(&context, problem)).then(|| problem.clone());
        }
        // In this order, the Enter that chooses a map does not also answer the next dialog.
        self.start_module(&context);
        self.find(&context);
        self.import(&context);
        self.join(&context);
        self.show_keys(&context);
        self.browse(&context);
        self.depart(&context);
    }

    /// Draws the board, which the interface is then laid over.
    pub fn draw_beneath(
        &mut self,
        context: &Context,
        window: Option<&Id>,
        frame: Frame<'_>,
    ) -> Option<Drawn> {
        match &mut self.table {
            Some(table) => table.guarded(|table| table.draw(context, window, frame)),
            None => {
                frame.clear();
                None
            }
        }
    }

    fn obey(&mut self, command: WindowCommand) {
        if self.table.as_ref().is_some_and(|table| table.rules_out(command)) {
            return;
        }
        let shown = self.table.as_ref().and_then(TableScreen::shown);
        let saved_as = shown.and_then(|shown| shown.host.saved_as.clone());
        let name = shown.map(|shown| match command {
            WindowCommand::SendTurn => turn_file_name(shown),
            _ => shown.view.module.title.clone(),
        });
        let near = saved_as
            .clone()
            .or_else(|| storage::recent_games().into_iter().next().map(|recent| recent.save));
        let mut browse = |purpose| {
            self.browser =
                Some(Browser::new(purpose, near.as_deref(), name.as_deref().unwrap_or_default()))
        };
        match (command, &saved_as, name.is_some()) {
            (WindowCommand::Save, Some(path), _) => self.order(HostCommand::Save(path.clone())),
            (WindowCommand::Save | WindowCommand::SaveAs, _, true) => browse(Purpose::Save),
            (WindowCommand::SendTurn, _, true) => browse(Purpose::SendTurn),
            (WindowCommand::ExportLog, _, true) => browse(Purpose::ExportLog),
            (WindowCommand::ExportPicture, _, true) => browse(Purpose::ExportPicture),
            (WindowCommand::OpenGame, ..) => browse(Purpose::OpenGame),
            (WindowCommand::OpenTurn, ..) => browse(Purpose::OpenTurn),
            (WindowCommand::OpenModule, ..) => browse(Purpose::OpenModule),
            (WindowCommand::NewModule, ..) => browse(Purpose::ChooseMap),
            (WindowCommand::Join, ..) => self.joining = Some(InvitationField::default()),
            (WindowCommand::MailKeys, ..) => self.keys = Some(KeysDialog::new()),
            (WindowCommand::Quit, ..) => self.ask_to_quit(),
            (WindowCommand::NewGame, _, true) => self.departure = Some(Departure::NewGame),
            (WindowCommand::Choose, ..) => self.departure = Some(Departure::Choose),
            (WindowCommand::Help, ..) => self.help = !self.help,
            _ => self.table.iter_mut().for_each(|table| table.obey(command)),
        }
    }

    fn order(&mut self, order: HostCommand) {
        if let Some(table) = &mut self.table {
            table.order(order);
        }
    }

    fn join(&mut self, context: &Context) {
        if let Some(invitation) = self.joining.as_mut().and_then(|field| field.show_dialog(context))
        {
            (self.joining, self.departure) = (None, invitation.map(Departure::Join));
        }
    }

    fn show_keys(&mut self, context: &Context) {
        let is_covered = self.browser.is_some() || self.failure.is_some();
        let Some(keys) = self.keys.as_mut().filter(|_| !is_covered) else { return };
        let shown = self.table.as_ref().and_then(TableScreen::shown);
        let view =
            shown.filter(|shown| matches!(shown.host.apart, Apart::Mail(_))).map(|it| &it.view);
        let others =
            view.iter().flat_map(|it| it.module.seats.iter().filter(|seat| !it.seat.plays(seat)));
        match keys.show(context, &Vec::from_iter(others.cloned())) {
            None => return,
            Some(KeysAnswer::Closed) => self.keys = None,
            Some(KeysAnswer::Browse(purpose)) => {
                self.browser = Some(Browser::new(purpose, None, "Counterpoint key"))
            }
            Some(KeysAnswer::Order(command)) => {
                self.keys = None;
                self.order(HostCommand::Mail(command));
            }
        }
        context.request_repaint();
    }

    fn browse(&mut self, context: &Context) {
        let Some((purpose, chosen)) = self
            .browser
            .as_mut()
            .and_then(|browser| Some((browser.purpose, browser.show(context)?)))
        else {
            return;
        };
        self.browser = None;
        context.request_repaint();
        match (purpose, chosen) {
            (_, None) => (self.departure, self.saving) = (None, false),
            (Purpose::Save, Some(path)) => {
                self.write(path, SAVE, |app, path| app.order(HostCommand::Save(path)))
            }
            (Purpose::SendTurn, Some(path)) => self.write(path, TURN, |app, path| {
                app.order(HostCommand::Mail(MailCommand::Send(path)))
            }),
            (Purpose::ExportKey, Some(path)) => self
                .write(path, KEY, |app, path| app.keys.iter_mut().for_each(|it| it.export(&path))),
            (Purpose::ExportLog, Some(path)) => self.write(path, "txt", |app, path| {
                app.table.as_mut().map_or((), |table| table.export_log(path))
            }),
            (Purpose::ExportPicture, Some(path)) => self.write(path, "png", |app, path| {
                app.table.as_mut().map_or((), |table| table.export_picture(path))
            }),
            (Purpose::ImportKey, Some(path)) => {
                self.keys.iter_mut().for_each(|keys| keys.import(&path))
            }
            (Purpose::ChooseMap, Some(path)) => self.starter = Some(Starter::new(path)),
            (_, Some(path)) => self.open_or_import(&path, context),
        }
    }

    fn start_module(&mut self, context: &Context) {
        if let Some(made) = self.starter.as_mut().and_then(|starter| starter.show(context)) {
            self.starter = None;
            made.iter().for_each(|folder| self.depart_for(Start::new(folder).map(Box::new)));
        }
    }

    /// Has a file written, under a name that has its proper ending.
    fn write(&mut self, mut path: PathBuf, ending: &str, write: fn(&mut Self, PathBuf)) {
        // The dialog has asked before replacing a file, but only one of the very name that was typed.
        if path.extension().is_none_or(|own| own != ending)
            && path.add_extension(ending)
            && path.exists()
        {
            let problem = Problem::new(format!("{} is there already", path.display()));
            return self.failure = Some(
                problem.with_remedy("choose it from the list to replace it, or type another name"),
            );
        }
        write(self, path);
    }

    fn open_or_import(&mut self, path: &Path, context: &Context) {
        self.importing = Importing::start(
            path,
            self.table.as_ref().and_then(|table| table.module.as_deref()),
            context,
        );
        context.request_repaint();
        if self.importing.is_none() {
            self.open(path, context);
        }
    }

    fn import(&mut self, context: &Context) {
        let Some(outcome) = self.importing.as_mut().and_then(|importing| importing.show(context))
        else {
            return;
        };
        self.importing = None;
        context.request_repaint();
        match outcome {
            Ok(Some(Imported::Module(folder))) => self.open(&folder, context),
            Ok(Some(Imported::Save(path))) => self.departure = Some(Departure::Load(path)),
            Ok(None) => {}
            Err(problem) => {
                terminal::report(&problem);
                self.failure = Some(problem);
            }
        }
    }

    /// Opens a module, a save or a turn file, or offers to make a module of an image.
    fn open(&mut self, path: &Path, context: &Context) {
        if starter::is_image(path) {
            return self.starter = Some(Starter::new(path.to_owned()));
        }
        let is_script = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("luau"));
        match &mut self.finding {
            _ if !(path.is_dir() || is_script || modules::is_pack(path)) => {
                self.open_game(path, None, context)
            }
            Some(finding) => finding.look(ModuleHint::Only(path.to_owned()), context),
            None => self.depart_for(Start::new(path).map(Start::or_resume).map(Box::new)),
        }
    }

    /// Opens a save or a turn file, in the module that is open if it is of that.
    fn open_game(&mut self, path: &Path, seat: Option<String>, context: &Context) {
        let header = match saves::read_file(path)
            .and_then(|bytes| Header::read(&path.display().to_string(), &bytes))
        {
            Ok(header) => header,
            Err(problem) => return self.failure = Some(problem),
        };
        let save = storage::lasting(path);
        let was_interrupted =
            || Journal::interrupted().iter().any(|journal| journal.saved_as() == Some(&save));
        let shown = self.table.as_ref().and_then(TableScreen::shown);
        // Modules with no id are told apart only by trying the save in them.
        let is_named_alike = !header.module.is_empty()
            || shown.is_some_and(|shown| shown.view.module.title == header.title);
        let open = self.table.as_ref().and_then(|table| table.module.clone());
        self.finding = None;
        let host = shown.map(|shown| &shown.host);
        // An encrypted turn file says which game it is of.
        let is_of_game =
            header.mail.as_ref().is_none_or(|it| host.is_some_and(|host| host.identity == it.game));
        match host
            .and_then(|host| host.definitions.as_ref())
            .is_some_and(|it| header.belongs_to(it))
        {
            true if header.is_turn_file() && is_of_game => {
                self.order(HostCommand::Load(path.to_owned()))
            }
            true if !header.is_turn_file() && is_named_alike && !was_interrupted() => {
                self.departure = Some(Departure::Load(path.to_owned()))
            }
            _ => self.finding = Some(ModuleSearch::new(path, header.title, seat, open, context)),
        }
    }

    fn find(&mut self, context: &Context) {
        let is_covered =
            self.browser.is_some() || self.importing.is_some() || self.failure.is_some();
        let Some(finding) = self.finding.as_mut().filter(|_| !is_covered) else { return };
        match finding.show(context) {
            None => return,
            Some(finding::SearchResult::Browse) => {
                self.browser = Some(Browser::new(Purpose::OpenModule, Some(&finding.file), ""))
            }
            Some(finding::SearchResult::Found(start)) => {
                (self.finding, self.departure) = (None, Some(Departure::Open(start)))
            }
            Some(finding::SearchResult::Cancelled) => self.finding = None,
        }
        context.request_repaint();
    }

    fn depart_for(&mut self, start: Result<Box<Start>, Problem>) {
        match start {
            Ok(start) => self.departure = Some(Departure::Open(start)),
            Err(problem) => self.failure = Some(problem),
        }
    }

    fn depart(&mut self, context: &Context) {
        if self.departure.is_none() {
            return;
        }
        // A save may have been deleted since it was written.
        let unsaved = self.table.as_ref().and_then(TableScreen::shown).is_some_and(|shown| {
            shown.host.unsaved || shown.host.saved_as.as_ref().is_some_and(|save| !save.exists())
        });
        if unsaved && self.saving {
            return;
        }
        if unsaved {
            let buttons = [("Save", Some(true)), ("Discard", Some(false)), ("Keep playing", None)];
            match dialogs::ask(context, "Save this game first?", &buttons, |ui| {
                drop(ui.label("It has moves that are not saved."))
            }) {
                None => return,
                Some(None) => return self.departure = None,
                Some(Some(true)) => {
                    self.saving = true;
                    return self.obey(WindowCommand::Save);
                }
                Some(Some(false)) => {}
            }
        }
        let shown = self.table.as_ref().and_then(TableScreen::shown);
        if shown
            .is_some_and(|it| matches!(&it.host.apart, Apart::Guest(guest) if guest.unsettled > 0))
        {
            let buttons = [("Leave anyway", true), ("Wait", false)];
            match dialogs::ask(context, "The host has not answered yet", &buttons, |ui| {
                ui.label(
                    "Your last step may not have reached it. If you leave now, it may be lost.",
                );
            }) {
                None => return,
                Some(false) => return self.departure = None,
                Some(true) => {}
            }
        }
        self.saving = false;
        context.request_repaint();
        match self.departure.take() {
            Some(Departure::NewGame) => {
                self.table.iter_mut().for_each(|table| table.obey(WindowCommand::NewGame))
            }
            Some(Departure::Load(path)) => self.order(HostCommand::Load(path)),
            Some(departure) => {
                self.quit = matches!(departure, Departure::Quit);
                self.table.take().into_iter().for_each(|table| table.leave(self.quit));
                self.chooser.forget_games();
                self.table = match departure {
                    Departure::Open(start) => Some(TableScreen::new(context, *start)),
                    Departure::Join(invitation) => Some(TableScreen::as_guest(context, invitation)),
                    _ => None,
                };
            }
            None => {}
        }
    }
}

/// Such as "Harrow Ford 003 Turn 2 red". The number keeps a game's files apart, and in order.
fn turn_file_name(Shown { view, host }: &Shown) -> String {
    let turn = view.clock.as_ref().and_then(|(turn, _)| turn.split(" of ").next());
    let (number, seat) = (format!("{:03}", host.turn_file), view.seat.name().map(|seat| &**seat));
    [&*view.module.title, &number].into_iter().chain(turn).chain(seat).collect::<Vec<_>>().join(" ")
}
