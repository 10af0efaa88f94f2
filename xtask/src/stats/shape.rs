//! Signs that one number does not describe the samples.

use super::median;

/// BenchmarkDotNet's threshold: a second peak at least 40% as high as the first.
const M_VALUE_LIMIT: f64 = 2.8;

/// Peaks closer than about twice this fraction count as one.
const MIN_BANDWIDTH: f64 = 0.05;
const DENSITY_POINTS: u32 = 256;

/// Drift must be this large, and this many standard deviations from chance.
const MIN_DRIFT: f64 = 1.05;
const MIN_DRIFT_Z: f64 = 2.8;

/// Whether the m-value shows more than one mode. One peak gives 2, and two equal ones 4.
///
/// It is taken from a smoothed density: a histogram of 20 samples is mostly an accident of its edges.
pub(crate) fn has_several_modes(samples: &[f64]) -> bool {
    let mut logs = Vec::from_iter(samples.iter().map(|sample| sample.ln()));
    logs.sort_by(f64::total_cmp);
    let quartile_range = logs[logs.len() * 3 / 4] - logs[logs.len() / 4];
    let bandwidth = (quartile_range / 4.0).max(MIN_BANDWIDTH);
    let (start, end) = (logs[0] - 4.0 * bandwidth, logs[logs.len() - 1] + 4.0 * bandwidth);
    let density = Vec::from_iter((0..=DENSITY_POINTS).map(|point| {
        let at = start + (end - start) * f64::from(point) / f64::from(DENSITY_POINTS);
        logs.iter().map(|log| (-0.5 * ((log - at) / bandwidth).powi(2)).exp()).sum::<f64>()
    }));
    let ups_and_downs: f64 = density.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
    let m_value = ups_and_downs / density.iter().copied().fold(0.0, f64::max);
    m_value >= M_VALUE_LIMIT
}

/// Whether the early and late rounds differ, by a Mann-Whitney test and by enough to matter.
pub(crate) fn drifts(samples: &[f64]) -> bool {
    let half = samples.len() / 2;
    let (early, late) = (&samples[..half], &samples[samples.len() - half..]);
    let pairs = early.iter().flat_map(|early| late.iter().map(move |late| late.total_cmp(early)));
    let rises_less_falls: f64 = pairs.map(|order| f64::from(order as i8)).sum();
    let half = half as f64;
    let z = rises_less_falls / (half * half * (2.0 * half + 1.0) / 3.0).sqrt();
    let change = median(late) / median(early);
    z.abs() >= MIN_DRIFT_Z && change.max(1.0 / change) >= MIN_DRIFT
}
