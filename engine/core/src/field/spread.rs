//! Dijkstra's method, for many stops of one cost at a time.
//!
//! Taking one stop after another, a processor mostly waits on branches that it cannot predict. So
//! a batch of stops goes through three short loops that have few: list steps, price them, offer.
//! The outcome, and the order in which steps are priced, are those of one stop at a time. Only a
//! step that costs nothing can put another stop among a batch, and the rest of that is then undone.

use std::hint::select_unpredictable;

use super::agenda::{Agenda, Offer};
use super::chart::{self, Chart, START, state};
use super::scout::{Scout, Step};
use super::{Search, Stop};
use crate::{Problem, board};

/// The most stops in a batch.
const BATCH: usize = 64;

/// A stop of the batch.
#[derive(Clone, Copy, Default)]
struct Settled {
    offer: Offer,
    /// How many offers are done with, once this one is.
    offers: usize,
}

/// Searches, and gives the chart and the stops that were reached, in order. `stop` does what
/// [`Chart::stop`] does, for any stop but the start.
#[inline(always)]
pub(super) fn spread(
    mut scout: Scout<'_>,
    Search { start, goal, .. }: Search,
    stop: impl Fn(&Chart, u32) -> Stop,
    mut cost: impl FnMut(&Stop, &Stop) -> Result<Option<f64>, Problem>,
) -> Result<(Chart, Vec<u32>), Problem> {
    let from = start.place.at;
    let line = goal.map(|(goal, _)| goal.at - from).unwrap_or_default();
    let goal_key = goal.and_then(|(goal, _)| chart::key(&goal));
    let (mut agenda, mut reached, mut most) = (Agenda::default(), Vec::new(), BATCH);
    let (mut batch, mut steps) = ([Settled::default(); BATCH], Vec::new());
    agenda.offer(0, Offer { stop: START, before: START, wander: 0 });
    while let Some((spent, offers)) = agenda.best(most) {
        // Settle each stop, and list the steps from it.
        let (mut count, mut taken, mut listed, mut is_done) = (0, 0, 0, false);
        for &offer @ Offer { stop: n, .. } in offers {
            let (chart, from) = (&mut scout.chart, count as u32);
            let was = chart.states[n as usize];
            taken += 1;
            if was & state::OPEN == 0 {
                continue;
            }
            chart.states[n as usize] = was & !state::OPEN;
            chart.befores[n as usize] = offer.before;
            batch[count % BATCH] = Settled { offer, offers: taken };
            count += 1;
            let may_be_goal = n == START || Some(chart.key(n)) == goal_key;
            if may_be_goal && goal.is_some_and(|(place, z)| chart.stop(n).is(&place, z)) {
                is_done = true;
                break;
            }
            if was & state::END_ONLY == 0 {
                listed = scout.list_steps(n, from, &mut steps, listed);
            }
        }

        // Price the steps, and keep those that are as cheap as any so far. `last` is the stop that
        // the batch must end with.
        let (chart, mut kept, mut last) = (&mut scout.chart, 0, u32::MAX);
        let steps = &mut steps[..listed];
        for index in 0..listed {
            let step @ Step { from, to, .. } = steps[index];
            if from > last {
                break;
            }
            let n = batch[from as usize % BATCH].offer.stop;
            let here = if n == START { start } else { stop(chart, n) };
            let price = cost(&here, &stop(chart, to))?;
            let total = (spent + price.unwrap_or(0.0)).to_bits();
            let total = select_unpredictable(price.is_some(), total, u64::MAX);
            if total == spent.to_bits() {
                std::hint::cold_path();
                last = from;
            }
            let least = &mut chart.costs[to as usize];
            steps[kept] = Step { total, ..step };
            kept += usize::from(total <= *least);
            *least = total.min(*least);
        }

        // Offer them.
        for &Step { from: settled, to, total } in &steps[..kept] {
            let Offer { stop: before, wander, .. } = batch[settled as usize % BATCH].offer;
            let aside = line.cross(stop(chart, to).place.at - from).abs();
            let wander = wander.saturating_add(aside as i64 as u64);
            agenda.offer(total, Offer { stop: to, before, wander });
        }

        // Batches start small again after one is cut short, so that little work is lost.
        most = BATCH.min(2 * most);
        if let Some([settled, undone @ ..]) = batch[..count].get(last as usize..) {
            undone.iter().for_each(|one| chart.states[one.offer.stop as usize] |= state::OPEN);
            (count, taken, is_done, most) = (count - undone.len(), settled.offers, false, 1);
        }
        agenda.dismiss(taken);
        reached.extend(batch[..count].iter().map(|settled| settled.offer.stop));
        board::listable(reached.len() as f64)?;
        if is_done {
            break;
        }
    }
    Ok((scout.chart, reached))
}
