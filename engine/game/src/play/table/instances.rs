//! Instances of boards: copies that share a board's art and walls, with doors and pieces of their own.

use counterpoint_base::{Id, Problem};
use counterpoint_board::boards::Board;
use counterpoint_protocol::Stat;
use imbl::OrdMap;

use crate::game::Game;
use crate::layout::Feature;
use crate::records::{self, DOOR, Datum, INSTANCE, SEEN};

/// The most boards that a game may have at one time.
const MAX_BOARDS: usize = 2_000;

impl Game {
    /// Adds an instance of a board. It has no pieces, and its doors are as they were declared.
    pub fn add_instance(
        &mut self,
        of: &Board,
        id: &Id,
        title: Option<Id>,
        private: Option<Id>,
    ) -> Result<(), Problem> {
        if self.definitions.boards.iter().any(|board| board.id == *id)
            || of.origin != *id && of.area(id).is_ok()
        {
            return Err(Problem::new(format!("there is already a board or an area \"{id}\""))
                .with_remedy(
                    "give the instance another id, or find that one with game:board(id)",
                ));
        }
        if self.definitions.boards.len() >= MAX_BOARDS {
            return Err(Problem::new(format!("a game may have {MAX_BOARDS} boards at most"))
                .with_remedy("remove the instances that are done with"));
        }
        private.iter().try_for_each(|seat| self.definitions.seat(seat).map(drop))?;
        let options = [("title", title), ("private", private)].into_iter();
        let options: OrdMap<Id, Datum> = options
            .filter_map(|(key, text)| Some((Id::from(key), Datum::Plain(Stat::Text(text?)))))
            .collect();
        self.set_fact(records::path(&[INSTANCE, &of.origin, id]), Datum::Map(options.into()));
        Ok(())
    }

    /// Removes an instance, with its pieces and the states of its doors.
    pub fn remove_instance(&mut self, board: &Board) -> Result<(), Problem> {
        let id = &board.id;
        if board.origin == *id {
            return Err(Problem::new(format!("the board \"{id}\" is not an instance"))
                .with_remedy("only what board:instance(id) has made can be removed"));
        }
        if let Some(deck) = self.definitions.decks.iter().find(|deck| deck.position.board.id == *id)
        {
            return Err(Problem::new(format!("the deck \"{}\" lies on \"{id}\"", deck.id))
                .with_remedy("declare the deck on a board that stays"));
        }
        let here = self.layout.find_in_order(Feature::Board, vec![id.clone()]).into_iter();
        for piece in here.map(|piece| piece.id.clone()).collect::<Vec<_>>() {
            self.edit(&piece, |record| record.removed = Some(true));
        }
        [DOOR, SEEN].into_iter().for_each(|first| self.clear_facts(&[first, id]));
        let is_declared =
            self.declared.boards.iter().any(|own| own.id == *id && own.origin == board.origin);
        let gone = if is_declared { Datum::Plain(Stat::Flag(false)) } else { Datum::Nil };
        self.set_fact(records::path(&[INSTANCE, &board.origin, id]), gone);
        Ok(())
    }
}
