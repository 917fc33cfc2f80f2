//! Playing an episode again in an imagined game, with a guess for each choice that the seat did not see.

use std::mem::discriminant;
use std::rc::Rc;

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_game::Game;
use counterpoint_game::imagining::{
    Episode, Knowledge, PastStep, PieceRecords, Recollection, StateValues,
};
use counterpoint_game::pieces::{Sight, Viewer};
use counterpoint_protocol::{Intent, Mention};
use rand::Rng;
use rand::seq::SliceRandom;

use super::evidence::unlike_words;
use super::trials::Trials;
use crate::referee::Source;

/// A choice counts as shown to the seat once that many others would each have told it something else.
const MOST_GUESSES: usize = 32;

/// One way that things may be.
#[derive(Clone)]
pub(super) struct Guess {
    /// The pieces as the game may have been set up.
    pub start: Rc<PieceRecords>,
    /// The values that any guess has otherwise than the real game. Every guess has the same paths.
    pub values: StateValues,
}

/// What a seat knows of a position, and of the episode that follows it, if there is one.
pub(super) struct Reenactment {
    seat: Seat,
    knowledge: Knowledge,
    /// Its first intent has ids for handles.
    episode: Option<Episode>,
    /// For each step, whether another seat might have chosen otherwise without this one noticing.
    is_unseen: Vec<bool>,
}

fn handles(intent: &mut Intent) -> impl Iterator<Item = &mut Id> {
    let piece = |mention| if let Mention::Piece(handle) = mention { Some(handle) } else { None };
    intent.mentions().into_iter().filter_map(piece)
}

impl Reenactment {
    /// That of the episode which leads from the game `before` to the game `after`.
    pub fn new(
        seat: &Seat,
        recollection: &Recollection,
        [before, after]: [&Game; 2],
        mut episode: Option<Episode>,
    ) -> Self {
        let is_out_of_sight = |id: &Id| {
            after.piece(id).is_some_and(|it| it.lies_out() && seat.sight(it) == Sight::Absent)
        };
        let mut is_unseen = Vec::new();
        for step in episode.iter_mut().flat_map(|it| &mut it.steps) {
            let mut is_seen = matches!(step.intent, Some(Intent::Move(_)));
            for handle in step.intent.iter_mut().flat_map(handles) {
                *handle =
                    before.meant(&step.seat, handle).map_or(handle.clone(), |it| it.id.clone());
                is_seen &= !is_out_of_sight(handle);
            }
            is_unseen.push(!is_seen && step.seat != *seat);
        }
        let knowledge = before.knowledge(seat, recollection, after);
        Self { seat: seat.clone(), knowledge, episode, is_unseen }
    }

    /// Whether two games that are imagined from these guesses may differ.
    pub fn has_secrets(&self, guesses: &[Guess]) -> bool {
        self.is_unseen.contains(&true)
            || self.episode.as_ref().is_some_and(|it| it.has_hidden_chance)
            || guesses.iter().any(|guess| {
                guess.values != guesses[0].values || self.knowledge.has_unknown_pieces(&guess.start)
            })
    }

    /// Has the session hold a new game as it may have been before the episode, and returns the piece
    /// that this has in each slot.
    pub fn imagine(
        &self,
        trials: &mut Trials<'_>,
        guess: &Guess,
    ) -> Result<Vec<Option<Id>>, Problem> {
        let (mut game, filled) = self.knowledge.imagine(&guess.start, &mut trials.chance);
        game.assume(&guess.values)?;
        trials.session.swap_game(&mut game);
        Ok(filled)
    }

    /// Plays the episode in that game, and says whether the seat is told the same as it was; `None`
    /// if it cannot be played there.
    pub fn play(&self, trials: &mut Trials<'_>, filled: &[Option<Id>]) -> Option<bool> {
        let Some(episode) = &self.episode else { return Some(true) };
        // A secret roll may have come first, and must not take the face of one that was shown.
        let has_same_dice = !episode.has_hidden_chance || trials.chance.random();
        let stage = Stage { own: self, episode, has_same_dice, start: trials.game().step_count() };
        let mut intents = Vec::from_iter(episode.steps.iter().map(|step| step.intent.clone()));
        intents[0] = self.renamed(&trials.game(), &episode.steps[0], filled);
        let mut distance = stage.play(trials, &mut intents);
        for (n, step) in episode.steps.iter().enumerate() {
            if self.is_unseen[n] || distance.is_none() && step.seat != self.seat {
                distance = stage.guess(trials, n, &mut intents, distance);
            }
        }
        distance.map(|distance| distance == 0)
    }

