//! How a list or a long text in a state has changed, so that a step keeps only the part that did.

use counterpoint_base::Id;
use counterpoint_protocol::Stat;
use serde::{Deserialize, Serialize};

use super::datum::{Datum, differing};

/// Text of up to this many bytes is kept whole.
const SHORT_TEXT: usize = 64;
/// How many entries are passed over, to find where two tables agree again. A search with no bound
/// would cost by the square of a shuffled list.
const LOOK_AHEAD: usize = 16;

type Pair = (Datum, Datum);

/// What leads from one value to another, and back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Difference {
    /// The two have nothing in common. In a map, `Nil` stands for a missing entry.
    Whole { before: Datum, after: Datum },
    /// A part of a text, from the byte `at`.
    Text { at: usize, before: String, after: String },
    /// The entries of a map that differ.
    Map(Vec<(Id, Difference)>),
    /// Two lists, whose keys follow from the order.
    List(Vec<Run>),
    /// Two other tables.
    Pairs(Vec<Run>),
}

/// What becomes of the next entries of a table. Those after the last run stay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Run {
    /// That many stay.
    Keep(usize),
    /// One changes inside.
    Inside(Difference),
    /// Some give way to others.
    Swap { before: Vec<Pair>, after: Vec<Pair> },
}

impl Difference {
    pub fn between(old: &Datum, new: &Datum) -> Self {
        match (old, new) {
            (Datum::Plain(Stat::Text(old)), Datum::Plain(Stat::Text(new)))
                if old.len() > SHORT_TEXT =>
            {
                text(old, new)
            }
            (Datum::Map(old), Datum::Map(new)) => {
                let between =
                    |(key, [old, new]): (&Id, [&Datum; 2])| (key.clone(), Self::between(old, new));
                Self::Map(differing(old, new).into_iter().map(between).collect())
            }
            (Datum::Pairs(before), Datum::Pairs(after)) if old.is_list() && new.is_list() => {
                Self::List(runs(before, after, true))
            }
            (Datum::Pairs(old), Datum::Pairs(new)) => Self::Pairs(runs(old, new, false)),
            _ => Self::Whole { before: old.clone(), after: new.clone() },
        }
    }

    /// Changes `value`. One that it does not fit, as in a file that has been altered, is changed
    /// as far as it does.
    pub fn apply(&self, value: &mut Datum) {
        match (self, value) {
            (Self::Whole { after, .. }, value) => *value = after.clone(),
            (Self::Text { at, before, after }, Datum::Plain(Stat::Text(text))) => {
                if let Some((start, rest)) = text.split_at_checked(*at)
                    && let Some(end) = rest.strip_prefix(before.as_str())
                {
                    *text = [start, after, end].concat().into();
                }
            }
            (Self::Map(changed), Datum::Map(entries)) => {
                for (key, difference) in changed {
                    let mut value = entries.remove(key).unwrap_or(Datum::Nil);
                    difference.apply(&mut value);
                    if value != Datum::Nil {
                        entries.insert(key.clone(), value);
                    }
                }
            }
            (Self::List(runs), Datum::Pairs(pairs)) => {
                follow(runs, pairs);
                pairs.iter_mut().enumerate().for_each(|(n, (key, _))| *key = Datum::index(n));
            }
            (Self::Pairs(runs), Datum::Pairs(pairs)) => follow(runs, pairs),
            _ => {}
        }
    }

    /// Makes it lead the other way.
    pub fn invert(&mut self) {
        match self {
            Self::Whole { before, after } => std::mem::swap(before, after),
            Self::Text { before, after, .. } => std::mem::swap(before, after),
            Self::Map(changed) => changed.iter_mut().for_each(|(_, inner)| inner.invert()),
            Self::List(runs) | Self::Pairs(runs) => runs.iter_mut().for_each(|run| match run {
                Run::Keep(_) => {}
                Run::Inside(inner) => inner.invert(),
                Run::Swap { before, after } => std::mem::swap(before, after),
            }),
        }
    }

    /// Lends each value and key that it holds.
    pub fn visit(&mut self, visit: &mut impl FnMut(&mut Datum)) {
        match self {
            Self::Whole { before, after } => [before, after].into_iter().for_each(visit),
            Self::Text { .. } => {}
            Self::Map(changed) => changed.iter_mut().for_each(|(_, inner)| inner.visit(visit)),
            Self::List(runs) | Self::Pairs(runs) => runs.iter_mut().for_each(|run| match run {
                Run::Keep(_) => {}
                Run::Inside(inner) => inner.visit(visit),
                Run::Swap { before, after } => {
                    let pairs = before.iter_mut().chain(after);
                    pairs.flat_map(|(key, value)| [key, value]).for_each(&mut *visit);
                }
            }),
        }
    }
}

fn text(old: &str, new: &str) -> Difference {
    let alike = |(a, b): &(u8, u8)| a == b;
    let at = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(alike).count());
    let (old, new) = (&old[at..], &new[at..]);
    let end = old.bytes().rev().zip(new.bytes().rev()).take_while(alike).count();
    let middle = |text: &str| text[..text.ceil_char_boundary(text.len() - end)].to_owned();
    Difference::Text { at, before: middle(old), after: middle(new) }
}

