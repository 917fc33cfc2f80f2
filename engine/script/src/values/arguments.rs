//! Reading scripts' values, with errors that say which value and what was wanted.

use std::ops::RangeInclusive;

use counterpoint_base::{Color, Id, Problem, spelling};
use counterpoint_board::geometry::{Height, MAX_COORDINATE, Point, Projection, Size};
use counterpoint_board::sight::Point3;
use counterpoint_protocol::Stat;
use mlua::{Function, IntoLua, Lua, Table, Value};
use smallvec::SmallVec;
use smol_str::SmolStr;

use super::handle::Handle;
use crate::sandbox::{Checked, Sandbox};

pub(super) const MAX_NAME_BYTES: usize = 200;
const MAX_TEXT_BYTES: usize = 2_000;
const MAX_ITEMS: usize = 1_000_000;

pub(crate) const PLACE_KEYS: &[&str] = &[
    "x", "y", "z", "snap", "board", "area", "label", "col", "row", "grazed", "cost", "deck", "hand",
];

/// A value as a message quotes it.
pub(crate) fn show(value: &Value) -> String {
    match value {
        Value::Nil => "nil".into(),
        Value::Boolean(flag) => flag.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => format!("{number:?}"),
        Value::String(text) => format!("{:?}", spelling::brief(&text.to_string_lossy())),
        other => Handle::from_value(other)
            .map_or_else(|| format!("a {}", other.type_name()), |handle| handle.to_string()),
    }
}

/// An argument, or a part of one. Tables are read raw, so that reading runs no script.
pub(crate) struct Arg {
    pub value: Value,
    name: SmolStr,
}

impl Arg {
    pub fn new(value: Value, name: impl AsRef<str>) -> Self {
        Self { value, name: SmolStr::new(name) }
    }

    /// An argument that was not given.
    pub fn nothing() -> Self {
        Self::new(Value::Nil, "")
    }

    /// The problem of this not being what is `wanted`.
    pub fn mismatch(&self, wanted: &str) -> Problem {
        let name = &self.name;
        let cause = match &self.value {
            Value::Nil => format!("{name} is missing"),
            other => format!("{name} cannot be {}", show(other)),
        };
        Problem::new(cause).with_remedy(format!("give {wanted}"))
    }

    /// Reads the value with `read`, unless it is nil.
    pub fn optional<T>(&self, read: impl FnOnce(&Self) -> Checked<T>) -> Checked<Option<T>> {
        (!self.value.is_nil()).then(|| read(self)).transpose()
    }

    pub fn flag(&self) -> Checked<bool> {
        self.value.as_boolean().ok_or_else(|| self.mismatch("true or false"))
    }

    pub fn function(&self) -> Checked<Function> {
        self.value.as_function().cloned().ok_or_else(|| self.mismatch("a function"))
    }

    /// Any number, NaN included.
    pub fn float(&self) -> Checked<f64> {
        match self.value {
            Value::Integer(number) => Ok(number as f64),
            Value::Number(number) => Ok(number),
            _ => Err(self.mismatch("a number")),
        }
    }

    pub fn number(&self, range: RangeInclusive<f64>) -> Checked<f64> {
        let wanted =
            || self.mismatch(&format!("a number from {} to {}", range.start(), range.end()));
        self.float().ok().filter(|number| range.contains(number)).ok_or_else(wanted)
    }

    pub fn whole(&self, range: RangeInclusive<i32>) -> Checked<i32> {
        let wanted =
            || self.mismatch(&format!("a whole number from {} to {}", range.start(), range.end()));
        let whole = self.float().ok().filter(|&number| f64::from(number as i32) == number);
        whole.map(|number| number as i32).filter(|number| range.contains(number)).ok_or_else(wanted)
    }

    pub fn coordinate(&self) -> Checked<f64> {
        self.number(-MAX_COORDINATE..=MAX_COORDINATE)
    }

    pub fn height(&self) -> Checked<Height> {
        self.number(0.0..=Height::MAX_UNITS).map(Height::rounded)
    }

