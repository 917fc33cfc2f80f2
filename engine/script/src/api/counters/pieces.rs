//! Reading and changing the pieces of a game.

use counterpoint_base::{Id, Problem, spelling};
use counterpoint_board::geometry::Height;
use counterpoint_game::Game;
use counterpoint_game::pieces::{Piece, Sight, Viewer};
use mlua::{IntoLua, IntoLuaMulti, Lua, MultiValue, Table, Value};

use super::counter;
use crate::api::arguments::known_kind;
use crate::api::sight::fog;
use crate::calls::{Binding, Call, Context, FieldReader, ID, place_list, position_table};
use crate::referee::Referee;
use crate::sandbox::{Checked, Result};
use crate::values::{Arg, Handle, Where, stat_value};

pub(crate) const GAME_METHODS: &[Binding] = &[("create", create)];
pub(crate) const METHODS: &[Binding] = &[
    ("is", |call| {
        let kind = kind(call, 1)?;
        call.answer(about(call, |game, piece| game.look_by(piece, |it| it.is(&kind)))?)
    }),
    ("perform", perform),
    ("moveTo", move_to),
    ("moveAlong", move_along),
    ("flip", |call| change(call, |game, id| game.flip(id, 1))),
    ("rotate", |call| {
        let steps = call
            .arg(1, "the number of steps")
            .optional(|steps| steps.whole(-1_000_000..=1_000_000))?
            .unwrap_or(1);
        change(call, |game, id| game.rotate(id, steps))
    }),
    ("discard", |call| change(call, Game::discard_card)),
    ("remove", |call| change(call, Game::remove)),
    ("clone", |call| {
        call.context.look(&receiver(call)?.id);
        change(call, |game, id| game.duplicate(id).map(Handle::Piece))
    }),
    ("replace", |call| {
        let kind = kind(call, 1)?;
        change(call, |game, id| game.replace(id, &kind).map(Handle::Piece))
    }),
    ("conceal", |call| change(call, |game, id| game.set_concealed(id, true, None))),
    ("reveal", |call| change(call, |game, id| game.set_concealed(id, false, None))),
    ("showTo", |call| {
        let seat = call.arg(1, "the seat").id()?;
        change(call, |game, id| game.show(id, &game.definitions().seat(&seat)?))
    }),
    ("overlay", overlay),
    ("isSeenBy", |call| {
        let seat = fog::viewer(call, 1)?;
        call.answer(about(call, |_, piece| seat.sight(piece))? > Sight::Absent)
    }),
    ("isKnownTo", |call| {
        let seat = fog::viewer(call, 1)?;
        call.answer(about(call, |_, piece| seat.sight(piece))? == Sight::Known)
    }),
    ("open", |call| change(call, |game, id| game.set_open(id, true))),
    ("close", |call| change(call, |game, id| game.set_open(id, false))),
    ("cells", |call| {
        let piece = receiver(call)?;
        call.answer(place_list(call.lua, &piece.position.board, &piece.cells())?)
    }),
];
pub(crate) const FIELDS: &[FieldReader] = &[
    ("id", |lua, handle| {
        handle.id().inspect(|id| Context::of(lua).look(id));
        (ID.1)(lua, handle)
    }),
    ("kind", |lua, handle| field(lua, handle, |piece| piece.kind.to_string())),
    ("name", |lua, handle| field(lua, handle, |piece| piece.name.to_string())),
    ("owner", |lua, handle| field(lua, handle, |piece| piece.owner.as_deref().map(str::to_owned))),
    ("face", |lua, handle| field(lua, handle, |piece| piece.face + 1)),
    ("faceCount", |lua, handle| field(lua, handle, |piece| piece.counter.faces.len())),
    ("deck", |lua, handle| {
        field(lua, handle, |it| it.home.as_ref().or(it.counter.deck.as_ref()).map(Id::to_string))
    }),
    ("facing", |lua, handle| field(lua, handle, Piece::facing)),
    ("angle", |lua, handle| field(lua, handle, |piece| piece.angle)),
    ("label", |lua, handle| field(lua, handle, |piece| piece.label.as_deref().map(str::to_owned))),
    ("z", |lua, handle| situation(lua, handle, |piece| piece.position.z.units())),
    ("top", |lua, handle| field(lua, handle, |piece| piece.solid().map(|solid| solid.top.units()))),
    ("pin", |lua, handle| field(lua, handle, |piece| piece.pin().map(Height::units))),
    ("isOpen", |lua, handle| field(lua, handle, |piece| piece.traits.open)),
    ("order", |lua, handle| situation(lua, handle, |piece| piece.order() as f64)),
    ("moved", |lua, handle| situation(lua, handle, |piece| piece.moved)),
    ("concealed", |lua, handle| situation(lua, handle, |piece| piece.concealed)),
    ("invisible", |lua, handle| situation(lua, handle, |piece| piece.invisible)),
    ("stats", |lua, handle| situation(lua, handle, |piece| Handle::Stats(piece.id.clone()))),
    ("place", |lua, handle| {
        Ok(Value::Table(position_table(
            lua,
            &Context::of(lua),
            &look_at(lua, handle, |piece| piece.position.clone())?,
        )?))
    }),
    ("removed", |lua, handle| {
        Ok(Value::Boolean(
            Context::of(lua)
                .with_game(|game| Ok(handle.id().and_then(|id| game.piece(id)).is_none()))?,
        ))
    }),
];

