//! Rasterizing a part of a board: its color, its map and its grids.

use std::collections::BTreeSet;
use std::sync::Arc;

use counterpoint_core::Color;
use counterpoint_core::board::Board;
use counterpoint_core::field::Field;
use counterpoint_core::game::Seat;
use counterpoint_core::geometry::{
    Point, Projection, Rect, ScreenPoint, ScreenRect, Vector, corners,
};
use counterpoint_core::grid::{Dots, Grid, Numbers, Outline};
use fearless_simd::{Level, dispatch};
use tiny_skia::{IntRect, IntSize, PathBuilder, Pixmap, Transform};

use crate::art::Picture;
use crate::pen::{self, Pen};
use crate::pixels::{Block, opaque};
use crate::sheets::Sheets;
use crate::text::{Line, Weight};
use crate::tiles::Tile;
use crate::{TABLE_COLOR, blend, fog};

/// Cells smaller than this on screen would be drawn as a smear, so they are not drawn.
const SMALLEST_CELL: f64 = 4.0;
/// Nor is smaller type.
const SMALLEST_TYPE: f64 = 5.0;
/// Labels are shrunk to at most this many times their type size in width.
const WIDEST_LABEL: f64 = 12.0;

/// The largest patch, in pixels a side, that one slanted tile is made from.
const MAX_PATCH: f64 = 1024.0;

/// A board in one view, at one zoom.
#[derive(Clone)]
pub(crate) struct Ground {
    pub field: Field,
    pub picture: Option<Arc<Picture>>,
    pub sheets: Sheets,
    pub zoom: f64,
    pub view: Projection,
}

impl Ground {
    pub fn board(&self) -> &Arc<Board> {
        &self.field.board
    }

    /// The whole pixels around the board, from where its corner is drawn.
    pub fn bounds(&self) -> ScreenRect {
        (self.board().outline(&self.view) * self.zoom).round()
    }

    /// The size of the whole board in device pixels.
    pub fn size(&self) -> IntSize {
        let size = self.bounds().size().to_u32();
        IntSize::from_wh(size.width.max(1), size.height.max(1)).expect("both sides are positive")
    }

    /// The images that it is painted from.
    pub fn pictures(&self) -> impl Iterator<Item = &Arc<Picture>> {
        self.picture.iter().chain(self.sheets.pictures())
    }

    /// Whether the two are painted alike, leaving fog aside.
    pub fn looks_like(&self, other: &Self) -> bool {
        let digest = |picture: &Arc<Picture>| picture.digest;
        self.zoom == other.zoom
            && self.view == other.view
            && self.pictures().map(digest).eq(other.pictures().map(digest))
            && (Arc::ptr_eq(self.board(), other.board()) || self.board() == other.board())
    }

    /// The seat whose fog is on it.
    pub fn viewer(&self) -> Option<&Seat> {
        self.field.fog.as_ref().map(|fog| &fog.seat)
    }

    /// The pixels that fog makes differ from those of one that [looks like](Self::looks_like) it;
    /// `None` if that may be any.
    pub fn fog_differences(&self, other: &Self) -> Option<Vec<ScreenRect>> {
        let (own, theirs) = match (&self.field.fog, &other.field.fog) {
            (None, None) => return Some(Vec::new()),
            (Some(own), Some(theirs)) if Arc::ptr_eq(own, theirs) => return Some(Vec::new()),
            (Some(own), Some(theirs)) if own.seat == theirs.seat => (own, theirs),
            _ => return None,
        };
        let board = self.board();
        // A cell of a floor plan is known, or not, as a whole.
        let paved = (0..board.areas.len()).filter(|&area| board.areas[area].is_paved());
        let cell = paved
            .filter_map(|area| board.lattice(area))
            .map(|grid| grid.pitch().to_vector().length())
            .fold(0.0, f64::max);
        let margin = cell + fog::SPILL * own.visible.grain().max(2.0 / self.zoom);
        let shown = |rect: Rect| {
            let mut pixels = self.view.bounds(rect.inflate(margin, margin));
            pixels.min.y -= if self.view.rises() { board.pixels(board.highest) } else { 0.0 };
            (pixels * self.zoom).translate(-self.bounds().min.to_vector()).inflate(4.0, 4.0)
        };
        Some(own.differences(theirs)?.into_iter().map(shown).collect())
    }

