use std::io::Cursor;
use std::sync::atomic::AtomicU8;

use image::{ImageFormat, RgbImage};
use tiny_skia::{IntRect, IntSize};

use super::jpeg::Jpeg;
use super::raster::{Pixels, Raster};

/// Drawings of 37 x 29 pixels, with color sampled in each way that is kept as planes.
const SAMPLES: [&[u8]; 5] = [
    include_bytes!("samples/444.jpg"),
    include_bytes!("samples/422.jpg"),
    include_bytes!("samples/440.jpg"),
    include_bytes!("samples/420.jpg"),
    include_bytes!("samples/progressive.jpg"),
];

fn raster(jpeg: &[u8]) -> Raster {
    Raster::new(Pixels::Jpeg(Jpeg::decode(jpeg, &AtomicU8::new(0)).expect("it is kept as planes")))
}

fn size(width: u32, height: u32) -> IntSize {
    IntSize::from_wh(width, height).unwrap()
}

fn furthest(a: &[u8], b: &[u8]) -> u8 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn a_jpeg_kept_as_planes_shows_what_the_whole_decoder_gives() {
    for (n, jpeg) in SAMPLES.into_iter().enumerate() {
        let expected = image::load_from_memory(jpeg).unwrap().into_rgba8();
        let ours = raster(jpeg).region(size(37, 29), size(37, 29).to_int_rect(0, 0)).unwrap();
        let off = furthest(ours.data(), &expected);
        assert!(off <= 3, "sample {n} is off by {off}");
    }
}

#[test]
fn any_window_at_any_scale_is_that_part_of_the_whole() {
    for raster in SAMPLES.map(raster) {
        for (width, height) in [(37, 29), (100, 71), (25, 20), (11, 9), (4, 3), (60, 5)] {
            let whole =
                raster.region(size(width, height), size(width, height).to_int_rect(0, 0)).unwrap();
            for (x, y) in [(1, 1), (2, 1), (width / 2, height / 2), (width - 1, height - 1)] {
                for window in [
                    IntRect::from_xywh(0, 0, x, y),
                    IntRect::from_xywh(x as i32, y as i32, width - x, height - y),
                ] {
                    let part = raster.region(size(width, height), window.unwrap()).unwrap();
                    let expected = whole.clone_rect(window.unwrap()).unwrap();
                    assert!(
                        furthest(part.data(), expected.data()) <= 1,
                        "{window:?} of {width} x {height}"
                    );
                }
            }
        }
    }
}

#[test]
fn smaller_copies_of_an_odd_size_keep_an_edge_in_its_place() {
    let image = RgbImage::from_fn(1_001, 77, |x, _| [if x < 910 { 0 } else { 255 }; 3].into());
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Jpeg).unwrap();
    let small =
        raster(bytes.get_ref()).region(size(110, 7), size(110, 1).to_int_rect(0, 3)).unwrap();
    let light: f64 = small.pixels().iter().map(|pixel| f64::from(pixel.green()) / 255.0).sum();
    assert!((light - 10.0).abs() < 0.1, "{light}");
}