/// What `read` makes of the piece that a method was called on.
fn about<T>(call: &Call<'_>, read: impl FnOnce(&Game, &Piece) -> T) -> Checked<T> {
    let id = call.receiver(|it| if let Handle::Piece(id) = it { Some(id) } else { None })?;
    call.context.with_game(|game| Ok(read(game, game.expect_piece(&id)?)))
}

fn look_at<T>(lua: &Lua, handle: &Handle, read: impl FnOnce(&Piece) -> T) -> Checked<T> {
    Context::of(lua).with_game(|game| game.expect_piece(handle.id().map_or("", |id| id)).map(read))
}

/// A value that says nothing of which piece it is.
fn situation<T: IntoLua>(lua: &Lua, handle: &Handle, read: fn(&Piece) -> T) -> Result<Value> {
    Ok(look_at(lua, handle, read)?.into_lua(lua)?)
}

/// A value that may tell a rule which piece it is.
fn telling<T: PartialEq>(lua: &Lua, handle: &Handle, read: fn(&Piece) -> T) -> Checked<T> {
    let id = handle.id().map_or("", |id| id);
    Context::of(lua).with_game(|game| Ok(game.look_by(game.expect_piece(id)?, read)))
}

fn field<T: IntoLua + PartialEq>(
    lua: &Lua,
    handle: &Handle,
    read: fn(&Piece) -> T,
) -> Result<Value> {
    Ok(telling(lua, handle, read)?.into_lua(lua)?)
}

/// A copy of a piece's stats.
pub(crate) fn stat_table(lua: &Lua, handle: &Handle) -> Result<Table> {
    let table = lua.create_table()?;
    telling(lua, handle, |piece| piece.stats.clone())?
        .iter()
        .try_for_each(|(name, stat)| table.raw_set(&**name, stat_value(lua, stat)?))?;
    Ok(table)
}

/// Carries out `handle.name = value`; false if that is nothing that can be assigned.
pub(crate) fn assign(
    context: &Context,
    handle: &Handle,
    name: &str,
    value: Value,
) -> Checked<bool> {
    let arg = Arg::new(value, name);
    let set = |change: &dyn Fn(&mut Game) -> Checked<()>| context.change(change).map(|()| true);
    match (handle, name) {
        (Handle::Stats(id), _) => set(&|game| game.set_stat(id, &name.into(), arg.stat()?)),
        (Handle::Piece(id), "face") => {
            set(&|game| game.set_face(id, arg.whole(1..=i32::MAX)? as usize - 1))
        }
        (Handle::Piece(id), "angle") => set(&|game| game.set_angle(id, arg.coordinate()?)),
        (Handle::Piece(id), "facing") => set(&|game| {
            game.set_angle(
                id,
                f64::from(arg.whole(-1_000_000..=1_000_000)?)
                    * game.expect_piece(id)?.counter.turning.step(),
            )
        }),
        (Handle::Piece(id), "label") => {
            set(&|game| game.set_label(id, &arg.optional(Arg::wording)?.unwrap_or_default()))
        }
        (Handle::Piece(id), "pin") => set(&|game| game.set_pin(id, arg.optional(Arg::height)?)),
        (Handle::Piece(id), "moved") => set(&|game| game.set_moved(id, arg.flag()?)),
        (Handle::Piece(id), "concealed") => set(&|game| game.set_concealed(id, arg.flag()?, None)),
        (Handle::Piece(id), "invisible") => set(&|game| game.set_invisible(id, arg.flag()?, None)),
        (Handle::Piece(id), "owner") => set(&|game| {
            game.set_owner(id, arg.optional(|seat| game.definitions().seat(&seat.name()?))?)
        }),
        (Handle::Game, "turn") => {
            set(&|game| arg.whole(0..=i32::MAX).map(|turn| game.set_turn(turn.unsigned_abs())))
        }
        (Handle::Piece(id), "deck") => set(&|game| game.set_home_deck(id, &arg.reference("deck")?)),
        (Handle::Game, "activeSeat") => set(&|game| {
            game.set_turn_seat(arg.optional(|seat| game.definitions().seat(&seat.name()?))?)
        }),
        (Handle::Game, "nextPhase") => {
            set(&|game| game.set_next_phase(arg.optional(Arg::name)?.as_deref()))
        }
        (Handle::Game, "phase") => set(&|game| game.set_phase(&arg.name()?)),
        _ => Ok(false),
    }
}

