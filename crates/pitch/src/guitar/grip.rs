//! Where the fingers go.

use super::hand::FINGERS;
use super::{Tuning, Voicing};

/// A place that a finger presses. The fingers take these in order, starting with the index.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Stop {
    fret: u8,
    string: usize,
}

/// How a player would hold a voicing.
pub(super) struct Grip {
    /// A barre of the index is one stop, at its first string.
    stops: [Stop; Tuning::MAX_STRINGS],
    count: usize,
    barre: Option<Stop>,
}

impl Grip {
    pub(super) fn of(voicing: Voicing) -> Self {
        let mut grip = Self { stops: Default::default(), count: 0, barre: index_barre(voicing) };
        for stop in stops(voicing) {
            if !grip.barre.is_some_and(|barre| stop.fret == barre.fret && stop > barre) {
                grip.stops[grip.count] = stop;
                grip.count += 1;
            }
        }
        grip.stops[..grip.count].sort_unstable();
        grip
    }

    pub(super) fn fingers(&self) -> usize {
        self.count.min(FINGERS)
    }

    pub(super) fn has_index_barre(&self) -> bool {
        self.barre.is_some()
    }

    /// The index's, and another finger's if the stops still outnumber the fingers.
    pub(super) fn barres(&self) -> usize {
        usize::from(self.has_index_barre()) + usize::from(self.count > FINGERS)
    }

    /// The stops on strings before the index's barre.
    pub(super) fn stops_past_barre(&self) -> usize {
        let is_past = |stop: &&Stop| self.barre.is_some_and(|barre| stop.string < barre.string);
        self.stops[..self.count].iter().filter(is_past).count()
    }

    /// The frets skipped between neighbouring fingers. An idle finger fills one such gap.
    pub(super) fn skipped_frets(&self) -> usize {
        let gap = |pair: &[Stop]| usize::from(pair[1].fret - pair[0].fret).saturating_sub(1);
        let gaps: usize = self.stops[..self.count].windows(2).map(gap).sum();
        gaps.saturating_sub(FINGERS - self.fingers())
    }
}

fn stops(voicing: Voicing) -> impl Iterator<Item = Stop> + Clone {
    let stop = |(string, fret): (usize, Option<u8>)| Some(Stop { fret: fret?, string });
    voicing.frets.into_iter().enumerate().filter_map(stop).filter(|stop| stop.fret > 0)
}

/// Where the index starts to lie across the lowest fret, if it does.
fn index_barre(voicing: Voicing) -> Option<Stop> {
    let (frets, first) = (voicing.frets(), stops(voicing).min()?);
    let at_fret = stops(voicing).filter(|stop| stop.fret == first.fret);
    let last = at_fret.clone().last()?.string;
    // It would stop an open string, and sound a muted one.
    let fits =
        |from: usize| !frets[from..].contains(&Some(0)) && !frets[from..last].contains(&None);
    let barre = at_fret.take_while(|stop| stop.string < last).find(|stop| fits(stop.string))?;
    // With fingers to spare, a player only barres out to the edge of the neck.
    let is_needed = stops(voicing).count() > FINGERS;
    (is_needed || barre == first && frets.last()?.is_some()).then_some(barre)
}
