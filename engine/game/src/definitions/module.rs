//! Everything that a module's scripts declared.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;

use counterpoint_base::{Color, Id, ModulePath, Problem, Seat, Shared, spelling};
use counterpoint_board::boards::{Board, Position, PositionKey, Role, Site};
use counterpoint_board::state::Structure;
use counterpoint_protocol::{Chart, Scenario, Stats};
use imbl::OrdMap;

use super::command::Command;
use super::counter::Counter;
use super::equipment::{Deck, Die, Turns};
use super::options::GameOptions;
use crate::records::Setup;

/// Everything that a module's scripts declared, checked and free of Luau.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    /// The module's lasting name; empty if it gave none.
    pub id: Id,
    /// What players call it.
    pub title: String,
    /// Whether the author gave that title, and it is not just the name of the folder.
    pub is_titled: bool,
    /// A digest of the path that it was loaded from; empty for a pack or a bundled module.
    pub folder: String,
    /// A line or two about it.
    pub description: String,
    /// The author's count of its releases.
    pub version: u32,
    /// The versions that its migrations lead to.
    pub migrations: BTreeSet<u32>,
    /// The sides that play. With none, there is one that may touch everything.
    pub seats: Vec<Id>,
    /// Their colors, in the same order.
    pub seat_colors: Vec<Color>,
    /// The further seats that a game for more players would have.
    pub empty_seats: Vec<Id>,
    /// How many may play, if that can be chosen.
    pub players: Option<RangeInclusive<usize>>,
    /// The boards in the order declared, then charts and hands. At least one is open to all.
    pub boards: Vec<Arc<Board>>,
    /// What is built on boards, by [`Board::origin`]. A board with nothing is left out.
    pub structures: HashMap<Id, Arc<Structure>>,
    /// The kinds of piece.
    pub counters: Shared<BTreeMap<Id, Arc<Counter>>>,
    /// The decks and bags.
    pub decks: Vec<Deck>,
    /// The dice.
    pub dice: Vec<Die>,
    /// The actions.
    pub actions: Vec<Command>,
    /// The charts that are not just an image, and the pages of help.
    pub charts: Arc<Vec<Chart>>,
    /// The PDF files of the Help menu, each with its title.
    pub rulebooks: Vec<(String, ModulePath)>,
    /// The images of tabs, buttons and submenus, by their names.
    pub icons: BTreeMap<String, ModulePath>,
    /// The files of the sounds.
    pub sounds: BTreeMap<Id, ModulePath>,
    /// The files of all those, and of the fonts. Every seat is sent them.
    pub public_files: BTreeSet<ModulePath>,
    /// The scenarios; the first is the usual one.
    pub scenarios: Vec<Scenario>,
    /// Whether the top level asked for the scenario, and so may declare otherwise for another.
    pub varies: bool,
    /// The sequence of play.
    pub turns: Option<Turns>,
    /// What is known about places.
    pub terrain: Shared<HashMap<PositionKey, Stats>>,
    /// The `name` of each place's terrain, which players may read: by [`Board::origin`] and point.
    pub terrain_names: HashMap<Id, OrdMap<[u64; 2], Arc<str>>>,
    /// What is known about the borders between places, each pair in order.
    pub hexsides: Shared<HashMap<[PositionKey; 2], Stats>>,
    /// How a game starts.
    pub setup: Setup,
    /// What things were called in earlier versions.
    pub renames: Renames,
    /// How opaque the ghost of a dragged piece is, from 0 to 1.
    pub drag_alpha: f64,
    /// What is odd about the module but does not stop it.
    pub warnings: Vec<Problem>,
}

/// For each noun, such as `"counter"`, and former id: the present id.
pub type Renames = BTreeMap<(&'static str, Id), Id>;

fn find<'a, T>(
    noun: &str,
    wanted: &str,
    among: &'a [T],
    id: impl Fn(&T) -> &Id,
) -> Result<&'a T, Problem> {
    let found = among.iter().find(|item| **id(item) == *wanted);
    found.ok_or_else(|| spelling::unknown(noun, wanted, among.iter().map(|item| &**id(item))))
}

impl Definitions {
    /// The board or hand of that id.
    pub fn board(&self, id: &str) -> Result<&Arc<Board>, Problem> {
        find("board", id, &self.boards, |board| &board.id)
    }

    /// What is built on a board.
    pub fn structure(&self, board: &Board) -> Arc<Structure> {
        self.structures.get(&board.origin).cloned().unwrap_or_default()
    }

    /// The deck or bag of that id.
    pub fn deck(&self, id: &str) -> Result<&Deck, Problem> {
        find("deck", id, &self.decks, |deck| &deck.id)
    }

    /// The die of that id.
    pub fn die(&self, id: &str) -> Result<&Die, Problem> {
        find("die", id, &self.dice, |die| &die.id)
    }

    /// The scenario of that id.
    pub fn scenario(&self, id: &str) -> Result<&Scenario, Problem> {
        find("scenario", id, &self.scenarios, |scenario| &scenario.id)
    }

