//! The game's end of the line: it carries out orders, and shows what comes of them.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::Instant;

use counterpoint_base::{Problem, Seat};
use counterpoint_design::EditHistory;
use counterpoint_game::definitions::GameOptions;
use counterpoint_game::saves::Seating;
use counterpoint_game::{Feed, Game};
use counterpoint_protocol::{Attempt, Intent, Query, Reply, Request, Target};
use counterpoint_render::Art;
use counterpoint_script::{Module, Session};

use super::autosave::Autosave;
use super::computer::Computer;
use super::messages::{
    Apart, ComputerCommand, HostCommand, HostStatus, Message, News, Order, SeatQuestion, SeatUse,
    WayToPlay,
};
use super::online::{Guests, HOST};
use super::open_game::OpenGame;
use super::recording::{Recording, RecordingFile};
use super::start::Start;
use super::watcher::Watcher;
use crate::modules::Loader;
use crate::{storage, terminal};

pub(super) struct Host {
    pub loader: Loader,
    pub watcher: Watcher,
    pub start: Start,
    /// `None` until the module first loads.
    pub table: Option<OpenGame>,
    pub tell: Box<dyn Fn(News)>,
    /// The way into this thread, for the sockets of a game that is hosted.
    pub inbox: Sender<Message>,
    /// Present while the game is online.
    pub guests: Option<Guests>,
    /// A referee has none.
    pub has_screen: bool,
    pub computer: Computer,
    pub workshop: EditHistory,
    pub is_designing: bool,
    /// Design mode is at its Set-up page.
    pub is_setting_up: bool,
    /// What the window has been sent.
    feed: Feed,
    /// The game as the window is shown it, while the player looks back over it.
    pub review: Option<Box<Game>>,
    /// The module's images as they were when the window was last sent any, and its share of them.
    art: Option<(Arc<Art>, Arc<Art>)>,
    /// The folder holds another module than the game's, which a new game is to take up.
    pub is_other_module: bool,
}

impl Host {
    pub fn new(
        start: Start,
        watcher: Watcher,
        tell: Box<dyn Fn(News)>,
        inbox: Sender<Message>,
    ) -> Self {
        let (loader, workshop) = (Loader::new(start.files.clone()), EditHistory::default());
        Self {
            loader,
            watcher,
            start,
            table: None,
            tell,
            computer: Computer::new(inbox.clone()),
            inbox,
            guests: None,
            has_screen: true,
            workshop,
            is_designing: false,
            is_setting_up: false,
            feed: Feed::default(),
            review: None,
            art: None,
            is_other_module: false,
        }
    }

