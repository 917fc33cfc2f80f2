//! Giving a board or an area its grid, and saying what is drawn of it.
//!
//! Each call is a method of boards and areas, and also a global that acts on the first board.

use std::sync::Arc;

use counterpoint_base::{Color, Problem};
use counterpoint_board::boards::{AreaPlan, FloorPlan, GridPlan};
use counterpoint_board::geometry::Point;
use counterpoint_board::grid::{
    Cell, CustomGrid, CustomPoint, Dots, Lattice, Numbers, Outline, SnapTarget,
};
use mlua::{MultiValue, Value};

use super::labels;
use crate::calls::{Binding, Call};
use crate::sandbox::Result;
use crate::values::{Arg, Handle, Options};

const MAX_MARK: f64 = 1_000.0;
const MAX_PLAN_BYTES: usize = 4 << 20;
const INK: Color = Color([0, 0, 0, 150]);

pub(crate) const CALLS: &[Binding] = &[
    ("hexagonalGrid", hexagonal_grid),
    ("squareGrid", square_grid),
    ("customGrid", custom_grid),
    ("gridLabels", grid_labels),
    ("gridSpecify", grid_specify),
    ("gridShow", grid_show),
    ("gridOutline", grid_outline),
    ("gridNumbers", grid_numbers),
    ("floorPlan", floor_plan),
];

/// A grid call, in either of its forms.
struct GridCall<'a> {
    call: &'a Call<'a>,
    receiver: Option<Handle>,
}

impl<'a> GridCall<'a> {
    fn new(call: &'a Call<'a>) -> Result<Self> {
        let receiver = || {
            call.receiver(|handle| {
                matches!(handle, Handle::Board(_) | Handle::Area(..)).then_some(handle)
            })
        };
        Ok(Self { call, receiver: call.is_method.then(receiver).transpose()? })
    }

    /// The options that follow a grid's four numbers.
    fn options(&self, keys: &[&str]) -> std::result::Result<Options, Problem> {
        match self.arg(4, "the grid's options") {
            fifth if fifth.float().is_ok() => {
                Err(Problem::new(format!("{} takes four numbers, not more", self.call.name))
                    .with_remedy("write decimals with a point: 37.6, not 37,6"))
            }
            options => options.options(keys),
        }
    }

    fn arg(&self, index: usize, name: &str) -> Arg {
        self.call.arg(index + usize::from(self.receiver.is_some()), name)
    }

    fn number(&self, index: usize, name: &str) -> Arg {
        self.arg(index, &format!("the {name} of {}", self.call.name)).spelled_number()
    }

    fn origin(&self) -> Result<Point> {
        Ok(Point::new(self.number(2, "xoff").coordinate()?, self.number(3, "yoff").coordinate()?))
    }

    /// The options of a call that turns something on, or `None` if it was given `false`.
    fn switch(&self, keys: &[&str]) -> Result<Option<Options>> {
        let arg = self.arg(0, "the options");
        Ok(match arg.value {
            Value::Boolean(false) => None,
            Value::Boolean(true) => Some(Arg::nothing().options(keys)?),
            _ => Some(arg.options(keys)?),
        })
    }

    /// Changes the receiver's plan, and returns the receiver.
    fn change(self, change: impl FnOnce(&mut AreaPlan)) -> Result<MultiValue> {
        let mut declarations = self.call.context.declare(self.call.name)?;
        let receiver = self.receiver.unwrap_or_else(|| Handle::Board(declarations.first_board()));
        change(match &receiver {
            Handle::Area(board, area) => declarations.area(board.as_deref(), Some(area))?,
            board => declarations.area(board.id().map(|id| &**id), None)?,
        });
        self.call.answer(receiver)
    }

    fn set_grid(self, grid: GridPlan, loose: bool) -> Result<MultiValue> {
        let line = self.call.line();
        self.change(|plan| (plan.grid, plan.loose, plan.declared) = (grid, loose, line))
    }

    fn set_lattice(self, lattice: Lattice, options: &Options) -> Result<MultiValue> {
        let loose = options.get("snap").value == Value::Boolean(false);
        let targets = if loose { None } else { options.read("snap", |snap| snap.list(target))? };
        let targets = targets.unwrap_or_else(|| vec![SnapTarget::Center]);
        self.set_grid(GridPlan::Regular(lattice.snapping_to(&targets)?), loose)
    }
}

fn target(arg: &Arg) -> std::result::Result<SnapTarget, Problem> {
    if arg.value.is_table() {
        return Ok(SnapTarget::Offset(arg.point()?.to_vector()));
    }
    let words = [
        ("center", SnapTarget::Center),
        ("edge", SnapTarget::Edge),
        ("corner", SnapTarget::Corner),
    ];
    Arg::new(arg.value.clone(), "snap target").choice(&words)
}

