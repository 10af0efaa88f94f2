//! A minimal perfect hash, by hashing and displacing (Pagh, 1999).
//!
//! The low half of a hash picks a small bucket. The high half is a point on a circle that is cut
//! into one arc for each slot. Each bucket has a *turn*, which rotates its points onto free arcs.
//! Large buckets go first, while the circle is empty, and lone keys then take the arcs that are
//! left. A lookup reads one turn and one slot, and no slot is spare.

use super::Placement;
use crate::hash::{FIRST_SEED, SEEDS};

/// Buckets are a power of two in number, so they hold between half this and this. Fuller ones would
/// leave too few lone keys to fill the last slots.
const MAX_KEYS_PER_BUCKET: usize = 2;

/// Building gives up after this many turns for each key, which keeps it linear. It needs under 10.
const TURNS_PER_KEY: usize = 128;

/// Hashes that crowd one bucket beyond this are too poor to be worth the search.
const MAX_BUCKET: usize = 32;

/// The golden ratio of a circle, whose multiples spread most evenly round it.
const STEP: u32 = 0x9E37_79B9;

#[derive(Clone, Default)]
pub(crate) struct Perfect<F: Filter = ()> {
    buckets: Box<[Bucket<F>]>,
}

#[derive(Clone, Copy, Default)]
struct Bucket<F> {
    turn: u32,
    filter: F,
}

/// What a bucket remembers of its points. `()` remembers nothing.
pub(crate) trait Filter: Copy + Default {
    fn add(&mut self, point: u32);
    fn may_hold(self, point: u32) -> bool;
}

impl Filter for () {
    fn add(&mut self, _: u32) {}

    #[inline(always)]
    fn may_hold(self, _: u32) -> bool {
        true
    }
}

/// One bit of 32 for each point. About 19 misses in 20 end here without reading a slot, so a
/// mispredicted branch is put right sooner. Integer keys are too quick to compare to repay that.
#[derive(Clone, Copy, Default)]
pub(crate) struct LowBits(u32);

impl Filter for LowBits {
    fn add(&mut self, point: u32) {
        self.0 |= 1u32.wrapping_shl(point);
    }

    #[inline(always)]
    fn may_hold(self, point: u32) -> bool {
        self.0 & 1u32.wrapping_shl(point) != 0
    }
}

impl<F: Filter> Perfect<F> {
    /// Tries seeds until one suits, and gives it too. `hashes` hashes every key with a seed.
    pub(crate) fn search<H: AsRef<[u64]>>(
        mut hashes: impl FnMut(u64) -> H,
    ) -> Option<(u64, Placement<Self>)> {
        SEEDS.into_iter().find_map(|seed| {
            let hashes = hashes(seed);
            let fewest = hashes.as_ref().len().div_ceil(MAX_KEYS_PER_BUCKET).next_power_of_two();
            // Regular keys can fill the buckets so evenly that none is alone.
            let bucket_count = if seed == FIRST_SEED { fewest } else { 2 * fewest };
            Some((seed, Self::place(hashes.as_ref(), bucket_count)?))
        })
    }

    /// Fails if two hashes are equal, or no turns are found in time.
    fn place(hashes: &[u64], bucket_count: usize) -> Option<Placement<Self>> {
        let mut buckets: Box<[Bucket<F>]> = vec![Bucket::default(); bucket_count].into();
        let (points, starts) = group(hashes, buckets.len());
        let points_in = |index: usize| &points[starts[index] as usize..starts[index + 1] as usize];
        let mut by_size = [const { Vec::new() }; MAX_BUCKET + 1];
        for (index, bucket) in buckets.iter_mut().enumerate() {
            by_size.get_mut(points_in(index).len())?.push(index);
            points_in(index).iter().for_each(|&point| bucket.filter.add(point));
        }

        let slot_count = hashes.len();
        let mut taken = vec![false; slot_count];
        let budget = slot_count.saturating_mul(TURNS_PER_KEY).saturating_add(1 << 12);
        let mut candidates = (0..budget).map(|count| STEP.wrapping_mul(count as u32));
        for &index in by_size[2..].iter().rev().flatten() {
            let points = points_in(index);
            if (1..points.len()).any(|at| points[..at].contains(&points[at])) {
                return None;
            }
            buckets[index].turn = candidates.find(|&turn| claim(&mut taken, points, turn))?;
        }
        let free_slots = (0..slot_count).filter(|&slot| !taken[slot]);
        for (&index, slot) in by_size[1].iter().zip(free_slots) {
            buckets[index].turn = start_of_arc(slot, slot_count).wrapping_sub(points_in(index)[0]);
        }

        let layout = Self { buckets };
        let slot_of = |&hash| Some(layout.slot(hash, slot_count)? as u32);
        let slots = hashes.iter().map(slot_of).collect::<Option<_>>()?;
        Some(Placement { layout, slots: Some(slots) })
    }

    /// `None` if the filter rules the hash out, or from the default value, which has no buckets.
    #[inline(always)]
    pub(crate) fn slot(&self, hash: u64, slot_count: usize) -> Option<usize> {
        let Bucket { turn, filter } = *self.buckets.get(bucket_of(hash, self.buckets.len()))?;
        let point = point_of(hash);
        filter.may_hold(point).then(|| arc_of(point.wrapping_add(turn), slot_count))
    }
}

#[inline(always)]
fn bucket_of(hash: u64, buckets: usize) -> usize {
    hash as usize & buckets.wrapping_sub(1)
}

#[inline(always)]
fn point_of(hash: u64) -> u32 {
    (hash >> 32) as u32
}

#[inline(always)]
fn arc_of(point: u32, slot_count: usize) -> usize {
    ((u64::from(point) * slot_count as u64) >> 32) as usize
}

fn start_of_arc(slot: usize, slot_count: usize) -> u32 {
    ((slot as u64) << 32).div_ceil(slot_count as u64) as u32
}

/// The hashes' points in the order of their buckets, and where each bucket starts.
fn group(hashes: &[u64], buckets: usize) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0; buckets + 1];
    for &hash in hashes {
        starts[bucket_of(hash, buckets)] += 1;
    }
    for index in 1..=buckets {
        starts[index] += starts[index - 1];
    }
    let mut points = vec![0; hashes.len()];
    for &hash in hashes {
        let start: &mut u32 = &mut starts[bucket_of(hash, buckets)];
        *start -= 1;
        points[*start as usize] = point_of(hash);
    }
    (points, starts)
}

/// Takes the slots that `turn` gives, if all are free and different.
#[inline]
fn claim(taken: &mut [bool], points: &[u32], turn: u32) -> bool {
    let slot_count = taken.len();
    let slots = || points.iter().map(move |point| arc_of(point.wrapping_add(turn), slot_count));
    // Most turns fail, so look without branching before writing anything.
    if slots().fold(false, |clash, slot| clash | taken[slot]) {
        return false;
    }
    let claimed = slots().take_while(|&slot| !std::mem::replace(&mut taken[slot], true)).count();
    if claimed < points.len() {
        slots().take(claimed).for_each(|slot| taken[slot] = false);
    }
    claimed == points.len()
}