    /// A step's intent, with the handles of an imagined game.
    fn renamed(&self, game: &Game, step: &PastStep, filled: &[Option<Id>]) -> Option<Intent> {
        let mut intent = step.intent.clone()?;
        for id in handles(&mut intent) {
            *id = game.handle(&step.seat, game.piece(&self.knowledge.rename(id, filled)?)?)?;
        }
        Some(intent)
    }
}

/// One imagined game, in which an episode is played in several ways.
struct Stage<'a> {
    own: &'a Reenactment,
    episode: &'a Episode,
    has_same_dice: bool,
    start: usize,
}

impl Stage<'_> {
    fn play_step(&self, trials: &Trials<'_>, seat: &Seat, intent: &Intent) -> Option<()> {
        let mut game = trials.game_mut();
        game.repeat_rolls(if self.has_same_dice { &self.episode.rolls } else { &[] });
        drop(game);
        let outcome = trials.session.play_step(seat, intent).ok();
        trials.game_mut().forget_forced_rolls();
        outcome
    }

    /// Plays intents from the start. An answer that no longer suits its question is replaced.
    fn play_steps(&self, trials: &mut Trials<'_>, intents: &mut [Option<Intent>]) -> Option<usize> {
        trials.game_mut().rewind(self.start);
        let mut distance = 0;
        for (n, (step, intent)) in self.episode.steps.iter().zip(intents).enumerate() {
            let count = trials.game().step_count();
            if self.play_step(trials, &step.seat, intent.as_ref()?).is_none() {
                trials.game().question().filter(|_| n > 0)?;
                *intent = trials.any_step(&step.seat).ok()?;
                self.play_step(trials, &step.seat, intent.as_ref()?)?;
            }
            let told = trials.game().told_since(count, &self.own.seat);
            distance += unlike_words(&told, &step.told).count();
        }
        Some(distance)
    }

    /// Plays the whole episode, and counts the words that the seat is told otherwise than it was.
    fn play(&self, trials: &mut Trials<'_>, intents: &mut [Option<Intent>]) -> Option<usize> {
        let distance = self.play_steps(trials, intents)?;
        let is_asked = trials.game().question().map(|it| it.asked_of(&self.own.seat).is_some());
        (is_asked == self.episode.is_waiting.then_some(true)).then_some(distance)
    }

    /// Some of the ways in which step `n` could have been made, in a random order.
    fn choices(
        &self,
        trials: &mut Trials<'_>,
        n: usize,
        intents: &mut [Option<Intent>],
    ) -> Option<Vec<Intent>> {
        self.play_steps(trials, &mut intents[..n])?;
        let step = &self.episode.steps[n];
        let mut untried = trials.untried(&step.seat).ok()?;
        untried.sources.retain(|source| match (source, &step.intent) {
            (Source::Menu(own), Some(Intent::Choose { target, .. })) => {
                discriminant(own) == discriminant(target) || step.told.is_empty()
            }
            (Source::Drag(_), Some(Intent::Move(_))) => true,
            (Source::Doors, Some(Intent::Toggle { .. })) => true,
            (Source::Palette(_), Some(Intent::Create(..))) => true,
            // A step of which the seat has read nothing could have been of any kind.
            _ => step.told.is_empty(),
        });
        untried.sources.shuffle(&mut trials.chance);
        let offers = std::iter::from_fn(|| trials.next(&step.seat, &mut untried).ok()?);
        let mut all = Vec::from_iter(offers.take(MOST_GUESSES).map(|offer| offer.intent));
        all.shuffle(&mut trials.chance);
        Some(all)
    }

    /// Replaces step `n` with the first choice that the seat could take for it, which is one with no
    /// more than the `distance` so far. The game is left after the episode.
    fn guess(
        &self,
        trials: &mut Trials<'_>,
        n: usize,
        intents: &mut Vec<Option<Intent>>,
        mut distance: Option<usize>,
    ) -> Option<usize> {
        let is_playable = distance.is_some();
        for choice in self.choices(trials, n, intents).unwrap_or_default() {
            let mut other = intents.clone();
            other[n] = Some(choice);
            let found = self.play(trials, &mut other);
            if found.is_some_and(|found| distance.is_none_or(|own| found <= own)) {
                (*intents, distance) = (other, found);
                if is_playable || found == Some(0) {
                    return found;
                }
            }
        }
        self.play(trials, intents)
    }
}
