//! Results that are a stored format. They were worked out apart from this crate, from the README's
//! order. If a test here fails, the code is wrong.

use simd_dot::{Float, cosine, dot, dot_accurate, norm, normalize, squared_euclidean};

/// Values that need no random generator, whose stream could change, and whose sums round.
fn ramp(len: usize, step: usize) -> Vec<f64> {
    (0..len).map(|i| (i * step % 1009) as f64 / 1009.0 - 0.5).collect()
}

#[test]
fn dot_products_reproduce() {
    let recorded: [(usize, u32, u64); 4] = [
        (19, 0x3E86_9D1E, 0x3FD0_D3A3_AB57_7679),
        (384, 0x3F2E_EB2E, 0x3FE5_DD66_03B1_1C63),
        (1027, 0x3CDD_9C02, 0x3F9B_B38D_152E_E514),
        (21000, 0xC02E_7CDE, 0xC005_CF99_881D_D5B5),
    ];
    for (len, single, double) in recorded {
        let (a, b) = (ramp(len, 389), ramp(len, 601));
        let narrow = |values: &[f64]| Vec::from_iter(values.iter().map(|&value| value as f32));
        assert_eq!(dot(&narrow(&a), &narrow(&b)).to_bits(), single, "{len} f32");
        assert_eq!(dot(&a, &b).to_bits(), double, "{len} f64");
    }
}

/// FNV-1a of the results, as little-endian `f64`s.
fn hash(results: impl Iterator<Item: Into<f64>>) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    results.flat_map(|result| result.into().to_le_bytes()).fold(0xCBF2_9CE4_8422_2325, step)
}

fn digest<T: Into<f64>>(narrow: fn(f64) -> T, results: fn(Vec<T>, Vec<T>) -> Vec<T>) -> u64 {
    let vector = |len, step| ramp(len, step).into_iter().map(narrow).collect();
    let lens = (1..=70).chain([384, 1027, 4096, 4097, 21_000]);
    hash(lens.flat_map(|len| results(vector(len, 389), vector(len, 601))))
}

fn digests<T: Float + Into<f64>>(narrow: fn(f64) -> T) -> [u64; 6] {
    [
        digest(narrow, |a, b| vec![dot(&a, &b)]),
        digest(narrow, |a, b| vec![squared_euclidean(&a, &b)]),
        digest(narrow, |a, b| vec![cosine(&a, &b)]),
        digest(narrow, |a, b| vec![dot_accurate(&a, &b)]),
        digest(narrow, |a, _| vec![norm(&a)]),
        digest(narrow, |mut a, _| {
            normalize(&mut a);
            a
        }),
    ]
}

#[test]
fn every_function_reproduces() {
    let single = [
        0x654D_4EF2_859F_D87B,
        0xCDCA_445F_58CE_2809,
        0xC3A1_B8EB_0EAC_1B81,
        0xBB46_0839_F67D_0D5C,
        0x374D_67DA_FFD3_5236,
        0xA549_B9AB_1896_5371,
    ];
    let double = [
        0x113E_302D_335A_8D3E,
        0x66ED_C394_C9E6_95F9,
        0x1782_1AA4_3A72_CB35,
        0x053B_C9CF_FFF5_E5E6,
        0xE574_3784_1730_F5A5,
        0xA387_3CC7_5305_DA88,
    ];
    assert_eq!(digests(|value| value as f32), single);
    assert_eq!(digests(|value| value), double);
}

/// Ramps times each power of two in `exponents`, with some elements far smaller than the rest.
fn rescaled_digest<T: Float + Into<f64>>(narrow: fn(f64) -> T, exponents: [i64; 8]) -> u64 {
    let power = |exponent: i64| f64::from_bits(((1023 + exponent) << 52) as u64);
    let results = |(exponent, len): (i64, usize)| {
        let scale = |(at, value): (usize, f64)| {
            let scaled = value * power(exponent >> 1) * power(exponent - (exponent >> 1));
            narrow(scaled * power(if at % 7 == 3 { -100 } else { 0 }))
        };
        let mut a = Vec::from_iter(ramp(len, 389).into_iter().enumerate().map(scale));
        let b = Vec::from_iter(ramp(len, 601).into_iter().map(narrow));
        [cosine(&a, &b), normalize(&mut a)].into_iter().chain(a)
    };
    hash(
        exponents
            .into_iter()
            .flat_map(|exponent| [5, 40, 300].map(|len| (exponent, len)))
            .flat_map(results),
    )
}

#[test]
fn rescaled_results_reproduce() {
    let single = rescaled_digest(|value| value as f32, [-140, -70, -31, -29, 29, 31, 70, 127]);
    let double = rescaled_digest(|value| value, [-1060, -600, -251, -249, 249, 251, 600, 1023]);
    assert_eq!([single, double], [0x4BA0_4B74_86DB_4C1C, 0x0734_8E78_000E_8F01]);
}
