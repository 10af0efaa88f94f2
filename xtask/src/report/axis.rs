//! A logarithmic axis, on which twice as fast and twice as slow look alike.

/// More labels than this collide on a phone.
const MAX_TICKS: usize = 5;

/// The share of the axis that stays empty at each end.
const MARGIN: f64 = 0.07;

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    low: f64,
    high: f64,
}

impl Axis {
    /// The shortest axis that holds all `values`, which are positive, and spans a tenth or more.
    pub(crate) fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
        let (low, high) = values.into_iter().fold((f64::MAX, f64::MIN_POSITIVE), widen);
        let stretch = (1.1 * low / high).sqrt().max(1.0);
        Self { low: low / stretch, high: high * stretch }
    }

    /// From 0 to 100.
    pub(crate) fn percent(self, value: f64) -> f64 {
        let share = (value.ln() - self.low.ln()) / (self.high.ln() - self.low.ln());
        100.0 * (MARGIN + share * (1.0 - 2.0 * MARGIN))
    }

    /// As an SVG length, so that a chart takes any width and its text keeps its size.
    pub(crate) fn at(self, value: f64) -> String {
        format!("{:.2}%", self.percent(value))
    }

    /// The finest series of round numbers that is not too many.
    pub(crate) fn ticks(self) -> Vec<f64> {
        let is_shown = |tick: &f64| (4.0..=96.0).contains(&self.percent(*tick));
        let decade = self.low.log10().floor().clamp(-30.0, 30.0) as i32;
        let even = [0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0]
            .into_iter()
            .filter(|_| self.high / self.low < 4.0)
            .map(|step| {
                Vec::from_iter((1..2500).map(|count| f64::from(count) * step * 10_f64.powi(decade)))
            });
        let by_decade = |digits: &[f64], stride: i32| {
            let powers = (-36..=36).filter(|power| power % stride == 0);
            Vec::from_iter(
                powers.flat_map(|power| digits.iter().map(move |it| it * 10_f64.powi(power))),
            )
        };
        let coarse =
            [(&[1.0, 2.0, 5.0][..], 1), (&[1.0, 3.0], 1), (&[1.0], 1), (&[1.0], 2), (&[1.0], 3)];
        let series =
            even.chain(coarse.into_iter().map(|(digits, stride)| by_decade(digits, stride)));
        let mut shown = series.map(|ticks| Vec::from_iter(ticks.into_iter().filter(is_shown)));
        shown.find(|ticks| ticks.len() <= MAX_TICKS).unwrap_or_default()
    }
}

/// A tick's value, without the noise in its last digits.
pub(crate) fn round(tick: f64) -> f64 {
    format!("{tick:.3e}").parse().unwrap_or(tick)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_few() {
        let ticks =
            |values: [f64; 2]| Vec::from_iter(Axis::around(values).ticks().into_iter().map(round));
        assert_eq!(ticks([1.0, 1.0]), [0.96, 0.98, 1.0, 1.02, 1.04]);
        assert_eq!(ticks([0.45, 4.0]), [0.5, 1.0, 2.0]);
        assert_eq!(ticks([0.001, 1.0]), [0.001, 0.01, 0.1, 1.0]);
    }
}
