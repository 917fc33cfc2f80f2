//! The large parts of a picture that have no edges in them, and the strokes that border on each.

use crate::edge_map::EdgeMap;
use crate::strokes::Stroke;

/// The strongest edge that does not end a clearing.
const FAINT: f32 = 0.5;
/// A clearing is at least this share of the picture.
const SMALLEST: f64 = 0.08;
/// How far beside a stroke to look, in pixels of the field.
const FLANK: f64 = 7.0;

/// For each clearing, its upright and its level borders: where each is, and how long.
pub(crate) fn borders(field: &EdgeMap, strokes: &[Vec<Stroke>; 2]) -> Vec<[Vec<(f64, f64)>; 2]> {
    let (numbers, large) = number(field);
    let of = |clearing: u32| {
        [0, 1].map(|axis| {
            let is_inside = |across: f64, along: usize| {
                let (x, y) =
                    if axis == 0 { (across as usize, along) } else { (along, across as usize) };
                x < field.width && numbers.get(y * field.width + x) == Some(&clearing)
            };
            let border = |Stroke { at, span }: &Stroke| {
                let (across, along) = (
                    at / field.scale,
                    (span.start / field.scale) as usize..(span.end / field.scale) as usize,
                );
                let beside = along
                    .filter(|&it| is_inside(across - FLANK, it) || is_inside(across + FLANK, it));
                (*at, beside.count() as f64 * field.scale)
            };
            strokes[axis].iter().map(border).filter(|it| it.1 > 4.0 * FLANK * field.scale).collect()
        })
    };
    large.into_iter().map(of).collect()
}

/// For each pixel the number of its clearing, or 0; and the numbers of the large ones.
fn number(field: &EdgeMap) -> (Vec<u32>, Vec<u32>) {
    let EdgeMap { width, height, directions, .. } = field;
    // The outermost pixels have no direction, and would join everything that comes to the rim.
    let is_clear = |n: usize| {
        let [a, b] = directions[n];
        a * a + b * b < FAINT * FAINT
            && (2..width - 2).contains(&(n % width))
            && (2..height - 2).contains(&(n / width))
    };
    let (mut numbers, mut large, mut front) = (vec![0; directions.len()], Vec::new(), Vec::new());
    for (start, number) in (0..directions.len()).zip(1..) {
        let mut area = 0;
        front.push(start);
        while let Some(n) = front.pop() {
            if numbers[n] == 0 && is_clear(n) {
                (numbers[n], area) = (number, area + 1);
                front.extend([n - 1, n + 1, n - width, n + width]);
            }
        }
        large.extend((f64::from(area) > SMALLEST * directions.len() as f64).then_some(number));
    }
    (numbers, large)
}
