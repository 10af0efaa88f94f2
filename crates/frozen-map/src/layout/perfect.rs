//! A perfect hash after PTHash (Pibiri and Trani, 2021).
//!
//! Hashes fall into small buckets. Each bucket gets a *pilot*, a number that scatters its keys onto
//! free slots. Large buckets go first, while the table is empty. A lookup reads one pilot and one slot.

use super::Placement;

/// Buckets are a power of two in number, so they hold between half this and this.
const MAX_KEYS_PER_BUCKET: usize = 4;

/// One slot is spare for this many keys. Fewer would make the last buckets slow to place.
const KEYS_PER_SPARE_SLOT: usize = 8;

/// Building gives up after this many pilots for each key, which keeps it linear. It needs under 20.
const PILOTS_PER_KEY: usize = 128;

/// Hashes that crowd one bucket beyond this are too poor to be worth the search.
const MAX_BUCKET: usize = 32;

#[derive(Clone, Default)]
pub(crate) struct Perfect {
    pilots: Box<[u16]>,
}

impl Perfect {
    /// Fails if two hashes are equal, or no pilots turn up in time.
    pub(crate) fn place(hashes: &[u64]) -> Option<Placement<Self>> {
        let slot_count = hashes.len() + hashes.len() / KEYS_PER_SPARE_SLOT + 2;
        let mut pilots: Box<[u16]> =
            vec![0; hashes.len().div_ceil(MAX_KEYS_PER_BUCKET).next_power_of_two()].into();
        let (grouped, starts) = group(hashes, pilots.len());
        let bucket = |index: usize| &grouped[starts[index] as usize..starts[index + 1] as usize];
        let mut by_size = [const { Vec::new() }; MAX_BUCKET + 1];
        for index in 0..pilots.len() {
            by_size.get_mut(bucket(index).len())?.push(index);
        }

        let mut taken = vec![false; slot_count];
        let mut budget = hashes.len().saturating_mul(PILOTS_PER_KEY).saturating_add(1 << 12);
        for &index in by_size[1..].iter().rev().flatten() {
            let hashes = bucket(index);
            if (1..hashes.len()).any(|at| hashes[..at].contains(&hashes[at])) {
                return None;
            }
            pilots[index] =
                (0..=u16::MAX).take(budget).find(|&pilot| claim(&mut taken, hashes, pilot))?;
            budget -= usize::from(pilots[index]);
        }
        let layout = Self { pilots };
        let slots = hashes
            .iter()
            .map(|&hash| Some(layout.slot(hash, slot_count)? as u32))
            .collect::<Option<_>>()?;
        Some(Placement { layout, slot_count, slots })
    }

    /// `None` only from the default value, which has no pilots.
    #[inline(always)]
    pub(crate) fn slot(&self, hash: u64, slot_count: usize) -> Option<usize> {
        let pilot = *self.pilots.get(bucket_of(hash, self.pilots.len()))?;
        Some(scatter(hash, pilot, slot_count))
    }
}

#[inline(always)]
fn bucket_of(hash: u64, buckets: usize) -> usize {
    hash as usize & buckets.wrapping_sub(1)
}

/// The pilot stirs the hash's high bits, which then scale onto the slots.
#[inline(always)]
fn scatter(hash: u64, pilot: u16, slot_count: usize) -> usize {
    ((u128::from(hash.wrapping_mul(pilot.into())) * slot_count as u128) >> 64) as usize
}

/// The hashes in the order of their buckets, and where each bucket starts.
fn group(hashes: &[u64], buckets: usize) -> (Vec<u64>, Vec<u32>) {
    let mut starts = vec![0; buckets + 1];
    for &hash in hashes {
        starts[bucket_of(hash, buckets)] += 1;
    }
    for index in 1..=buckets {
        starts[index] += starts[index - 1];
    }
    let mut grouped = vec![0; hashes.len()];
    for &hash in hashes {
        let start: &mut u32 = &mut starts[bucket_of(hash, buckets)];
        *start -= 1;
        grouped[*start as usize] = hash;
    }
    (grouped, starts)
}

/// Takes the slots that `pilot` gives, if all are free and different.
#[inline]
fn claim(taken: &mut [bool], hashes: &[u64], pilot: u16) -> bool {
    let slot_count = taken.len();
    let slots = || hashes.iter().map(move |&hash| scatter(hash, pilot, slot_count));
    // Most pilots fail, so look without branching before writing anything.
    if slots().fold(false, |clash, slot| clash | taken[slot]) {
        return false;
    }
    let claimed = slots().take_while(|&slot| !std::mem::replace(&mut taken[slot], true)).count();
    if claimed < hashes.len() {
        slots().take(claimed).for_each(|slot| taken[slot] = false);
    }
    claimed == hashes.len()
}
