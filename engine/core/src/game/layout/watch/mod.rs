//! The eyes on a board that has fog, and what each party sees and remembers through them.
//!
//! A party is one of the module's seats. A module with no seats has one, with an empty name.

mod veil;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::Id;
use crate::atlas::Plots;
use crate::definitions::{Definitions, DoorState, Eyesight, FogRule, Seen, Stat};
use crate::field::Field;
use crate::game::state::{self, DOOR, SEEN};
use crate::game::{Datum, Piece, Seat, State};
use crate::geometry::{Point, Rect};
use crate::sight::{Chunk, Gain, Point3, Region};
use veil::Veil;

/// The finest squares that sight is kept in, in pixels a side.
const FINEST_GRAIN: f64 = 4.0;
/// Squares are made coarser until the longest sight spans no more than this many.
const USUAL_SPAN: f64 = 512.0;
/// Nothing sees across more squares than this, however its sight grows later.
const MAX_SPAN: f64 = 4_096.0;
/// More changes than this are taken as one that covers them all.
const MAX_STALE: usize = 256;

/// A piece that sees.
#[derive(Clone)]
pub(in crate::game) struct Eye {
    /// The parties that it sees for.
    pub parties: Vec<Id>,
    at: Point3,
    radius: f64,
    /// The ground that it sees, once that has been asked for.
    ground: Arc<OnceLock<Region>>,
}

impl Eye {
    fn range(&self) -> Rect {
        Rect::new(self.at.ground(), self.at.ground()).inflate(self.radius, self.radius)
    }
}

/// What a party has seen.
struct Memory {
    ground: Region,
    /// The doors and levers that it last saw in another state than their first.
    doors: HashMap<usize, DoorState>,
}

/// The parties that fog hides a piece from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::game) struct Unseen {
    by: Vec<Id>,
    by_all: bool,
}

impl Unseen {
    pub fn is_by(&self, seat: &Seat) -> bool {
        match seat {
            Seat::Solitaire => self.by_all,
            Seat::Observer => !self.by.is_empty(),
            Seat::Named(name) => self.by.contains(name),
        }
    }
}

pub(in crate::game) struct Watch {
    pub grain: u32,
    /// The grain of a game that has written down none.
    usual_grain: u32,
    rule: FogRule,
    /// By party, leaving out those that see everything.
    memories: BTreeMap<Id, Memory>,
    eyes: FxHashMap<Id, Eye>,
    /// The ground that is in range of each.
    ranges: Plots<Id>,
    /// The ground that each piece of the board covers.
    pieces: Plots<Id>,
    /// The doors and levers, by index.
    controls: Plots<usize>,
    /// Where pieces may have come into or gone out of sight.
    stale: Vec<Rect>,
    veils: RefCell<HashMap<Seat, Veil>>,
    /// No eye sees further than this.
    longest: f64,
    /// But it sees the whole of a cell and the cliffs beside that, which reach this much further.
    overreach: f64,
}

impl Watch {
    /// A watch with no pieces yet, if the board has fog.
    pub fn new(definitions: &Definitions, field: &Field, state: &State) -> Option<Self> {
        let rule = field.structure.fog.clone()?;
        let longest = field.board.size.to_vector().length();
        let radii = definitions.counters.iter().filter_map(|(kind, counter)| {
            Some(counter.sight.as_ref()?.reach(definitions.setup.stats.get(kind)?))
        });
        let span = radii.fold(0.0, f64::max).min(longest) / USUAL_SPAN;
        let grain = (span.max(FINEST_GRAIN).ceil() as u32).next_power_of_two();
        let parties =
            definitions.seats.iter().cloned().chain(definitions.seats.is_empty().then(Id::default));
        let blank = |party| (party, Memory { ground: Region::new(grain), doors: HashMap::new() });
        let memories = parties.filter(|party| !rule.lifted.contains(party)).map(blank).collect();
        let (eyes, ranges, pieces, controls, stale, veils) = Default::default();
        let grids = (0..field.board.areas.len()).filter_map(|area| field.board.lattice(area));
        let pitch = grids.map(|grid| grid.pitch().to_vector().length()).fold(0.0, f64::max);
        let (usual_grain, overreach) = (grain, 2.0 * pitch + 8.0);
        let mut watch = Self {
            grain,
            usual_grain,
            rule,
            memories,
            eyes,
            ranges,
            pieces,
            controls,
            stale,
            veils,
            longest,
            overreach,
        };
        for (index, control) in field.structure.controls.iter().enumerate() {
            watch.controls.set(&index, Some(control.bounds()));
        }
        watch.recall_all(field, state);
        Some(watch)
    }

