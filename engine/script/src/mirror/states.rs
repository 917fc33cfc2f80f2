//! The tables of all of a game's states.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::ffi::c_void;

use counterpoint_base::{Id, Problem};
use counterpoint_game::Game;
use counterpoint_game::records::Datum;
use mlua::{Lua, Table, Value};

use super::pane::{Copies, Filling, Pane, Touched};
use super::reader::{MAX_VALUES, Reader};
use crate::sandbox::Result;

/// Reads a state's table as plain data.
pub(crate) fn datum(id: &str, value: &Value) -> std::result::Result<Datum, Problem> {
    Reader::new(id).read(value)
}

/// One state.
struct Mirror {
    pane: Pane,
    /// What the game has.
    stored: Datum,
    /// At least as many values as it has.
    size: Cell<usize>,
}

#[derive(Default)]
pub(crate) struct Mirrors {
    all: RefCell<BTreeMap<Id, Mirror>>,
    copies: OnceCell<Copies>,
    /// The game's revision that they show; `None` if they may show anything.
    shown: Cell<Option<u64>>,
    frozen: Cell<bool>,
    /// They have been writable since they were last put to rest.
    opened: Cell<bool>,
}

impl Mirrors {
    fn filling<'a>(&'a self, lua: &'a Lua) -> mlua::Result<Filling<'a>> {
        let copies = match self.copies.get() {
            Some(copies) => copies,
            None => Copies::new(lua).map(|new| self.copies.get_or_init(|| new))?,
        };
        Ok(Filling { lua, copies, frozen: self.frozen.get() })
    }

    /// The table of a state, which shows `value` if it is new.
    pub fn table(&self, lua: &Lua, id: &Id, value: Datum) -> mlua::Result<Table> {
        if let Some(mirror) = self.all.borrow().get(id) {
            return Ok(mirror.pane.table.clone());
        }
        let filling = self.filling(lua)?;
        let mut pane = Pane::new(&filling)?;
        pane.fill(&filling, &value, &Touched::All)?;
        let table = pane.table.clone();
        self.all
            .borrow_mut()
            .insert(id.clone(), Mirror { pane, stored: value, size: MAX_VALUES.into() });
        Ok(table)
    }

    /// Has the next refresh compare every table with the game.
    pub fn invalidate(&self) {
        self.shown.set(None);
    }

    /// Makes the tables show the game.
    pub fn refresh(&self, lua: &Lua, game: &Game) -> mlua::Result<()> {
        if self.shown.get() != Some(game.revision()) {
            for (id, Mirror { pane, stored, size }) in self.all.borrow_mut().iter_mut() {
                let filling = self.filling(lua)?;
                *stored = game.state(id).unwrap_or_else(Datum::empty);
                size.set(MAX_VALUES);
                let touched = filling.copies.touched(lua, pane).unwrap_or(Touched::All);
                pane.fill(&filling, stored, &touched)?;
            }
            self.shown.set(Some(game.revision()));
        }
        Ok(())
    }

    /// Makes the tables read-only, or writable again.
    pub fn freeze(&self, frozen: bool) {
        self.opened.set(self.opened.get() || !frozen);
        if self.frozen.replace(frozen) != frozen {
            self.visit(|pane| pane.table.set_readonly(frozen));
        }
    }

    /// Makes the tables read-only until a function runs that may change the game. A step with no
    /// such function then costs nothing for the size of the state.
    pub fn rest(&self) {
        self.freeze(true);
        self.opened.set(false);
    }

    /// Whether a script can have changed them since [`Self::rest`] or [`Self::flush`].
    pub fn were_open(&self) -> bool {
        self.opened.get()
    }

    /// Each state as its table now has it.
    pub fn values(&self, lua: &Lua) -> Result<Vec<(Id, Datum)>> {
        Ok(self.read(lua)?.into_iter().map(|(id, value, _)| (id, value)).collect())
    }

    fn read(&self, lua: &Lua) -> Result<Vec<(Id, Datum, Touched)>> {
        let read = |(id, Mirror { pane, size, .. }): (&Id, &Mirror)| {
            let (touched, mut reader) =
                (self.filling(lua)?.copies.touched(lua, pane)?, Reader::new(id));
            let value = pane.read(lua, &touched, &mut reader)?;
            if !matches!(touched, Touched::Nothing) {
                size.set(reader.check_size(&value, size.get())?);
            }
            Ok((id.clone(), value, touched))
        };
        self.all.borrow().iter().map(read).collect()
    }

    /// Carries what scripts have changed into the game: in the open step, or in one of its own.
    pub fn flush(&self, lua: &Lua, game: &mut Game) -> Result<()> {
        let was_shown = self.shown.take() == Some(game.revision());
        let values = self.store(lua, game)?;
        for (mirror, (_, value, touched)) in self.all.borrow_mut().values_mut().zip(values) {
            mirror.pane.fill(&self.filling(lua)?, &value, &touched)?;
        }
        self.shown.set(was_shown.then(|| game.revision()));
        self.opened.set(false);
        Ok(())
    }

    /// The same in the middle of a step, whose script goes on with the tables as they are.
    pub fn flush_quietly(&self, lua: &Lua, game: &mut Game) -> Result<()> {
        self.store(lua, game).map(drop)
    }

    fn store(&self, lua: &Lua, game: &mut Game) -> Result<Vec<(Id, Datum, Touched)>> {
        let (values, mut all) = (self.read(lua)?, self.all.borrow_mut());
        let mut changed: Vec<_> =
            all.values_mut().zip(&values).filter(|(mirror, now)| mirror.stored != now.1).collect();
        if !changed.is_empty() {
            game.step(|game| {
                for (mirror, (id, value, _)) in &mut changed {
                    game.set_state(
                        id,
                        &std::mem::replace(&mut mirror.stored, value.clone()),
                        value,
                    );
                }
                Ok(())
            })?;
        }
        Ok(values)
    }

    /// Keeps for good the tables that there are now, and gives their addresses.
    pub fn pin(&self) -> HashSet<*const c_void> {
        let mut addresses = HashSet::new();
        self.visit(|pane| {
            pane.pin();
            addresses.insert(pane.table.to_pointer());
        });
        addresses
    }

    fn visit(&self, mut visit: impl FnMut(&mut Pane)) {
        self.all.borrow_mut().values_mut().for_each(|mirror| mirror.pane.visit(&mut visit));
    }
}
