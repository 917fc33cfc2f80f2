//! Saves, and journals, which are saves with what happened since added line by line.

use std::sync::Arc;

use counterpoint_base::{Id, Problem, Seat};
use serde::{Deserialize, Serialize};

use super::envelope::{self, Header, MAX_FILE_BYTES, SAVE};
use crate::definitions::Definitions;
use crate::game::Game;
use crate::history::{Correspondence, Event, History};
use crate::records::{checksum, json, write_json};
use crate::state::State;

/// The hexadecimal digits of a journal line's checksum.
const CHECK_DIGITS: usize = 16;

/// About what a piece takes, so that the text seldom has to be moved as it grows.
const PIECE_BYTES: usize = 400;

/// Who was at the screen, so that a game never comes back showing more than it did.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seating {
    /// Whose view was shown.
    pub seat: Seat,
    /// Whether players were taking turns at one screen.
    pub shared_screen: bool,
    /// The seats that the computer was playing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub computer: Vec<Id>,
}

impl Seating {
    /// One person at the screen, and no computer.
    pub fn alone(seat: Seat) -> Self {
        Self { seat, ..Self::default() }
    }
}

#[derive(Deserialize)]
struct SaveBody {
    seating: Seating,
    state: State,
    history: History,
    #[serde(default)]
    mail: Option<Correspondence>,
}

/// A game that has been read from a save.
pub struct Loaded {
    /// The game.
    pub game: Game,
    /// Who was at the screen.
    pub seating: Seating,
    /// The version of the module that it was saved under.
    pub module_version: u32,
    /// What has changed in the module since.
    pub report: Vec<String>,
}

impl Game {
    /// A save that [`Self::journal_lines`] can be added to from now on.
    pub fn start_journal(&mut self, seating: &Seating) -> Vec<u8> {
        self.events = Some(Vec::new());
        self.save(seating)
    }

    /// What has happened since the last call, as lines to add to the journal; `None` if that cannot
    /// be told in lines, and the journal must be started again.
    pub fn journal_lines(&mut self) -> Option<Vec<u8>> {
        let mut lines = Vec::new();
        for event in self.events.as_mut()?.drain(..) {
            for part in [&checksum(&event).as_bytes()[..CHECK_DIGITS], b" ", &event, b"\n"] {
                lines.extend_from_slice(part);
            }
        }
        Some(lines)
    }

    /// The number of a guest's last intent that was carried out, or 0.
    pub fn receipt(&self, sender: u64) -> u64 {
        self.history
            .receipts
            .iter()
            .find(|(own, _)| *own == sender)
            .map_or(0, |(_, number)| *number)
    }

    /// Notes that all which the journal has yet to be given came of a guest's intent of that number.
    pub fn add_receipt(&mut self, sender: u64, number: u64) {
        self.history.add_receipt(sender, number);
        if let Some(events) = &mut self.events {
            let start = format!(r#"{{"receipt":[{sender},{number},["#);
            *events = vec![[start.as_bytes(), &events.join(&b','), b"]]}"].concat()];
        }
    }

    /// Reads a save or a journal, which errors call `name`.
    pub fn load(
        definitions: &Arc<Definitions>,
        name: &str,
        bytes: &[u8],
    ) -> Result<Loaded, Problem> {
        let (header, mut body, mut rest): (_, SaveBody, _) =
            envelope::open(name, bytes, SAVE, definitions)?;
        if body.history.unpack(MAX_FILE_BYTES).is_err() || !body.history.is_sound() {
            return Err(envelope::unsound(name));
        }
        let (mut state, mut history) = (body.state, body.history);
        header.adopt(name, &mut state, definitions)?;
        if !rest.trim_ascii().is_empty() {
            let mut game = Self::resume(definitions.clone(), state, history);
            while !rest.trim_ascii().is_empty() {
                let (line, after) = envelope::split_line(rest);
                match read_event(line) {
                    Some(event) => game.replay_event(event).map_err(|_| envelope::unsound(name))?,
                    // Only the last line can have been cut off by a kill, and its step never finished.
                    None if after.is_empty() => {}
                    None => return Err(envelope::unsound(name)),
                }
                rest = after;
            }
            (state, history) = (game.state, game.history);
        }
        let (mut game, report) = Self::restore(definitions.clone(), state, history);
        game.mail = body.mail;
        Ok(Loaded { game, seating: body.seating, module_version: header.module_version, report })
    }

    fn replay_event(&mut self, event: Event) -> Result<(), Problem> {
        match event {
            Event::Step(_) if self.history.in_review() => {
                return Err(Problem::new("a step among sealed ones"));
            }
            Event::Step(step) => {
                self.apply(&step.patch);
                self.history.push(*step);
            }
            Event::Undo(seat) => self.undo_one(&seat)?,
            Event::Redo => self.redo_one()?,
            Event::Withdraw(seat, steps) => self.withdraw(&seat, steps, Vec::new())?,
            Event::Repeat(steps) => self.repeat(steps)?,
            Event::Receipt(sender, number, events) => {
                events.into_iter().try_for_each(|event| self.replay_event(event))?;
                self.history.add_receipt(sender, number);
            }
        }
        Ok(())
    }
}

fn read_event(line: &[u8]) -> Option<Event> {
    let (check, text) = line.split_at_checked(CHECK_DIGITS)?;
    let text = text.strip_prefix(b" ")?;
    checksum(text).as_bytes().starts_with(check).then(|| serde_json::from_slice(text).ok())?
}

impl Game {
    /// The whole game as the bytes of a save.
    pub fn save(&self, seating: &Seating) -> Vec<u8> {
        let (history, state) = (&self.history, &self.state);
        let mut written = history.written.borrow_mut();
        let [earlier, steps] = written.all(history.steps());
        let mut file = Header::line(SAVE, self, b"");
        let (start, pieces) = (file.len(), state.setup.pieces.len() + state.played.len());
        file.reserve(earlier.len() + steps.len() + pieces * PIECE_BYTES);
        file.extend(br#"{"history":{"#);
        if !earlier.is_empty() {
            [br#""earlier":["#, earlier, b"],"]
                .into_iter()
                .for_each(|part| file.extend_from_slice(part));
        }
        file.extend(br#""steps":["#);
        file.extend_from_slice(steps);
        file.extend(b"],");
        file.extend(&json(history)[1..]);
        if let Some(mail) = &self.mail {
            file.extend(br#","mail":"#);
            write_json(&mut file, mail);
        }
        file.extend(br#","seating":"#);
        write_json(&mut file, seating);
        file.extend(br#","state":"#);
        write_json(&mut file, state);
        file.push(b'}');
        let header = Header::line(SAVE, self, &file[start..]);
        file[..start].copy_from_slice(&header);
        file.push(b'\n');
        file
    }
}
