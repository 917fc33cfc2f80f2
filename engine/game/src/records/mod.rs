//! The plain data that a game is made of.

pub(crate) mod datum;
mod difference;
pub(crate) mod facts;
mod json;
mod listing;
mod record;
mod setup;

pub(crate) use datum::new_revision;
pub use datum::{Datum, differing};
pub(crate) use difference::Difference;
pub use facts::Path;
pub(crate) use facts::{
    ACTIVE, ANNOTATION, CHANCE, DOOR, INSTANCE, MAIL, NEXT, PHASE, PLAYERS, READY, SEEN, STATE,
    TRAIL, TURN, WINNER, is_chance, is_instance, is_memory, is_note, is_private_note, is_state,
    is_trail, path,
};
pub(crate) use json::{checksum, digest, json, write_json};
pub(crate) use listing::listing;
pub(crate) use record::follow;
pub use record::{Record, Spot, TraitValues};
pub use setup::Setup;
pub(crate) use setup::pairs;
