//! The steps that the ground and the walls allow. A search looks at each place once, and charts it.

use super::chart::{self, Chart, Neighbors, PAGE, SIDE, START, state};
use super::{Field, Footing, Gait, Stop};
use crate::geometry::{Height, Rect, TOLERANCE};
use crate::grid::{Cell, Lattice, Tiling};

/// A search with this many stops charted is no small one.
const FAR: u32 = 6 * PAGE;

/// A step that may be taken.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// The search's own number for where it begins.
    pub from: u32,
    /// The stop that it leads to.
    pub to: u32,
    /// The bits of the cost of the way with it, once that is known.
    pub total: u64,
}

/// Draws a chart of a field, for one gait.
pub(super) struct Scout<'a> {
    field: &'a Field,
    gait: Gait,
    pub lattice: Option<&'a Lattice>,
    /// Whether every place has just one section, which is open and at height 0.
    is_flat: bool,
    /// The neighbors of cells, if the area is flat and there is no wall to get in the way.
    plain: Option<(Tiling, &'static Neighbors)>,
    pub chart: Chart,
    /// What [`Self::find_steps`] found.
    found: Vec<u32>,
}

impl<'a> Scout<'a> {
    pub fn new(field: &'a Field, start: Stop, gait: Gait, budget: f64) -> Self {
        let (board, area) = (&field.board, start.place.area);
        let is_flat = field.relief.is_empty() && !board.areas[area].is_paved();
        let can_step = gait.step_up.min(gait.step_down) >= Height::ZERO;
        let lattice = board.lattice(area);
        let plain = (lattice.map(Lattice::tiling))
            .filter(|_| is_flat && can_step && field.structure.walls.is_empty())
            .map(|tiling| (tiling, chart::neighbors(tiling)));
        let chart = Chart::new(board.clone(), start, budget);
        let mut scout = Self { field, gait, lattice, is_flat, plain, chart, found: Vec::new() };
        // No way leads back to the start.
        if let Some(key) = chart::key(&start.place) {
            scout.look_at(key);
            let chart = &mut scout.chart;
            let twin = chart.stops_at(key).find(|&n| chart.heights[n as usize] == start.z);
            if let Some(state) = twin.map(|n| &mut chart.states[n as usize]) {
                *state = *state & !state::OPEN | state::NO_END;
            }
        }
        scout
    }

    /// Writes the steps from stop `n` to open stops into `steps`, after the first `listed`, and
    /// gives the new count. What lies beyond that in `steps` has no meaning.
    #[inline(always)]
    pub fn list_steps(&mut self, n: u32, from: u32, steps: &mut Vec<Step>, listed: usize) -> usize {
        if let Some(room) = steps.get_mut(listed..).and_then(|room| room.first_chunk_mut())
            && let Some(count) = self.plain_steps(n, from, room)
        {
            return listed + count;
        }
        self.list_any_steps(n, from, steps, listed)
    }

    /// The same on any ground.
    fn list_any_steps(&mut self, n: u32, from: u32, steps: &mut Vec<Step>, listed: usize) -> usize {
        self.find_steps(n);
        steps.resize(steps.len().max(listed + self.found.len() + 32), Step::default());
        for (step, &to) in steps[listed..].iter_mut().zip(&self.found) {
            (step.from, step.to) = (from, to);
        }
        listed + self.found.len()
    }

    /// Lists and counts the steps, if they simply lead to all the open cells around.
    #[inline(always)]
    fn plain_steps(&self, n: u32, from: u32, steps: &mut [Step; 8]) -> Option<usize> {
        match self.plain? {
            (Tiling::Hex { .. }, table) => self.open_around::<6>(n, from, table, steps),
            (Tiling::Square { diagonals: false }, table) => {
                self.open_around::<4>(n, from, table, steps)
            }
            (Tiling::Square { diagonals: true }, table) => {
                self.open_around::<8>(n, from, table, steps)
            }
        }
    }

    #[inline(always)]
    fn open_around<const WAYS: usize>(
        &self,
        n: u32,
        from: u32,
        table: &Neighbors,
        steps: &mut [Step; 8],
    ) -> Option<usize> {
        let (neighbor, states) = (self.chart.around(n, table), &self.chart.states[..]);
        let (mut count, mut any, mut all) = (0, 0, u8::MAX);
        for way in 0..WAYS {
            let to = neighbor(way);
            let state = states[to as usize];
            // Each is written, and the next overwrites one that is not open.
            (steps[count % 8].from, steps[count % 8].to) = (from, to);
            count += usize::from(state & state::OPEN);
            (any, all) = (any | state, all & state);
        }
        let has_corners = WAYS == 8 && all & state::USABLE == 0;
        (any & state::UNSEEN == 0 && !has_corners).then_some(count)
    }

    /// Finds the open stops that a step may go to from stop `n`, by column, row and height.
    fn find_steps(&mut self, n: u32) {
        let mut steps = std::mem::take(&mut self.found);
        steps.clear();
        let here = self.chart.stop(n);
        let from = self.lattice.map(Lattice::tiling).zip(here.place.cell());
        let cuts_corners = matches!(from, Some((Tiling::Square { diagonals: true }, _)));
        if let Some((tiling, from)) = from {
            for to in tiling.neighbors(from) {
                // A diagonal step depends on the straight ones, open or not.
                let is_needed = cuts_corners && (to.col == from.col || to.row == from.row);
                self.add_steps(
                    here.z,
                    to,
                    if is_needed { state::USABLE } else { state::OPEN },
                    &mut steps,
                );
            }
        } else {
            for to in self.field.board.neighbors(&here.place).iter().filter_map(chart::key) {
                self.add_steps(here.z, to, state::OPEN, &mut steps);
            }
        }
        if !self.field.structure.walls.is_empty() {
            steps.retain(|&n| !self.field.is_walled_off(&here, &self.chart.stop(n)));
        }
        if let Some((_, from)) = from.filter(|_| cuts_corners) {
            self.spare_corners(from, &mut steps);
        }
        self.found = steps;
    }

