//! Finds the hex or square grid that is printed on a map.
//!
//! 1. `edge_map` reduces the picture to the direction of its edges, faint and strong nearly alike.
//! 2. `repeats` autocorrelates that, and proposes lattices by which the picture repeats.
//! 3. `seed` lays each on the patch of the map that it fits best.
//! 4. `refine` spreads it from there, measuring where the printed lines run by `survey`.
//! 5. `verdict` asks whether lines are really there, and the plainest lattice wins.
//!
//! Where that finds nothing, `marks` looks for dots and corner marks, and `boxes` for a few squares.
//!
//! This crate is internal to the workspace; programs use the `counterpoint` crate.

mod boxes;
mod clearings;
mod edge_map;
mod fourier;
mod lattice;
mod marks;
mod refine;
mod repeats;
mod result;
mod seed;
mod strokes;
mod survey;
mod verdict;

pub use lattice::CellShape;
pub use result::{Fit, Marking};

use edge_map::Pyramid;
use repeats::SearchRange;

use rayon::prelude::*;

/// The pixels that a picture is first reduced to, at most.
const WORKING_PIXELS: f64 = 5e6;
/// Squares that cover less of the picture than this may be only a chart beside the map.
const AMPLE_COVER: f64 = 0.3;

/// The grid on an opaque picture of four bytes to a pixel, if it has one.
pub fn fit(rgba: &[u8], width: usize, height: usize) -> Option<Fit> {
    let usual = ((width * height) as f64 / WORKING_PIXELS).sqrt().ceil().max(1.0) as usize;
    let search =
        |reduction, scope| best_grid(&Pyramid::new(rgba, width, height, reduction)?, scope);
    // Blurred lines and halftone dots call for a smaller copy.
    let mut best: Option<Fit> = None;
    for found in [1, 2, 4].into_iter().filter_map(|times| search(usual * times, SearchRange::Whole))
    {
        if best.is_none_or(|best| found.size.area() > 1.5 * best.size.area()) {
            best = Some(found);
        }
        if found.shape != CellShape::Square
            || found.size.area() >= AMPLE_COVER * (width * height) as f64
        {
            break;
        }
    }
    if best.is_some_and(|it| {
        it.shape != CellShape::Square || it.size.area() >= AMPLE_COVER * (width * height) as f64
    }) {
        return best;
    }
    let pyramid = Pyramid::new(rgba, width, height, usual)?;
    let fit = |(lattice, quality)| Fit::new(&lattice, &quality);
    let marked = marks::best_grid(&pyramid).map(fit);
    // Only tiny cells and the faintest lines call for a larger one.
    marked
        .or(best)
        .or_else(|| search(usual.div_ceil(2), SearchRange::Faint))
        .or_else(|| boxes::best_grid(&pyramid).map(fit))
}

/// The plainest grid among those that are proposed.
fn best_grid(pyramid: &Pyramid, scope: SearchRange) -> Option<Fit> {
    let judged = repeats::candidates(pyramid, scope).into_par_iter().filter_map(|candidate| {
        let lattice = refine::spread(pyramid, seed::place(pyramid, candidate)?);
        let lattice =
            verdict::is_promising(pyramid, &lattice).then(|| refine::polish(pyramid, lattice))?;
        Some((lattice, verdict::judge(pyramid, &lattice)?))
    });
    let (lattice, verdict) = judged.max_by(|a, b| a.1.score.total_cmp(&b.1.score))?;
    Some(Fit::new(&lattice, &verdict))
}
