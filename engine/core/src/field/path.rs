//! Cheapest ways over the sections of cells and linked points.

use super::Field;
use super::chart::{self, Chart, START, state};
use super::scout::Scout;
use super::spread::spread;
use crate::Problem;
use crate::board::{Place, Site};
use crate::geometry::Height;

/// What a piece needs of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gait {
    /// The most that a step may rise.
    pub step_up: Height,
    /// The most that it may fall.
    pub step_down: Height,
    /// The room that it needs overhead.
    pub clearance: Height,
}

impl Default for Gait {
    fn default() -> Self {
        let step = Height::quarters(6);
        Self { step_up: step, step_down: step, clearance: Height::quarters(8) }
    }
}

/// A place, and one of its sections.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// The place.
    pub place: Place,
    /// The height of the section.
    pub z: Height,
}

/// What to look for.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// Where to start.
    pub start: Stop,
    /// A place to stop at, and the one section of it that will do, if not any.
    pub goal: Option<(Place, Option<Height>)>,
    /// The most that a way may cost.
    pub budget: f64,
    /// How steps are taken.
    pub gait: Gait,
}

/// The stops that a search reached, each by its cheapest way.
#[derive(Clone, Debug)]
pub struct Reach {
    chart: Chart,
    /// Their numbers, cheapest first.
    reached: Vec<u32>,
}

impl Reach {
    /// Each stop with its cost, cheapest first, and so the start first.
    pub fn stops(&self) -> impl Iterator<Item = (Stop, f64)> {
        self.reached.iter().filter(|&&n| self.is_end(n)).map(|&n| self.entry(n))
    }

    /// Lets ways pass through the stops that are `taken`, but not end on them.
    pub fn forbid_ends(&mut self, taken: impl Fn(&Stop) -> bool) {
        for &n in &self.reached[1..] {
            if taken(&self.chart.stop(n)) {
                self.chart.states[n as usize] |= state::NO_END;
            }
        }
    }

    fn is_end(&self, n: u32) -> bool {
        self.chart.states[n as usize] & (state::OPEN | state::NO_END) == 0
    }

    fn entry(&self, n: u32) -> (Stop, f64) {
        (self.chart.stop(n), f64::from_bits(self.chart.costs[n as usize]))
    }

    /// The way to `goal`, at the height `z` or any, with both ends, and its cost.
    pub fn path(&self, goal: &Place, z: Option<Height>) -> Option<(Vec<Stop>, f64)> {
        let (stops, costs): (_, Vec<f64>) = self.way(goal, z)?.into_iter().unzip();
        Some((stops, *costs.last()?))
    }

    /// The same with the cost so far at each stop.
    pub fn way(&self, goal: &Place, z: Option<Height>) -> Option<Vec<(Stop, f64)>> {
        let charted = chart::key(goal).into_iter().flat_map(|key| self.chart.stops_at(key));
        let there = std::iter::once(START).chain(charted);
        let ends: Vec<_> =
            there.filter(|&n| self.is_end(n) && self.chart.stop(n).is(goal, z)).collect();
        let end = match ends[..] {
            [] => return None,
            [only] => only,
            _ => *self.reached.iter().find(|n| ends.contains(n))?,
        };
        let before = |&n: &u32| (n != START).then(|| self.chart.befores[n as usize]);
        let mut way: Vec<_> =
            std::iter::successors(Some(end), before).map(|n| self.entry(n)).collect();
        way.reverse();
        Some(way)
    }
}

impl Stop {
    pub(super) fn is(&self, place: &Place, z: Option<Height>) -> bool {
        self.place == *place && z.is_none_or(|z| z == self.z)
    }
}

impl Field {
    /// The usable section of a place at the height `z`, or else its lowest.
    pub fn stop(&self, place: &Place, z: Option<Height>, gait: &Gait) -> Option<Stop> {
        let usable =
            self.sections(place).into_iter().filter(|section| section.is_usable(gait.clearance));
        usable.map(|section| Stop { place: *place, z: section.z }).find(|stop| stop.is(place, z))
    }

    /// Searches outwards until the goal is reached or costs pass the budget.
    ///
    /// `cost` prices one step that the ground allows, at zero or more, or forbids it. Of equally
    /// cheap ways the straightest is taken, and always the same one.
    pub fn reach(
        &self,
        search: Search,
        cost: impl FnMut(&Stop, &Stop) -> Result<Option<f64>, Problem>,
    ) -> Result<Reach, Problem> {
        let Search { start, gait, budget, .. } = search;
        // Thirds and tenths do not add up exactly.
        let budget = budget + 1e-9;
        if budget.is_nan() || budget < 0.0 {
            let mut chart = Chart::new(self.board.clone(), start, 0.0);
            chart.states[START as usize] &= !state::OPEN;
            return Ok(Reach { chart, reached: vec![START] });
        }
        let (scout, area) = (Scout::new(self, start, gait, budget), start.place.area);
        let (chart, reached) = match scout.lattice.cloned() {
            None => spread(scout, search, Chart::stop, cost)?,
            Some(lattice) => {
                // Spelled out like this, what `cost` does not read of a stop is never worked out.
                let stop = |chart: &Chart, n: u32| {
                    let z = chart.heights.get(n as usize).copied().unwrap_or_default();
                    let cell = chart.key(n);
                    let (site, at) = (Site::Node(cell.into()), lattice.center(cell));
                    Stop { place: Place { area, site, at }, z }
                };
                spread(scout, search, stop, cost)?
            }
        };
        Ok(Reach { chart, reached })
    }
}
