//! Following `was = "old-id"` through the state and the history.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use counterpoint_base::Id;
use counterpoint_board::boards::Address;
use counterpoint_protocol::{Intent, Mention};

use crate::definitions::Renames;
use crate::history::{History, Line, Step};
use crate::pieces::{self, handle_board};
use crate::records::{
    self, ANNOTATION, DOOR, Datum, INSTANCE, Path, Record, SEEN, STATE, Setup, TRAIL,
};
use crate::state::{Change, Choice, Patch, Question, State, Summary};

/// The families of commands whose detail is an id, and what it is the id of.
const NAMING: [(&str, &str); 4] =
    [("draw", "board"), ("give", "board"), ("marker", "counter"), ("replace", "counter")];

/// Applies a module's renames, and remembers which of them it met.
pub(crate) struct Renamer<'a> {
    renames: &'a Renames,
    /// The pieces that keep their ids, because another piece of the game has the new one.
    kept: HashSet<Id>,
    /// Each as the report puts it.
    pub met: BTreeSet<String>,
}

impl<'a> Renamer<'a> {
    /// A renamer for a game with that state, in which the pieces that `count` keep their ids.
    pub fn new(renames: &'a Renames, state: &State, counts: impl Fn(&Id) -> bool) -> Self {
        let mut renamer = Self { renames, kept: HashSet::new(), met: BTreeSet::new() };
        if !renames.is_empty() {
            let ids: BTreeSet<&Id> = state.setup.pieces.keys().chain(state.played.keys()).collect();
            let mut taken: HashSet<Id> =
                ids.iter().copied().filter(|id| counts(id)).cloned().collect();
            for id in ids {
                let new = renamer.piece(&mut id.clone());
                renamer.kept.extend((new != *id && !taken.insert(new)).then(|| id.clone()));
            }
            renamer.met.clear();
        }
        renamer
    }

    pub fn game(&mut self, state: &mut State, history: &mut History) {
        if self.renames.is_empty() {
            return;
        }
        // The opponent's next turn file may have been written before the renaming.
        let position = (history.exchanges > 0).then(|| history.last_exchanged(state));
        self.setup(&mut state.setup);
        self.pieces(&mut state.played);
        self.facts(&mut state.played_facts);
        state.question.iter_mut().for_each(|question| self.question(question));
        state.module.iter_mut().for_each(|summary| self.summary(summary));
        self.steps(history.revise(0));
        self.lines(&mut history.takebacks);
        let former = position.filter(|name| *name != history.last_exchanged(state));
        history.former_positions.extend(former);
    }

    pub fn setup(&mut self, setup: &mut Setup) {
        if self.renames.is_empty() {
            return;
        }
        self.pieces(&mut setup.pieces);
        self.facts(&mut setup.facts);
        *setup.stats = std::mem::take(&mut *setup.stats)
            .into_iter()
            .map(|(mut kind, stats)| (self.id("counter", &mut kind), stats))
            .collect();
    }

    /// Phases are left as they are: see `phases`.
    pub fn summary(&mut self, summary: &mut Summary) {
        for declared in &mut summary.declared {
            let noun = declared.noun.trim_start_matches("private ");
            if let Some(noun) =
                ["board", "area", "deck", "state"].into_iter().find(|it| *it == noun)
            {
                self.id(noun, &mut declared.id);
            }
        }
    }

    pub fn steps(&mut self, steps: &mut [Step]) {
        for step in steps {
            self.patch(&mut step.patch);
            self.lines(&mut step.lines);
            self.lines(&mut step.takebacks);
            step.origin.iter_mut().for_each(|origin| self.intent(&mut origin.intent));
        }
    }

    fn lines(&mut self, lines: &mut [Line]) {
        let entries = lines.iter_mut().flat_map(|line| {
            line.private.iter_mut().map(|(_, entry)| entry).chain([&mut line.public])
        });
        entries
            .flatten()
            .flat_map(|entry| entry.from.iter_mut().chain(&mut entry.via).chain(&mut entry.at))
            .for_each(|address| self.address(address));
    }

    fn id(&mut self, noun: &'static str, id: &mut Id) -> Id {
        if let Some(new) = self.renames.get(&(noun, id.clone())) {
            self.met.insert(format!("the {noun} \"{id}\" is now \"{new}\""));
            *id = new.clone();
        }
        id.clone()
    }

    /// A deck's cards are called `deck:counter:copy`, and follow the renaming of either.
    fn piece(&mut self, id: &mut Id) -> Id {
        if self.kept.contains(id) {
            return id.clone();
        }
        if let Some((card, copy)) = id.rsplit_once(':')
            && copy.parse::<u32>().is_ok()
        {
            // The ids of both may have colons of their own.
            let readings = card.match_indices(':').map(|(at, _)| (&card[..at], &card[at + 1..]));
            let mut renamed = readings.map(|(deck, kind)| {
                let deck = self.id("deck", &mut deck.into());
                Id::from(format!("{deck}:{}:{copy}", self.id("counter", &mut kind.into())))
            });
            if let Some(new) = renamed.find(|new| new != id) {
                *id = new;
            }
        }
        self.id("piece", id)
    }

