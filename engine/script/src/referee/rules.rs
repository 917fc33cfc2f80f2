//! Calling a module's rules.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use counterpoint_base::{Id, Problem, Seat, spelling};
use counterpoint_game::pieces::Piece;
use counterpoint_game::{Feature, Game};
use mlua::{Function, IntoLuaMulti, Lua, MultiValue, Table, Value};

use crate::calls::{self, Context};
use crate::declarations::Hook;
use crate::sandbox::Result;
use crate::values::{Arg, Handle};

/// Calls a module's rules. It holds no borrow of the game while they run.
pub(crate) struct Referee<'a> {
    pub(crate) lua: &'a Lua,
    pub(crate) context: &'a Context,
    game: Rc<RefCell<Game>>,
}

impl<'a> Referee<'a> {
    pub fn new(lua: &'a Lua, context: &'a Context) -> Result<Self> {
        Ok(Self { lua, context, game: context.game()? })
    }

    pub(super) fn game(&self) -> Ref<'_, Game> {
        self.game.borrow()
    }

    pub(crate) fn game_mut(&self) -> Result<RefMut<'_, Game>> {
        self.context.may_change()?;
        Ok(self.game.borrow_mut())
    }

    /// Calls a function that may look at the game but not change it.
    pub(crate) fn consult(
        &self,
        function: &Function,
        args: impl IntoLuaMulti,
    ) -> Result<MultiValue> {
        self.call(function, args, true)
    }

    /// Calls a function that may change the game.
    pub(super) fn run(&self, function: &Function, args: impl IntoLuaMulti) -> Result<()> {
        self.call(function, args, false).map(drop)
    }

    pub(crate) fn call(
        &self,
        function: &Function,
        args: impl IntoLuaMulti,
        read_only: bool,
    ) -> Result<MultiValue> {
        self.context.read_only.set(read_only);
        self.context.mirrors.freeze(read_only);
        let was_changing = self.context.is_changing.replace(!read_only);
        let outcome = calls::call(self.lua, function, args);
        self.context.read_only.set(false);
        self.context.is_changing.set(was_changing);
        if was_changing {
            self.context.mirrors.freeze(false);
        }
        outcome
    }

    /// Consults a function that returns `ok, reason`. The inner error is its refusal.
    pub(crate) fn verdict(
        &self,
        function: &Function,
        args: impl IntoLuaMulti,
        usual: &str,
    ) -> Result<std::result::Result<(), Problem>> {
        let mut values = self.consult(function, args)?.into_iter();
        // Returning nothing is no objection; returning nil, as `a and b` may, is one.
        Ok(match (values.next(), values.next()) {
            (Some(Value::Nil | Value::Boolean(false)), Some(reason @ Value::String(_))) => {
                Err(Problem::new(Arg::new(reason, "a verdict's reason").long_text()?))
            }
            (Some(Value::Nil | Value::Boolean(false)), _) => Err(Problem::new(usual)),
            _ => Ok(()),
        })
    }

    pub(super) fn has_allow(&self, event: &str) -> bool {
        self.context.rules.borrow().allow.contains_key(event)
    }

    /// The functions of those hooks that are for any counter, or for that of the event.
    pub(super) fn suited(
        &self,
        hooks: Option<&Vec<Hook>>,
        details: &Table,
    ) -> Result<Vec<Function>> {
        let (hooks, game) = (hooks.map_or(&[][..], Vec::as_slice), self.game());
        let (piece, kind): (Value, Option<String>) =
            match hooks.iter().all(|hook| hook.kinds.is_empty()) {
                true => Default::default(),
                false => (details.raw_get("piece")?, details.raw_get("kind")?),
            };
        let piece = Handle::from_value(&piece).and_then(|handle| game.piece(handle.id()?));
        let counter = kind.and_then(|kind| game.definitions().counter(&kind).ok());
        let is = |kind: &Id| match piece {
            Some(piece) => game.look_by(piece, |it| it.is(kind)),
            None => counter.is_some_and(|counter| counter.lineage.contains(kind)),
        };
        let suits = |hook: &&Hook| hook.kinds.is_empty() || hook.kinds.iter().any(is);
        Ok(hooks.iter().filter(suits).map(|hook| hook.function.clone()).collect())
    }

    /// Works out every computed stat again, and logs none of that.
    pub(crate) fn compute_stats(&self) -> Result<()> {
        let computed = self.context.rules.borrow().computed.clone();
        for (kind, name, function) in computed {
            let query = [(Feature::Kind, vec![kind.clone()])];
            let own = |piece: &&Piece| piece.kind == kind && !piece.is_unread();
            let ids = Vec::from_iter(
                self.game().find_pieces(&query).into_iter().filter(own).map(|it| it.id.clone()),
            );
            for id in ids {
                let value = self
                    .consult(&function, Handle::Piece(id.clone()))?
                    .pop_front()
                    .unwrap_or_default();
                let value = Arg::new(value, format!("the stat {name}")).stat();
                let value = value
                    .map_err(|problem| problem.at(self.context.scripts.first_line(&function)))?;
                let mut game = self.game_mut()?;
                let was_narrating = game.set_narrating(false);
                game.set_stat(&id, &name, value)?;
                game.set_narrating(was_narrating);
            }
        }
        Ok(())
    }

    pub(super) fn allow(&self, event: &str, details: &Table) -> Result<()> {
        let hooks = self.suited(self.context.rules.borrow().allow.get(event), details)?;
        hooks.iter().try_for_each(|hook| {
            Ok(self.verdict(hook, details, "The rules do not allow that")??)
        })
    }

    /// The same for a drag, whose hooks may be shown only what the seat knows.
    pub(super) fn allow_drag(&self, event: &str, details: &Table) -> Ruling<()> {
        let hooks = self.suited(self.context.rules.borrow().allow.get(event), details)?;
        for hook in hooks {
            let verdict = self.verdict(&hook, details, "The rules do not allow that");
            if let Err(refusal) = self.context.drag.excuse(verdict.map_err(|it| it.0), Ok(()))? {
                return Ok(Err(refusal));
            }
        }
        Ok(Ok(()))
    }

    pub(super) fn on(&self, event: &str, details: &Table) -> Result<()> {
        let hooks = self.suited(self.context.rules.borrow().on.get(event), details)?;
        hooks.iter().try_for_each(|hook| self.run(hook, details))
    }

    /// The seat that rules are told is acting. One player for all sides acts for the piece's
    /// keeper, or else for whoever's turn it is.
    pub(crate) fn actor(&self, seat: &Seat, piece: Option<&Id>) -> Option<String> {
        let game = self.game();
        let keeper = piece.and_then(|id| game.piece(id)?.keeper());
        seat.name().or(keeper).or(game.active_seat()).map(ToString::to_string)
    }

    /// The start of what a hook is given.
    pub(super) fn details(&self, seat: &Seat, piece: Option<&Id>) -> Result<Table> {
        let details = self.lua.create_table()?;
        details.raw_set("seat", self.actor(seat, piece))?;
        details.raw_set("piece", piece.cloned().map(Handle::Piece))?;
        Ok(details)
    }

    /// Runs the migrations that the game is due.
    pub(crate) fn migrate(&self) -> Result<()> {
        let migration = self.game_mut()?.begin_migration();
        self.context.mirrors.refresh(self.lua, &self.game())?;
        for version in &migration.versions {
            let run = self.context.rules.borrow().migrations[version].clone();
            self.run(&run, ())?;
        }
        self.game_mut()?.end_migration(migration);
        Ok(())
    }

    /// Refuses play while the game is over or waiting for an answer.
    pub(super) fn may_play(&self) -> std::result::Result<(), Problem> {
        let game = self.game();
        match (game.result(), game.question()) {
            (_, Some(_)) => Err(Problem::new("A question is waiting for its answer")),
            (Some(_), None) => Err(Problem::new("The game is over")),
            (None, None) => Ok(()),
        }
    }

    /// Refuses play by a seat that has said that it is ready.
    pub(super) fn may_go_on(&self, seat: &Seat) -> std::result::Result<(), Problem> {
        let game = self.game();
        if !game.is_ready(seat) {
            return Ok(());
        }
        let others = spelling::listed(&game.awaited());
        Err(Problem::new(format!("You are ready, and the game is waiting for {others}")))
    }
}

/// What the rules say. The outer error is a fault of theirs, and the inner one their refusal.
pub(super) type Ruling<T> = Result<std::result::Result<T, Problem>>;
