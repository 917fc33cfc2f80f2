//! A game with all that one seat does not know taken out, and games made up to agree with that.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use counterpoint_base::{Id, Seat};
use counterpoint_board::boards::Role;
use counterpoint_board::state::Light;
use counterpoint_protocol::{Intent, Mention};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::recollection::Recollection;
use super::slots::{self, Slot};
use crate::definitions::{Definitions, Seen};
use crate::game::Game;
use crate::history::History;
use crate::pieces::{Piece, Sight, Viewer, aliased};
use crate::play::door_datum;
use crate::records::{self, DOOR, Record};
use crate::state::State;
use crate::state::random::Random;

/// The seed of every imagined game. Its chance comes from a key.
const SEED: u64 = 0;
/// How many places are tried for a piece that fog hides.
const HIDING_TRIES: usize = 10;
/// How many steps another seat's piece is imagined to have strayed in the fog, at most.
const STRAYING: usize = 4;

/// Pieces' records, by id.
pub type PieceRecords = BTreeMap<Id, Record>;

/// What one seat knows of a position. Scripts' states are as they really are, for the caller to replace.
pub struct Knowledge {
    seat: Seat,
    declared: Arc<Definitions>,
    /// Every piece that is not known is removed from it.
    state: State,
    known: BTreeSet<Id>,
    slots: Vec<Slot>,
    /// The others, as the seat last knew them.
    remembered: PieceRecords,
    /// The pieces that have a slot, for [`Self::rename`] alone.
    occupants: Vec<Id>,
}

impl Game {
    /// Every piece's record.
    pub fn records(&self) -> PieceRecords {
        self.state.records().map(|(id, record)| (id.clone(), record.without_past())).collect()
    }

    /// What `seat` knows of this position, once the game has gone on to be `now`.
    pub fn knowledge(&self, seat: &Seat, recollection: &Recollection, now: &Self) -> Knowledge {
        let mut state = self.state.clone();
        (state.random, state.question) = (Random::new(SEED), None);
        self.forget_facts(seat, &mut state);
        let is_known = |piece: &Piece| {
            let pieces = [Some(piece), now.piece(&piece.id)];
            pieces.into_iter().flatten().any(|piece| seat.sight(piece) == Sight::Known)
        };
        let (known, mut unknown): (Vec<_>, Vec<_>) =
            self.layout.pieces().partition(|piece| is_known(piece));
        let mut known = BTreeSet::from_iter(known.into_iter().map(|piece| piece.id.clone()));
        state.played.retain(|id, _| known.contains(id));
        state.played.values_mut().for_each(|record| *record = record.clone().without_past());
        let gone = || Record { removed: Some(true), ..Record::default() };
        let declared = state.setup.pieces.keys().filter(|id| !known.contains(*id));
        state.played.extend(Vec::from_iter(declared.map(|id| (id.clone(), gone()))));
        let mut remembered = recollection.records.clone();
        remembered.retain(|id, _| !known.contains(id));
        let is_settled = |id: &Id, record: &mut Record| {
            record.removed == Some(true) || self.layout.remembered(seat, id).is_some()
        };
        for (id, record) in remembered.extract_if(.., is_settled) {
            known.insert(id.clone());
            state.played.insert(id, record);
        }
        unknown.sort_by_key(|piece| (piece.position.key(), piece.order()));
        let slot = |piece: &Piece| Some((Slot::of(self, seat, piece)?, piece.id.clone()));
        let (slots, occupants) = unknown.into_iter().filter_map(slot).unzip();
        let (seat, declared) = (seat.clone(), self.declared.clone());
        Knowledge { seat, declared, state, known, slots, remembered, occupants }
    }

    /// Takes out the keys of chance, others' memories and notes, and the doors that are out of sight.
    fn forget_facts(&self, seat: &Seat, state: &mut State) {
        state.played_facts.retain(|path, _| {
            let is_others =
                records::is_memory(path) && path.get(2).is_some_and(|it| !seat.plays(it));
            let asides = [records::is_note, records::is_trail, records::is_chance];
            !is_others && !asides.iter().any(|is_aside| is_aside(path))
        });
        for board in &self.definitions.boards {
            let seen = self.fogged_board(seat, board);
            for (n, control) in seen.structure.controls.iter().enumerate() {
                let is_unseen = !seat.sees(board) || seen.control_light(n) == Light::Unseen;
                let known = if is_unseen { control.start } else { seen.state(n) };
                let path = records::path(&[DOOR, &board.id, &control.id]);
                state.played_facts.insert(path, door_datum(known, control.start));
            }
        }
    }

