//! Making the records of new pieces from what the module declares.

use counterpoint_base::{Problem, spelling};
use counterpoint_board::boards::Position;

use super::counter::Counter;
use super::module::Definitions;
use crate::records::{Record, Spot};

impl Spot {
    /// The spot at `position` with that rank.
    pub fn new(definitions: &Definitions, position: &Position, rank: u64) -> Self {
        let deck = definitions.deck_at(position);
        let secret = deck.is_some_and(|deck| !deck.face_up) || position.holder().is_some();
        let deck = deck.map(|deck| deck.id.clone());
        Self {
            address: position.address(),
            deck,
            secret,
            holder: position.holder().cloned(),
            rank,
            arrival: None,
            held: false,
            pin: None,
        }
    }

    /// Its place in the order of drawing.
    pub(crate) fn arrived(&self) -> u64 {
        self.arrival.unwrap_or(self.rank)
    }
}

impl Record {
    /// Checks the record of a new piece against its counter, and fills in what that says of how
    /// its pieces start.
    pub fn with_defaults(self, definitions: &Definitions) -> Result<Self, Problem> {
        let counter = definitions.counter(self.kind.as_deref().unwrap_or_default())?;
        self.with_defaults_of(counter, definitions)
    }

    /// The same where its counter has been looked up.
    pub fn with_defaults_of(
        mut self,
        counter: &Counter,
        definitions: &Definitions,
    ) -> Result<Self, Problem> {
        let kind = self.kind.as_deref().unwrap_or_default();
        if let Some(face) = self.face.filter(|&face| face >= counter.faces.len()) {
            return Err(Problem::new(format!("the counter \"{kind}\" has no face {}", face + 1))
                .with_remedy(format!("give a face from 1 to {}", counter.faces.len())));
        }
        for (name, value) in &self.stats {
            let stats = definitions.setup.stats.get(kind).cloned().unwrap_or_default();
            counter.check_stat(&stats, name, value)?;
        }
        self.open.iter().try_for_each(|_| counter.check_gate())?;
        for (id, &level) in &self.overlays {
            let known = || counter.overlays.iter().map(|own| &*own.id);
            let overlay = counter.overlays.iter().find(|own| own.id == *id);
            let count =
                overlay.ok_or_else(|| spelling::unknown("overlay", id, known()))?.faces.len();
            if level > count {
                return Err(Problem::new(format!("the overlay \"{id}\" has no level {level}"))
                    .with_remedy(format!("give one from 0 to {count}")));
            }
        }
        self.owner = self.owner.or(counter.owner.clone());
        self.owner
            .iter()
            .filter(|owner| !owner.is_empty())
            .try_for_each(|owner| definitions.seat(owner).map(drop))?;
        self.concealed = self.concealed.or(counter.masked);
        self.invisible = self.invisible.or(counter.invisible);
        Ok(self)
    }
}
