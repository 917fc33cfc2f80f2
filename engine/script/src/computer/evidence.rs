//! What a seat sees of a step, and how far that is from what it would have seen of another.

use std::collections::BTreeSet;

use counterpoint_base::Seat;
use counterpoint_board::boards::Position;
use counterpoint_game::records::Datum;

use crate::session::Session;

/// All that a seat has before it, once an episode is over.
#[derive(PartialEq)]
pub(super) struct Evidence {
    /// The lines of the log, of the toolbar and of the readouts.
    texts: [Vec<String>; 3],
    lit: Vec<String>,
    pieces: BTreeSet<u64>,
}

impl Evidence {
    /// That of the session's game, in which the seat has just been `told` those lines.
    pub fn of(session: &Session, seat: &Seat, told: Vec<String>) -> Self {
        let display = session.display(seat).0;
        let buttons = display.toolbar.iter().map(|it| {
            format!("{} {} {}", it.enabled, it.name, it.reason.as_deref().unwrap_or_default())
        });
        let readouts = display.readouts.into_iter().map(|(_, text)| text);
        let places =
            |all: &[Position]| format!("{:?}", Vec::from_iter(all.iter().map(Position::key)));
        Self {
            texts: [told, buttons.collect(), readouts.collect()],
            lit: display.highlights.iter().map(|it| places(&it.positions)).collect(),
            pieces: session.game().sightings(seat),
        }
    }

    fn unlike_words<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.texts.iter().zip(&other.texts).flat_map(|(own, other)| unlike_words(own, other))
    }

    /// How many words, highlights and pieces differ.
    pub fn distance(&self, other: &Self) -> usize {
        self.unlike_words(other).count()
            + usize::from(self.lit != other.lit)
            + self.pieces.symmetric_difference(&other.pieces).count()
    }

    /// Whether this has the words of one value just where `other` has those of another.
    pub fn quotes(&self, value: &Datum, other: &Self, other_value: &Datum) -> bool {
        let (Datum::Plain(value), Datum::Plain(other_value)) = (value, other_value) else {
            return false;
        };
        let (own, theirs) = ([value.to_string()], [other_value.to_string()]);
        let wanted = Vec::from_iter(unlike_words(&own, &theirs));
        !wanted.is_empty()
            && wanted.iter().all(|pair| self.unlike_words(other).any(|it| it == *pair))
    }
}

/// The words that differ, where two lists of lines are laid side by side.
pub(super) fn unlike_words<'a>(
    own: &'a [String],
    other: &'a [String],
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let words = |line: &'a str| line.split(|c: char| !c.is_alphanumeric() && c != '-');
    unlike(own.iter().map(String::as_str), other.iter().map(String::as_str))
        .flat_map(move |(own, other)| unlike(words(own), words(other)))
}

fn unlike<'a>(
    mut own: impl Iterator<Item = &'a str>,
    mut other: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let pairs = std::iter::from_fn(move || match (own.next(), other.next()) {
        (None, None) => None,
        (own, other) => Some((own.unwrap_or_default(), other.unwrap_or_default())),
    });
    pairs.filter(|(own, other)| own != other)
}
