//! The screen of a game.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use counterpoint_base::{Id, Problem};
use counterpoint_net::{Invitation, LineState, Route};
use counterpoint_render::{Art, Renderer};
use egui::{Context, Panel, Rect, Ui};

use super::board::pointers::Pointing;
use super::board::{Gestures, annotating, status};
use super::dialogs::{DialogAnswer, Prompt, prompts};
use super::link::{Link, Seated, Shown};
use super::panes::{Arrangement, WindowState};
use super::request::UiRequest;
use super::side::panel;
use super::visiting;
use super::{design, notices};
use crate::host::{Apart, HostCommand, LiveGame, Start, WayToPlay};
use crate::window::commands::WindowCommand;
use crate::window::widgets::{Pictures, theme};

const PANEL_WIDTH: f32 = 280.0;

pub struct TableScreen {
    /// Where the module is, unless that is with a host.
    pub module: Option<PathBuf>,
    /// How the game would be reached, if it were taken online.
    route: Result<Route, Problem>,
    name: String,
    pub(super) link: Link,
    pub(super) arrangement: Arrangement,
    /// By the page of their window; `None` for the main window.
    pub(super) windows: HashMap<Option<Id>, WindowState>,
    /// By their pane.
    pub(super) renderers: HashMap<Option<Id>, Renderer>,
    pub(super) gestures: Gestures,
    pointing: Pointing,
    /// When what moves on the boards was last moved on.
    pub(super) advanced: Instant,
    pub(super) panel: panel::SidePanel,
    pub(super) wants_overview: bool,
    pub(super) design: design::Design,
    /// The chart that the main pane shows in place of a board.
    pub(super) chart: Option<Id>,
    /// What comes of the picture that is being exported.
    pub(super) exporting: Option<Receiver<Result<PathBuf, Problem>>>,
}

impl TableScreen {
    pub fn new(context: &Context, start: Start) -> Self {
        let (module, name, context) = (start.module.clone(), start.files.name(), context.clone());
        let route = Route::chosen(start.listen);
        let game = LiveGame::start(start, move || context.request_repaint());
        Self { module: Some(module), route, ..Self::of(game, name) }
    }

    pub fn as_guest(context: &Context, invitation: Invitation) -> Self {
        let context = context.clone();
        let mut table = Self::of(
            visiting::join(invitation, move || context.request_repaint()),
            "Joining".into(),
        );
        table.link.others.line = Some(LineState::Connecting);
        table
    }

    fn of(game: LiveGame, name: String) -> Self {
        let (arrangement, windows, renderers, gestures, pointing, panel) = Default::default();
        Self {
            module: None,
            route: Route::chosen(None),
            name,
            link: Link::new(game),
            arrangement,
            windows,
            renderers,
            gestures,
            pointing,
            advanced: Instant::now(),
            panel,
            wants_overview: true,
            design: design::Design::default(),
            chart: None,
            exporting: None,
        }
        .with_last_choices()
    }

    /// A table that shows no secrets until the player has said who is playing.
    pub fn asking_how(context: &Context, start: Start) -> Self {
        // The module may have a seat called "observer".
        let mut table = Self::new(context, Start { seat: Some("".into()), ..start });
        table.link.prompt = Some(Prompt::NewGame(Default::default()));
        table
    }

