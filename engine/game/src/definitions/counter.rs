//! Kinds of piece and their traits.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use counterpoint_base::{Id, Problem, spelling};
use counterpoint_board::boards::Position;
use counterpoint_board::geometry::Vector;
use counterpoint_board::paths::Gait;
use counterpoint_protocol::{Caption, Look, Shortcut, Stat, Stats};

use super::command::Command;
use super::eyesight::{Eyesight, Seen};
use super::surface::Surface;

/// The values that a stat may take.
#[derive(Clone, Debug, PartialEq)]
pub enum StatRule {
    /// A number within bounds.
    Between(RangeInclusive<f64>),
    /// One of a list.
    Listed(Vec<Stat>),
    /// A value of any type.
    Any,
    /// Whatever a rule works out after each step.
    Computed,
}

impl StatRule {
    /// Refuses a value that the stat `name` may not take.
    pub fn check(&self, name: &str, value: &Stat) -> Result<(), Problem> {
        match (self, value) {
            (Self::Any | Self::Computed, _) => Ok(()),
            (Self::Between(range), Stat::Number(number)) if range.contains(number) => Ok(()),
            (Self::Between(range), _) => Err(Problem::new(format!("{name} cannot be {value}"))
                .with_remedy(format!("give a number from {} to {}", range.start(), range.end()))),
            (Self::Listed(values), _) if values.contains(value) => Ok(()),
            (Self::Listed(values), _) => {
                let names: Vec<String> = values.iter().map(Stat::to_string).collect();
                Err(spelling::unknown(name, &value.to_string(), names.iter().map(String::as_str)))
            }
        }
    }
}

/// A layer of art over a piece's face. Its level is 0 when it is off, and else a face from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    /// The author's name for it.
    pub id: Id,
    /// What menus call it.
    pub name: String,
    /// Its faces; never empty.
    pub faces: Vec<Arc<Look>>,
    /// From the piece's center to its own.
    pub offset: Vector,
    /// The stat that gives its level, if players do not.
    pub follows: Option<Id>,
    /// The value of that stat which shows its first face. With this, no value turns it off.
    pub first: Option<f64>,
    /// Whether players switch it on and off, though it follows a stat.
    pub toggles: bool,
    /// The level that it starts at.
    pub level: usize,
    /// Whether it turns with the piece.
    pub turns: bool,
}

/// How a piece turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Turning {
    /// It does not.
    #[default]
    Never,
    /// In this many equal steps.
    Facings(u32),
    /// To any angle.
    Free,
}

impl Turning {
    /// The degrees of one step.
    pub fn step(self) -> f64 {
        match self {
            Self::Facings(count) => 360.0 / f64::from(count),
            Self::Never | Self::Free => 15.0,
        }
    }
}

/// A place that a piece's menu can send it to.
#[derive(Clone, Debug, PartialEq)]
pub struct Destination {
    /// What the menu calls it.
    pub name: String,
    /// Where it is.
    pub position: Position,
}

