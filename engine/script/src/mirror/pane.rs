//! One table of a state, which is read and filled only where it has changed.

use std::collections::BTreeMap;

use counterpoint_game::records::{Datum, differing};
use mlua::{Function, IntoLua, Lua, Table, Value};

use super::reader::{Reader, StateKey, entries, entry, with_entries};
use crate::sandbox::{self, Result};
use crate::values::{Handle, stat_value};

/// What scripts have done to a table since it was filled.
pub enum Touched {
    Nothing,
    /// Anything, to it or to the tables that it held.
    All,
    Keys(BTreeMap<StateKey, Touched>),
}

impl Touched {
    fn read(found: Value) -> Self {
        let Value::Table(keys) = found else {
            return if found.is_nil() { Self::Nothing } else { Self::All };
        };
        let entry = |(key, inner)| Some((Reader::new("").key(&key).ok()?, Self::read(inner)));
        let keys: Option<_> = keys.pairs::<Value, Value>().flatten().map(entry).collect();
        keys.map_or(Self::All, Self::Keys)
    }

    fn keys(&self) -> impl Iterator<Item = &StateKey> {
        if let Self::Keys(keys) = self { Some(keys.keys()) } else { None }.into_iter().flatten()
    }

    fn at(&self, key: &StateKey) -> &Self {
        if let Self::Keys(keys) = self { keys.get(key).unwrap_or(&Self::Nothing) } else { self }
    }
}

/// The copies that a machine's panes are compared with.
pub(super) struct Copies {
    copies: Table,
    counts: Table,
    compare: Function,
}

impl Copies {
    pub fn new(lua: &Lua) -> mlua::Result<Self> {
        let weak = || {
            let table = lua.create_table()?;
            table.set_metatable(Some(lua.create_table_from([("__mode", "k")])?)).map(|()| table)
        };
        let (copies, counts) = (weak()?, weak()?);
        let comparer = sandbox::comparer(lua)?;
        let chunk = lua.load(include_str!("touched.luau")).set_name("=prelude");
        Ok(Self {
            compare: sandbox::unmetered(lua, || chunk.call((&copies, &counts, comparer)))?,
            copies,
            counts,
        })
    }

    pub fn touched(&self, lua: &Lua, pane: &Pane) -> mlua::Result<Touched> {
        sandbox::unmetered(lua, || self.compare.call(&pane.table)).map(Touched::read)
    }
}

/// What filling needs.
pub(super) struct Filling<'a> {
    pub lua: &'a Lua,
    pub copies: &'a Copies,
    /// Whether the tables are to be read-only.
    pub frozen: bool,
}

/// A table of the mirror, and those inside it. They are kept so that a script's reference to one
/// stays good, and so that a table which a script stored is copied and never shared.
pub(super) struct Pane {
    pub table: Table,
    /// What it was last filled with.
    datum: Datum,
    inner: BTreeMap<StateKey, Pane>,
    /// A top-level local may hold it, so it is kept even while the state lacks it.
    is_pinned: bool,
    /// The inner ones that are kept so, empty and read-only.
    absent: BTreeMap<StateKey, Pane>,
}

impl Pane {
    pub fn new(filling: &Filling<'_>) -> mlua::Result<Self> {
        let table = filling.lua.create_table()?;
        filling.copies.copies.raw_set(&table, filling.lua.create_table()?)?;
        let (inner, absent) = Default::default();
        Ok(Self { table, datum: Datum::Nil, inner, is_pinned: false, absent })
    }

    /// What the table now holds.
    pub fn read(&self, lua: &Lua, touched: &Touched, reader: &mut Reader<'_>) -> Result<Datum> {
        let keys = match touched {
            Touched::Nothing => return Ok(self.datum.clone()),
            Touched::All => return Ok(reader.read(&Value::Table(self.table.clone()))?),
            Touched::Keys(keys) => keys,
        };
        let mut changed = Vec::new();
        for (key, inner) in keys {
            let name = simple(lua, &key.datum())?;
            let value: Value = self.table.raw_get(&name)?;
            reader.key(&name)?;
            reader.path.push(name);
            changed.push(match (self.inner.get(key), inner) {
                (Some(pane), Touched::Keys(_)) => (key.clone(), pane.read(lua, inner, reader)?),
                _ if value.is_nil() => (key.clone(), Datum::Nil),
                _ => (key.clone(), reader.read(&value)?),
            });
            reader.path.pop();
        }
        Ok(with_entries(&self.datum, changed))
    }

