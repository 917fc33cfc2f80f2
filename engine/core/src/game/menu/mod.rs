//! The built-in commands. What a menu offers is exactly what may be done.

mod commands;
mod pieces;
mod table;
mod values;

use std::collections::BTreeMap;

use super::{Game, Position};
use crate::definitions::{Chord, Stat};
use crate::{Id, Problem};

/// What an item asks the player to type, and what it starts with.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    /// A number.
    Number(f64),
    /// A line of text.
    Text(String),
}

/// An item of a menu or of the toolbar.
#[derive(Clone, Debug, PartialEq)]
pub struct MenuItem {
    /// What intents and fixtures call it: a family, and details after colons.
    pub id: String,
    /// What players read.
    pub name: String,
    /// The submenu that holds it.
    pub submenu: Option<String>,
    /// Its shortcut.
    pub key: Option<Chord>,
    /// What it asks to be typed.
    pub field: Option<Field>,
    /// Whether it can be chosen now.
    pub enabled: bool,
    /// Why it cannot, where the module says.
    pub reason: Option<String>,
}

impl MenuItem {
    /// The families of the commands of pieces.
    pub const PIECE_FAMILIES: &[&str] = &[
        "flip", "rotate", "overlay", "stat", "label", "moved", "conceal", "reveal", "peek", "show",
        "hide", "unhide", "give", "discard", "return", "send", "recall", "marker", "replace",
        "clone", "delete", "open", "close",
    ];
    /// The commands of decks.
    pub const DECK_FAMILIES: &[&str] = &["draw", "deal", "shuffle", "reshuffle"];

    /// A plain item.
    pub fn new(id: impl Into<String>, name: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            name: name.into(),
            submenu: None,
            key: None,
            field: None,
            enabled: true,
            reason: None,
        }
    }

    /// The id up to its first colon.
    pub fn family(id: &str) -> &str {
        id.split(':').next().unwrap_or(id)
    }
}

/// What an item does: to the game, given what was typed.
pub type Effect = Box<dyn FnOnce(&mut Game, Option<&Stat>) -> Result<(), Problem>>;

/// An item with what it does.
pub struct Offer(pub MenuItem, pub Effect);

/// Builds the offers of one piece or deck.
struct Menu<'a> {
    subject: &'a Id,
    allowed: Option<&'a [String]>,
    keys: &'a BTreeMap<String, Option<Chord>>,
    submenu: Option<String>,
    offers: Vec<Offer>,
}

impl Menu<'_> {
    fn add<T>(
        &mut self,
        id: &str,
        name: &str,
        key: &str,
        effect: impl FnOnce(&mut Game, &Id) -> Result<T, Problem> + 'static,
    ) {
        self.ask(id, name, key, None, |game, id, _| effect(game, id).map(drop));
    }

    fn ask(
        &mut self,
        id: &str,
        name: &str,
        key: &str,
        field: Option<Field>,
        effect: impl FnOnce(&mut Game, &Id, Option<&Stat>) -> Result<(), Problem> + 'static,
    ) {
        let names_it = |entry: &String| {
            id.strip_prefix(entry.as_str())
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(':'))
        };
        if self.allowed.is_none_or(|allowed| allowed.iter().any(names_it)) {
            let key = self.keys.get(id).cloned().unwrap_or_else(|| key.parse().ok());
            let (item, subject) = (
                MenuItem { submenu: self.submenu.clone(), key, field, ..MenuItem::new(id, name) },
                self.subject.clone(),
            );
            self.offers
                .push(Offer(item, Box::new(move |game, value| effect(game, &subject, value))));
        }
    }

    fn send(&mut self, id: &str, name: &str, key: &str, to: Position) {
        self.add(id, name, key, move |game, piece| {
            game.place(std::slice::from_ref(piece), &to, None)
        });
    }
}
