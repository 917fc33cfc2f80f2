//! What a module's top level has declared so far.

use std::rc::Rc;
use std::sync::Arc;

use counterpoint_base::{Id, ModulePath, Problem, SourceLine, spelling};
use counterpoint_board::boards::{AreaPlan, Board, BoardPlan, Role};
use counterpoint_board::geometry::Size;
use counterpoint_files::ModuleFiles;
use counterpoint_game::definitions::{Definitions, GameOptions};
use counterpoint_protocol::{Mask, TemplateForm, UNKNOWN};

use super::source_index::{Names, Noun};
use super::structures::{Building, StructurePlan};
use super::terrain::TerrainCall;
use crate::sandbox::Budget;
use crate::values::{Arg, Options};

/// What the host needs to know of a module's images.
pub trait Images {
    /// Loads an image and gives its size.
    fn size(&self, path: &ModulePath) -> Result<Size, Problem>;

    /// Where an image that has been loaded is solid.
    fn mask(&self, path: &ModulePath) -> Option<Mask>;

    /// Loads an SVG template and says what it asks for.
    fn template(&self, path: &ModulePath) -> Result<Arc<TemplateForm>, Problem>;

    /// Loads a sound, a font or a PDF file.
    fn attach(&self, path: &ModulePath) -> Result<(), Problem>;
}

/// When the rest of a declaration is carried out. What it names may be declared after it, so that
/// waits until the script has ended and the boards are built.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Round {
    Decks,
    Others,
    /// Once every starting piece is in its place.
    Last,
}

type Deferred = Box<dyn FnOnce(&mut Definitions) -> Result<(), Problem>>;

pub(crate) struct BoardEntry {
    pub(crate) plan: BoardPlan,
    /// The board and its warnings, until the plan changes.
    pub(crate) built: Option<(Arc<Board>, Vec<Problem>)>,
    pub(crate) building: bool,
}

impl BoardEntry {
    fn new(id: Id) -> Self {
        Self { plan: BoardPlan::new(id), built: None, building: false }
    }
}

pub(crate) struct Declarations {
    pub images: Rc<dyn Images>,
    /// That of the machine that declares.
    pub budget: Rc<Budget>,
    /// The game that is being loaded. Its scenario is `None` for the first.
    pub options: GameOptions,
    /// Whether `module` has been called.
    pub has_header: bool,
    /// Complete but for its boards and what the chores add.
    pub definitions: Definitions,
    pub building: Building,
    pub terrain: Vec<Rc<TerrainCall>>,
    pub(crate) deferred: Vec<(Round, Option<SourceLine>, Deferred)>,
    /// Starts with a stand-in, which the first board declared takes over.
    pub(crate) boards: Vec<BoardEntry>,
    has_board: bool,
    pub(crate) names: Names,
}

impl Declarations {
    pub fn new(files: &ModuleFiles, images: Rc<dyn Images>) -> Self {
        let definitions = Definitions {
            title: files.name(),
            folder: files.folder_digest(),
            version: 1,
            drag_alpha: 0.6,
            ..Definitions::default()
        };
        let boards = vec![BoardEntry::new("main".into())];
        Self {
            images,
            budget: Rc::default(),
            options: GameOptions::default(),
            has_header: false,
            definitions,
            building: Building::default(),
            terrain: Vec::new(),
            deferred: Vec::new(),
            boards,
            has_board: false,
            names: Names::default(),
        }
    }

    /// Takes `id` for a new `noun`, unless it is taken or there are too many.
    pub fn claim(
        &mut self,
        noun: Noun,
        board: Option<usize>,
        id: &Id,
        line: Option<SourceLine>,
    ) -> Result<(), Problem> {
        let (Noun(word, limit), names) = (noun, self.names.entry((noun, board)).or_default());
        if let Some(first) = names.get(id) {
            let first = first.as_ref().map_or(String::new(), |first| format!(", first at {first}"));
            let shared = match word {
                "board" => "; boards, hands, charts and help pages must all have different ids",
                _ => "",
            };
            return Err(Problem::new(format!("the {word} \"{id}\" is declared twice{first}"))
                .with_remedy(format!("rename or remove one of them{shared}")));
        }
        if id.starts_with(UNKNOWN) && matches!(word, "piece" | "counter" | "deck") {
            return Err(Problem::new(format!("the id of a {word} cannot start with {UNKNOWN}"))
                .with_remedy("start it with a letter or a digit"));
        }
        if names.len() >= limit {
            return Err(Problem::new(format!(
                "too many {word} declarations: the limit is {limit}"
            ))
            .with_remedy("look for a loop that runs too often"));
        }
        names.insert(id.clone(), line);
        self.budget.allow_declaration();
        Ok(())
    }

