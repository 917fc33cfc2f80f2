//! SVG.

use std::io::Cursor;
use std::sync::{Arc, LazyLock, OnceLock};

use counterpoint_core::files::{ModulePath, decode_text};
use counterpoint_core::geometry::Size;
use counterpoint_core::{Problem, spelling};
use resvg::usvg::{FontdbResolver, ImageHrefResolver, Options, Resolvers, Tree, fontdb};
use tiny_skia::{IntRect, IntSize, Pixmap, Transform};

use super::formats::MAX_PIXELS;

const MAX_SIDE: f32 = 1_000_000.0;
/// The most pixels that a drawing is flattened into.
const FLAT_PIXELS: f32 = 16_000_000.0;

/// Only bundled fonts, so that a picture is the same on every machine.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(fonts));

fn fonts() -> fontdb::Database {
    use dejavu::{sans, sans_mono, serif};
    let mut fonts = fontdb::Database::new();
    for font in [
        sans::regular(),
        sans::bold(),
        serif::regular(),
        serif::bold(),
        serif::italic(),
        sans_mono::regular(),
    ] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(font)));
    }
    fonts.set_sans_serif_family("DejaVu Sans");
    fonts.set_monospace_family("DejaVu Sans Mono");
    fonts.set_serif_family("DejaVu Serif");
    fonts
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

pub(super) fn parse(path: &ModulePath, bytes: &[u8]) -> Result<Tree, Problem> {
    let refusal = OnceLock::new();
    let embedded = ImageHrefResolver::default_data_resolver();
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|mime, data, options, resolvers| {
            let reader =
                image::ImageReader::new(Cursor::new(&**data)).with_guessed_format().ok()?;
            match reader.into_dimensions() {
                Ok((width, height)) if u64::from(width) * u64::from(height) > MAX_PIXELS => {
                    refusal.get_or_init(|| {
                        Problem::new(format!(
                            "{path} holds an image that is too large: {width} x {height} pixels"
                        ))
                        .with_remedy("scale that image down")
                    });
                    None
                }
                _ => embedded(mime, data, options, resolvers),
            }
        }),
        // The default would read any file on the machine.
        resolve_string: Box::new(|href, _, _| {
            refusal.get_or_init(|| {
                Problem::new(format!("{path} links to the file \"{}\"", spelling::brief(href)))
                    .with_remedy("embed that image in the SVG")
            });
            None
        }),
    };
    let options = Options { font_family: "DejaVu Sans".into(), ..Options::default() };
    let tree =
        Tree::from_str(&decode_text(bytes), &options, &Resolvers { image_href, font: &*FONTS })
            .map_err(|error| {
                Problem::new(format!("{path} cannot be read as SVG: {error}"))
                    .with_remedy("save it again as plain SVG")
            })?;
    let (width, height) = (tree.size().width(), tree.size().height());
    if width.max(height) > MAX_SIDE {
        return Err(Problem::new(format!("{path} is too large: {width} x {height} pixels"))
            .with_remedy(format!("keep its width and height within {MAX_SIDE}")));
    }
    refusal.get().cloned().map_or(Ok(tree), Err)
}

/// Filters and embedded images cost as much for one tile as for the whole, so a drawing that has
/// any is drawn once, at up to twice its size, and then treated as pixels.
pub(super) fn flatten(tree: &Tree) -> Option<Pixmap> {
    if tree.filters().is_empty() && !has_image(tree.root()) {
        return None;
    }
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
