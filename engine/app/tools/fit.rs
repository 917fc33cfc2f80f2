//! `counterpoint fit`.

use std::path::PathBuf;

use clap::Args;
use counterpoint_base::Problem;
use counterpoint_fit::{CellShape, Fit, Marking};
use counterpoint_import::luau::{LuauTable, LuauValue, LuauWriter, number};

use super::given_image::GivenImage;
use crate::terminal::{say, warn};

/// A drift below this many pixels, or below this share of a cell, goes unmentioned.
const UNNOTICED: (f64, f64) = (2.0, 0.03);

#[derive(Args)]
pub struct FitOptions {
    /// The map: PNG, JPEG, GIF, WebP, BMP, TIFF or SVG
    image: PathBuf,
    /// Print the numbers as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(options: &FitOptions) -> Result<(), Problem> {
    let map = GivenImage::read(&options.image)?;
    let fit = map.fit().ok_or_else(|| map.no_grid())?;
    caveats(&fit).iter().for_each(warn);
    let (name, arguments) = call(&fit);
    say(&if options.json {
        json(&fit)
    } else {
        LuauWriter::fragment().call(name, arguments).finish()
    });
    Ok(())
}

/// The name and the arguments of the call that declares the grid.
pub(super) fn call(fit: &Fit) -> (&'static str, Vec<LuauValue>) {
    let mut arguments = numbers(fit).map(LuauValue::code).to_vec();
    if fit.shape == (CellShape::Hex { sideways: true }) {
        arguments.push(LuauTable::new().with("sideways", true).into());
    }
    (if fit.shape == CellShape::Square { "squareGrid" } else { "hexagonalGrid" }, arguments)
}

/// The grid in a few words.
pub(super) fn description(fit: &Fit) -> String {
    let [width, height] = fit.cell().map(|length| number(length, 1));
    match fit.shape {
        CellShape::Square => format!("squares of {width} x {height} pixels"),
        CellShape::Hex { .. } => format!("hexes {height} pixels across"),
    }
}

/// A cell's size needs more places than the offset, since its error grows with every cell.
fn numbers(fit: &Fit) -> [String; 4] {
    let [first, second] = fit.cell();
    [number(first, 3), number(second, 3), number(fit.offset.x, 1), number(fit.offset.y, 1)]
}

fn json(fit: &Fit) -> String {
    let [first, second, x, y] = numbers(fit);
    let rest = format!(r#""xoff":{x},"yoff":{y},"rotation":{}"#, number(fit.rotation, 2));
    match fit.shape {
        CellShape::Square => {
            format!(r#"{{"kind":"square","width":{first},"height":{second},{rest}}}"#)
        }
        CellShape::Hex { sideways } => {
            format!(r#"{{"kind":"hex","a":{first},"b":{second},{rest},"sideways":{sideways}}}"#)
        }
    }
}

/// What a designer should know before using the grid.
pub(super) fn caveats(fit: &Fit) -> Vec<Problem> {
    let (corner, size) = (fit.middle - fit.size / 2.0, fit.size);
    let doubt = match (fit.marking, fit.shape) {
        (Marking::Dots, CellShape::Square) => Some(
            Problem::new("the squares are marked only by dots, which were taken for their centers")
                .with_remedy("if the dots are their corners, add half a square to both offsets"),
        ),
        (Marking::Track, _) => Some(Problem::new("the only grid on the map is a track of boxes").with_remedy(format!(
            "lay it in an area of its own: map:area(\"track\", {{ rect = {{ {:.0}, {:.0}, {:.0}, {:.0} }} }})",
            corner.x, corner.y, size.width, size.height
        ))),
        (Marking::Outline, _) => Some(
            Problem::new("the map has no printed grid, so these are the largest squares that its outlines follow")
                .with_remedy("if the game's squares are smaller, divide them"),
        ),
        _ => None,
    };
    doubt.into_iter().chain(crookedness(fit)).collect()
}

/// The warning that a scan deserves if no upright grid can lie on all of it.
fn crookedness(fit: &Fit) -> Option<Problem> {
    if fit.drift < UNNOTICED.0.max(UNNOTICED.1 * fit.pitch.width.min(fit.pitch.height)) {
        return None;
    }
    let outcome =
        format!("the grid is right in the middle and about {:.0} px out at the corners", fit.drift);
    if fit.rotation.abs() < fit.skew.abs() / 2.0 {
        let cause = format!("the map is skewed by {:.2}°, so {outcome}", fit.skew.abs());
        return Some(
            Problem::new(cause).with_remedy("scan it again, or shear it in an image editor"),
        );
    }
    let [turned, back] = match fit.rotation > 0.0 {
        true => ["clockwise", "counterclockwise"],
        false => ["counterclockwise", "clockwise"],
    };
    let angle = fit.rotation.abs();
    let cause = format!("the map is rotated {angle:.2}° {turned}, so {outcome}");
    let remedy = format!("turn it {angle:.2}° {back} in an image editor, and fit it again");
    Some(Problem::new(cause).with_remedy(remedy))
}
