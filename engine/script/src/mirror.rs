//! The tables through which scripts see `state`.
//!
//! They are real tables, so that all of Luau works on them. They are filled from the game before
//! a script runs, and read back into it afterwards.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::ffi::c_void;

use counterpoint_core::definitions::Stat;
use counterpoint_core::game::{Datum, Game};
use counterpoint_core::{Id, Problem};
use mlua::{IntoLua, Lua, Table, Value};

use crate::handle::Handle;
use crate::read::show;

const MAX_DEPTH: usize = 16;
/// Each byte of text counts as a sixteenth of a value.
const MAX_VALUES: usize = 200_000;

/// A table of the mirror, and those inside it. They are kept so that a script's reference to one
/// stays good, and so that a table which a script stored is copied and never shared.
struct Pane {
    table: Table,
    inner: BTreeMap<String, Pane>,
}

impl Pane {
    fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Self { table: lua.create_table()?, inner: BTreeMap::new() })
    }

    fn fill(&mut self, lua: &Lua, datum: &Datum) -> mlua::Result<()> {
        self.table.set_readonly(false);
        self.table.set_metatable(None)?;
        self.table.clear()?;
        let mut old = std::mem::take(&mut self.inner);
        let entries: Vec<(Datum, &Datum)> = match datum {
            Datum::Map(entries) => entries
                .iter()
                .map(|(key, value)| (Datum::Plain(Stat::Text(key.clone())), value))
                .collect(),
            Datum::Pairs(pairs) => pairs.iter().map(|(key, value)| (key.clone(), value)).collect(),
            _ => Vec::new(),
        };
        for (key, value) in entries {
            let value = match simple(lua, value)? {
                Some(value) => value,
                None => {
                    let name = format!("{key:?}");
                    let mut pane = old.remove(&name).map_or_else(|| Self::new(lua), Ok)?;
                    pane.fill(lua, value)?;
                    Value::Table(self.inner.entry(name).or_insert(pane).table.clone())
                }
            };
            simple(lua, &key)?
                .filter(|key| !key.is_nil())
                .map(|key| self.table.raw_set(key, value))
                .transpose()?;
        }
        Ok(())
    }

    fn visit(&self, visit: &mut impl FnMut(&Table)) {
        visit(&self.table);
        self.inner.values().for_each(|pane| pane.visit(visit));
    }
}

/// The value of any datum but a table.
fn simple(lua: &Lua, datum: &Datum) -> mlua::Result<Option<Value>> {
    Ok(match datum {
        Datum::Nil => Some(Value::Nil),
        Datum::Piece(id) => Some(Handle::Piece(id.clone()).into_lua(lua)?),
        Datum::Plain(stat) => Some(stat_value(lua, stat)?),
        Datum::Map(_) | Datum::Pairs(_) => None,
    })
}

pub(crate) fn stat_value(lua: &Lua, stat: &Stat) -> mlua::Result<Value> {
    match stat {
        Stat::Flag(flag) => flag.into_lua(lua),
        Stat::Number(number) => number.into_lua(lua),
        Stat::Text(text) => (**text).into_lua(lua),
    }
}

/// Reads a state's table as plain data.
pub(crate) fn datum(id: &str, value: &Value) -> Result<Datum, Problem> {
    Reader { id, path: Vec::new(), room: MAX_VALUES }.read(value)
}

struct Reader<'a> {
    id: &'a str,
    path: Vec<Value>,
    room: usize,
}

impl Reader<'_> {
    fn refuse(&self, what: &str) -> Problem {
        let path: String = self.path.iter().map(|key| format!("[{}]", show(key))).collect();
        Problem::new(format!("the state \"{}\"{path} {what}", self.id)).with_remedy(
            "a state holds finite numbers, UTF-8 strings, booleans, pieces, and tables of those",
        )
    }

    fn read(&mut self, value: &Value) -> Result<Datum, Problem> {
        let size = 1 + value.as_string().map_or(0, |text| text.as_bytes().len() / 16);
        self.room = self
            .room
            .checked_sub(size)
            .ok_or_else(|| self.refuse(&format!("takes it past {MAX_VALUES} values")))?;
        Ok(match (value, Handle::from_value(value)) {
            (Value::Boolean(flag), _) => Datum::Plain(Stat::Flag(*flag)),
            (Value::Integer(number), _) => Datum::Plain(Stat::Number(*number as f64)),
            (Value::Number(number), _) if number.is_finite() => {
                Datum::Plain(Stat::Number(number + 0.0))
            }
            (Value::String(text), _) if text.to_str().is_ok() => {
                Datum::Plain(Stat::Text(text.to_string_lossy().into()))
            }
            (_, Some(Handle::Piece(id))) => Datum::Piece(id),
            (Value::Table(_), _) if self.path.len() >= MAX_DEPTH => {
                return Err(self.refuse("is nested too deeply, or holds itself"));
            }
            (Value::Table(table), _) => self.table(table)?,
            (other, _) => return Err(self.refuse(&format!("cannot hold {}", show(other)))),
        })
    }

    fn table(&mut self, table: &Table) -> Result<Datum, Problem> {
        let mut pairs = Vec::new();
        for (key, value) in table.pairs::<Value, Value>().flatten() {
            if key.is_table() {
                return Err(self.refuse("cannot have a table as a key"));
            }
            let name = self.read(&key)?;
            self.path.push(key);
            pairs.push((name, self.read(&value)?));
            self.path.pop();
        }
        let name = |key: &Datum| {
            if let Datum::Plain(Stat::Text(name)) = key { Some(name.clone()) } else { None }
        };
        if pairs.iter().all(|(key, _)| name(key).is_some()) {
            return Ok(Datum::Map(
                pairs.into_iter().filter_map(|(key, value)| Some((name(&key)?, value))).collect(),
            ));
        }
        pairs.sort_by(|a, b| match (&a.0, &b.0) {
            (Datum::Plain(Stat::Number(a)), Datum::Plain(Stat::Number(b))) => a.total_cmp(b),
            (a, b) => format!("{a:?}").cmp(&format!("{b:?}")),
        });
        Ok(Datum::Pairs(pairs))
    }
}

