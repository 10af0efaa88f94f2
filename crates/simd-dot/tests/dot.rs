//! The public contract of `dot`.

use simd_dot::{dot, try_dot};

/// Values that need no random generator, whose stream could change, and whose sums round.
fn ramp(len: usize, step: usize) -> Vec<f64> {
    (0..len).map(|i| (i * step % 1009) as f64 / 1009.0 - 0.5).collect()
}

/// These bits are a stored format. If this test fails, the code is wrong.
#[test]
fn recorded_results_reproduce() {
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

#[test]
fn zero_is_always_positive() {
    for len in 0..70 {
        assert_eq!(dot(&vec![-1.0f32; len], &vec![0.0; len]).to_bits(), 0, "{len} elements");
    }
}

#[test]
fn infinity_propagates_and_nan_has_one_bit_pattern() {
    assert_eq!(dot(&[f64::INFINITY, 1.0], &[-1.0, 1.0]), f64::NEG_INFINITY);
    assert_eq!(dot(&[f32::INFINITY], &[0.0]).to_bits(), 0x7FC0_0000);
    assert_eq!(dot(&[f64::from_bits(u64::MAX)], &[1.0]).to_bits(), 0x7FF8_0000_0000_0000);
}

#[test]
fn unequal_lengths_are_an_error() {
    let mismatch = try_dot(&[1.0f32; 24], &[1.0; 9]).unwrap_err();
    assert_eq!((mismatch.left, mismatch.right), (24, 9));
}

#[test]
#[should_panic(expected = "the vectors differ in length: 2 and 3")]
fn unequal_lengths_panic() {
    let _ = dot(&[1.0; 2], &[1.0; 3]);
}
