//! What a seat can believe of scripts' states, which no view holds.
//!
//! Nothing says which values of a state are secret. So the seat keeps guesses of its own, and plays
//! the set-up and each episode again from each of them: among imagined pieces, with other luck and
//! with other choices where it saw none. It keeps the runs that look most like what it saw. A real
//! value gets into a guess only where the seat can read it.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use counterpoint_base::{Problem, Seat};
use counterpoint_game::Game;
use counterpoint_game::definitions::Definitions;
use counterpoint_game::imagining::{Episode, HistoryMark, Recollection, StateValues};
use counterpoint_game::records::{Datum, Path};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::evidence::Evidence;
use super::reenacting::{Guess, Reenactment};
use super::trials::Trials;

/// How many guesses a seat keeps.
const GUESSES: usize = 16;
/// How many runs are enough where nothing was in doubt, if they agree with each other and with what was seen.
const AGREEING_RUNS: usize = 2;

/// How one run left the states, and what the seat saw of it.
struct Rerun {
    values: StateValues,
    seen: Evidence,
}

/// What one seat has gathered from a game, up to a point of its history.
pub(super) struct Beliefs {
    seat: Seat,
    seed: u64,
    declared: Arc<Definitions>,
    mark: HistoryMark,
    /// How many episodes come before that.
    episodes: u64,
    /// The real game at that point.
    past: Game,
    /// The same, but one episode ahead while that is taken in.
    next: Game,
    recollection: Recollection,
    pub guesses: Vec<Guess>,
}

fn value_at<'a>(values: &'a StateValues, path: &Path) -> &'a Datum {
    values.get(path).unwrap_or(&Datum::Nil)
}

impl Rerun {
    fn of(trials: &Trials<'_>, seat: &Seat, told: Vec<String>) -> Self {
        Self {
            values: trials.game().state_values(),
            seen: Evidence::of(trials.session, seat, told),
        }
    }
}

impl Beliefs {
    /// Those of `seat` before the first step of `real`.
    pub fn new(
        trials: &mut Trials<'_>,
        real: &Game,
        seat: &Seat,
        seed: u64,
    ) -> Result<Self, Problem> {
        trials.chance = ChaCha8Rng::seed_from_u64(seed);
        let (mut guesses, mut runs) = (Vec::new(), Vec::new());
        for _ in 0..GUESSES {
            trials.session.restart(trials.chance.random(), real.options())?;
            let (start, told) =
                (Rc::new(trials.game().records()), trials.game().told_at_start(seat));
            guesses.push(Guess { start, values: StateValues::new() });
            runs.push(Some(Rerun::of(trials, seat, told)));
        }
        let mut own = Self {
            seat: seat.clone(),
            seed,
            declared: trials.session.module().definitions().clone(),
            mark: real.mark(0),
            episodes: 0,
            past: real.at_start(),
            next: real.at_start(),
            recollection: Recollection::default(),
            guesses,
        };
        own.recollection.look(&own.past, seat);
        // A game that an edit or a migration has changed may differ from every run, and is then known.
        let mut values = runs.iter().flatten().map(|run| &run.values);
        if values.next().is_some_and(|first| values.any(|other| other != first)) {
            let truth = own.truth(trials, real.told_at_start(seat));
            own.revise(trials, runs, &truth)?;
        }
        Ok(own)
    }

    /// Whether they are of that game, as it has been played under the session's module.
    pub fn suit(&self, trials: &Trials<'_>, real: &Game) -> bool {
        real.has_passed(self.mark)
            && Arc::ptr_eq(&self.declared, trials.session.module().definitions())
    }

    /// What the seat knows of `real`, once every episode that is over has been taken in.
    pub fn present(&self, real: &Game) -> Reenactment {
        self.reenactment(real, real.episode_after(self.mark, &self.seat))
    }

    fn reenactment(&self, after: &Game, episode: Option<Episode>) -> Reenactment {
        Reenactment::new(&self.seat, &self.recollection, [&self.past, after], episode)
    }

    /// Takes in the next episode of `real`, and says whether there was one that is over.
    pub fn advance(&mut self, trials: &mut Trials<'_>, real: &Game) -> Result<bool, Problem> {
        let next = real.episode_after(self.mark, &self.seat);
        let Some(episode) = next.filter(|episode| !episode.is_waiting) else { return Ok(false) };
        self.episodes += 1;
        self.next.follow(real, &episode);
        // What is done by someone who plays all sides has no secrets.
        if !self.past.state_ids().is_empty() && episode.steps.iter().all(|it| it.intent.is_some()) {
            // Beliefs must not depend on when they were last brought up to date.
            trials.chance = ChaCha8Rng::seed_from_u64(self.seed);
            trials.chance.set_stream(self.episodes);
            self.rerun(trials, &episode)?;
        }
        self.past.follow(real, &episode);
        self.recollection.look(&self.past, &self.seat);
        self.mark = episode.end;
        Ok(true)
    }