#[derive(Default)]
pub(crate) struct Mirrors {
    /// Each with the value that it was last filled with or read as.
    panes: RefCell<BTreeMap<Id, (Pane, Datum)>>,
    /// The game's revision that they show; `None` if they may show anything.
    shown: Cell<Option<u64>>,
    frozen: Cell<bool>,
    /// They have been writable since they were last put to rest.
    opened: Cell<bool>,
}

impl Mirrors {
    /// The table of a state, which shows `value` if it is new.
    pub fn table(&self, lua: &Lua, id: &Id, value: Datum) -> mlua::Result<Table> {
        if let Some((pane, _)) = self.panes.borrow().get(id) {
            return Ok(pane.table.clone());
        }
        let mut pane = Pane::new(lua)?;
        pane.fill(lua, &value)?;
        pane.visit(&mut |table| table.set_readonly(self.frozen.get()));
        let table = pane.table.clone();
        self.panes.borrow_mut().insert(id.clone(), (pane, value));
        Ok(table)
    }

    /// Has the next refresh fill every table anew.
    pub fn invalidate(&self) {
        self.shown.set(None);
    }

    /// Makes the tables show the game.
    pub fn refresh(&self, lua: &Lua, game: &Game) -> mlua::Result<()> {
        if self.shown.get() != Some(game.revision()) {
            for (id, (pane, value)) in self.panes.borrow_mut().iter_mut() {
                *value = game.state(id).unwrap_or(Datum::Map(BTreeMap::new()));
                pane.fill(lua, value)?;
            }
            self.shown.set(Some(game.revision()));
            if self.frozen.replace(false) {
                self.freeze(true);
            }
        }
        Ok(())
    }

    /// Makes the tables read-only, or writable again.
    pub fn freeze(&self, frozen: bool) {
        self.opened.set(self.opened.get() || !frozen);
        if self.frozen.replace(frozen) != frozen {
            self.panes
                .borrow()
                .values()
                .for_each(|(pane, _)| pane.visit(&mut |table| table.set_readonly(frozen)));
        }
    }

    /// Makes the tables read-only until a function runs that may change the game. A step with no
    /// such function then costs nothing for the size of the state.
    pub fn rest(&self) {
        self.freeze(true);
        self.opened.set(false);
    }

    /// Whether a script can have changed them since [`Self::rest`].
    pub fn were_open(&self) -> bool {
        self.opened.get()
    }

    /// Each state as its table now has it.
    pub fn values(&self) -> Result<Vec<(Id, Datum)>, Problem> {
        let read = |(id, (pane, _)): (&Id, &(Pane, Datum))| {
            Ok((id.clone(), datum(id, &Value::Table(pane.table.clone()))?))
        };
        self.panes.borrow().iter().map(read).collect()
    }

    /// Carries what scripts have changed into the game: in the open step, or in one of its own.
    pub fn flush(&self, game: &mut Game) -> Result<(), Problem> {
        let mut changed = self.values().inspect_err(|_| self.invalidate())?;
        changed.retain(|(id, value)| self.panes.borrow()[id].1 != *value);
        if changed.is_empty() {
            return Ok(());
        }
        self.invalidate();
        game.step(|game| {
            changed.into_iter().for_each(|(id, value)| game.set_state(&id, value));
            Ok(())
        })
    }

    /// The same in the middle of a step, whose script goes on with the tables as they are.
    pub fn flush_quietly(&self, game: &mut Game) -> Result<(), Problem> {
        for (id, value) in self.values()? {
            game.set_state(&id, value.clone());
            self.panes.borrow_mut().entry(id).and_modify(|(_, known)| *known = value);
        }
        Ok(())
    }

    /// The addresses of all the tables.
    pub fn addresses(&self) -> HashSet<*const c_void> {
        let mut addresses = HashSet::new();
        self.panes.borrow().values().for_each(|(pane, _)| {
            pane.visit(&mut |table| _ = addresses.insert(table.to_pointer()))
        });
        addresses
    }
}
