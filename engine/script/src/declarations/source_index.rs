//! What a module declared and on which lines, for the tools that point into its scripts.

use std::collections::HashMap;
use std::rc::Rc;

use counterpoint_base::{Id, Problem, SourceLine};
use counterpoint_board::boards::BoardPlan;
use counterpoint_board::sight::Form;
use rustc_hash::FxHashMap;

use super::structures::{Building, WallPath};
use super::terrain::TerrainCall;

/// The line of each declaration, by noun and by the board that it belongs to, if any.
pub(crate) type Names = FxHashMap<(Noun, Option<usize>), FxHashMap<Id, Option<SourceLine>>>;

/// A module's declarations as they were made, before areas were joined.
pub struct SourceIndex {
    /// The boards, in the order declared.
    pub boards: Vec<BoardPlan>,
    /// The walls, doors and levers, board by board.
    pub built: Vec<Built>,
    /// The calls that declared terrain, in the order that they ran.
    pub terrain: Vec<Rc<TerrainCall>>,
    pub(crate) names: Names,
}

/// A wall, a door or a lever.
pub struct Built {
    /// The index of its board.
    pub board: usize,
    /// Its id.
    pub id: Id,
    /// Its `points`, if it was declared by those.
    pub points: Option<Form>,
    /// The line that declared it.
    pub line: Option<SourceLine>,
}

impl Building {
    pub(crate) fn outline(&self) -> Vec<Built> {
        let mut built = Vec::new();
        for (&board, plan) in &self.plans {
            let walls = plan.walls.iter().map(|wall| match &wall.course {
                WallPath::Points(form) => (&wall.id, Some(form.clone()), &wall.line),
                _ => (&wall.id, None, &wall.line),
            });
            for (id, points, line) in
                walls.chain(plan.levers.iter().map(|own| (&own.id, None, &own.line)))
            {
                built.push(Built { board, id: id.clone(), points, line: line.clone() });
            }
        }
        built
    }
}

impl SourceIndex {
    /// The line that declared a `noun`, such as `"piece"`. An area's takes the index of its board.
    pub fn line(&self, noun: &str, board: Option<usize>, id: &str) -> Option<SourceLine> {
        line_of(&self.names, noun, board, id)
    }
}

/// See [`SourceIndex::line`].
pub(crate) fn line_of(
    names: &Names,
    noun: &str,
    board: Option<usize>,
    id: &str,
) -> Option<SourceLine> {
    let (_, ids) = names.iter().find(|((own, at), _)| own.0 == noun && *at == board)?;
    ids.get(id)?.clone()
}

/// A kind of declaration, and how many of it a module may have.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Noun(pub &'static str, pub usize);

impl SourceIndex {
    /// Ids of one kind that differ only in case.
    pub fn twin_ids(&self) -> Vec<Problem> {
        let mut found = Vec::new();
        for ((noun, _), ids) in &self.names {
            let mut ids: Vec<_> = ids.iter().collect();
            ids.sort_by_key(|(id, line)| (line.as_ref().map(|at| (&at.file, at.line)), *id));
            let mut firsts = HashMap::new();
            for (id, line) in ids {
                let first = *firsts.entry(id.to_lowercase()).or_insert(id);
                found.extend((first != id).then(|| {
                    Problem::new(format!(
                        "the {} ids \"{first}\" and \"{id}\" differ only in case",
                        noun.0
                    ))
                    .with_remedy("rename one of them")
                    .at(line.clone())
                }));
            }
        }
        found
    }
}
