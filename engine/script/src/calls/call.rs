//! A call from a script, and how a Rust function becomes one that scripts can call.

use std::cell::Cell;
use std::rc::Rc;

use counterpoint_base::{Problem, SourceLine};
use counterpoint_board::grid::CustomPoint;
use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Value};

use super::context::Context;
use crate::sandbox::Result;
use crate::values::{Arg, Handle};

/// Declarations that the rest of a top level can do without, since their id serves as their handle.
const DISPENSABLE: &[&str] = &[
    "action",
    "bag",
    "chart",
    "counter",
    "deck",
    "die",
    "hand",
    "help",
    "highlight",
    "piece",
    "readout",
    "scenario",
    "shape",
    "sound",
];

impl Call<'_> {
    /// What a call that failed returns: in a survey its id, if the script can go on with that.
    pub fn stand_in(&self, fault: Problem) -> Result<MultiValue> {
        match self.arg(0, "").id() {
            Ok(id) if !self.is_method && DISPENSABLE.contains(&self.name) => {
                self.context.faults.lose(id.clone(), fault, self.line())?;
                self.answer(&*id)
            }
            _ => Err(fault.into()),
        }
    }

    /// Takes the label from each point that repeats one, if that can be passed over.
    pub fn drop_repeated_labels(&self, points: &mut [CustomPoint]) -> Result<()> {
        let mut seen = std::collections::HashSet::new();
        for point in points {
            if let Some(label) = point.label.take_if(|label| !seen.insert(label.clone())) {
                self.context.faults.pass_over(CustomPoint::repeated(&label), self.line())?;
            }
        }
        Ok(())
    }
}

/// A function of the API, under the name that scripts use.
pub(crate) type Binding = (&'static str, fn(&Call<'_>) -> Result<MultiValue>);

/// A call from a script.
pub(crate) struct Call<'a> {
    pub lua: &'a Lua,
    pub context: Rc<Context>,
    /// The function's name.
    pub name: &'static str,
    /// Whether it was found on a handle, not among the globals.
    pub is_method: bool,
    /// Whether a fixture's seat has caught up for this call.
    pub has_caught_up: Cell<bool>,
    values: MultiValue,
}

impl Call<'_> {
    /// The argument at `index`, to be called `name` in errors. A method's receiver is at 0.
    pub fn arg(&self, index: usize, name: &str) -> Arg {
        Arg::new(self.values.get(index).cloned().unwrap_or(Value::Nil), name)
    }

    pub fn values(&self) -> &MultiValue {
        &self.values
    }

    /// The line that made the call.
    pub fn line(&self) -> Option<SourceLine> {
        self.context.scripts.running_line(self.lua)
    }

    pub fn answer(&self, values: impl IntoLuaMulti) -> Result<MultiValue> {
        Ok(values.into_lua_multi(self.lua)?)
    }
}

/// Makes the function. Its errors get the caller's line, which Luau would not give them.
pub(crate) fn bind(lua: &Lua, &(name, run): &Binding, is_method: bool) -> mlua::Result<Function> {
    lua.create_function(move |lua, values| {
        let call = Call {
            lua,
            context: Context::of(lua),
            name,
            is_method,
            has_caught_up: false.into(),
            values,
        };
        call.context
            .around(lua, || run(&call))
            .or_else(|fault| call.stand_in(fault.0))
            .map_err(|fault| mlua::Error::external(fault.0.at(call.line())))
    })
}

impl Call<'_> {
    /// Checks that this is a call of a method of `game`.
    pub fn on_game(&self) -> std::result::Result<(), Problem> {
        self.receiver(|handle| (handle == Handle::Game).then_some(()))
    }

    /// What `pick` makes of the handle that a method was called on.
    pub fn receiver<T>(
        &self,
        pick: impl FnOnce(Handle) -> Option<T>,
    ) -> std::result::Result<T, Problem> {
        self.values().front().and_then(Handle::from_value).and_then(pick).ok_or_else(|| {
            Problem::new(format!("{} is a method, and was called without its object", self.name))
                .with_remedy(format!("write a colon, not a dot: object:{}(...)", self.name))
        })
    }
}
