//! The problems that show when a module is loaded and its scenarios are started.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use counterpoint_base::{ModulePath, Problem, Seat};
use counterpoint_board::geometry::Size;
use counterpoint_files::ModuleFiles;
use counterpoint_protocol::{Mask, TemplateForm};
use counterpoint_render::Art;
use counterpoint_script::{Images, Module, Session};

use super::findings::Findings;

/// What loading has shown.
#[derive(Default)]
pub struct LoadReport {
    /// The images that the scripts named, whether or not they exist.
    pub images: BTreeSet<ModulePath>,
    /// Whether every declaration was carried out, so that no other image is used.
    pub is_complete: bool,
    /// The names of the globals after loading.
    pub globals: HashSet<String>,
}

/// Notes each image that is asked for, and whether it loads.
struct Register {
    files: ModuleFiles,
    art: RefCell<Art>,
    asked: RefCell<BTreeSet<ModulePath>>,
    failed: RefCell<Vec<(ModulePath, Problem)>>,
}

impl Images for Register {
    fn size(&self, path: &ModulePath) -> Result<Size, Problem> {
        self.asked.borrow_mut().insert(path.clone());
        let size = self.art.borrow_mut().load(&self.files, path, &Art::default());
        size.inspect_err(|problem| self.failed.borrow_mut().push((path.clone(), problem.clone())))
    }

    fn attach(&self, path: &ModulePath) -> Result<(), Problem> {
        self.art.borrow_mut().attach(&self.files, path, &Art::default())
    }

    fn mask(&self, path: &ModulePath) -> Option<Mask> {
        self.art.borrow().mask(path)
    }

    fn template(&self, path: &ModulePath) -> Result<Arc<TemplateForm>, Problem> {
        self.asked.borrow_mut().insert(path.clone());
        self.art.borrow_mut().load_template(&self.files, path, &Art::default())
    }
}

pub fn check(files: &ModuleFiles, findings: &mut Findings) -> LoadReport {
    let (art, asked, failed) = Default::default();
    let register = Rc::new(Register { files: files.clone(), art, asked, failed });
    // A script may catch errors on purpose, so they are passed over only once it has failed.
    let (module, faults) = match Module::load(files, register.clone()) {
        Ok(module) => (Some(module), Vec::new()),
        Err(_) => Module::survey(files, register.clone()),
    };
    let failed = register.failed.take();
    let is_of_art = |fault: &Problem| failed.iter().any(|(_, own)| own.cause() == fault.cause());
    let mut loaded = LoadReport {
        images: register.asked.take(),
        is_complete: module.is_some() && faults.iter().all(is_of_art),
        globals: module.iter().flat_map(Module::globals).collect(),
    };
    let is_sound = faults.is_empty();
    // A counter reads again the faces that it inherits.
    let mut reported = HashSet::new();
    let is_new = |fault: &Problem| !is_of_art(fault) || reported.insert(fault.cause().to_owned());
    findings.errors.extend(faults.into_iter().filter(is_new));
    let Some(module) = module else { return loaded };

    findings.warnings.extend(module.outline().twin_ids());
    let definitions = module.definitions().clone();
    let is_lost = |image: &ModulePath| failed.iter().any(|(path, _)| path == image);
    // Without its map, a board has no true size.
    if !definitions.boards.iter().any(|board| board.image.as_ref().is_some_and(is_lost)) {
        findings.warnings.extend(definitions.warnings.iter().cloned());
        for plan in &module.outline().boards {
            let board = definitions.board(&plan.background.id);
            findings.warnings.extend(board.iter().flat_map(|board| plan.oddities(board)));
        }
    }
    let so_far = register.art.borrow().clone();
    std::thread::scope(|scope| {
        scope.spawn(|| so_far.examine());
        if is_sound {
            start_games(module, findings);
        }
    });
    // Other scenarios may declare other images.
    loaded.images.extend(register.asked.take());
    let art = register.art.borrow();
    art.examine();
    findings.errors.extend(art.faults());
    findings.warnings.extend(art.gaps());
    loaded
}

/// Starts each scenario with each number of players, and asks for what each seat is shown of it.
fn start_games(module: Module, findings: &mut Findings) {
    let starts = module.definitions().game_options();
    let mut session = Session::unstarted(module);
    for options in starts {
        if let Err(problem) = session.restart(1, options) {
            findings.errors.push(problem);
            continue;
        }
        let named = session.game().definitions().seats.clone().into_iter().map(Seat::Named);
        let mut seats = named.chain([Seat::Solitaire, Seat::Observer]);
        findings.warnings.extend(session.warnings(&Seat::Solitaire));
        findings.errors.extend(seats.find_map(|seat| session.view_and_fault(&seat).1));
    }
}
