//! The games that a search is run in. It is given nothing else of the real one.

use counterpoint_base::{Problem, Seat};
use counterpoint_game::Game;
use rand::seq::IndexedRandom;

use super::beliefs::Beliefs;
use super::reenacting::{Guess, Reenactment};
use super::trials::Trials;

/// How many games are made up in search of one that comes to the question that is waiting.
const TRIES: usize = 40;

/// Makes up games that agree with what a seat knows.
pub(super) struct Worlds {
    seat: Seat,
    /// Of the episode that waits for an answer, if one does.
    reenactment: Reenactment,
    guesses: Vec<Guess>,
    /// Whether any two of them may differ.
    pub have_secrets: bool,
}

impl Worlds {
    pub fn new(beliefs: &Beliefs, real: &Game, seat: &Seat) -> Self {
        let (reenactment, guesses) = (beliefs.present(real), beliefs.guesses.clone());
        let have_secrets = reenactment.has_secrets(&guesses);
        Self { seat: seat.clone(), reenactment, guesses, have_secrets }
    }

    /// Has the session hold a new one; `false` if none could be found.
    pub fn enter(&self, trials: &mut Trials<'_>) -> Result<bool, Problem> {
        for attempt in 0..TRIES {
            let guess = self.guesses.choose(&mut trials.chance).expect("a seat has guesses");
            let filled = self.reenactment.imagine(trials, guess)?;
            trials.session.refine_guess(&self.seat)?;
            // Late on, any game that comes to such a question will do.
            let is_alike = self.reenactment.play(trials, &filled);
            if is_alike.is_some_and(|is_alike| is_alike || attempt >= TRIES / 2) {
                trials.game_mut().stop_narrating();
                return Ok(true);
            }
        }
        Ok(false)
    }
}
