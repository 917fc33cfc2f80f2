//! Grids that are printed with no lines: as dots, or as small marks at the corners.

use std::collections::BTreeMap;

use counterpoint_board::geometry::{Point, Rect, Vector};
use rayon::prelude::*;

use crate::edge_map::{self, Direction, EdgeMap, Pyramid};
use crate::lattice::{CellShape, FittedLattice};
use crate::refine::{self, Measure};
use crate::result::{FitQuality, Marking};
use crate::{repeats, survey, verdict};

/// Finer patterns are halftone screens.
const SMALLEST_CELL: f64 = 14.0;
/// The most places that are tried each way within a cell.
const PHASES: usize = 96;
/// The cells each way from the middle of a patch, and the patches each way across the picture.
const PATCH: (i32, usize) = (2, 3);
/// How many of the lattices that suit a patch are followed across the picture.
const FOLLOWED: usize = 12;
const FEWEST_CELLS: usize = 20;
/// How far the typical cell's mark must stand out, in standard deviations of what lies between marks.
const CLARITY: f64 = 2.0;
/// The least response of a mark, however clean the picture.
const FAINTEST: f64 = 0.06;

/// The edges that the marks of one cell have: each from the cell's center, with the way that it faces.
struct MarkStencil {
    marking: Marking,
    edges: Vec<(Vector, Direction)>,
    /// How many marks a cell has to itself.
    count: usize,
}

impl MarkStencil {
    /// One for each way in which such a lattice may be marked.
    fn all(lattice: &FittedLattice, field: &EdgeMap) -> Vec<Self> {
        // It is the same for lattices of any size, so that their responses can be compared.
        let reach = (5.0 * field.scale).min(0.18 * lattice.pitch());
        let radii = [0.3, 0.5, 0.7, 1.0].map(|share| share * reach);
        let dot = |at: Vector| {
            let way = |n: u8| Vector::from((f64::from(n) * 45.0).to_radians().sin_cos());
            (0..8)
                .map(way)
                .flat_map(move |way| radii.map(|r| (at + way * r, edge_map::facing(way))))
        };
        let mut arms = Vec::new();
        for side in lattice.sides() {
            let (middle, along) =
                (lattice.step(side.middle), lattice.step(side.along) / side.length);
            for (radius, end) in radii.into_iter().flat_map(|r| [(r, -1.0), (r, 1.0)]) {
                let at = middle + along * end * (side.length / 2.0 - field.scale - radius);
                let flanks = [-1.0, 1.0].map(|flank| at + side.normal * flank * field.scale);
                arms.extend(flanks.map(|at| (at, edge_map::facing(side.normal))));
            }
        }
        let corners = match lattice.shape {
            CellShape::Square => Vec::new(),
            CellShape::Hex { .. } => [1.0, -1.0].map(|way| lattice.step([way / 3.0; 2])).to_vec(),
        };
        let count = corners.len().max(1);
        let mut all = vec![
            Self { marking: Marking::Dots, edges: dot(Vector::zero()).collect(), count: 1 },
            Self { marking: Marking::Corners, edges: arms, count },
            Self {
                marking: Marking::Corners,
                edges: corners.into_iter().flat_map(dot).collect(),
                count,
            },
        ];
        all.retain(|stencil| !stencil.edges.is_empty());
        all
    }

    /// How much like these marks the picture is, around a center. It is from -1 to 1.
    fn response(&self, field: &EdgeMap, center: Point) -> f64 {
        let agreement = |&(at, facing): &(Vector, Direction)| {
            edge_map::agreement(field.at(center + at), facing)
        };
        f64::from(self.edges.iter().map(agreement).sum::<f32>()) / self.edges.len() as f64
    }

    /// What a response is worth. Half of the marks, or twice as many places, count for less.
    fn score(&self, lattice: &FittedLattice, response: f64) -> f64 {
        response * (self.count as f64 / lattice.cell_area()).sqrt()
    }
}

