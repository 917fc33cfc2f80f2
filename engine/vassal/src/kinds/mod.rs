//! Piece definitions and prototypes, which become counters.

mod behavior;
mod drawing;
mod journeys;
mod labels;
mod layers;
mod menu;
mod options;
mod properties;
mod scripts;
mod shaping;
mod unknown;

use std::collections::HashMap;

use counterpoint_core::Problem;
use counterpoint_core::geometry::Size;

pub use behavior::shows_trail;
pub use labels::wording;

use crate::catalog::{KindEntry, Kinds};
use crate::contents::decks::Decks;
use crate::maps::Atlas;
use crate::seats::Seats;
use crate::source::piece::{Piece, PieceReader};
use crate::source::prototypes::{Expansion, Prototypes};
use crate::source::sequence::{self, Fields};
use crate::source::xml::Element;
use crate::words::{self, Unique};
use crate::work::Work;
use shaping::{Shape, Shaper};

const MAX_KINDS: usize = 50_000;

/// What traits may refer to.
#[derive(Clone, Copy)]
pub struct World<'a> {
    pub root: &'a Element,
    pub atlas: &'a Atlas<'a>,
    pub decks: &'a Decks<'a>,
    pub seats: &'a Seats,
    pub prototypes: &'a Prototypes,
}

/// Where a counter is listed.
#[derive(Clone)]
pub struct Shelf {
    /// What its script is named after.
    pub script: String,
    /// Its heading in the palette, if it is there.
    pub heading: Option<String>,
}

impl Shelf {
    pub fn unlisted(script: &str) -> Self {
        Self { script: script.into(), heading: None }
    }
}

/// A counter that pieces can be of.
struct Kind {
    id: String,
    /// What the editor's list calls it.
    entry: String,
    shelf: Shelf,
    own: Piece,
    expansion: std::rc::Rc<Expansion>,
    slots: Vec<String>,
}

/// The definitions that have been met, each once.
pub struct Registry {
    kinds: Vec<Kind>,
    by_definition: HashMap<Vec<(Fields, std::rc::Rc<str>)>, usize>,
    /// What the text of a marker's definition, or the path to one, stands for.
    markers: HashMap<String, Option<usize>>,
    ids: Unique,
    reader: PieceReader,
}

impl Registry {
    fn add(
        &mut self,
        piece: Piece,
        entry: &str,
        slot: &str,
        shelf: &Shelf,
        world: World<'_>,
    ) -> Result<usize, Problem> {
        // Later versions of VASSAL add empty fields, so that copies of a piece come to differ.
        let trimmed = |fields: &Fields| {
            Fields(
                fields.0[..fields
                    .0
                    .iter()
                    .rposition(|field| !field.is_empty())
                    .map_or(0, |last| last + 1)]
                    .into(),
            )
        };
        let traits = piece
            .traits
            .iter()
            .map(|own| (trimmed(&own.fields), own.state.trim_end_matches(';').into()));
        let nameless = if piece.name().is_empty() { entry } else { "" };
        let definition: Vec<_> = traits.chain([(trimmed(&piece.basic), nameless.into())]).collect();
        let index = match self.by_definition.get(&definition) {
            Some(&index) => index,
            None if self.kinds.len() >= MAX_KINDS => {
                return Err(Problem::new(format!(
                    "the module has more than {MAX_KINDS} kinds of piece"
                ))
                .with_remedy("split it in VASSAL"));
            }
            None => {
                let expansion = world.prototypes.expand(&piece, None)?.into();
                let stem = piece.image().rsplit_once('.').map_or(piece.image(), |(stem, _)| stem);
                let parent = piece.with_id("prototype").next().map_or("", |own| own.fields.text(1));
                let entry = &words::name([entry, piece.name(), stem, parent]);
                let id = self.ids.id(&words::name([piece.name(), entry]), "piece");
                self.kinds.push(Kind {
                    id,
                    entry: entry.into(),
                    shelf: shelf.clone(),
                    own: piece,
                    expansion,
                    slots: Vec::new(),
                });
                *self.by_definition.entry(definition).or_insert(self.kinds.len() - 1)
            }
        };
        self.kinds[index].slots.push(slot.into());
        Ok(index)
    }