fn runs(old: &[Pair], new: &[Pair], is_list: bool) -> Vec<Run> {
    let same_key = |a: &Pair, b: &Pair| is_list || a.0 == b.0;
    let same = |(a, b): &(&Pair, &Pair)| same_key(a, b) && a.1 == b.1;
    let start = old.iter().zip(new).take_while(same).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(same).count();
    let (mut old, mut new) = (&old[..old.len() - end], &new[..new.len() - end]);
    let mut runs = Vec::new();
    loop {
        let kept = old.iter().zip(new).take_while(same).count();
        (old, new) = (&old[kept..], &new[kept..]);
        if old.is_empty() && new.is_empty() {
            return runs;
        }
        runs.extend((kept > 0).then_some(Run::Keep(kept)));
        // Where entries have only been taken out, or only put in, the two agree again further on.
        let agree = |&(gone, come): &(usize, usize)| {
            let rests = old.get(gone..).zip(new.get(come..));
            rests.is_some_and(|(old, new)| {
                let enough = old.len().min(new.len()).clamp(1, LOOK_AHEAD / 4);
                old.iter().zip(new).take(enough).take_while(same).count() == enough
            })
        };
        let shifts = (1..=LOOK_AHEAD).flat_map(|n| [(n, 0), (0, n)]);
        let (gone, come) = match old.is_empty() || new.is_empty() {
            true => (old.len(), new.len()),
            false => std::iter::once((1, 1)).chain(shifts).find(agree).unwrap_or((1, 1)),
        };
        let inside = ((gone, come) == (1, 1) && same_key(&old[0], &new[0]))
            .then(|| Difference::between(&old[0].1, &new[0].1))
            .filter(|inner| !matches!(inner, Difference::Whole { .. }));
        match (inside, runs.last_mut()) {
            (Some(inner), _) => runs.push(Run::Inside(inner)),
            (None, Some(Run::Swap { before, after })) => {
                before.extend_from_slice(&old[..gone]);
                after.extend_from_slice(&new[..come]);
            }
            (None, _) => {
                runs.push(Run::Swap { before: old[..gone].to_vec(), after: new[..come].to_vec() })
            }
        }
        (old, new) = (&old[gone..], &new[come..]);
    }
}

fn follow(runs: &[Run], pairs: &mut Vec<Pair>) {
    let mut rest = std::mem::replace(pairs, Vec::with_capacity(pairs.len())).into_iter();
    for run in runs {
        match run {
            Run::Keep(count) => pairs.extend(rest.by_ref().take(*count)),
            Run::Inside(inner) => pairs.extend(rest.next().map(|(key, mut value)| {
                inner.apply(&mut value);
                (key, value)
            })),
            Run::Swap { before, after } => {
                rest.by_ref().take(before.len()).for_each(drop);
                pairs.extend_from_slice(after);
            }
        }
    }
    pairs.extend(rest);
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    fn number(n: usize) -> Datum {
        Datum::Plain(Stat::Number(n as f64))
    }

    fn list(values: impl IntoIterator<Item = Datum>) -> Datum {
        Datum::Pairs(values.into_iter().enumerate().map(|(n, it)| (Datum::index(n), it)).collect())
    }

    fn any(chance: &mut ChaCha8Rng, depth: u32) -> Datum {
        let count = chance.random_range(1..8);
        match chance.random_range(0..if depth == 0 { 2 } else { 5 }) {
            0 => number(chance.random_range(0..3)),
            1 => {
                let letters = (0..30 + count).map(|_| ['é', 'è', 'ǩ'][chance.random_range(0..3)]);
                Datum::Plain(Stat::Text(letters.collect::<String>().into()))
            }
            2 => list((0..count).map(|_| any(chance, depth - 1))),
            3 => {
                let keys = chance.random_range(0..3)..count;
                Datum::Map(
                    keys.map(|n| (Id::from(n.to_string()), any(chance, depth - 1))).collect(),
                )
            }
            _ => {
                let keys = (0..count).map(|n| number(2 * n + count % 2));
                Datum::Pairs(keys.map(|key| (key, any(chance, depth - 1))).collect())
            }
        }
    }

    #[test]
    fn leads_from_one_value_to_the_other_and_back() {
        let mut chance = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..5_000 {
            let (old, new) = (any(&mut chance, 2), any(&mut chance, 2));
            let (mut difference, mut value) = (Difference::between(&old, &new), old.clone());
            difference.apply(&mut value);
            assert_eq!(value, new);
            difference.invert();
            difference.apply(&mut value);
            assert_eq!(value, old);
        }
    }

    #[test]
    fn is_as_small_as_the_change() {
        let numbers = |range: std::ops::Range<usize>| range.map(number);
        let story = |end: &str| Datum::Plain(Stat::Text(("word ".repeat(999) + end).into()));
        let old = list(numbers(1..1_000));
        for (what, old, new) in [
            ("one added", old.clone(), list(numbers(1..1_001))),
            ("one put first", old.clone(), list(numbers(0..1_000))),
            ("one out and one in", old.clone(), list(numbers(2..1_001))),
            ("one moved", old.clone(), list(numbers(1..500).chain(numbers(501..1_001)))),
            ("in a list", list([number(0), old]), list([number(1), list(numbers(1..1_001))])),
            ("a text", story("."), story("and more.")),
        ] {
            let bytes = serde_json::to_vec(&Difference::between(&old, &new)).unwrap().len();
            assert!(bytes < 200, "{what}: {bytes} bytes");
        }
    }
}
