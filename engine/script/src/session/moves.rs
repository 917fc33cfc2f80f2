//! Judging and making the moves of a drag.

use std::collections::{HashMap, HashSet};

use counterpoint_core::board::Role;
use counterpoint_core::game::{Entry, Move, Piece, Position, Seat, Sight};
use counterpoint_core::input::Verdict;
use counterpoint_core::{Id, Problem};
use mlua::Table;

use super::Referee;
use super::ways::{Way, Ways};
use crate::binding::Result;
use crate::handle::Handle;
use crate::whereabouts::{position_table, stop_list};

/// The most places of a board that are tried to find the legal ones.
const MAX_CANDIDATES: usize = 5_000;

/// A move with its handles and its address looked up.
struct Plan {
    pieces: Vec<Piece>,
    to: Position,
    below: Option<Id>,
}

/// The pieces of some plans.
fn company(plans: &[Plan]) -> Vec<Id> {
    plans.iter().flat_map(|plan| &plan.pieces).map(|piece| piece.id.clone()).collect()
}

impl Referee<'_> {
    pub(super) fn make_moves(&self, seat: &Seat, moves: &[Move]) -> Result<()> {
        let mut plans = self.plans(seat, moves)?;
        // What others stand on goes first.
        plans.sort_by_key(|plan| {
            (plan.pieces.iter().all(|piece| piece.solid().is_none()), plan.to.z)
        });
        let mut journeys =
            self.judge(seat, &plans, &Ways::new(self, seat, company(&plans)), true)?;
        let stopped = self.stop_short(seat, &plans, &mut journeys)?;
        let ways = journeys.iter().filter_map(|(piece, _, way)| {
            let (_, before) = way.as_ref()?.stops.split_last()?;
            Some((&piece.id, before.iter().map(|&stop| piece.position.with_stop(stop)).collect()))
        });
        let ways: HashMap<&Id, Vec<Position>> = ways.collect();
        let passed = |id: &Id| ways.get(id).cloned();
        for (Plan { pieces, to, below }, stopped) in plans.iter().zip(&stopped) {
            let to = stopped.as_ref().unwrap_or(to);
            let ids: Vec<Id> = pieces.iter().map(|piece| piece.id.clone()).collect();
            let stays = pieces.iter().all(|piece| piece.position.is_with(to));
            // A step that changed only what the seat cannot see would tell it that something is there.
            if !stays || self.game().rearranges(seat, &ids, to, below.as_ref()) {
                let via = ids.iter().find_map(passed).unwrap_or_default();
                self.game_mut()?.walk(&ids, &via, to, below.as_ref())?;
            }
            if let Some(first) = ids.first().filter(|_| stopped.is_some()) {
                self.game_mut()?.log(|game, reader| {
                    let text = format!("{} is stopped short", reader.name_of(game.piece(first)?));
                    (reader == seat).then(|| Entry::sentence(text))
                });
            }
        }
        for (piece, ..) in &journeys {
            let passed = passed(&piece.id).unwrap_or_else(|| vec![piece.position.clone()]);
            let lies_out = self
                .game()
                .piece(&piece.id)
                .is_some_and(|now| now.deck.is_none() && now.position.board.role == Role::Map);
            if lies_out && piece.deck.is_none() {
                self.game_mut()?.mark_moved(&piece.id, &passed);
            }
        }
        // A hook may have removed a later piece of the same drag.
        journeys.iter().try_for_each(|(piece, details, _)| {
            if self.game().piece(&piece.id).is_some() { self.on("moved", details) } else { Ok(()) }
        })
    }

    /// For each plan, where it ends if something that the seat could not see is in its way.
    fn stop_short(
        &self,
        seat: &Seat,
        plans: &[Plan],
        journeys: &mut [(&Piece, Table, Option<Way>)],
    ) -> Result<Vec<Option<Position>>> {
        let (company, mut ends) = (company(plans), Vec::new());
        let any_walks = journeys.iter().any(|(.., way)| way.is_some());
        for plan in plans {
            if !any_walks || self.game().field(&plan.to.board).structure.fog.is_none() {
                ends.push(None);
                continue;
            }
            let mut own: Vec<_> = journeys
                .iter_mut()
                .filter(|(piece, ..)| plan.pieces.iter().any(|one| one.id == piece.id))
                .collect();
            let short = own.iter_mut().find_map(|(piece, _, way)| {
                let way = way.as_mut()?;
                way.stop_short(&self.game(), seat, piece, &company).then(|| way.clone())
            });
            let end = short.as_ref().and_then(|way| Some(plan.to.with_stop(*way.stops.last()?)));
            for ((piece, details, way), end) in own.into_iter().zip(end.iter().cycle()) {
                way.clone_from(&short);
                self.describe_move(details, piece, end, way.as_ref())?;
                details.raw_set("stopped", true)?;
            }
            ends.push(end);
        }
        Ok(ends)
    }

    /// Fills in what a move's hooks are told of its end and its way.
    fn describe_move(
        &self,
        details: &Table,
        piece: &Piece,
        to: &Position,
        way: Option<&Way>,
    ) -> Result<()> {
        details.raw_set("to", position_table(self.lua, self.context, to)?)?;
        details.raw_set("distance", piece.position.distance(to))?;
        if let Some(way) = way {
            details.raw_set("path", stop_list(self.lua, &to.board, &way.stops)?)?;
            details.raw_set("cost", way.cost())?;
        }
        Ok(())
    }

    /// What the rules would say to these moves.
    pub(super) fn foresee(&self, seat: &Seat, moves: &[Move]) -> Result<Verdict> {
        self.may_play()?;
        let plans = self.plans(seat, moves)?;
        let journeys = self.judge(seat, &plans, &Ways::new(self, seat, company(&plans)), true)?;
        let way = journeys.into_iter().find_map(|(piece, _, way)| Some((&piece.position, way?)));
        Ok(way.map_or_else(Verdict::default, |(from, way)| Verdict {
            path: way.stops.iter().map(|&stop| from.with_stop(stop).lifted()).collect(),
            remark: Some(way.remark()),
            refused: false,
        }))
    }

    /// Where on a board the rules let these pieces go together. None, if that is everywhere.
    pub(super) fn legal_places(
        &self,
        seat: &Seat,
        handles: &[Id],
        board: &str,
    ) -> Result<Vec<Position>> {
        self.may_play()?;
        let (definitions, pieces) =
            (self.game().definitions().clone(), self.claim_all(seat, handles)?);
        let board = definitions.board(board)?;
        let first = pieces.first().ok_or_else(|| Problem::new("Nothing is being moved"))?;
        let (home, field) = (&first.position, self.game().known_field(seat, board));
        let mut ways = Ways::new(self, seat, pieces.iter().map(|piece| piece.id.clone()).collect());
        let mut limited: Option<Vec<Position>> = None;
        for piece in &pieces {
            let stops = ways
                .survey(piece)?
                .map(|reach| reach.stops().map(|(stop, _)| home.with_stop(stop)));
            limited =
                limited.or(stops.filter(|_| home.board.id == board.id).map(Iterator::collect));
        }
        if limited.is_none() && !self.has_allow("move") {
            return Ok(Vec::new());
        }
        let of_area = |area: usize| match &limited {
            Some(positions) if area == home.place.area => positions.clone(),
            _ => {
                let places =
                    board.points(Some(area)).ok().filter(|places| places.len() <= MAX_CANDIDATES);
                let floors = |place| {
                    let heights = field.floors(&place, first.counter.gait.clearance, |_| true);
                    heights.into_iter().map(move |z| Position::new(board, place).at_height(z))
                };
                places.into_iter().flatten().flat_map(floors).collect()
            }
        };
        let places = (0..board.areas.len()).flat_map(of_area);
        let decks = definitions
            .decks
            .iter()
            .map(|deck| deck.position.clone())
            .filter(|at| at.board.id == board.id);
        let candidates: Vec<Position> = places
            .filter(|at| definitions.deck_at(at).is_none())
            .chain(decks)
            .filter(|at| !at.is_with(home))
            .collect();
        let mut plan = [Plan { pieces: pieces.clone(), to: home.clone(), below: None }];
        let mut legal = Vec::new();
        for to in &candidates {
            self.context.budget.check(|| None)?;
            plan[0].to = to.clone();
            legal.extend(self.judge(seat, &plan, &ways, false).is_ok().then(|| to.clone()));
        }
        Ok(if legal.len() == candidates.len() && limited.is_none() { Vec::new() } else { legal })
    }

    fn plans(&self, seat: &Seat, moves: &[Move]) -> Result<Vec<Plan>> {
        let plan = |one: &Move| {
            let below = one
                .below
                .as_ref()
                .and_then(|handle| Some(self.game().meant(seat, handle).ok()?.id.clone()));
            Ok(Plan {
                pieces: self.claim_all(seat, &one.pieces)?,
                to: self.game().target(seat, &one.to)?,
                below,
            })
        };
        let mut plans = moves.iter().map(plan).collect::<Result<Vec<_>>>()?;
        // With furniture among them, what a piece lands on may be about to arrive.
        if plans.iter().flat_map(|plan| &plan.pieces).all(|piece| piece.solid().is_none()) {
            for Plan { pieces, to, .. } in plans.iter_mut().filter(|plan| !plan.pieces.is_empty()) {
                let field = self.game().known_field(seat, &to.board);
                to.z = field.rest(&to.place, to.z, pieces[0].counter.gait.clearance);
            }
        }
        Ok(plans)
    }

    fn claim_all(&self, seat: &Seat, handles: &[Id]) -> Result<Vec<Piece>> {
        let (game, mut seen) = (self.game(), HashSet::new());
        let claim = |handle: &Id| {
            let piece = game.claim(seat, handle)?;
            let buried =
                || game.stack(&piece.position).last().is_some_and(|top| top.id != piece.id);
            match (seat.sight(piece), &piece.deck) {
                (Sight::Known, _) if piece.counter.fixed => {
                    Err(Problem::new(format!("{} is fixed in place", piece.name)).into())
                }
                (_, Some((_, false))) if buried() => {
                    Err(Problem::new("Only the top card of a deck can be taken").into())
                }
                _ => Ok(piece.clone()),
            }
        };
        handles.iter().filter(|handle| seen.insert(*handle)).map(claim).collect()
    }

    /// Puts each piece that changes its place to the rules, and returns what its hooks are given.
    fn judge<'p>(
        &self,
        seat: &Seat,
        plans: &'p [Plan],
        ways: &Ways<'_>,
        explain: bool,
    ) -> Result<Vec<(&'p Piece, Table, Option<Way>)>> {
        let mut journeys = Vec::new();
        for Plan { pieces, to, .. } in plans {
            let arrivals: Vec<&Piece> =
                pieces.iter().filter(|piece| !piece.position.is_with(to)).collect();
            let company = self.lua.create_sequence_from(
                arrivals.iter().map(|piece| Handle::Piece(piece.id.clone())),
            )?;
            for piece in arrivals {
                piece.counter.check_ground(to, piece.angle)?;
                let (details, way) =
                    (self.details(seat, Some(&piece.id))?, ways.way(piece, to, explain)?);
                details.raw_set("pieces", &company)?;
                details
                    .raw_set("from", position_table(self.lua, self.context, &piece.position)?)?;
                self.describe_move(
                    &details,
                    piece,
                    to,
                    way.as_ref().ok().and_then(Option::as_ref),
                )?;
                // The module's reason comes first: "It is not your turn" says more than "Too far".
                let allowed = self.allow("move", &details);
                let way = match (allowed, way) {
                    (Err(refusal), Ok(_)) => return Err(refusal),
                    (Err(refusal), Err(_)) if refusal.0.line().is_none() => return Err(refusal),
                    (_, Err(no_way)) => return Err(no_way.into()),
                    (Ok(()), Ok(way)) => way,
                };
                journeys.push((piece, details, way));
            }
        }
        Ok(journeys)
    }
}