    /// Adds the stops of a place that are in the `wanted` state, and within a step of height `z`.
    fn add_steps(&mut self, z: Height, key: Cell, wanted: u8, steps: &mut Vec<u32>) {
        let within = z - self.gait.step_down..=z + self.gait.step_up;
        let (mut next, mut layer) = (Some(self.look_at(key)), 0);
        while let Some(n) = next {
            let state = self.chart.states[n as usize];
            if state & wanted != 0 && within.contains(&self.chart.heights[n as usize]) {
                steps.push(n);
            }
            layer += 1;
            next = if state & state::COVERED == 0 { None } else { self.chart.find(key, layer) };
        }
    }

    /// Drops the diagonal steps that have no straight one beside them, and the stops that are not open.
    fn spare_corners(&self, from: Cell, steps: &mut Vec<u32>) {
        let bit = |col: i32, row: i32| 1u16 << ((col - from.col + 1) * 3 + (row - from.row + 1));
        let cells = steps.iter().map(|&n| self.chart.key(n));
        let allowed = cells.fold(0, |allowed, to| allowed | bit(to.col, to.row));
        steps.retain(|&n| {
            let to = self.chart.key(n);
            // For a straight step, one of these two is the cell stepped to.
            allowed & (bit(from.col, to.row) | bit(to.col, from.row)) != 0
                && self.chart.states[n as usize] & state::OPEN != 0
        });
    }

    /// Charts the place with that key, if that is still to do, and gives its number in layer 0.
    #[inline]
    fn look_at(&mut self, key: Cell) -> u32 {
        let n = self.chart.find(key, 0).unwrap_or_else(|| self.add_page(key));
        if self.chart.states[n as usize] & state::UNSEEN != 0 {
            self.add_stops(key, n);
        }
        n
    }

    /// Makes a page of layer 0. Where its cells are all alike, none has to be looked at.
    fn add_page(&mut self, key: Cell) -> u32 {
        let (board, area) = (&self.field.board, self.chart.start.place.area);
        let Some(lattice) = self.lattice.filter(|_| self.is_flat && self.field.fog.is_none())
        else {
            return self.chart.add_page(key, 0, state::UNSEEN);
        };
        // The first line of a page is not shifted, and the last is if any is.
        let first = chart::corner(key);
        let ends = [first, Cell::new(first.col + SIDE - 1, first.row + SIDE - 1)];
        let centers = Rect::from_points(ends.map(|cell| lattice.center(cell)));
        let state = if !centers.inflate(TOLERANCE, TOLERANCE).intersects(&board.areas[area].bounds)
        {
            0
        } else if board.territory.owns_all(area, centers) {
            state::USABLE | state::OPEN
        } else {
            state::UNSEEN
        };
        let n = self.chart.add_page(key, 0, state);
        // A search that has come far will want much of the page, and that is quickest done at once.
        if state == state::UNSEEN && n > FAR {
            for n in (0..PAGE).map(|offset| n - n % PAGE + offset) {
                let is_owned = board.node(area, self.chart.key(n).into()).is_some();
                self.chart.states[n as usize] = u8::from(is_owned) * (state::USABLE | state::OPEN);
            }
        }
        n
    }

    /// Charts the usable sections of a place that is known. `lowest` is its number in layer 0.
    fn add_stops(&mut self, key: Cell, lowest: u32) {
        let (field, chart) = (self.field, &mut self.chart);
        let place = match self.lattice {
            Some(_) => field.board.node(chart.start.place.area, key.into()),
            None => field.board.custom(chart.start.place.area, chart::point(key)),
        };
        chart.states[lowest as usize] = 0;
        let Some(place) = place.filter(|place| field.knows(place)) else { return };
        if self.is_flat {
            chart.states[lowest as usize] = state::USABLE | state::OPEN;
            return;
        }
        let (sections, mut n) = (field.sections(&place), lowest);
        let usable = sections.iter().filter(|section| section.is_usable(self.gait.clearance));
        for (layer, section) in usable.enumerate() {
            if layer > 0 {
                chart.states[n as usize] |= state::COVERED;
                n = chart.find(key, layer).unwrap_or_else(|| chart.add_page(key, layer, 0));
            }
            let end = if section.footing == Footing::Open { 0 } else { state::END_ONLY };
            chart.states[n as usize] = state::USABLE | state::OPEN | end;
            chart.heights[n as usize] = section.z;
        }
    }
}

impl Field {
    /// The steps that the ground and the walls allow from `here`, to places that are known.
    pub fn steps(&self, here: &Stop, gait: &Gait) -> Vec<Stop> {
        let mut scout = Scout::new(self, *here, *gait, 0.0);
        scout.find_steps(START);
        scout.found.iter().map(|&n| scout.chart.stop(n)).collect()
    }
}
