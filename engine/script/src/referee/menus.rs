//! Menus and the toolbar: a module's actions together with the built-in commands.

use std::collections::HashSet;

use counterpoint_base::{Id, Problem, Seat};
use counterpoint_game::definitions::{Command, Effect};
use counterpoint_game::pieces::{Piece, Sight, Viewer};
use counterpoint_protocol::{MenuItem, Stat, Target, ValueBox};
use mlua::{IntoLuaMulti, MultiValue, Table};

use super::rules::{Referee, Ruling};
use crate::declarations::{ActionBody, ActionList};
use crate::sandbox::Result;
use crate::values::{Arg, Handle, stat_value};

/// The ids of the toolbar's built-in items, up to any colon.
pub(crate) const TABLE_FAMILIES: &[&str] = &["endPhase", "notReady", "roll", "clearMoves"];

const NOT_NOW: &str = "That cannot be done now";

/// Whose menu an entry is in, with any handle looked up.
#[derive(Clone)]
enum Subject {
    Table,
    Piece(Id),
    /// All the selected pieces that offer an action which takes them together.
    Selection(Vec<Id>),
    Deck(Id),
}

impl Subject {
    fn piece(&self) -> Option<&Id> {
        match self {
            Self::Piece(id) => Some(id),
            Self::Selection(ids) => ids.first(),
            Self::Table | Self::Deck(_) => None,
        }
    }
}

/// A command, with its functions if it is an action.
struct Offered {
    command: Command,
    body: Option<ActionBody>,
}

impl Offered {
    fn takes_selection(&self) -> bool {
        self.body.as_ref().is_some_and(|body| body.takes_selection)
    }

    /// What it is done to, when nothing else is selected.
    fn alone(&self, subject: &Subject) -> Subject {
        let selected = subject.piece().filter(|_| self.takes_selection());
        selected.map_or_else(|| subject.clone(), |id| Subject::Selection(vec![id.clone()]))
    }
}

