//! The mapping between a board and the screen.

use super::height::Lifted;
use super::points::{
    MAX_COORDINATE, Point, Rect, ScreenPoint, ScreenRect, ScreenSize, ScreenVector, corners,
};
use super::projection::Projection;

/// What part of a board a picture shows.
///
/// ```
/// use counterpoint_board::geometry::{Camera, Point, ScreenPoint, ScreenSize};
///
/// let camera = Camera::new(Point::new(100.0, 50.0), 2.0, ScreenSize::new(800.0, 600.0));
/// assert_eq!(camera.to_screen(Point::new(110.0, 50.0)), ScreenPoint::new(420.0, 300.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The board point in the middle of the picture.
    pub center: Point,
    /// Device pixels per board pixel.
    pub zoom: f64,
    /// The size of the picture.
    pub viewport: ScreenSize,
    /// The direction that it looks from.
    pub view: Projection,
}

impl Camera {
    /// The least zoom that a player or a flag can choose; fitting a huge board may go lower.
    pub const MIN_ZOOM: f64 = 1.0 / 64.0;
    /// The greatest zoom.
    pub const MAX_ZOOM: f64 = 64.0;

    /// A camera straight over `center`.
    pub fn new(center: Point, zoom: f64, viewport: ScreenSize) -> Self {
        Self { center, zoom, viewport, view: Projection::TOP }
    }

    /// Shows all of `outline`, as [`Board::outline`](crate::board::Board::outline) gives it, with
    /// `margin` device pixels around it, at no more than `max_zoom`.
    pub fn fitting(
        outline: ScreenRect,
        view: Projection,
        viewport: ScreenSize,
        margin: f64,
        max_zoom: f64,
    ) -> Self {
        let room = |length: f64| (length - 2.0 * margin).max(1.0);
        let zoom =
            (room(viewport.width) / outline.width()).min(room(viewport.height) / outline.height());
        let center = view.unproject(outline.center().to_vector()).to_point();
        Self { center, zoom: zoom.min(max_zoom), viewport, view }
    }

    /// Where a board point is drawn.
    #[inline]
    pub fn to_screen(&self, point: Point) -> ScreenPoint {
        self.middle() + self.view.project(point - self.center) * self.zoom
    }

    /// Where the point `height` board pixels over `point` is drawn.
    pub fn above(&self, point: Point, height: f64) -> ScreenPoint {
        self.to_screen(point)
            - ScreenVector::new(0.0, if self.view.rises() { height * self.zoom } else { 0.0 })
    }

    /// Where a point over the board is drawn.
    pub fn show(&self, point: Lifted) -> ScreenPoint {
        self.above(point.at, point.z)
    }

    /// The upright rectangle around where a rectangle of the board is drawn.
    pub fn rect_to_screen(&self, rect: Rect) -> ScreenRect {
        ScreenRect::from_points(corners(rect).map(|corner| self.to_screen(corner)))
    }

    /// The board point drawn at `point`. Total: it saturates, and NaN goes to the lower bound.
    #[inline]
    pub fn to_board(&self, point: ScreenPoint) -> Point {
        let by = point - self.middle();
        let plain = self.center + self.view.unproject_finite(by) / self.zoom;
        if plain.x.abs() <= MAX_COORDINATE && plain.y.abs() <= MAX_COORDINATE {
            return plain;
        }
        std::hint::cold_path();
        (self.center + self.view.unproject(by) / self.zoom).map(|v| {
            if v.is_nan() { -MAX_COORDINATE } else { v.clamp(-MAX_COORDINATE, MAX_COORDINATE) }
        })
    }

    /// Slides the picture by `by`.
    pub fn pan(&mut self, by: ScreenVector) {
        self.center -= self.view.unproject(by) / self.zoom;
    }

    /// Changes the zoom, keeping what is drawn at `pivot` there.
    pub fn zoom_about(&mut self, pivot: ScreenPoint, zoom: f64) {
        let held = self.to_board(pivot);
        self.zoom = zoom;
        self.pan(pivot - self.to_screen(held));
    }

    /// The nearest camera that puts the board's corner on a whole device pixel, as tiles need.
    #[must_use]
    pub fn aligned(mut self) -> Self {
        let corner = self.to_screen(Point::zero());
        self.pan(corner.round() - corner);
        self
    }

    #[inline]
    fn middle(&self) -> ScreenPoint {
        ScreenRect::from_size(self.viewport).center()
    }
}
