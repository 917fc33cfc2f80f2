//! Carrying a game over to new definitions: live, or from a save.

use std::borrow::Borrow;
use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::rename::Renamer;
use super::state::follow;
use super::{Change, Game, History, Layout, Piece, Record, Setup, Spot, State};
use crate::definitions::Definitions;
use crate::{Id, Problem};

/// The most things that one notice names.
const NAMED: usize = 4;

impl Game {
    /// Swaps in new definitions. Whatever the edit changed in the set-up is followed; nothing that
    /// was played is lost, and the history still applies.
    pub fn redefine(&mut self, definitions: Arc<Definitions>) {
        self.discard();
        let (mut old, new) = (self.definitions.setup.clone(), &definitions.setup);
        let mut renamer = Renamer::new(&definitions.renames);
        renamer.setup(&mut old);
        renamer.game(&mut self.state, &mut self.history);

        // A piece that play has touched, even in a step since undone, outlives its declaration.
        let stepped = LazyCell::new(|| {
            let changes = self.history.steps().iter().flat_map(|step| step.patch.changes());
            changes.filter_map(Change::piece).collect::<FxHashSet<&Id>>()
        });
        let setup = &mut self.state.setup;
        // So does one that play has touched outside the history, unless it was only shuffled.
        let drawn = |id: &Id| {
            self.state
                .played
                .get(id)
                .is_some_and(|record| record.spot.as_ref().is_none_or(|spot| spot.deck.is_none()))
        };
        let stays = |id: &Id| {
            new.pieces.contains_key(id)
                || !old.pieces.contains_key(id)
                || drawn(id)
                || stepped.contains(id)
        };
        if setup.pieces == old.pieces && old.pieces.keys().eq(new.pieces.keys()) {
            setup.pieces = new.pieces.clone();
        } else {
            setup.pieces.retain(|id, _| stays(id));
            for (id, declared) in new.pieces.iter() {
                match (setup.pieces.get_mut(id), old.pieces.get(id)) {
                    (Some(record), Some(was)) => follow_piece(record, was, declared),
                    // It is newer than the saved game, which did not take it on.
                    (None, Some(_)) => {}
                    (_, None) => drop(setup.pieces.insert(id.clone(), declared.clone())),
                }
            }
            share(setup, new);
        }
        for (kind, stats) in new.stats.iter() {
            let own = setup.stats.entry(kind.clone()).or_default();
            match old.stats.get(kind) {
                Some(was) if own != was => follow(Arc::make_mut(own), was, stats),
                _ => *own = stats.clone(),
            }
        }
        follow(&mut setup.facts, &old.facts, &new.facts);
        self.definitions = super::instances::with_instances(&definitions, &self.state, &[]);
        self.layout = Layout::new(&definitions, &self.definitions, &self.state, Some(&self.layout));
        self.tableaus.get_mut().clear();
        self.declared = definitions;
        self.revision = super::datum::new_revision();
        self.events = None;
    }

    /// A saved game under today's definitions, and what differs. It keeps its own set-up, and
    /// takes on only the stats and state that are new.
    pub(crate) fn restore(
        definitions: Arc<Definitions>,
        mut state: State,
        mut history: History,
    ) -> (Self, Vec<String>) {
        let mut renamer = Renamer::new(&definitions.renames);
        renamer.game(&mut state, &mut history);
        let (saved, now) = (&mut state.setup, &definitions.setup);
        share(saved, now);
        let (mut added, mut kept) = (Vec::new(), Vec::new());
        for (kind, stats) in now.stats.iter() {
            let Some(own) = saved.stats.get_mut(kind).filter(|own| *own != stats) else {
                saved.stats.insert(kind.clone(), stats.clone());
                continue;
            };
            for (name, value) in stats.iter() {
                match own.get(name) {
                    None => added.push(format!("{kind}.{name}")),
                    Some(was) if was != value => kept.push(format!("{kind}.{name}")),
                    Some(_) => {}
                }
                Arc::make_mut(own).entry(name.clone()).or_insert_with(|| value.clone());
            }
        }
        for (path, value) in &now.facts {
            match saved.facts.get(path) {
                None => added.push(path[1..].join(".")),
                Some(was) if was != value => kept.push(path[1..].join(".")),
                Some(_) => {}
            }
            saved.facts.entry(path.clone()).or_insert_with(|| value.clone());
        }
        let start = |record: &Record| {
            record.spot.as_ref().map(|spot| crate::save::digest(&spot.address.identity()))
        };
        let others = || now.pieces.iter().take_while(|_| !saved.pieces.is(&now.pieces));
        let moved = others().filter(|(id, record)| {
            saved
                .pieces
                .get(*id)
                .is_some_and(|own| own.spot != record.spot && start(own) != start(record))
        });
        kept.extend(moved.map(|(id, _)| format!("the start of {id}")));
        let absent: Vec<String> = others()
            .map(|(id, _)| id)
            .filter(|id| !saved.pieces.contains_key(*id))
            .map(ToString::to_string)
            .collect();
        let lists = [
            listing("new, and set to their defaults", &added),
            listing("changed in the module, but kept as they were saved", &kept),
            listing("new starting pieces, which this game does not have", &absent),
        ];
        let report = renamer.met.into_iter().chain(lists.into_iter().flatten()).collect();
        (Self::resume(definitions.clone(), state, history), report)
    }

    /// Where the game no longer fits the module, as far as the pieces that pass `known` go.
    pub fn misfits(&self, known: impl Fn(&Piece) -> bool) -> Vec<Problem> {
        let report = |test: &dyn Fn(&Piece) -> bool, cause: &str, remedy: &str| {
            let odd = self.layout.odd_pieces().filter(|piece| test(piece) && known(piece));
            let ids: Vec<&str> = odd.map(|piece| &*piece.id).collect();
            listing(cause, &ids).map(|cause| Problem::new(cause).with_remedy(remedy))
        };
        let definitions = &self.definitions;
        [
            report(&|piece| piece.displaced, "shown at the nearest place, because their own is gone", "they return when their place does, unless they are moved"),
            report(&|piece| !definitions.counters.contains_key(&piece.kind), "shown as placeholders, because their counter is gone", "declare the counter again, give its new one was = \"old-id\", or delete the pieces"),
            report(
                &|piece| self.state.setup.pieces.contains_key(&piece.id) && !definitions.setup.pieces.contains_key(&piece.id),
                "no longer declared, but kept because this game has them",
                "delete them, or start a new game",
            ),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

/// Keeps one copy of the starting pieces, if a game's are those that are declared.
fn share(own: &mut Setup, declared: &Setup) {
    if own.pieces == declared.pieces {
        own.pieces = declared.pieces.clone();
    }
}

/// A declaration added earlier in the script shifts every rank, which is no reason to move a piece.
fn follow_piece(record: &mut Record, old: &Record, new: &Record) {
    let unranked = |record: &Record| record.spot.clone().map(|spot| Spot { rank: 0, ..spot });
    let own = record.spot.clone().filter(|_| unranked(old) == unranked(new));
    record.follow(old, new);
    if let Some((own, spot)) = own.zip(record.spot.as_mut()) {
        *spot = Spot { rank: spot.rank, ..own };
    }
}

fn listing(heading: &str, names: &[impl Borrow<str>]) -> Option<String> {
    let more = if names.len() > NAMED {
        format!(" and {} more", names.len() - NAMED)
    } else {
        String::new()
    };
    (!names.is_empty())
        .then(|| format!("{heading}: {}{more}", names[..names.len().min(NAMED)].join(", ")))
}
