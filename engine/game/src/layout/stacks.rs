//! The pieces of a game, by id and by place.

use std::cell::{OnceCell, RefCell};
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use counterpoint_base::Id;
use counterpoint_board::boards::{Board, Position, PositionKey};
use counterpoint_board::geometry::{Point, Rect};
use counterpoint_board::state::BoardState;
use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::ChangeLog;
use super::fog::BoardFog;
use super::index::{Feature, PieceIndex};
use super::memories::{Memories, unlist};
use crate::definitions::Definitions;
use crate::pieces::{Backs, Piece};
use crate::state::State;

/// Derived from the state, and kept in step with it piece by piece.
#[derive(Default)]
pub(crate) struct Layout {
    pub(super) pieces: FxHashMap<Id, Box<Piece>>,
    /// Each in order of rank; none is empty.
    pub(super) stacks: FxHashMap<PositionKey, Vec<(u64, Id)>>,
    /// The pieces that cover more than one cell.
    large: BTreeSet<Id>,
    /// The pieces that no longer fit the module.
    odd: BTreeSet<Id>,
    /// The pieces that are not at the centers of their cells, by those centers.
    pub(super) aside: FxHashMap<PositionKey, BTreeSet<Id>>,
    /// The pieces that are off their grids, by the grid points that they lie nearest.
    off_grid: FxHashMap<PositionKey, BTreeSet<Id>>,
    /// What parties remember of the pieces that have changed out of their sight.
    pub(super) memories: Memories,
    pub(super) backs: OnceCell<Backs>,
    index: RefCell<PieceIndex>,
    /// Changes whenever anything else here may have. No two layouts have the same.
    pub stamp: u64,
    pub(crate) board_states: FxHashMap<Id, BoardState>,
    /// For the boards that have fog.
    pub(crate) fogs: FxHashMap<Id, BoardFog>,
    pub(super) change_log: RefCell<ChangeLog>,
    /// The pieces that the last refresh has raised or let fall.
    pub shifted: Vec<Id>,
}

impl Layout {
    /// The layout of `state`, with its columns' versions above those of the `earlier` one.
    pub fn new(
        declared: &Definitions,
        definitions: &Definitions,
        state: &State,
        earlier: Option<&Self>,
    ) -> Self {
        let board_states = earlier.map(|old| old.board_states.clone()).unwrap_or_default();
        let mut layout = Self { board_states, ..Self::default() };
        // A declaration may name a place on an instance that play has removed.
        let present: FxHashSet<&Id> = definitions.boards.iter().map(|board| &board.id).collect();
        let removed = declared.boards.iter().filter(|board| !present.contains(&board.id));
        for board in removed.chain(&definitions.boards) {
            layout.open(definitions, state, board);
        }
        let piece = |(id, record)| Piece::of(definitions, state, id, record).map(Box::new);
        let mut pieces: Vec<Box<Piece>> = state.records().filter_map(piece).collect();
        layout.pieces.reserve(pieces.len());
        // In this order nothing that has come to rest is disturbed.
        pieces.sort_by_cached_key(|piece| (piece.solid().is_none(), piece.spot.arrived()));
        for piece in pieces {
            let id = piece.id.clone();
            layout.insert(piece);
            layout.notice(&id, None);
        }
        let remembered = state.played.iter().filter(|(_, record)| record.last_seen.is_some());
        remembered.for_each(|(id, _)| layout.recall(definitions, state, id));
        layout.look();
        layout
    }

    pub fn refresh(&mut self, definitions: &Definitions, state: &State, id: &Id) {
        let (old, new) = (self.take(id), Piece::new(definitions, state, id).map(Box::new));
        let furnished =
            |piece: &Piece| piece.solid().map(|_| (piece.position.board.id.clone(), piece.cells()));
        let touched: Vec<_> = old.iter().chain(&new).filter_map(|it| furnished(it)).collect();
        new.into_iter().for_each(|piece| self.insert(piece));
        self.shifted.clear();
        touched.into_iter().for_each(|(board, cells)| self.settle(&board, cells));
        self.notice(id, old.as_deref());
        self.recall(definitions, state, id);
        for id in &self.shifted.clone() {
            self.change_log.get_mut().note(&self.pieces[id], self.pieces.len());
            self.notice(id, None);
        }
    }

