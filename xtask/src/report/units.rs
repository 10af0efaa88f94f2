//! Numbers as people read them.

/// A time to three significant digits, in the unit that suits it.
pub(super) fn time(ns: f64) -> String {
    time_in_unit_of(ns, ns)
}

/// A time in the unit that suits `reference_ns`, so that related times share one.
pub(super) fn time_in_unit_of(ns: f64, reference_ns: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let (scale, unit) =
        units.into_iter().find(|&(scale, _)| reference_ns >= scale).unwrap_or((1.0, "ns"));
    format!("{:.*} {unit}", decimals(reference_ns / scale, 3), ns / scale)
}

/// A ratio to two decimals, or two significant digits if that shows more.
pub(super) fn ratio(ratio: f64) -> String {
    format!("{ratio:.*}", decimals(ratio, 2).max(2))
}

fn decimals(value: f64, significant: i32) -> usize {
    if value > 0.0 {
        (significant - 1 - value.log10().floor() as i32).clamp(0, 6) as usize
    } else {
        0
    }
}
