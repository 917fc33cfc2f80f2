//! Reading the traits of a counter.

use std::collections::BTreeMap;

use counterpoint_base::{Id, Problem, spelling};
use counterpoint_board::state::Footing;
use counterpoint_game::definitions::{Counter, Seen, StatRule, Surface, Turning};
use counterpoint_protocol::{Look, MenuItem, Shortcut, Stat};
use mlua::Value;

use super::faces::{self, FaceReader, MAX_SIDE};
use super::overlays;
use super::templates::CounterFacts;
use crate::api::arguments::entries;
use crate::api::boards::{STATES, heights};
use crate::api::sight::fog;
use crate::calls::Call;
use crate::declarations::{Allowance, Movement, WALK_KEYS, WalkRules};
use crate::sandbox::Checked;
use crate::values::{Arg, Options};

/// The keys that a counter hands down to those that extend it.
pub(crate) const INHERITED: &[&str] = &[
    "faces",
    "size",
    "back",
    "shaped",
    "upright",
    "owner",
    "stats",
    "overlays",
    "facings",
    "label",
    "masked",
    "invisible",
    "marksMoves",
    "trail",
    "stacks",
    "snaps",
    "fixed",
    "quiet",
    "shows",
    "hides",
    "topOnly",
    "backTurns",
    "carries",
    "footprint",
    "surface",
    "layer",
    "movement",
    "sight",
    "seen",
    "replace",
    "markers",
    "sendTo",
    "deck",
    "commands",
    "menu",
    "keys",
    "palette",
];

