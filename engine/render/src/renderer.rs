//! Assembling a frame from a scene.

use std::sync::Arc;
use std::time::{Duration, Instant};

use counterpoint_base::Problem;
use counterpoint_board::geometry::{Point, ScreenRect, ScreenSize};
use counterpoint_client::Scene;
use counterpoint_protocol::Look;
use tiny_skia::IntSize;

use crate::art::{Art, Picture};
use crate::board::{Ground, Sheets, TileCache};
use crate::frames::{Damage, DrawList, Frame, PlannedScene, plan};
use crate::marks::{Marker, Pieces, marker, walls};
use crate::painting::{Bitmap, COMPOSITORS, PixelRect, TABLE_COLOR, Work};
use crate::sprites::{Sprites, face, model};

/// How a frame came out.
#[derive(Clone, Debug, Default)]
pub struct Drawn {
    /// If parts of it are rough, about how much of the work is done, from 0 to 1: draw again soon.
    pub unfinished: Option<f32>,
    /// Why an image is missing from it.
    pub fault: Option<Problem>,
    /// What has so far been found wrong with the art, in this frame or elsewhere.
    pub warnings: Vec<Problem>,
}

impl Drawn {
    /// That of a frame which shows those of the art's pictures.
    fn of<'a>(
        art: &Art,
        shown: impl Iterator<Item = &'a Arc<Picture>>,
        unfinished: Option<f32>,
    ) -> Self {
        let faults = art.faults();
        let fault = shown.take_while(|_| !faults.is_empty()).find_map(|picture| picture.fault());
        Self { unfinished, fault: fault.cloned(), warnings: [faults, art.gaps()].concat() }
    }
}

/// Draws scenes, and keeps the tiles and sprites that make the next one cheap.
#[derive(Default)]
pub struct Renderer {
    tiles: TileCache,
    sprites: Sprites,
    /// Of the last frame.
    zoom: Option<f64>,
}

impl Renderer {
    /// Draws `scene`. With a `patience`, parts that take longer are drawn roughly.
    pub fn draw(
        &mut self,
        scene: &Scene<'_>,
        art: &Arc<Art>,
        frame: Frame<'_>,
        patience: Option<Duration>,
    ) -> Drawn {
        let (planned, drawn) = self.plan(scene, art, frame.stage, patience);
        frame.show(vec![planned]);
        drawn
    }

    /// Gets `scene` ready to be shown in the `stage` of a frame, beside others.
    pub fn plan(
        &mut self,
        scene: &Scene<'_>,
        art: &Arc<Art>,
        stage: PixelRect,
        patience: Option<Duration>,
    ) -> (PlannedScene, Drawn) {
        if scene.is_hand {
            return self.plan_hand(scene, art, stage, patience);
        }
        let (camera, fonts) = (&scene.camera, &**art.fonts());
        let mut plan = DrawList::new(stage, !scene.board_state().is_flat());
        let ground = Arc::new(Ground {
            board_state: scene.board_state().clone(),
            picture: scene.board.image.as_ref().and_then(|path| art.picture(path)).cloned(),
            sheets: Sheets::of(scene.board, art),
            fonts: art.fonts().clone(),
            zoom: camera.zoom,
            view: camera.view,
        });
        let corner = camera.to_screen(Point::zero()).round() + ground.bounds().min.to_vector();
        let size = ScreenSize::new(ground.size().width().into(), ground.size().height().into());
        let pieces = Pieces::of(scene, plan.bounds());
        let mut work = [
            self.sprites.ask(&pieces.models, art),
            self.tiles.ask(ground.clone(), corner, plan.bounds()),
        ];
        // A new zoom is shown stretched at once, before the painters take up every core.
        let is_new_zoom = self.zoom.replace(camera.zoom).is_some_and(|last| last != camera.zoom);
        let patience = patience.map(|patience| if is_new_zoom { Duration::ZERO } else { patience });
        let deadline = patience.map(|patience| Instant::now() + patience);
        if patience != Some(Duration::ZERO) {
            work.iter_mut().for_each(Work::start);
        }

        for rect in plan::around(plan.bounds(), ScreenRect::from_origin_and_size(corner, size)) {
            plan.backdrop(rect, TABLE_COLOR);
        }
        let (tiles, rough_tiles) = self.tiles.lay(&mut plan, deadline);
        let rough_sprites;
        (plan.sprites, rough_sprites) = self.sprites.take(deadline);
        pieces.lay(&mut plan, &pieces.furniture);
        marker::tints(&mut plan, scene);
        walls::draw(&mut plan, scene);
        Marker { pen: plan.pen(), scene, fonts }.under_pieces();
        pieces.lay(&mut plan, &pieces.lying);
        pieces.ring_deep(&mut plan);
        Marker { pen: plan.pen(), scene, fonts }.over_pieces();
        pieces.lay(&mut plan, &pieces.fanned);
        Marker { pen: plan.pen(), scene, fonts }.under_ghosts();
        pieces.lay(&mut plan, &pieces.ghosts);
        Marker { pen: plan.pen(), scene, fonts }.over_ghosts();
        scene.marquee.iter().for_each(|&rect| marker::marquee(&mut plan, rect, scene.scale));

        let done = |rough: usize, all: usize| 1.0 - rough as f32 / all.max(1) as f32;
        let decoded = ground.pictures().map(|picture| picture.progress()).fold(1.0, f32::min);
        let faces = pieces.models.iter().flat_map(|model| model.pictures(art));
        let unfinished = (rough_tiles + rough_sprites > 0).then(|| {
            0.7 * decoded
                + 0.2 * done(rough_tiles, tiles)
                + 0.1 * done(rough_sprites, pieces.models.len())
        });
        let drawn = Drawn::of(art, ground.pictures().chain(faces), unfinished);
        (PlannedScene { plan, work: work.into() }, drawn)
    }