    fn insert(&mut self, mut piece: Box<Piece>) {
        piece.position.z = self.level(&piece);
        if let Some((board_state, solid)) =
            self.board_states.get_mut(&piece.position.board.id).zip(piece.solid())
        {
            board_state.furnish(&piece.cells(), &solid);
        }
        self.list(piece);
    }

    /// Enters a piece in every index.
    pub(crate) fn list(&mut self, piece: Box<Piece>) {
        let id = piece.id.clone();
        let stack = self.stacks.entry(piece.position.key()).or_default();
        let ranked = (piece.spot.rank, id.clone());
        stack.insert(stack.partition_point(|lower| *lower < ranked), ranked);
        self.change_log.get_mut().note(&piece, self.pieces.len());
        self.index.get_mut().add(&piece);
        self.odd.extend((!piece.misfits.is_empty()).then(|| id.clone()));
        self.large.extend(piece.counter.footprint.map(|_| id.clone()));
        aside_key(&piece)
            .into_iter()
            .for_each(|key| _ = self.aside.entry(key).or_default().insert(id.clone()));
        if let Some(key) = off_grid_key(&piece) {
            self.off_grid.entry(key).or_default().insert(id.clone());
        }
        let covered = piece.takes_cover().then(|| piece.position.key());
        self.pieces.insert(id, piece);
        covered.iter().for_each(|place| self.cover(place));
    }

    pub(super) fn take(&mut self, id: &Id) -> Option<Box<Piece>> {
        let piece = self.pieces.remove(id)?;
        if let Entry::Occupied(mut stack) = self.stacks.entry(piece.position.key()) {
            let height = stack.get().binary_search(&(piece.spot.rank, id.clone()));
            height.into_iter().for_each(|height| drop(stack.get_mut().remove(height)));
            if stack.get().is_empty() {
                stack.remove();
            }
        }
        self.change_log.get_mut().note(&piece, self.pieces.len());
        self.index.get_mut().remove(&piece);
        if piece.takes_cover() {
            self.cover(&piece.position.key());
        }
        self.odd.remove(id);
        self.large.remove(id);
        aside_key(&piece).into_iter().for_each(|key| unlist(&mut self.aside, key, id));
        off_grid_key(&piece).into_iter().for_each(|key| unlist(&mut self.off_grid, key, id));
        if let Some((board_state, _)) =
            self.board_states.get_mut(&piece.position.board.id).zip(piece.solid())
        {
            board_state.clear(&piece.cells(), id);
        }
        Some(piece)
    }

    pub fn board_state(&self, board: &Board) -> &BoardState {
        &self.board_states[&board.id]
    }

    pub fn piece(&self, id: &str) -> Option<&Piece> {
        self.pieces.get(id).map(|piece| &**piece)
    }