/// All of a counter that needs nothing else to be declared, and the stats that it starts with.
pub(super) fn read(
    call: &Call<'_>,
    (id, name): (&Id, &Id),
    options: &Options,
    is_abstract: bool,
) -> Checked<(Counter, BTreeMap<Id, Stat>)> {
    let (mut stats, mut rules) = (BTreeMap::new(), BTreeMap::new());
    for (name, stat) in options.read("stats", entries)?.unwrap_or_default() {
        let (value, rule) = ruled_stat(&name, &stat)?;
        rules.extend(rule.map(|rule| (name.clone(), rule)));
        stats.insert(name, value);
    }
    let facts = CounterFacts { id, name, stats: &stats, rules: &rules };
    let reader = FaceReader {
        call,
        counter: Some(&facts),
        usual: Look::DEFAULT_SIZE,
        size: options.read("size", |size| size.size(MAX_SIDE))?,
        shaped: options.is_set("shaped")?,
        upright: options.is_set("upright")?,
    };
    let (faces, reader) =
        match options.get("faces") {
            _ if is_abstract => (Vec::new(), reader),
            missing if missing.value.is_nil() => return Err(missing.mismatch(
                "faces = { \"front.png\" }, or abstract = true for a counter that is only extended",
            )),
            faces => reader.sides(&faces)?,
        };
    let size = faces.first().map_or(Look::DEFAULT_SIZE, |face| face.size);
    let kinds = |key| {
        Ok::<_, Problem>(
            options
                .read(key, |kinds| kinds.one_or_more(|kind| kind.reference("counter")))?
                .unwrap_or_default(),
        )
    };
    let surface = options.read("surface", |surface| surface.options(heights::SURFACE_KEYS))?;
    let footprint = (surface.as_ref().filter(|surface| !surface.get("footprint").value.is_nil()))
        .unwrap_or(options)
        .read("footprint", |footprint| footprint.wholes("{ columns, rows }", 1..=100))?
        .map(|counts| counts.map(i32::unsigned_abs))
        .filter(|&counts| counts != [1, 1]);
    let overlays = options
        .read("overlays", |list| {
            overlays::read(FaceReader { size: Some(size), ..reader }, list, &stats)
        })?
        .unwrap_or_default();
    let (trail, trail_when) = match options.get("trail") {
        stat @ Arg { value: Value::String(_), .. } => (true, Some(stat.id()?)),
        _ => (options.is_set("trail")?, None),
    };
    if let Some(name) =
        trail_when.as_ref().filter(|name| !matches!(stats.get(*name), Some(Stat::Flag(_))))
    {
        return Err(Problem::new(format!(
            "the trail follows \"{name}\", which is no stat of true or false"
        ))
        .with_remedy("declare that stat, or write trail = true"));
    }
    // Scenery does not vanish from remembered ground.
    let usually_seen = if surface.is_some() && options.is_set("fixed")? {
        Seen::Remembered
    } else {
        Seen::InSight
    };
    let hides = options.read("hides", |names| names.list(Arg::id))?.unwrap_or_default();
    if let Some(name) = hides.iter().find(|name| !is_abstract && !stats.contains_key(*name)) {
        return Err(spelling::unknown("stat", name, stats.keys().map(|name| &**name)));
    }
    let moves_quietly = options.get("quiet").value.as_string().is_some_and(|word| word == "moves");
    let counter = Counter {
        group: match options.get("palette") {
            Arg { value: Value::Boolean(false), .. } => None,
            Arg { value: Value::Nil | Value::Boolean(true), .. } => Some("".into()),
            heading => Some(heading.id()?),
        },
        back: options.read("back", |back| FaceReader { counter: None, ..reader }.one(back))?,
        owner: options.read("owner", Arg::id)?,
        turning: options.read("facings", turning)?.unwrap_or_default(),
        label: options.read("label", |label| faces::label(label, size))?.flatten(),
        masked: options.read("masked", Arg::flag)?,
        invisible: options.read("invisible", Arg::flag)?,
        marks_moves: options.is_set("marksMoves")?,
        trail,
        trail_when,
        loose: options.read("snaps", Arg::flag)? == Some(false),
        solo: options.read("stacks", Arg::flag)? == Some(false)
            || options.is_set("carries")?
            || footprint.is_some()
            || surface.is_some()
            || options.is_set("fixed")?,
        fixed: options.is_set("fixed")?,
        quiet: !moves_quietly && options.is_set("quiet")?,
        moves_quietly,
        carries: options.is_set("carries")?,
        shows: options.read("shows", |names| names.list(Arg::id))?,
        hides,
        top_only: options.is_set("topOnly")?,
        back_turns: options.is_set("backTurns")?,
        layer: options.read("layer", |layer| layer.whole(-1_000..=1_000))?.unwrap_or(0),
        replacements: kinds("replace")?,
        markers: kinds("markers")?,
        deck: options.read("deck", |deck| deck.reference("deck"))?,
        menu: options.read("menu", |menu| commands(menu, MenuItem::PIECE_FAMILIES))?.flatten(),
        keys: options.read("keys", keys)?.unwrap_or_default(),
        sight: options
            .read("sight", |sight| fog::eyesight(sight, (!is_abstract).then_some(&stats)))?
            .flatten(),
        seen: options.read("seen", |word| word.choice(fog::SEEN))?.unwrap_or(usually_seen),
        surface: surface.map(|surface| read_surface(reader, &surface)).transpose()?,
        printed: faces::printed(&faces, &facts),
        faces,
        rules,
        overlays,
        footprint,
        ..Counter::default()
    };
    Ok((counter, stats))
}