    /// Makes the table show `datum`.
    pub fn fill(
        &mut self,
        filling: &Filling<'_>,
        datum: &Datum,
        touched: &Touched,
    ) -> mlua::Result<()> {
        if matches!(touched, Touched::Nothing) && self.datum == *datum {
            return Ok(());
        }
        // Until it is done, as when memory runs out, nothing is known of what the table shows.
        let old = std::mem::replace(&mut self.datum, Datum::Nil);
        self.table.set_readonly(false);
        self.table.set_metatable(None)?;
        let (changes, copy) = match changes_in_place(&old, datum, touched) {
            Some(changes) => (changes, Some(filling.copies.copies.raw_get::<Table>(&self.table)?)),
            // The order in which a script meets other keys follows the order that they were put in.
            None => {
                self.table.clear()?;
                let gone = self.inner.keys().map(|key| (key.clone(), &Datum::Nil));
                (gone.chain(entries(datum)).collect(), None)
            }
        };
        for (key, value) in changes {
            let (name, value) =
                (simple(filling.lua, &key.datum())?, self.put(filling, key, value, touched)?);
            for table in copy.iter().chain([&self.table]) {
                // Setting nil would make room for the key.
                if !value.is_nil() || !table.raw_get::<Value>(&name)?.is_nil() {
                    table.raw_set(&name, &value)?;
                }
            }
        }
        // A clone goes through its keys in the same order, which makes it quick to compare.
        if copy.is_none() {
            let clone = sandbox::with_anchors(filling.lua, |anchors| anchors.clone.clone());
            filling.copies.copies.raw_set(&self.table, clone.call::<Table>(&self.table)?)?;
        }
        let count = match datum {
            Datum::Map(entries) => entries.len(),
            Datum::Pairs(pairs) => pairs.len(),
            _ => 0,
        };
        filling.copies.counts.raw_set(&self.table, count)?;
        self.table.set_readonly(filling.frozen);
        self.datum = datum.clone();
        Ok(())
    }

    /// The value that stands for `datum` under `key`.
    fn put(
        &mut self,
        filling: &Filling<'_>,
        key: StateKey,
        datum: &Datum,
        touched: &Touched,
    ) -> mlua::Result<Value> {
        let (own, touched) = (self.inner.remove(&key), touched.at(&key));
        if let Datum::Map(_) | Datum::Pairs(_) = datum {
            let touched = if own.is_some() { touched } else { &Touched::All };
            let kept = own.or_else(|| self.absent.remove(&key));
            let pane =
                self.inner.entry(key).or_insert(kept.map_or_else(|| Self::new(filling), Ok)?);
            return pane.fill(filling, datum, touched).map(|()| Value::Table(pane.table.clone()));
        }
        if let Some(mut gone) = own {
            if gone.is_pinned {
                gone.fill(filling, &Datum::empty(), &Touched::All)?;
            }
            // What a script went on writing there would be lost.
            gone.visit(&mut |pane| pane.table.set_readonly(true));
            self.absent.extend(gone.is_pinned.then_some((key, gone)));
        }
        simple(filling.lua, datum)
    }

    /// Keeps it for good.
    pub fn pin(&mut self) {
        self.is_pinned = true;
    }

    /// Lends this one and all those inside it.
    pub fn visit(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.inner.values_mut().for_each(|pane| pane.visit(visit));
    }
}

/// The entries to set in a table that showed `old` and has been `touched`, for it to show `new`.
/// `None` if keys have come or gone, unless both are lists.
fn changes_in_place<'a>(
    old: &Datum,
    new: &'a Datum,
    touched: &Touched,
) -> Option<BTreeMap<StateKey, &'a Datum>> {
    let (keys, are_lists): (Vec<StateKey>, _) = match (old, new, touched) {
        (_, _, Touched::All) => return None,
        (Datum::Map(was), Datum::Map(now), _) => {
            (differing(was, now).iter().map(|it| StateKey::Text(it.0.clone())).collect(), false)
        }
        (Datum::Pairs(was), Datum::Pairs(now), _) => {
            let differing = (0..was.len().max(now.len())).filter(|&n| was.get(n) != now.get(n));
            let pairs = differing.flat_map(|n| was.get(n).into_iter().chain(now.get(n)));
            let keys = pairs.filter_map(|(key, _)| StateKey::of(key));
            (keys.collect(), old.is_list() && new.is_list())
        }
        _ => return None,
    };
    let change = |key: StateKey| match (entry(old, &key), entry(new, &key)) {
        (Some(_), Some(value)) => Some((key, value)),
        (_, value) => are_lists.then(|| (key, value.unwrap_or(&Datum::Nil))),
    };
    keys.into_iter().chain(touched.keys().cloned()).map(change).collect()
}

/// The value of any datum but a table.
fn simple(lua: &Lua, datum: &Datum) -> mlua::Result<Value> {
    match datum {
        Datum::Piece(id) => Handle::Piece(id.clone()).into_lua(lua),
        Datum::Plain(stat) => stat_value(lua, stat),
        Datum::Nil | Datum::Map(_) | Datum::Pairs(_) => Ok(Value::Nil),
    }
}
