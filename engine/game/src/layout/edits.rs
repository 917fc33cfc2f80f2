//! Carrying a layout over an edit of the module, at the cost of the pieces that the edit touches.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::Arc;

use counterpoint_base::Id;
use rustc_hash::{FxHashMap, FxHashSet};

use super::stacks::Layout;
use crate::definitions::{Deck, Definitions};
use crate::pieces::Backs;
use crate::records::Setup;
use crate::state::State;

impl Layout {
    /// Takes in an edit that has renamed nothing. The layout is of the `earlier` definitions, and of
    /// `state` as it was with that `setup`.
    ///
    /// Returns false if the edit may touch most pieces. The layout must then be made anew.
    pub fn follow_edit(
        &mut self,
        (earlier, setup): (&Definitions, &Setup),
        now: &Definitions,
        state: &State,
    ) -> bool {
        let has_fog = self.has_fog()
            || self.memories.ids().next().is_some()
            || now.structures.values().any(|structure| structure.fog.is_some());
        if has_fog || !has_same_places(earlier, now) {
            return false;
        }
        let mut kinds = differing_keys(&earlier.counters, &now.counters);
        kinds.extend(differing_keys(&earlier.setup.stats, &now.setup.stats));
        kinds.extend(differing_keys(&setup.stats, &state.setup.stats));
        // What one back tells depends on all the counters that share it.
        if let Some(backs) = self.backs.get_mut() {
            let new = Backs::of(now);
            kinds.extend(now.counters.keys().filter(|kind| !backs.agrees(&new, kind)));
            *backs = new;
        }

        let mut stale: FxHashSet<Id> = self.odd_pieces().map(|piece| piece.id.clone()).collect();
        stale.extend(differing_keys(&setup.pieces, &state.setup.pieces).into_iter().cloned());
        if !state.setup.pieces.is(&now.setup.pieces) {
            let undeclared = |id: &&Id| !now.setup.pieces.contains_key(*id);
            stale.extend(state.setup.pieces.keys().filter(undeclared).cloned());
        }
        let same = now.counters.iter().filter(|(kind, _)| !kinds.contains(kind));
        let counters: FxHashMap<_, _> =
            same.map(|(kind, new)| (Arc::as_ptr(&earlier.counters[kind]), new)).collect();
        let boards: FxHashMap<_, _> =
            earlier.boards.iter().map(Arc::as_ptr).zip(&now.boards).collect();
        for piece in self.pieces.values_mut() {
            let counter = counters.get(&Arc::as_ptr(&piece.counter));
            match counter.zip(boards.get(&Arc::as_ptr(&piece.position.board))) {
                Some((&counter, &board)) => {
                    (piece.counter, piece.position.board) = (counter.clone(), board.clone())
                }
                None => drop(stale.insert(piece.id.clone())),
            }
        }
        if stale.len() > self.pieces.len() / 2 {
            return false;
        }

        for board in &now.boards {
            let old = self.board_state(board).clone();
            self.open(now, state, board);
            self.board_states
                .entry(board.id.clone())
                .and_modify(|new| *new = new.clone().furnished_as(&old));
        }
        let mut stale = Vec::from_iter(stale);
        stale.sort_unstable();
        stale.iter().for_each(|id| self.refresh(now, state, id));
        self.look();
        true
    }
}

/// Whether every spot amounts to the same under both, and is open to the same seats.
fn has_same_places(earlier: &Definitions, now: &Definitions) -> bool {
    let pile = |deck: &Deck| (deck.id.clone(), deck.position.clone(), deck.face_up);
    earlier.seats == now.seats
        && earlier.boards == now.boards
        && earlier.decks.iter().map(pile).eq(now.decks.iter().map(pile))
}

/// The keys that only one of the maps has, or whose values differ.
fn differing_keys<'a, V: PartialEq>(
    old: &'a BTreeMap<Id, V>,
    new: &'a BTreeMap<Id, V>,
) -> FxHashSet<&'a Id> {
    let (mut keys, mut old) = (FxHashSet::default(), old.iter().peekable());
    for (key, value) in new {
        let was = loop {
            match old.peek().map(|was| was.0.cmp(key)) {
                Some(Ordering::Less) => keys.extend(old.next().map(|gone| gone.0)),
                Some(Ordering::Equal) => break old.next(),
                _ => break None,
            }
        };
        if was.is_none_or(|was| was.1 != value) {
            keys.insert(key);
        }
    }
    keys.extend(old.map(|was| was.0));
    keys
}