fn ruled_stat(name: &str, arg: &Arg) -> Checked<(Stat, Option<StatRule>)> {
    if arg.value.is_function() {
        return Ok((Stat::Text("".into()), Some(StatRule::Computed)));
    }
    if !arg.value.is_table() {
        return Ok((arg.stat()?, None));
    }
    let options = arg.options(&["value", "min", "max", "values", "any"])?;
    if options.is_set("any")? {
        return Ok((options.get("value").stat()?, Some(StatRule::Any)));
    }
    let bound = |key, usual| {
        Ok::<_, Problem>(
            options.read(key, |bound| bound.number(f64::MIN..=f64::MAX))?.unwrap_or(usual),
        )
    };
    let (usual, rule) = match options.read("values", |values| values.list(Arg::stat))? {
        Some(values) => (values.first().cloned(), StatRule::Listed(values)),
        None => (
            Some(Stat::Number(bound("min", 0.0)?)),
            StatRule::Between(bound("min", -1e15)?..=bound("max", 1e15)?),
        ),
    };
    let value = options
        .read("value", Arg::stat)?
        .or(usual)
        .ok_or_else(|| options.get("values").mismatch("at least one value"))?;
    rule.check(name, &value).map(|()| (value, Some(rule)))
}

fn turning(arg: &Arg) -> Checked<Turning> {
    let counted = arg.whole(1..=360).map(|count| {
        if count == 1 { Turning::Never } else { Turning::Facings(count.unsigned_abs()) }
    });
    counted
        .or_else(|_| arg.choice(&[("free", Turning::Free)]))
        .map_err(|_| arg.mismatch("a whole number from 1 to 360, or \"free\""))
}

/// `true` for all commands, `false` for none, or a list.
pub(super) fn commands(arg: &Arg, families: &[&str]) -> Checked<Option<Vec<String>>> {
    match arg.flag() {
        Ok(all) => Ok((!all).then(Vec::new)),
        Err(_) => arg.list(|command| known_command(command.name()?, families)).map(Some),
    }
}

pub(super) fn known_command(id: String, families: &[&str]) -> Checked<String> {
    match MenuItem::family(&id) {
        family if families.contains(&family) => Ok(id),
        family => Err(spelling::unknown("command", family, families.iter().copied())),
    }
}

fn keys(arg: &Arg) -> Checked<BTreeMap<String, Option<Shortcut>>> {
    let key = |arg: &Arg| {
        if arg.value == Value::Boolean(false) { Ok(None) } else { arg.name()?.parse().map(Some) }
    };
    arg.entries()?
        .into_iter()
        .map(|(id, shortcut)| Ok((known_command(id, MenuItem::PIECE_FAMILIES)?, key(&shortcut)?)))
        .collect()
}

/// `false`, or a table with an `allowance` if there is a limit.
pub(super) fn movement(arg: &Arg, stats: Option<&BTreeMap<Id, Stat>>) -> Checked<Option<Movement>> {
    if arg.value == Value::Boolean(false) {
        return Ok(None);
    }
    let options = arg.options(&[&["allowance"], WALK_KEYS].concat())?;
    let given = options.get("allowance");
    let allowance = match &given.value {
        Value::Nil => Allowance::Fixed(f64::INFINITY),
        Value::Function(function) => Allowance::Computed(function.clone()),
        Value::String(_) => match (given.id()?, stats) {
            (name, Some(stats)) if !stats.contains_key(&name) => {
                return Err(spelling::unknown("stat", &name, stats.keys().map(|name| &**name)));
            }
            (name, _) => Allowance::Stat(name),
        },
        _ => Allowance::Fixed(given.number(0.0..=1e9).map_err(|_| {
            given.mismatch("a number from 0 to 1e9, the name of a stat, or a function of the piece")
        })?),
    };
    Ok(Some(Movement { allowance, walk: WalkRules::read(&options)? }))
}

/// From options with [`SURFACE_KEYS`].
pub(super) fn read_surface(faces: FaceReader<'_>, options: &Options) -> Result<Surface, Problem> {
    let faces = FaceReader { shaped: false, upright: false, counter: None, ..faces };
    Ok(Surface {
        height: options.get("height").height()?,
        footing: options
            .read("state", |state| state.choice(&STATES))?
            .unwrap_or(Some(Footing::Open)),
        shown_height: options.read("shownHeight", Arg::height)?,
        sides: options.read("sides", |sides| faces.list(sides))?.unwrap_or_default(),
    })
}
