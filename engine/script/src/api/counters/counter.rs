//! Declaring counters, and the pieces that start on the table.

use std::collections::BTreeMap;
use std::sync::Arc;

use counterpoint_base::{Id, Problem, spelling};
use counterpoint_game::definitions::{Definitions, Destination};
use counterpoint_game::records::Record;
use mlua::{Table, Value};

use super::{commands, faces, overlays, traits};
use crate::api::arguments;
use crate::calls::{self, Binding, Call};
use crate::declarations::{Noun, Round};
use crate::sandbox::Result;
use crate::values::{Arg, Handle, Options, Where};

const COUNTER: Noun = Noun("counter", 100_000);
pub(crate) const PIECE: Noun = Noun("piece", 200_000);
/// What can be said of a new piece, in `piece` and in `game:create`.
pub(super) const PIECE_KEYS: &[&str] = &[
    "owner",
    "name",
    "face",
    "stats",
    "label",
    "angle",
    "concealed",
    "invisible",
    "overlays",
    "moved",
    "open",
    "z",
    "pin",
];

pub(crate) const GLOBALS: &[Binding] = &[
    ("counter", |call| {
        call.answer(declare_counter(
            call,
            call.arg(0, "the counter's id").id()?,
            &call.arg(1, "the counter's options"),
        )?)
    }),
    ("piece", |call| {
        call.answer(declare_piece(
            call,
            call.arg(0, "the piece's id").id()?,
            &call.arg(1, "the piece's options"),
        )?)
    }),
];

pub(crate) fn declare_counter(call: &Call<'_>, id: Id, arg: &Arg) -> Result<Handle> {
    let own =
        arg.options(&[traits::INHERITED, &["extends", "abstract", "name", "was"]].concat())?;
    let parents = own
        .read("extends", |parents| parents.one_or_more(|parent| parent.reference("counter")))?
        .unwrap_or_default();
    let heritage = inherit(call, &parents, &own)?;
    let (options, is_abstract) = (
        Arg::new(Value::Table(heritage.clone()), "the counter's options")
            .options(traits::INHERITED)?,
        own.is_set("abstract")?,
    );
    let name = own.read("name", Arg::id)?.unwrap_or_else(|| id.clone());
    let (mut counter, stats) = traits::read(call, (&id, &name), &options, is_abstract)?;
    let movement = options
        .read("movement", |movement| traits::movement(movement, (!is_abstract).then_some(&stats)))?
        .flatten();
    let own_commands = own.read("commands", commands::list)?.unwrap_or_default();
    let destinations = options.read("sendTo", |list| list.list(destination))?.unwrap_or_default();

    let (mut declarations, line) = (call.context.declare(call.name)?, call.line());
    declarations.claim(COUNTER, None, &id, line.clone())?;
    declarations.rename(COUNTER, &id, &own)?;
    let definitions = &mut declarations.definitions;
    counter.name = name;
    let inherited =
        parents.iter().flat_map(|parent| definitions.counters[parent].commands.iter().cloned());
    counter.commands = commands::merged(inherited.chain(own_commands))?;
    if counter.owner.as_ref().is_some_and(|seat| definitions.is_empty_seat(seat)) {
        counter.group = None;
    }
    counter.serial = definitions.counters.len();
    counter.gait = movement.as_ref().map(|movement| movement.walk.gait).unwrap_or_default();
    counter.lineage = parents
        .iter()
        .flat_map(|parent| definitions.counters[parent].lineage.clone())
        .chain([id.clone()])
        .collect();
    counter.lineage.sort();
    counter.lineage.dedup();
    definitions.setup.stats.insert(id.clone(), Arc::new(stats));
    definitions.counters.insert(id.clone(), Arc::new(counter));
    let own_id = id.clone();
    declarations.later(Round::Others, line, move |definitions| {
        complete(definitions, &own_id, destinations)
    });
    let mut rules = call.context.rules.borrow_mut();
    rules.movement.extend(movement.map(|movement| (id.clone(), movement)));
    for (name, stat) in
        options.read("stats", arguments::entries)?.into_iter().flatten().filter(|_| !is_abstract)
    {
        rules
            .computed
            .extend(stat.value.as_function().map(|function| (id.clone(), name, function.clone())));
    }
    rules.heritage.insert(id.clone(), heritage);
    Ok(Handle::Counter(id))
}

/// The traits of the parents, the later over the earlier, and the counter's own over those. Stats
/// and keys are merged name by name. Commands are not among them: see [`commands::merged`].
fn inherit(call: &Call<'_>, parents: &[Id], own: &Options) -> Result<Table> {
    let (merged, rules) = (call.lua.create_table()?, call.context.rules.borrow());
    let unknown =
        |id: &Id| match spelling::unknown("counter", id, rules.heritage.keys().map(|id| &**id)) {
            close if close.remedy().is_some_and(|remedy| remedy.starts_with("did you")) => close,
            other => other.with_remedy("declare a counter before those that extend it"),
        };
    let layers = parents
        .iter()
        .map(|id| rules.heritage.get(id).ok_or_else(|| unknown(id)))
        .collect::<std::result::Result<Vec<_>, _>>()?;
    let lay = |key: &str, value: Value| -> mlua::Result<()> {
        match (key, value) {
            ("stats" | "keys", Value::Table(entries)) => {
                let all = merged
                    .raw_get::<Option<Table>>(key)
                    .ok()
                    .flatten()
                    .map_or_else(|| call.lua.create_table(), Ok)?;
                entries.for_each(|name: Value, item: Value| all.raw_set(name, item))?;
                merged.raw_set(key, all)
            }
            // What a parent keeps secret, a counter that hides more keeps secret too.
            ("hides", Value::Table(names)) => {
                let all = merged.raw_get::<Option<Table>>(key).ok().flatten();
                let all = all.map_or_else(|| call.lua.create_table(), Ok)?;
                names.for_each(|_: Value, name: Value| all.raw_push(name))?;
                merged.raw_set(key, all)
            }
            ("commands", _) | (_, Value::Nil) => Ok(()),
            (_, value) => merged.raw_set(key, value),
        }
    };
    for layer in &layers {
        layer.for_each(|key: String, value| lay(&key, value))?;
    }
    traits::INHERITED.iter().try_for_each(|key| lay(key, own.get(key).value))?;
    if let list @ Arg { value: Value::Table(_), .. } = own.get("overlays") {
        merged.raw_set("overlays", overlays::resolved(call.lua, &list, &layers)?)?;
    }
    Ok(merged)
}

