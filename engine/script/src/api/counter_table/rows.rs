//! Declaring a counter for each row of a table.

use std::collections::HashMap;

use counterpoint_base::{Id, ModulePath, Problem, spelling};
use mlua::{IntoLua, Lua, MultiValue, Table, Value};

use super::columns::{self, Meaning, TableColumn};
use super::entry::TableRow;
use super::{placing, sides, source, stats};
use crate::api::counters::{MAX_SIDE, declare_counter, traits};
use crate::calls::{Binding, Call};
use crate::declarations::Round;
use crate::sandbox::Result;
use crate::spreadsheet::{Notation, TableFile, fold};
use crate::values::{Arg, Handle, Options};

pub(crate) const GLOBALS: &[Binding] = &[("counterTable", counter_table)];

/// The options that all rows can share, beside those that a counter can inherit.
const SHARED: &[&str] = &["extends", "abstract", "name"];
/// What spreadsheets call a last row that adds up the others, folded.
const TOTALS: [&str; 5] = ["total", "totals", "total:", "grandtotal", "sum"];

fn counter_table(call: &Call<'_>) -> Result<MultiValue> {
    call.context.declare(call.name)?;
    let path = ModulePath::new(&call.arg(0, "the table's file name").text()?)?;
    let defaults = call
        .arg(1, "the defaults")
        .options(&[traits::INHERITED, SHARED, &["sheet", "was"]].concat())?;
    if defaults.has("was") {
        return Err(Problem::new("the rows of a table cannot all have one former id")
            .with_remedy("remove was; to rename a counter, change its name and keep its id")
            .into());
    }
    let (source, mut sheet) =
        source::open(call, &path, defaults.read("sheet", Arg::name)?.as_deref())?;
    let in_header = |problem| source.blame(sheet.header.line, problem);
    let mut columns = columns::read(&sheet.header).map_err(in_header)?;
    if sheet.rows.is_empty() {
        let problem = Problem::new("the table has no rows below its header");
        return Err(in_header(problem.with_remedy("add a row for each counter")).into());
    }

    let is_stat =
        |column: &&TableColumn| matches!(column.meaning, Meaning::Stat(_)) && !column.is_text;
    let stat_cells = columns
        .iter()
        .filter(is_stat)
        .flat_map(|column| sheet.rows.iter().filter_map(|row| row.get(column.index)));
    // A workbook's numbers are written with a point, whatever its text has.
    let notation = Notation::of(stat_cells.filter(|_| source.sheet.is_none()), sheet.separator);
    columns.iter_mut().for_each(|column| column.settle(&mut sheet.rows, notation));
    let files = &call.context.scripts.files;
    let entry = |row| TableRow { row, columns: &columns, notation, source: &source, files };
    let entries: Vec<_> = sheet.rows.iter().map(entry).collect();
    let ids = identify(call.lua, &source, &entries)?;
    for column in columns.iter().filter(is_stat) {
        stats::check_kinds(&source, &entries, column)?;
    }

    let mut handles = Vec::new();
    for (entry, id) in entries.into_iter().zip(ids) {
        call.context.budget.check(|| call.line()).map_err(|problem| {
            problem.with_remedy("the table is too long: remove rows, or stats that are not used")
        })?;
        let handle = declare_row(call, &source, entry, id, &defaults);
        handles.push(handle.map_err(|fault| source.blame(entry.row.line, fault.0))?);
    }
    call.answer(handles)
}

/// The id of each row.
fn identify(lua: &Lua, source: &TableFile, entries: &[TableRow<'_>]) -> Result<Vec<Id>> {
    let mut lines = HashMap::new();
    let mut identify = |entry: &TableRow<'_>, is_last: bool| -> Result<Id> {
        let refuse = |cause: String, remedy| Err(Problem::new(cause).with_remedy(remedy).into());
        let Some(id) = entry.text(&Meaning::Id).or_else(|| entry.text(&Meaning::Name)) else {
            return refuse(
                "this row has no id and no name".into(),
                "give it one, or start the row with \"# \" if it is not a counter",
            );
        };
        if is_last && TOTALS.contains(&&*fold(&id)) {
            return refuse(
                format!("the last row, \"{id}\", looks like a sum of the others"),
                "start the row with \"# \" to have it left out, or move it up if it is a counter",
            );
        }
        let id = Arg::new(id.into_lua(lua)?, "the id").id()?;
        match lines.insert(id.clone(), entry.row.line) {
            Some(first) => refuse(
                format!(
                    "the counter \"{id}\" is declared twice, first on {}",
                    source.line_name(first)
                ),
                "give each row an id of its own, or use count for several pieces of one counter",
            ),
            None => Ok(id),
        }
    };
    let ids = entries.iter().enumerate().map(|(n, entry)| {
        identify(entry, n + 1 == entries.len())
            .map_err(|fault| source.blame(entry.row.line, fault.0).into())
    });
    ids.collect()
}

