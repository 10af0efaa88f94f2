//! Ratios as an SVG file, in the colours of the reader's light or dark scheme.

use maud::{PreEscaped, html};

use crate::report::axis::{self, Axis};
use crate::report::units;
use crate::results::Verdict;
use crate::stats::Ratio;

const WIDTH: usize = 800;
const LABELS: usize = 390;
const VALUES: usize = 50;
const LINE: usize = 24;

const STYLE: &str = "svg{font:13px system-ui,sans-serif;color:#1c2128;fill:currentColor}\
    .paper{fill:#fff}.faster{color:#16753a}.slower{color:#c42b2b}.unclear{color:#8f6200}\
    g{fill:currentColor}line{stroke:currentColor}\
    @media(prefers-color-scheme:dark){svg{color:#e3e8ee}.paper{fill:#12161c}\
    .faster{color:#54c77a}.slower{color:#ff8078}.unclear{color:#e0b34c}}";

pub(super) struct Bar {
    pub(super) label: String,
    pub(super) ratio: Ratio,
    pub(super) verdict: Verdict,
}

pub(super) fn render(bars: &[Bar]) -> String {
    let axis =
        Axis::around(bars.iter().flat_map(|bar| [bar.ratio.low, bar.ratio.high]).chain([1.0]));
    let x = |value| {
        format!(
            "{:.1}",
            LABELS as f64 + axis.percent(value) / 100.0 * (WIDTH - LABELS - VALUES) as f64
        )
    };
    let (top, height) = (LINE + 6, LINE * (bars.len() + 2));
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (WIDTH) " " (height) } width=(WIDTH) height=(height) {
            style { (PreEscaped(STYLE)) }
            rect.paper width="100%" height="100%" rx="6" {}
            text x=(LABELS - 10) y=(LINE - 2) text-anchor="end" opacity=".7" { "Time over the baseline's: lower is faster" }
            @for tick in axis.ticks() {
                text x=(x(tick)) y=(LINE - 2) text-anchor="middle" opacity=".7" { (axis::round(tick)) }
                line x1=(x(tick)) x2=(x(tick)) y1=(top) y2=(height - 12) opacity=".15" {}
            }
            line x1=(x(1.0)) x2=(x(1.0)) y1=(top) y2=(height - 12) opacity=".6" {}
            @for (y, Bar { label, ratio, verdict }) in (top + LINE / 2..).step_by(LINE).zip(bars) {
                text x=(LABELS - 10) y=(y + 4) text-anchor="end" { (label) }
                g class=(verdict) {
                    line x1=(x(1.0)) x2=(x(ratio.estimate)) y1=(y) y2=(y) stroke-width="12" opacity=".3" {}
                    line x1=(x(ratio.low)) x2=(x(ratio.high)) y1=(y) y2=(y) stroke-width="2" {}
                    circle cx=(x(ratio.estimate)) cy=(y) r="3" {}
                    text x=(WIDTH - 10) y=(y + 4) text-anchor="end" { (units::ratio(ratio.estimate)) }
                }
            }
        }
    };
    svg.into_string() + "\n"
}
