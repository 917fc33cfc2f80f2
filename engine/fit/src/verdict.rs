//! Whether a lattice is a printed grid, or only chance, lines of text or a wooden floor.

use std::collections::BTreeMap;

use crate::edge_map::Pyramid;
use crate::lattice::{CellShape, FittedLattice};
use crate::result::{FitQuality, Marking};
use crate::survey::{self, Detail, LineProfile, SideSample};

const DETAIL: Detail = Detail { readings: 32.0, width: 0.55, cells: 1500 };
const GLANCE: Detail = Detail { cells: 400, ..DETAIL };
/// The standard errors by which the sides of every direction must stand out.
const SIGNIFICANCE: f64 = 5.0;
/// How far a line must stand above the ups and downs beside it, in their standard deviations.
/// Ripples, and lines that only cross the sides, stay below this.
const CLARITY: f64 = 4.0;
/// What is this share of a cell from a side is no longer its line.
const APART: f64 = 0.14;
const FEWEST_SIDES: usize = 6;
/// The fewest lines each way that make a grid of squares.
const FEWEST_LINES: usize = 4;

/// Whether a glance finds more than chance on the sides of every direction.
pub(crate) fn is_promising(pyramid: &Pyramid, lattice: &FittedLattice) -> bool {
    let sightings = look(pyramid, lattice, GLANCE);
    let alike = |side| sightings.iter().filter(|it| it.side == side).collect::<Vec<_>>();
    let stands_out = |side| {
        let alike = alike(side);
        let is_sharp = |pool: LineProfile| pool.clarity(APART * lattice.pitch()) > CLARITY / 2.0;
        strength(&alike).is_some_and(|(_, errors)| errors > SIGNIFICANCE / 2.0)
            && LineProfile::pool(alike).is_some_and(is_sharp)
    };
    (0..lattice.sides().len()).all(stands_out) && !is_compression(lattice)
}

pub(crate) fn judge(pyramid: &Pyramid, lattice: &FittedLattice) -> Option<FitQuality> {
    let (sightings, sides) = (look(pyramid, lattice, DETAIL), lattice.sides());
    let (mut score, blur) = (1.0, survey::line_blur(pyramid, lattice));
    for (index, side) in sides.iter().enumerate() {
        let alike: Vec<_> = sightings.iter().filter(|it| it.side == index).collect();
        let (mean, errors) = strength(&alike)?;
        let clarity = LineProfile::pool(alike.iter().copied())?.clarity(APART * lattice.pitch());
        let is_printed = errors > SIGNIFICANCE
            && clarity > CLARITY
            && (lattice.shape != CellShape::Square || has_lines(&alike, index, lattice.pitch()));
        if !is_printed {
            return None;
        }
        let length = side.length * pyramid.size.area() / lattice.cell_area();
        score *= mean * blur * (length * sides.len() as f64).sqrt();
    }
    let lines = sightings
        .iter()
        .map(|it| (lattice.point(it.middle), it.profile.contrast().max(0.0).powi(2)));
    Some(FitQuality::of(score.powf(1.0 / sides.len() as f64), Marking::Lines, lines))
}

fn look(pyramid: &Pyramid, lattice: &FittedLattice, detail: Detail) -> Vec<SideSample> {
    let blur = survey::line_blur(pyramid, lattice);
    let mut sightings = survey::survey(pyramid, lattice, pyramid.whole(), detail);
    sightings.iter_mut().for_each(|it| it.profile = it.profile.smoothed(blur));
    sightings
}

/// The mean contrast of enough sides, and how many standard errors that is.
fn strength(sightings: &[&SideSample]) -> Option<(f64, f64)> {
    let (mean, deviation) = survey::statistics(sightings.iter().map(|it| it.profile.contrast()));
    let count = sightings.len() as f64;
    (sightings.len() >= FEWEST_SIDES).then(|| (mean, mean * count.sqrt() / deviation))
}

/// Whether a good part of the picture has line after line, each the plainest thing near it. The
/// sides along one line of squares are no evidence apart, since any frame would make them all.
fn has_lines(sightings: &[&SideSample], axis: usize, pitch: f64) -> bool {
    let mut lines = BTreeMap::<i32, LineProfile>::new();
    for sighting in sightings {
        lines.entry(sighting.cell[axis]).or_default().add(&sighting.profile);
    }
    let is_printed = |line: &LineProfile| {
        let heights = line.peak(0.1 * pitch).zip(line.peak(f64::MAX));
        heights.is_some_and(|((_, own), (_, highest))| own > 0.8 * highest)
    };
    // The best run of lines, in which a missing one cancels two that are there.
    let (mut run, mut best) = (0_usize, 0);
    for line in lines.values() {
        run = if is_printed(line) { run + 1 } else { run.saturating_sub(2) };
        best = best.max(run);
    }
    best >= FEWEST_LINES.max(lines.len() / 4)
}

/// Whether the cells are made of the blocks of 8 or 16 pixels in which JPEG works.
pub(crate) fn is_compression(lattice: &FittedLattice) -> bool {
    let is_block =
        |length: &f64| [0.0, 8.0, 16.0].iter().any(|it| (length.abs() - it).abs() < 0.03);
    [lattice.u.x, lattice.u.y, lattice.v.x, lattice.v.y].iter().all(is_block)
}
