//! The steps of a game, and how many of them stand.

use std::cell::RefCell;

use counterpoint_base::Seat;
use serde::{Deserialize, Serialize};

use super::line::Line;
use super::step::{Step, StepStamp};
use super::steps_text::StepsText;
use crate::state::State;

/// The guests whose last intents are remembered.
const KEPT_RECEIPTS: usize = 256;

/// Where the steps of a turn file begin.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct FileStart {
    /// How many files came before it.
    pub exchange: u32,
    pub step: usize,
    /// Whether it was sent from here.
    #[serde(rename = "own")]
    pub is_own: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct History {
    /// A save puts these in by itself, from `written`.
    #[serde(skip_serializing)]
    steps: Vec<Step>,
    /// The steps before those, as a file has them, until they are unpacked.
    #[serde(default, skip_serializing)]
    earlier: Vec<String>,
    /// The steps from here on are undone.
    pub done: usize,
    /// What the log says since the last step: of steps taken back, or at first of the set-up.
    pub takebacks: Vec<Line>,
    /// The steps before this have been in a turn file. They can be reviewed but not replaced.
    pub sealed: usize,
    /// How many turn files have been sent and received.
    pub exchanges: u32,
    /// Where the last turn file began, if it was sent from here.
    pub sent_from: Option<usize>,
    /// A migration has changed the game outside its steps, so the next turn file must carry the position.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub migrated: bool,
    /// The exchange that carried it, in case that file is written again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub restated: Option<u32>,
    /// What the position of the last exchange was called before things in it were renamed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub former_positions: Vec<String>,
    /// Oldest first. A file of format 2 has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub files: Vec<FileStart>,
    /// For the guests that have played most lately, the number of the last intent that was carried out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub receipts: Vec<(u64, u64)>,
    /// Whether there were steps before these, which a migration has put out of reach.
    #[serde(default, rename = "forgotten", skip_serializing_if = "std::ops::Not::not")]
    pub has_forgotten: bool,
    #[serde(skip)]
    pub written: RefCell<StepsText>,
}

impl History {
    /// No steps, in a game that has seen that many turn files and has been changed outside any step.
    pub fn after_migration(exchanges: u32) -> Self {
        Self { exchanges, migrated: true, has_forgotten: true, ..Self::default() }
    }

    /// Steps that are done, and can be reviewed but not taken back.
    pub fn of_sealed(steps: Vec<Step>, takebacks: Vec<Line>) -> Self {
        Self { done: steps.len(), sealed: steps.len(), steps, takebacks, ..Self::default() }
    }

    /// Takes in the earlier steps of one that has just been read, if they fit in `room` bytes.
    pub fn unpack(&mut self, room: u64) -> std::io::Result<()> {
        let (mut steps, text) = StepsText::unpack(&std::mem::take(&mut self.earlier), room)?;
        steps.append(&mut self.steps);
        (self.steps, self.written) = (steps, text.into());
        Ok(())
    }

    /// The turn file that had `exchange` others before it, and its steps, if those are known.
    pub fn file(&self, exchange: u32) -> Option<(FileStart, &[Step])> {
        let last = self.sent_from.filter(|_| exchange.checked_add(1) == Some(self.exchanges));
        let last = last.map(|step| FileStart { exchange, step, is_own: true });
        let file = self.files.iter().copied().find(|file| file.exchange == exchange).or(last)?;
        let next = self.files.iter().find(|next| next.exchange > exchange);
        Some((file, self.steps.get(file.step..next.map_or(self.sealed, |next| next.step))?))
    }

    /// Notes that a guest's intent of that number has been carried out.
    pub fn add_receipt(&mut self, sender: u64, number: u64) {
        self.receipts.retain(|(own, _)| *own != sender);
        self.receipts.push((sender, number));
        self.receipts.drain(..self.receipts.len().saturating_sub(KEPT_RECEIPTS));
    }

    /// Every step, undone or not.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The same, for changing none before the one at `first`.
    pub fn revise(&mut self, first: usize) -> &mut Vec<Step> {
        self.steps.iter_mut().skip(first).for_each(|step| step.stamp = StepStamp::default());
        self.written.get_mut().forget(first);
        &mut self.steps
    }

    /// Ends the chance to redo.
    pub fn drop_undone(&mut self) {
        let done = self.done;
        self.revise(done).truncate(done);
    }

    /// Adds a step. Unless it is a remark, that ends the chance to redo for every seat that sees it.
    pub fn push(&mut self, mut step: Step) {
        step.patch.0.shrink_to_fit();
        step.lines.shrink_to_fit();
        let done = self.done;
        let steps = self.revise(done);
        let mut undone = steps.split_off(done);
        if !step.is_remark {
            // To lose the chance would tell a seat that there has been a step.
            undone.retain(|own| own.origin.is_some() && step.title(&own.seat).is_none());
            undone.iter_mut().for_each(|own| own.is_overtaken = true);
        }
        steps.extend(std::iter::once(step).chain(undone));
        self.advance();
    }