fn hexagonal_grid(call: &Call<'_>) -> Result<MultiValue> {
    let call = GridCall::new(call)?;
    let (a, b, origin) =
        (call.number(0, "a").float()?, call.number(1, "b").float()?, call.origin()?);
    let options = call.options(&["sideways", "snap"])?;
    let sideways = options.read("sideways", Arg::flag)?.unwrap_or(false);
    call.set_lattice(Lattice::hex(a, b, origin, sideways)?, &options)
}

fn square_grid(call: &Call<'_>) -> Result<MultiValue> {
    let call = GridCall::new(call)?;
    let (width, height, origin) =
        (call.number(0, "width").float()?, call.number(1, "height").float()?, call.origin()?);
    let options = call.options(&["diagonals", "snap"])?;
    let diagonals = options.read("diagonals", Arg::flag)?.unwrap_or(true);
    call.set_lattice(Lattice::square(width, height, origin, diagonals)?, &options)
}

fn custom_grid(call: &Call<'_>) -> Result<MultiValue> {
    let call = GridCall::new(call)?;
    let mut points = call.arg(0, "points").list(|item| {
        let (at, options) = item.point_among(&["x", "y", "label", "links"])?;
        Ok(CustomPoint {
            at: at.ok_or_else(|| {
                item.mismatch("a point such as { x = 120, y = 80, label = \"Paris\" }")
            })?,
            label: options.read("label", Arg::name)?,
            links: options.read("links", |links| links.list(Arg::name))?.unwrap_or_default(),
        })
    })?;
    call.call.drop_repeated_labels(&mut points)?;
    let snaps = call.arg(1, "the grid's options").options(&["snap"])?.read("snap", Arg::flag)?;
    call.set_grid(GridPlan::Custom(CustomGrid::new(points)?), snaps == Some(false))
}

fn grid_labels(call: &Call<'_>) -> Result<MultiValue> {
    let (line, call) = (call.line(), GridCall::new(call)?);
    let labels = labels::read(call.call.lua, &call.arg(0, "the numbering"))?;
    call.change(|plan| plan.labels = Some((labels, line)))
}

fn grid_specify(call: &Call<'_>) -> Result<MultiValue> {
    let call = GridCall::new(call)?;
    let channel = |index, name| {
        call.number(index, name).float()?;
        let share = call.number(index, name).number(0.0..=1.0).map_err(|problem| {
            problem.with_remedy("give a fraction from 0 to 1; divide a value out of 255 by 255")
        })?;
        Ok::<_, Problem>((share * 255.0).round() as u8)
    };
    let radius = call.number(0, "radius").number(0.0..=MAX_MARK)?;
    let dots = Dots {
        radius,
        color: Color([
            channel(1, "red")?,
            channel(2, "green")?,
            channel(3, "blue")?,
            channel(4, "alpha")?,
        ]),
    };
    call.change(|plan| plan.look.dots = Some(dots))
}

fn grid_show(call: &Call<'_>) -> Result<MultiValue> {
    let call = GridCall::new(call)?;
    let show = call.arg(0, "the argument of gridShow").flag()?;
    call.change(|plan| plan.look.show = Some(show))
}

fn grid_outline(call: &Call<'_>) -> Result<MultiValue> {
    let call = GridCall::new(call)?;
    let outline = call.switch(&["color", "width"])?.map(|options| {
        let width = options.read("width", |width| width.number(0.1..=MAX_MARK))?.unwrap_or(1.0);
        Ok::<_, Problem>(Outline {
            width,
            color: options.read("color", Arg::color)?.unwrap_or(INK),
        })
    });
    let outline = outline.transpose()?;
    call.change(|plan| plan.look.outline = Some(outline))
}

fn grid_numbers(call: &Call<'_>) -> Result<MultiValue> {
    let call = GridCall::new(call)?;
    let numbers = call.switch(&["color", "size"])?.map(|options| {
        let size = options.read("size", |size| size.number(1.0..=MAX_MARK))?;
        Ok::<_, Problem>(Numbers { size, color: options.read("color", Arg::color)?.unwrap_or(INK) })
    });
    let numbers = numbers.transpose()?;
    call.change(|plan| plan.look.numbers = Some(numbers))
}

fn floor_plan(call: &Call<'_>) -> Result<MultiValue> {
    let (line, call) = (call.line(), GridCall::new(call)?);
    let mut floor = FloorPlan::parse(&call.arg(0, "the floor plan").string(0..=MAX_PLAN_BYTES)?)?;
    let options = call.arg(1, "the floor plan's options").options(&["entrance", "side"])?;
    floor.side = options.read("side", Arg::color)?.unwrap_or(floor.side);
    floor.entrance = options.read("entrance", |entrance| {
        let [col, row] = entrance.wholes("{ col, row }, both from 0", 0..=1_000_000)?;
        let cell = Cell::new(col, row);
        floor.tile(cell).map(|_| cell).ok_or_else(|| {
            Problem::new(format!("the entrance, in col {col} and row {row}, has no tile"))
                .with_remedy("give { col, row } of a tile, both counted from 0")
        })
    })?;
    call.change(|plan| plan.floor = Some((Arc::new(floor), line)))
}
