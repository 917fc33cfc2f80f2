//! What the API's functions work on.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell, RefMut};
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use counterpoint_base::{Id, Problem};
use counterpoint_board::boards::{Board, Site};
use counterpoint_board::state::BoardState;
use counterpoint_game::Game;
use mlua::{Lua, Table};
use rand::{RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashMap;

use super::drag::DragContext;
use crate::declarations::{Declarations, Rules, SourceIndex};
use crate::mirror::Mirrors;
use crate::sandbox::{Cost, Fault, Sandbox, Scripts};

/// A board and what it is an instance of, an area, a point of that and where it is, and any height.
pub(super) type PlaceName = ([Id; 2], usize, Site, [u64; 2], Option<u64>);

/// One machine's surroundings. No borrow of them is held while Luau runs.
pub(crate) struct Context {
    pub sandbox: Rc<Sandbox>,
    pub mirrors: Mirrors,
    pub rules: RefCell<Rules>,
    /// Set while a function runs that must not change the game.
    pub read_only: Cell<bool>,
    /// Set while one runs that may, and that goes on after any rule that it sets off.
    pub is_changing: Cell<bool>,
    /// Present while a module's top level runs.
    pub declarations: RefCell<Option<Declarations>>,
    /// Present once it has run.
    pub outline: OnceCell<SourceIndex>,
    pub drag: DragContext,
    /// The tables of grid points that have been handed out, since a copy is quicker than a new one.
    pub(super) places: RefCell<FxHashMap<PlaceName, Table>>,
    /// The seat of whoever is acting, unless they play all sides.
    pub player: RefCell<Option<Id>>,
    /// Why a rule has refused the step.
    pub refusal: RefCell<Option<Problem>>,
    /// Present while there is a game.
    game: RefCell<Option<Rc<RefCell<Game>>>>,
    /// In a fixture's machine, what the fixtures work on.
    pub fixture: OnceCell<Box<dyn Any>>,
    /// Set while a fixture has only a seat's view, and its game is a stand-in.
    pub is_apart: Cell<bool>,
    /// Set while the computer tries steps, so that `print` writes nothing.
    pub is_silent: Cell<bool>,
    /// Chance outside any step. A module's is the same at every load, so a reload moves nothing.
    pub chance: RefCell<ChaCha8Rng>,
}

impl Deref for Context {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Context {
    pub fn new(scripts: Scripts, declarations: Option<Declarations>) -> Self {
        let budget = declarations.as_ref().map(|it| it.budget.clone()).unwrap_or_default();
        let (locals, faults) = Default::default();
        Self {
            sandbox: Rc::new(Sandbox {
                scripts,
                budget,
                locals,
                faults,
                is_collector_stopped: false.into(),
            }),
            mirrors: Mirrors::default(),
            rules: RefCell::default(),
            read_only: Cell::new(false),
            is_changing: Cell::new(false),
            declarations: RefCell::new(declarations),
            outline: OnceCell::new(),
            drag: DragContext::default(),
            places: RefCell::default(),
            player: RefCell::default(),
            refusal: RefCell::default(),
            game: RefCell::default(),
            fixture: OnceCell::new(),
            is_apart: Cell::new(false),
            is_silent: Cell::new(false),
            chance: RefCell::new(ChaCha8Rng::seed_from_u64(0)),
        }
    }

    pub fn of(lua: &Lua) -> Rc<Self> {
        lua.app_data_ref::<Rc<Self>>().expect("set when the machine is made").clone()
    }

    /// The declarations so far, for the function `name` to add to.
    pub fn declare(&self, name: &str) -> Result<RefMut<'_, Declarations>, Problem> {
        RefMut::filter_map(self.declarations.borrow_mut(), Option::as_mut).map_err(|_| {
            Problem::new(format!("{name} declares, which only the top level of a module can do"))
                .with_remedy("move this call to module.luau, or to a file that it requires")
        })
    }

    /// Has the scripts see this game from now on, or this cell's new one.
    pub fn attach(&self, game: &Rc<RefCell<Game>>) {
        self.game.replace(Some(game.clone()));
        self.mirrors.invalidate();
    }

    /// Has the scripts see another game while `work` runs. Its states must be those of this one.
    pub fn with_stand_in<T>(&self, game: Rc<RefCell<Game>>, work: impl FnOnce() -> T) -> T {
        let own = self.game.replace(Some(game));
        let outcome = work();
        self.game.replace(own);
        outcome
    }

    /// Runs `work` as at the top level, where there is no game.
    pub fn without_game<T>(&self, work: impl FnOnce() -> T) -> T {
        let game = self.game.take();
        let outcome = work();
        self.game.replace(game);
        outcome
    }

    pub fn game(&self) -> Result<Rc<RefCell<Game>>, Problem> {
        self.game.borrow().clone().ok_or_else(|| {
            Problem::new("there is no game yet: the top level of a script only declares")
                .with_remedy(
                    "give the starting values in the declaration, or do this in on.started",
                )
        })
    }

    /// Reads the game.
    pub fn with_game<T>(
        &self,
        read: impl FnOnce(&Game) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        read(&self.game()?.borrow())
    }

    /// Refuses a fixture that has only a seat's view.
    pub fn may_see_game(&self) -> Result<(), Problem> {
        if self.is_apart.get() {
            return Err(Problem::new(
                "a guest or a player by mail has only a seat's view, and not the game",
            )
            .with_remedy(
                "ask the seat, with view, log, menu or question, and name pieces by their ids",
            ));
        }
        Ok(())
    }

    /// Notes that a rule has learned which piece this is.
    pub fn look(&self, id: &str) {
        // With no game, there is nothing to have learned.
        let _ = self.with_game(|game| game.expect_piece(id).map(|piece| game.look(piece)));
    }

    /// Refuses a change that the running script has no right to make.
    pub fn may_change(&self) -> Result<(), Problem> {
        if self.read_only.get() {
            return Err(Problem::new("this function may look at the game, but not change it")
                .with_remedy("make the change in an action's run, or in an on hook"));
        }
        self.with_game(|game| {
            if game.is_asking() {
                Err(Problem::new("the step is waiting for an answer"))
            } else {
                Ok(())
            }
        })
    }

    /// Changes the game: in the open step, or from a fixture in a step of its own.
    pub fn change<T>(
        &self,
        change: impl FnOnce(&mut Game) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        self.may_change()?;
        let game = self.game()?;
        let mut game = game.borrow_mut();
        let before = game.changes_made();
        let outcome = game.step(|game| change(game).and_then(|it| game.check_log().map(|()| it)));
        self.budget.count(Cost::Change, game.changes_made() - before);
        outcome
    }

    /// Runs a call of the API. A fixture has no steps of its own to keep its state tables true by,
    /// so there that is done around each call.
    pub fn around<T>(
        &self,
        lua: &Lua,
        call: impl FnOnce() -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.budget.count(Cost::Call, 1);
        if self.declarations.try_borrow().is_ok_and(|declarations| declarations.is_none()) {
            self.budget.forget_reading();
        }
        if self.fixture.get().is_none() {
            return call();
        }
        let flushed = self.mirrors.flush(lua, &mut self.game()?.borrow_mut());
        let outcome = flushed.and_then(|()| call());
        self.mirrors.refresh(lua, &self.game()?.borrow())?;
        outcome
    }

    /// A board by id, or the first. While declaring, it is the board as declared so far.
    pub fn board(&self, id: Option<&str>) -> Result<Arc<Board>, Problem> {
        if self.declarations.borrow().is_some() {
            let index = self.declare("board")?.origin_index(id)?;
            let (board, declarations) =
                (Declarations::build_board(self, index)?, self.declare("board")?);
            let instance = declarations.instance(id).map(|n| &declarations.building.instances[n]);
            return Ok(instance.map_or(board.clone(), |instance| instance.build(&board)));
        }
        self.with_game(|game| match id {
            Some(id) => game.definitions().board(id).cloned(),
            None => Ok(game.definitions().boards[0].clone()),
        })
    }

    /// A board as it stands. While declaring, nothing is on it yet.
    pub fn board_state(&self, board: &Arc<Board>) -> BoardState {
        self.with_game(|game| Ok(game.board_state(board).clone()))
            .unwrap_or_else(|_| BoardState::new(board.clone(), Arc::default()))
    }

    /// In play this is the game's own chance, which undo rewinds.
    pub fn random(&self) -> Result<u64, Problem> {
        if self.fixture.get().is_some() || self.game.borrow().is_none() {
            return Ok(self.chance.borrow_mut().next_u64());
        }
        self.change(|game| Ok(game.random()))
    }
}