    /// In no order.
    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.values().map(|piece| &**piece)
    }

    /// Those that have one of the values of each feature, in no order.
    pub fn find(&self, query: &[(Feature, Vec<Id>)]) -> Vec<&Piece> {
        let mut index = self.index.borrow_mut();
        query.iter().for_each(|(feature, _)| index.keep(feature, self.pieces()));
        let mut sets =
            Vec::from_iter(query.iter().map(|(feature, values)| index.sets(feature, values)));
        sets.sort_by_key(|sets| sets.iter().map(|set| set.len()).sum::<usize>());
        let Some((fewest, others)) = sets.split_first() else { return self.pieces().collect() };
        let suits = |id: &&Id| others.iter().all(|sets| sets.iter().any(|set| set.contains(*id)));
        let ids = FxHashSet::from_iter(fewest.iter().copied().flatten().filter(suits));
        ids.into_iter().map(|id| &*self.pieces[id]).collect()
    }

    /// The same, in order of id.
    pub fn find_in_order(&self, feature: Feature, values: Vec<Id>) -> Vec<&Piece> {
        let mut pieces = self.find(&[(feature, values)]);
        pieces.sort_unstable_by_key(|piece| &piece.id);
        pieces
    }

    /// At least the pieces of a board that have a cell within `radius` of a point, in no order.
    pub fn near(&self, board: &Id, at: Point, radius: f64) -> Vec<&Piece> {
        let part = Rect::new(at, at).inflate(radius, radius);
        let Some(regions) = Feature::regions(board, part, self.pieces.len()) else {
            return self.find(&[(Feature::Board, vec![board.clone()])]);
        };
        let mut found = self.find(&[(Feature::Region, regions)]);
        found.retain(|piece| piece.counter.footprint.is_none());
        found.extend(self.large_pieces().filter(|piece| piece.position.board.id == *board));
        found
    }

    /// Those that pass a test, in order of id.
    pub fn select(&self, test: impl Fn(&Piece) -> bool) -> Vec<&Piece> {
        let mut pieces: Vec<_> = self.pieces().filter(|piece| test(piece)).collect();
        pieces.sort_unstable_by_key(|piece| &piece.id);
        pieces
    }

    /// In order of id.
    pub fn odd_pieces(&self) -> impl Iterator<Item = &Piece> {
        self.odd.iter().map(|id| &*self.pieces[id])
    }

    pub fn large_pieces(&self) -> impl Iterator<Item = &Piece> {
        self.large.iter().map(|id| &*self.pieces[id])
    }

    /// Bottom first.
    pub fn stack(&self, key: &PositionKey) -> Vec<&Piece> {
        self.ranks(key).iter().map(|(_, id)| &*self.pieces[id]).collect()
    }

    /// The ranks and the ids of the same.
    pub fn ranks(&self, key: &PositionKey) -> &[(u64, Id)] {
        self.stacks.get(key).map_or(&[], Vec::as_slice)
    }

    /// The pieces that are off the grid, and nearest to that point of it.
    pub fn beside(&self, key: &PositionKey) -> impl Iterator<Item = &Piece> + use<'_> {
        self.off_grid.get(key).into_iter().flatten().map(|id| &*self.pieces[id])
    }

    /// What the backs of the counters tell.
    pub fn backs(&self, definitions: &Definitions) -> &Backs {
        self.backs.get_or_init(|| Backs::of(definitions))
    }

    /// How many pieces are at a place.
    pub fn count(&self, key: &PositionKey) -> usize {
        self.ranks(key).len()
    }

    /// Every place that has pieces, or is remembered to, in no order.
    pub fn places(&self) -> impl Iterator<Item = &PositionKey> {
        self.stacks
            .keys()
            .chain(self.memories.places().filter(|key| !self.stacks.contains_key(key)))
    }

    /// Every piece with its height in its stack, in order of id.
    pub fn identity(&self) -> impl serde::Serialize {
        let heights = self
            .stacks
            .values()
            .flat_map(|stack| stack.iter().enumerate().map(|(height, (_, id))| (id, height)));
        let heights: BTreeMap<_, _> = heights.collect();
        let pieces = self.select(|_| true).into_iter();
        pieces.map(|piece| (piece.identity(), heights[&piece.id])).collect::<Vec<_>>()
    }
}

fn aside_key(piece: &Piece) -> Option<PositionKey> {
    let Position { board, place, .. } = &piece.position;
    let center = board.column_place(place);
    (center.at != place.at).then(|| (board.id.clone(), center.key()))
}

fn off_grid_key(piece: &Piece) -> Option<PositionKey> {
    let Position { board, place, .. } = &piece.position;
    let nearest = piece.deck.is_none().then(|| board.grid_place(place))?;
    (nearest.at != place.at).then(|| (board.id.clone(), nearest.key()))
}
