//! What is drawn at a point of the screen.

use super::figure::Figure;
use super::{Controller, Hit};
use crate::Id;
use crate::game::{Position, Scope};
use crate::geometry::{Height, Point, ScreenPoint};

/// What the eye meets at a point.
struct Met<'a> {
    tile: Option<Position>,
    /// The piece on top.
    piece: Option<Figure<'a>>,
    /// The nearest piece that is hidden by a tile or by furniture, and so shows only faintly.
    hidden: Option<Figure<'a>>,
}

impl Controller {
    /// The place that is drawn at `at`, and the piece if one is on top there. The height is that
    /// of the tile, of the top of furniture, or of what any other piece stands on. It changes nothing.
    pub fn pick(&self, at: ScreenPoint) -> Option<(Position, Option<Id>)> {
        let Met { tile, piece, .. } = self.meet(at);
        let Some(figure) = piece else { return Some((tile?, None)) };
        let (mut position, id) = (figure.stack.position.clone(), &figure.piece().id);
        let solids = self.field().solids(&position.place);
        position.z =
            solids.iter().find(|solid| solid.piece == *id).map_or(position.z, |solid| solid.top);
        Some((position, Some(id.clone())))
    }

    /// The surface that is drawn in front of the point `ground`, leaving out what is cut away and,
    /// while it is `carrying` them, the selected pieces.
    pub(super) fn surface(&self, ground: Point, carrying: bool) -> Option<(Position, Point)> {
        let (place, z, met) = self
            .field()
            .surface(ground, &self.projection(), |solid| self.counts(solid, carrying))?;
        Some((Position::new(self.board(), place).at_height(z), met.at))
    }

    /// The piece that a press at `at` means: the one on top, unless that is furniture or a tile
    /// that hides one of the seat's own.
    pub(super) fn hit_on_board(&self, at: ScreenPoint) -> Option<Hit<'_>> {
        let Met { piece, hidden, .. } = self.meet(at);
        let (loose, furniture) = (piece.filter(|figure| figure.piece().body.is_none()), piece);
        let Figure { stack, height, .. } = loose.or(hidden).or(furniture)?;
        Some(Hit { stack, height, slot: None })
    }

    fn meet(&self, at: ScreenPoint) -> Met<'_> {
        let (ground, view, board) = (self.camera().to_board(at), self.projection(), self.board());
        let tile = self.field().surface(ground, &view, |_| false);
        // From above, a piece that overhangs a higher tile lies over it.
        let mut nearest =
            tile.filter(|_| view.rises()).map_or(f64::NEG_INFINITY, |(.., met)| met.z);
        let position = |(place, z, _): (_, Height, _)| Position::new(board, place).at_height(z);
        let mut met = Met { tile: tile.map(position), piece: None, hidden: None };
        for figure in self.figures(&Scope::point(ground, view)) {
            let is_solid = figure.piece().body.is_some();
            match figure.depth(ground, &view) {
                Some(depth) if depth >= nearest => {
                    met.piece = Some(figure);
                    nearest = if is_solid { depth } else { nearest };
                }
                Some(_) if !is_solid && figure.piece().mine => met.hidden = Some(figure),
                _ => {}
            }
        }
        met
    }
}
