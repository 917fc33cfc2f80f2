//! The plain data that scripts keep in `state`.
//!
//! It is stored value by value under paths of names, so that a default which play never changed
//! follows the script however deep it lies. A list is one value.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use super::Game;
use super::state::{Path, STATE};
use crate::Id;
use crate::definitions::Stat;

/// A value of a script's state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Datum {
    /// No value, where the default has one.
    #[serde(with = "nil")]
    Nil,
    /// A piece.
    Piece(Id),
    /// A table whose keys are all strings. Stored under a path it is empty, and its entries follow.
    Map(BTreeMap<Id, Datum>),
    /// Any other table, in order of key.
    Pairs(Vec<(Datum, Datum)>),
    /// A number, a string or a boolean.
    #[serde(untagged)]
    Plain(Stat),
}

/// `Nil` is written `{"nil":null}`: a bare name could not be told from that string.
mod nil {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
        <()>::deserialize(deserializer)
    }
}

impl Datum {
    /// Adds this value to `flat` as the state `id`.
    pub fn store(self, id: &Id, flat: &mut BTreeMap<Path, Self>) {
        self.flatten(vec![STATE.into(), id.clone()], flat);
    }

    fn flatten(mut self, path: Path, flat: &mut BTreeMap<Path, Self>) {
        if let Self::Map(entries) = &mut self {
            for (key, value) in std::mem::take(entries) {
                value.flatten(path.iter().cloned().chain([key]).collect(), flat);
            }
        }
        flat.insert(path, self);
    }

    fn graft(&mut self, path: &[Id], value: &Self) {
        match (self, path) {
            (Self::Map(entries), [key]) => drop(entries.insert(key.clone(), value.clone())),
            (Self::Map(entries), [key, rest @ ..]) => {
                entries.get_mut(key).into_iter().for_each(|inner| inner.graft(rest, value))
            }
            _ => {}
        }
    }
}

/// A revision that no game has had.
pub(super) fn new_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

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

    /// Changes whatever parts of a state differ from `value`.
    pub fn set_state(&mut self, id: &Id, value: Datum) {
        let mut wanted = BTreeMap::new();
        value.store(id, &mut wanted);
        let gone: Vec<Path> = self
            .state
            .facts(&[STATE.into(), id.clone()])
            .map(|(path, _)| path)
            .filter(|path| !wanted.contains_key(*path))
            .cloned()
            .collect();
        gone.into_iter().for_each(|path| self.set_fact(path, Datum::Nil));
        wanted.into_iter().for_each(|(path, value)| self.set_fact(path, value));
    }

    pub(super) fn set_fact(&mut self, path: Path, value: Datum) {
        if *self.state.fact(&path).unwrap_or(&Datum::Nil) != value {
            let before = self.state.played_facts.get(&path).cloned();
            let after = (value != Datum::Nil || self.state.setup.facts.contains_key(&path))
                .then_some(value);
            self.record(super::Change::Fact { path, before, after });
        }
    }

    /// One of the engine's own facts that is text.
    pub(super) fn text_fact(&self, path: &[&str]) -> Option<&Id> {
        self.state.text(&super::state::path(path))
    }

    pub(super) fn set_text_fact(&mut self, path: &[&str], text: &str) {
        self.set_fact(super::state::path(path), Datum::Plain(Stat::Text(text.into())));
    }

    /// Removes the facts at and under a path.
    pub(super) fn clear_facts(&mut self, root: &[&str]) {
        let facts = self.state.facts(&super::state::path(root));
        let paths: Vec<Path> = facts.map(|(path, _)| path.clone()).collect();
        paths.into_iter().rev().for_each(|path| self.set_fact(path, Datum::Nil));
    }
}
