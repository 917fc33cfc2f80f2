//! A game that has begun: its seat, its files and any recording of it.

use std::path::Path;

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_game::saves::{self, Seating};
use counterpoint_protocol::{Intent, Reply};
use counterpoint_script::{Module, Receiving, Session};

use super::autosave::Autosave;
use super::messages::News;
use super::online::Guests;
use super::recording::Recording;
use crate::storage::{Journal, Typing};

pub(super) struct OpenGame {
    pub session: Session,
    pub seating: Seating,
    pub autosave: Autosave,
    pub recording: Option<Recording>,
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl OpenGame {
    /// Whether the rules may be off. A seat must keep to them, and a fixture could not do without.
    pub fn may_arrange(&self) -> bool {
        self.seating.seat == Seat::Solitaire && self.recording.is_none()
    }

    /// Carries out an intent of the player at this screen, who may have `guests`.
    pub fn submit(
        &mut self,
        intent: &Intent,
        rules_are_off: bool,
        guests: Option<&mut Guests>,
    ) -> Result<(), Problem> {
        let (session, seat) = (&mut self.session, &self.seating.seat);
        match (&mut self.recording, guests) {
            _ if rules_are_off => session.arrange(intent),
            (Some(recording), _) => recording.submit(session, seat, intent),
            (None, Some(guests)) => guests.submit(session, seat, intent),
            (None, None) => session.submit(seat, intent),
        }?;
        if let Intent::Note { private, .. } = intent {
            self.autosave.set_typing(&self.seating.seat, *private, None);
        }
        self.autosave.unsaved = true;
        Ok(())
    }

    /// Takes up an interrupted game, with any notes that were being typed.
    pub fn resume(&mut self, journal: Journal, tell: &dyn Fn(News)) -> Result<(), Problem> {
        self.open(journal.path(), &saves::read_file(journal.path())?, tell)?;
        for Typing { seat, private, text } in journal.typing() {
            let intent = Intent::Note { private, text: text.clone() };
            if let Err(refusal) = self.session.submit(&seat, &intent) {
                self.autosave.set_typing(&seat, private, Some(text));
                tell(News::Reply(seat, Reply::Refused(intent, refusal)));
            }
        }
        self.autosave.adopt(journal);
        let text = "The interrupted game is back where it was. Game → New game starts afresh.";
        tell(News::Done(text.into()));
        self.adopt_mail_rules()
    }

    /// Carries the game over to another version of its module, but not to another module: its
    /// journal and its save would then no longer open with their own. Returns the old version.
    pub fn reload(&mut self, module: Module) -> Result<Module, Problem> {
        let (own, new) = (self.session.game().definitions().id.clone(), module.definitions());

        if self.autosave.has_play() && !own.is_empty() && !new.answers_to(&own) {
            return Err(Problem::new(format!(
                "the module is now \"{}\", and this game belongs to \"{own}\"",
                new.id
            ))
            .with_remedy(format!(
                "put that one back; or start a new game; or, if it has been renamed, give it was = \"{own}\""
            )));
        }
        self.session.admit(&module)?;
        Ok(self.session.reload(module))
    }

    /// A recording that cannot be written goes on, so that it is not lost.
    pub fn stop_recording(&mut self, tell: &dyn Fn(News)) -> Result<(), Problem> {
        let Some(recording) = &self.recording else { return Ok(()) };
        let verdict = recording.try_out(recording.write(&self.session)?);
        self.recording = None;
        tell(verdict.map_or_else(News::Failed, News::Done));
        Ok(())
    }

    pub fn keep(&mut self) {
        self.autosave.keep(&mut self.session, &self.seating);
    }

    pub fn sit(&mut self, mut seating: Seating, tell: &dyn Fn(News)) {
        if seating.shared_screen {
            let game = self.session.game();
            let is_person = |seat: &&Id| !seating.computer.contains(seat);
            let next = seating
                .seat
                .name()
                .or(game.active_seat().filter(is_person))
                .or(game.definitions().seats.iter().find(is_person))
                .cloned();
            seating.seat = next.clone().map_or(Seat::Solitaire, Seat::Named);
            next.into_iter().for_each(|seat| tell(News::Cover(seat)));
        }
        self.seating = seating;
    }

    pub fn change_seat(&mut self, seat: Seat, shared_screen: bool) -> Result<(), Problem> {
        self.session.may_sit(&seat)?;
        (self.seating.seat, self.seating.shared_screen) = (seat, shared_screen);
        Ok(())
    }

    /// Gives a seat to the computer. A player for all sides is left with one of the others.
    pub fn give_to_computer(&mut self, name: &str) -> Result<(), Problem> {
        self.refuse_by_mail()?;
        self.session.module().check_for_computer()?;
        let seats = self.session.game().definitions().clone();
        let (seat, Seating { seat: own, computer, .. }) = (seats.seat(name)?, &mut self.seating);
        computer.extend((!computer.contains(&seat)).then_some(seat));
        if *own == Seat::Solitaire {
            let free = seats.seats.iter().find(|seat| !computer.contains(seat));
            *own = free.cloned().map_or(Seat::Observer, Seat::Named);
        }
        Ok(())
    }

    /// Carries out what the computer has chosen for a seat.
    pub fn submit_for(&mut self, seat: &Seat, intent: &Intent) -> Result<(), Problem> {
        match &mut self.recording {
            Some(recording) => recording.submit(&mut self.session, seat, intent),
            None => self.session.submit(seat, intent),
        }?;
        self.autosave.unsaved = true;
        self.keep();
        Ok(())
    }

    pub fn save(&mut self, path: &Path, tell: &dyn Fn(News)) -> Result<(), Problem> {
        self.autosave.save(path, &self.session, &self.seating)?;
        tell(News::Done(format!("Saved as {}", file_name(path))));
        Ok(())
    }

    fn open(&mut self, path: &Path, bytes: &[u8], tell: &dyn Fn(News)) -> Result<(), Problem> {
        let (seating, report) = self.session.load(&path.display().to_string(), bytes)?;
        self.sit(seating, tell);
        if !report.is_empty() {
            tell(News::Report(report));
        }
        Ok(())
    }

    pub fn load(&mut self, path: &Path, tell: &dyn Fn(News)) -> Result<(), Problem> {
        let bytes = saves::read_file(path)?;
        if saves::is_turn_file(&bytes) {
            return self.receive(path, Receiving::default(), tell);
        }
        self.open(path, &bytes, tell)?;
        self.autosave.leave();
        self.autosave.belongs_to(path, &self.session.game());
        self.adopt_mail_rules()
    }
}
