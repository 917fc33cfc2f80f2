//! The starting pieces of a row of a counter table.

use counterpoint_base::{Id, Problem};
use counterpoint_board::boards::Position;
use counterpoint_game::definitions::Definitions;
use counterpoint_game::records::Record;
use mlua::Value;

use super::columns::Meaning;
use super::entry::TableRow;
use crate::api::counters::PIECE;
use crate::calls::{self, Call};
use crate::declarations::Round;
use crate::sandbox::Result;
use crate::spreadsheet::fold;
use crate::values::{Arg, Where};

const MAX_COUNT: f64 = 10_000.0;
/// The most zeros that can have stood before a label.
const MAX_ZEROS: usize = 10;

/// Declares the pieces. The first has the counter's id, and the rest `id-2`, `id-3` and so on, so
/// that a change of count leaves saved games their pieces.
pub(super) fn declare(call: &Call<'_>, entry: TableRow<'_>, kind: &Id) -> Result<()> {
    let count = entry.number(&Meaning::Count, 0.0..=MAX_COUNT)?.unwrap_or(1.0);
    if count.fract() != 0.0 {
        return Err(Problem::new(format!("the count cannot be {count}"))
            .with_remedy("give a whole number")
            .into());
    }
    let (source, deck) = (entry.source, entry.text(&Meaning::Deck));
    let is_deck = deck.is_some();
    let Some(label) = entry.text(&Meaning::At).or(deck) else {
        return refuse_lone_deck(call, entry);
    };
    let board = entry.text(&Meaning::Board);
    let written = [("at", Some(&*label)), ("board", board.as_deref())];
    let written = Arg::new(Value::Table(call.lua.create_table_from(written)?), "the row");
    let at = Where::at(&written.options(&["at", "board"])?)?;

    let (mut declarations, line) = (call.context.declare(call.name)?, entry.row.line);
    for id in piece_ids(kind, count as usize) {
        declarations.claim(PIECE, None, &id, Some(source.line(line)))?;
    }
    let (source, kind) = (source.clone(), kind.clone());
    declarations.later(Round::Others, Some(source.line(line)), move |definitions| {
        let mut set_up = || {
            let locate = || match respelled(definitions, board.as_deref(), &label)? {
                Some(position) => Ok(position),
                None => at.locate(definitions, &definitions.boards[0]),
            };
            let position = match deck_named(definitions, &label) {
                Ok(position) if is_deck => position,
                Err(unknown) if is_deck => locate().map_err(|_| unknown)?,
                found => locate().or_else(|unknown: Problem| found.map_err(|_| unknown))?,
            };
            // A deck that was given neither cards nor a size takes that of its first.
            let size = definitions.counter(&kind)?.faces.first().map(|face| face.size);
            let decks = definitions.decks.iter_mut().filter(|deck| deck.size.is_empty());
            decks
                .filter(|deck| deck.position.is_at(&position))
                .for_each(|deck| deck.size = size.unwrap_or_default());
            piece_ids(&kind, count as usize).try_for_each(|id| {
                let record = Record { kind: Some(kind.clone()), ..Record::default() };
                calls::set_up(definitions, id, record, &position)
            })
        };
        set_up().map_err(|problem| source.blame(line, problem))
    });
    Ok(())
}

/// Where the deck is that `written` names. A spreadsheet makes `Stock` of `stock`.
fn deck_named(definitions: &Definitions, written: &str) -> std::result::Result<Position, Problem> {
    let deck = definitions.deck(written).or_else(|unknown| {
        let mut alike = definitions.decks.iter().filter(|deck| fold(&deck.id) == fold(written));
        alike.next().filter(|_| alike.next().is_none()).ok_or(unknown)
    });
    Ok(deck?.position.clone())
}

/// Beside `at`, the column `deck` is a stat. A row that names a deck only there would lose its cards.
fn refuse_lone_deck(call: &Call<'_>, entry: TableRow<'_>) -> Result<()> {
    let Some(deck) = entry.text(&Meaning::Stat("deck".into())) else { return Ok(()) };
    let (source, line) = (entry.source.clone(), entry.row.line);
    call.context.declare(call.name)?.later(Round::Others, None, move |definitions| {
        deck_named(definitions, &deck).map_or(Ok(()), |_| {
            let problem =
                Problem::new(format!("this row names the deck \"{deck}\", but its At is empty"))
                    .with_remedy("in a table that has an At column, write the deck's id there");
            Err(source.blame(line, problem))
        })
    });
    Ok(())
}

fn piece_ids(kind: &Id, count: usize) -> impl Iterator<Item = Id> {
    (1..=count).map(move |n| if n == 1 { kind.clone() } else { format!("{kind}-{n}").into() })
}

/// The place of a label that a spreadsheet has taken for a number, making `305` or `305.0` of
/// `0305`. A label that the board has as it stands is left alone.
fn respelled(
    definitions: &Definitions,
    board: Option<&str>,
    label: &str,
) -> std::result::Result<Option<Position>, Problem> {
    let board = board.map_or(Ok(&definitions.boards[0]), |id| definitions.board(id))?;
    let digits = label.strip_suffix(".0").unwrap_or(label);
    if !digits.bytes().all(|b| b.is_ascii_digit()) || board.find(label, None).is_some() {
        return Ok(None);
    }
    let mut found = (0..=MAX_ZEROS)
        .map(|zeros| "0".repeat(zeros) + digits)
        .filter_map(|label| Some((board.find(&label, None)?, label)));
    match (found.next(), found.next()) {
        (Some((_, one)), Some((_, other))) => {
            Err(Problem::new(format!("the label \"{label}\" could be \"{one}\" or \"{other}\""))
                .with_remedy("format the column as text, and write the label in full"))
        }
        (only, _) => Ok(only.map(|(place, _)| Position::new(board, place))),
    }
}
