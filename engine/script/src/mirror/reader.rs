//! Reading a script's values as the plain data of a state.

use counterpoint_base::{Id, Problem};
use counterpoint_game::records::Datum;
use counterpoint_protocol::Stat;
use mlua::{Table, Value};

use crate::values::{Handle, show};

const MAX_DEPTH: usize = 16;
/// Each byte of text counts as a sixteenth of a value.
pub(super) const MAX_VALUES: usize = 200_000;

/// A key of a table in a state. A table's entries are kept in this order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum StateKey {
    Piece(Id),
    Flag(bool),
    /// The bits of the number, made to sort as numbers do.
    Number(i64),
    Text(Id),
}

impl StateKey {
    /// The key that a datum is, unless it is a table or nil.
    pub fn of(datum: &Datum) -> Option<Self> {
        Some(match datum {
            Datum::Piece(id) => Self::Piece(id.clone()),
            Datum::Plain(Stat::Flag(flag)) => Self::Flag(*flag),
            Datum::Plain(Stat::Number(number)) => Self::Number(sortable(number.to_bits() as i64)),
            Datum::Plain(Stat::Text(text)) => Self::Text(text.clone()),
            Datum::Nil | Datum::Map(_) | Datum::Pairs(_) => return None,
        })
    }

    pub fn text(&self) -> Option<&Id> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn datum(&self) -> Datum {
        match self {
            Self::Piece(id) => Datum::Piece(id.clone()),
            Self::Flag(flag) => Datum::Plain(Stat::Flag(*flag)),
            Self::Number(bits) => {
                Datum::Plain(Stat::Number(f64::from_bits(sortable(*bits) as u64)))
            }
            Self::Text(text) => Datum::Plain(Stat::Text(text.clone())),
        }
    }
}

/// Turns the order of negative numbers round, which is its own inverse.
fn sortable(bits: i64) -> i64 {
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// The entries of a table; none of anything else.
pub(super) fn entries(table: &Datum) -> Vec<(StateKey, &Datum)> {
    match table {
        Datum::Map(map) => {
            map.iter().map(|(key, value)| (StateKey::Text(key.clone()), value)).collect()
        }
        Datum::Pairs(pairs) => {
            pairs.iter().filter_map(|(key, value)| Some((StateKey::of(key)?, value))).collect()
        }
        _ => Vec::new(),
    }
}

/// The value of a table under one key.
pub(super) fn entry<'a>(table: &'a Datum, key: &StateKey) -> Option<&'a Datum> {
    match table {
        Datum::Map(map) => map.get(key.text()?),
        Datum::Pairs(pairs) => Some(&pairs[position(pairs, key).ok()?].1),
        _ => None,
    }
}

/// Where a key is among pairs, or else where it would be.
fn position(pairs: &[(Datum, Datum)], key: &StateKey) -> Result<usize, usize> {
    pairs.binary_search_by(|(own, _)| StateKey::of(own).as_ref().cmp(&Some(key)))
}

/// A table with some entries changed, or with nil taken out.
pub(super) fn with_entries(table: &Datum, changed: Vec<(StateKey, Datum)>) -> Datum {
    let mut table = table.clone();
    match &mut table {
        Datum::Map(map) if changed.iter().all(|(key, _)| key.text().is_some()) => {
            for (key, value) in changed.iter().filter_map(|(key, value)| Some((key.text()?, value)))
            {
                if *value == Datum::Nil {
                    map.remove(key)
                } else {
                    map.insert(key.clone(), value.clone())
                };
            }
            table
        }
        Datum::Pairs(pairs)
            if changed.iter().all(|it| it.1 != Datum::Nil && position(pairs, &it.0).is_ok()) =>
        {
            for (key, value) in changed {
                if let Ok(n) = position(pairs, &key) {
                    pairs[n].1 = value;
                }
            }
            table
        }
        _ => {
            let is_kept =
                |(key, _): &(StateKey, _)| changed.binary_search_by(|it| it.0.cmp(key)).is_err();
            let kept =
                entries(&table).into_iter().filter(is_kept).map(|(key, it)| (key, it.clone()));
            let mut all = Vec::from_iter(kept);
            all.extend(changed.into_iter().filter(|(_, value)| *value != Datum::Nil));
            table_of(all)
        }
    }
}