    fn add_slot(
        &mut self,
        slot: &Element,
        shelf: &Shelf,
        world: World<'_>,
    ) -> Result<usize, Problem> {
        let piece = self.reader.definition(&slot.handle().text).unwrap_or_default();
        self.add(piece, slot.get("entryName"), slot.get("gpid"), shelf, world)
    }

    /// The id of the counter that a trait places: one that it defines, or the path to a slot.
    fn marker(&mut self, spec: &str, world: World<'_>) -> Result<Option<&str>, Problem> {
        if !self.markers.contains_key(spec) {
            let shelf = Shelf::unlisted("placed");
            let index = match self.reader.definition(spec) {
                Some(piece) => Some(self.add(piece, "", "", &shelf, world)?),
                None => slot_at(world.root, spec)
                    .map(|slot| self.add_slot(slot, &shelf, world))
                    .transpose()?,
            };
            self.markers.insert(spec.into(), index);
        }
        Ok(self.markers[spec].map(|index| &*self.kinds[index].id))
    }
}

/// The slot at a path of classes and names. Slots get moved, so the best match for its end will do.
fn slot_at<'a>(root: &'a Element, path: &str) -> Option<&'a Element> {
    fn best<'a>(
        element: &'a Element,
        names: &[String],
        score: usize,
    ) -> Option<(usize, &'a Element)> {
        let (last, outer) = names.split_last()?;
        if element.is_slot() {
            return (element.get("entryName") == last).then_some((score, element));
        }
        let score = score + usize::from(outer.iter().any(|name| name == element.name()));
        element
            .children
            .iter()
            .rev()
            .filter_map(|child| best(child, names, score))
            .max_by_key(|(score, _)| *score)
    }
    let names: Vec<_> = sequence::split(path, '/')
        .iter()
        .map(|step| Fields::new(step, ':').text(1).to_owned())
        .collect();
    best(root, &names, 0).map(|(_, slot)| slot)
}

/// The counters of a module, as they are made.
pub struct Counters<'a> {
    world: World<'a>,
    registry: Registry,
    /// The counter that all others extend, and the one for pieces that the module lacks.
    base: String,
    pub stand_in: String,
    prototype_ids: Vec<String>,
    /// One for each kind that has been shaped.
    shapes: Vec<Shape>,
    pub catalog: Kinds,
    /// The property that gives a piece its drawing layer, and the layers, for each map that has them.
    strata: Vec<(String, Vec<String>)>,
}

impl<'a> Counters<'a> {
    /// Starts with what is in the palettes.
    pub fn new(
        world: World<'a>,
        reader: PieceReader,
        work: &mut Work<'_>,
    ) -> Result<Self, Problem> {
        let mut ids = Unique::default();
        let (base, stand_in) = (ids.id("base", ""), ids.id("stand-in", ""));
        let prototype_ids =
            world.prototypes.all.iter().map(|(name, _)| ids.id(name, "prototype")).collect();
        let registry = Registry {
            kinds: Vec::new(),
            by_definition: HashMap::new(),
            markers: HashMap::new(),
            ids,
            reader,
        };
        let collections = world.root.all("LayeredPieceCollection").into_iter().map(Element::handle);
        let strata = collections
            .map(|own| (own.get("property").to_owned(), sequence::array(own.get("layerOrder"))))
            .collect();
        let mut counters = Self {
            world,
            registry,
            base,
            stand_in,
            prototype_ids,
            shapes: Vec::new(),
            catalog: Kinds::default(),
            strata,
        };
        for window in world.root.all("PieceWindow") {
            counters.add_palette(
                window,
                &mut Vec::new(),
                &words::name([window.name(), "Pieces"]),
            )?;
        }
        counters.shape(work)?;
        Ok(counters)
    }

    fn add_palette(
        &mut self,
        widget: &'a Element,
        path: &mut Vec<&'a str>,
        window: &str,
    ) -> Result<(), Problem> {
        for child in &widget.handle().children {
            if child.is_slot() {
                let heading = words::name([&*path.join(" / "), window]);
                let script = if path.is_empty() {
                    window.into()
                } else {
                    path[..path.len().min(2)].join(" ")
                };
                self.registry.add_slot(
                    child,
                    &Shelf { script, heading: Some(heading) },
                    self.world,
                )?;
            } else if child.tag().ends_with("Widget") || child.is_folder() {
                // The one set of tabs that a window holds says no more than the window does.
                let (depth, name) = (path.len(), child.name().trim());
                let is_telling = !name.is_empty()
                    && (widget.children.len() > 1 || depth > 0 || !child.tag().starts_with("Tab"));
                path.extend(is_telling.then_some(name));
                self.add_palette(child, path, window)?;
                path.truncate(depth);
            }
        }
        Ok(())
    }

