//! The long straight edges of a picture that run along its rows or its columns.

use std::ops::Range;

use crate::edge_map::EdgeMap;

/// How squarely a pixel's edge must face the right way.
const FACING: f32 = 0.5;
/// In pixels of the field: the shortest stroke, and the longest gap in one, as where a line crosses.
const SHORTEST: usize = 20;
const LONGEST_GAP: usize = 6;
/// The two flanks of a line are one stroke if they are this near.
const WIDEST: f64 = 4.5;
/// How many of the longest are kept, each way.
const MOST: usize = 300;

/// An edge or a thin line, in the picture's pixels.
#[derive(Clone, Debug)]
pub(crate) struct Stroke {
    /// Its x if it is upright, or else its y.
    pub at: f64,
    /// The other coordinate, from end to end.
    pub span: Range<f64>,
}

impl Stroke {
    pub fn length(&self) -> f64 {
        self.span.end - self.span.start
    }
}

/// The upright strokes and the level ones, each in order of where they are.
pub(crate) fn strokes(field: &EdgeMap) -> [Vec<Stroke>; 2] {
    let at = |x: usize, y: usize| field.directions[y * field.width + x][0];
    let upright = runs((field.width, field.height), |x, y| at(x, y) > FACING);
    let level = runs((field.height, field.width), |y, x| -at(x, y) > FACING);
    [upright, level].map(|runs| {
        let scaled = |Stroke { at, span }| Stroke {
            at: at * field.scale,
            span: span.start * field.scale..span.end * field.scale,
        };
        let mut all = Vec::from_iter(joined(runs).into_iter().map(scaled));
        all.sort_by(|a, b| b.length().total_cmp(&a.length()));
        all.truncate(MOST);
        all.sort_by(|a, b| a.at.total_cmp(&b.at));
        all
    })
}

/// The runs of edge in each of so many lines of pixels, of that length.
fn runs((lines, length): (usize, usize), is_edge: impl Fn(usize, usize) -> bool) -> Vec<Stroke> {
    let mut all = Vec::new();
    for line in 0..lines {
        let edges = Vec::from_iter((0..length).filter(|&along| is_edge(line, along)));
        for run in edges.chunk_by(|a, b| b - a <= LONGEST_GAP + 1) {
            let (start, end) = (run[0], run[run.len() - 1] + 1);
            if end - start >= SHORTEST && 4 * run.len() >= 3 * (end - start) {
                all.push(Stroke { at: line as f64 + 0.5, span: start as f64..end as f64 });
            }
        }
    }
    all
}

/// Makes one stroke of the runs that lie side by side.
fn joined(runs: Vec<Stroke>) -> Vec<Stroke> {
    // Each with where its first run is, and the length of all its runs.
    let mut all = Vec::<(Stroke, f64, f64)>::new();
    for run in runs {
        let near = all.iter_mut().rev().take_while(|(_, first, _)| run.at - first <= WIDEST);
        let overlaps =
            |own: &Stroke| own.span.start < run.span.end && run.span.start < own.span.end;
        match { near }.find(|(own, ..)| overlaps(own)) {
            Some((own, _, weight)) => {
                *weight += run.length();
                own.at += (run.at - own.at) * run.length() / *weight;
                own.span = own.span.start.min(run.span.start)..own.span.end.max(run.span.end);
            }
            None => all.push((run.clone(), run.at, run.length())),
        }
    }
    all.into_iter().map(|(stroke, ..)| stroke).collect()
}