fn declare_row(
    call: &Call<'_>,
    source: &TableFile,
    entry: TableRow<'_>,
    id: Id,
    defaults: &Options,
) -> Result<Handle> {
    let options = options(call, entry, defaults)?;
    if let Some(owner) = entry.text(&Meaning::Owner) {
        let owner = seat(&call.context.declare(call.name)?.definitions.seats, &owner);
        options.raw_set("owner", &*owner)?;
        // `declare_counter` checks this too, but would blame the script's line.
        let (source, line) = (source.clone(), entry.row.line);
        call.context.declare(call.name)?.later(Round::Others, None, move |definitions| {
            definitions.seat(&owner).map(drop).map_err(|problem| source.blame(line, problem))
        });
    }
    let options = Arg::new(Value::Table(options), "the row");
    let handle = declare_counter(call, id.clone(), &options)?;
    placing::declare(call, entry, &id)?;
    Ok(handle)
}

/// The one seat that `written` spells but for case and spaces, or else `written` itself.
fn seat(seats: &[Id], written: &str) -> Id {
    let folded = fold(written);
    let mut alike = seats.iter().filter(|seat| fold(seat) == folded);
    match (alike.next(), alike.next()) {
        (Some(seat), None) => seat.clone(),
        _ => written.into(),
    }
}

/// A row over the defaults, as the options of `counter`.
fn options(call: &Call<'_>, entry: TableRow<'_>, defaults: &Options) -> Result<Table> {
    let (lua, options) = (call.lua, call.lua.create_table()?);
    for &key in traits::INHERITED.iter().chain(SHARED) {
        options.raw_set(key, defaults.get(key).value)?;
    }
    for (key, meaning) in [("name", Meaning::Name), ("extends", Meaning::Extends)] {
        entry.text(&meaning).map(|text| options.raw_set(key, text)).transpose()?;
    }
    if let Some((column, group)) = entry.cell(&Meaning::Group) {
        match column.flag(group) {
            Some(is_shown) => options.raw_set("palette", is_shown)?,
            None => options.raw_set("palette", entry.text(&Meaning::Group))?,
        }
    }
    sides::back(lua, entry)?.map(|back| options.raw_set("back", back)).transpose()?;

    let layers = layers(call, &options)?;
    let inherited = |key: &str| {
        let values = layers.iter().map(|layer| {
            Arg::new(layer.raw_get(key).unwrap_or(Value::Nil), key).optional(|arg| {
                arg.value.as_table().cloned().ok_or_else(|| arg.mismatch("a table, in braces"))
            })
        });
        values.filter_map(|value| value.transpose()).collect::<std::result::Result<Vec<_>, _>>()
    };
    size(entry, inherited("size")?.last())?
        .map(|size| options.raw_set("size", size))
        .transpose()?;
    let stats = stats::read(lua, entry, &inherited("stats")?)?;
    options.raw_set("faces", sides::faces(call, entry, inherited("faces")?.last(), &stats)?)?;
    options.raw_set("stats", stats)?;
    // The palette would show every card to every player.
    let is_listed = |layer: &Table| layer.contains_key("palette").unwrap_or(false);
    if entry.cell(&Meaning::Deck).is_some() && !layers.iter().any(is_listed) {
        options.raw_set("palette", false)?;
    }
    Ok(options)
}

/// What the counters that `options` extends hand down, and then the options themselves.
fn layers(call: &Call<'_>, options: &Table) -> Result<Vec<Table>> {
    let parents = Arg::new(options.raw_get("extends")?, "extends")
        .optional(|parents| parents.one_or_more(|parent| parent.reference("counter")))?;
    let heritage = &call.context.rules.borrow().heritage;
    let layers = parents.iter().flatten().map(|id| {
        let known = heritage.keys().map(|id| &**id);
        Ok(heritage.get(id).ok_or_else(|| spelling::unknown("counter", id, known))?.clone())
    });
    layers.chain([Ok(options.clone())]).collect()
}

/// The size that a row gives, if it gives either side of one.
fn size(entry: TableRow<'_>, inherited: Option<&Table>) -> Result<Option<[f64; 2]>> {
    let given = |meaning| entry.number(meaning, 1.0..=MAX_SIDE);
    let usual = |n: i32| inherited.and_then(|size| size.raw_get(n).ok());
    match (given(&Meaning::Width)?, given(&Meaning::Height)?) {
        (None, None) => Ok(None),
        (width, height) => match (width.or_else(|| usual(1)), height.or_else(|| usual(2))) {
            (Some(width), Some(height)) => Ok(Some([width, height])),
            _ => Err(Problem::new("this counter has only one of width and height")
                .with_remedy("give both, or give size in the defaults")
                .into()),
        },
    }
}
