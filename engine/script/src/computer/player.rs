//! The computer at one seat, and a player that chooses at random.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_game::Game;
use counterpoint_protocol::Intent;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::beliefs::Beliefs;
use super::best_first::{self, WIN};
use super::playouts;
use super::tree::{Effort, ROOT, Search, TreeEdge};
use super::trials::Trials;
use super::worlds::Worlds;
use crate::session::{Module, Session};

/// After that many steps in one phase, and as many again for each thing that it can take hold of,
/// the computer ends the phase if it can.
const PATIENCE: (usize, usize) = (30, 3);

/// What the computer has come to.
pub struct Decision {
    /// The step to make; `None` if it was stopped.
    pub intent: Option<Intent>,
    /// How many steps it has played in imagined games.
    pub steps: u64,
}

/// The computer at one seat of a game.
pub struct ComputerPlayer {
    seat: Seat,
    seed: u64,
    /// Kept from one decision to the next, only to save the time.
    beliefs: Option<Beliefs>,
}

impl Effort {
    /// The effort for a module, where none is asked for. Random play to the end takes many steps.
    pub fn usual(module: &Module) -> Self {
        Self::Steps(if module.has_score() { 300 } else { 3_000 })
    }
}

impl ComputerPlayer {
    /// One whose choices follow from `seed`, from its effort and from what its seat knows.
    pub fn new(seat: Id, seed: u64) -> Self {
        Self { seat: Seat::Named(seat), seed, beliefs: None }
    }

    /// Chooses a step in the session's game, which is left as it was. It gives up once `stop` is set.
    pub fn decide(
        &mut self,
        session: &mut Session,
        effort: Effort,
        stop: &AtomicBool,
    ) -> Result<Decision, Problem> {
        let (start, mut real) =
            (Instant::now(), Game::empty(session.module().definitions().clone()));
        let mut chance = ChaCha8Rng::seed_from_u64(!self.seed);
        chance.set_stream(session.game().steps_of(&self.seat) as u64);
        session.set_silent(true);
        session.swap_game(&mut real);
        let mut trials = Trials::new(session, chance.clone());
        let ranked = self.think(&mut trials, &real, (effort, start), stop);
        trials.session.swap_game(&mut real);
        let steps = trials.played;
        (trials.chance, trials.is_advised, trials.fault) = (chance, false, None);
        let intent = ranked.and_then(|ranked| match stop.load(Ordering::Relaxed) {
            true => Ok(None),
            false => first_allowed(&mut trials, &self.seat, ranked).map(Some),
        });
        session.set_silent(false);
        Ok(Decision { intent: intent?, steps })
    }

    /// The steps that it has found, best first.
    fn think(
        &mut self,
        trials: &mut Trials<'_>,
        real: &Game,
        effort: (Effort, Instant),
        stop: &AtomicBool,
    ) -> Result<Vec<Intent>, Problem> {
        let chance = trials.chance.clone();
        let beliefs = match self.beliefs.take().filter(|beliefs| beliefs.suit(trials, real)) {
            Some(beliefs) => beliefs,
            None => Beliefs::new(trials, real, &self.seat, self.seed)?,
        };
        let beliefs = self.beliefs.insert(beliefs);
        while !stop.load(Ordering::Relaxed) && beliefs.advance(trials, real)? {}
        (trials.chance, trials.is_advised) = (chance, true);
        (trials.played, trials.refused, trials.fault) = (0, 0, None);
        let worlds = Worlds::new(beliefs, real, &self.seat);
        let is_lost =
            |trials: &Trials<'_>| real.question().is_some() != trials.game().question().is_some();
        if stop.load(Ordering::Relaxed) || !worlds.enter(trials)? || is_lost(trials) {
            return Ok(Vec::new());
        }
        let patience = PATIENCE.0 + PATIENCE.1 * trials.untried(&self.seat)?.source_count();
        let is_late = real.steps_in_phase(&self.seat) > patience;
        let ranked = match scripted_choice(trials, &self.seat)? {
            Some(intent) => vec![intent],
            None => rank(Search::new(trials, &worlds, &self.seat, effort, stop), is_late)?,
        };
        Ok(ranked.into_iter().map(|intent| real.realize(&self.seat, intent)).collect())
    }
}

/// What the module's own player chooses among the steps that the rules allow, if it has one.
fn scripted_choice(trials: &mut Trials<'_>, seat: &Seat) -> Result<Option<Intent>, Problem> {
    if !trials.session.has_scripted_player() {
        return Ok(None);
    }
    let (mut untried, mut allowed) = (trials.untried(seat)?, Vec::new());
    while let Some(offer) = trials.next(seat, &mut untried)? {
        allowed.extend(trials.allows(seat, &offer).then_some(offer.intent));
    }
    if allowed.is_empty() {
        return Ok(None);
    }
    Ok(trials.session.scripted_choice(seat, &allowed)?.map(|n| allowed.swap_remove(n)))
}

/// Searches. The step that has stood up to the most visits is the best, unless a win or a loss is in sight.
fn rank(mut search: Search<'_, '_>, is_late: bool) -> Result<Vec<Intent>, Problem> {
    match search.trials.session.module().has_score() {
        true => best_first::search(&mut search)?,
        false => playouts::search(&mut search)?,
    }
    let mut edges = Vec::from_iter(&search.nodes[ROOT].edges);
    let merit = |edge: &TreeEdge| {
        let outlook = (edge.value / WIN * 2.0).round() as i32;
        (is_late && search.ends_phase(edge), outlook, edge.visits)
    };
    edges.sort_by(|a, b| merit(b).cmp(&merit(a)).then(b.value.total_cmp(&a.value)));
    Ok(edges.into_iter().map(|edge| edge.offer.intent.clone()).collect())
}

/// The first of these that the real game does not refuse, or else any step that it allows.
fn first_allowed(
    trials: &mut Trials<'_>,
    seat: &Seat,
    intents: Vec<Intent>,
) -> Result<Intent, Problem> {
    let found = intents.into_iter().find(|intent| trials.allows(seat, &intent.clone().into()));
    let found = found.map_or_else(|| trials.any_step(seat), |intent| Ok(Some(intent)))?;
    found.ok_or_else(|| {
        trials.fault.take().unwrap_or_else(|| {
            Problem::new(format!(
                "the game waits for {seat}, which has no step that the rules allow"
            ))
            .with_remedy("give it a way to pass, such as an action that calls game:endPhase()")
        })
    })
}

impl Session {
    /// A step by a player who picks any piece or menu that has one, and then any of its steps.
    pub fn random_step(&mut self, seat: &Id, seed: u64) -> Result<Intent, Problem> {
        let mut trials = Trials::new(self, ChaCha8Rng::seed_from_u64(seed));
        first_allowed(&mut trials, &Seat::Named(seat.clone()), Vec::new())
    }

    /// The first of these seats that is to play now.
    pub fn next_among(&mut self, seats: &[Id]) -> Result<Option<Id>, Problem> {
        let awaited = self.game().awaited().into_iter().find(|seat| seats.contains(seat));
        self.set_silent(true);
        let next = Trials::new(self, ChaCha8Rng::seed_from_u64(0)).next_player(awaited.as_ref());
        self.set_silent(false);
        Ok(next?.filter(|seat| seats.contains(seat)))
    }
}