    /// Reads the grain and every memory from the facts.
    fn recall_all(&mut self, field: &Field, state: &State) {
        let root = state::path(&[SEEN, &field.board.id]);
        let grain = match state.fact(&root) {
            Some(Datum::Plain(Stat::Number(grain))) => grain.clamp(FINEST_GRAIN, 65_536.0) as u32,
            _ => self.usual_grain,
        };
        if std::mem::replace(&mut self.grain, grain) != grain {
            self.eyes.values_mut().for_each(|eye| eye.ground = Arc::default());
        }
        for memory in self.memories.values_mut() {
            *memory = Memory { ground: Region::new(grain), doors: HashMap::new() };
        }
        let below = state.facts(&root).filter(|(path, _)| path.len() > root.len());
        below.for_each(|(path, _)| self.recall(field, state, path));
        self.stale = vec![field.board.bounds()];
        self.veils.get_mut().clear();
    }

    /// Takes in a fact of this board's memories that has changed.
    pub fn recall(&mut self, field: &Field, state: &State, path: &state::Path) {
        let Some((party, rest)) = path[2..].split_first() else {
            return self.recall_all(field, state);
        };
        let (Some(memory), text) = (self.memories.get_mut(party), state.text(path)) else { return };
        match rest {
            [word, id] if **word == *DOOR => {
                let Some(door) = field.structure.index(id) else { return };
                match text.and_then(|name| DoorState::named(name)) {
                    Some(seen) => memory.doors.insert(door, seen),
                    None => memory.doors.remove(&door),
                };
                self.unveil(field.structure.controls[door].bounds());
            }
            [index] => {
                let Some((Ok(column), Ok(row))) =
                    index.split_once(',').map(|(a, b)| (a.parse(), b.parse()))
                else {
                    return;
                };
                memory.ground.set(
                    [column, row],
                    text.map_or_else(Chunk::default, |text| Chunk::decode(text)),
                );
                let rect = memory.ground.rect([column, row]);
                self.stale.push(rect);
                self.unveil(rect);
            }
            _ => {}
        }
    }

    /// Takes in a piece of the board, or with `None` that it is no longer there.
    pub fn follow(&mut self, id: &Id, piece: Option<&Piece>) {
        let (ground, eye) = (piece.map(Piece::ground), piece.and_then(|piece| self.eye_of(piece)));
        self.pieces.set(id, ground);
        self.stale.extend(ground);
        let key = |eye: &Eye| (eye.at, eye.radius, eye.parties.clone());
        if self.eyes.get(id).map(key) != eye.as_ref().map(key) {
            for range in self.eyes.remove(id).iter().chain(&eye).map(Eye::range) {
                self.stale.push(range);
                self.unveil(self.padded(range));
            }
            self.ranges.set(id, eye.as_ref().map(Eye::range));
            self.eyes.extend(eye.map(|eye| (id.clone(), eye)));
        }
    }

    /// Takes in that something which stops rays has changed within `rect`.
    pub fn disturb(&mut self, rect: Rect) {
        let start = self.stale.len();
        for id in self.ranges.touching(&[rect]) {
            self.eyes.entry(id.clone()).and_modify(|eye| {
                eye.ground = Arc::default();
                self.stale.push(eye.range());
            });
        }
        self.unveil(self.padded(around(self.stale[start..].iter().chain([&rect]))));
    }

    /// The pieces that may have come into or gone out of sight since this was last asked.
    pub fn take_stale(&mut self) -> Vec<Id> {
        let mut stale = std::mem::take(&mut self.stale);
        if stale.len() > MAX_STALE {
            stale = vec![around(&stale)];
        }
        self.pieces.touching(&gathered(stale)).into_iter().cloned().collect()
    }

    /// The eyes whose ranges touch `rect`, in order of id.
    fn eyes_near(&self, rect: Rect) -> impl Iterator<Item = (&Id, &Eye)> {
        self.ranges.touching(&[rect]).into_iter().map(|id| (id, &self.eyes[id]))
    }

    /// A rectangle with room for all that is seen or probed by way of what is in it.
    fn padded(&self, rect: Rect) -> Rect {
        let margin = self.overreach + 2.0 * f64::from(self.grain);
        rect.inflate(margin, margin)
    }

    /// The eye of a piece that has one.
    pub fn eye_of(&self, piece: &Piece) -> Option<Eye> {
        let sight = piece.counter.sight.as_ref().filter(|_| piece.deck.is_none())?;
        Some(Eye {
            parties: self.memories.keys().filter(|party| piece.sees_for(party)).cloned().collect(),
            at: piece.eye(),
            radius: sight
                .reach(&piece.stats)
                .min(self.longest)
                .min(MAX_SPAN * f64::from(self.grain)),
            ground: Arc::default(),
        })
    }

