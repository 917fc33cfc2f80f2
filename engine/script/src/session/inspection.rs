//! What tests ask of a session. None of it changes the game.

use std::sync::Arc;

use counterpoint_base::{Id, Problem};
use counterpoint_board::boards::{Board, Position};

use super::playing::Session;
use crate::sandbox::STEP_LIMIT;
use crate::values::{Arg, Where};

impl Session {
    /// The invariants that do not hold. While a question waits the step is half done, and none need to.
    pub(crate) fn broken_invariants(&self) -> Vec<(Id, Problem)> {
        if self.game().question().is_some() {
            return Vec::new();
        }
        let invariants = self.module.vm.context.rules.borrow().invariants.clone();
        let broken = invariants.into_iter().filter_map(|(id, holds, line)| {
            let outcome = self.with_referee(STEP_LIMIT, |referee| {
                referee.verdict(&holds, (), "")?.map_err(|reason| {
                    let colon = if reason.cause().is_empty() { "" } else { ": " };
                    let cause =
                        format!("the invariant \"{id}\" is broken{colon}{}", reason.cause());
                    Problem::new(cause).at(line).into()
                })
            });
            Some((id, outcome.err()?))
        });
        broken.collect()
    }

    /// Whether the module is more than a free table.
    pub(crate) fn has_rules(&self) -> bool {
        let rules = self.module.vm.context.rules.borrow();
        self.module.definitions.turns.is_some()
            || !rules.actions.is_empty()
            || !rules.allow.is_empty()
    }

    /// What a script would mean by a place that it wrote as `source`.
    pub(crate) fn read_place(&self, source: &str, usual: &Arc<Board>) -> Option<(Where, Position)> {
        let vm = &self.module.vm;
        let read = vm.run(STEP_LIMIT, |lua| {
            let value = lua.load(format!("return {source}")).eval()?;
            let written = Where::read(&Arg::new(value, ""))?;
            let position = written.position(&vm.context, usual)?;
            Ok((written, position))
        });
        read.ok()
    }
}
