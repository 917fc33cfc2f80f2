//! The whole board in small, for finding one's way while only a part of it shows.

use std::sync::Arc;
use std::time::{Duration, Instant};

use counterpoint_base::{Id, Seat};
use counterpoint_board::geometry::{Camera, Projection, ScreenPoint, ScreenRect, ScreenSize};
use counterpoint_client::{Controller, Scene};
use counterpoint_render::{Art, Renderer};
use egui::{Align2, Context, Rect, Sense, StrokeKind, TextureHandle, pos2, vec2};

use crate::window::widgets::{theme, thumbnails};

/// The room for it, in logical pixels.
const ROOM: ScreenSize = ScreenSize::new(220.0, 160.0);
/// It follows a change this much later, so that the main picture never waits for it, and loses little to it.
const DELAY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Overview {
    /// Its own, so that it never calls off the tiles of the main picture.
    renderer: Renderer,
    /// When it is to be drawn again.
    due: Option<Instant>,
    /// For whom and of what.
    place: Option<(Seat, Id, Projection)>,
    picture: Option<TextureHandle>,
    /// The seat's view, the board, and the size and direction that the picture is of, once it is finished.
    drawn: Option<(u64, Id, ScreenSize, Projection)>,
}

impl Overview {
    /// Shows it in the top right corner of `over`. `views` rises with each new view.
    pub fn show(
        &mut self,
        context: &Context,
        over: Rect,
        controller: &mut Controller,
        art: &Arc<Art>,
        views: u64,
    ) {
        if over.width() < 2.0 * ROOM.width as f32
            || controller.shows_whole_board()
            || controller.is_dragging()
        {
            return;
        }
        let (scale, board) = (context.pixels_per_point(), controller.board().clone());
        let view = controller.camera().view;
        let outline = board.outline(&view);
        let fitted = Camera::fitting(outline, view, ROOM * f64::from(scale), 0.0, f64::INFINITY);
        let size = (outline.size() * fitted.zoom).round().max(ScreenSize::splat(1.0));
        let (camera, subject) = (
            Camera { viewport: size, ..fitted }.aligned(),
            Some((views, board.id.clone(), size, view)),
        );
        let is_due = self.due.take_if(|due| *due <= Instant::now()).is_some();
        // What another seat was shown, or another board, must go at once.
        let place = Some((controller.view().seat.clone(), board.id.clone(), view));
        if self.drawn != subject && (is_due || self.place != place) {
            let scene = Scene::still(controller.view(), &board, camera);
            let (bitmap, drawn) = self.renderer.sketch(&scene, art, Some(Duration::ZERO));
            self.picture = Some(thumbnails::texture(context, &bitmap));
            self.drawn = subject.clone().filter(|_| drawn.unfinished.is_none());
            self.place = place;
        }
        if self.drawn != subject {
            let due = self.due.get_or_insert_with(|| Instant::now() + DELAY);
            context.request_repaint_after(due.saturating_duration_since(Instant::now()));
        }
        let Some(picture) = &self.picture else { return };
        egui::Area::new("overview".into())
            .pivot(Align2::RIGHT_TOP)
            .fixed_pos(over.right_top() + vec2(-10.0, 10.0))
            .show(context, |ui| {
                let image = ui.add(
                    egui::Image::new((picture.id(), picture.size_vec2() / scale))
                        .sense(Sense::click_and_drag()),
                );
                if let Some(at) =
                    image.interact_pointer_pos().map(|at| (at - image.rect.min) * scale)
                {
                    controller.look_at(camera.to_board(ScreenPoint::new(at.x.into(), at.y.into())));
                }
                let main = controller.camera();
                let ScreenRect { min, max } = ScreenRect::from_size(main.viewport);
                let corner = |at| camera.to_screen(main.to_board(at)).to_f32().to_tuple();
                let [a, b] = [min, max]
                    .map(corner)
                    .map(|(x, y)| image.rect.min + pos2(x, y).to_vec2() / scale);
                ui.painter().rect_stroke(image.rect, 0.0, (2.0, theme::PANEL), StrokeKind::Outside);
                ui.painter().rect_stroke(
                    Rect::from_two_pos(a, b).intersect(image.rect),
                    0.0,
                    (2.0, egui::Color32::from_rgb(0xe5, 0x48, 0x4d)),
                    StrokeKind::Inside,
                );
            });
    }
}
