//! Decks, bags and hands.

use std::collections::HashMap;

use counterpoint_base::{Id, Problem};
use counterpoint_board::boards::{GridPlan, Position, Role};
use counterpoint_board::geometry::{Point, Size};
use counterpoint_board::grid::{CustomGrid, CustomPoint};
use counterpoint_game::Game;
use counterpoint_game::definitions::{Deck, Definitions};
use counterpoint_game::records::Record;
use counterpoint_protocol::{Look, MenuItem};
use mlua::{IntoLua, Lua, MultiValue, Value};

use super::counter::PIECE;
use super::{faces, traits};
use crate::api::arguments;
use crate::api::boards::board;
use crate::api::rules::hooks;
use crate::calls::{self, Binding, Call, Context, FieldReader, ID, position_table};
use crate::declarations::{Noun, Round};
use crate::sandbox::Result;
use crate::values::{Arg, Handle, Where};

const DECK: Noun = Noun("deck", 1_000);

pub(crate) const GLOBALS: &[Binding] = &[
    ("deck", |call| declare_deck(call, false)),
    ("bag", |call| declare_deck(call, true)),
    ("hand", declare_hand),
];
pub(crate) const GAME_METHODS: &[Binding] = &[("deck", find_deck), ("hand", find_hand)];
pub(crate) const DECK_METHODS: &[Binding] = &[
    ("shuffle", |call| {
        deck(call).and_then(|id| call.answer(call.context.change(|game| game.shuffle(&id))?))
    }),
    ("reshuffle", |call| {
        deck(call).and_then(|id| call.answer(call.context.change(|game| game.reshuffle(&id))?))
    }),
    ("deal", |call| {
        call.answer(deal(
            call,
            call.arg(1, "the number of cards").whole(0..=i32::MAX)? as usize,
            2,
        )?)
    }),
    ("draw", |call| call.answer(deal(call, 1, 1)?.pop())),
];
pub(crate) const PILE_METHODS: &[Binding] =
    &[("cards", |call| call.answer(cards(&call.context, &call.receiver(Some)?)?))];
pub(crate) const FIELDS: &[FieldReader] = &[
    ID,
    ("count", |lua, handle| field(lua, handle, |game, pile| game.pile(pile).len())),
    ("top", |lua, handle| {
        field(lua, handle, |game, pile| game.pile(pile).next_back().cloned().map(Handle::Piece))
    }),
    ("place", |lua, handle| {
        Ok(Value::Table(position_table(
            lua,
            &Context::of(lua),
            &position(&Context::of(lua), handle)?,
        )?))
    }),
];

/// A counter, or `{ counter, count }`.
fn card(arg: &Arg) -> std::result::Result<(Id, i32), Problem> {
    let Some(pair) = arg.value.as_table() else { return Ok((arg.reference("counter")?, 1)) };
    let part = |n: i32, name: &str| {
        Arg::new(
            pair.raw_get(n).unwrap_or(Value::Nil),
            format!("the {name} of a card written {{ counter, count }}"),
        )
    };
    Ok((part(1, "counter").reference("counter")?, part(2, "count").whole(0..=10_000)?))
}

fn declare_deck(call: &Call<'_>, bag: bool) -> Result<MultiValue> {
    let id = call.arg(0, "the id").id()?;
    let own: &[&str] = if bag { &["pieces"] } else { &["cards", "shuffle", "faceUp"] };
    let options = call.arg(1, "the options").options(
        &[
            own,
            &["at", "board", "title", "size", "discard", "drawConcealed", "resets", "menu", "was"],
        ]
        .concat(),
    )?;
    let (at, size) =
        (Where::at(&options)?, options.read("size", |size| size.size(faces::MAX_SIDE))?);
    let title = options.read("title", Arg::name)?.unwrap_or_else(|| hooks::capitalized(&id));
    let (face_up, shuffled, draws_concealed) =
        (options.is_set("faceUp")?, options.is_set("shuffle")?, options.is_set("drawConcealed")?);
    let resets = options.read("resets", Arg::flag)?.unwrap_or(true);
    let discard = options.read("discard", |deck| deck.reference("deck"))?;
    let menu = options
        .read("menu", |menu| {
            traits::commands(menu, &[MenuItem::DECK_FAMILIES, MenuItem::PIECE_FAMILIES].concat())
        })?
        .flatten();

    let (mut declarations, line) = (call.context.declare(call.name)?, call.line());
    declarations.claim(DECK, None, &id, line.clone())?;
    declarations.rename(DECK, &id, &options)?;
    let (mut copies, mut cards) = (HashMap::<Id, u32>::new(), Vec::new());
    for (kind, count) in options.read(own[0], |list| list.list(card))?.unwrap_or_default() {
        for _ in 0..count {
            // By kind, so that adding a card to the list leaves the others their ids.
            let piece: Id = format!(
                "{id}:{kind}:{}",
                copies.entry(kind.clone()).and_modify(|n| *n += 1).or_insert(1)
            )
            .into();
            declarations.claim(PIECE, None, &piece, line.clone())?;
            cards.push((piece, kind.clone()));
        }
    }
    let (own_id, first) = (id.clone(), cards.first().map(|(_, kind)| kind.clone()));
    declarations.later(Round::Decks, line.clone(), move |definitions| {
        let position = at.locate(definitions, &definitions.boards[0])?;
        if let Some(other) = definitions.deck_at(&position) {
            return Err(Problem::new(format!(
                "the decks \"{}\" and \"{own_id}\" lie on one place",
                other.id
            ))
            .with_remedy("move one, or add snap = false to its point"));
        }
        let natural = first
            .map(|kind| definitions.counter(&kind).map(|counter| counter.faces[0].size))
            .transpose()?;
        let size = size.or(natural).unwrap_or(Size::zero());
        definitions.decks.push(Deck {
            id: own_id,
            title,
            position,
            size,
            face_up,
            shuffled,
            bag,
            draws_concealed,
            resets,
            discard,
            menu,
        });
        Ok(())
    });
    let own_id = id.clone();
    declarations
        .later(Round::Others, line.clone(), move |definitions| fill(definitions, &own_id, cards));
    let own_id = id.clone();
    declarations.later(Round::Last, line, move |definitions| {
        size_if_unsized(definitions, &own_id);
        Ok(())
    });
    call.answer(Handle::Deck(id))
}

