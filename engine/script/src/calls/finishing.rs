//! Building boards, and then the definitions, from what a module's top level has declared.

use std::sync::Arc;

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_board::boards::{Board, Position};
use counterpoint_board::geometry::Height;
use counterpoint_game::definitions::{Counter, Definitions};
use counterpoint_game::pieces::Viewer;
use counterpoint_game::records::{Record, Spot};

use super::context::Context;
use crate::declarations::{BoardEntry, Declarations, Noun, SourceIndex, line_of};

impl Declarations {
    /// Builds a board as it stands. That may run a label function, so no borrow is held over it.
    pub fn build_board(context: &Context, index: usize) -> Result<Arc<Board>, Problem> {
        let plan = match &mut context.declare("board")?.boards[index] {
            BoardEntry { built: Some((board, _)), .. } => return Ok(board.clone()),
            BoardEntry { building: true, .. } => {
                return Err(Problem::new(
                    "a label function cannot ask about the board that it is labeling",
                )
                .with_remedy("work the label out from col and row"));
            }
            BoardEntry { plan, building, .. } => {
                *building = true;
                plan.clone()
            }
        };
        let mut warnings = Vec::new();
        let board = plan.build(&mut warnings).map(Arc::new);
        let entry = &mut context.declare("board")?.boards[index];
        (entry.building, entry.built) = (false, board.clone().ok().map(|board| (board, warnings)));
        board
    }

    /// Ends the declaring, and does what had to wait until everything was declared.
    pub fn finish(lua: &mlua::Lua, context: &Context) -> Result<Definitions, Problem> {
        let count = context.declare("board")?.boards.len();
        let build =
            |index| context.budget.check(|| None).and_then(|()| Self::build_board(context, index));
        let declared = (0..count).map(build).collect::<Result<Vec<_>, _>>()?;
        let Self {
            mut definitions, mut deferred, building, boards: entries, names, terrain, ..
        } = context.declarations.take().expect("still declaring");
        let instances = building.instances.iter().map(|plan| plan.build(&declared[plan.of]));
        let mut boards: Vec<_> = declared.iter().cloned().chain(instances).collect();
        if !Seat::Observer.sees(&boards[0]) {
            return Err(Problem::new(format!(
                "the first board, \"{}\", cannot be private",
                boards[0].id
            ))
            .with_remedy("declare a board that all can see before it"));
        }
        // No declaration has claimed the id of the blank board of a module that declares none.
        if let Some(twin) = declared[1..].iter().find(|other| other.id == declared[0].id) {
            return Err(Problem::new(format!("\"{}\" is the id of the module's board", twin.id))
                .with_remedy("choose another id, or declare a board that has another")
                .at(line_of(&names, "board", None, &twin.id)));
        }
        boards.sort_by_key(|board| board.role as u8);
        definitions.boards = boards;
        let (plans, built): (_, Vec<_>) =
            entries.into_iter().map(|entry| (entry.plan, entry.built)).unzip();
        definitions.warnings.extend(built.into_iter().flatten().flat_map(|(_, warnings)| warnings));
        for (id, value) in context.mirrors.values(lua).map_err(|fault| fault.0)? {
            value.store(&id, &mut definitions.setup.facts);
        }
        deferred.sort_by_key(|(round, ..)| *round);
        for (_, line, chore) in deferred {
            context.budget.check(|| line.clone())?;
            if let Err(fault) = chore(&mut definitions) {
                context.faults.pass_over(fault.at(line), None)?;
            }
        }
        let built = building.outline();
        building.finish(context, &declared, &mut definitions)?;
        definitions
            .check_furniture()
            .map_err(|(id, problem)| problem.at(line_of(&names, "piece", None, &id)))?;
        // A rename is applied at every load, so an id that is in use again would be taken for the old one.
        let mut declared = names.iter().flat_map(|((Noun(word, _), _), ids)| {
            ids.iter().map(move |(id, line)| (*word, id, line))
        });
        if !definitions.renames.is_empty()
            && let Some((word, id, line)) = declared
                .find(|(word, id, _)| definitions.renames.contains_key(&(*word, (*id).clone())))
        {
            return Err(Problem::new(format!(
                "the {word} \"{id}\" is also what another was called"
            ))
            .with_remedy("an id given as was = cannot be used again")
            .at(line.clone()));
        }
        definitions.warnings = definitions
            .warnings
            .into_iter()
            .map(|warning| context.scripts.quote(warning))
            .collect();
        context.outline.get_or_init(|| SourceIndex { boards: plans, built, terrain, names });
        Ok(definitions)
    }
}

/// Adds a starting piece on top of whatever starts at `position`.
pub(crate) fn set_up(
    definitions: &mut Definitions,
    id: Id,
    record: Record,
    position: &Position,
) -> Result<(), Problem> {
    let counter = definitions.counter(record.kind.as_deref().unwrap_or_default())?.clone();
    set_up_as(definitions, &counter, id, record, position)
}

/// The same where its counter has been looked up.
pub(crate) fn set_up_as(
    definitions: &mut Definitions,
    counter: &Counter,
    id: Id,
    record: Record,
    position: &Position,
) -> Result<(), Problem> {
    let serial = definitions.setup.pieces.len() as u64;
    let home = definitions.deck_at(position).map(|deck| deck.id.clone());
    counter.check_ground(position, record.angle.unwrap_or(0.0))?;
    let position = &position.clone().at_height(counter.drop_height());
    let record = Record {
        serial: Some(serial),
        spot: Some(Spot::new(definitions, position, serial)),
        home,
        ..record.with_defaults_of(counter, definitions)?
    };
    definitions.setup.pieces.insert(id, record);
    Ok(())
}

/// Holds a starting piece at the height `z`, and its top at `pin`, as far as those are given.
pub(crate) fn raise(
    definitions: &mut Definitions,
    id: &Id,
    z: Option<Height>,
    pin: Option<Height>,
) -> Result<(), Problem> {
    if z.is_none() && pin.is_none() {
        return Ok(());
    }
    let kind = definitions.setup.pieces[id].kind.clone().unwrap_or_default();
    pin.iter().try_for_each(|_| definitions.counter(&kind)?.check_pin())?;
    if let Some(spot) = definitions.setup.pieces.get_mut(id).and_then(|record| record.spot.as_mut())
    {
        (spot.address.z, spot.held, spot.pin) = (z.unwrap_or(spot.address.z), z.is_some(), pin);
    }
    Ok(())
}