    /// An intent of `seat` in an imagined game, with this game's handles for its pieces.
    pub fn realize(&self, seat: &Seat, mut intent: Intent) -> Intent {
        for mention in intent.mentions() {
            if let Mention::Piece(handle) = mention {
                let id = aliased(handle, SEED).unwrap_or_else(|| handle.clone());
                *handle = self.piece(&id).map_or(id, |piece| self.known_handle(seat, piece));
            }
        }
        intent
    }

    /// Moves a piece until `seat` does not see it, and removes it if that fails.
    fn hide(&mut self, seat: &Seat, id: &Id, chance: &mut impl Rng) {
        let Some(piece) = self.piece(id).cloned() else { return };
        let (board, start) = (&piece.position.board, piece.position.on_grid().place);
        let may_move = piece.lies_out()
            && piece.counter.seen == Seen::InSight
            && self.layout.board_fog(board).is_some();
        let strays = may_move && !piece.counter.fixed && !seat.controls(&piece);
        for attempt in 0..if may_move { HIDING_TRIES } else { 1 } {
            let steps = 2 * attempt + if strays { chance.random_range(0..=STRAYING) } else { 0 };
            if steps > 0 {
                let step = |at, _| board.neighbors(&at).choose(chance).copied().unwrap_or(at);
                let address = board.address(&(0..steps).fold(start, step));
                self.rewrite(id, |it| {
                    it.spot.iter_mut().for_each(|it| it.address = address.clone())
                });
            }
            let is_hidden = |piece: &Piece| seat.sight(piece) == Sight::Absent;
            if board.role != Role::Hand && self.piece(id).is_some_and(is_hidden) {
                return;
            }
        }
        self.rewrite(id, |record| record.removed = Some(true));
    }

    fn rewrite(&mut self, id: &Id, edit: impl FnOnce(&mut Record)) {
        edit(self.state.played.entry(id.clone()).or_default());
        self.layout.refresh(&self.definitions, &self.state, id);
        self.layout.look();
    }
}

impl Knowledge {
    /// The pieces that the seat cannot place, as it last knew them or as `start` has them.
    fn pool(&self, start: &PieceRecords) -> Vec<(Id, Record)> {
        let all = BTreeMap::from_iter(start.iter().chain(&self.remembered)).into_iter();
        all.filter(|(id, record)| !self.known.contains(*id) && record.removed != Some(true))
            .map(|(id, record)| (id.clone(), Record { removed: Some(false), ..record.clone() }))
            .collect()
    }

    /// Whether the seat has any piece to guess at, in a game that began like `start`.
    pub fn has_unknown_pieces(&self, start: &PieceRecords) -> bool {
        !self.slots.is_empty() || !self.pool(start).is_empty()
    }

    /// A game that agrees with it, and the piece that this has in each slot. `start` is a way in
    /// which the game may have been set up.
    pub fn imagine(&self, start: &PieceRecords, chance: &mut impl Rng) -> (Game, Vec<Option<Id>>) {
        let (mut state, mut pool) = (self.state.clone(), self.pool(start));
        let filled = slots::fill(&self.slots, &mut pool, chance);
        let ids = Vec::from_iter(filled.iter().map(|own| Some(own.as_ref()?.0.clone())));
        let unseen = Vec::from_iter(pool.iter().map(|(id, _)| id.clone()));
        state.played.extend(filled.into_iter().flatten().chain(pool));
        let mut game = Game::resume(self.declared.clone(), state, History::default());
        unseen.iter().for_each(|id| game.hide(&self.seat, id, chance));
        game.set_chance_key_for_good(&chance.random());
        (game, ids)
    }

    /// What a game that [`Self::imagine`] has `filled` has in place of the piece `id`; `None` if the
    /// seat cannot tell that there is such a piece.
    pub fn rename(&self, id: &Id, filled: &[Option<Id>]) -> Option<Id> {
        match self.occupants.iter().position(|own| own == id) {
            Some(slot) => filled[slot].clone(),
            None => self.known.get(id).cloned(),
        }
    }
}