    /// The number that a string such as `"37,6"` spells; any other value as it is.
    #[must_use]
    pub fn spelled_number(self) -> Self {
        let spelled =
            self.text().ok().and_then(|text| text.trim().replacen(',', ".", 1).parse().ok());
        Self { value: spelled.map_or(self.value, Value::Number), name: self.name }
    }

    /// A string of any length.
    pub fn bytes(&self) -> Checked<Vec<u8>> {
        self.value
            .as_string()
            .map(|text| text.as_bytes().to_vec())
            .ok_or_else(|| self.mismatch("a string"))
    }

    pub fn text(&self) -> Checked<String> {
        self.string(0..=MAX_TEXT_BYTES)
    }

    /// Text that is only read by players, and so may be much longer.
    pub fn long_text(&self) -> Checked<String> {
        self.string(0..=counterpoint_game::MAX_TEXT_BYTES)
    }

    /// An id, a label or a title.
    pub fn name(&self) -> Checked<String> {
        self.string(1..=MAX_NAME_BYTES)
    }

    pub fn id(&self) -> Checked<Id> {
        self.converted(1..=MAX_NAME_BYTES, |text| text.into())
    }

    /// A part of a name, which may be empty.
    pub fn affix(&self) -> Checked<String> {
        self.string(0..=MAX_NAME_BYTES / 4)
    }

    pub fn string(&self, bytes: RangeInclusive<usize>) -> Checked<String> {
        self.converted(bytes, str::to_owned)
    }

    fn converted<T>(&self, bytes: RangeInclusive<usize>, convert: fn(&str) -> T) -> Checked<T> {
        let text = self.value.as_string().ok_or_else(|| self.mismatch("a string, in quotes"))?;
        let wanted =
            || self.mismatch(&format!("a string of {} to {} bytes", bytes.start(), bytes.end()));
        let text = text.as_bytes();
        let fits = bytes.contains(&text.len());
        fits.then(|| convert(&String::from_utf8_lossy(&text))).ok_or_else(wanted)
    }

    /// Text, or a number as text.
    pub fn wording(&self) -> Checked<String> {
        self.float().map(|number| number.to_string()).or_else(|_| self.text())
    }

    pub fn stat(&self) -> Checked<Stat> {
        match (&self.value, self.float()) {
            (Value::Boolean(flag), _) => Ok(Stat::Flag(*flag)),
            (Value::String(_), _) => Ok(Stat::Text(self.text()?.into())),
            (_, Ok(number)) if number.is_finite() => Ok(Stat::Number(number + 0.0)),
            _ => Err(self.mismatch("a finite number, a string, true or false")),
        }
    }

    pub fn color(&self) -> Checked<Color> {
        self.text().map_err(|_| self.mismatch("a color such as \"#c03030\""))?.parse()
    }

