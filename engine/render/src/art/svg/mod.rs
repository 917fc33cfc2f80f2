//! SVG.

mod fonts;
mod gaps;

use std::io::Cursor;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use counterpoint_base::{ModulePath, Problem, spelling};
use counterpoint_board::geometry::Size;
use counterpoint_files::decode_leniently;
use image::codecs::png::CompressionType;
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};
use tiny_skia::{IntRect, IntSize, Pixmap, Transform};

use super::formats;
use super::limits::MAX_PIXELS;
use crate::painting::Fonts;
use fonts::FontChooser;
pub(super) use fonts::font;
use gaps::gap;

const MAX_SIDE: f32 = 1_000_000.0;
/// The most pixels that a drawing is flattened into.
const FLAT_PIXELS: f32 = 16_000_000.0;

/// How deep drawings may be embedded in drawings.
const MAX_DEPTH: usize = 8;

/// A drawing that has been read.
pub(super) struct Drawing {
    pub tree: Tree,
    /// The parts of it that cannot be drawn.
    pub gaps: Vec<Problem>,
}

/// The size of a whole file whose root gives it in pixels, found without parsing the rest.
pub(super) fn stated_size(bytes: &[u8]) -> Option<Size> {
    let text = str::from_utf8(bytes).ok().filter(|text| text.trim_end().ends_with("</svg>"))?;
    let (root, _) = text.split_once("<svg")?.1.split_once('>')?;
    let length = |name: &str| {
        let (at, _) =
            root.match_indices(name).find(|(at, _)| root[..*at].ends_with(char::is_whitespace))?;
        let value = root[at + name.len()..].split(['"', '\'']).nth(1)?;
        value
            .trim_end_matches("px")
            .parse::<f32>()
            .ok()
            .filter(|side| (1.0..=65_535.0).contains(side))
    };
    Some(Size::new(length("width=")?.into(), length("height=")?.into()))
}

pub(super) fn parse(path: &ModulePath, bytes: &[u8]) -> Result<Drawing, Problem> {
    parse_within(path, bytes, 0, None)
}

/// The same for a filled template, whose links lead to `images` or else to nothing.
pub(super) fn parse_linking(
    path: &ModulePath,
    text: &str,
    images: &[(String, ImageKind)],
    fonts: &Fonts,
) -> Result<Tree, Problem> {
    Ok(parse_within(path, text.as_bytes(), 0, Some((images, fonts)))?.tree)
}

pub(super) fn document<'a>(path: &ModulePath, text: &'a str) -> Result<Document<'a>, Problem> {
    Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..Default::default() })
        .map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &ModulePath, why: &dyn std::fmt::Display) -> Problem {
    Problem::new(format!("{path} cannot be read as SVG: {why}"))
        .with_remedy("mend the file, or save it again from the program that drew it")
}

/// The parts of a template that cannot be drawn.
pub(super) fn gaps_of_template(path: &ModulePath, document: &Document<'_>) -> Vec<Problem> {
    gaps::find(path, document, true)
}

