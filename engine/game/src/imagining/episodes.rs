//! Going through a game's past, one intent and its answers at a time.

use std::ops::Range;

use counterpoint_base::Seat;
use counterpoint_protocol::{Intent, RolledDie, Stat};

use crate::game::Game;
use crate::history::{History, Step, StepStamp};
use crate::state::Change;

/// A point in the history of one game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct HistoryMark {
    seed: u64,
    count: usize,
    last: Option<StepStamp>,
}

/// A step that was made.
#[derive(Clone)]
pub struct PastStep {
    /// Who made it.
    pub seat: Seat,
    /// What they asked for, unless they played all sides.
    pub intent: Option<Intent>,
    /// What the seat that looks back has read of it, and was then asked.
    pub told: Vec<String>,
}

/// A step, together with the answers to its questions.
#[derive(Clone)]
pub struct Episode {
    /// Remarks are left out.
    pub steps: Vec<PastStep>,
    /// Whether it drew more numbers than the seat was shown dice.
    pub has_hidden_chance: bool,
    /// What the dice that the seat was shown came to.
    pub rolls: Vec<Stat>,
    /// Whether it still waits for an answer.
    pub is_waiting: bool,
    /// Where it ends.
    pub end: HistoryMark,
    span: Range<usize>,
}

fn told(step: &Step, seat: &Seat) -> Vec<String> {
    let lines = step.lines.iter().filter_map(|line| line.entry(seat)).map(|entry| &entry.text);
    let question = step.patch.0.iter().rev().find_map(|change| match change {
        Change::Question { after, .. } => Some(after.as_ref()?.asked_of(seat)),
        _ => None,
    });
    let asked = question.flatten().into_iter();
    let asked =
        asked.flat_map(|it| [&it.prompt].into_iter().chain(it.choices.iter().map(|it| &it.text)));
    lines.chain(asked).cloned().collect()
}

impl Game {
    /// The point after the first `count` steps.
    pub fn mark(&self, count: usize) -> HistoryMark {
        let last = count.checked_sub(1).map(|n| self.history.steps()[n].stamp);
        HistoryMark { seed: self.seed(), count, last }
    }

    /// Whether this game has come through that point.
    pub fn has_passed(&self, mark: HistoryMark) -> bool {
        mark.count <= self.history.done && self.mark(mark.count) == mark
    }

    /// The game as it was before its first step, with no history.
    pub fn at_start(&self) -> Self {
        let state = self.history.state_after(0, &self.state);
        Self::resume(self.declared.clone(), state, History::default())
    }

    /// What `seat` read as the game was set up.
    pub fn told_at_start(&self, seat: &Seat) -> Vec<String> {
        let first = self.history.standing().first();
        let lines = first.map_or(&self.history.takebacks, |step| &step.takebacks);
        lines.iter().filter_map(|line| Some(line.entry(seat)?.text.clone())).collect()
    }

    /// What `seat` has read of the steps after the first `count`, and was then asked.
    pub fn told_since(&self, count: usize, seat: &Seat) -> Vec<String> {
        self.history.standing()[count..].iter().flat_map(|step| told(step, seat)).collect()
    }

    /// The episode that follows a point, as `seat` saw it.
    pub fn episode_after(&self, mark: HistoryMark, seat: &Seat) -> Option<Episode> {
        let rest = self.history.standing().get(mark.count..)?;
        let first = rest.iter().position(|step| !step.is_remark)?;
        let later = rest[first + 1..].iter().take_while(|step| step.is_remark || step.continues);
        let span = mark.count..mark.count + first + 1 + later.count();
        let steps = || rest[..span.len()].iter().filter(|step| !step.is_remark);
        let draws = steps().flat_map(|step| step.patch.changes()).map(|change| match change {
            Change::Random { before, after } => after.drawn.wrapping_sub(before.drawn),
            _ => 0,
        });
        let entries = steps().flat_map(|step| &step.lines).filter_map(|line| line.entry(seat));
        let faces = || self.definitions.dice.iter().flat_map(|die| &die.faces);
        let face = |die: &RolledDie| faces().find(|own| own.to_string() == die.face).cloned();
        let rolls = Vec::from_iter(entries.flat_map(|entry| &entry.dice).filter_map(face));
        let past = |step: &Step| PastStep {
            seat: step.seat.clone(),
            intent: step.origin.as_ref().map(|origin| origin.intent.clone()),
            told: told(step, seat),
        };
        Some(Episode {
            steps: steps().map(past).collect(),
            has_hidden_chance: draws.fold(0, u64::wrapping_add) > rolls.len() as u64,
            rolls,
            is_waiting: self.question().is_some() && span.end == self.history.done,
            end: self.mark(span.end),
            span,
        })
    }

    /// Has the dice of the episode under way come to `faces`, counted from its start.
    pub fn repeat_rolls(&mut self, faces: &[Stat]) {
        let rolled = self.question().map_or(0, |question| question.rolls.len());
        self.forced_rolls = faces.iter().skip(rolled).cloned().collect();
    }

    /// Makes the changes of an episode of `other`, whose past this game is.
    pub fn follow(&mut self, other: &Self, episode: &Episode) {
        other.history.steps()[episode.span.clone()].iter().for_each(|step| self.apply(&step.patch));
    }
}