/// The plainest grid of marks.
pub(crate) fn best_grid(pyramid: &Pyramid) -> Option<(FittedLattice, FitQuality)> {
    let mut candidates = repeats::candidates(pyramid, repeats::SearchRange::Whole);
    // The corners of hexes repeat nearly as well as smaller hexes that stand the other way up.
    let around = |&it: &FittedLattice| {
        let CellShape::Hex { sideways } = it.shape else { return None };
        Some(FittedLattice {
            shape: CellShape::Hex { sideways: !sideways },
            u: it.u + it.v,
            v: it.u * 2.0 - it.v,
            ..it
        })
    };
    candidates.extend(Vec::from_iter(candidates.iter().filter_map(around)));
    candidates.retain(|it| it.pitch() >= SMALLEST_CELL && !verdict::is_compression(it));
    let mut placed: Vec<_> = candidates.into_par_iter().flat_map(|it| place(pyramid, it)).collect();
    // A fine lattice finds something in any patch, so a faint response counts for nothing.
    let strongest = placed.iter().map(|it| it.0).reduce(f64::max)?;
    placed.retain(|it| it.0 > 0.4 * strongest);
    placed.sort_by(|a, b| b.2.score(&b.1, b.0).total_cmp(&a.2.score(&a.1, a.0)));
    let judged = placed.into_par_iter().take(FOLLOWED).filter_map(|(_, lattice, stencil)| {
        let lattice = spread(pyramid, lattice, &stencil);
        Some((lattice, judge(pyramid, &lattice, &stencil)?))
    });
    judged.max_by(|a, b| a.1.score.total_cmp(&b.1.score))
}

fn field<'a>(pyramid: &'a Pyramid, lattice: &FittedLattice) -> &'a EdgeMap {
    pyramid.level(1.5 * lattice.pitch() / PHASES as f64)
}

/// For each stencil, `lattice` with its origin where that suits a patch best, and how well.
fn place(pyramid: &Pyramid, lattice: FittedLattice) -> Vec<(f64, FittedLattice, MarkStencil)> {
    let field = field(pyramid, &lattice);
    let phases = ((lattice.pitch() / field.scale) as usize).clamp(8, PHASES);
    let steps = |phase: usize| [phase / phases, phase % phases].map(|n| n as f64 / phases as f64);
    let middles =
        |length: f64| (0..PATCH.1).map(move |n| length * (n as f64 + 0.5) / PATCH.1 as f64);
    let (width, height) = pyramid.size.to_tuple();
    let reach = || (-PATCH.0..=PATCH.0).map(f64::from);
    let cells = Vec::from_iter(reach().flat_map(|i| reach().map(move |j| lattice.step([i, j]))));
    let fold = |origin: Point| {
        let sum = |phase| {
            let at = cells.iter().map(|&cell| field.at(origin + cell + lattice.step(steps(phase))));
            at.fold([0.0; 2], |sum, more| [sum[0] + more[0], sum[1] + more[1]])
        };
        (origin, Vec::from_iter((0..phases * phases).map(sum)))
    };
    let patches = middles(width).flat_map(|x| middles(height).map(move |y| Point::new(x, y)));
    let folded = Vec::from_iter(patches.map(fold));
    let best = |stencil: MarkStencil| {
        let bin = |steps: f64| (steps * phases as f64).round().rem_euclid(phases as f64) as usize;
        let bins = |&(at, facing): &(Vector, _)| (lattice.steps(at.to_point()).map(bin), facing);
        let edges = Vec::from_iter(stencil.edges.iter().map(bins));
        let response = |folded: &[Direction], phase: usize| {
            let at = |[i, j]: [usize; 2]| {
                folded[(phase / phases + i) % phases * phases + (phase + j) % phases]
            };
            edges.iter().map(|&(bins, facing)| edge_map::agreement(at(bins), facing)).sum::<f32>()
        };
        let all = folded.iter().flat_map(|(origin, folded)| {
            (0..folded.len())
                .map(move |phase| (response(folded, phase), *origin + lattice.step(steps(phase))))
        });
        let (sum, origin) = all.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let mean = f64::from(sum) / (edges.len() * cells.len()) as f64;
        Some((mean, FittedLattice { origin, ..lattice }, stencil))
    };
    MarkStencil::all(&lattice, field).into_iter().filter_map(best).collect()
}

