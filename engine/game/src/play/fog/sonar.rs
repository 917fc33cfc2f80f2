//! Pulses of sonar.

use std::sync::Arc;

use counterpoint_base::Id;
use counterpoint_board::boards::Position;
use counterpoint_board::geometry::{Point, Segment};
use counterpoint_board::sight::Point3;
use counterpoint_board::state::Barrier;
use counterpoint_protocol::Pulse;

use crate::game::Game;
use crate::history::Entry;
use crate::pieces::{Piece, Viewer};

impl Game {
    /// Sends a pulse from `from`, level with its height, and returns its traces and the pieces that
    /// it touches, nearest first. It is shown to the seat `only`, or else to all, with a blip for
    /// each piece that `shows`.
    pub fn pulse(
        &mut self,
        from: &Position,
        radius: f64,
        sender: Option<&Id>,
        only: Option<&Id>,
        shows: impl Fn(&Piece) -> bool,
    ) -> (Vec<(Barrier, Segment)>, Vec<Id>) {
        let (board_state, center) = (self.board_state(&from.board), from.place.at);
        let origin = Point3::above(center, from.z.units());
        let traces = board_state.outlook(origin, radius).traces;
        let mut touched: Vec<&Piece> =
            (self.layout.near(&from.board.id, center, radius).into_iter())
                .filter(|piece| piece.deck.is_none())
                .filter(|piece| {
                    Some(&piece.id) != sender && piece.is_reached(board_state, origin, radius, 0.0)
                })
                .collect();
        let distance = |piece: &Piece| piece.position.place.at.distance_to(center);
        touched.sort_by(|a, b| {
            distance(a).total_cmp(&distance(b)).then((a.serial, &a.id).cmp(&(b.serial, &b.id)))
        });

        // Tenths of a pixel are enough to draw, and keep saves small.
        let tidy = |point: Point| (point * 10.0).round() / 10.0;
        let mut blips: Vec<Point> = touched
            .iter()
            .filter(|piece| shows(piece))
            .map(|piece| tidy(piece.position.place.at))
            .collect();
        blips.dedup();
        let drawn = traces.iter().map(|(_, ends)| ends.map(tidy)).collect();
        let entry = Entry {
            at: Some(from.address()),
            pulse: Some(Arc::new(Pulse { radius, traces: drawn, blips })),
            ..Entry::new(format!("A pulse goes out from {}", from.describe()))
        };
        let touched = touched.into_iter().map(|piece| piece.id.clone()).collect();
        self.log(|_, seat| {
            (seat.sees(&from.board) && only.is_none_or(|only| seat.plays(only)))
                .then(|| entry.clone())
        });
        self.draft().step.barrier = true;
        (traces, touched)
    }
}
