//! A place together with its board.

use std::fmt;
use std::sync::Arc;

use counterpoint_base::Id;

use super::address::Address;
use super::board::{Board, Place};
use crate::geometry::{Height, Lifted};

/// A place and the board that it is on.
#[derive(Clone)]
pub struct Position {
    /// The board.
    pub board: Arc<Board>,
    /// The place on it.
    pub place: Place,
    /// How high there.
    pub z: Height,
}

/// Equal for two positions exactly when they are one place, at whatever heights.
pub type PositionKey = (Id, [u64; 2]);

/// The boards need only have one id.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (&self.board.id, self.place, self.z) == (&other.board.id, other.place, other.z)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {:?}", self.board.id, self.describe(), self.place.at)?;
        if self.z.is_zero() { Ok(()) } else { write!(f, " at height {}", self.z) }
    }
}

impl Position {
    /// A place of a board, as low as it goes.
    pub fn new(board: &Arc<Board>, place: Place) -> Self {
        Self { board: board.clone(), place, z: Height::ZERO }
    }

    /// The name of this position that outlives a reload.
    pub fn address(&self) -> Address {
        let mut address = self.board.address(&self.place);
        address.z = self.z;
        address
    }

    /// The same place at another height.
    #[must_use]
    pub fn at_height(self, z: Height) -> Self {
        Self { z, ..self }
    }

    /// The position of a stop on the same board.
    #[must_use]
    pub fn with_stop(&self, stop: Stop) -> Self {
        self.with(stop.place).at_height(stop.z)
    }

    /// Its place and height.
    pub fn stop(&self) -> Stop {
        Stop { place: self.place, z: self.z }
    }

    /// Where it is drawn.
    pub fn lifted(&self) -> Lifted {
        Lifted { at: self.place.at, z: self.board.pixels(self.z) }
    }

    /// What players call it.
    pub fn describe(&self) -> String {
        self.board.describe(&self.place)
    }

    /// Another place of the same board.
    #[must_use]
    pub fn with(&self, place: Place) -> Self {
        Self::new(&self.board, place)
    }

    /// The grid point that it lies nearest, at the same height.
    #[must_use]
    pub fn on_grid(&self) -> Self {
        self.with(self.board.grid_place(&self.place)).at_height(self.z)
    }

    /// The steps to `other`, if the two are on one grid.
    pub fn distance(&self, other: &Self) -> Option<u32> {
        (self.board.id == other.board.id)
            .then(|| self.board.distance(&self.place, &other.place))
            .flatten()
    }

    /// The seat whose hand, private board or private area this is in.
    pub fn holder(&self) -> Option<&Id> {
        self.board.areas[0].private.as_ref().or(self.board.areas[self.place.area].private.as_ref())
    }

    /// Whether the two are one place, at whatever heights.
    pub fn is_at(&self, other: &Self) -> bool {
        self.place.at == other.place.at && self.board.id == other.board.id
    }

    /// Whether pieces at the two would lie together.
    pub fn is_with(&self, other: &Self) -> bool {
        self.is_at(other) && self.z == other.z
    }

    /// The key of its terrain, which the instances of a board share.
    pub fn terrain_key(&self) -> PositionKey {
        (self.board.origin.clone(), self.place.key())
    }

    /// Its key.
    pub fn key(&self) -> PositionKey {
        (self.board.id.clone(), self.place.key())
    }
}

/// A place, and one of its sections.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// The place.
    pub place: Place,
    /// The height of the section.
    pub z: Height,
}

impl Stop {
    pub(crate) fn is(&self, place: &Place, z: Option<Height>) -> bool {
        self.place == *place && z.is_none_or(|z| z == self.z)
    }
}