/// A place, or `{ name, at }`.
fn destination(arg: &Arg) -> std::result::Result<(Option<String>, Where), Problem> {
    if arg
        .value
        .as_table()
        .is_none_or(|table| table.raw_get::<Value>("at").is_ok_and(|at| at.is_nil()))
    {
        return Ok((None, Where::read(arg)?));
    }
    let options = arg.options(&["name", "at", "board"])?;
    Ok((options.read("name", Arg::name)?, Where::at(&options)?))
}

/// Looks up what a counter names.
fn complete(
    definitions: &mut Definitions,
    id: &Id,
    destinations: Vec<(Option<String>, Where)>,
) -> std::result::Result<(), Problem> {
    let counter = &definitions.counters[id];
    counter
        .replacements
        .iter()
        .chain(&counter.markers)
        .try_for_each(|kind| definitions.counter(kind).map(drop))?;
    counter.owner.iter().try_for_each(|seat| definitions.check_seat(seat))?;
    let mut sharers = counter.sight.iter().flat_map(|sight| sight.shared.iter().flatten());
    sharers.try_for_each(|seat| definitions.check_seat(seat))?;
    counter.deck.iter().try_for_each(|deck| definitions.deck(deck).map(drop))?;
    for (name, at) in destinations {
        let position = at.locate(definitions, &definitions.boards[0])?;
        let destination =
            Destination { name: name.unwrap_or_else(|| definitions.describe(&position)), position };
        definitions
            .counters
            .entry(id.clone())
            .and_modify(|counter| Arc::make_mut(counter).destinations.push(destination));
    }
    let (counter, stats) = (&definitions.counters[id], &definitions.setup.stats[id]);
    // What an abstract counter's commands name may come from those that extend it.
    let mut commands = counter.commands.iter().filter(|_| !counter.faces.is_empty());
    commands.try_for_each(|command| command.check(counter, stats))
}

/// A new piece of `kind`, as options with [`PIECE_KEYS`] describe it.
pub(super) fn record(kind: &Arg, options: &Options) -> std::result::Result<Record, Problem> {
    Ok(Record {
        kind: Some(kind.reference("counter")?),
        name: options.read("name", Arg::id)?,
        owner: options.read("owner", Arg::id)?,
        face: options
            .read("face", |face| face.whole(1..=faces::MAX_FACES as i32))?
            .map(|face| face as usize - 1),
        stats: options.read("stats", arguments::stats)?.unwrap_or_default(),
        label: options.read("label", Arg::wording)?.map(Into::into),
        angle: options.read("angle", |angle| angle.number(-360.0..=360.0))?,
        concealed: options.read("concealed", Arg::flag)?,
        invisible: options.read("invisible", Arg::flag)?,
        open: options.read("open", Arg::flag)?,
        moved: options.read("moved", Arg::flag)?,
        overlays: options.read("overlays", levels)?.unwrap_or_default(),
        ..Record::default()
    })
}

/// The levels of overlays, by id.
fn levels(arg: &Arg) -> std::result::Result<BTreeMap<Id, usize>, Problem> {
    let level =
        |arg: &Arg| arg.flag().map(i32::from).or_else(|_| arg.whole(0..=faces::MAX_FACES as i32));
    arg.entries()?.into_iter().map(|(id, arg)| Ok((id.into(), level(&arg)? as usize))).collect()
}

pub(super) fn declare_piece(call: &Call<'_>, id: Id, arg: &Arg) -> Result<Handle> {
    let options = arg.options(&[&["kind", "at", "board", "facing", "was"], PIECE_KEYS].concat())?;
    let mut record = options.require("kind", |kind| record(kind, &options))?;
    let at = Where::at(&options)?;
    let (z, pin) = (options.read("z", Arg::height)?.or(at.z), options.read("pin", Arg::height)?);
    let facing = options.read("facing", |facing| facing.whole(-360..=360))?;
    let (mut declarations, line, own_id) =
        (call.context.declare(call.name)?, call.line(), id.clone());
    declarations.claim(PIECE, None, &id, line.clone())?;
    declarations.rename(PIECE, &id, &options)?;
    declarations.later(Round::Others, line, move |definitions| {
        let counter = definitions.counter(record.kind.as_deref().unwrap_or_default())?.clone();
        let (step, owner) =
            (counter.turning.step(), record.owner.as_ref().or(counter.owner.as_ref()));
        if owner.is_some_and(|seat| definitions.is_empty_seat(seat)) {
            return Ok(());
        }
        record.angle = record.angle.or(facing.map(|facing| f64::from(facing) * step));
        let position = at.locate(definitions, &definitions.boards[0])?;
        calls::set_up_as(definitions, &counter, own_id.clone(), record, &position)?;
        calls::raise(definitions, &own_id, z, pin)
    });
    Ok(Handle::Piece(id))
}
