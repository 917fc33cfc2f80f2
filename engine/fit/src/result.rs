//! A lattice as the numbers that a script gives.

use counterpoint_board::geometry::{Point, Size, Vector};

use crate::lattice::{CellShape, FittedLattice};

/// How a grid shows on a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marking {
    /// The sides of its cells are drawn.
    Lines,
    /// Each cell has a dot, which is taken for its center.
    Dots,
    /// Only the corners are marked.
    Corners,
    /// It is one row or column of boxes.
    Track,
    /// It is not drawn, but walls or borders follow it.
    Outline,
}

pub(crate) struct FitQuality {
    /// The response of a matched filter: less for a lattice that has only some of the printed
    /// lines, and less for one that has more.
    pub score: f64,
    pub marking: Marking,
    /// The middle of the printed grid.
    pub middle: Point,
    /// The typical distance of its cells from there, in x and in y.
    pub spread: Vector,
}

impl FitQuality {
    /// That of a grid which shows at these places, each with a weight.
    pub fn of(score: f64, marking: Marking, places: impl Iterator<Item = (Point, f64)>) -> Self {
        let (mut total, mut sum, mut squares) = (0.0, Vector::zero(), Vector::zero());
        for (at, weight) in places {
            let at = at.to_vector();
            (total, sum) = (total + weight, sum + at * weight);
            squares += at.component_mul(at) * weight;
        }
        let mean = sum / total;
        let spread = (squares / total - mean.component_mul(mean)).map(|it| it.max(0.0).sqrt());
        Self { score, marking, middle: mean.to_point(), spread }
    }
}

/// The upright grid that is nearest to the printed one. Lengths are in the picture's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// The shape of its cells.
    pub shape: CellShape,
    /// How it shows.
    pub marking: Marking,
    /// The distance between columns, and between rows.
    pub pitch: Size,
    /// The center of cell (0, 0), which is the first on the picture.
    pub offset: Point,
    /// The degrees by which the printed grid is turned clockwise.
    pub rotation: f64,
    /// The degrees by which its rows and columns miss being at right angles.
    pub skew: f64,
    /// How far printed centers are from these near the grid's corners, for being turned or sheared.
    pub drift: f64,
    /// The middle of the printed grid, which need not fill the picture.
    pub middle: Point,
    /// About the size of the printed grid.
    pub size: Size,
}

impl Fit {
    pub(crate) fn new(lattice: &FittedLattice, verdict: &FitQuality) -> Self {
        // From here on, x is across the lines of cells and y along them.
        let sideways = lattice.shape == CellShape::Hex { sideways: true };
        let orient = |vector: Vector| if sideways { vector.yx() } else { vector };
        let stagger = if lattice.shape == CellShape::Square { 0.0 } else { 0.5 };
        let (across, along) = (orient(lattice.step([1.0, -stagger])), orient(lattice.v));
        let pitch = Vector::new(across.x, along.y);

        // The two grids agree at the printed one's middle.
        let [i, j] = lattice.steps(verdict.middle);
        let center = orient(verdict.middle.to_vector())
            - Vector::new(i * pitch.x, (j + i * stagger) * pitch.y);
        let lines = (center.x / pitch.x).floor();
        let first = Vector::new(
            center.x - lines * pitch.x,
            (center.y - lines * stagger * pitch.y).rem_euclid(pitch.y),
        );

        let slopes = Vector::new(across.y / across.x, along.x / along.y);
        // Points spread evenly reach √3 standard deviations from their middle.
        let reach = orient(verdict.spread) * 3_f64.sqrt();
        let turn = (slopes.x.atan() - slopes.y.atan()).to_degrees() / 2.0;
        Self {
            shape: lattice.shape,
            marking: verdict.marking,
            pitch: orient(pitch).to_size(),
            offset: orient(first).to_point(),
            rotation: if sideways { -turn } else { turn },
            skew: (slopes.x.atan() + slopes.y.atan()).to_degrees(),
            drift: slopes.component_mul(reach).length(),
            middle: verdict.middle,
            size: orient(reach * 2.0).to_size(),
        }
    }

    /// The same grid on a picture that is `x` times as wide and `y` times as high.
    #[must_use]
    pub fn scaled(self, x: f64, y: f64) -> Self {
        Self {
            pitch: Size::new(self.pitch.width * x, self.pitch.height * y),
            offset: Point::new(self.offset.x * x, self.offset.y * y),
            middle: Point::new(self.middle.x * x, self.middle.y * y),
            drift: self.drift * x.max(y),
            size: Size::new(self.size.width * x, self.size.height * y),
            ..self
        }
    }

    /// The first two arguments of the grid's call: `a` and `b` of a hex, or a square's sides.
    pub fn cell(&self) -> [f64; 2] {
        let hex = |lines: f64, b: f64| [lines - b / 12_f64.sqrt(), b];
        match self.shape {
            CellShape::Square => self.pitch.to_array(),
            CellShape::Hex { sideways: false } => hex(self.pitch.width, self.pitch.height),
            CellShape::Hex { sideways: true } => hex(self.pitch.height, self.pitch.width),
        }
    }
}