    /// Works out the counters that have been added, and those that they place in turn.
    fn shape(&mut self, work: &mut Work<'_>) -> Result<(), Problem> {
        while let Some(kind) = self.registry.kinds.get(self.shapes.len()) {
            let (id, entry, own, expansion) =
                (kind.id.clone(), kind.entry.clone(), kind.own.clone(), kind.expansion.clone());
            let name = words::name([expansion.piece.name(), &entry, &id]);
            unknown::report_own(
                &own,
                &expansion,
                &format!("piece {name} ({id})"),
                &mut work.report,
            );
            let shaper =
                Shaper::new(&expansion.piece, &id, &name, self.world, &mut self.registry, work);
            let (shape, entry) = shaper.shape(&self.strata, None)?;
            self.shapes.push(shape);
            self.catalog.push(entry);
        }
        Ok(())
    }

    /// The counter of a slot, and its piece.
    pub fn of_slot(
        &mut self,
        slot: &Element,
        shelf: &Shelf,
        work: &mut Work<'_>,
    ) -> Result<(&KindEntry, &Piece), Problem> {
        if !slot.text.trim_start().starts_with("+/") {
            work.report.faulty("Pieces with no definition, which have placeholders", slot.name());
        }
        let index = self.registry.add_slot(slot, shelf, self.world)?;
        self.shape(work)?;
        Ok((&self.catalog.all[index], &self.registry.kinds[index].expansion.piece))
    }

    /// Lets saved pieces be found by the ids of the slots that have been added.
    pub fn index_slots(&mut self) {
        for (index, kind) in self.registry.kinds.iter_mut().enumerate().take(self.shapes.len()) {
            kind.slots.drain(..).for_each(|slot| self.catalog.add_slot(index, &slot));
        }
    }

    /// The counter of a saved piece, which is added if the module no longer has it.
    pub fn of_saved(&mut self, piece: &Piece, work: &mut Work<'_>) -> Result<&KindEntry, Problem> {
        if self.catalog.find(piece).is_some() {
            return Ok(self.catalog.find(piece).expect("it was just found"));
        }
        let index =
            self.registry.add(piece.clone(), "", "", &Shelf::unlisted("scenarios"), self.world)?;
        self.shape(work)?;
        Ok(&self.catalog.all[index])
    }

    /// The prototypes as counters, and the prototypes that each extends.
    fn shape_prototypes(
        &mut self,
        work: &mut Work<'_>,
    ) -> Result<Vec<(Shape, Vec<usize>)>, Problem> {
        // Labels are placed by the size of their piece, so a prototype takes that of its first heir.
        let mut sizes = HashMap::<usize, Size>::new();
        for (kind, shape) in self.registry.kinds.iter().zip(&self.shapes) {
            kind.expansion
                .ancestors
                .iter()
                .for_each(|&ancestor| _ = sizes.entry(ancestor).or_insert(shape.size));
        }
        let mut shapes = Vec::new();
        for (index, (name, piece)) in self.world.prototypes.all.iter().enumerate() {
            let expansion = self.world.prototypes.expand(piece, Some(index))?;
            unknown::report_own(piece, &expansion, &format!("prototype {name}"), &mut work.report);
            let shaper = Shaper::new(
                &expansion.piece,
                &self.prototype_ids[index],
                "",
                self.world,
                &mut self.registry,
                work,
            );
            let size = sizes.get(&index).copied().unwrap_or(drawing::USUAL_SIZE);
            shapes.push((shaper.shape(&self.strata, Some(size))?.0, expansion.parents));
        }
        self.shape(work)?;
        for (kind, heir) in self.registry.kinds.iter().zip(&self.shapes) {
            kind.expansion
                .ancestors
                .iter()
                .for_each(|&ancestor| shapes[ancestor].0.options.suit(&heir.options));
        }
        Ok(shapes)
    }
}
