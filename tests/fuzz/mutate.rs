//! Spoiling text and JSON in ways that mostly keep their form.

use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::Chance;

/// At and around the ends of the integer types and of the limits.
pub const NUMBERS: &str = "0 1 -1 2 3 7 0.5 -0.0 0.001 1e-9 5e-324 63 64 255 256 359 360 361 999 1000 1001 \
    1024 4096 10000 65535 65536 999999 1000000 -1000000 16777215 16777216 -16777216 134217728 \
    2147483647 -2147483648 2147483648 4294967295 4294967296 9007199254740993 9223372036854775807 \
    -9223372036854775808 18446744073709551615 1e19 1e38 1e308 -1e308";

const WHOLE_ENDS: &str = "0 255 2147483647 -2147483648 4294967295 18446744073709551615";
const REAL_ENDS: &str = "0.0 -1.0 1e15 1e308 -1e308";

/// What has a meaning in one of the formats, or trips code that counts bytes.
const SCRAPS: &[&str] = &[
    "",
    " ",
    "\t",
    "\n",
    "\r",
    "\0",
    "\u{1b}",
    "\u{feff}",
    "\u{202e}",
    "é",
    "ß",
    "İ",
    "语",
    "🎲",
    "e\u{301}",
    "\"",
    "'",
    "\\",
    "\\\\",
    "/",
    "..",
    "../",
    ",",
    ";",
    ":",
    "|",
    "-",
    "+",
    ".",
    "*",
    "#",
    "$",
    "$$",
    "{",
    "}",
    "{}",
    "<",
    ">",
    "<html>",
    "&",
    "&#0;",
    "]]",
    "--",
    "%",
    "=",
    "@",
    "~",
    "null",
    "nil",
    "true",
    "false",
    "NaN",
    "inf",
    "end",
    "x",
    "AAAAAAAAAAAAAAAA",
];

pub fn one_of<'a>(words: &'a str, chance: &mut Chance) -> &'a str {
    words.split(' ').collect::<Vec<_>>().choose(chance).unwrap()
}

pub fn scrap(chance: &mut Chance) -> String {
    let times =
        if chance.random_ratio(1, 8) { *[2, 70, 201, 2001].choose(chance).unwrap() } else { 1 };
    SCRAPS.choose(chance).unwrap().repeat(times)
}

/// One to three edits to the numbers, words and marks of a text.
pub fn text(text: &str, chance: &mut Chance) -> String {
    let letters: Vec<char> = text.chars().collect();
    let runs = letters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric());
    let mut tokens: Vec<String> = runs.map(String::from_iter).chain([String::new()]).collect();
    for _ in 0..chance.random_range(1..=3) {
        let numbers = (0..tokens.len()).filter(|&n| tokens[n].parse::<u64>().is_ok());
        let number = numbers.collect::<Vec<_>>().choose(chance).copied();
        let at = chance.random_range(0..tokens.len());
        let end = chance.random_range(at..tokens.len().min(at + 12));
        match chance.random_range(0..10) {
            0..4 => tokens[number.unwrap_or(at)] = one_of(NUMBERS, chance).into(),
            4 | 5 => tokens[at] = tokens.choose(chance).unwrap().clone(),
            6 => tokens[at] = scrap(chance),
            7 => tokens[at] += &scrap(chance),
            8 => tokens[at..=end].fill(String::new()),
            _ => tokens[at] = tokens[at..=end].concat().repeat(chance.random_range(2..5)),
        }
    }
    tokens.concat()
}

/// A few bytes changed, or the end cut off.
pub fn bytes(bytes: &mut Vec<u8>, from: usize, chance: &mut Chance) {
    for _ in 0..chance.random_range(1..=3) {
        let at = chance.random_range(from..bytes.len());
        let any = chance.random();
        bytes[at] = *[0, 1, 0x7f, 0xff, any].choose(chance).unwrap();
    }
    if chance.random_ratio(1, 10) {
        bytes.truncate(chance.random_range(from..bytes.len()));
    }
}

/// The pointer of every value inside, each with the last two keys on the way to it.
fn inside(value: &Value, pointer: &str, keys: [&str; 2], found: &mut Vec<(String, String)>) {
    let mut enter = |step: String, keys: [&str; 2], child| {
        let pointer = format!("{pointer}/{step}");
        inside(child, &pointer, keys, found);
        found.push((pointer, keys.join("/")));
    };
    match value {
        Value::Array(items) => {
            items.iter().zip(0..).for_each(|(item, n)| enter(format!("{n}"), [keys[1], "[]"], item))
        }
        Value::Object(entries) => entries.iter().for_each(|(key, child)| {
            enter(key.replace('~', "~0").replace('/', "~1"), ["", key], child)
        }),
        _ => {}
    }
}

/// One or two edits, each returned in words. Every key is as likely as another to be hit, however
/// often it occurs. `spare` has values by key, for keys that the document may lack.
pub fn json(document: &mut Value, spare: &Value, chance: &mut Chance) -> String {
    let mut edits = String::new();
    for _ in 0..chance.random_range(1..=2) {
        let mut all = Vec::new();
        inside(document, "", ["", ""], &mut all);
        all.sort_by(|a, b| a.1.cmp(&b.1));
        let roles: Vec<_> = all.chunk_by(|a, b| a.1 == b.1).collect();
        let Some(alike) = roles.choose(chance) else { break };
        let [twin, other] = [*alike, &all[..]]
            .map(|among| document.pointer(&among.choose(chance).unwrap().0).unwrap().clone());
        let pointer = &alike.choose(chance).unwrap().0;
        let value = document.pointer_mut(pointer).unwrap();
        match (&mut *value, chance.random_range(0..20)) {
            (_, 0) => *value = Value::Null,
            (_, 1) => *value = other,
            (_, 2..6) => *value = twin,
            (Value::Bool(flag), _) => *flag ^= true,
            (Value::Number(number), _) => {
                let is_whole = !number.is_f64();
                let fits = |text: &&str| !is_whole || !text.contains(['.', 'e']);
                let pool = if chance.random() {
                    NUMBERS
                } else if is_whole {
                    WHOLE_ENDS
                } else {
                    REAL_ENDS
                };
                let numbers: Vec<_> = pool.split(' ').filter(fits).collect();
                *number = numbers.choose(chance).unwrap().parse().unwrap();
            }
            (Value::String(_), 6..10) if other.is_string() => *value = other,
            (Value::String(own), _) => *own = text(own, chance),
            (Value::Array(items), roll) if !items.is_empty() => {
                let [a, b] = [(); 2].map(|()| chance.random_range(0..items.len()));
                match roll {
                    6..10 => drop(items.remove(a)),
                    10..13 => items.truncate(a),
                    13..16 => items.swap(a, b),
                    _ => items.insert(a, items[b].clone()),
                }
            }
            (Value::Object(entries), 6..12) if !entries.is_empty() => {
                let key =
                    entries.keys().nth(chance.random_range(0..entries.len())).unwrap().clone();
                let removed = entries.remove(&key).unwrap();
                entries.extend(chance.random::<bool>().then(|| (text(&key, chance), removed)));
            }
            (Value::Object(entries), _) => {
                let spare: Vec<_> = spare.as_object().into_iter().flatten().collect();
                let added = spare.choose_multiple(chance, 3);
                entries.extend(added.map(|&(key, value)| (key.clone(), value.clone())));
            }
            _ => *value = json!([other]),
        }
        edits += &format!("{pointer} = {:.300}\n", value.to_string());
    }
    edits
}
