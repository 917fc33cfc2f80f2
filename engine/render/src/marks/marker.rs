//! What is drawn on a board besides its ground and its pieces.

use std::collections::HashMap;

use counterpoint_base::{Color, spelling};
use counterpoint_board::boards::Role;
use counterpoint_board::geometry::{
    Lifted, ScreenPoint, ScreenRect, ScreenSize, ScreenVector, Vector, centered,
};
use counterpoint_board::state::Footing;
use counterpoint_client::{Fan, Figure, Landing, LineOfSight, Mark, Scene};
use counterpoint_protocol::PieceView;
use tiny_skia::{Path, Transform};

use crate::frames::{DrawList, around};
use crate::painting::{Fonts, Pen, TextLine, Weight, pen};

/// The characters that are drawn of a remark. The drop gives a longer reason in full.
const MAX_TAG: usize = 140;
pub(crate) const ACCENT: Color = Color::rgb(0xffc53d);
pub(crate) const DARK: Color = Color::rgb(0x1b1d22);
pub(crate) const PALE: Color = Color::rgb(0xd8dae0);
pub(crate) const REFUSED: Color = Color::rgb(0xe5484d);
/// The ground of a hand.
pub(crate) const HAND: Color = Color::rgb(0x22252b);
const HISTORY: Color = Color::rgb(0x7c4dff);
const CLEAR: Color = Color::rgb(0x5fd67a);

/// Why a piece has a ring around it.
#[derive(Clone, Copy)]
pub(crate) enum Ring {
    Selected,
    /// A question offers it.
    Offered,
    /// It is among the answers so far.
    Picked,
}

impl Ring {
    /// Its color, and its width in logical pixels.
    fn look(self) -> (Color, f64) {
        match self {
            Self::Selected => (ACCENT, 2.0),
            Self::Offered => (Color::rgb(0xff8a1f), 3.0),
            Self::Picked => (CLEAR, 6.0),
        }
    }
}

pub(crate) fn ring(plan: &mut DrawList, rect: ScreenRect, ring: Ring, scale: f64) {
    let (color, width) = ring.look();
    let width = (width * scale).round();
    let ring = rect.inflate(width, width);
    around(ring, rect).into_iter().for_each(|side| plan.wash(side, color));
    around(ring.inflate(1.0, 1.0), ring)
        .into_iter()
        .for_each(|side| plan.wash(side, DARK.with_alpha(170)));
}

pub(crate) fn ring_slanted(plan: &mut DrawList, corners: [ScreenPoint; 4], ring: Ring, scale: f64) {
    let (path, mut pen, (color, width)) = (pen::polygon(corners), plan.pen(), ring.look());
    pen.stroke(path.as_ref(), width * scale + 2.0, DARK.with_alpha(170));
    pen.stroke(path.as_ref(), width * scale, color);
}

pub(crate) fn marquee(plan: &mut DrawList, rect: ScreenRect, scale: f64) {
    plan.wash(rect, ACCENT.with_alpha(48));
    ring(plan, rect, Ring::Selected, scale / 2.0);
}

/// Colors places, but for the parts that tiles and furniture hide.
pub(crate) fn tints(plan: &mut DrawList, scene: &Scene<'_>) {
    let (scale, zoom) = (scene.scale, scene.camera.zoom);
    for (color, mark) in
        scene.tints.iter().flat_map(|(color, marks)| marks.iter().map(|mark| (*color, mark)))
    {
        // Around a point, it has to show beyond a piece.
        let Some(path) = path(scene, mark, (38.0 * zoom).max(9.0 * scale)) else { continue };
        // A paler rim shows even on ground of the same color, as green does not on a lawn.
        let rim = Color(color.0.map(|channel| channel.midpoint(255)));
        let rim = if plan.is_deep { rim } else { color.with_alpha(color.0[3].saturating_mul(2)) };
        let mut pen = plan.pen();
        pen.lift(Some(mark.z * zoom));
        pen.fill(Some(&path), color);
        pen.stroke(Some(&path), 1.5 * scale, rim);
    }
}