    /// The opaque pixels of `window`.
    pub fn paint(&self, window: IntRect) -> Option<Tile> {
        let pixel =
            |x: i32, y: i32| ScreenPoint::new(x.into(), y.into()) + self.bounds().min.to_vector();
        let shown = ScreenRect::new(
            pixel(window.left(), window.top()),
            pixel(window.right(), window.bottom()),
        );
        if self.board().is_paved() {
            return self.terrain(shown);
        }
        let beneath = if self.view == Projection::TOP { self.base() } else { TABLE_COLOR };
        let surface = self.surface(shown)?;
        let (width, rgba) = (surface.width() as usize, surface.data().as_chunks().0);
        let mut pixels = vec![opaque(beneath); rgba.len()];
        dispatch!(Level::new(), simd => blend::rgba_row(simd, rgba, &mut pixels));
        Some(Tile::new(Block { width, pixels }, Vec::new()))
    }

    /// What would show of the board if it were flat, in a window that is given from where its
    /// corner is drawn.
    pub fn surface(&self, shown: ScreenRect) -> Option<Pixmap> {
        if self.view != Projection::TOP {
            return self.slanted(shown);
        }
        let window = shown.to_i32();
        self.flat(IntRect::from_ltrb(window.min.x, window.min.y, window.max.x, window.max.y)?)
    }

    /// The board's color, over the table's if it is translucent.
    pub fn base(&self) -> Color {
        let (own, alpha) = (self.board().color.0, u32::from(self.board().color.0[3]));
        let mix = |n: usize| {
            ((u32::from(own[n]) * alpha + u32::from(TABLE_COLOR.0[n]) * (255 - alpha)) / 255) as u8
        };
        Color([mix(0), mix(1), mix(2), 255])
    }

    /// The map and the grids from above, with nothing under them.
    fn flat(&self, window: IntRect) -> Option<Pixmap> {
        let map = self.picture.as_ref().and_then(|picture| picture.region(self.size(), window));
        let mut pixmap = map.or_else(|| Pixmap::new(window.width(), window.height()))?;
        self.sheets.paint(&mut pixmap, window, self.zoom);
        let corner = |x: i32, y: i32| Point::new(x.into(), y.into()) / self.zoom;
        let rect =
            Rect::new(corner(window.left(), window.top()), corner(window.right(), window.bottom()));
        let mut painter =
            GridPainter { pen: Pen::on(&mut pixmap), board: self.board(), zoom: self.zoom, rect };
        (0..self.board().areas.len()).for_each(|area| painter.area(area));
        fog::shade(&mut pixmap, &self.field, rect, self.base());
        Some(pixmap)
    }

    /// Paints the part of the board that is `shown` from above, and lays that at a slant.
    fn slanted(&self, shown: ScreenRect) -> Option<Pixmap> {
        let mut tile = Pixmap::new(shown.width() as u32, shown.height() as u32)?;
        let reach = Rect::from_points(
            corners(shown.inflate(3.0, 3.0))
                .map(|at| (self.view.unproject(at.to_vector()) / self.zoom).to_point()),
        );
        let Some(part) = reach.intersection(&self.board().bounds()) else { return Some(tile) };
        let zoom =
            (self.zoom * self.view.stretch()).min(MAX_PATCH / part.width().max(part.height()));
        let above = Self { zoom, view: Projection::TOP, ..self.clone() };
        let pixels = (part * zoom).round_out().to_i32();
        let patch = IntRect::from_ltrb(pixels.min.x, pixels.min.y, pixels.max.x, pixels.max.y)
            .and_then(|patch| patch.intersect(&above.size().to_int_rect(0, 0)));

        let on_tile = |point: Point| {
            (self.view.project(point.to_vector()) * self.zoom - shown.min.to_vector()).to_point()
        };
        let outline = pen::polygon(corners(part).map(on_tile));
        Pen::on(&mut tile).fill(
            outline.as_ref(),
            if self.viewer().is_some() { fog::UNSEEN } else { self.base() },
        );
        if let Some((patch, pixmap)) = patch.and_then(|patch| Some((patch, above.flat(patch)?))) {
            let [xx, xy, yx, yy] =
                self.view.matrix().map(|entry| (entry * self.zoom / zoom) as f32);
            let start = on_tile(Point::new(patch.x().into(), patch.y().into()) / zoom).to_f32();
            pen::texture(
                &mut tile,
                outline.as_ref(),
                &pixmap,
                Transform::from_row(xx, yx, xy, yy, start.x, start.y),
            );
        }
        Some(tile)
    }
}

struct GridPainter<'a> {
    pen: Pen<'a>,
    board: &'a Board,
    zoom: f64,
    /// The part of the board being painted.
    rect: Rect,
}