    /// The meaning of whichever of the words this is.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Checked<T> {
        let words = || choices.iter().map(|(word, _)| *word);
        let word = self.text().map_err(|_| {
            self.mismatch(&format!("one of \"{}\"", words().collect::<Vec<_>>().join("\", \"")))
        })?;
        let found = choices.iter().find(|(choice, _)| *choice == word);
        found
            .map(|(_, meaning)| *meaning)
            .ok_or_else(|| spelling::unknown(&self.name, &word, words()))
    }

    fn table(&self, wanted: &str) -> Checked<&Table> {
        self.value.as_table().ok_or_else(|| self.mismatch(wanted))
    }

    /// The items of a list, each read with `read`.
    pub fn list<T>(&self, mut read: impl FnMut(&Self) -> Checked<T>) -> Checked<Vec<T>> {
        let table = self.table("a list, in braces")?;
        let length = table.raw_len();
        charge(table, length)?;
        if length > MAX_ITEMS || table.pairs::<Value, Value>().take(length + 1).count() != length {
            return Err(Problem::new(format!("{} is not a plain list", self.name)).with_remedy(
                format!("write {{ a, b, c }}, with no keys or gaps, and {MAX_ITEMS} items at most"),
            ));
        }
        (1..=length)
            .map(|n| {
                read(&Self::new(
                    table.raw_get(n).unwrap_or(Value::Nil),
                    format!("{}[{n}]", self.name),
                ))
            })
            .collect()
    }

    /// A list, or a single item that is not a table.
    pub fn one_or_more<T>(&self, mut read: impl FnMut(&Self) -> Checked<T>) -> Checked<Vec<T>> {
        if self.value.is_table() { self.list(read) } else { Ok(vec![read(self)?]) }
    }

    /// A list of exactly `N` numbers, whose form is `form`.
    pub fn numbers<const N: usize>(
        &self,
        form: &str,
        range: RangeInclusive<f64>,
    ) -> Checked<[f64; N]> {
        let wrong = || {
            Problem::new(format!("{} is not a list of {N} numbers", self.name))
                .with_remedy(format!("write {form}"))
        };
        self.value.as_table().filter(|table| table.raw_len() == N).ok_or_else(wrong)?;
        self.list(|item| item.number(range.clone()))?.try_into().map_err(|_| wrong())
    }

    /// The same for whole numbers.
    pub fn wholes<const N: usize>(
        &self,
        form: &str,
        range: RangeInclusive<i32>,
    ) -> Checked<[i32; N]> {
        let numbers = self.numbers(form, (*range.start()).into()..=(*range.end()).into())?;
        self.list(|item| item.whole(range.clone()))?;
        Ok(numbers.map(|number| number as i32))
    }

    /// The name of a view, or a shear.
    pub fn view(&self) -> Checked<Projection> {
        match self.value {
            Value::Table(_) => Projection::shear(
                self.numbers("{ xx, xy, yx, yy }", -MAX_COORDINATE..=MAX_COORDINATE)?,
            ),
            _ => Projection::named(&self.name()?),
        }
    }

    pub fn size(&self, largest: f64) -> Checked<Size> {
        self.numbers("{ width, height }", 1.0..=largest).map(Size::from)
    }

    /// The entries of a table whose keys are names, in order of name.
    pub fn entries(&self) -> Checked<Vec<(String, Self)>> {
        let pairs = self.table("a table, in braces")?.pairs::<Value, Value>().flatten();
        charge(self.table("")?, self.table("")?.pairs::<Value, Value>().count())?;
        let entry = |(key, value)| {
            let key = Self::new(key, format!("a key of {}", self.name)).name()?;
            Ok((key.clone(), Self::new(value, key)))
        };
        let mut entries = pairs.map(entry).collect::<Checked<Vec<_>>>()?;
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    /// A table that may have only these keys. Nil counts as an empty one.
    pub fn options(&self, keys: &[&str]) -> Checked<Options> {
        self.options_after(0, keys)
    }

    fn options_after(&self, positional: i64, keys: &[&str]) -> Checked<Options> {
        let (mut given, mut others) = (SmallVec::new(), Vec::new());
        if self.value.is_nil() {
            return Ok(Options(given));
        }
        let table = self.table("a table, in braces")?;
        // This is quicker than `pairs`, and reading plain values cannot fail.
        let _ = table.for_each(|key: Value, value: Value| {
            let known = key.as_string().and_then(|key| {
                let bytes = key.as_bytes();
                keys.iter().find(|own| own.as_bytes() == &*bytes)
            });
            match known {
                Some(key) => given.push(Self::new(value, key)),
                None => others.push(key),
            }
            Ok(())
        });
        for key in others {
            match key {
                Value::Integer(n) if (1..=positional).contains(&n) => {}
                Value::String(key) => {
                    let key = key.to_string_lossy();
                    let fault = spelling::unknown("key", &key, keys.iter().copied());
                    let lua = table.weak_lua().upgrade();
                    let sandbox = Sandbox::of(&lua);
                    sandbox.faults.pass_over(fault, sandbox.scripts.running_line(&lua))?;
                }
                _ => {
                    return Err(Problem::new(format!("{} holds a value with no key", self.name))
                        .with_remedy(format!(
                            "write key = value, with one of: {}",
                            keys.join(", ")
                        )));
                }
            }
        }
        Ok(Options(given))
    }

    /// `{ x, y }` or `{ x = , y = }`, in a table that may have only `keys`.
    pub fn point_among(&self, keys: &[&str]) -> Checked<(Option<Point>, Options)> {
        let table = self.table("a point such as { 120, 80 }")?;
        let options = self.options_after(2, keys)?;
        let (x, y) = (self.part(table, &options, "x", 1), self.part(table, &options, "y", 2));
        let given = !(x.value.is_nil() && y.value.is_nil());
        Ok((if given { Some(Point::new(x.coordinate()?, y.coordinate()?)) } else { None }, options))
    }

    /// `{ x, y, z }`, with or without names. A `z` that is left out is 0.
    pub fn point3(&self) -> Checked<Point3> {
        let table = self.table("a point such as { 120, 80 }")?;
        let options = self.options_after(3, PLACE_KEYS)?;
        let (x, y, z) = (
            self.part(table, &options, "x", 1),
            self.part(table, &options, "y", 2),
            self.part(table, &options, "z", 3),
        );
        Ok(Point3::new(
            x.coordinate()?,
            y.coordinate()?,
            z.optional(Self::coordinate)?.unwrap_or(0.0),
        ))
    }

    /// A coordinate of a point: under its `key`, or else at the position `n`.
    fn part(&self, table: &Table, options: &Options, key: &str, n: i32) -> Self {
        let named = options.find(key).map(|arg| arg.value.clone());
        let value = named.unwrap_or_else(|| table.raw_get(n).unwrap_or(Value::Nil));
        Self::new(value, ["the ", key, " of ", &self.name].concat())
    }

    /// A point, or a place for its point.
    pub fn point(&self) -> Checked<Point> {
        self.point_among(PLACE_KEYS)?.0.ok_or_else(|| self.mismatch("a point such as { 120, 80 }"))
    }
}