    /// Runs `work`. A guest gives up a view that it cannot show, since its host may have made it up.
    pub fn guarded<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.module.is_some() {
            return work(self);
        }
        catch_unwind(AssertUnwindSafe(|| work(self))).unwrap_or_else(|_| {
            *self = Self::of(LiveGame::elsewhere(|| {}, |_, _, _| {}), self.name.clone());
            let problem = Problem::new("The host has sent something that cannot be shown");
            self.link.others.line = Some(LineState::Refused(problem));
            None
        })
    }

    pub fn shown(&self) -> Option<&Shown> {
        self.link.seated.as_ref().map(|seated| &seated.shown)
    }

    pub fn title(&self) -> &str {
        self.shown().map_or(&self.name, |shown| &shown.view.module.title)
    }

    pub fn order(&mut self, order: HostCommand) {
        self.hand_in_notes();
        let is_hosting = self.shown().is_some_and(|shown| shown.host.apart.is_online());
        let goes_online = matches!(order, HostCommand::NewGame { way: WayToPlay::Online(_), .. });
        self.link.order(order);
        if goes_online && !is_hosting && self.link.failure.is_none() {
            self.link.prompt = Some(Prompt::Hosting(Default::default()));
        }
    }

    /// Tells the game of any notes that are still being typed.
    pub fn hand_in_notes(&mut self) {
        self.panel.notes.edited().into_iter().for_each(|intent| self.link.submit(intent));
    }

    /// Ends the game on purpose. With `wait`, returns once its journal has gone.
    pub fn leave(self, wait: bool) {
        self.link.game.leave(wait);
    }

    /// The art that the seat has been given.
    pub fn art(&self) -> Arc<Art> {
        self.shown().map_or_else(Arc::default, |shown| shown.host.art.clone())
    }

    /// Lays out the main window, or the `window` of one page, and if `listening` takes the mouse and
    /// keys. The window's commands are added to `commands`. Returns any failure to read or write a file.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        window: Option<&Id>,
        listening: bool,
        commands: &mut Vec<WindowCommand>,
    ) -> Option<Problem> {
        let context = ui.ctx().clone();
        self.link.catch_up();
        if let Some(seated) = &self.link.seated {
            self.arrangement.follow(&seated.shown.view.module.title);
        }
        if self.link.cover.is_some() {
            self.windows.clear();
            self.cover(ui);
            return self.link.failure.take();
        }
        let mut window_state = self.windows.remove(&window.cloned()).unwrap_or_default();
        window_state.follow(&context);
        // The click that closes a menu means nothing else.
        let listening = listening
            && self.link.prompt.is_none()
            && !egui::Popup::is_any_open(&context)
            && window_state.menu.is_none();
        if listening {
            self.design.keys(&context, &mut self.link);
        }
        let mut requests = if listening { self.shortcuts(&context) } else { Vec::new() };
        if !listening {
            self.link.presses.clear();
        }
        match window {
            None => self.main_window(ui, &mut window_state, listening, &mut requests),
            Some(page) => self.own_window(ui, page, &mut window_state, listening, &mut requests),
        }
        self.windows.insert(window.cloned(), window_state);
        let is_edited = !requests.is_empty() || context.input(|input| input.pointer.any_released());
        for request in requests {
            self.grant(request, commands);
            context.request_repaint();
        }
        if is_edited {
            self.arrangement.keep();
        }
        self.link.failure.take()
    }

    /// Hides the game until the next player has taken over.
    fn cover(&mut self, ui: &mut Ui) {
        let Some(seat) = &self.link.cover else { return };
        let color = self.shown().map_or(theme::TEXT, |it| theme::seat_color(&it.view.module, seat));
        if prompts::cover(ui, seat, color) && self.link.outgoing.is_none() {
            self.link.cover = None;
            self.link.notices.repeat();
            ui.ctx().request_repaint();
        }
    }

    fn main_window(
        &mut self,
        ui: &mut Ui,
        window_state: &mut WindowState,
        listening: bool,
        requests: &mut Vec<UiRequest>,
    ) {
        let (context, art) = (ui.ctx().clone(), self.art());
        let mut pictures =
            Pictures { thumbnails: &mut window_state.thumbnails, context: &context, art: &art };
        self.panel.unsent.append(&mut self.link.unsent);
        self.bars(ui, &mut pictures, requests);
        // The status line is filled in last, so that it tells of this frame's pointer.
        let mut status = Panel::bottom("status")
            .exact_size(28.0)
            .show_inside(ui, |ui| ui.new_child(egui::UiBuilder::new()))
            .inner;
        let shows_panel =
            |seated: &&Seated| self.panel.shows(&seated.shown.view, &self.link.others);
        if let Some(seated) = self.link.seated.as_ref().filter(shows_panel) {
            let width = PANEL_WIDTH.min(ui.available_width() * 0.4);
            Panel::right("side").resizable(false).exact_size(width).show_inside(ui, |ui| {
                self.panel.show(ui, seated, &self.link.others.company, &mut pictures, requests)
            });
        }
        self.design.show(ui, &mut self.link);
        let room = ui.available_rect_before_wrap();
        let (places, rect) = self.lay_out_panes(ui, &mut pictures, requests);
        window_state.places = places;
        self.play_on(&context, window_state, room, listening, requests);
        self.link
            .seated
            .iter_mut()
            .for_each(|it| annotating::show(&context, rect, &mut it.controller));
        status::show(
            &mut status,
            self.link.seated.as_ref().map(|seated| &seated.controller),
            &self.link.notices,
        );
        self.follow_export(&context, rect);
        self.link.notices.overlay(&context, rect, self.link.seated.is_some());
        self.keep_in_touch(&context, rect);
        self.prompt(&context, requests);
    }

    /// Shows how the line to the host stands, and tells the others of the pointer.
    fn keep_in_touch(&mut self, context: &Context, rect: Rect) {
        let apart = self.shown().map(|shown| &shown.host.apart);
        let guest = if let Some(Apart::Guest(guest)) = apart { Some(guest) } else { None };
        self.link.others.line.iter().for_each(|state| notices::line(context, rect, state, guest));
        if apart.is_some_and(Apart::is_online) {
            let signal =
                self.pointing.follow(context, self.link.seated.as_ref().map(|it| &it.controller));
            signal.into_iter().for_each(|it| self.link.game.order(it));
        }
    }

    /// Whether a ping may go now.
    pub(super) fn may_ping(&mut self) -> bool {
        self.pointing.may_ping()
    }

    fn prompt(&mut self, context: &Context, requests: &mut Vec<UiRequest>) {
        let (Some(prompt), Some(Seated { shown, .. })) = (&mut self.link.prompt, &self.link.seated)
        else {
            return;
        };
        match prompt.show(
            context,
            (&shown.view, &shown.host),
            &self.link.others.company,
            &self.route,
        ) {
            DialogAnswer::Open => {}
            DialogAnswer::Ask(order) => self.link.game.order(order),
            DialogAnswer::Closed => self.link.prompt = None,
            DialogAnswer::Request(request) => {
                if let Some(Prompt::Value(dialog)) = self.link.prompt.take() {
                    self.link.answered = Some(dialog);
                }
                requests.push(request);
            }
        }
    }
}