impl GridPainter<'_> {
    fn area(&mut self, area: usize) {
        let look = self.board.areas[area].look;
        // Capping marks at a cell's size bounds how many of them reach into one tile.
        let cell = self
            .board
            .lattice(area)
            .map_or(f64::INFINITY, |lattice| lattice.pitch().width.min(lattice.pitch().height));
        if cell * self.zoom < SMALLEST_CELL {
            return;
        }
        if let Some(outline) = look.outline.flatten() {
            self.outlines(area, Outline { width: outline.width.min(cell), ..outline });
        }
        let crowding =
            self.board.lattice(area).map_or(1, |lattice| lattice.targets().count()) as f64;
        if let Some(dots) =
            look.shown_dots().filter(|_| cell * self.zoom >= SMALLEST_CELL * crowding.sqrt())
        {
            self.dots(area, Dots { radius: dots.radius.min(cell), ..dots });
        }
        if let Some(numbers) = look.numbers.flatten() {
            self.numbers(area, numbers, cell);
        }
    }

    fn at(&self, point: Point) -> ScreenPoint {
        ((point - self.rect.min) * self.zoom).to_point().cast_unit()
    }

    fn near(&self, reach: f64) -> Rect {
        self.rect.inflate(reach + 1.0 / self.zoom, reach + 1.0 / self.zoom)
    }

    fn dots(&mut self, area: usize, dots: Dots) {
        let mut path = PathBuilder::new();
        for place in self.board.points_in(area, self.near(dots.radius)) {
            let at = self.at(place.at).to_f32();
            path.push_circle(at.x, at.y, (dots.radius * self.zoom) as f32);
        }
        self.pen.fill(path.finish().as_ref(), dots.color);
    }

    fn outlines(&mut self, area: usize, outline: Outline) {
        let (board, near) = (self.board, self.near(outline.width));
        let mut path = PathBuilder::new();
        let mut segment = |from: Point, to: Point| {
            if Rect::from_points([from, to]).intersects(&near) {
                let (from, to) = (self.at(from).to_f32(), self.at(to).to_f32());
                path.move_to(from.x, from.y);
                path.line_to(to.x, to.y);
            }
        };
        match &board.areas[area].grid {
            Grid::None => {}
            Grid::Custom(grid) => {
                let links: BTreeSet<_> = grid
                    .all()
                    .flat_map(|a| grid.neighbors(a).map(move |b| (a.min(b), a.max(b))))
                    .collect();
                links.into_iter().for_each(|(a, b)| segment(grid.point(a).at, grid.point(b).at));
            }
            Grid::Regular(lattice, _) => {
                for place in board
                    .cells_in(area, near.inflate(lattice.pitch().width, lattice.pitch().height))
                {
                    let corners =
                        place.cell().map(|cell| lattice.outline(cell)).unwrap_or_default();
                    for (n, (&from, &to)) in
                        corners.iter().zip(corners.iter().cycle().skip(1)).enumerate()
                    {
                        // Of the two cells at an edge just one draws it, or it would be twice as dark.
                        let beyond = lattice.nearest_cell(from + (to - place.at));
                        if n < corners.len() / 2 || board.node(area, beyond.into()).is_none() {
                            segment(from, to);
                        }
                    }
                }
            }
        }
        self.pen.stroke(path.finish().as_ref(), outline.width * self.zoom, outline.color);
    }

    fn numbers(&mut self, area: usize, numbers: Numbers, cell: f64) {
        let board = self.board;
        let size =
            numbers.size.unwrap_or(if cell.is_finite() { cell * 0.17 } else { 13.0 }).min(cell);
        if size * self.zoom < SMALLEST_TYPE {
            return;
        }
        // In a cell the label goes at the top; at a custom point, underneath.
        let (drop, widest) = match board.lattice(area) {
            Some(lattice) => {
                (size * 0.85 - lattice.pitch().height / 2.0, lattice.pitch().width * 0.95)
            }
            None => (
                board.areas[area].look.shown_dots().map_or(0.0, |dots| dots.radius) + size,
                size * WIDEST_LABEL,
            ),
        };
        let near = self.near(drop.abs() + size + widest / 2.0);
        let custom = board
            .lattice(area)
            .is_none()
            .then(|| board.points_in(area, near))
            .into_iter()
            .flatten();
        for place in board.cells_in(area, near).chain(custom) {
            let line = Line::new(&board.label(&place).unwrap_or_default(), Weight::Regular);
            let at = self.at(place.at + Vector::new(0.0, drop)).to_f32();
            let fitted = size.min(widest / f64::from(line.width)) * self.zoom;
            self.pen.fill(line.centered(at.x, at.y, fitted as f32).as_ref(), numbers.color);
        }
    }
}
