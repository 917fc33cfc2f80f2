//! Listing and playing steps in whichever game a session holds.

use std::cell::{Ref, RefMut};

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_game::Game;
use counterpoint_protocol::Intent;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::answers::answers;
use crate::referee::{Offer, Source};
use crate::sandbox::ANSWER_LIMIT;
use crate::session::Session;

/// The steps of one seat that are yet to be tried. They are listed source by source, as needed.
#[derive(Default)]
pub(super) struct Untried {
    /// The next is last, in both.
    pub sources: Vec<Source>,
    pub offers: Vec<Offer>,
}

impl Untried {
    pub fn is_empty(&self) -> bool {
        self.sources.is_empty() && self.offers.is_empty()
    }

    pub fn source_count(&self) -> usize {
        self.sources.len()
    }
}

pub(super) struct Trials<'a> {
    pub session: &'a mut Session,
    pub chance: ChaCha8Rng,
    /// Whether steps are left out as the module advises.
    pub is_advised: bool,
    /// How many steps have been played, and how many refused.
    pub played: u64,
    pub refused: u64,
    /// The first error of a rule. In an imagined game that may be the guess's fault, so it counts as a refusal.
    pub fault: Option<Problem>,
}

impl<'a> Trials<'a> {
    pub fn new(session: &'a mut Session, chance: ChaCha8Rng) -> Self {
        Self { session, chance, is_advised: false, played: 0, refused: 0, fault: None }
    }

    pub fn game(&self) -> Ref<'_, Game> {
        self.session.game()
    }

    pub fn game_mut(&self) -> RefMut<'_, Game> {
        self.session.game.borrow_mut()
    }

    fn note(&mut self, problem: Problem) {
        self.refused += 1;
        self.fault = self.fault.take().or(problem.line().is_some().then_some(problem));
    }

    /// All that `seat` could try now, in a random order but for the toolbar, which comes first.
    pub fn untried(&mut self, seat: &Seat) -> Result<Untried, Problem> {
        let asked = self.game().question().map(|question| question.asked_of(seat).cloned());
        let Some(asked) = asked else {
            let mut sources = self.session.sources(seat)?;
            sources[1..].shuffle(&mut self.chance);
            sources.reverse();
            return Ok(Untried { sources, offers: Vec::new() });
        };
        let all = asked.map(|asked| answers(&asked, &mut self.chance)).unwrap_or_default();
        let mut offers = Vec::from_iter(all.into_iter().map(Intent::Answer).map(Offer::from));
        if self.is_advised {
            offers = self.session.with_referee(ANSWER_LIMIT, |it| it.considered(seat, offers))?;
        }
        offers.shuffle(&mut self.chance);
        Ok(Untried { sources: Vec::new(), offers })
    }

    /// Lists one more source, if there is one. It is an error if the module's advice fails.
    pub fn list_source(&mut self, seat: &Seat, untried: &mut Untried) -> Result<bool, Problem> {
        let Some(source) = untried.sources.pop() else { return Ok(false) };
        let is_advised = self.is_advised;
        let listed = self.session.with_referee(ANSWER_LIMIT, |referee| {
            let places = if is_advised { referee.advised_places(seat, &source)? } else { None };
            Ok(match referee.offers(seat, &source, places) {
                Ok(offers) if is_advised => Ok(referee.considered(seat, offers)?),
                offers => offers.map_err(|fault| fault.0),
            })
        })?;
        let mut offers = listed.map_err(|problem| self.note(problem)).unwrap_or_default();
        offers.shuffle(&mut self.chance);
        untried.offers.splice(..0, offers);
        Ok(true)
    }

    pub fn next(&mut self, seat: &Seat, untried: &mut Untried) -> Result<Option<Offer>, Problem> {
        while untried.offers.is_empty() && self.list_source(seat, untried)? {}
        Ok(untried.offers.pop())
    }

    /// Plays a step, unless it is refused or changes nothing.
    pub fn play(&mut self, seat: &Seat, offer: &Offer) -> bool {
        let outcome = self.session.try_step(seat, offer);
        let is_played = outcome.map_err(|problem| self.note(problem)) == Ok(true);
        self.played += u64::from(is_played);
        is_played
    }

    /// The first step that passes a test, in a random order; `None` if `seat` has none.
    fn find_step(
        &mut self,
        seat: &Seat,
        passes: fn(&mut Self, &Seat, &Offer) -> bool,
    ) -> Result<Option<Intent>, Problem> {
        let mut untried = self.untried(seat)?;
        untried.sources.shuffle(&mut self.chance);
        while let Some(offer) = self.next(seat, &mut untried)? {
            if passes(self, seat, &offer) {
                return Ok(Some(offer.intent));
            }
        }
        Ok(None)
    }

    /// Plays any step of any source, and returns it.
    pub fn play_at_random(&mut self, seat: &Seat) -> Result<Option<Intent>, Problem> {
        self.find_step(seat, Self::play)
    }

    /// Whether the rules allow a step, which is not kept.
    pub fn allows(&mut self, seat: &Seat, offer: &Offer) -> bool {
        let outcome = self.session.rehearse_step(seat, offer);
        outcome.map_err(|problem| self.note(problem)) == Ok(true)
    }

    /// Any step of any source that the rules allow. It is not played.
    pub fn any_step(&mut self, seat: &Seat) -> Result<Option<Intent>, Problem> {
        self.find_step(seat, Self::allows)
    }

    /// Who is to play: `preferred`, if the game waits for it among others. Where the module does not
    /// say whose turn it is, that is the next seat after the last to play that has a step.
    pub fn next_player(&mut self, preferred: Option<&Id>) -> Result<Option<Id>, Problem> {
        let game = self.game();
        let (awaited, last) = (game.awaited(), game.last_player());
        if game.result().is_some() && game.question().is_none() {
            return Ok(None);
        }
        if let Some(first) = awaited.first() {
            return Ok(Some(
                preferred.filter(|own| awaited.contains(own)).unwrap_or(first).clone(),
            ));
        }
        let mut seats = game.definitions().seats.clone();
        let after = seats.iter().position(|seat| Some(seat) == last);
        // A question for anyone is for the seat whose step has led to it.
        seats.rotate_left(after.map_or(0, |n| n + usize::from(game.question().is_none())));
        drop(game);
        for seat in seats {
            if self.any_step(&Seat::Named(seat.clone()))?.is_some() {
                return Ok(Some(seat));
            }
        }
        Ok(None)
    }
}
