//! Squares that are too few to make the picture repeat: a track of boxes, or the outline of rooms.

use counterpoint_board::geometry::{Point, Rect, Vector};

use crate::edge_map::Pyramid;
use crate::lattice::{CellShape, FittedLattice};
use crate::result::{FitQuality, Marking};
use crate::strokes::{Stroke, strokes};
use crate::{clearings, survey};

/// How far a stroke may be from its place, in pixels of the field.
const SLACK: f64 = 3.0;
const SMALLEST_CELL: f64 = 24.0;
const FEWEST_BOXES: usize = 5;
/// An outline needs that many borders on its grid, that many lines each way, and that share of its length.
const OUTLINE: (usize, usize, f64) = (12, 4, 0.9);

type FoundGrid = (FittedLattice, FitQuality);

/// The track or the outline that has the most cells.
pub(crate) fn best_grid(pyramid: &Pyramid) -> Option<FoundGrid> {
    let (strokes, slack) = (strokes(&pyramid.levels[0]), SLACK * pyramid.levels[0].scale);
    let largest = pyramid.size.width.min(pyramid.size.height) / 4.0;
    let tracks = [0, 1].into_iter().filter_map(|axis| track(&strokes, axis, slack));
    let borders = clearings::borders(&pyramid.levels[0], &strokes);
    let outlines = borders.iter().filter_map(|it| outline(it, largest, 1.5 * slack));
    tracks.chain(outlines).max_by(|a, b| a.1.score.total_cmp(&b.1.score))
}

/// The grid of such cells that fills `area`.
fn found(area: Rect, cell: Vector, marking: Marking) -> FoundGrid {
    let (u, v) = (Vector::new(cell.x, 0.0), Vector::new(0.0, cell.y));
    let lattice = FittedLattice { shape: CellShape::Square, origin: area.min + cell / 2.0, u, v };
    let spread = area.size().to_vector() / 12_f64.sqrt();
    (
        lattice,
        FitQuality {
            score: area.area() / lattice.cell_area(),
            marking,
            middle: area.center(),
            spread,
        },
    )
}

/// The longest row of like boxes, for `axis` 0, or else the longest column.
fn track(strokes: &[Vec<Stroke>; 2], axis: usize, slack: f64) -> Option<FoundGrid> {
    let (rungs, rails, mut best) =
        (&strokes[axis], &strokes[1 - axis], None::<(Vec<f64>, f64, f64)>);
    for (n, first) in rails.iter().enumerate() {
        for second in rails[n + 1..].iter().filter(|it| it.at - first.at >= SMALLEST_CELL) {
            let (from, to) =
                (first.span.start.max(second.span.start), first.span.end.min(second.span.end));
            let width = second.at - first.at;
            if to - from < width * FEWEST_BOXES as f64 / 2.0 {
                continue;
            }
            let joins = |rung: &&Stroke| {
                (from - 2.0 * slack..to + 2.0 * slack).contains(&rung.at)
                    && rung.span.start < first.at + 2.0 * slack
                    && rung.span.end > second.at - 2.0 * slack
            };
            let run =
                even_run(&Vec::from_iter(rungs.iter().filter(joins).map(|it| it.at)), width, slack);
            if run.len() > best.as_ref().map_or(FEWEST_BOXES, |best| best.0.len()) {
                best = Some((run, first.at, second.at));
            }
        }
    }
    let (run, near, far) = best?;
    let (start, pitch) =
        straight_line(&Vec::from_iter((0..).map(f64::from).zip(run.iter().copied())));
    let orient = |x: f64, y: f64| if axis == 0 { Point::new(x, y) } else { Point::new(y, x) };
    let area = Rect::new(orient(start, near), orient(start + pitch * (run.len() - 1) as f64, far));
    Some(found(area, orient(pitch, far - near).to_vector(), Marking::Track))
}

/// The longest run of evenly spaced places, if that makes boxes about as long as they are `wide`.
fn even_run(places: &[f64], wide: f64, slack: f64) -> Vec<f64> {
    let run = |start: usize| {
        let pitch = places[start + 1] - places[start];
        let even =
            places[start..].windows(2).take_while(|pair| (pair[1] - pair[0] - pitch).abs() < slack);
        let is_box = pitch >= SMALLEST_CELL && (0.55..1.82).contains(&(pitch / wide));
        &places[start..=start + if is_box { even.count() } else { 0 }]
    };
    (0..places.len().saturating_sub(1))
        .map(run)
        .max_by_key(|run| run.len())
        .unwrap_or_default()
        .to_vec()
}

/// The value at 0 and the slope of the line that fits some points best.
fn straight_line(points: &[(f64, f64)]) -> (f64, f64) {
    let (x, deviation) = survey::statistics(points.iter().map(|it| it.0));
    let y = survey::statistics(points.iter().map(|it| it.1)).0;
    let slope =
        survey::statistics(points.iter().map(|it| (it.0 - x) * (it.1 - y))).0 / deviation.powi(2);
    (y - slope * x, slope)
}

/// The largest squares whose sides nearly all the borders of a clearing follow.
fn outline(borders: &[Vec<(f64, f64)>; 2], largest: f64, slack: f64) -> Option<FoundGrid> {
    // The borders of one direction that are on lines through `anchor`, each with its line's number.
    let on_grid = |axis: usize, anchor: f64, pitch: f64| {
        let numbered = borders[axis].iter().map(move |it| (((it.0 - anchor) / pitch).round(), it));
        numbered.filter(move |(line, it)| (anchor + line * pitch - it.0).abs() < slack)
    };
    let lines_at = |axis: usize, pitch: f64| {
        let length = |anchor: f64| on_grid(axis, anchor, pitch).map(|it| it.1.1).sum::<f64>();
        let anchor =
            borders[axis].iter().map(|it| it.0).max_by(|&a, &b| length(a).total_cmp(&length(b)))?;
        let lines = Vec::from_iter(on_grid(axis, anchor, pitch).map(|(line, it)| (line, it.0)));
        let is_followed =
            length(anchor) > OUTLINE.2 * borders[axis].iter().map(|it| it.1).sum::<f64>();
        (is_followed && lines.chunk_by(|a, b| a.0 == b.0).count() >= OUTLINE.1).then_some(lines)
    };
    // In smaller cells, too much would be near a line by chance.
    let pitches = std::iter::successors(Some(largest), |pitch| Some(pitch * 0.999));
    let lines = (pitches.take_while(|pitch| *pitch > 10.0 * slack))
        .find_map(|pitch| Some([lines_at(0, pitch)?, lines_at(1, pitch)?]))
        .filter(|lines| lines[0].len() + lines[1].len() >= OUTLINE.0)?;
    let [x, y] = lines.map(|lines| {
        let (start, pitch) = straight_line(&lines);
        [start + pitch * lines[0].0, start + pitch * lines[lines.len() - 1].0, pitch]
    });
    let area = Rect::new(Point::new(x[0], y[0]), Point::new(x[1], y[1]));
    Some(found(area, Vector::new(x[2], y[2]), Marking::Outline))
}
