//! What a seat is shown that takes the module's rules to work out. None of it changes the game.

use counterpoint_base::{Problem, Seat};
use counterpoint_game::RuleDisplay;
use counterpoint_protocol::{Highlight, MenuItem, Target};
use mlua::{Function, Value};

use super::playing::Session;
use crate::referee::Referee;
use crate::sandbox::{ANSWER_LIMIT, Result};
use crate::values::{Arg, Where};

impl Session {
    /// What the rules add to the view of `seat`, and any error that they ran into.
    pub(crate) fn display(&self, seat: &Seat) -> (RuleDisplay, Option<Problem>) {
        let (toolbar, fault) = self.menu_and_fault(seat, &Target::Table);
        let mut view = RuleDisplay { toolbar, ..RuleDisplay::default() };
        let (readouts, highlights) = {
            let rules = self.module.vm.context.rules.borrow();
            (rules.readouts.clone(), rules.highlights.clone())
        };
        let is_fair = || !self.game().has_looked_ahead();
        let filled = self.with_referee(ANSWER_LIMIT, |referee| {
            // The toolbar's looks do not count against the first readout.
            is_fair();
            for (title, text) in readouts {
                view.readouts.extend(
                    referee
                        .shown(&text, seat, "a readout's text")?
                        .optional(Arg::wording)?
                        .map(|text| (title, if is_fair() { text } else { "…".into() })),
                );
            }
            for (color, places) in highlights {
                let board = referee.context.board(None)?;
                let read = |places: &Arg| {
                    places.list(|place| Where::read(place)?.position(referee.context, &board))
                };
                let positions = referee
                    .shown(&places, seat, "a highlight's places")?
                    .optional(read)?
                    .unwrap_or_default();
                let positions = if is_fair() { positions } else { Vec::new() };
                view.highlights.push(Highlight { color, positions });
            }
            Ok(())
        });
        let fault = fault.or(filled.err());
        view.readouts.extend(fault.iter().map(|problem| ("Error".to_owned(), problem.headline())));
        (view, fault)
    }

    /// The menu that `seat` has for a target. If its rules fail to work that out, all that it could
    /// hold is offered, under a disabled item that says why.
    pub fn menu(&self, seat: &Seat, target: &Target) -> Vec<MenuItem> {
        let (mut items, fault) = self.menu_and_fault(seat, target);
        let notice = fault.map(|problem| MenuItem {
            enabled: false,
            reason: problem.remedy().map(str::to_owned),
            ..MenuItem::new("error", problem.headline())
        });
        items.splice(..0, notice);
        items
    }

    fn menu_and_fault(&self, seat: &Seat, target: &Target) -> (Vec<MenuItem>, Option<Problem>) {
        // A `when` that has failed counts as no objection, so the items are all there.
        let mut items = Vec::new();
        let outcome = self.with_referee(ANSWER_LIMIT, |referee| {
            referee.menu(seat, target).map(|menu| items = menu)
        });
        (items, outcome.err())
    }
}

impl Referee<'_> {
    /// What a function says that `seat` is to be shown. An observer is given to it as nil.
    fn shown(&self, function: &Function, seat: &Seat, name: &str) -> Result<Arg> {
        let viewer = self.actor(seat, None).filter(|_| *seat != Seat::Observer);
        Ok(Arg::new(self.consult(function, viewer)?.pop_front().unwrap_or(Value::Nil), name))
    }
}
