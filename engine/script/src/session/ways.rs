//! The ways of dragged pieces that have `movement`.

use std::collections::HashMap;

use counterpoint_core::definitions::Stat;
use counterpoint_core::field::{Light, Reach, Search, Stop};
use counterpoint_core::game::{Game, Piece, Position, Seat, Sight};
use counterpoint_core::{Id, Problem};
use mlua::Value;

use super::Referee;
use crate::binding::Result;
use crate::handle::Handle;
use crate::pathfinding::{Occupied, Pathfinder};
use crate::read::Arg;
use crate::rules::{Allowance, Movement};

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
        let (field, gait) = (
            game.field_without(game.field(&piece.position.board).clone(), company),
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
            !field.steps(&step[0], &gait).contains(&step[1])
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
    reaches: HashMap<Id, Reach>,
}

impl<'a> Ways<'a> {
    pub fn new(referee: &'a Referee<'a>, seat: &'a Seat, company: Vec<Id>) -> Self {
        Self { referee, seat, company, reaches: HashMap::new() }
    }

    /// The piece's `movement` and its allowance. One that the seat does not know has no limit,
    /// since that would tell what it is.
    pub fn limit(&self, piece: &Piece) -> Result<Option<(Movement, f64)>> {
        let movement = self.referee.context.rules.borrow().movement.get(&piece.kind).cloned();
        let on_grid = piece.deck.is_none()
            && !piece.position.board.neighbors(&piece.position.place).is_empty();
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
                let points =
                    self.referee.consult(function, Handle::Piece(piece.id.clone()))?.pop_front();
                Arg::new(points.unwrap_or(Value::Nil), "a movement allowance".into())
                    .number(-1e9..=1e9)?
            }
        };
        Ok(Some((movement, allowance)))
    }

    /// Everywhere that a piece can get to, if it has an allowance. That is kept for [`Self::way`].
    pub fn survey(&mut self, piece: &Piece) -> Result<Option<&Reach>> {
        let Some((movement, allowance)) = self.limit(piece)?.filter(|(_, most)| most.is_finite())
        else {
            return Ok(None);
        };
        let reach = self.search(piece, movement, None, allowance)?;
        Ok(Some(self.reaches.entry(piece.id.clone()).or_insert(reach)))
    }

    /// The way of a piece that has `movement` and stays on its grid. The inner error is the
    /// refusal, which with `explain` says by how much the allowance falls short.
    pub fn way(
        &self,
        piece: &Piece,
        to: &Position,
        explain: bool,
    ) -> Result<std::result::Result<Option<Way>, Problem>> {
        let from = &piece.position;
        let same_grid = from.board.id == to.board.id
            && from.place.area == to.place.area
            && self.referee.game().definitions().deck_at(to).is_none();
        let Some((movement, allowance)) = self.limit(piece)?.filter(|_| same_grid) else {
            let is_clear = !same_grid || self.is_clear(piece, to);
            return Ok(is_clear
                .then_some(None)
                .ok_or_else(|| Problem::new("There is no way there")));
        };
        if !self.referee.game().fogged_field(self.seat, &to.board).knows(&to.place) {
            return Ok(Err(Problem::new(Game::UNEXPLORED)));
        }
        let occupied = movement.walk.occupied;
        let found = match self.reaches.get(&piece.id) {
            Some(reach) => reach.way(&to.place, Some(to.z)),
            None if !explain => return Ok(Ok(None)),
            None => self
                .search(piece, movement, Some(to), allowance.max(0.0) * 3.0 + 10.0)?
                .way(&to.place, Some(to.z)),
        };
        let found = found.map(|way| way.into_iter().unzip());
        Ok(match found.map(|(stops, costs)| Way { stops, costs, allowance, occupied }) {
            Some(way) if way.cost() <= allowance + 1e-9 => Ok(Some(way)),
            Some(way) => Err(Problem::new(format!(
                "Too far: that costs {} of {}",
                tidy(way.cost()),
                tidy(allowance)
            ))),
            None => Err(Problem::new("There is no way there")),
        })
    }

    /// Whether a piece that has no steps to take may go straight to `to`. With `movement` it may
    /// not cross a wall, nor go where it cannot see that there is none.
    fn is_clear(&self, piece: &Piece, to: &Position) -> bool {
        let is_held = self.referee.context.rules.borrow().movement.contains_key(&piece.kind);
        if !is_held || piece.deck.is_some() || self.seat.sight(piece) != Sight::Known {
            return true;
        }
        let (field, from) =
            (self.referee.game().fogged_field(self.seat, &to.board), &piece.position);
        field.first_below(Light::Visible, from.place.at, to.place.at).is_none()
            && !field.is_walled_off(&from.stop(), &to.stop())
    }

    fn search(
        &self,
        piece: &Piece,
        movement: Movement,
        goal: Option<&Position>,
        budget: f64,
    ) -> Result<Reach> {
        let Referee { lua, context, .. } = *self.referee;
        let field =
            self.referee.game().field_for_moving(self.seat, &piece.position.board, &self.company);
        let search = Search {
            start: piece.position.stop(),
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
            field,
            walk: movement.walk,
            piece: Some(piece.id.clone()),
            obstructs,
        };
        context.read_only.set(true);
        context.mirrors.freeze(true);
        let reach = finder.search(search);
        context.read_only.set(false);
        Ok(reach?)
    }
}
