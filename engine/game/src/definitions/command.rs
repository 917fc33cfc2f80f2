//! The items of menus, whether they are built in, put together by a counter, or a module's actions.

use counterpoint_base::Id;
use counterpoint_board::boards::Position;
use counterpoint_protocol::{MenuItem, Stat};

use crate::records::Record;

/// An item of a menu or of the toolbar, with what choosing it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    /// What players are shown.
    pub item: MenuItem,
    /// What it does.
    pub effect: Effect,
}

/// What a command does to the piece or the deck whose menu it is in, or to the table.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Runs the module's action of the item's id. It is offered for pieces of these counters, or
    /// with none on the toolbar.
    Action(Vec<Id>),
    /// Ends the phase, or says that the seat is ready for that.
    EndPhase,
    /// Says that the seat is not ready after all.
    NotReady,
    /// Does these in order, and logs that line with its names filled in.
    Sequence(Vec<Effect>, Option<String>),
    /// In a sequence, the built-in command of that id, if the piece has it just then.
    BuiltIn(String),
    /// Changes one of the piece's values.
    Change(Property, Adjustment),
    /// Lays these values over the piece's record, and logs its name with that verb.
    Set(Box<Record>, &'static str),
    /// Turns up the face that is that many further on.
    Flip(i32),
    /// Turns the piece that many steps clockwise.
    Rotate(i32),
    /// Turns it to the angle that was typed.
    TypedAngle,
    /// Gives it the label that was typed.
    TypedLabel,
    /// Gives that stat the value that was typed.
    TypedStat(Id),
    /// Conceals it, or reveals it.
    Conceal(bool),
    /// Makes it invisible, or visible.
    Hide(bool),
    /// Lets that seat see it.
    Show(Id),
    /// Puts it there.
    Place(Position),
    /// Puts it there, and notes where it came from.
    Send(Position),
    /// Puts it back there, and forgets that.
    Recall(Position),
    /// Puts a new piece there.
    Create(Box<Record>, Position),
    /// Replaces it with a piece of that counter.
    Replace(Id),
    /// Puts a copy on it.
    Clone,
    /// Removes it.
    Delete,
    /// Draws a card to that hand.
    Draw(Position),
    /// Deals as many cards as were typed to every hand.
    Deal,
    /// Shuffles the deck.
    Shuffle,
    /// Shuffles its discards back in.
    Reshuffle,
    /// Rolls that many of a die.
    Roll(Id, usize),
    /// Clears the moved marks of the seat's pieces.
    ClearMoves,
}

/// A value of a piece that a command can change.
#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    /// The side that is up, from 1.
    Face,
    /// The steps that it is turned clockwise, from 0.
    Facing,
    /// Whether it is marked as moved. Clearing that clears its trail.
    Moved,
    /// The level of that overlay.
    Overlay(Id),
    /// That stat.
    Stat(Id),
}

/// How a value changes.
#[derive(Clone, Debug, PartialEq)]
pub enum Adjustment {
    /// To this.
    To(Stat),
    /// By this much. Past an end it stops, or with `true` goes on from the other.
    By(f64, bool),
    /// To any of its values, by chance.
    Random,
}
