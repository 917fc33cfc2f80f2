//! The plain data that scripts keep in `state`.
//!
//! It is stored value by value under paths of names, so that a default which play never changed
//! follows the script however deep it lies. A list is one value, of which a step keeps only the
//! part that it changed.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use counterpoint_base::{Id, Shared};
use counterpoint_protocol::Stat;
use imbl::OrdMap;
use imbl::ordmap::DiffItem;
use serde::{Deserialize, Serialize};

use super::facts::{Path, STATE};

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
    Map(Shared<OrdMap<Id, Datum>>),
    /// Any other table, in order of key.
    Pairs(Shared<Vec<(Datum, Datum)>>),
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
    /// A table with nothing in it.
    pub fn empty() -> Self {
        Self::Map(Shared::default())
    }

    /// The key of the item of a list that has `n` before it.
    pub fn index(n: usize) -> Self {
        Self::Plain(Stat::Number(n as f64 + 1.0))
    }

    /// Whether it is a table whose keys are 1, 2, 3 and so on.
    pub fn is_list(&self) -> bool {
        let counts = |(n, (key, _)): (usize, &(Self, Self))| matches!(key, Self::Plain(Stat::Number(own)) if *own == n as f64 + 1.0);
        matches!(self, Self::Pairs(pairs) if pairs.iter().enumerate().all(counts))
    }

    /// Adds this value to `flat` as the state `id`.
    pub fn store(self, id: &Id, flat: &mut BTreeMap<Path, Self>) {
        self.flatten(vec![STATE.into(), id.clone()], flat);
    }

    pub(crate) fn flatten(mut self, path: Path, flat: &mut BTreeMap<Path, Self>) {
        if let Self::Map(entries) = &mut self {
            for (key, value) in std::mem::take(entries).iter() {
                value.clone().flatten(path.iter().chain([key]).cloned().collect(), flat);
            }
        }
        flat.insert(path, self);
    }

    pub(crate) fn graft(&mut self, path: &[Id], value: &Self) {
        match (self, path) {
            (Self::Map(entries), [key]) => drop(entries.insert(key.clone(), value.clone())),
            (Self::Map(entries), [key, rest @ ..]) => {
                entries.get_mut(key).into_iter().for_each(|inner| inner.graft(rest, value))
            }
            _ => {}
        }
    }
}

/// The keys whose values differ between two maps, each with both values. Those that are gone come first.
/// What the two share is not looked at.
pub fn differing<'a>(
    old: &'a OrdMap<Id, Datum>,
    new: &'a OrdMap<Id, Datum>,
) -> Vec<(&'a Id, [&'a Datum; 2])> {
    let (mut gone, mut changed) = (Vec::new(), Vec::new());
    for item in old.diff(new) {
        match item {
            DiffItem::Remove(key, was) => gone.push((key, [was, &Datum::Nil])),
            DiffItem::Add(key, value) => changed.push((key, [&Datum::Nil, value])),
            DiffItem::Update { old, new } => changed.push((new.0, [old.1, new.1])),
        }
    }
    gone.append(&mut changed);
    gone
}

/// A revision that no game has had.
pub(crate) fn new_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