    /// Notes the former ids that a declaration's `was` gives.
    pub fn rename(
        &mut self,
        Noun(word, _): Noun,
        id: &Id,
        options: &Options,
    ) -> Result<(), Problem> {
        let former = options.read("was", |was| was.one_or_more(Arg::id))?.unwrap_or_default();
        self.definitions.renames.extend(
            former.into_iter().filter(|old| old != id).map(|old| ((word, old), id.clone())),
        );
        Ok(())
    }

    /// Leaves a part of the declaration at `line` until everything has been declared.
    pub fn later(
        &mut self,
        round: Round,
        line: Option<SourceLine>,
        chore: impl FnOnce(&mut Definitions) -> Result<(), Problem> + 'static,
    ) {
        self.deferred.push((round, line, Box::new(chore)));
    }

    /// Checks in the end that a seat named at `line` exists.
    pub fn expect_seat(&mut self, seat: Option<&Id>, line: Option<SourceLine>) {
        if let Some(seat) = seat.cloned() {
            self.later(Round::Others, line, move |definitions| definitions.check_seat(&seat));
        }
    }

    /// Adds a board. The first map keeps whatever the global calls have said about it already.
    pub fn add_board(&mut self, id: Id, role: Role) -> (usize, &mut BoardPlan) {
        let is_first = role == Role::Map && !std::mem::replace(&mut self.has_board, true);
        if !is_first {
            self.boards.push(BoardEntry::new(id.clone()));
        }
        let index = if is_first { 0 } else { self.boards.len() - 1 };
        let plan = self.plan(index);
        (plan.background.id, plan.role) = (id, role);
        (index, plan)
    }

    /// The id of the first board, once it has been declared.
    pub fn first_board(&self) -> Option<Id> {
        self.has_board.then(|| self.boards[0].plan.background.id.clone())
    }

    pub fn board_index(&self, id: Option<&str>) -> Result<usize, Problem> {
        let ids = || self.boards.iter().map(|entry| &*entry.plan.background.id);
        let unknown = |id| match self.instance(Some(id)) {
            Some(_) => {
                Problem::new(format!("\"{id}\" is an instance, and shares all that its board has"))
                    .with_remedy("declare this on the board that it was made from")
            }
            None => spelling::unknown("board", id, ids()),
        };
        id.map_or(Ok(0), |id| ids().position(|own| own == id).ok_or_else(|| unknown(id)))
    }

    /// Which of the declared instances has that id.
    pub fn instance(&self, id: Option<&str>) -> Option<usize> {
        self.building.instances.iter().position(|instance| Some(&*instance.id) == id)
    }

    /// The index of a board, or of the board that an instance was made from.
    pub fn origin_index(&self, id: Option<&str>) -> Result<usize, Problem> {
        self.instance(id)
            .map_or_else(|| self.board_index(id), |n| Ok(self.building.instances[n].of))
    }

    /// What is to be built on the board with that index.
    pub fn structure(&mut self, board: usize) -> &mut StructurePlan {
        self.building.plans.entry(board).or_default()
    }

    /// A board's plan, to change.
    pub fn plan(&mut self, index: usize) -> &mut BoardPlan {
        self.boards[index].built = None;
        &mut self.boards[index].plan
    }

    /// An area's plan, or with no `area` the board's own, to change.
    pub fn area(
        &mut self,
        board: Option<&str>,
        area: Option<&str>,
    ) -> Result<&mut AreaPlan, Problem> {
        let plan = self.plan(self.board_index(board)?);
        let found = plan.areas.iter_mut().rfind(|(_, plan)| Some(&*plan.id) == area);
        Ok(found.map_or(&mut plan.background, |(_, plan)| plan))
    }
}