impl Referee<'_> {
    /// All that can be done to any of the target. What cannot just now is listed too if the module says
    /// why, and always on the toolbar.
    pub(crate) fn menu(&self, seat: &Seat, target: &Target) -> Result<Vec<MenuItem>> {
        let mut items = Vec::new();
        let open = self.may_play().is_ok();
        self.context.player.replace(seat.name().cloned());
        let subjects = self.subjects(seat, target).unwrap_or_default();
        let mut gathered = Vec::new();
        let mut list = |subject: Subject, offered: Offered| {
            let command = &offered.command;
            let listed = items.iter().position(|other: &MenuItem| other.id == command.item.id);
            if listed.is_some_and(|n| items[n].enabled) {
                return;
            }
            // An item whose `when` is broken is offered, so that choosing it shows the error.
            let objection = || {
                let own = self.objection(seat, &subject, &offered).ok()?.err();
                own.or_else(|| self.veto(seat, &subject, command).ok()?)
            };
            let is_open = open && self.may_act(seat, &command.effect).is_ok();
            let objection = is_open.then(objection).flatten();
            let mut item = offered.command.item;
            item.enabled = is_open && objection.is_none();
            item.reason =
                objection.map(|refusal| refusal.headline()).filter(|reason| reason != NOT_NOW);
            match listed {
                Some(n) if item.enabled => items[n] = item,
                None if item.enabled || item.reason.is_some() || *target == Target::Table => {
                    items.push(item)
                }
                _ => {}
            }
        };
        for subject in &subjects {
            for offered in self.commands(seat, subject)? {
                let id = &offered.command.item.id;
                if !offered.takes_selection() {
                    list(subject.clone(), offered);
                } else if !gathered.contains(id) {
                    gathered.push(id.clone());
                    list(self.selection(seat, &subjects, id)?, offered);
                }
            }
        }
        let mut keys = HashSet::new();
        items
            .iter_mut()
            .for_each(|item| item.key = item.key.take().filter(|key| keys.insert(key.clone())));
        Ok(items)
    }

    /// The items of a target's menu that can be chosen now, among those whose effects are `wanted`.
    pub(super) fn open_items(
        &self,
        seat: &Seat,
        target: &Target,
        wanted: impl Fn(&Effect) -> bool,
    ) -> Result<Vec<MenuItem>> {
        let mut items = Vec::new();
        for subject in self.subjects(seat, target)? {
            let commands = self.commands(seat, &subject)?.into_iter();
            for offered in commands.filter(|own| wanted(&own.command.effect)) {
                if self.objection(seat, &offered.alone(&subject), &offered)?.is_ok() {
                    items.push(offered.command.item);
                }
            }
        }
        Ok(items)
    }

    /// Does an item to each of the target that offers it.
    pub(super) fn choose(
        &self,
        seat: &Seat,
        target: &Target,
        item: &str,
        value: Option<&Stat>,
    ) -> Result<()> {
        let (mut outcome, subjects) = (Err(Problem::new(NOT_NOW)), self.subjects(seat, target)?);
        for subject in &subjects {
            let Some(offered) = self.offered(seat, subject, item)? else { continue };
            let subject = &match offered.takes_selection() {
                true => self.selection(seat, &subjects, item)?,
                false => subject.clone(),
            };
            self.may_act(seat, &offered.command.effect)?;
            match self.objection(seat, subject, &offered)? {
                Ok(()) => outcome = Ok(self.execute(seat, subject, &offered, value)?),
                Err(refusal) => outcome = outcome.or(Err(refusal)),
            }
            // An action that has made the seat ready is done for no further piece.
            if offered.takes_selection() || self.game().is_ready(seat) {
                break;
            }
        }
        Ok(outcome?)
    }

    /// Refuses a seat that is ready anything but to take that back.
    fn may_act(&self, seat: &Seat, effect: &Effect) -> std::result::Result<(), Problem> {
        if matches!(effect, Effect::NotReady) { Ok(()) } else { self.may_go_on(seat) }
    }

    fn offered(&self, seat: &Seat, subject: &Subject, item: &str) -> Result<Option<Offered>> {
        Ok(self.commands(seat, subject)?.into_iter().find(|own| own.command.item.id == item))
    }

    /// Those of some pieces that offer an item.
    fn selection(&self, seat: &Seat, subjects: &[Subject], item: &str) -> Result<Subject> {
        let mut ids = Vec::new();
        for subject in subjects {
            ids.extend(self.offered(seat, subject, item)?.and(subject.piece()).cloned());
        }
        Ok(Subject::Selection(ids))
    }

    /// Does an item of a piece's menu for a rule, which is not bound by who may touch the piece.
    pub(crate) fn perform_item(
        &self,
        piece: &Piece,
        item: &str,
        value: Option<&Stat>,
    ) -> Ruling<()> {
        let (seat, subject) = (
            piece.keeper().cloned().map_or(Seat::Solitaire, Seat::Named),
            Subject::Piece(piece.id.clone()),
        );
        let Some(offered) = self.offered(&seat, &subject, item)? else {
            return Ok(Err(Problem::new(NOT_NOW)));
        };
        let subject = offered.alone(&subject);
        if let Err(refusal) = self.objection(&seat, &subject, &offered)? {
            return Ok(Err(refusal));
        }
        match offered.body {
            Some(_) => self.execute(&seat, &subject, &offered, value)?,
            None => self.game_mut()?.perform(&seat, &piece.id, &offered.command.effect, value)?,
        }
        Ok(Ok(()))
    }

    fn subjects(&self, seat: &Seat, target: &Target) -> Result<Vec<Subject>> {
        seat.may_play()?;
        let game = self.game();
        Ok(match target {
            Target::Table => vec![Subject::Table],
            Target::Deck(id) => vec![Subject::Deck(game.definitions().deck(id)?.id.clone())],
            Target::Pieces(handles) => {
                let mut named = HashSet::new();
                let (mine, others): (Vec<_>, Vec<_>) = handles
                    .iter()
                    .filter(|handle| named.insert(*handle))
                    .map(|handle| game.claim(seat, handle))
                    .partition(std::result::Result::is_ok);
                others
                    .into_iter()
                    .filter(|_| mine.is_empty())
                    .try_for_each(|refusal| refusal.map(drop))?;
                mine.into_iter().flatten().map(|piece| Subject::Piece(piece.id.clone())).collect()
            }
        })
    }

    /// The declared actions come first, then those that rules list, and then the built-in commands.
    fn commands(&self, seat: &Seat, subject: &Subject) -> Result<Vec<Offered>> {
        let game = self.game();
        let commands = match subject {
            Subject::Deck(id) => game.deck_commands(seat, game.definitions().deck(id)?),
            Subject::Piece(id) => {
                game.piece(id).map(|piece| game.piece_commands(seat, piece)).unwrap_or_default()
            }
            Subject::Table => game.toolbar_commands(seat),
            Subject::Selection(_) => Vec::new(),
        };
        drop(game);
        let with_body = |command: Command| {
            let is_action = matches!(command.effect, Effect::Action(_));
            let body =
                is_action.then(|| self.context.rules.borrow().actions[&*command.item.id].clone());
            Offered { command, body }
        };
        let mut all = Vec::from_iter(commands.into_iter().map(with_body));
        let declared = all.iter().take_while(|own| own.body.is_some()).count();
        all.splice(declared..declared, self.listed_actions(seat, subject)?);
        Ok(all)
    }

    fn listed_actions(&self, seat: &Seat, subject: &Subject) -> Result<Vec<Offered>> {
        let suits = |ActionList { kinds, decks, .. }: &&ActionList| match (subject, self.game()) {
            (Subject::Table, _) => kinds.is_empty() && decks.is_empty(),
            (Subject::Selection(_), _) => false,
            (Subject::Deck(id), game) => {
                decks.contains(id)
                    && game.definitions().deck(id).is_ok_and(|it| seat.sees(&it.position.board))
            }
            (Subject::Piece(id), game) => game.piece(id).is_some_and(|piece| {
                seat.sight(piece) == Sight::Known && kinds.iter().any(|kind| piece.is(kind))
            }),
        };
        let lists =
            Vec::from_iter(self.context.rules.borrow().action_lists.iter().filter(suits).cloned());
        let read = |action: &Arg| {
            let options = action.options(&ActionBody::keys("id"))?;
            let name = options.get("name").name()?;
            let id = options.read("id", Arg::name)?.unwrap_or_else(|| name.clone());
            let (item, body) = ActionBody::read(&id, name, &options, subject.piece().is_some())?;
            Ok(Offered {
                command: Command { item, effect: Effect::Action(Vec::new()) },
                body: Some(body),
            })
        };
        let mut all = Vec::new();
        for ActionList { list, .. } in lists {
            let listed = self
                .consult(&list, self.arguments(seat, subject)?)?
                .pop_front()
                .unwrap_or_default();
            let listed = Arg::new(listed, "the list of actions").optional(|it| it.list(read));
            let line = || self.context.scripts.first_line(&list);
            all.extend(listed.map_err(|problem| problem.at(line()))?.into_iter().flatten());
        }
        Ok(all)
    }

    fn arguments(&self, seat: &Seat, subject: &Subject) -> Result<MultiValue> {
        let actor = self.actor(seat, subject.piece());
        Ok(match subject {
            Subject::Piece(id) => (Handle::Piece(id.clone()), actor).into_lua_multi(self.lua)?,
            Subject::Selection(ids) => {
                let pieces = Vec::from_iter(ids.iter().cloned().map(Handle::Piece));
                (pieces, actor).into_lua_multi(self.lua)?
            }
            Subject::Deck(id) => (Handle::Deck(id.clone()), actor).into_lua_multi(self.lua)?,
            Subject::Table => actor.into_lua_multi(self.lua)?,
        })
    }

    /// The inner error is why the command is not open to the seat just now.
    fn objection(&self, seat: &Seat, subject: &Subject, offered: &Offered) -> Ruling<()> {
        match offered.command.effect {
            Effect::Action(_) => match offered.body.as_ref().and_then(|body| body.when.as_ref()) {
                Some(when) => self.verdict(when, self.arguments(seat, subject)?, NOT_NOW),
                None => Ok(Ok(())),
            },
            Effect::EndPhase => {
                Ok(match self.game().turn_seat().filter(|active| !seat.plays(active)) {
                    Some(active) => Err(Problem::new(format!("It is {active}'s turn"))),
                    None => Ok(()),
                })
            }
            _ => Ok(Ok(())),
        }
    }

    /// Why an `allow` hook would refuse one of the toolbar's own buttons.
    fn veto(&self, seat: &Seat, subject: &Subject, command: &Command) -> Result<Option<Problem>> {
        let refusal = match (subject, &command.effect) {
            (_, Effect::EndPhase) => self.allow_ending(seat).err(),
            (_, Effect::Action(_) | Effect::NotReady) => None,
            (Subject::Table, _) if self.has_allow("command") => {
                self.allow("command", &self.command_event(seat, subject, &command.item)?).err()
            }
            _ => None,
        };
        // A hook that is broken, and so has a line to blame, shows its error once the button is pressed.
        Ok(refusal.map(|fault| fault.0).filter(|problem| problem.line().is_none()))
    }

    /// What the hooks of a built-in command are given.
    fn command_event(&self, seat: &Seat, subject: &Subject, item: &MenuItem) -> Result<Table> {
        let details = self.details(seat, subject.piece())?;
        details.raw_set("command", &*item.id)?;
        if let Subject::Deck(id) = subject {
            details.raw_set("deck", Handle::Deck(id.clone()))?;
        }
        Ok(details)
    }

    fn execute(
        &self,
        seat: &Seat,
        subject: &Subject,
        Offered { command: Command { item, effect }, body }: &Offered,
        value: Option<&Stat>,
    ) -> Result<()> {
        match (effect, body) {
            (_, Some(body)) => {
                let mut arguments = self.arguments(seat, subject)?;
                match (&item.field, value) {
                    (None, _) => {}
                    (Some(ValueBox::Number(_)), Some(value @ Stat::Number(_)))
                    | (Some(ValueBox::Text(_)), Some(value @ Stat::Text(_))) => {
                        arguments.push_back(stat_value(self.lua, value)?)
                    }
                    (Some(ValueBox::Number(_)), _) => {
                        return Err(Problem::new("That needs a number").into());
                    }
                    (Some(ValueBox::Text(_)), _) => {
                        return Err(Problem::new("That needs a text").into());
                    }
                }
                // Which action it was would tell others what a concealed piece is.
                match subject {
                    Subject::Piece(id) => {
                        self.game_mut()?.tell_of_all(std::slice::from_ref(id), &item.name)
                    }
                    Subject::Selection(ids) => self.game_mut()?.tell_of_all(ids, &item.name),
                    Subject::Table | Subject::Deck(_) => self.game_mut()?.announce(&item.name),
                }
                self.run(&body.run, arguments)
            }
            (Effect::EndPhase, _) => self.press_end(seat),
            (Effect::NotReady, _) => seat.name().map_or(Ok(()), |own| self.set_ready(own, false)),
            _ => {
                let details = self.command_event(seat, subject, item)?;
                self.allow("command", &details)?;
                let id = match subject {
                    Subject::Piece(id) | Subject::Deck(id) => id.clone(),
                    Subject::Table | Subject::Selection(_) => Id::default(),
                };
                self.game_mut()?.perform(seat, &id, effect, value)?;
                self.on("command", &details)
            }
        }
    }
}
