//! What the back of a piece tells: only what is true of every counter that has such a back.

use std::cmp::Reverse;
use std::sync::Arc;

use counterpoint_base::Id;
use counterpoint_protocol::Look;
use rustc_hash::FxHashMap;

use super::piece::Piece;
use crate::definitions::{Counter, Definitions};

/// For each counter, one that has only what it shares with all whose backs are like its own. The one
/// face of that is the back.
pub(crate) struct Backs(FxHashMap<Id, Arc<Counter>>);

impl Backs {
    pub fn of(definitions: &Definitions) -> Self {
        let mut alike: FxHashMap<Look, Vec<(&Id, &Counter)>> = FxHashMap::default();
        for (kind, counter) in definitions.counters.iter().filter(|(_, it)| !it.faces.is_empty()) {
            let picture = Look { upright: false, mask: None, ..back(counter) };
            alike.entry(picture).or_default().push((kind, counter));
        }
        let mut backs = FxHashMap::default();
        for counters in alike.into_values() {
            let (mut look, mut lineage) = (back(counters[0].1), counters[0].1.lineage.clone());
            for (_, counter) in &counters {
                let own = back(counter);
                look.upright &= own.upright;
                look.mask = look.mask.filter(|_| own.mask.is_some());
                lineage.retain(|kind| counter.lineage.contains(kind));
            }
            let back_turns = counters.iter().all(|(_, counter)| counter.back_turns);
            // The nearest of those that they all are comes first.
            let depth = |kind: &Id| definitions.counters.get(kind).map(|it| it.lineage.len());
            lineage.sort_by_key(|kind| Reverse(depth(kind)));
            let common = Arc::new(Counter { lineage, back_turns, ..bare(look) });
            backs.extend(counters.iter().map(|(kind, _)| ((*kind).clone(), common.clone())));
        }
        Self(backs)
    }

    /// The counters that have the same back as this one, in order.
    pub fn alike(&self, kind: &Id) -> Vec<Id> {
        let Some(own) = self.0.get(kind) else { return vec![kind.clone()] };
        let alike = self.0.iter().filter(|(_, other)| Arc::ptr_eq(own, other));
        let mut kinds = Vec::from_iter(alike.map(|(kind, _)| kind.clone()));
        kinds.sort_unstable();
        kinds
    }

    /// Whether the back of that counter tells the same by both.
    pub fn agrees(&self, other: &Self, kind: &Id) -> bool {
        self.0.get(kind) == other.0.get(kind)
    }

    /// The counter that a piece seems to be of, to those who see its back.
    pub fn counter(&self, piece: &Piece) -> Arc<Counter> {
        self.0.get(&piece.kind).cloned().unwrap_or_else(|| Arc::new(bare(back(&piece.counter))))
    }
}

fn back(counter: &Counter) -> Look {
    counter.back.as_deref().cloned().unwrap_or_else(|| Look::usual_back(counter.faces[0].size))
}

/// A counter with one face and no traits.
pub(crate) fn bare(face: Look) -> Counter {
    Counter { faces: vec![Arc::new(face)], ..Counter::default() }
}