/// A drawing that is embedded `depth` deep in the file `path`.
fn parse_within(
    path: &ModulePath,
    bytes: &[u8],
    depth: usize,
    linked: Option<(&[(String, ImageKind)], &Fonts)>,
) -> Result<Drawing, Problem> {
    let (refusal, embedded_gaps, fonts) =
        (OnceLock::new(), Mutex::new(Vec::new()), FontChooser::new(linked.map(|(_, fonts)| fonts)));
    let note =
        |gaps| embedded_gaps.lock().unwrap_or_else(PoisonError::into_inner).extend::<Vec<_>>(gaps);
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, data, _, _| {
            if let Some(problem) = too_large(path, &data) {
                refusal.get_or_init(|| problem);
                return None;
            }
            let (image, gaps) = embedded(path, &data, depth);
            note(gaps);
            image
        }),
        // The default would read any file on the machine.
        resolve_string: Box::new(|href, _, _| {
            if let Some((images, _)) = linked {
                return images
                    .iter()
                    .find(|(link, _)| link == href)
                    .map(|(_, image)| image.clone());
            }
            let (href, remedy) = (spelling::brief(href), "embed that image in the SVG");
            match depth {
                0 => {
                    _ = refusal.set(
                        Problem::new(format!("{path} links to the file \"{href}\""))
                            .with_remedy(remedy),
                    )
                }
                _ => note(vec![gap(path, &format!("the file \"{href}\""), remedy)]),
            }
            None
        }),
    };
    let (text, garbled) = decode_leniently(path.as_str(), bytes);
    let document = document(path, &text)?;
    let options = Options { font_family: "DejaVu Sans".into(), ..Options::default() };
    let tree = Tree::from_xmltree(&document, &options, &Resolvers { image_href, font: &fonts })
        .map_err(|error| unreadable(path, &error))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    if width.max(height) > MAX_SIDE {
        return Err(Problem::new(format!("{path} is too large: {width} x {height} pixels"))
            .with_remedy(format!("keep its width and height within {MAX_SIDE}")));
    }
    let mut gaps = Vec::from_iter(garbled);
    gaps.extend(gaps::find(path, &document, false));
    gaps.extend(embedded_gaps.into_inner().unwrap_or_else(PoisonError::into_inner));
    let lacking = String::from_iter(fonts.lacking());
    gaps.extend((!lacking.is_empty()).then(|| {
        let what = format!(
            "characters that the built-in fonts lack, such as \"{}\"",
            spelling::brief(&lacking)
        );
        gap(path, &what, "convert that text to paths")
    }));
    gaps.dedup();
    refusal.into_inner().map_or(Ok(Drawing { tree, gaps }), Err)
}

fn too_large(path: &ModulePath, image: &[u8]) -> Option<Problem> {
    let reader = image::ImageReader::new(Cursor::new(image)).with_guessed_format().ok()?;
    let (width, height) = reader.into_dimensions().ok()?;
    (u64::from(width) * u64::from(height) > MAX_PIXELS).then(|| {
        Problem::new(format!("{path} holds an image that is too large: {width} x {height} pixels"))
            .with_remedy("scale that image down")
    })
}

/// An embedded image, and what cannot be drawn of it. Its bytes say what it is, since its stated type
/// is often wrong. It is decoded here, as a file would be: resvg would hide a failure.
fn embedded(path: &ModulePath, bytes: &[u8], depth: usize) -> (Option<ImageKind>, Vec<Problem>) {
    let read = match image::guess_format(bytes) {
        Ok(_) => formats::as_png(path, bytes, CompressionType::Uncompressed)
            .ok()
            .map(|png| (Some(ImageKind::PNG(Arc::new(png))), Vec::new())),
        Err(_) if depth < MAX_DEPTH => parse_within(path, bytes, depth + 1, None)
            .ok()
            .map(|inner| (Some(ImageKind::SVG(inner.tree)), inner.gaps)),
        Err(_) => None,
    };
    read.unwrap_or_else(|| {
        let what = "an embedded image that is damaged, or of an unknown format";
        (None, vec![gap(path, what, "embed that image again, as PNG or JPEG")])
    })
}

/// Filters and embedded images cost as much for one tile as for the whole, so a drawing that has
/// any is drawn once, and then treated as pixels.
pub(super) fn is_costly(tree: &Tree) -> bool {
    !tree.filters().is_empty() || has_image(tree.root())
}

/// Draws it at up to twice its size.
pub(super) fn flatten(tree: &Tree) -> Option<Pixmap> {
    let scale = (FLAT_PIXELS / (tree.size().width() * tree.size().height())).sqrt().min(2.0);
    let size = tree.size().scale_by(scale)?.to_int_size();
    region(tree, size, size.to_int_rect(0, 0))
}

fn has_image(group: &resvg::usvg::Group) -> bool {
    group.children().iter().any(|node| match node {
        resvg::usvg::Node::Group(group) => has_image(group),
        node => matches!(node, resvg::usvg::Node::Image(_)),
    })
}

pub(super) fn region(tree: &Tree, whole: IntSize, window: IntRect) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(window.width(), window.height())?;
    let transform = Transform::from_scale(
        whole.width() as f32 / tree.size().width(),
        whole.height() as f32 / tree.size().height(),
    )
    .post_translate(-window.x() as f32, -window.y() as f32);
    resvg::render(tree, transform, &mut pixmap.as_mut());
    Some(pixmap)
}
