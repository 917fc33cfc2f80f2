//! The ways of dragged pieces that have `movement`.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_board::boards::{Position, Stop};
use counterpoint_board::paths::{PathQuery, Reach};
use counterpoint_board::state::Light;
use counterpoint_game::Game;
use counterpoint_game::pieces::{Piece, Sight, Viewer};
use counterpoint_protocol::Stat;
use mlua::Value;

use super::rules::{Referee, Ruling};
use crate::calls::Pathfinder;
use crate::declarations::{Allowance, Movement, Occupied};
use crate::sandbox::Result;
use crate::values::{Arg, Handle};

const NO_WAY: &str = "There is no way there";

/// The way that a piece takes, and its cost out of its allowance.
#[derive(Clone)]
pub(super) struct Way {
    pub stops: Vec<Stop>,
    /// The cost so far at each stop.
    costs: Vec<f64>,
    allowance: f64,
    occupied: Occupied,
}

impl Way {
    pub fn cost(&self) -> f64 {
        self.costs.last().copied().unwrap_or(0.0)
    }

    /// Ends it before whatever fog hid from its planner, and says whether there was any such thing.
    pub fn stop_short(&mut self, game: &Game, seat: &Seat, piece: &Piece, company: &[Id]) -> bool {
        let (board_state, gait) = (
            game.board_without(game.board_state(&piece.position.board).clone(), company),
            piece.counter.gait,
        );

        let is_taken = |stop: &Stop, counts: &dyn Fn(&Piece) -> bool| {
            let at = piece.position.with_stop(*stop);
            let mut others = game.occupants(&at).filter(|other| !company.contains(&other.id));
            self.occupied != Occupied::Ignore
                && others.any(|other| !other.invisible && !other.counter.fixed && counts(other))
        };
        let is_barred = |step: &[Stop]| {
            let minds = self.occupied == Occupied::Block || self.stops.last() == Some(&step[1]);
            !board_state.steps(&step[0], &gait).contains(&step[1])
                || minds && is_taken(&step[1], &|other| other.is_in_fog(seat))
        };
        let Some(barred) = self.stops.windows(2).position(is_barred) else { return false };
        let end = (1..=barred).rfind(|&n| !is_taken(&self.stops[n], &|_| true)).unwrap_or(0);
        self.stops.truncate(end + 1);
        self.costs.truncate(end + 1);
        true
    }

    /// Its cost, for the player.
    pub fn remark(&self) -> String {
        match self.allowance.is_finite() {
            true => format!("{} of {}", tidy(self.cost()), tidy(self.allowance)),
            false => format!("Costs {}", tidy(self.cost())),
        }
    }
}

/// A cost with no more digits than a player needs.
fn tidy(cost: f64) -> f64 {
    (cost * 100.0).round() / 100.0
}

/// Finds the ways of one seat's drag, on the boards as that seat knows them.
pub(super) struct Ways<'a> {
    referee: &'a Referee<'a>,
    seat: &'a Seat,
    /// The pieces that move together, and so are not in each other's way.
    company: Vec<Id>,
    /// Where each piece can get to, for those that have been asked about many places.
    reaches: HashMap<Id, Rc<Reach>>,
}

impl<'a> Ways<'a> {
    pub fn new(referee: &'a Referee<'a>, seat: &'a Seat, company: Vec<Id>) -> Self {
        let known = company.first().cloned().zip(referee.context.drag.reach.take());
        Self { referee, seat, company, reaches: known.into_iter().collect() }
    }

    /// The piece's `movement` and its allowance. One that the seat does not know has no limit,
    /// since that would tell what it is.
    pub fn limit(&self, piece: &Piece) -> Result<Option<(Movement, f64)>> {
        let movement = self.referee.context.rules.borrow().movement.get(&piece.kind).cloned();
        let on_grid = piece.deck.is_none()
            && !piece.position.board.neighbors(&piece.position.on_grid().place).is_empty();
        let Some(movement) = movement.filter(|_| on_grid && self.seat.sight(piece) == Sight::Known)
        else {
            return Ok(None);
        };
        let allowance = match &movement.allowance {
            Allowance::Fixed(points) => *points,
            Allowance::Stat(name) => match piece.stats.get(name) {
                Some(Stat::Number(points)) => *points,
                _ => 0.0,
            },
            Allowance::Computed(function) => {
                let Referee { context, .. } = *self.referee;
                let answer = self.referee.consult(function, Handle::Piece(piece.id.clone()));
                let points = answer.map_err(|fault| fault.0).and_then(|mut values| {
                    Arg::new(values.pop_front().unwrap_or(Value::Nil), "a movement allowance")
                        .number(-1e9..=1e9)
                        .map_err(|problem| problem.at(context.scripts.first_line(function)))
                });
                context.drag.excuse(points, f64::INFINITY)?
            }
        };
        Ok(Some((movement, allowance)))
    }

