//! Reading and changing scripts' states and the engine's own facts.

use std::collections::BTreeMap;

use counterpoint_base::Id;
use counterpoint_protocol::Stat;

use crate::game::Game;
use crate::records::{self, Datum, Difference, Path, STATE};
use crate::state::Change;

impl Game {
    /// Changes whenever any state may have. No two games have the same.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The ids of the states that the game has.
    pub fn state_ids(&self) -> Vec<Id> {
        self.state
            .facts(&[STATE.into()])
            .filter(|(path, _)| path.len() == 2)
            .map(|(path, _)| path[1].clone())
            .collect()
    }

    /// The value of a state, if the game has it.
    pub fn state(&self, id: &Id) -> Option<Datum> {
        let root = [STATE.into(), id.clone()];
        let mut facts = self.state.facts(&root);
        let mut tree = facts.next().filter(|(path, _)| **path == root)?.1.clone();
        facts.for_each(|(path, value)| tree.graft(&path[root.len()..], value));
        Some(tree)
    }

    /// Changes whatever parts of a state differ between `old`, which it is, and `new`.
    pub fn set_state(&mut self, id: &Id, old: &Datum, new: &Datum) {
        let path = vec![STATE.into(), id.clone()];
        let old = if self.state.fact(&path).is_some() { old } else { &Datum::Nil };
        self.set_value(path, old, new);
    }

    fn set_value(&mut self, path: Path, old: &Datum, new: &Datum) {
        let inner = |key: &Id| path.iter().chain([key]).cloned().collect();
        if let (Datum::Map(old), Datum::Map(new)) = (old, new) {
            for (key, [old, new]) in records::differing(old, new) {
                self.set_value(inner(key), old, new);
            }
            return;
        }
        let played = self.state.played_facts.get(&path).filter(|_| !matches!(new, Datum::Map(_)));
        match played.map(|played| Difference::between(played, new)) {
            None | Some(Difference::Whole { .. }) => {
                let mut wanted = BTreeMap::new();
                new.clone().flatten(path.clone(), &mut wanted);
                let under = self.state.facts(&path).map(|(path, _)| path);
                let gone: Vec<Path> =
                    under.filter(|it| !wanted.contains_key(*it)).cloned().collect();
                gone.into_iter().for_each(|path| self.set_fact(path, Datum::Nil));
                wanted.into_iter().for_each(|(path, value)| self.set_fact(path, value));
            }
            Some(difference) => self.record(Change::Part { path, difference }),
        }
    }

    pub(crate) fn set_fact(&mut self, path: Path, value: Datum) {
        if *self.state.fact(&path).unwrap_or(&Datum::Nil) != value {
            let before = self.state.played_facts.get(&path).cloned();
            let after = (value != Datum::Nil || self.state.setup.facts.contains_key(&path))
                .then_some(value);
            self.record(Change::Fact { path, before, after });
        }
    }

    /// One of the engine's own facts that is text.
    pub(crate) fn text_fact(&self, path: &[&str]) -> Option<&Id> {
        self.state.text(&records::path(path))
    }

    pub(crate) fn set_text_fact(&mut self, path: &[&str], text: &str) {
        self.set_fact(records::path(path), Datum::Plain(Stat::Text(text.into())));
    }

    /// Removes the facts at and under a path.
    pub(crate) fn clear_facts(&mut self, root: &[&str]) {
        let facts = self.state.facts(&records::path(root));
        let paths: Vec<Path> = facts.map(|(path, _)| path.clone()).collect();
        paths.into_iter().rev().for_each(|path| self.set_fact(path, Datum::Nil));
    }
}