    /// The eye of the piece `own`, and those whose range reaches `near`.
    pub fn eyes(&self, own: Option<&Id>, near: Option<Rect>) -> Vec<Eye> {
        let all = near.into_iter().flat_map(|near| self.eyes_near(near));
        let others = all.filter(|(id, _)| Some(*id) != own);
        own.and_then(|id| self.eyes.get(id))
            .into_iter()
            .chain(others.map(|(_, eye)| eye))
            .cloned()
            .collect()
    }

    fn ground<'a>(&self, field: &Field, eye: &'a Eye) -> &'a Region {
        eye.ground.get_or_init(|| {
            let mut region = Region::new(self.grain);
            field.illuminate(eye.at, eye.radius, Eyesight::EYE, &mut region);
            region
        })
    }

    /// What an eye sees that a party does not remember: chunks of ground, and doors.
    pub fn news(&self, field: &Field, eye: &Eye, party: &Id) -> (Vec<Gain>, Vec<usize>) {
        let (seen, memory) = (self.ground(field, eye), &self.memories[party]);
        let ground = if self.rule.explored { Vec::new() } else { memory.ground.gains(seen) };
        let near = if self.rule.clear.is_empty() { self.padded(eye.range()) } else { everywhere() };
        let doors = self.controls.touching(&[near]).into_iter().copied().filter(|&door| {
            memory.door(field, door) != field.state(door) && self.shows(field, &[seen], door)
        });
        (ground, doors.collect())
    }

    fn shows(&self, field: &Field, seen: &[&Region], door: usize) -> bool {
        let mut probes = field.structure.controls[door].probes(self.grain.into());
        probes.any(|at| seen.iter().any(|ground| ground.contains(at)) || self.is_clear(field, at))
    }

    fn is_clear(&self, field: &Field, point: Point) -> bool {
        field.board.territory.owner(point).is_some_and(|area| self.rule.clear.contains(&area))
    }

    /// The parties that do not see a piece.
    pub fn unseen(&self, field: &Field, piece: &Piece) -> Unseen {
        let (counter, at) = (&piece.counter, &piece.position);
        if counter.seen == Seen::Always
            || piece.deck.is_some()
            || self.rule.clear.contains(&at.place.area)
        {
            return Unseen::default();
        }
        let eyes: Vec<&Eye> = self.eyes_near(piece.ground()).map(|(_, eye)| eye).collect();
        let has_seen = |party: &Id, memory: &Memory| {
            let own = eyes.iter().filter(|eye| eye.parties.contains(party));
            let mut grounds = own.map(|eye| self.ground(field, eye)).chain([&memory.ground]);
            self.rule.explored
                || grounds.any(|ground| piece.cells().iter().any(|cell| ground.contains(cell.at)))
        };
        let sees = |(party, memory): &(&Id, &Memory)| {
            let reaches =
                |eye: &Eye| piece.is_reached(field, eye.at, eye.radius, piece.eye_height().units());
            piece.owner.iter().chain(at.holder()).any(|seat| seat == *party)
                || counter.sight.is_some() && piece.sees_for(party)
                || counter.seen == Seen::Remembered && has_seen(party, memory)
                || eyes.iter().any(|eye| eye.parties.contains(party) && reaches(eye))
        };
        let by: Vec<Id> =
            self.memories.iter().filter(|one| !sees(one)).map(|(party, _)| party.clone()).collect();
        Unseen { by_all: by.len() == self.memories.len() && self.rule.lifted.is_empty(), by }
    }
}

impl Memory {
    fn door(&self, field: &Field, door: usize) -> DoorState {
        self.doors.get(&door).copied().unwrap_or(field.structure.controls[door].start)
    }
}

fn everywhere() -> Rect {
    Rect::zero().inflate(1e12, 1e12)
}

/// Unlike `union`, this holds for rectangles that have no area.
fn around<'a>(rects: impl IntoIterator<Item = &'a Rect>) -> Rect {
    Rect::from_points(rects.into_iter().flat_map(|rect| [rect.min, rect.max]))
}

/// Fewer rectangles that cover the same: two become one where that has no more area.
fn gathered(rects: Vec<Rect>) -> Vec<Rect> {
    let mut all: Vec<Rect> = Vec::new();
    for rect in rects {
        match all.iter_mut().find(|own| around([&**own, &rect]).area() <= own.area() + rect.area())
        {
            Some(own) => *own = around([&*own, &rect]),
            None => all.push(rect),
        }
    }
    all
}
