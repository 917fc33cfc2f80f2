//! A place as a script writes it.

use std::sync::Arc;

use counterpoint_base::{Id, Problem};
use counterpoint_board::boards::{Board, Place, Position};
use counterpoint_board::geometry::{Height, MAX_COORDINATE, Point};
use counterpoint_board::grid::Cell;
use counterpoint_game::definitions::Definitions;
use mlua::Table;

use super::arguments::{Arg, MAX_NAME_BYTES, Options, PLACE_KEYS};
use super::handle::Handle;
use crate::sandbox::{Checked, PlainField, read_fields};

/// A label, a point or a place, not yet looked up.
#[derive(Default)]
pub(crate) struct Where {
    pub(crate) board: Option<Id>,
    /// A deck or a hand.
    pub(crate) pile: Option<Handle>,
    area: Option<Id>,
    label: Option<String>,
    cell: Option<Cell>,
    /// The point as it was given.
    pub point: Option<Point>,
    /// The point is not to be snapped.
    pub exact: bool,
    /// The height, if one was given.
    pub z: Option<Height>,
}

impl Where {
    pub fn read(arg: &Arg) -> Result<Self, Problem> {
        if let Some(place) = arg.value.as_table().and_then(Self::of_place) {
            return Ok(place);
        }
        let wrong = || {
            arg.mismatch(
                "a label in quotes such as \"0305\", a point such as { 120, 80 }, or a place",
            )
        };
        if let pile @ Some(Handle::Deck(_) | Handle::Hand(_)) = Handle::from_value(&arg.value) {
            return Ok(Self { pile, ..Self::default() });
        }
        if !arg.value.is_table() {
            return Ok(Self { label: Some(arg.text().map_err(|_| wrong())?), ..Self::default() });
        }
        let (point, options) = arg.point_among(PLACE_KEYS)?;
        let index = |key| options.read(key, |arg| arg.whole(i32::MIN..=i32::MAX));
        let read = Self {
            board: options.read("board", |arg| arg.reference("board"))?,
            area: options.read("area", |arg| arg.reference("area"))?,
            label: options.read("label", Arg::text)?,
            cell: index("col")?.zip(index("row")?).map(|(col, row)| Cell::new(col, row)),
            point,
            pile: None,
            z: options.read("z", Arg::height)?,
            exact: options.read("snap", Arg::flag)? == Some(false),
        };
        if read.point.is_none() && read.label.is_none() && read.cell.is_none() {
            Err(wrong())
        } else {
            Ok(read)
        }
    }

    /// A place such as the engine hands out, or a bare cell, read quickly; `None` for any other table.
    fn of_place(table: &Table) -> Option<Self> {
        let (mut own, [mut x, mut y], [mut col, mut row]) = (Self::default(), [None; 2], [None; 2]);
        let coordinate = |number: f64| (number.abs() <= MAX_COORDINATE).then_some(number);
        let whole = |number: f64| Some(number as i32).filter(|&it| f64::from(it) == number);
        let is_read = read_fields(table, |key, value| {
            let name = |bytes| {
                str::from_utf8(bytes).ok().filter(|it| (1..=MAX_NAME_BYTES).contains(&it.len()))
            };
            match (key, value) {
                (b"x", PlainField::Number(number)) => x = Some(coordinate(number)?),
                (b"y", PlainField::Number(number)) => y = Some(coordinate(number)?),
                (b"z", PlainField::Number(z)) if (0.0..=Height::MAX_UNITS).contains(&z) => {
                    own.z = Some(Height::rounded(z))
                }
                (b"col", PlainField::Number(number)) => col = Some(whole(number)?),
                (b"row", PlainField::Number(number)) => row = Some(whole(number)?),
                (b"board", PlainField::Text(text)) => own.board = Some(name(text)?.into()),
                (b"area", PlainField::Text(text)) => own.area = Some(name(text)?.into()),
                (b"label", PlainField::Text(text)) => own.label = Some(name(text)?.into()),
                (b"snap", PlainField::Flag(snaps)) => own.exact = !snaps,
                (b"grazed" | b"cost" | b"deck" | b"hand", _) => {}
                _ => return None,
            }
            Some(())
        });
        let cell = col.zip(row).map(|(col, row)| Cell::new(col, row));
        let is_named = x.is_some() == y.is_some() && (x.is_some() || cell.is_some());
        (is_read && is_named).then_some(Self { point: x.zip(y).map(Point::from), cell, ..own })
    }

    /// The `at` of a declaration, on its `board`.
    pub fn at(options: &Options) -> Result<Self, Problem> {
        let at = options.require("at", Self::read)?;
        Ok(Self {
            board: options.read("board", |board| board.reference("board"))?.or(at.board),
            ..at
        })
    }

    /// Looks it up among finished definitions. What is no label may be the id of a deck or a hand.
    pub fn locate(
        &self,
        definitions: &Definitions,
        usual: &Arc<Board>,
    ) -> Result<Position, Problem> {
        let deck = |id: &str| definitions.deck(id).map(|deck| deck.position.clone());
        let board = self.board.as_deref().map_or(Ok(usual), |id| definitions.board(id))?.clone();
        match &self.pile {
            Some(Handle::Deck(id)) => deck(id),
            Some(hand) => definitions.hand(hand.id().map_or("", |id| id)),
            None => {
                // A label is slow to look up, so it is not done twice unless the name may be a pile's.
                let is_pile = |name: &&str| {
                    definitions.decks.iter().any(|deck| *deck.id == **name)
                        || definitions.hands().next().is_some()
                };
                let name = self.label.as_deref().filter(|_| self.point.is_none()).filter(is_pile);
                let name = name.filter(|label| board.find(label, None).is_none());
                let pile =
                    name.and_then(|name| deck(name).or_else(|_| definitions.hand(name)).ok());
                pile.map_or_else(|| self.on(&board), Ok)
            }
        }
    }

    pub(crate) fn on(&self, board: &Arc<Board>) -> Result<Position, Problem> {
        Ok(Position::new(board, self.place(board)?).at_height(self.z.unwrap_or_default()))
    }

    fn place(&self, board: &Board) -> Result<Place, Problem> {
        let area = self.area.as_deref().map(|id| board.area(id)).transpose()?;
        let by_cell = || self.cell.and_then(|cell| board.node(area.unwrap_or(0), cell.into()));
        let Some(point) = self.point else {
            return match &self.label {
                Some(label) => board.find(label, area).ok_or_else(|| board.unknown_label(label)),
                None => by_cell().ok_or_else(|| {
                    Problem::new(format!(
                        "\"{}\" has no cell at that col and row",
                        board.areas[area.unwrap_or(0)].id()
                    ))
                    .with_remedy("both count from 0; give area = for an area's grid")
                }),
            };
        };
        if self.exact {
            return Ok(board.exactly(point));
        }
        // A place that is a cell's center stays one, even where pieces land only on edges.
        by_cell().filter(|place| place.at == point).or_else(|| board.snap(point)).ok_or_else(|| {
            let (id, size) = (&board.id, board.size);
            Problem::new(format!(
                "({}, {}) is off board \"{id}\", which is {} x {}",
                point.x, point.y, size.width, size.height
            ))
            .with_remedy("give a point on the board, or add snap = false to keep this one")
        })
    }
}

/// Two places that are meant to be neighbors.
pub(crate) fn pair(arg: &Arg) -> Checked<[Where; 2]> {
    <[Where; 2]>::try_from(arg.list(Where::read)?)
        .map_err(|_| arg.mismatch("two neighbors, such as { \"0305\", \"0306\" }"))
}