/// Fits a lattice that is right near its origin to the marks of ever more of the picture.
fn spread(pyramid: &Pyramid, mut lattice: FittedLattice, stencil: &MarkStencil) -> FittedLattice {
    let (field, mut reach) =
        (field(pyramid, &lattice), lattice.pitch() * (f64::from(PATCH.0) + 0.5));
    while reach < 2.0 * pyramid.whole() {
        let block = (2.0 * reach).min(pyramid.size.area().sqrt()) / 5.0;
        let mut blocks = BTreeMap::<_, Vec<Point>>::new();
        for cell in lattice.cells(pyramid.size, reach, 150) {
            let center = lattice.point(cell.map(f64::from));
            blocks.entry((center / block).to_i32().to_tuple()).or_default().push(center);
        }
        let measures = blocks.values().filter_map(|centers| {
            let (shift, weight) = climb(field, stencil, centers)?;
            let middle =
                centers.iter().map(|it| it.to_vector()).sum::<Vector>() / centers.len() as f64;
            let at = lattice.steps(middle.to_point());
            let axes = [Vector::new(1.0, 0.0), Vector::new(0.0, 1.0)];
            Some(axes.map(|normal| Measure { at, normal, offset: shift.dot(normal), weight }))
        });
        lattice = refine::fitted(lattice, &Vec::from_iter(measures.flatten()), field.scale);
        reach *= 1.7;
    }
    lattice
}

/// The shift of some centers at which the response has its nearest peak, and the height of that.
fn climb(field: &EdgeMap, stencil: &MarkStencil, centers: &[Point]) -> Option<(Vector, f64)> {
    let height =
        |shift: Vector| centers.iter().map(|&it| stencil.response(field, it + shift)).sum::<f64>();
    let ways = [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)]
        .map(|way| Vector::from(way) * field.scale);
    let (mut shift, mut here) = (Vector::zero(), height(Vector::zero()));
    for _ in 0..6 {
        let around = ways.map(|way| height(shift + way));
        let best = (0..4).max_by(|&a, &b| around[a].total_cmp(&around[b]))?;
        if around[best] <= here {
            let between =
                |n: usize| survey::vertex([around[n], here, around[n + 1]].map(|it| it as f32));
            return (here > 0.0)
                .then(|| (shift + Vector::new(between(0), between(2)) * field.scale, here));
        }
        (shift, here) = (shift + ways[best], around[best]);
    }
    None
}

/// Whether cell after cell has its mark, over a good part of the picture.
fn judge(pyramid: &Pyramid, lattice: &FittedLattice, stencil: &MarkStencil) -> Option<FitQuality> {
    let field = field(pyramid, lattice);
    let cells = lattice.cells(pyramid.size, pyramid.whole(), 600).into_iter();
    let centers = Vec::from_iter(
        cells
            .map(|cell| lattice.point(cell.map(f64::from)))
            .filter(|&it| Rect::from_size(pyramid.size).contains(it)),
    );
    // Along a line the response would stay as it is, so a mark must be above its flanks on every side.
    let ways = lattice.sides().into_iter().flat_map(|side| [side.along, side.middle]);
    let ways =
        Vec::from_iter(ways.map(|way| lattice.step(way).normalize() * 0.22 * lattice.pitch()));
    let flanks = |center: Point| {
        ways.iter().map(move |&way| [way, -way].map(|way| stencil.response(field, center + way)))
    };
    let unevenness = survey::statistics(centers.iter().flat_map(|&it| flanks(it)).flatten()).1;
    let height = |&center: &Point| {
        stencil.response(field, center)
            - flanks(center).map(|[a, b]| a.midpoint(b)).fold(f64::MIN, f64::max)
    };
    let (own, floor) =
        (Vec::from_iter(centers.iter().map(height)), (CLARITY * unevenness).max(FAINTEST));
    let marked = Vec::from_iter(centers.iter().zip(&own).filter(|(_, own)| **own > floor));
    if marked.len() < FEWEST_CELLS.max(centers.len() / 4) {
        return None;
    }
    let score = stencil.score(lattice, survey::statistics(own.iter().copied()).0);
    let places = marked.into_iter().map(|(&at, _)| (at, 1.0));
    // One row of marks is no grid.
    Some(FitQuality::of(score, stencil.marking, places))
        .filter(|it| it.spread.x.min(it.spread.y) > 0.8 * lattice.pitch())
}
