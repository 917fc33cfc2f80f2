//! Changing a piece's face, facing, values and marks.

use counterpoint_base::{Id, Problem, Seat, spelling};
use counterpoint_protocol::Stat;

use crate::definitions::Turning;
use crate::game::Game;
use crate::layout::Feature;
use crate::pieces::{Misfit, Piece, Sight, Viewer};
use crate::records::Record;

/// The length of a label, or of a stat that is text.
const MAX_TEXT_BYTES: usize = 2_000;

fn check_length(what: &str, text: &str) -> Result<(), Problem> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Problem::new(format!("{what} may be {MAX_TEXT_BYTES} bytes long at most"))
            .with_remedy("shorten it, or put it in the notes"));
    }
    Ok(())
}

impl Game {
    /// Turns up the face at `index`, from 0.
    pub fn set_face(&mut self, id: &Id, index: usize) -> Result<(), Problem> {
        let faces = self.expect_piece(id)?.counter.faces.len();
        if index >= faces {
            return Err(Problem::new(format!("there is no face {}", index + 1))
                .with_remedy(format!("give one from 1 to {faces}")));
        }
        self.change(
            id,
            |piece| piece.face != index || piece.misfits.contains(&Misfit::FaceGone),
            |record| record.face = Some(index),
            "flips".into(),
        )
    }

    /// Turns a piece to its next face, or with `by` -1 to the one before.
    pub fn flip(&mut self, id: &Id, by: i32) -> Result<(), Problem> {
        let piece = self.expect_piece(id)?;
        self.set_face(
            id,
            (piece.face as i32 + by).rem_euclid(piece.counter.faces.len() as i32) as usize,
        )
    }

    /// Turns a piece to that many degrees clockwise, or to the nearest of its facings.
    pub fn set_angle(&mut self, id: &Id, degrees: f64) -> Result<(), Problem> {
        let angle = match self.expect_piece(id)?.counter.turning {
            Turning::Never => {
                return Err(Problem::new("that piece does not turn")
                    .with_remedy("give its counter facings = 6, or facings = \"free\""));
            }
            Turning::Free => degrees.rem_euclid(360.0),
            turning @ Turning::Facings(count) => {
                (degrees / turning.step()).round().rem_euclid(count.into()) * turning.step()
            }
        };
        let piece = self.expect_piece(id)?;
        self.check_room(&piece.counter, &piece.position, angle)?;
        if piece.angle != angle {
            let least = if self.shows_facing(piece) { Sight::Back } else { Sight::Known };
            self.edit(id, |record| record.angle = Some(angle + 0.0));
            self.tell(id, least, |_, name| format!("{name} turns to {angle:.0}°"));
        }
        Ok(())
    }

    /// Whether those who see only the back of a piece can tell how it is turned.
    pub(crate) fn shows_facing(&self, piece: &Piece) -> bool {
        piece.counter.back_turns
            && piece.lies_out()
            && self.layout.backs(&self.definitions).counter(piece).back_turns
    }

    /// Turns a piece by that many steps clockwise.
    pub fn rotate(&mut self, id: &Id, steps: i32) -> Result<(), Problem> {
        let piece = self.expect_piece(id)?;
        self.set_angle(id, piece.angle + f64::from(steps) * piece.counter.turning.step())
    }

    /// Sets a stat to a value that its counter allows.
    pub fn set_stat(&mut self, id: &Id, name: &Id, value: Stat) -> Result<(), Problem> {
        let piece = self.expect_piece(id)?;
        // A saved game may have a stat that the module has dropped, or has with another type.
        let declared = self.definitions.setup.stats.get(&piece.kind);
        let defaults =
            declared.filter(|it| it.contains_key(name) && piece.stats.contains_key(name));
        piece.counter.check_stat(defaults.unwrap_or(&piece.stats), name, &value)?;
        if let Stat::Text(text) = &value {
            check_length(name, text)?;
        }
        let differs = piece.stats.get(name) != Some(&value)
            || piece.misfits.contains(&Misfit::StatOutOfRange);
        let verb = format!("now has {name} {value}");
        let edit = |record: &mut Record| drop(record.stats.insert(name.clone(), value));
        if !piece.counter.hides.contains(name) {
            return self.change(id, |_| differs, edit, verb);
        }
        if differs {
            self.edit(id, edit);
        }
        Ok(())
    }

    /// Sets the level of an overlay.
    pub fn set_overlay(&mut self, id: &Id, overlay: &str, level: usize) -> Result<(), Problem> {
        let counter = self.expect_piece(id)?.counter.clone();
        let unknown =
            || spelling::unknown("overlay", overlay, counter.overlays.iter().map(|own| &*own.id));
        let overlay =
            counter.overlays.iter().find(|own| *own.id == *overlay).ok_or_else(unknown)?;
        let verb = match (level, overlay.faces.len(), &overlay.follows) {
            (.., Some(stat)) if !overlay.toggles => {
                return Err(Problem::new(format!("the overlay \"{}\" follows a stat", overlay.id))
                    .with_remedy(format!("set stats.{stat}")));
            }
            (_, count, _) if level > count => {
                return Err(Problem::new(format!("there is no level {level}"))
                    .with_remedy(format!("give one from 0 to {count}")));
            }
            (0, ..) => format!("loses {}", overlay.name),
            (_, 1, _) | (.., Some(_)) => format!("gains {}", overlay.name),
            _ => format!("now has {} {level}", overlay.name),
        };
        self.change(
            id,
            |piece| piece.setting(overlay).min(overlay.faces.len()) != level,
            |record| _ = record.overlays.insert(overlay.id.clone(), level),
            verb,
        )
    }

    /// Sets the text of a piece's label.
    pub fn set_label(&mut self, id: &Id, text: &str) -> Result<(), Problem> {
        if self.expect_piece(id)?.counter.label.is_none() {
            return Err(Problem::new("that piece has no label")
                .with_remedy("give its counter label = true"));
        }
        check_length("a label", text)?;
        self.change(
            id,
            |piece| piece.label.as_deref() != Some(text),
            |record| record.label = Some(text.into()),
            format!("is labeled \"{text}\""),
        )
    }

    /// Gives a piece to a seat, or to nobody.
    pub fn set_owner(&mut self, id: &Id, owner: Option<Id>) -> Result<(), Problem> {
        let differs = self.expect_piece(id)?.owner != owner;
        let verb = format!("passes to {}", owner.as_deref().unwrap_or("nobody"));
        self.change(id, |_| differs, |record| record.owner = Some(owner.unwrap_or_default()), verb)
    }

    /// Marks a piece as moved, or takes the mark and its trail away.
    pub fn set_moved(&mut self, id: &Id, moved: bool) -> Result<(), Problem> {
        let piece = self.expect_piece(id)?;
        let trail = (!moved && !piece.trail.is_empty()).then(Vec::new);
        if piece.moved != moved || trail.is_some() {
            self.edit(id, |record| {
                (record.moved, record.trail) = (Some(moved), trail.or(record.trail.take()))
            });
        }
        Ok(())
    }

    /// Takes the moved marks and trails off the pieces that `seat` controls.
    pub fn clear_moves(&mut self, seat: &Seat) -> Result<(), Problem> {
        let boards = self.definitions.boards.iter().map(|board| board.id.clone()).collect();
        let marked = self.layout.find_in_order(Feature::Marked, boards).into_iter();
        let ids = Vec::from_iter(marked.filter(|it| seat.controls(it)).map(|it| it.id.clone()));
        ids.iter().try_for_each(|id| self.set_moved(id, false))
    }
}