    fn plan_hand(
        &mut self,
        scene: &Scene<'_>,
        art: &Arc<Art>,
        stage: PixelRect,
        patience: Option<Duration>,
    ) -> (PlannedScene, Drawn) {
        let mut plan = DrawList::new(stage, false);
        let pieces = Pieces::of(scene, plan.bounds());
        self.sprites.ask(&pieces.models, art).start();
        let rough;
        (plan.sprites, rough) =
            self.sprites.take(patience.map(|patience| Instant::now() + patience));
        plan.backdrop(plan.bounds(), marker::HAND);
        pieces.lay(&mut plan, &pieces.fanned);
        Marker { pen: plan.pen(), scene, fonts: art.fonts() }.under_ghosts();
        let faces = pieces.models.iter().flat_map(|model| model.pictures(art));
        let unfinished = (rough > 0).then(|| 1.0 - rough as f32 / pieces.models.len() as f32);
        (PlannedScene { plan, work: Vec::new() }, Drawn::of(art, faces, unfinished))
    }

    /// Draws `scene` into a new picture: its camera's viewport, and any hands under that.
    pub fn picture(&mut self, scene: &Scene<'_>, art: &Arc<Art>) -> Bitmap {
        self.sketch(scene, art, None).0
    }

    /// The same with a `patience`, as for [`Self::draw`], and how it came out.
    pub fn sketch(
        &mut self,
        scene: &Scene<'_>,
        art: &Arc<Art>,
        patience: Option<Duration>,
    ) -> (Bitmap, Drawn) {
        let size = scene
            .fans
            .iter()
            .fold(scene.camera.viewport, |all, fan| all.max(fan.panel.max.to_vector().to_size()))
            .to_usize();
        let (mut pixels, mut damage) = (vec![0; size.area()], Damage::default());
        let drawn = Frame::new(&mut pixels, size.width, &mut damage, 0)
            .map_or_else(Drawn::default, |frame| self.draw(scene, art, frame, patience));
        (Bitmap::from_frame(size.width as u32, size.height as u32, &pixels), drawn)
    }

    /// A piece by itself, with its longer side `side` pixels.
    pub fn thumbnail(look: &Look, art: &Art, side: f64) -> Option<Bitmap> {
        let extent = look.extent();
        let size = model::on_screen(extent, side / extent.width.max(extent.height)).to_u32();
        let pixmap = COMPOSITORS
            .install(|| face::paint(look, art, IntSize::from_wh(size.width, size.height)?))?;
        Some(Bitmap::from_rgba(size.width, size.height, pixmap.take_demultiplied()))
    }
}
