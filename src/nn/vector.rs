//! Arithmetic on short vectors, in a fixed order and in loops that the compiler vectorises.

#[inline(always)]
pub fn add_scaled<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    // Copies tell the compiler that the two do not overlap.
    let (mut new, row) = (*sum, *row);
    for index in 0..N {
        new[index] += row[index] * factor;
    }
    *sum = new;
}

#[inline(always)]
pub fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 8];
    for index in 0..N {
        lanes[index % 8] += a[index] * b[index];
    }
    // Seen through, the last sum makes the compiler give up on vectors for the whole loop.
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(lanes);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// `values` where `outputs` are positive, and zero elsewhere: a rectifier, or the gradient before one.
#[inline(always)]
pub fn gated<const N: usize>(values: &[f32; N], outputs: &[f32; N]) -> [f32; N] {
    let (mut gated, outputs) = (*values, *outputs);
    for index in 0..N {
        gated[index] = if outputs[index] > 0.0 { gated[index] } else { 0.0 };
    }
    gated
}