    pub fn run(mut self, inbox: &Receiver<Message>) {
        match self.table {
            Some(_) => self.watcher.follow(self.loader.dependencies()),
            None => self.reload(),
        }
        loop {
            self.prompt_computer();
            self.pass_on_news();
            let message = match self.watcher.due() {
                Some(due) if due <= Instant::now() => Err(RecvTimeoutError::Timeout),
                Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            match message {
                Ok(Message::Order(Order::Host(HostCommand::Reload))) => {
                    self.loader.forget_stamps();
                    self.reload();
                }
                Ok(Message::Order(Order::Host(HostCommand::Design(wanted)))) => self.design(wanted),
                Ok(Message::Order(Order::Host(command))) => self.obey(command),
                Ok(Message::Order(Order::Player(request))) => self.serve(request),
                Ok(Message::Order(Order::Signal(signal))) => self.signal(HOST, signal),
                Ok(Message::ListenerEvent(arrival)) => self.arrive(arrival),
                Ok(Message::Decided(task, choice)) => self.play_for_computer(task, choice),
                Ok(Message::Touched(event)) => self.watcher.note(&event),
                Err(RecvTimeoutError::Timeout) if self.watcher.settle() => self.follow_edit(),
                Ok(Message::Line(_)) | Err(RecvTimeoutError::Timeout) => {}
                Ok(Message::Close(on_purpose)) => return self.close(on_purpose),
                Err(RecvTimeoutError::Disconnected) => return self.close(false),
            }
        }
    }

    /// Has the computer think, if it is to play and nobody is looking back or setting up.
    fn prompt_computer(&mut self) {
        let Some(table) = &mut self.table else { return };
        let is_held = self.review.is_some()
            || self.is_setting_up
            || self.guests.as_ref().is_some_and(Guests::is_deciding);
        if self.computer.follow(table, &self.loader, is_held) {
            self.guests.iter_mut().for_each(|guests| guests.tell_company(&table.session));
            self.show_screen(true);
        }
    }

    fn play_for_computer(&mut self, task: u64, choice: Result<Intent, Problem>) {
        let Some(table) = &mut self.table else { return };
        match self.computer.conclude(table, task, choice) {
            Ok(false) => return,
            Ok(true) => {}
            Err(problem) if self.has_screen => terminal::report(&problem),
            // What a rule has said may be a secret.
            Err(problem) => terminal::log_event(&match problem.source_line() {
                Some(at) => format!("the computer has stopped: a rule has failed at {at}"),
                None => format!("the computer has stopped: {}", problem.cause()),
            }),
        }
        self.show_guests(u64::MAX);
        self.show_screen(false);
        self.table.iter_mut().for_each(|table| table.autosave.settle());
    }

    fn close(mut self, on_purpose: bool) {
        if on_purpose {
            self.stop_hosting();
        }
        let Some(mut table) = self.table else { return };
        if let Some(Err(problem) | Ok(RecordingFile::Aside(problem))) =
            table.recording.map(|recording| recording.write(&table.session))
        {
            terminal::report(&problem);
        }
        if on_purpose {
            table.autosave.leave();
        }
    }

    /// Deals with what any player may ask.
    fn serve(&mut self, request: Request) {
        let (Some(table), tell) = (&mut self.table, &*self.tell) else { return };
        let (seat, was_safe) = (table.seating.seat.clone(), table.autosave.failure.is_none());
        let rules_are_off = self.is_setting_up && table.may_arrange() && concerns_pieces(&request);
        match request {
            Request::Review(count) => {
                table.session.game().seek(&mut self.review, &seat, count);
                self.show_screen(true);
            }
            Request::Ask(query) if self.review.is_some() => {
                let reply = table.session.reply_in_review(&seat, query);
                tell(News::Reply(seat, reply));
            }
            Request::Act(Attempt { intent, .. }) if self.review.is_some() => {
                match Game::step_through(&mut self.review, &seat, &intent) {
                    Ok(()) => self.show_screen(true),
                    Err(refusal) => tell(News::Reply(seat, Reply::Refused(intent, refusal))),
                }
            }
            Request::Ask(query) => {
                let _off = rules_are_off.then(|| table.session.switch_rules_off());
                let reply = table.session.reply(&seat, query);
                tell(News::Reply(seat, reply));
            }
            Request::LogLength(lines) => {
                self.feed.log_length = lines;
                self.show();
            }
            Request::Act(attempt) => {
                let outcome = self.feed.check(&attempt).and_then(|()| {
                    table.submit(&attempt.intent, rules_are_off, self.guests.as_mut())
                });
                // It would at once make the step again that has just been taken back.
                if attempt.intent == Intent::Undo && seat == Seat::Solitaire {
                    self.computer.status.is_stopped = !table.seating.computer.is_empty();
                }
                let Err(refusal) = outcome else { return self.conclude(Ok(()), was_safe) };
                refusal.line().inspect(|_| terminal::report(&refusal));
                // A refusal is a step of a recording, may ask guests to allow an undo, and may come
                // after a turn by mail has been taken up.
                if table.recording.is_some()
                    || self.guests.is_some()
                    || table.refuse_by_mail().is_err()
                {
                    self.show();
                }
                (self.tell)(News::Reply(seat, Reply::Refused(attempt.intent, refusal)));
            }
        }
    }

    /// Uses one of the host's powers.
    fn obey(&mut self, command: HostCommand) {
        let (Some(table), tell) = (&mut self.table, &*self.tell) else { return };
        self.review
            .take_if(|_| !matches!(command, HostCommand::Save(_) | HostCommand::Typing { .. }));
        // A recording is of one game, so it ends where another begins.
        let changes_game = matches!(command, HostCommand::NewGame { .. } | HostCommand::Load(_));
        if changes_game && let Err(problem) = table.stop_recording(tell) {
            return tell(News::Failed(problem));
        }
        if self.is_other_module && matches!(command, HostCommand::NewGame { .. }) {
            table.autosave.leave();
            self.stop_hosting();
            (self.table, self.start.seat, self.start.options) = Default::default();
            return self.reload();
        }
        let was_safe = table.autosave.failure.is_none();
        let (session, seat) = (&mut table.session, &table.seating.seat);
        let outcome = match command {
            HostCommand::Seats(options) => {
                return tell(News::Seats(options.clone(), session.module().seats(&options)));
            }
            HostCommand::Typing { private, text } => {
                let was_unsaved = table.autosave.unsaved;
                table.autosave.set_typing(seat, private, Some(text));
                table.keep();
                // As a rule, there is nothing new to show.
                if was_unsaved && was_safe == table.autosave.failure.is_none() {
                    return;
                }
                Ok(())
            }
            HostCommand::NewGame { options, way } => self.new_game(&options, way),
            HostCommand::Sit(seat) => table.change_seat(seat, false),
            HostCommand::HandOver(seat) => table.change_seat(Seat::Named(seat), true),
            HostCommand::Computer(ComputerCommand::Seat(seat, true)) => {
                self.computer.status.is_stopped = false;
                table.give_to_computer(&seat)
            }
            HostCommand::Computer(ComputerCommand::Seat(seat, false)) => {
                table.seating.computer.retain(|own| *own != seat);
                Ok(())
            }
            HostCommand::Computer(ComputerCommand::Time(time)) => {
                self.computer.status.time = time;
                Ok(())
            }
            HostCommand::Computer(ComputerCommand::Stop(is_stopped)) => {
                self.computer.status.is_stopped = is_stopped;
                Ok(())
            }
            HostCommand::TakeSeat(seat, then) => table.take_seat(seat, then, tell),
            HostCommand::Mail(_) | HostCommand::Record if self.guests.is_some() => {
                Err(Problem::new("That cannot be done while the game is online")
                    .with_remedy("Stop hosting first."))
            }
            HostCommand::Mail(command) => table.mail(command, tell),
            // Its host may have seen every hand of this deal.
            HostCommand::HostOnline(seat) if !table.autosave.has_play() => {
                let (options, computer) =
                    (session.game().options(), table.seating.computer.clone());
                let outcome = self.new_game(&options, WayToPlay::Online(seat));
                self.table.iter_mut().for_each(|table| table.seating.computer = computer.clone());
                outcome
            }
            HostCommand::HostOnline(seat) => {
                session.may_sit(&seat).and_then(|()| self.host_online()).map(|()| {
                    for OpenGame { seating, .. } in self.table.iter_mut() {
                        (seating.seat, seating.shared_screen) = (seat.clone(), false);
                    }
                })
            }
            HostCommand::StopHosting => {
                self.stop_hosting();
                Ok(())
            }
            HostCommand::Withdraw(seat) => {
                self.guests.iter_mut().try_for_each(|it| it.withdraw(&seat))
            }
            HostCommand::Save(path) => table.save(&path, tell),
            HostCommand::Load(path) => table.load(&path, tell).map(|()| self.stop_hosting()),
            HostCommand::Record if table.recording.is_some() => table.stop_recording(tell),
            HostCommand::Record => {
                let module = self.loader.branch().load(Vec::new()).ok();
                let may = session.may_sit(&Seat::Solitaire);
                may.and_then(|()| Recording::start(&self.start.files, module, session)).map(
                    |recording| {
                        table.recording = Some(recording);
                        tell(News::Done("Recording: what you play now becomes a fixture.".into()));
                    },
                )
            }
            HostCommand::Reload | HostCommand::Design(_) => Ok(()),
        };
        self.conclude(outcome, was_safe);
        if changes_game {
            self.watcher.follow(self.loader.dependencies());
        }
    }

    fn new_game(&mut self, options: &GameOptions, way: WayToPlay) -> Result<(), Problem> {
        let (Some(table), tell) = (&mut self.table, &*self.tell) else { return Ok(()) };
        let seating = match &way {
            WayToPlay::Here(seating) => {
                table.session.restart(new_seed(), options.clone()).map(|()| seating.clone())?
            }
            WayToPlay::Online(seat) => {
                table.session.restart_with(new_seed(), options, &|game| {
                    game.set_chance_key(&rand::random())
                })?;
                Seating::alone(seat.clone())
            }
            WayToPlay::ByMail(seat) => {
                table.session.start_by_mail(seat, options)?;
                Seating::alone(Seat::Named(seat.clone()))
            }
        };
        table.autosave.leave();
        table.sit(seating, tell);
        self.computer.status.is_stopped = false;
        if matches!(way, WayToPlay::Online(_)) {
            return self.host_online();
        }
        self.stop_hosting();
        Ok(())
    }

    /// Journals and shows what has been done. `was_safe` if the journal could be written before.
    fn conclude(&mut self, outcome: Result<(), Problem>, was_safe: bool) {
        let (Some(table), tell) = (&mut self.table, &*self.tell) else { return };
        // A step is in the journal before it is on the screen.
        table.keep();
        outcome.inspect_err(terminal::report).unwrap_or_else(|problem| tell(News::Failed(problem)));
        let is_unsafe = table.autosave.failure.clone().filter(|_| was_safe);
        self.show();
        if let Some(problem) = is_unsafe {
            terminal::warn(&problem);
            (self.tell)(News::Refused(problem));
        }
        self.table.iter_mut().for_each(|table| table.autosave.settle());
    }

    pub fn begin(&mut self, module: Module) -> Result<OpenGame, Problem> {
        let (start, tell) = (&mut self.start, &*self.tell);
        let mut session = Session::new(module, new_seed(), start.options.clone())?;
        session.mailbox = storage::mailbox();
        let mut table = OpenGame {
            session,
            seating: Seating::default(),
            autosave: Autosave::new(start.module.clone()),
            recording: None,
        };
        // Which seats there are depends on the scenario, which a file brings with it.
        let seat_at = |table: &OpenGame| {
            let definitions = table.session.game().definitions().clone();
            start.seat.as_deref().map(|name| definitions.viewer(name)).transpose()
        };
        if start.journal.is_none() && start.load.is_none() {
            table.seating.seat = seat_at(&table)?.unwrap_or_default();
            return Ok(table);
        }
        // The player is asked for a seat, if at all, once every file is open.
        let question = Cell::new(None);
        let hear = |news| match news {
            News::NeedsSeat(own) => question.set(Some(own)),
            news => tell(news),
        };
        // A new game that only waits for a turn file is to show nothing.
        table.seating.seat = Seat::Observer;
        // A file that is refused is left as it is, and a new game begins beside it.
        let opened = match start.journal.take() {
            Some(journal) => table.resume(journal, &hear),
            None => start.load.iter().try_for_each(|path| table.load(path, &hear)),
        };
        let opened =
            opened.and_then(|()| start.turn.iter().try_for_each(|path| table.load(path, &hear)));
        let (seat, mut question) = (seat_at(&table), question.take());
        let has_seats = !table.session.game().definitions().seats.is_empty();
        if !table.autosave.has_play() && (question.is_none() || !has_seats) {
            table.seating.seat = Seat::Solitaire;
        }
        let seated = match seat {
            Ok(Some(Seat::Named(seat))) => {
                table.take_seat(seat, question.take().map_or(SeatUse::View, |own| own.then), tell)
            }
            Ok(Some(seat)) => table.session.may_sit(&seat).map(|()| table.seating.seat = seat),
            Err(unknown) if table.refuse_by_mail().is_ok() => {
                let seats = table.session.game().definitions().seats.clone();
                table.seating.seat = Seat::Observer;
                question.get_or_insert(SeatQuestion { seats, then: SeatUse::View });
                Err(unknown)
            }
            other => other.map(drop),
        };
        question.into_iter().map(News::NeedsSeat).for_each(tell);
        opened.and(seated).unwrap_or_else(|problem| tell(News::Failed(problem)));
        (start.load, start.turn) = (None, None);
        Ok(table)
    }

    /// Sends everyone what has changed. Whatever that is, the person at this screen did it.
    pub fn show(&mut self) {
        self.show_guests(HOST);
        self.show_screen(true);
    }

    /// Sends the window what has changed, which `is_own` if the person at it did that.
    pub fn show_screen(&mut self, is_own: bool) {
        let Some(table) = self.table.as_mut().filter(|_| self.has_screen) else { return };
        let mail = table.mail_status();
        let OpenGame { session, seating, autosave, recording } = table;
        let troubles = self
            .watcher
            .failure()
            .into_iter()
            .chain(&autosave.failure)
            .chain(&autosave.clash)
            .cloned();
        self.feed.sit(&seating.seat);
        self.feed.lifts_fog = self.is_designing;
        let (known, all) = (self.feed.images().len(), self.loader.art());
        let update = match &mut self.review {
            Some(game) => session.with_game(game, |session| session.update(&mut self.feed, true)),
            None => session.update(&mut self.feed, is_own),
        };
        let has_new_images =
            self.feed.images().len() != known || update.as_ref().is_some_and(|it| it.is_whole);
        let art = match self.art.take().filter(|(own, _)| Arc::ptr_eq(own, &all) && !has_new_images)
        {
            Some((_, shared)) => shared,
            None if seating.seat == Seat::Solitaire => all.clone(),
            None => Arc::new(all.only(self.feed.images())),
        };
        self.art = Some((all, art.clone()));
        let status = HostStatus {
            art,
            warnings: troubles.chain(session.warnings(&seating.seat)).collect(),
            seating: seating.clone(),
            definitions: Some(session.game().definitions().clone()),
            identity: session.game().identity(),
            apart: match &self.guests {
                Some(guests) => Apart::Hosting(guests.status(&session.game().definitions().seats)),
                None => mail.map_or(Apart::No, Apart::Mail),
            },
            computer: self.computer.status.clone(),
            is_looking_back: self.review.is_some(),
            turn_file: session.game().turn_file_number(),
            saved_as: autosave.saved_as.clone(),
            unsaved: autosave.unsaved,
            recorded: recording.as_ref().map(Recording::steps),
        };
        (self.tell)(News::Status(Box::new(status), update));
    }
}

/// Whether it is about what is done to pieces and doors, for which Set-up has the rules off.
fn concerns_pieces(request: &Request) -> bool {
    match request {
        Request::Ask(query) => !matches!(query, Query::Menu(_) | Query::Log),
        Request::Act(Attempt { intent: Intent::Choose { target, .. }, .. }) => {
            *target != Target::Table
        }
        Request::Act(Attempt { intent, .. }) => {
            matches!(intent, Intent::Move(_) | Intent::Create(..) | Intent::Toggle { .. })
        }
        Request::LogLength(_) | Request::Review(_) => false,
    }
}

/// A seed that a fixture can give: Luau's numbers hold 53 bits.
pub(super) fn new_seed() -> u64 {
    rand::random::<u64>() >> 11
}
