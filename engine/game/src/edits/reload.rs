//! Carrying a game over to new definitions: live, or from a save.

use std::cell::LazyCell;
use std::sync::Arc;

use counterpoint_base::Id;
use rustc_hash::FxHashSet;

use super::phases;
use super::rename::Renamer;
use crate::definitions::Definitions;
use crate::game::Game;
use crate::history::History;
use crate::pieces::placement;
use crate::records::{self, Record, Setup, Spot, datum, follow, listing};
use crate::state::{Change, State, Summary, instances};

impl Game {
    /// Swaps in new definitions. Whatever the edit changed in the set-up is followed; nothing that
    /// was played is lost, and the history still applies.
    pub fn redefine(&mut self, definitions: Arc<Definitions>) {
        self.discard();
        let (mut old, new) = (self.definitions.setup.clone(), &definitions.setup);
        let Setup { pieces, stats, .. } = &self.state.setup;
        let laid_out = Setup { pieces: pieces.clone(), stats: stats.clone(), ..Setup::default() };
        // A piece that an earlier edit added under the new id gives way, unless it has been played.
        let is_played = |id: &Id| self.state.played.contains_key(id);
        let mut renamer = Renamer::new(&definitions.renames, &self.state, is_played);
        renamer.setup(&mut old);
        renamer.game(&mut self.state, &mut self.history);
        let has_renamed = !renamer.met.is_empty();
        let has_begun =
            !self.history.steps().is_empty() || self.history.exchanges > 0 || self.history.migrated;
        take_note(&definitions, &mut self.state, &self.history);
        if !has_begun {
            self.state.phases.first =
                definitions.turns.as_ref().map(|it| it.phases[0].name.clone());
        }
        let now = instances::with_instances(&definitions, &self.state, &[]);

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
        let follows = |((id, own), (other, new)): ((&Id, &Record), (&Id, &Record))| {
            id == other && !keeps_spot(&now, own, new)
        };
        if setup.pieces == old.pieces
            && old.pieces.len() == new.pieces.len()
            && old.pieces.iter().zip(new.pieces.iter()).all(follows)
        {
            setup.pieces = new.pieces.clone();
        } else {
            setup.pieces.retain(|id, _| stays(id));
            for (id, declared) in new.pieces.iter() {
                match (setup.pieces.get_mut(id), old.pieces.get(id)) {
                    (Some(record), Some(was)) => follow_piece(&now, record, was, declared),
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
        // A game has definitions of its own once play has added or removed an instance of a board.
        let is_followed = !has_renamed
            && Arc::ptr_eq(&now, &definitions)
            && Arc::ptr_eq(&self.definitions, &self.declared)
            && self.layout.follow_edit((&self.definitions, &laid_out), &now, &self.state);
        (self.declared, self.definitions) = (definitions, now);
        if !is_followed {
            self.lay_out();
        }
        self.revision = datum::new_revision();
        self.events = None;
    }

    /// A saved game under today's definitions, and what differs. It keeps its own set-up, and
    /// takes on only the stats and state that are new.
    pub(crate) fn restore(
        definitions: Arc<Definitions>,
        mut state: State,
        mut history: History,
    ) -> (Self, Vec<String>) {
        let mut renamer = Renamer::new(&definitions.renames, &state, |_| true);
        renamer.game(&mut state, &mut history);
        let earlier = take_note(&definitions, &mut state, &history);
        let changes = earlier.zip(state.module.as_ref()).map(|(then, now)| then.changes(now));
        let (saved, now) = (&mut state.setup, &definitions.setup);
        share(saved, now);
        let (mut added, mut kept, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
        for (kind, stats) in now.stats.iter() {
            let Some(own) = saved.stats.get_mut(kind).filter(|own| *own != stats) else {
                saved.stats.insert(kind.clone(), stats.clone());
                continue;
            };
            let gone = own.keys().filter(|name| !stats.contains_key(*name));
            dropped.extend(gone.map(|name| format!("{kind}.{name}")));
            for (name, value) in stats.iter() {
                match own.get(name) {
                    // A stat whose name players are not shown is none of their concern.
                    None if name.starts_with('@') => {}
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
            let spot = record.spot.as_ref()?;
            // A card starts in its deck, wherever that lies.
            let address = spot.deck.is_none().then(|| spot.address.identity());
            Some(records::digest(&(&spot.deck, address)))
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
            listing("no longer in the module, but kept", &dropped),
            listing("new starting pieces, which this game does not have", &absent),
        ];
        let report = renamer.met.into_iter().chain(changes.into_iter().flatten());
        let report = report.chain(lists.into_iter().flatten()).collect();
        (Self::resume(definitions.clone(), state, history), report)
    }
}

/// Notes the module that the game is now played under, and returns the note of the one before.
fn take_note(module: &Definitions, state: &mut State, history: &History) -> Option<Summary> {
    let earlier = state.module.replace(Summary::of(module));
    let phases = match &earlier {
        Some(summary) => summary.all("phase").cloned().collect(),
        None => phases::passed(history, module),
    };
    state.phases.follow(&phases, module);
    earlier
}

/// Keeps one copy of the starting pieces, if a game's are those that are declared.
fn share(own: &mut Setup, declared: &Setup) {
    if own.pieces == declared.pieces {
        own.pieces = declared.pieces.clone();
    }
}

/// Whether a starting piece stays where the game has it, though it is now `declared` otherwise.
fn keeps_spot(definitions: &Definitions, own: &Record, declared: &Record) -> bool {
    let spots = own.spot.as_ref().zip(declared.spot.as_ref());
    spots.is_some_and(|(own, new)| placement::stays(definitions, own, new))
}

/// A declaration added earlier in the script shifts every rank, which is no reason to move a piece.
fn follow_piece(definitions: &Definitions, record: &mut Record, old: &Record, new: &Record) {
    let unranked = |record: &Record| record.spot.clone().map(|spot| Spot { rank: 0, ..spot });
    let stays = keeps_spot(definitions, record, new);
    let own = record.spot.clone().filter(|_| stays || unranked(old) == unranked(new));
    let home = stays.then(|| record.home.clone());
    record.follow(old, new);
    if let Some((own, spot)) = own.zip(record.spot.as_mut()) {
        *spot = Spot { rank: spot.rank, ..own };
    }
    record.home = home.unwrap_or(record.home.take());
}
