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
    // Without `black_box`, the last sum makes the compiler give up on vectors for the whole loop.
    let [a, b, c, d, e, f, g, h] = std::hint::black_box(lanes);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

/// The operation on each pair of lanes.
#[inline(always)]
pub fn each<const N: usize>(
    a: &[f32; N],
    b: &[f32; N],
    operation: impl Fn(f32, f32) -> f32,
) -> [f32; N] {
    let (mut results, b) = (*a, *b);
    for index in 0..N {
        results[index] = operation(results[index], b[index]);
    }
    results
}

#[inline(always)]
pub fn sum<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; N] {
    each(a, b, |a, b| a + b)
}

#[inline(always)]
pub fn product<const N: usize>(a: &[f32; N], b: &[f32; N]) -> [f32; N] {
    each(a, b, |a, b| a * b)
}

#[inline(always)]
pub fn scaled<const N: usize>(values: &[f32; N], factor: f32) -> [f32; N] {
    product(values, &[factor; N])
}

/// `values` where `outputs` are positive, and zero elsewhere: a rectifier, or the gradient before one.
#[inline(always)]
pub fn gated<const N: usize>(values: &[f32; N], outputs: &[f32; N]) -> [f32; N] {
    each(values, outputs, |value, output| if output > 0.0 { value } else { 0.0 })
}
