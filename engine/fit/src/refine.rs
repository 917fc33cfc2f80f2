//! Moving a lattice onto the printed lines, by robust least squares.

use std::collections::BTreeMap;

use counterpoint_board::geometry::Vector;

use crate::edge_map::Pyramid;
use crate::lattice::FittedLattice;
use crate::seed::PATCH_REACH;
use crate::survey::{self, Detail, LineProfile, SideSample};

const ROUGH: Detail = Detail { readings: 32.0, width: 0.25, cells: 350 };
const FINE: Detail = Detail { readings: 80.0, width: 0.35, cells: 1500 };
/// The sides in view are pooled in this many blocks each way, so that a faint line stands out.
const BLOCKS: f64 = 10.0;

/// Fits a lattice that is right near its origin to ever more of the picture. Each fit is good
/// enough to tell which line is which a little farther out.
pub(crate) fn spread(pyramid: &Pyramid, mut lattice: FittedLattice) -> FittedLattice {
    let mut reach = lattice.pitch() * (f64::from(PATCH_REACH) + 0.5);
    loop {
        let sightings = survey::survey(pyramid, &lattice, reach, ROUGH);
        let span = (2.0 * reach).min(pyramid.size.area().sqrt());
        lattice = adjust(lattice, &sightings, span, survey::line_blur(pyramid, &lattice));
        if reach > pyramid.whole() / 2.0 {
            return lattice;
        }
        reach *= 1.7;
    }
}

/// Fits a lattice that is nearly right everywhere as exactly as can be.
pub(crate) fn polish(pyramid: &Pyramid, mut lattice: FittedLattice) -> FittedLattice {
    for detail in [Detail { cells: 400, ..FINE }, Detail { cells: 400, ..FINE }, FINE] {
        // Under too little blur a wide line is two, and the lattice may lie on either or cross over.
        let sightings = survey::survey(pyramid, &lattice, pyramid.whole(), detail);
        let blur =
            survey::line_blur(pyramid, &lattice).max(0.55 * line_width(&lattice, &sightings));
        lattice = adjust(lattice, &sightings, pyramid.size.area().sqrt(), blur);
    }
    lattice
}

/// The distance between the flanks of the printed lines, in the direction where that is least.
fn line_width(lattice: &FittedLattice, sightings: &[SideSample]) -> f64 {
    let widths = lattice.sides().into_iter().enumerate().filter_map(|(index, side)| {
        let pool = LineProfile::pool(sightings.iter().filter(|it| it.side == index))?;
        let profile = pool.smoothed(pool.step);
        let floor = profile.peak(0.15 * side.spacing)?.1 * 0.4;
        let high = |at: &usize| f64::from(profile.readings[*at]) > floor;
        let mut offsets = (0..profile.readings.len()).filter(high).map(|at| profile.offset(at));
        let first = offsets.find(|offset| offset.abs() < 0.2 * side.spacing)?;
        Some(offsets.rfind(|offset| offset.abs() < 0.2 * side.spacing)? - first - 3.0 * pool.step)
    });
    widths.reduce(f64::min).unwrap_or(0.0)
}

/// A line that was found `offset` pixels along `normal` from where the lattice has it.
pub(crate) struct Measure {
    pub at: [f64; 2],
    pub normal: Vector,
    pub offset: f64,
    pub weight: f64,
}

impl Measure {
    /// How the offset changes with the x and y of the origin, of `u` and of `v`.
    fn slopes(&self) -> [f64; 6] {
        let ([i, j], Vector { x, y, .. }) = (self.at, self.normal);
        [x, y, i * x, i * y, j * x, j * y]
    }
}

/// Moves a lattice toward the lines of `sightings`, which lie within about `span` pixels.
fn adjust(lattice: FittedLattice, sightings: &[SideSample], span: f64, blur: f64) -> FittedLattice {
    let block = span / BLOCKS;
    let mut pools = BTreeMap::<_, (LineProfile, [f64; 2], f64)>::new();
    for sighting in sightings {
        let place = (lattice.point(sighting.middle) / block).to_i32();
        let (profile, sum, count) = pools.entry((sighting.side, place.x, place.y)).or_default();
        profile.add(&sighting.profile);
        *sum = [sum[0] + sighting.middle[0], sum[1] + sighting.middle[1]];
        *count += 1.0;
    }
    let sides = lattice.sides();
    let measures = pools.iter().filter_map(|((side, ..), (profile, sum, count))| {
        let (offset, height) = profile.smoothed(blur).peak(2.0 * blur + 0.08 * lattice.pitch())?;
        let at = sum.map(|sum| sum / count);
        Some(Measure { at, normal: sides[*side].normal, offset, weight: height })
    });
    fitted(lattice, &measures.collect::<Vec<_>>(), blur)
}

/// A lattice moved to suit the measures, but for those that stay about `slack` pixels out.
pub(crate) fn fitted(lattice: FittedLattice, measures: &[Measure], slack: f64) -> FittedLattice {
    let change = robust_fit(measures, slack);
    let [origin, u, v] = [0, 2, 4].map(|n| Vector::new(change[n], change[n + 1]));
    // So large a change can come only of noise, and could flatten the lattice.
    if u.length().max(v.length()) > 0.05 * lattice.pitch() {
        return lattice;
    }
    FittedLattice { origin: lattice.origin + origin, u: lattice.u + u, v: lattice.v + v, ..lattice }
}

/// The change that best explains the measures, heeding little those that stay `scale` pixels out.
fn robust_fit(measures: &[Measure], scale: f64) -> [f64; 6] {
    let mut change = [0.0; 6];
    for slack in [2.0, 1.5, 1.0, 1.0, 0.7, 0.7] {
        let mut system = [[0.0; 7]; 6];
        for measure in measures {
            let slopes = measure.slopes();
            let expected: f64 = slopes.iter().zip(change).map(|(slope, by)| slope * by).sum();
            let miss = (measure.offset - expected) / (scale * slack);
            let weight = measure.weight / (1.0 + miss * miss).powi(2);
            for (row, slope) in system.iter_mut().zip(slopes) {
                let terms = slopes.into_iter().chain([measure.offset]);
                row.iter_mut().zip(terms).for_each(|(sum, term)| *sum += weight * slope * term);
            }
        }
        change = solve(system);
    }
    change
}

/// Solves normal equations. A little damping leaves what they do not settle as it is.
fn solve(mut system: [[f64; 7]; 6]) -> [f64; 6] {
    let damping = 1e-4 * (system[0][0] + system[1][1]) + 1e-12;
    (0..6).for_each(|n| system[n][n] += damping);
    for n in 0..6 {
        let pivot = system[n].map(|term| term / system[n][n]);
        for row in &mut system {
            let factor = row[n];
            row.iter_mut().zip(pivot).for_each(|(term, by)| *term -= factor * by);
        }
        system[n] = pivot;
    }
    system.map(|row| row[6])
}
