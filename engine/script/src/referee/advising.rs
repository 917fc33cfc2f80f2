//! Calling the functions that a module has given to `computer`.

use counterpoint_base::{Problem, Seat};
use counterpoint_board::boards::{Address, Position};
use counterpoint_protocol::{Answer, Intent, Target};
use mlua::{Function, IntoLua, Table, Value};

use super::offers::{Offer, Source};
use super::rules::Referee;
use crate::calls::position_table;
use crate::declarations::Advice;
use crate::sandbox::Result;
use crate::values::{Arg, Handle, Where, stat_value};

/// The greatest score, either way.
const MAX_SCORE: f64 = 1e9;

impl Referee<'_> {
    fn advice(&self, pick: fn(&Advice) -> &Option<Function>) -> Option<Function> {
        pick(self.context.rules.borrow().advice.as_ref()?).clone()
    }

    fn blame(&self, function: &Function) -> impl Fn(Problem) -> Problem {
        move |problem| problem.at(self.context.scripts.first_line(function))
    }

    /// How good the position is for `seat`; 0 if the module does not say.
    pub(crate) fn score(&self, seat: &Seat) -> Result<f64> {
        let Some(score) = self.advice(|it| &it.score) else { return Ok(0.0) };
        let value = self.consult(&score, self.actor(seat, None))?.pop_front().unwrap_or_default();
        let number = Arg::new(value, "the computer's score").number(-MAX_SCORE..=MAX_SCORE);
        Ok(number.map_err(self.blame(&score))?)
    }

    /// The only places that a source is worth dragging to, if the module says.
    pub(crate) fn advised_places(
        &self,
        seat: &Seat,
        source: &Source,
    ) -> Result<Option<Vec<Position>>> {
        let (Some(places), Source::Drag(handle)) = (self.advice(|it| &it.places), source) else {
            return Ok(None);
        };
        let found =
            self.game().meant(seat, handle).map(|it| (it.id.clone(), it.position.board.clone()));
        let Ok((id, board)) = found else { return Ok(Some(Vec::new())) };
        let value = self.consult(&places, (Handle::Piece(id), self.actor(seat, None)))?.pop_front();
        let read = |list: &Arg| list.list(|it| Where::read(it)?.position(self.context, &board));
        let list = Arg::new(value.unwrap_or_default(), "the computer's places").optional(read);
        Ok(list.map_err(self.blame(&places))?)
    }

    /// Those of the offers that the module has the computer consider.
    pub(crate) fn considered(&self, seat: &Seat, offers: Vec<Offer>) -> Result<Vec<Offer>> {
        let Some(consider) = self.advice(|it| &it.consider) else { return Ok(offers) };
        let mut kept = Vec::new();
        for offer in offers {
            if self.verdict(&consider, self.step_table(seat, &offer.intent)?, "")?.is_ok() {
                kept.push(offer);
            }
        }
        Ok(kept)
    }

    /// The index of the step that the module's own player picks, if it picks one.
    pub(crate) fn scripted_choice(&self, seat: &Seat, intents: &[Intent]) -> Result<Option<usize>> {
        let Some(choose) = self.advice(|it| &it.choose) else { return Ok(None) };
        let steps =
            intents.iter().map(|it| self.step_table(seat, it)).collect::<Result<Vec<_>>>()?;
        let chosen =
            self.call(&choose, (self.actor(seat, None), steps.clone()), false)?.pop_front();
        let Some(chosen) = chosen.filter(|value| !value.is_nil()) else { return Ok(None) };
        let index =
            steps.iter().position(|step| chosen.as_table() == Some(step)).ok_or_else(|| {
                Problem::new("the computer's choose returned something other than one of its steps")
                    .with_remedy("return an item of the list, or nil to have the computer search")
            });
        Ok(Some(index.map_err(self.blame(&choose))?))
    }

    /// Lets the module change an imagined game.
    pub(crate) fn refine_guess(&self, seat: &Seat) -> Result<()> {
        self.advice(|it| &it.guess).iter().try_for_each(|it| self.run(it, self.actor(seat, None)))
    }

    /// A step as scripts are given it.
    fn step_table(&self, seat: &Seat, intent: &Intent) -> Result<Table> {
        let id = |handle: &str| self.game().meant(seat, handle).ok().map(|piece| piece.id.clone());
        let piece = match intent {
            Intent::Move(moves) => id(&moves[0].pieces[0]),
            Intent::Choose { target: Target::Pieces(own), .. } => id(&own[0]),
            _ => None,
        };
        let step = self.details(seat, piece.as_ref())?;
        match intent {
            Intent::Move(moves) => step.raw_set("to", self.place_value(seat, &moves[0].to)?)?,
            Intent::Create(kind, to) => {
                step.raw_set("kind", &**kind)?;
                step.raw_set("to", self.place_value(seat, to)?)?;
            }
            Intent::Choose { target, item, value } => {
                step.raw_set("item", &**item)?;
                step.raw_set(
                    "value",
                    value.as_ref().map(|it| stat_value(self.lua, it)).transpose()?,
                )?;
                if let Target::Deck(id) = target {
                    step.raw_set("deck", Handle::Deck(id.clone()))?;
                }
            }
            Intent::Toggle { id, .. } => step.raw_set("door", &**id)?,
            Intent::Answer(answer) => self.describe_answer(seat, answer, &step)?,
            _ => {}
        }
        Ok(step)
    }

    fn place_value(&self, seat: &Seat, address: &Address) -> Result<Option<Table>> {
        let position = self.game().target(seat, address).ok();
        Ok(position.map(|at| position_table(self.lua, self.context, &at)).transpose()?)
    }

    fn describe_answer(&self, seat: &Seat, answer: &Answer, step: &Table) -> Result<()> {
        let asked = self.game().question().and_then(|question| question.asked_of(seat)).cloned();
        let Some(asked) = asked else { return Ok(()) };
        let text = |n: &usize| asked.choices[*n].text.as_str();
        step.raw_set("prompt", &*asked.prompt)?;
        let value: Value = match answer {
            Answer::One(n) => {
                let choice = &asked.choices[*n];
                step.raw_set("piece", choice.piece.clone().map(Handle::Piece))?;
                let to = choice.at.as_ref().map(|at| self.place_value(seat, at)).transpose()?;
                step.raw_set("to", to.flatten())?;
                text(n).into_lua(self.lua)?
            }
            Answer::Several(all) => Vec::from_iter(all.iter().map(text)).into_lua(self.lua)?,
            Answer::Typed(typed) => stat_value(self.lua, typed)?,
        };
        Ok(step.raw_set("answer", value)?)
    }
}