    /// The seat of that name.
    pub fn seat(&self, name: &str) -> Result<Id, Problem> {
        find("seat", name, &self.seats, |seat| seat).cloned().map_err(|problem| {
            match self.seats.is_empty() {
                true => problem.with_remedy(
                    "declare seats first: module({ id = \"mine\", seats = { \"red\", \"blue\" } })",
                ),
                false if self.is_empty_seat(name) => {
                    Problem::new(format!("{name} does not play in a game for {}", self.seats.len()))
                        .with_remedy("use only the seats in game.seats")
                }
                false => problem,
            }
        })
    }

    /// Whether that seat would play only in a game for more.
    pub fn is_empty_seat(&self, name: &str) -> bool {
        self.empty_seats.iter().any(|seat| **seat == *name)
    }

    /// Refuses a name that is no seat, however many play.
    pub fn check_seat(&self, name: &str) -> Result<(), Problem> {
        if self.is_empty_seat(name) { Ok(()) } else { self.seat(name).map(drop) }
    }

    /// Refuses a number of players that the module is not for.
    pub fn check_players(&self, count: usize) -> Result<(), Problem> {
        let range = self.players.clone().unwrap_or(self.seats.len()..=self.seats.len());
        if range.contains(&count) {
            return Ok(());
        }
        Err(Problem::new(format!("the module has no game for {count}")).with_remedy(
            match self.players {
                Some(_) => format!("give a number from {} to {}", range.start(), range.end()),
                None => "leave out the number of players, or give the module minPlayers".into(),
            },
        ))
    }

    /// Each way to start a game: every scenario, with every number of players, most first.
    pub fn game_options(&self) -> Vec<GameOptions> {
        let mut scenarios = Vec::from_iter(self.scenarios.iter().map(|own| Some(own.id.clone())));
        scenarios.extend(scenarios.is_empty().then_some(None));
        let fewer = self.players.iter().flat_map(|range| (*range.start()..*range.end()).rev());
        let with =
            |players| scenarios.iter().map(move |it| GameOptions { scenario: it.clone(), players });
        std::iter::once(None).chain(fewer.map(Some)).flat_map(with).collect()
    }

    /// The seat that a command line names: one of the module's, `observer` or `solitaire`.
    /// The empty name is an observer's too, and no module's seat can take that one.
    pub fn viewer(&self, name: &str) -> Result<Seat, Problem> {
        self.seat(name).map(Seat::Named).or_else(|unknown| match name {
            "observer" | "" => Ok(Seat::Observer),
            "solitaire" => Ok(Seat::Solitaire),
            _ => Err(unknown),
        })
    }

    /// The counter of that id, if pieces can be made of it.
    pub fn counter(&self, id: &str) -> Result<&Arc<Counter>, Problem> {
        match self.counters.get(id) {
            Some(counter) if counter.faces.is_empty() => {
                Err(Problem::new(format!("the counter \"{id}\" is abstract"))
                    .with_remedy("use a counter that extends it"))
            }
            Some(counter) => Ok(counter),
            None => Err(spelling::unknown("counter", id, self.counters.keys().map(|id| &**id))),
        }
    }

    /// Whether this is the module of that id, or was called so.
    pub fn answers_to(&self, module: &Id) -> bool {
        *module == self.id || self.renames.get(&("module", module.clone())) == Some(&self.id)
    }

    /// Whether it has a `noun` of that id, where the noun is one that [`Renames`] has.
    pub(crate) fn declares(&self, noun: &str, id: &Id) -> bool {
        match noun {
            "board" => self.boards.iter().any(|board| board.id == *id),
            "area" => self.boards.iter().any(|board| board.area_index(id).is_some()),
            "counter" => self.counters.contains_key(id),
            "piece" => self.setup.pieces.contains_key(id),
            "deck" => self.decks.iter().any(|deck| deck.id == *id),
            "state" => self.setup.facts.contains_key(&[noun.into(), id.clone()][..]),
            _ => false,
        }
    }

    /// The deck that lies at a position.
    pub fn deck_at(&self, position: &Position) -> Option<&Deck> {
        self.decks.iter().find(|deck| deck.position.is_at(position))
    }

    /// The position that rules take another for. One that is off its grid counts as the grid point
    /// that it lies nearest, unless it is a deck.
    pub fn counted(&self, position: &Position) -> Position {
        let is_free = position.place.site == Site::Free && self.deck_at(position).is_none();
        if is_free { position.on_grid() } else { position.clone() }
    }

    /// Where the cards of each hand lie, and whose it is.
    pub fn hands(&self) -> impl Iterator<Item = (Position, &Id)> {
        self.boards.iter().filter(|board| board.role == Role::Hand).filter_map(|board| {
            Some((Position::new(board, board.custom(0, 0)?), board.areas[0].private.as_ref()?))
        })
    }

    /// Where the cards lie of the hand of that id, or else of that seat's first.
    pub fn hand(&self, name: &str) -> Result<Position, Problem> {
        let found = self
            .hands()
            .find(|(hand, _)| *hand.board.id == *name)
            .or_else(|| self.hands().find(|(_, seat)| ***seat == *name));
        let hands = self.boards.iter().filter(|board| board.role == Role::Hand);
        found
            .map(|(hand, _)| hand)
            .ok_or_else(|| spelling::unknown("hand", name, hands.map(|board| &*board.id)))
    }

    /// What players call a position.
    pub fn describe(&self, position: &Position) -> String {
        self.deck_at(position).map_or_else(|| position.describe(), |deck| deck.title.clone())
    }
}
