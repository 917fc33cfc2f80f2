//! Samples in rows, and smaller copies of them.

use fearless_simd::{Level, dispatch};

/// `N` bytes to a pixel.
pub(super) struct Plane<const N: usize> {
    pub width: usize,
    pub height: usize,
    bytes: Vec<u8>,
}

impl<const N: usize> Plane<N> {
    /// `None` if it is empty, or the bytes are too few.
    pub fn new(width: usize, height: usize, bytes: Vec<u8>) -> Option<Self> {
        (1..=bytes.len()).contains(&(width * height * N)).then_some(Self { width, height, bytes })
    }

    #[inline]
    pub fn row(&self, y: usize) -> &[[u8; N]] {
        &self.bytes.as_chunks().0[y * self.width..][..self.width]
    }

    /// The means of each two columns if `across`, and of each two rows if `down`. One that is left
    /// over stands for both.
    pub fn halved(&self, across: bool, down: bool) -> Self {
        let half = |length: usize, halve: bool| if halve { length.div_ceil(2) } else { length };
        let (width, height) = (half(self.width, across), half(self.height, down));
        let mut bytes = vec![0; width * height * N];
        for (y, row) in bytes.as_chunks_mut().0.chunks_mut(width).enumerate() {
            let [upper, lower] =
                if down { [2 * y, (2 * y + 1).min(self.height - 1)] } else { [y, y] };
            dispatch!(Level::new(), _ => means(self.row(upper), self.row(lower), row));
        }
        Self { width, height, bytes }
    }
}

/// Fills `target`, which is as long as the two rows or half that.
#[inline(always)]
fn means<const N: usize>(upper: &[[u8; N]], lower: &[[u8; N]], target: &mut [[u8; N]]) {
    let pairs = if target.len() < upper.len() { upper.len() / 2 } else { 0 };
    let (paired, single) = target.split_at_mut(pairs);
    for ((mean, [a, b]), [c, d]) in
        paired.iter_mut().zip(upper.as_chunks().0).zip(lower.as_chunks().0)
    {
        for n in 0..N {
            let sum = u16::from(a[n]) + u16::from(b[n]) + u16::from(c[n]) + u16::from(d[n]);
            mean[n] = ((sum + 2) >> 2) as u8;
        }
    }
    for ((mean, a), b) in single.iter_mut().zip(&upper[2 * pairs..]).zip(&lower[2 * pairs..]) {
        *mean = std::array::from_fn(|n| (u16::from(a[n]) + u16::from(b[n])).div_ceil(2) as u8);
    }
}