/// A kind of piece, with all that it took from those that it extends.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counter {
    /// Its own id, and those of all the counters that it extends.
    pub lineage: Vec<Id>,
    /// Its place in the order of declaration.
    pub serial: usize,
    /// What players call it.
    pub name: Arc<str>,
    /// Its heading in the palette; `None` keeps it out.
    pub group: Option<Arc<str>>,
    /// Its sides; empty only if it is abstract.
    pub faces: Vec<Arc<Look>>,
    /// What shows while it is concealed.
    pub back: Option<Arc<Look>>,
    /// The seat that its pieces belong to, unless they say otherwise.
    pub owner: Option<Id>,
    /// The values that its stats may take, where that is limited.
    pub rules: BTreeMap<Id, StatRule>,
    /// The stats that are a card's wording, pictures or colors, which its hover and its menu leave out.
    pub printed: Vec<Id>,
    /// Its overlays, lowest first.
    pub overlays: Vec<Overlay>,
    /// How it turns.
    pub turning: Turning,
    /// The style and the starting text of its label.
    pub label: Option<Caption>,
    /// Whether its pieces start concealed; `None` if they cannot be concealed from the menu.
    pub masked: Option<bool>,
    /// Whether its pieces start invisible; `None` if they cannot be hidden from the menu.
    pub invisible: Option<bool>,
    /// Whether a drag marks it as moved.
    pub marks_moves: bool,
    /// Whether a drag leaves a trail.
    pub trail: bool,
    /// The stat that must be true for its trail to be drawn.
    pub trail_when: Option<Id>,
    /// It stays where it is dropped, whatever the grid.
    pub loose: bool,
    /// It never forms a stack.
    pub solo: bool,
    /// It cannot be dragged.
    pub fixed: bool,
    /// What happens to it is not logged.
    pub quiet: bool,
    /// Its moves are not logged, since the rules word those themselves.
    pub moves_quietly: bool,
    /// It takes along the pieces that lie on it.
    pub carries: bool,
    /// The only stats that players are shown.
    pub shows: Option<Vec<Id>>,
    /// The stats that only rules know of.
    pub hides: Vec<Id>,
    /// Other seats see only the top of a stack of such pieces.
    pub top_only: bool,
    /// Its back turns as it does.
    pub back_turns: bool,
    /// The columns and rows that it covers, if more than one.
    pub footprint: Option<[u32; 2]>,
    /// Its top, if it is furniture.
    pub surface: Option<Surface>,
    /// What it needs of the ground.
    pub gait: Gait,
    /// What it sees for its seat.
    pub sight: Option<Eyesight>,
    /// When it shows through fog.
    pub seen: Seen,
    /// Higher layers are drawn over lower ones, and stack apart from them.
    pub layer: i32,
    /// The counters that its menu can replace it with.
    pub replacements: Vec<Id>,
    /// The counters that its menu can place on it.
    pub markers: Vec<Id>,
    /// The places that its menu can send it to.
    pub destinations: Vec<Destination>,
    /// The deck that its menu returns it to, unless it came from another.
    pub deck: Option<Id>,
    /// The only built-in commands, or families of them, that its menu offers.
    pub menu: Option<Vec<String>>,
    /// Its own menu items.
    pub commands: Vec<Arc<Command>>,
    /// Shortcuts by command; `None` takes the usual one away.
    pub keys: BTreeMap<String, Option<Shortcut>>,
}

impl Counter {
    /// Whether a stat belongs in a list of the piece's stats: it is neither hidden nor card text.
    pub(crate) fn lists(&self, stat: &Id) -> bool {
        !self.hides.contains(stat) && !self.printed.contains(stat)
    }

    /// The level that an overlay shows on a piece with `stats`, where it was last set to `setting`.
    pub fn level(&self, overlay: &Overlay, setting: usize, stats: &Stats) -> usize {
        let followed = overlay.follows.as_ref().map(|name| (stats.get(name), self.rules.get(name)));
        let level = match (followed, overlay.first) {
            (None, _) => setting,
            _ if overlay.toggles && setting == 0 => 0,
            (Some((Some(Stat::Number(number)), _)), Some(first)) => {
                (number - first + 1.0).max(1.0) as usize
            }
            (Some((Some(Stat::Text(_)), Some(StatRule::Any))), Some(_)) => 1,
            (Some((Some(value), Some(StatRule::Listed(values)))), _) => {
                values.iter().position(|own| own == value).unwrap_or(0)
            }
            (Some((Some(Stat::Number(number)), _)), _) => *number as usize,
            (Some((value, _)), _) => usize::from(value == Some(&Stat::Flag(true))),
        };
        level.min(overlay.faces.len())
    }

    /// What a stat that starts as `default` shows in place of `value`, if it may not have that.
    pub(crate) fn stand_in(&self, name: &str, default: &Stat, value: &Stat) -> Option<Stat> {
        match (self.rules.get(name), value) {
            (Some(StatRule::Between(range)), Stat::Number(number)) => (!range.contains(number))
                .then(|| Stat::Number(number.max(*range.start()).min(*range.end()))),
            (Some(StatRule::Listed(values)), _) if values.contains(value) => None,
            (Some(StatRule::Any | StatRule::Computed), _) => None,
            (None, _) if std::mem::discriminant(default) == std::mem::discriminant(value) => None,
            _ => Some(default.clone()),
        }
    }

    /// Refuses a stat that a piece with `stats` lacks, or a value that it may not take.
    pub fn check_stat(&self, stats: &Stats, name: &str, value: &Stat) -> Result<(), Problem> {
        if !stats.contains_key(name) {
            return Err(spelling::unknown("stat", name, stats.keys().map(|name| &**name)));
        }
        match (self.rules.get(name), &stats[name]) {
            (Some(rule), _) => rule.check(name, value),
            (None, own) if std::mem::discriminant(own) == std::mem::discriminant(value) => Ok(()),
            (None, own) => {
                Err(Problem::new(format!("{name} cannot be {value}")).with_remedy(match own {
                    Stat::Flag(_) => "give true or false",
                    Stat::Number(_) => {
                        "give a number, or list what it may be: { values = { 1, \"none\" } }"
                    }
                    Stat::Text(_) => "give text, in quotes",
                }))
            }
        }
    }
}
