//! A module whose top level has run.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use counterpoint_base::{Id, ModulePath, Problem};
use counterpoint_files::ModuleFiles;
use counterpoint_game::definitions::{Definitions, GameOptions};

use crate::api::{self, classes};
use crate::calls::Context;
use crate::declarations::{Declarations, Images, SourceIndex};
use crate::machine::Vm;
use crate::sandbox::{STEP_LIMIT, Scripts, collecting_late};

/// One version of a module: its scripts in a machine of their own, and what they declared.
pub struct Module {
    pub(super) vm: Vm,
    pub(super) definitions: Arc<Definitions>,
    /// The globals of the console.
    pub(super) console: OnceCell<mlua::Table>,
    files: ModuleFiles,
    images: Rc<dyn Images>,
    /// The game that it was loaded for, with `None` for whatever is as usual.
    options: GameOptions,
}

impl Module {
    /// Runs a module's top level, for its first scenario.
    pub fn load(files: &ModuleFiles, images: Rc<dyn Images>) -> Result<Self, Problem> {
        Self::run(files, images, GameOptions::default())
    }

    /// Runs it past as many faults as it can, and returns them all. The module is not fit to play.
    pub fn survey(files: &ModuleFiles, images: Rc<dyn Images>) -> (Option<Self>, Vec<Problem>) {
        let mut faults = Vec::new();
        let module = Self::machine(files, images.clone(), GameOptions::default()).and_then(|vm| {
            let context = vm.context.clone();
            context.faults.begin();
            let module = Self::declare(vm, files, images, GameOptions::default());
            faults = context.faults.end();
            module
        });
        (module.map_err(|last| faults.push(last)).ok(), faults)
    }

    fn run(
        files: &ModuleFiles,
        images: Rc<dyn Images>,
        options: GameOptions,
    ) -> Result<Self, Problem> {
        Self::declare(
            Self::machine(files, images.clone(), options.clone())?,
            files,
            images,
            options,
        )
    }

    fn machine(
        files: &ModuleFiles,
        images: Rc<dyn Images>,
        options: GameOptions,
    ) -> Result<Vm, Problem> {
        let mut declarations = Declarations::new(files, images);
        declarations.options = options;
        let context = Context::new(Scripts::new(files.clone(), String::new()), Some(declarations));
        Vm::new(context, classes::GLOBALS, classes::OBJECTS, api::class_of).map_err(|fault| fault.0)
    }

    fn declare(
        vm: Vm,
        files: &ModuleFiles,
        images: Rc<dyn Images>,
        options: GameOptions,
    ) -> Result<Self, Problem> {
        let definitions = vm.run(STEP_LIMIT, |lua| {
            collecting_late(lua, || vm.run_file(files.entry()))?;
            Ok(Declarations::finish(lua, &vm.context)?)
        })?;
        vm.seal()?;
        Ok(Self {
            vm,
            definitions: Arc::new(definitions),
            files: files.clone(),
            images,
            options,
            console: OnceCell::new(),
        })
    }

    /// What it declared.
    pub fn definitions(&self) -> &Arc<Definitions> {
        &self.definitions
    }

    /// Where it declared that.
    pub fn outline(&self) -> &SourceIndex {
        self.vm.context.outline.get().expect("set when the declaring ends")
    }

    /// The text that one of its scripts had when it ran.
    pub fn script(&self, file: &str) -> Option<String> {
        self.vm.context.scripts.text(file)
    }

    /// Its scripts as they were when it ran.
    pub fn scripts(&self) -> Vec<(ModulePath, Arc<[u8]>)> {
        self.vm.context.scripts.as_loaded()
    }

    pub(crate) fn context(&self) -> &Context {
        &self.vm.context
    }

    /// A digest of its scripts and counter tables, whatever their line ends.
    pub(super) fn scripts_digest(&self) -> String {
        self.vm.context.scripts.digest()
    }

    /// Whether it has rules that list actions, whose ids are then not known beforehand.
    pub(crate) fn lists_actions(&self) -> bool {
        !self.vm.context.rules.borrow().action_lists.is_empty()
    }

    /// The names of its globals.
    pub fn globals(&self) -> Vec<String> {
        self.vm.globals().pairs::<String, mlua::Value>().flatten().map(|(name, _)| name).collect()
    }

    /// The module as such a game needs it. It runs again only if it would declare otherwise.
    pub fn for_game(self, options: impl Into<GameOptions>) -> Result<Self, Problem> {
        Ok(self.variant(&options.into())?.unwrap_or(self))
    }

    /// The seats that such a game has.
    pub fn seats(&self, options: &GameOptions) -> Result<Vec<Id>, Problem> {
        Ok(self.variant(options)?.as_ref().unwrap_or(self).definitions.seats.clone())
    }

    /// The module for such a game, or `None` if this one will do.
    pub(super) fn variant(&self, options: &GameOptions) -> Result<Option<Self>, Problem> {
        let Definitions { scenarios, players, varies, .. } = &*self.definitions;
        let mut later = scenarios.iter().skip(1).map(|own| &own.id);
        let is_fewer =
            |count: &usize| *varies || players.as_ref().is_some_and(|it| count < it.end());
        let wanted = GameOptions {
            scenario: later.find(|id| *varies && Some(*id) == options.scenario.as_ref()).cloned(),
            players: options.players.filter(is_fewer),
        };
        (wanted != self.options)
            .then(|| Self::run(&self.files, self.images.clone(), wanted))
            .transpose()
    }
}