/// The counter that an argument names, abstract or not.
fn kind(call: &Call<'_>, index: usize) -> Checked<Id> {
    known_kind(call, &call.arg(index, "the counter"))
}

/// Does an item of the piece's menu, as whoever keeps the piece.
fn perform(call: &Call<'_>) -> Result<MultiValue> {
    let (piece, item) = (receiver(call)?, call.arg(1, "the command").reference("action")?);
    let value = call.arg(2, "the value").optional(Arg::stat)?;
    call.context.may_change()?;
    if call.context.fixture.get().is_some() {
        return Err(Problem::new("only a rule can perform a command")
            .with_remedy("in a fixture, use seat:choose")
            .into());
    }
    call.context.look(&piece.id);
    match Referee::new(call.lua, &call.context)?.perform_item(&piece, &item, value.as_ref())? {
        Ok(()) => call.answer(true),
        Err(refusal) => call.answer((false, refusal.headline())),
    }
}

fn create(call: &Call<'_>) -> Result<MultiValue> {
    call.on_game()?;
    let options = call.arg(3, "the piece's options").options(counter::PIECE_KEYS)?;
    let record = counter::record(&call.arg(1, "the counter"), &options)?;
    let to = Where::read(&call.arg(2, "the place"))?;
    let (z, pin) = (options.read("z", Arg::height)?.or(to.z), options.read("pin", Arg::height)?);
    let at = to.position(&call.context, &call.context.board(None)?)?;
    call.answer(Handle::Piece(call.context.change(|game| {
        let counter =
            game.definitions().counter(record.kind.as_deref().unwrap_or_default())?.clone();
        pin.iter().try_for_each(|_| counter.check_pin())?;
        let id = game.create(record, &at.at_height(z.unwrap_or(counter.drop_height())))?;
        z.iter().try_for_each(|&z| game.hold(&id, z))?;
        pin.iter().try_for_each(|_| game.set_pin(&id, pin))?;
        Ok(id)
    })?))
}

fn receiver(call: &Call<'_>) -> Checked<Piece> {
    look_at(
        call.lua,
        &call.receiver(|handle| matches!(handle, Handle::Piece(_)).then_some(handle))?,
        Piece::clone,
    )
}

fn change<T: IntoLuaMulti>(
    call: &Call<'_>,
    change: impl FnOnce(&mut Game, &Id) -> Checked<T>,
) -> Result<MultiValue> {
    let id = receiver(call)?.id;
    call.answer(call.context.change(|game| change(game, &id))?)
}

fn move_to(call: &Call<'_>) -> Result<MultiValue> {
    walk(call, &[], &Where::read(&call.arg(1, "the place"))?)
}

fn move_along(call: &Call<'_>) -> Result<MultiValue> {
    let arg = call.arg(1, "the steps");
    let steps = arg.list(Where::read)?;
    let (to, via) =
        steps.split_last().ok_or_else(|| arg.mismatch("a list of places, such as a path"))?;
    walk(call, via, to)
}

fn walk(call: &Call<'_>, via: &[Where], to: &Where) -> Result<MultiValue> {
    let piece = receiver(call)?;
    let position = |at: &Where| {
        let found = at.position(&call.context, &piece.position.board)?;
        Ok(found.at_height(at.z.unwrap_or(piece.counter.drop_height())))
    };
    let (via, end) = (via.iter().map(position).collect::<Checked<Vec<_>>>()?, position(to)?);
    change(call, |game, id| {
        let passed =
            via.iter().map(|at| game.landing(&piece, at)).filter(|at| !at.is_with(&piece.position));
        let way: Vec<_> =
            via.first().map(|_| piece.position.clone()).into_iter().chain(passed).collect();
        game.walk(std::slice::from_ref(id), &way, &end, None)?;
        to.z.iter().try_for_each(|&z| game.hold(id, z))
    })
}

/// The level of an overlay, after setting it if one is given.
fn overlay(call: &Call<'_>) -> Result<MultiValue> {
    let name = call.arg(1, "the overlay").name()?;
    let level = call
        .arg(2, "the level")
        .optional(|level| level.flag().map(i32::from).or_else(|_| level.whole(0..=i32::MAX)))?;
    level
        .map(|level| change(call, |game, id| game.set_overlay(id, &name, level as usize)))
        .transpose()?;
    let piece = receiver(call)?;
    call.context.look(&piece.id);
    let found = piece.counter.overlays.iter().find(|overlay| *overlay.id == name);
    call.answer(piece.level(found.ok_or_else(|| {
        spelling::unknown("overlay", &name, piece.counter.overlays.iter().map(|own| &*own.id))
    })?))
}