fn charge(table: &Table, items: usize) -> Checked<()> {
    Sandbox::of(&table.weak_lua().upgrade()).budget.charge(items)
}

/// The entries of a table whose keys have been checked. Most keys that are asked for are absent,
/// and asking Luau for each would be most of the cost of a declaration.
pub(crate) struct Options(SmallVec<[Arg; 4]>);

impl Options {
    fn find(&self, key: &str) -> Option<&Arg> {
        self.0.iter().find(|arg| arg.name == key)
    }

    pub fn get(&self, key: &str) -> Arg {
        Arg::new(self.find(key).map_or(Value::Nil, |arg| arg.value.clone()), key)
    }

    /// The value of `key` as `read` reads it, even if it is not given.
    pub fn require<T>(&self, key: &str, read: impl FnOnce(&Arg) -> Checked<T>) -> Checked<T> {
        match self.find(key) {
            Some(arg) => read(arg),
            None => read(&Arg::new(Value::Nil, key)),
        }
    }

    /// Whether `key` is given.
    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    /// Whether `key` is given as true.
    pub fn is_set(&self, key: &str) -> Checked<bool> {
        Ok(self.read(key, Arg::flag)? == Some(true))
    }

    /// The value of `key` as `read` reads it, if it is given.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&Arg) -> Checked<T>) -> Checked<Option<T>> {
        self.find(key).map(read).transpose()
    }
}

impl Arg {
    /// The id of a `noun`, given as its handle or as the id itself.
    pub fn reference(&self, noun: &str) -> Result<Id, Problem> {
        let held = Handle::from_value(&self.value).filter(|handle| handle.noun() == noun);
        let id = held.and_then(|handle| handle.id().cloned()).or_else(|| self.id().ok());
        id.ok_or_else(|| self.mismatch(&format!("the {noun}, or its id")))
    }
}

pub(crate) fn stat_value(lua: &Lua, stat: &Stat) -> mlua::Result<Value> {
    match stat {
        Stat::Flag(flag) => flag.into_lua(lua),
        Stat::Number(number) => number.into_lua(lua),
        Stat::Text(text) => (**text).into_lua(lua),
    }
}