    /// What a seat calls a piece: its id, or where its back lies.
    fn handle(&mut self, handle: &mut Id) {
        match handle_board(handle) {
            Some((place, board)) => {
                *handle = format!("{place}{}", self.id("board", &mut board.into())).into()
            }
            None => drop(self.piece(handle)),
        }
    }

    fn patch(&mut self, patch: &mut Patch) {
        for change in &mut patch.0 {
            match change {
                Change::Piece { id, before, after } => {
                    self.piece(id);
                    [before, after].into_iter().for_each(|record| self.record(record));
                }
                Change::Fact { path, before, after } => {
                    self.path(path);
                    before.iter_mut().chain(after).for_each(|value| self.fact(path, value));
                }
                Change::Part { path, difference } => {
                    self.path(path);
                    difference.visit(&mut |value| self.datum(value));
                }
                Change::Question { before, after } => {
                    before.iter_mut().chain(after).for_each(|question| self.question(question))
                }
                Change::Random { .. } => {}
            }
        }
    }

    fn question(&mut self, question: &mut Question) {
        for Choice { at, piece, .. } in question.choices_mut() {
            at.iter_mut().for_each(|address| self.address(address));
            piece.iter_mut().for_each(|id| drop(self.piece(id)));
        }
        self.intent(&mut question.origin.1);
        self.patch(&mut question.rewind);
    }

    fn intent(&mut self, intent: &mut Intent) {
        for mention in intent.mentions() {
            match mention {
                Mention::Piece(handle) => self.handle(handle),
                Mention::Place(address) => self.address(address),
                Mention::Declared(noun, id) => drop(self.id(noun, id)),
                Mention::Item(item) => {
                    if let Some((family, id)) = item.split_once(':')
                        && let Some((_, noun)) = NAMING.iter().find(|(own, _)| *own == family)
                    {
                        *item = format!("{family}:{}", self.id(noun, &mut id.into()));
                    }
                }
                Mention::Door(_) | Mention::Question | Mention::Step => {}
            }
        }
    }

    /// A piece that takes the id of another, which the game has not touched, takes its place.
    fn pieces(&mut self, pieces: &mut BTreeMap<Id, Record>) {
        for (old, mut record) in std::mem::take(pieces) {
            self.record(&mut record);
            let new = self.piece(&mut old.clone());
            if new != old || !pieces.contains_key(&new) {
                pieces.insert(new, record);
            }
        }
    }

    fn record(&mut self, record: &mut Record) {
        let memories = record.last_seen.iter_mut().flat_map(BTreeMap::values_mut);
        memories.flatten().for_each(|memory| self.record(memory));
        record.kind.iter_mut().for_each(|kind| drop(self.id("counter", kind)));
        let spot = record.spot.iter_mut().map(|spot| &mut spot.address);
        let addresses =
            record.trail.iter_mut().flatten().chain(record.sent_from.as_deref_mut()).chain(spot);
        addresses.for_each(|address| self.address(address));
        let decks = record.spot.iter_mut().flat_map(|spot| &mut spot.deck).chain(&mut record.home);
        decks.for_each(|deck| drop(self.id("deck", deck)));
    }

    fn address(&mut self, address: &mut Address) {
        // A board is also its own background area.
        let noun = if address.area == address.board { "board" } else { "area" };
        self.id(noun, &mut address.area);
        self.id("board", &mut address.board);
    }

    fn facts(&mut self, facts: &mut BTreeMap<Path, Datum>) {
        let renamed = std::mem::take(facts).into_iter().map(|(mut path, mut value)| {
            self.path(&mut path);
            self.fact(&path, &mut value);
            (path, value)
        });
        *facts = renamed.collect();
    }

    fn path(&mut self, path: &mut Path) {
        let [first, id, ..] = path.as_mut_slice() else { return };
        match &**first {
            STATE => drop(self.id("state", id)),
            TRAIL => drop(self.piece(id)),
            ANNOTATION | DOOR | INSTANCE | SEEN => drop(self.id("board", id)),
            _ => {}
        }
    }

    fn fact(&mut self, path: &Path, value: &mut Datum) {
        match records::is_trail(path).then(|| pieces::read(value)).flatten() {
            Some(mut address) => {
                self.address(&mut address);
                *value = pieces::write(&address);
            }
            None => self.datum(value),
        }
    }

    fn datum(&mut self, datum: &mut Datum) {
        match datum {
            Datum::Piece(id) => drop(self.piece(id)),
            Datum::Map(entries) => {
                for key in Vec::from_iter(entries.keys().cloned()) {
                    self.datum(&mut entries[&key]);
                }
            }
            Datum::Pairs(pairs) => pairs
                .iter_mut()
                .flat_map(|(key, value)| [key, value])
                .for_each(|value| self.datum(value)),
            Datum::Nil | Datum::Plain(_) => {}
        }
    }
}