/// One that lists no cards is the size of the first piece that starts in it, or else of the deck that
/// discards to it, or else of any other.
fn size_if_unsized(definitions: &mut Definitions, id: &Id) {
    if definitions.deck(id).is_ok_and(|deck| !deck.size.is_empty()) {
        return;
    }
    let cards = definitions.setup.pieces.values().filter(|card| card.home.as_ref() == Some(id));
    let first = cards.min_by_key(|card| card.serial).and_then(|card| card.kind.as_ref());
    let sized = || definitions.decks.iter().filter(|other| !other.size.is_empty());
    let other = sized().find(|other| other.discard.as_ref() == Some(id)).or(sized().next());
    let size = (first.map(|kind| definitions.counters[kind].faces[0].size))
        .or(other.map(|other| other.size))
        .unwrap_or(Look::DEFAULT_SIZE);
    definitions.decks.iter_mut().filter(|own| own.id == *id).for_each(|own| own.size = size);
}

fn fill(
    definitions: &mut Definitions,
    id: &Id,
    cards: Vec<(Id, Id)>,
) -> std::result::Result<(), Problem> {
    let deck = definitions.deck(id)?.clone();
    deck.discard.iter().try_for_each(|discard| definitions.deck(discard).map(drop))?;
    cards.into_iter().try_for_each(|(piece, kind)| {
        let owner = definitions.counter(&kind)?.owner.as_ref();
        if owner.is_some_and(|seat| definitions.is_empty_seat(seat)) {
            return Ok(());
        }
        calls::set_up(
            definitions,
            piece,
            Record { kind: Some(kind), ..Record::default() },
            &deck.position,
        )
    })
}

/// A hand is a private board of one point, which is shown fanned out under the others.
fn declare_hand(call: &Call<'_>) -> Result<MultiValue> {
    let id = call.arg(0, "the hand's id").id()?;
    let options = call.arg(1, "the hand's options").options(&["seat", "title", "was"])?;
    let seat = options.read("seat", Arg::id)?.unwrap_or_else(|| id.clone());
    let title = options
        .read("title", Arg::name)?
        .unwrap_or_else(|| format!("{}'s hand", hooks::capitalized(&seat)));
    let point = CustomPoint { at: Point::new(0.5, 0.5), label: None, links: Vec::new() };
    let mut declarations = call.context.declare(call.name)?;
    if declarations.definitions.is_empty_seat(&seat) {
        return call.answer(Handle::Hand(id));
    }
    declarations.claim(board::BOARD, None, &id, call.line())?;
    declarations.rename(board::BOARD, &id, &options)?;
    declarations.expect_seat(Some(&seat), call.line());
    let area = &mut declarations.add_board(id.clone(), Role::Hand).1.background;
    (area.grid, area.private, area.title) =
        (GridPlan::Custom(CustomGrid::new(vec![point])?), Some(seat), Some(title));
    call.answer(Handle::Hand(id))
}

fn find_deck(call: &Call<'_>) -> Result<MultiValue> {
    call.on_game()?;
    let handle = Handle::Deck(call.arg(1, "the deck").reference("deck")?);
    position(&call.context, &handle)?;
    call.answer(handle)
}

/// By its id, or by its seat.
fn find_hand(call: &Call<'_>) -> Result<MultiValue> {
    call.on_game()?;
    let name = call.arg(1, "the hand").reference("hand")?;
    call.answer(Handle::Hand(
        call.context.with_game(|game| Ok(game.definitions().hand(&name)?.board.id.clone()))?,
    ))
}

fn deck(call: &Call<'_>) -> Result<Id> {
    Ok(call.receiver(|handle| if let Handle::Deck(id) = handle { Some(id) } else { None })?)
}

fn position(context: &Context, pile: &Handle) -> std::result::Result<Position, Problem> {
    context.with_game(|game| match pile {
        Handle::Deck(id) => Ok(game.definitions().deck(id)?.position.clone()),
        other => game.definitions().hand(other.id().map_or("", |id| id)),
    })
}

fn field<T: IntoLua>(lua: &Lua, pile: &Handle, read: fn(&Game, &Position) -> T) -> Result<Value> {
    let context = Context::of(lua);
    let position = position(&context, pile)?;
    Ok(context.with_game(|game| Ok(read(game, &position)))?.into_lua(lua)?)
}

/// Bottom first.
fn cards(context: &Context, pile: &Handle) -> std::result::Result<Vec<Handle>, Problem> {
    let position = position(context, pile)?;
    context.with_game(|game| Ok(arguments::handles(game.stack(&position))))
}

fn deal(call: &Call<'_>, count: usize, index: usize) -> Result<Vec<Handle>> {
    let id = deck(call)?;
    let home = position(&call.context, &Handle::Deck(id.clone()))?.board;
    let to = Where::read(&call.arg(index, "the place"))?.position(&call.context, &home)?;
    Ok(call
        .context
        .change(|game| game.deal(&id, count, &to))?
        .into_iter()
        .map(Handle::Piece)
        .collect())
}