/// The table with those entries.
fn table_of(mut entries: Vec<(StateKey, Datum)>) -> Datum {
    entries.sort_by(|a, b| a.0.cmp(&b.0));
    // Text sorts last.
    if entries.first().is_some_and(|(key, _)| !matches!(key, StateKey::Text(_))) {
        return Datum::Pairs(entries.into_iter().map(|(key, it)| (key.datum(), it)).collect());
    }
    let named =
        |(key, value)| if let StateKey::Text(name) = key { Some((name, value)) } else { None };
    Datum::Map(entries.into_iter().filter_map(named).collect())
}

/// How many values a datum counts as.
fn size(datum: &Datum) -> usize {
    1 + match datum {
        Datum::Plain(Stat::Text(text)) => text.len() / 16,
        Datum::Map(map) => map.iter().map(|(key, value)| 1 + key.len() / 16 + size(value)).sum(),
        Datum::Pairs(pairs) => pairs.iter().map(|(key, value)| size(key) + size(value)).sum(),
        _ => 0,
    }
}

/// Reads one state.
pub(super) struct Reader<'a> {
    id: &'a str,
    /// The keys that lead to what is being read.
    pub path: Vec<Value>,
    room: usize,
}

impl<'a> Reader<'a> {
    pub fn new(id: &'a str) -> Self {
        Self { id, path: Vec::new(), room: MAX_VALUES }
    }

    fn refuse(&self, what: &str) -> Problem {
        let path: String = self.path.iter().map(|key| format!("[{}]", show(key))).collect();
        Problem::new(format!("the state \"{}\"{path} {what}", self.id)).with_remedy(
            "a state holds finite numbers, UTF-8 strings, booleans, pieces, and tables of those",
        )
    }

    fn too_large(&self) -> Problem {
        self.refuse(&format!("takes it past {MAX_VALUES} values"))
    }

    /// Refuses a whole state that is too large, of which only what has changed may have been read.
    /// It had at most `before` values, and the same is returned of now.
    pub fn check_size(&self, state: &Datum, before: usize) -> Result<usize, Problem> {
        let most = before + MAX_VALUES - self.room;
        let most = if most > MAX_VALUES { size(state) } else { most };
        if most > MAX_VALUES { Err(self.too_large()) } else { Ok(most) }
    }

    pub fn read(&mut self, value: &Value) -> Result<Datum, Problem> {
        let size = 1 + value.as_string().map_or(0, |text| text.as_bytes().len() / 16);
        self.room = self.room.checked_sub(size).ok_or_else(|| self.too_large())?;
        Ok(match (value, Handle::from_value(value)) {
            (Value::Boolean(flag), _) => Datum::Plain(Stat::Flag(*flag)),
            (Value::Integer(number), _) => Datum::Plain(Stat::Number(*number as f64)),
            (Value::Number(number), _) if number.is_finite() => {
                Datum::Plain(Stat::Number(number + 0.0))
            }
            (Value::String(text), _) if text.to_str().is_ok() => {
                Datum::Plain(Stat::Text(text.to_string_lossy().into()))
            }
            (_, Some(Handle::Piece(id))) => Datum::Piece(id),
            (Value::Table(_), _) if self.path.len() >= MAX_DEPTH => {
                return Err(self.refuse("is nested too deeply, or holds itself"));
            }
            (Value::Table(table), _) => self.table(table)?,
            (other, _) => return Err(self.refuse(&format!("cannot hold {}", show(other)))),
        })
    }

    pub fn key(&mut self, key: &Value) -> Result<StateKey, Problem> {
        let datum = if key.is_table() { Datum::Nil } else { self.read(key)? };
        StateKey::of(&datum).ok_or_else(|| self.refuse("cannot have a table as a key"))
    }

    fn table(&mut self, table: &Table) -> Result<Datum, Problem> {
        let mut entries = Vec::new();
        for (key, value) in table.pairs::<Value, Value>().flatten() {
            let name = self.key(&key)?;
            self.path.push(key);
            entries.push((name, self.read(&value)?));
            self.path.pop();
        }
        Ok(table_of(entries))
    }
}