    fn rerun(&mut self, trials: &mut Trials<'_>, episode: &Episode) -> Result<(), Problem> {
        let reenactment = self.reenactment(&self.next, Some(episode.clone()));
        if self.guesses[0].values.is_empty() && !reenactment.has_secrets(&self.guesses) {
            return Ok(());
        }
        let truth =
            self.truth(trials, episode.steps.iter().flat_map(|it| it.told.clone()).collect());
        let was_sure = self.guesses.iter().all(|guess| guess.values == self.guesses[0].values);
        let mut runs = Vec::<Option<Rerun>>::new();
        for guess in &self.guesses {
            let filled = reenactment.imagine(trials, guess)?;
            let count = trials.game().step_count();
            runs.push(reenactment.play(trials, &filled).map(|_| {
                let told = trials.game().told_since(count, &self.seat);
                Rerun::of(trials, &self.seat, told)
            }));
            let alike = Vec::from_iter(runs.iter().flatten().filter(|run| run.seen == truth.seen));
            let is_agreed = alike.len() == AGREEING_RUNS && alike[0].values == alike[1].values;
            if is_agreed && was_sure && !episode.has_hidden_chance {
                break;
            }
        }
        self.revise(trials, runs, &truth)
    }

    /// Runs `work` while the session holds the real game, as it is after the latest episode.
    fn in_next<T>(
        &mut self,
        trials: &mut Trials<'_>,
        work: impl FnOnce(&mut Trials<'_>) -> T,
    ) -> T {
        trials.session.swap_game(&mut self.next);
        let outcome = work(trials);
        trials.session.swap_game(&mut self.next);
        outcome
    }

    fn truth(&mut self, trials: &mut Trials<'_>, told: Vec<String>) -> Rerun {
        let seat = self.seat.clone();
        self.in_next(trials, |trials| Rerun::of(trials, &seat, told))
    }

    /// Makes new guesses of the runs from the old ones. A run is `None` if it could not be played.
    fn revise(
        &mut self,
        trials: &mut Trials<'_>,
        runs: Vec<Option<Rerun>>,
        truth: &Rerun,
    ) -> Result<(), Problem> {
        let distance = |run: &Rerun| run.seen.distance(&truth.seen);
        let least = runs.iter().flatten().map(distance).min();
        let is_nearest = |run: &&Rerun| Some(distance(run)) == least;
        let nearest = Vec::from_iter(runs.iter().flatten().filter(is_nearest));
        let keep = |(n, guess): (usize, &Guess)| match runs
            .get(n)
            .and_then(|it| it.as_ref().filter(is_nearest))
        {
            Some(run) => run.values.clone(),
            None if least.is_some() => nearest[n % nearest.len()].values.clone(),
            None => self.past.state_values().into_iter().chain(guess.values.clone()).collect(),
        };
        let kept: Vec<StateValues> = self.guesses.iter().enumerate().map(keep).collect();
        let paths =
            BTreeSet::from_iter(kept.iter().flat_map(|it| it.keys()).chain(truth.values.keys()));
        let mut doubted = Vec::new();
        for path in paths {
            let real = value_at(&truth.values, path);
            let others = kept.iter().map(|it| value_at(it, path)).filter(|it| *it != real);
            let others = Vec::from_iter(others);
            let is_quoted = || {
                let mut unlike =
                    runs.iter().flatten().filter(|it| value_at(&it.values, path) != real);
                least.is_some()
                    && unlike
                        .all(|it| it.seen.quotes(value_at(&it.values, path), &truth.seen, real))
            };
            let is_known = others.is_empty()
                || least != Some(0) && (is_quoted() || self.shows(trials, path, &others)?);
            doubted.extend((!is_known).then_some(path));
        }
        for (guess, values) in self.guesses.iter_mut().zip(&kept) {
            let entry = |&path: &&Path| (path.clone(), value_at(values, path).clone());
            guess.values = doubted.iter().map(entry).collect();
        }
        Ok(())
    }

    /// Whether the seat would be shown something else if a path had any of the `others` for its value.
    fn shows(
        &mut self,
        trials: &mut Trials<'_>,
        path: &Path,
        others: &[&Datum],
    ) -> Result<bool, Problem> {
        let seat = self.seat.clone();
        self.in_next(trials, |trials| {
            let shown = trials.session.display(&seat).0;
            for &other in others {
                trials.game_mut().assume(&[(path.clone(), other.clone())].into())?;
                let is_same = trials.session.display(&seat).0 == shown;
                trials.game_mut().rewind(0);
                if is_same {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }
}