    /// Everywhere that a piece can get to, if it has an allowance. That is kept for [`Self::way`].
    pub fn survey(&mut self, piece: &Piece) -> Result<Option<&Rc<Reach>>> {
        let Some((movement, allowance)) = self.limit(piece)?.filter(|(_, most)| most.is_finite())
        else {
            return Ok(None);
        };
        let reach = self.find(piece, &movement, None, allowance, |it, search| it.search(search))?;
        Ok(Some(self.reaches.entry(piece.id.clone()).or_insert(Rc::new(reach))))
    }

    /// The way of a piece that has `movement` and stays on its grid. With `explain`, a refusal says
    /// by how much the allowance falls short, or what `cost` has against the move.
    pub fn way(&self, piece: &Piece, to: &Position, explain: bool) -> Ruling<Option<Way>> {
        let from = &piece.position;
        let same_grid = from.board.id == to.board.id
            && from.place.area == to.place.area
            && self.referee.game().definitions().deck_at(to).is_none();
        let Some((movement, allowance)) = self.limit(piece)?.filter(|_| same_grid) else {
            let is_clear = !same_grid || self.is_clear(piece, to);
            return Ok(is_clear.then_some(None).ok_or_else(|| Problem::new(NO_WAY)));
        };
        let (board_state, goal) =
            (self.referee.game().fogged_board(self.seat, &to.board), to.on_grid());
        if !board_state.knows(&goal.place) {
            return Ok(Err(Problem::new(Game::UNEXPLORED)));
        }
        if !goal.is_at(to) && board_state.is_walled_off(&goal.stop(), &to.stop()) {
            return Ok(Err(Problem::new(NO_WAY)));
        }
        let (occupied, budget) = (movement.walk.occupied, allowance.max(0.0) * 3.0 + 10.0);
        let found = match self.reaches.get(&piece.id) {
            Some(reach) => reach.way(&goal.place, Some(to.z)),
            None if !explain => return Ok(Ok(None)),
            None => self
                .find(piece, &movement, Some(&goal), budget, |it, search| it.search(search))?
                .way(&goal.place, Some(to.z)),
        };
        let found = found.map(|way| way.into_iter().unzip());
        Ok(match found.map(|(stops, costs)| Way { stops, costs, allowance, occupied }) {
            Some(way) if way.cost() <= allowance + 1e-9 => Ok(Some(way)),
            Some(way) => Err(Problem::new(format!(
                "Too far: that costs {} of {}",
                tidy(way.cost()),
                tidy(allowance)
            ))),
            None if !explain => Err(Problem::new(NO_WAY)),
            None => {
                let reason = self
                    .find(piece, &movement, Some(&goal), budget, |it, search| it.reason(search))?;
                Err(Problem::new(reason.as_deref().unwrap_or(NO_WAY)))
            }
        })
    }

    /// Whether a piece that has no steps to take may go straight to `to`. With `movement` it may
    /// not cross a wall, nor go where it cannot see that there is none.
    fn is_clear(&self, piece: &Piece, to: &Position) -> bool {
        let is_held = self.referee.context.rules.borrow().movement.contains_key(&piece.kind);
        if !is_held || piece.deck.is_some() || self.seat.sight(piece) != Sight::Known {
            return true;
        }
        let (board_state, from) =
            (self.referee.game().fogged_board(self.seat, &to.board), &piece.position);
        board_state.first_below(Light::Visible, from.place.at, to.place.at).is_none()
            && !board_state.is_walled_off(&from.stop(), &to.stop())
    }

    /// Has `ask` put a search for the piece to a pathfinder.
    fn find<T>(
        &self,
        piece: &Piece,
        movement: &Movement,
        goal: Option<&Position>,
        budget: f64,
        ask: impl FnOnce(&Pathfinder<'_>, PathQuery) -> std::result::Result<T, Problem>,
    ) -> Result<T> {
        let Referee { lua, context, .. } = *self.referee;
        let game = self.referee.game();
        let board_state = game.board_for_moving(self.seat, &piece.position.board, &self.company);
        let is_apart =
            |id: &&Id| game.piece(id).is_some_and(|it| !it.position.is_at(&piece.position));
        let others: HashSet<Id> = self.company.iter().filter(is_apart).cloned().collect();
        drop(game);
        let search = PathQuery {
            start: piece.position.on_grid().stop(),
            goal: goal.map(|goal| (goal.place, Some(goal.z))),
            budget,
            gait: movement.walk.gait,
        };
        let obstructs = &|other: &Piece| {
            self.seat.sight(other) > Sight::Absent && !self.company.contains(&other.id)
        };
        let finder = Pathfinder {
            lua,
            context,
            board_state,
            walk: movement.walk.clone(),
            piece: Some(piece.id.clone()),
            obstructs,
        };
        context.read_only.set(true);
        context.mirrors.freeze(true);
        let found = context.drag.lifting(others, || ask(&finder, search));
        context.read_only.set(false);
        Ok(found?)
    }
}
