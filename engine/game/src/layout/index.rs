//! Finding pieces by their counter, their place, a stat or a moved mark, without looking at the others.

use counterpoint_base::Id;
use counterpoint_board::geometry::{Point, Rect};
use counterpoint_protocol::Stat;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::pieces::Piece;

/// The side of a region, in pixels.
const REGION: f64 = 512.0;

/// What pieces can be found by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    /// Their counter, or any that it extends.
    Kind,
    /// The id of their board.
    Board,
    /// The id of their area.
    Area,
    /// The stat of that name, as [`Feature::of_stat`] puts its value.
    Stat(Id),
    /// The square of their board that they lie in, as [`Feature::regions`] names it.
    Region,
    /// The id of their board, if they have a moved mark or a trail.
    Marked,
}

fn region_of(at: Point) -> (i64, i64) {
    ((at.x / REGION).floor() as i64, (at.y / REGION).floor() as i64)
}

fn region_name(board: &Id, (x, y): (i64, i64)) -> Id {
    format!("{x} {y} {board}").into()
}

impl Feature {
    /// A value as it is looked up, so that 1 and "1" differ.
    pub fn of_stat(value: &Stat) -> Id {
        match value {
            Stat::Text(text) => format!("\"{text}").into(),
            Stat::Number(number) => (number + 0.0).to_string().into(),
            Stat::Flag(flag) => flag.to_string().into(),
        }
    }

    /// The regions that a part of a board reaches into, unless those are more than `most`.
    pub fn regions(board: &Id, part: Rect, most: usize) -> Option<Vec<Id>> {
        let ((left, top), (right, bottom)) = (region_of(part.min), region_of(part.max));
        let all =
            (left..=right).flat_map(|x| (top..=bottom).map(move |y| region_name(board, (x, y))));
        ((part.width() / REGION + 2.0) * (part.height() / REGION + 2.0) <= most as f64)
            .then(|| all.collect())
    }

    /// The values that a piece has of it.
    pub fn values(&self, piece: &Piece) -> Vec<Id> {
        let board = &piece.position.board;
        match self {
            Self::Kind => piece.counter.lineage.clone(),
            Self::Board => vec![board.id.clone()],
            Self::Area => vec![board.areas[piece.position.place.area].id().clone()],
            Self::Stat(name) => piece.stats.get(name).map(Self::of_stat).into_iter().collect(),
            Self::Region => vec![region_name(&board.id, region_of(piece.center()))],
            Self::Marked => {
                Vec::from_iter((piece.moved || !piece.trail.is_empty()).then(|| board.id.clone()))
            }
        }
    }
}

/// Only the features that have been asked for are kept up.
#[derive(Default)]
pub(super) struct PieceIndex(FxHashMap<Feature, FxHashMap<Id, FxHashSet<Id>>>);

impl PieceIndex {
    pub fn add(&mut self, piece: &Piece) {
        for (feature, sets) in &mut self.0 {
            for value in feature.values(piece) {
                sets.entry(value).or_default().insert(piece.id.clone());
            }
        }
    }

    pub fn remove(&mut self, piece: &Piece) {
        for (feature, sets) in &mut self.0 {
            for value in feature.values(piece) {
                if sets.get_mut(&value).is_some_and(|set| set.remove(&piece.id) && set.is_empty()) {
                    sets.remove(&value);
                }
            }
        }
    }

    /// Starts keeping a feature of `pieces`, unless it does already.
    pub fn keep<'a>(&mut self, feature: &Feature, pieces: impl Iterator<Item = &'a Piece>) {
        if !self.0.contains_key(feature) {
            let mut own = Self([(feature.clone(), FxHashMap::default())].into_iter().collect());
            pieces.for_each(|piece| own.add(piece));
            self.0.extend(own.0);
        }
    }

    /// For each of `values`, the pieces that have it.
    pub fn sets(&self, feature: &Feature, values: &[Id]) -> Vec<&FxHashSet<Id>> {
        values.iter().filter_map(|value| self.0.get(feature)?.get(value)).collect()
    }
}
