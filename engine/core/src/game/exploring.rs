//! What seats see through fog, and writing down what they have seen.
//!
//! A seat knows what it remembers and what it sees now. So an eye's sight is written to memory
//! only when it is about to change.

use super::layout::Eye;
use super::state::{self, DOOR, SEEN};
use super::{Datum, Game, Piece, Position, Record, Seat, doors};
use crate::Id;
use crate::board::Board;
use crate::definitions::{Control, Stat};
use crate::field::{Field, Light};

/// The most places of one walk that a piece looks around from.
const MAX_LOOKS: usize = 256;

impl Game {
    /// A board with the fog that `seat` has over it, and the doors as the seat last saw them.
    pub fn fogged_field(&self, seat: &Seat, board: &Board) -> Field {
        let field = self.field(board);
        self.layout.watch(board).map_or_else(|| field.clone(), |watch| watch.veil(seat, field))
    }

    /// Whether `seat` sees the ground at a position.
    pub fn watches(&self, seat: &Seat, at: &Position) -> bool {
        seat.sees(&at.board)
            && self.fogged_field(seat, &at.board).light(at.place.at) == Light::Visible
    }

    /// Has a seat, or every seat, forget all of a board that it does not see now.
    pub fn forget(&mut self, board: &Board, seat: Option<&Id>) {
        let root = [SEEN, &board.id].into_iter().chain(seat.map(|seat| &**seat));
        self.clear_facts(&root.collect::<Vec<_>>());
    }

    /// Writes down what is seen by the eyes that a change to a piece, as it is now, may affect.
    pub(super) fn remember_near(&mut self, id: &Id) {
        let Some(piece) = self.piece(id) else { return };
        let Some(watch) = self.layout.watch(&piece.position.board) else { return };
        let near = piece.solid().map(|_| piece.ground());
        let (board, eyes) = (piece.position.board.clone(), watch.eyes(Some(id), near));
        self.remember(&board, &eyes);
    }

    /// The same for furniture that is about to have the record `played`.
    pub(super) fn remember_before(&mut self, id: &Id, played: &Record) {
        let declared = || self.state.setup.pieces.get(id)?.kind.as_ref();
        let counter = || self.definitions.counters.get(played.kind.as_ref().or_else(declared)?);
        let matters = self.layout.has_fog() && counter().is_some_and(|it| it.surface.is_some());
        let record = || self.state.record_under(id, played);
        let arrival = matters.then(|| Piece::of(&self.definitions, &self.state, id, record()));
        let Some(arrival) = arrival.flatten().filter(|piece| piece.solid().is_some()) else {
            return;
        };
        let board = &arrival.position.board;
        let eyes = self.layout.watch(board).map(|watch| watch.eyes(None, Some(arrival.ground())));
        self.remember(board, &eyes.unwrap_or_default());
    }

    /// The same for a door or a lever.
    pub(super) fn remember_around(&mut self, board: &Board, control: &Control) {
        let eyes = self.layout.watch(board).map(|watch| watch.eyes(None, Some(control.bounds())));
        self.remember(board, &eyes.unwrap_or_default());
    }

    /// Writes down what a piece sees as it passes these positions.
    pub(super) fn remember_along(&mut self, piece: &Piece, via: &[Position]) {
        for at in via.iter().step_by(via.len().div_ceil(MAX_LOOKS).max(1)) {
            let mut passing = piece.clone();
            passing.position = at.clone();
            let eye = self.layout.watch(&at.board).and_then(|watch| watch.eye_of(&passing));
            self.remember(&at.board, eye.as_slice());
        }
    }

    fn remember(&mut self, board: &Board, eyes: &[Eye]) {
        for (eye, party) in
            eyes.iter().flat_map(|eye| eye.parties.iter().map(move |one| (eye, one)))
        {
            // Taking this step back would keep what it showed.
            self.draft().step.barrier = true;
            let (Some(watch), field) = (self.layout.watch(board), self.field(board)) else {
                return;
            };
            let (ground, doors) = watch.news(field, eye, party);
            let mut facts = vec![(
                state::path(&[SEEN, &board.id]),
                Datum::Plain(Stat::Number(watch.grain.into())),
            )];
            facts.extend(ground.into_iter().map(|([column, row], chunk)| {
                let path = state::path(&[SEEN, &board.id, party, &format!("{column},{row}")]);
                (path, Datum::Plain(Stat::Text(chunk.encode().into())))
            }));
            facts.extend(doors.into_iter().map(|n| {
                let Control { id, start, .. } = &field.structure.controls[n];
                (
                    state::path(&[SEEN, &board.id, party, DOOR, id]),
                    doors::datum(field.state(n), *start),
                )
            }));
            facts.into_iter().for_each(|(path, value)| self.set_fact(path, value));
        }
    }
}
