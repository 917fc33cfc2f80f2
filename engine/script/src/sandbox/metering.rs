//! The parts of a machine's sandbox, and counting its work as it runs.

use std::cell::Cell;
use std::rc::Rc;

use mlua::{Lua, VmState};

use super::budget::Budget;
use super::fault::MAX_MEMORY;
use super::faults::FaultLog;
use super::locals::Locals;
use super::scripts::Scripts;

/// While a module loads, no garbage is collected until its machine has that many bytes.
const UNCOLLECTED: usize = 8 << 20;

pub(crate) fn enforce(lua: &Lua, sandbox: &Rc<Sandbox>) -> mlua::Result<()> {
    lua.set_memory_limit(MAX_MEMORY)?;
    meter(lua, sandbox.clone());
    Ok(())
}

/// Runs a module's top level, most of whose values are kept anyway.
pub(crate) fn collecting_late<T>(lua: &Lua, work: impl FnOnce() -> T) -> T {
    let sandbox = Sandbox::of(lua);
    lua.gc_stop();
    sandbox.is_collector_stopped.set(true);
    let outcome = work();
    sandbox.start_collector(lua);
    outcome
}

/// Runs a function of the host's own at full speed, and does not count it.
pub(crate) fn unmetered<T>(lua: &Lua, work: impl FnOnce() -> T) -> T {
    lua.remove_interrupt();
    let outcome = work();
    meter(lua, Sandbox::of(lua));
    outcome
}

fn meter(lua: &Lua, sandbox: Rc<Sandbox>) {
    lua.set_interrupt(move |lua| {
        let Sandbox { budget, scripts, .. } = &*sandbox;
        let used = lua.used_memory();
        if used > UNCOLLECTED {
            sandbox.start_collector(lua);
        }
        if used > MAX_MEMORY / 2 {
            budget.hungry.replace(scripts.running_line(lua));
        }
        budget.work.set(budget.work.get() + 1);
        if budget.work.get() >= budget.next_look.get() {
            budget.look(|| scripts.running_line(lua)).map_err(mlua::Error::external)?;
        }
        Ok(VmState::Continue)
    });
}

/// What watches over one machine.
pub(crate) struct Sandbox {
    pub scripts: Scripts,
    pub budget: Rc<Budget>,
    pub locals: Locals,
    pub faults: FaultLog,
    pub is_collector_stopped: Cell<bool>,
}

impl Sandbox {
    fn start_collector(&self, lua: &Lua) {
        if self.is_collector_stopped.take() {
            lua.gc_restart();
        }
    }

    pub fn of(lua: &Lua) -> Rc<Self> {
        lua.app_data_ref::<Rc<Self>>().expect("set when the machine is made").clone()
    }
}