/// A mark's path, if it is in sight. A point gets a circle of `radius`.
fn path(Scene { camera, .. }: &Scene<'_>, Mark { outline, z }: &Mark, radius: f64) -> Option<Path> {
    match outline {
        Landing::Cell(corners) => {
            let corners = corners.iter().map(|&corner| camera.above(corner, *z));
            ScreenRect::from_points(corners.clone())
                .intersects(&ScreenRect::from_size(camera.viewport))
                .then(|| pen::polygon(corners))?
        }
        Landing::Point(point) => {
            let ([xx, xy, yx, yy], at) =
                (camera.view.matrix().map(|entry| entry as f32), camera.above(*point, *z).to_f32());
            pen::circle(ScreenPoint::zero(), radius)
                .filter(|_| radius > 0.0)?
                .transform(Transform::from_row(xx, yx, xy, yy, at.x, at.y))
        }
        Landing::Gap(line) => pen::rounded(line.inflate(0.5, 0.0), 0.5),
    }
}

/// Draws a scene's marks, in the groups that its pieces go between.
pub(crate) struct Marker<'a> {
    pub pen: Pen<'a>,
    pub scene: &'a Scene<'a>,
    pub fonts: &'a Fonts,
}

impl Marker<'_> {
    /// The outlines of decks, trails, and the last moves.
    pub fn under_pieces(&mut self) {
        let (scene, scale) = (self.scene, self.scene.scale);

        for deck in scene
            .view
            .decks
            .iter()
            .filter(|deck| deck.position.board.id == scene.board.id && deck.count == 0)
        {
            let rect = scene.camera.rect_to_screen(centered(deck.position.place.at, deck.size));
            let path = match scene.camera.view.rises() {
                true => path(scene, &Mark::of(scene.view, &deck.position), 0.0),
                false => pen::rounded(rect, 6.0 * scene.camera.zoom),
            };
            self.pen.fill(path.as_ref(), DARK.with_alpha(90));
            self.pen.stroke(path.as_ref(), 1.5 * scale, PALE.with_alpha(170));
            self.pen.write(
                &self.fonts.line(&deck.title, Weight::Regular),
                rect.inflate(-rect.width() * 0.06, 0.0),
                14.0 * scene.camera.zoom,
                Color::rgb(0xffffff),
            );
        }
        for stack in scene.view.trailed_stacks(scene.board) {
            for piece in stack.pieces.iter().filter(|piece| !piece.trail.is_empty()) {
                self.line(
                    piece.trail.iter().copied().chain([stack.position.lifted()]),
                    Color::rgb(0xffffff),
                );
            }
        }
        let (camera, strong) = (&scene.camera, HISTORY.with_alpha(200));
        for (way, end) in &scene.last_moves {
            self.pen.lift(Some(end.z * camera.zoom));
            self.pen.stroke(path(scene, end, 0.0).as_ref(), 2.0 * scale, strong);
            // Each level run is one line, and so is each climb, so that what is over it can hide it.
            let height = |step: &[Lifted]| step[0].z.max(step[1].z);
            for run in way.windows(2).collect::<Vec<_>>().chunk_by(|a, b| height(a) == height(b)) {
                let points = std::iter::once(run[0][0]).chain(run.iter().map(|step| step[1]));
                self.pen.lift(Some(height(run[0]) * camera.zoom));
                self.pen.stroke(
                    pen::polyline(points.map(|point| camera.show(point))).as_ref(),
                    2.0 * scale,
                    HISTORY.with_alpha(130),
                );
            }
            if let [start, _, ..] = way[..] {
                self.pen.lift(Some(start.z * camera.zoom));
                self.pen.stroke(
                    pen::circle(camera.show(start), 10.0 * scale).as_ref(),
                    2.0 * scale,
                    strong,
                );
            }
        }
    }

    /// The counts of decks, the heights of furniture from above, all that concerns sight, and the
    /// panels of fans.
    pub fn over_pieces(&mut self) {
        let scene = self.scene;
        for deck in scene
            .view
            .decks
            .iter()
            .filter(|deck| deck.position.board.id == scene.board.id && deck.count > 0)
        {
            let rect = scene.camera.rect_to_screen(centered(deck.position.place.at, deck.size));
            if rect.width() > 30.0 * scene.scale {
                let corner = scene.camera.to_screen(
                    deck.position.place.at + Vector::new(deck.size.width, -deck.size.height) / 2.0,
                );
                self.tag(&deck.count.to_string(), corner, DARK);
            }
        }
        if !scene.camera.view.rises() {
            self.heights();
        }
        self.counts();
        self.annotations();
        if scene.wall_plan {
            self.wall_plan();
        }
        self.buttons();
        scene.rings.iter().for_each(|echo| self.echo(echo));
        scene.thread.iter().for_each(|thread| self.thread(thread));
        scene.fans.iter().for_each(|fan| self.panel(fan));
    }

    /// A line of sight: green as far as it gets, and dashed in red from a cross where it is stopped.
    fn thread(&mut self, thread: &LineOfSight) {
        let (camera, scale) = (self.scene.camera, self.scene.scale);
        for (foot, head) in thread.feet.into_iter().zip(thread.ends) {
            self.line([foot, head].into_iter(), PALE);
        }
        let (end, stop) = (camera.show(thread.ends[1]), thread.stop.map(|stop| camera.show(stop)));
        let clip = ScreenRect::from_size(camera.viewport);
        self.pen.trace(
            pen::segments(stop.map(|stop| [stop, end]), clip).as_ref(),
            2.5 * scale,
            Some(6.0 * scale),
            REFUSED,
        );
        self.line([thread.ends[0], thread.stop.unwrap_or(thread.ends[1])].into_iter(), CLEAR);
        let arms = |at: ScreenPoint| {
            [1.0, -1.0].map(|way| [-6.5, 6.5].map(|x| at + ScreenVector::new(x, x * way) * scale))
        };
        let cross = pen::segments(stop.into_iter().flat_map(arms), clip);
        self.pen.trace(cross.as_ref(), 6.0 * scale, None, DARK);
        self.pen.trace(cross.as_ref(), 3.5 * scale, None, REFUSED);
        let color = if stop.is_some() { Color::rgb(0x8c1d22) } else { DARK };
        self.tag(&thread.remark, end - ScreenVector::new(0.0, 26.0 * scale), color);
    }

    /// Where a drag would land, and by which way.
    pub fn under_ghosts(&mut self) {
        let (scene, scale) = (self.scene, self.scene.scale);
        let color = if scene.refused { REFUSED } else { ACCENT };
        for landing in &scene.landings {
            let path = path(scene, landing, 9.0 * scale);
            self.pen.fill(path.as_ref(), color.with_alpha(70));
            self.pen.stroke(path.as_ref(), 4.5 * scale, DARK.with_alpha(130));
            self.pen.stroke(path.as_ref(), 2.5 * scale, color);
        }
        scene
            .route
            .iter()
            .filter(|route| route.points.len() > 1)
            .for_each(|route| self.line(route.points.iter().copied(), color));
    }

    /// The remark at the end of a route.
    pub fn over_ghosts(&mut self) {
        let scene = self.scene;
        let Some((remark, &end)) =
            scene.route.as_ref().and_then(|route| route.remark.as_ref().zip(route.points.last()))
        else {
            return;
        };
        let (center, height) = scene
            .ghosts
            .last()
            .map_or((end, 0.0), |ghost| (ghost.center.into(), ghost.look.bounds().height));
        let above = scene.camera.show(center)
            - ScreenVector::new(0.0, height * scene.camera.zoom / 2.0 + 22.0 * scene.scale);
        self.tag(remark, above, if scene.refused { Color::rgb(0x8c1d22) } else { DARK });
    }

    fn line(&mut self, points: impl Iterator<Item = Lifted>, color: Color) {
        let (scale, points) = (
            self.scene.scale,
            points.map(|point| self.scene.camera.show(point)).collect::<Vec<_>>(),
        );
        for (color, extra) in [(DARK.with_alpha(170), 1.0), (color, 0.0)] {
            self.pen.stroke(
                pen::polyline(points.iter().copied()).as_ref(),
                (2.5 + 2.0 * extra) * scale,
                color,
            );
            points.iter().for_each(|&point| {
                self.pen.fill(pen::circle(point, (3.5 + extra) * scale).as_ref(), color)
            });
        }
    }

    /// Writes the height of each piece of furniture that can be stood on and that nothing is over,
    /// in its corner.
    fn heights(&mut self) {
        let (scene, camera) = (self.scene, &self.scene.camera);
        let furniture = scene.figures.iter().take_while(|figure| figure.piece().body.is_some());
        let place = |figure: &Figure<'_>| figure.stack.position.place.key();
        let highest: HashMap<_, _> =
            furniture.clone().enumerate().map(|(n, figure)| (place(figure), n)).collect();
        for (_, figure) in furniture.enumerate().filter(|(n, figure)| highest[&place(figure)] == *n)
        {
            let PieceView { id, look, body, .. } = figure.piece();
            let room =
                body.as_ref().filter(|_| look.upright).map_or(look.bounds(), |body| body.room);
            let rect = camera.rect_to_screen(centered(figure.center, room));
            let solids = scene.board_state().solids(&figure.stack.position.place);
            let own = solids.iter().find(|solid| solid.piece == *id);
            let top = own.filter(|solid| solid.footing != Footing::Blocked).map(|solid| solid.top);
            let size = (rect.width().min(rect.height()) * 0.3).min(13.0 * scene.scale);
            let shows = size >= 6.5 && rect.intersects(&ScreenRect::from_size(camera.viewport));
            if let Some(top) = top.filter(|top| shows && !top.is_zero()) {
                let line = TextLine::new(&top.to_string(), Weight::Bold);
                let room = ScreenVector::new(f64::from(line.width) + 0.5, 1.25) * size;
                let corner = ScreenRect::new(rect.max - room, rect.max);
                self.pen.fill(pen::rounded(corner, size * 0.3).as_ref(), DARK.with_alpha(190));
                self.pen.write(&line, corner, size, Color::rgb(0xffffff));
            }
        }
    }

    /// Writes how many pieces there are where the top one hides others.
    fn counts(&mut self) {
        let radius = 7.5 * self.scene.scale;
        for &(corner, count) in &self.scene.counts {
            let center = corner + ScreenVector::new(0.3, -0.3) * radius;
            self.pen.fill(pen::circle(center, radius).as_ref(), PALE);
            self.pen.fill(pen::circle(center, radius - self.scene.scale).as_ref(), DARK);
            let (line, room) =
                (TextLine::new(&count.to_string(), Weight::Bold), ScreenSize::splat(radius * 1.5));
            self.pen.write(&line, centered(center, room), radius * 1.35, Color::rgb(0xffffff));
        }
    }

    /// Text on a lozenge. A remark is kept within the picture.
    fn tag(&mut self, text: &str, center: ScreenPoint, color: Color) {
        let (line, size, viewport) = (
            self.fonts.line(&spelling::shortened(text, MAX_TAG), Weight::Regular),
            13.0 * self.scene.scale,
            self.scene.camera.viewport,
        );
        let half = ScreenSize::new((f64::from(line.width) + 1.2) * size, 1.7 * size)
            .min(viewport)
            .to_vector()
            / 2.0;
        let is_remark =
            self.scene.route.as_ref().is_some_and(|route| route.remark.as_deref() == Some(text))
                || self.scene.thread.as_ref().is_some_and(|thread| thread.remark == text);
        let center = if is_remark {
            center.clamp(half.to_point(), viewport.to_vector().to_point() - half)
        } else {
            center
        };
        let rect = centered(center, half.to_size() * 2.0);
        self.pen.fill(pen::rounded(rect, size * 0.6).as_ref(), color.with_alpha(235));
        self.pen.write(&line, rect, size, Color::rgb(0xffffff));
    }

    fn panel(&mut self, fan: &Fan<'_>) {
        let (scale, mut caption) = (self.scene.scale, fan.position.describe());
        if fan.position.board.role == Role::Hand {
            self.pen.fill(pen::rounded(fan.panel, 0.0).as_ref(), HAND);
            self.pen.stroke(pen::rounded(fan.panel, 0.0).as_ref(), scale, Color::rgb(0x3c4048));
        } else {
            let home = self.scene.camera.show(fan.position.lifted());
            let foot = home.clamp(fan.panel.min, fan.panel.max);
            let (tip, half) = (
                foot.lerp(home, (9.0 * scale / foot.distance_to(home)).min(1.0)),
                ScreenVector::new(8.0 * scale, 0.0),
            );
            self.pen
                .fill(pen::polygon([foot - half, tip, foot + half]).as_ref(), DARK.with_alpha(240));
            self.pen.fill(pen::rounded(fan.panel, 8.0 * scale).as_ref(), DARK.with_alpha(240));
            let deck = self.scene.view.decks.iter().find(|deck| deck.position.is_at(fan.position));
            caption = format!("{}  ·  bottom → top", deck.map_or(&caption, |deck| &deck.title));
        }
        self.pen.write(
            &self.fonts.line(&caption, Weight::Regular),
            fan.caption,
            12.0 * scale,
            PALE,
        );
    }
}
