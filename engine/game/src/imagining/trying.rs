//! Trying steps in a game that nobody watches, and taking them back without a trace.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use counterpoint_base::{Id, Problem, Seat};
use rustc_hash::{FxBuildHasher, FxHasher};

use crate::definitions::Definitions;
use crate::game::Game;
use crate::history::History;
use crate::pieces::{Piece, Sight, Viewer};
use crate::records::{Datum, Path, STATE};
use crate::state::{Change, State};

/// Values of scripts' states, each under its path.
pub type StateValues = BTreeMap<Path, Datum>;

/// A copy of a game that another thread can take up.
pub struct DetachedGame {
    state: State,
    history: History,
}

impl DetachedGame {
    /// The game, under that thread's own definitions of the same module.
    pub fn attach(self, definitions: Arc<Definitions>) -> Game {
        Game::resume(definitions, self.state, self.history)
    }
}

impl Game {
    /// A copy for another thread.
    pub fn detached(&self) -> DetachedGame {
        DetachedGame { state: self.state.clone(), history: self.history.clone() }
    }

    /// Has its steps log nothing of what happens to pieces, which saves the time.
    pub fn stop_narrating(&mut self) {
        self.is_narrated = false;
    }

    /// How many steps stand.
    pub fn step_count(&self) -> usize {
        self.history.done
    }

    /// Takes back and forgets every step after the first `count`.
    pub fn rewind(&mut self, count: usize) {
        self.discard();
        let steps = self.history.revise(count).split_off(count);
        self.history.done = count;
        steps.into_iter().rev().for_each(|step| self.apply(&step.patch.inverse()));
    }

    /// A digest of what `seat` has learned from the steps after the first `count`.
    pub fn outcome_since(&self, count: usize, seat: &Seat) -> u64 {
        let mut digest = FxHasher::default();
        for step in &self.history.standing()[count..] {
            let lines = step.lines.iter().filter_map(|line| line.entry(seat));
            lines.for_each(|entry| entry.text.hash(&mut digest));
            let pieces = step.patch.changes().filter_map(Change::piece);
            for piece in pieces.filter_map(|id| self.piece(id)) {
                if seat.sight(piece) == Sight::Known {
                    (&piece.id, piece.position.place.key(), piece.face).hash(&mut digest);
                }
            }
        }
        let asked = self.question().and_then(|question| question.asked_of(seat));
        asked.map(|asked| (&asked.prompt, asked.choices.len())).hash(&mut digest);
        digest.finish()
    }

    /// A digest of each piece that `seat` knows.
    pub fn sightings(&self, seat: &Seat) -> BTreeSet<u64> {
        let digest = |piece: &Piece| {
            let stats = Vec::from_iter(piece.stats.values().map(ToString::to_string));
            let place = piece.position.place.key();
            FxBuildHasher.hash_one((&piece.kind, place, piece.face, &piece.label, stats))
        };
        self.layout.pieces().filter(|it| seat.sight(it) == Sight::Known).map(digest).collect()
    }

    /// Every value of every state.
    pub fn state_values(&self) -> StateValues {
        let facts = self.state.facts(&[STATE.into()]);
        facts.map(|(path, value)| (path.clone(), value.clone())).collect()
    }

    /// Gives states these values, in a step of its own.
    pub fn assume(&mut self, values: &StateValues) -> Result<(), Problem> {
        self.step(|game| {
            values.iter().for_each(|(path, value)| game.set_fact(path.clone(), value.clone()));
            Ok(())
        })
    }

    /// The seat that made the last step, other than a remark.
    pub fn last_player(&self) -> Option<&Id> {
        self.history.standing().iter().rfind(|step| !step.is_remark)?.seat.name()
    }

    /// How many steps `seat` has made, other than remarks.
    pub fn steps_of(&self, seat: &Seat) -> usize {
        self.history.standing().iter().filter(|it| it.seat == *seat && !it.is_remark).count()
    }

    /// How many steps `seat` has made since the turn or the phase last changed.
    pub fn steps_in_phase(&self, seat: &Seat) -> usize {
        let steps = self.history.standing().iter().rev();
        steps.take_while(|it| !it.patch.changes_turn()).filter(|it| it.seat == *seat).count()
    }
}
