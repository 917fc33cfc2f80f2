//! Where the pieces of a stack are drawn.

use crate::definitions::Look;
use crate::game::StackView;
use crate::geometry::{
    Camera, Point, Projection, Rect, ScreenRect, ScreenVector, Size, Vector, centered,
};

/// How far each piece lies from the one below, as a share of its shorter side.
const STEP: f64 = 0.12;
/// Taller stacks are squeezed into this many steps, so that they stay in their cell.
const MAX_STEPS: f64 = 3.0;
/// How far above its point the middle of an upright piece is, as a share of its height.
pub const STANDING: f64 = 0.4;

/// How far each of `count` pieces is drawn from the one below, if the bottom one has that size.
pub(super) fn step(bottom: Size, count: usize) -> f64 {
    let squeeze = (MAX_STEPS / (count.max(2) - 1) as f64).min(1.0);
    bottom.width.min(bottom.height) * STEP * squeeze
}

/// The most that [`offset`] moves a piece along either axis of the screen.
pub(crate) fn overhang(look: &Look, bottom: Size, count: usize) -> f64 {
    let standing = if look.upright { look.size.height * STANDING } else { 0.0 };
    step(bottom, count) * (count - 1) as f64 + standing
}

/// From a stack's point to the ground behind the middle of its piece at `height`, where the stack
/// has `count` pieces and the bottom one has that size.
pub(super) fn offset(
    look: &Look,
    bottom: Size,
    height: usize,
    count: usize,
    view: &Projection,
) -> Vector {
    let step = step(bottom, count) * height as f64;
    view.unproject(match (view.rises(), look.upright) {
        (true, false) => ScreenVector::new(0.0, -step),
        (true, true) => ScreenVector::new(step, -step - look.size.height * STANDING),
        (false, _) => ScreenVector::new(step, -step),
    })
}

/// The point of the ground behind the middle of the piece at `height`, or of the underside of a
/// block. The bottom piece is on the stack's point, and so is every card of a deck.
pub fn piece_center(stack: &StackView, height: usize, view: &Projection) -> Point {
    let (piece, raised) = (&stack.pieces[height], if stack.deck.is_some() { 0 } else { height });
    stack.position.place.at - view.toward_eye() * stack.position.lifted().z
        + piece.shift
        + offset(&piece.look, stack.pieces[0].look.size, raised, stack.pieces.len(), view)
}

/// Where the piece at `height` lies, seen from above.
pub fn piece_rect(stack: &StackView, height: usize) -> Rect {
    centered(piece_center(stack, height, &Projection::TOP), stack.pieces[height].look.bounds())
}

/// The upright rectangle of the screen around the piece at `height`.
pub(super) fn piece_on_screen(stack: &StackView, height: usize, camera: &Camera) -> ScreenRect {
    let look = &stack.pieces[height].look;
    let size = look.seen_in(&camera.view).bounds(Rect::from_size(look.bounds())).size();
    centered(camera.to_screen(piece_center(stack, height, &camera.view)), size * camera.zoom)
}

/// Whether the piece at `height` is drawn where the board's `point` is.
pub(super) fn covers(stack: &StackView, height: usize, point: Point, view: &Projection) -> bool {
    let (look, offset) = (&stack.pieces[height].look, point - piece_center(stack, height, view));
    look.covers(if look.upright { view.project(offset).cast_unit() } else { offset })
}