    /// The indices of the steps that an undo by `seat` takes back: its last, and if that answered a
    /// question, those of its own that led to it. None, if it has made none since the last turn file.
    pub fn last_steps_of(&self, seat: &Seat) -> Vec<usize> {
        let open = (self.sealed..self.done).rev().take_while(|&n| !self.steps[n].is_opening);
        let open = open.filter(|&n| !self.steps[n].is_remark);
        let mut found = Vec::new();
        for n in open.skip_while(|&n| !self.steps[n].belongs_to(seat)) {
            if !self.steps[n].belongs_to(seat) {
                break;
            }
            found.push(n);
            if !self.steps[n].continues {
                break;
            }
        }
        found.reverse();
        found
    }

    /// The indices of the steps that a redo by `seat` repeats.
    pub fn next_steps_of(&self, seat: &Seat) -> Vec<usize> {
        let is_own = |&n: &usize| self.steps[n].belongs_to(seat);
        let Some(first) = (self.done..self.steps.len()).find(is_own) else { return Vec::new() };
        let answers =
            (first + 1..self.steps.len()).take_while(|n| is_own(n) && self.steps[*n].continues);
        std::iter::once(first).chain(answers).collect()
    }

    /// Whether nothing but remarks has been played since the last turn file, so that undo looks back.
    pub fn looks_back(&self) -> bool {
        self.sealed > 0 && self.standing().iter().skip(self.sealed).all(|step| step.is_remark)
    }

    /// Counts the next step as done.
    pub fn advance(&mut self) {
        if !self.in_review() && !self.takebacks.is_empty() {
            let (next, loose) = (self.done, std::mem::take(&mut self.takebacks));
            let own = &mut self.revise(next)[next].takebacks;
            *own = joined(std::mem::take(own), loose);
        }
        self.done += 1;
    }

    /// Makes the takebacks before a step that is being undone loose again.
    pub fn loosen_takebacks(&mut self, step: usize) {
        if !self.steps[step].takebacks.is_empty() {
            let earlier = std::mem::take(&mut self.revise(step)[step].takebacks);
            self.takebacks = joined(earlier, std::mem::take(&mut self.takebacks));
        }
    }

    /// Makes takebacks that have been in a turn file a part of the last step, so that they are not
    /// sent in a later one.
    pub fn seal_takebacks(&mut self, takebacks: Vec<Line>) {
        let is_told = |step: &Step| !step.is_opening && !step.patch.is_private_note();
        if let Some(last) = self.steps.iter().rposition(is_told) {
            let reports = takebacks.into_iter().map(|line| Line { is_report: true, ..line });
            self.revise(last)[last].lines.extend(reports);
        }
    }

    /// Whether there is a step that the opponent has yet to be sent.
    pub fn has_news(&self) -> bool {
        let mut unsent = self.steps.iter().enumerate().skip(self.sealed);
        let is_told = |step: &Step| !step.is_opening && !step.patch.is_private_note();
        unsent.any(|(n, step)| (n < self.done || step.is_remark) && is_told(step))
    }

    /// The state after the first `count` steps, of a game that is now in `state`.
    pub fn state_after(&self, count: usize, state: &State) -> State {
        let mut state = state.clone();
        for step in self.steps.get(count..self.done).unwrap_or_default().iter().rev() {
            step.patch.inverse().changes().for_each(|change| state.apply(change));
        }
        for step in self.steps.get(self.done..count).unwrap_or_default() {
            step.patch.changes().for_each(|change| state.apply(change));
        }
        state
    }

    /// The name of the position that the last turn file led to.
    pub fn last_exchanged(&self, state: &State) -> String {
        self.state_after(self.sealed, state).position_name(self.exchanges)
    }

    pub fn in_review(&self) -> bool {
        self.done < self.sealed
    }

    pub fn standing(&self) -> &[Step] {
        &self.steps[..self.done]
    }

    /// Whether the indices are in range, which a file's need not be.
    pub fn is_sound(&self) -> bool {
        self.done.max(self.sealed) <= self.steps.len()
            && self.sent_from.is_none_or(|start| start <= self.sealed)
            && self
                .files
                .iter()
                .all(|file| file.step <= self.sealed && file.exchange < self.exchanges)
    }
}

fn joined(mut first: Vec<Line>, second: Vec<Line>) -> Vec<Line> {
    if first.is_empty() {
        return second;
    }
    first.extend(second);
    first
}
