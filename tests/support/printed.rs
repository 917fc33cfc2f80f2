//! Maps with a grid printed on them, whose true centers are known.

use counterpoint_board::geometry::{Point, Vector};

use super::folder::Folder;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cells {
    Squares,
    Hexes,
    SidewaysHexes,
}

/// What is printed of each cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Inked {
    Sides,
    /// A dot of that radius.
    Center(f64),
    CornerDots(f64),
    /// That much of each side, from its ends.
    CornerMarks(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Printed {
    pub cells: Cells,
    pub inked: Inked,
    /// Between columns and between cells of a column; for sideways hexes, of rows.
    pub pitch: Vector,
    /// The center of some cell.
    pub origin: Point,
    /// In degrees clockwise, about the origin.
    pub rotation: f64,
    /// The levels of 255 by which lines are darker than the ground.
    pub ink: f64,
}

impl Printed {
    /// Regular cells, `across` pixels from side to side.
    pub fn new(cells: Cells, across: f64) -> Self {
        let columns = if cells == Cells::Squares { across } else { across * 0.75_f64.sqrt() };
        let (pitch, origin) = (Vector::new(columns, across), Point::new(21.3, 17.6));
        Self { cells, inked: Inked::Sides, pitch, origin, rotation: 0.0, ink: 90.0 }
    }

    /// The way to `point` from the nearest center, before the grid is turned.
    fn within_cell(&self, point: Point) -> Vector {
        let (sin, cos) = self.rotation.to_radians().sin_cos();
        let Vector { x, y, .. } = point - self.origin;
        let way = Vector::new(x * cos + y * sin, y * cos - x * sin);
        let way = if self.cells == Cells::SidewaysHexes { way.yx() } else { way };
        let stagger = if self.cells == Cells::Squares { 0.0 } else { 0.5 };
        let from_column = |column: f64| {
            let down = way.y / self.pitch.y - column * stagger;
            Vector::new(way.x - column * self.pitch.x, (down - down.round()) * self.pitch.y)
        };
        let left = (way.x / self.pitch.x).floor();
        let [a, b] = [left, left + 1.0].map(from_column);
        if self.inset(a) > self.inset(b) { a } else { b }
    }

    /// How far inside its cell's outline a point is.
    fn inset(&self, from_center: Vector) -> f64 {
        let (Vector { x, y, .. }, half) = (from_center.abs(), self.pitch / 2.0);
        let side = match self.cells {
            Cells::Squares => half.x - x,
            // The slanted side is at 60°, and has its middle halfway to the next center.
            _ => (half.x - x) * 0.75_f64.sqrt() + (half.y / 2.0 - y) / 2.0,
        };
        side.min(half.y - y)
    }

    fn depth_in_ink(&self, from_center: Vector) -> f64 {
        let (half, third) = (self.pitch / 2.0, self.pitch.y / 48_f64.sqrt());
        let corners = match self.cells {
            Cells::Squares => [half; 2],
            _ => [Vector::new(half.x - third, half.y), Vector::new(half.x + third, 0.0)],
        };
        let [a, b] = corners.map(|corner| (from_center.abs() - corner).length());
        let line = 1.3 - self.inset(from_center);
        match self.inked {
            Inked::Sides => line,
            Inked::Center(radius) => radius + 0.5 - from_center.length(),
            Inked::CornerDots(radius) => radius + 0.5 - a.min(b),
            Inked::CornerMarks(length) => line.min(length + 0.5 - a.min(b)),
        }
    }

    /// The distance from `point` to the nearest center.
    pub fn miss(&self, point: Point) -> f64 {
        self.within_cell(point).length()
    }

    /// The pixel's `0xRRGGBB`: lines over rolling, grainy ground that a road crosses.
    pub fn color(&self, x: u32, y: u32) -> u32 {
        let point = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let line = self.depth_in_ink(self.within_cell(point)).clamp(0.0, 1.0);
        let hills = 25.0 * (point.x / 67.0 + (point.y / 41.0).sin()).sin();
        let road = (4.0 - (point.y - 0.37 * point.x - 90.0).abs()).clamp(0.0, 1.0);
        let grain = (43758.5453 * (12.9898 * point.x + 78.233 * point.y).sin()).fract();
        let level = 175.0 + hills - 60.0 * road + 5.0 * grain - self.ink * line;
        let [r, g, b] = [0.0, 25.0, -30.0].map(|tint| (level + tint) as u8);
        u32::from_be_bytes([0, r, g, b])
    }

    pub fn paint(&self, folder: &Folder, name: &str, size: (u32, u32)) {
        folder.paint(name, size, |x, y| self.color(x, y));
    }
}
