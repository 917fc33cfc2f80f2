//! Searching for paths with a script's options: for its own queries, and for drags.

use std::cell::RefCell;

use counterpoint_base::Id;
use counterpoint_board::boards::{Position, Stop};
use counterpoint_board::paths::{PathQuery, Reach};
use counterpoint_board::state::BoardState;
use counterpoint_game::pieces::Piece;
use mlua::{Function, IntoLuaMulti, Lua, Value};

use super::context::Context;
use super::errors;
use super::places::stop_table;
use crate::declarations::{Occupied, WalkRules};
use crate::sandbox::{Checked, Fault};
use crate::values::{Arg, Handle};

/// A step that a script has refused, and the reason that it gave.
struct Refusal {
    from: Stop,
    to: Stop,
    reason: String,
}

/// One search's surroundings.
pub(crate) struct Pathfinder<'a> {
    pub lua: &'a Lua,
    pub context: &'a Context,
    pub board_state: BoardState,
    pub walk: WalkRules,
    /// The piece that moves, which the cost function is given.
    pub piece: Option<Id>,
    /// Whether a piece is in the way, where it stands.
    pub obstructs: &'a dyn Fn(&Piece) -> bool,
}

impl Pathfinder<'_> {
    pub fn search(&self, search: PathQuery) -> Checked<Reach> {
        self.search_with(search, &|_| None)
    }

    /// Why a search finds no way to its goal, if `cost` says: the reason for refusing the step into
    /// the goal, or else the first step that is refused of the way that there would otherwise be.
    pub fn reason(&self, search: PathQuery) -> Checked<Option<String>> {
        let Some((goal, z)) = search.goal.filter(|_| self.walk.cost.is_some()) else {
            return Ok(None);
        };
        let refusals = RefCell::new(Vec::new());
        let reach = self.search_with(search, &|refusal| {
            refusals.borrow_mut().push(refusal);
            Some(1.0)
        })?;
        let (refusals, (stops, _)) = (refusals.take(), reach.path(&goal, z).unwrap_or_default());
        let reason = |step: &[Stop]| refusals.iter().find(|it| [it.from, it.to] == *step);
        let mut steps = stops.windows(2).next_back().into_iter().chain(stops.windows(2));
        Ok(steps.find_map(reason).map(|refusal| refusal.reason.clone()))
    }

    /// `overrule` prices the steps that are refused with a reason.
    fn search_with(
        &self,
        search: PathQuery,
        overrule: &dyn Fn(Refusal) -> Option<f64>,
    ) -> Checked<Reach> {
        let line = || self.walk.cost.as_ref().and_then(|it| self.context.scripts.first_line(it));
        let table = |stop| {
            stop_table(self.lua, &self.board_state.board, &stop)
                .map_err(|error| Fault::from(error).0)
        };
        let mut steps = 0u32;
        let mut reach = self.board_state.reach(search, |from, to| {
            // Reading the clock takes longer than a step.
            if steps.is_multiple_of(64) {
                self.context.budget.check(line)?;
            }
            steps = steps.wrapping_add(1);
            // A search stops at its goal, so a section of that which is taken must not be reached.
            let is_end = search
                .goal
                .is_some_and(|(goal, z)| goal == to.place && z.is_none_or(|z| z == to.z));
            let minds = self.walk.occupied == Occupied::Block
                || self.walk.occupied == Occupied::Pass && is_end;
            match &self.walk.cost {
                _ if minds && self.is_taken(to) => Ok(None),
                Some(cost) => {
                    let args = (table(*from)?, table(*to)?, self.piece.clone().map(Handle::Piece));
                    let refused = |reason| overrule(Refusal { from: *from, to: *to, reason });
                    match self.price(cost, args, refused) {
                        price if self.piece.is_some() => self.context.drag.excuse(price, Some(1.0)),
                        price => price,
                    }
                }
                None => Ok(Some(1.0)),
            }
        })?;
        if self.walk.occupied == Occupied::Pass {
            reach.forbid_ends(|stop| self.is_taken(stop));
        }
        Ok(reach)
    }

    pub fn is_taken(&self, stop: &Stop) -> bool {
        let at = Position::new(&self.board_state.board, stop.place).at_height(stop.z);
        self.context.with_game(|game| {
            Ok(game.occupants(&at).filter(|piece| !piece.counter.fixed).any(self.obstructs))
        }) == Ok(true)
    }

    /// Asks the script what a step costs: a number, or nil or false for no way, perhaps with a reason.
    fn price(
        &self,
        cost: &Function,
        args: impl IntoLuaMulti,
        refused: impl FnOnce(String) -> Option<f64>,
    ) -> Checked<Option<f64>> {
        let mut values = errors::call(self.lua, cost, args).map_err(|fault| fault.0)?.into_iter();
        match (values.next(), values.next()) {
            (Some(Value::Nil | Value::Boolean(false)), Some(Value::String(reason))) => {
                Ok(refused(reason.to_string_lossy()))
            }
            (None | Some(Value::Nil | Value::Boolean(false)), _) => Ok(None),
            (Some(value), _) => {
                let price = Arg::new(value, "the cost of a step").number(0.0..=f64::INFINITY);
                let price = price.map_err(|it| it.at(self.context.scripts.first_line(cost)))?;
                Ok(Some(price + 0.0).filter(|price| price.is_finite()))
            }
        }
    }
}
