//! Allen Forte's numbering of the set classes, from *The Structure of Atonal Music* (1973).

use super::PitchClassSet;
use super::forms::SYMMETRIES;

/// A member of each class of up to six notes, by size and then in the order of their numbers. A larger
/// class has the number of its complement.
#[rustfmt::skip]
const LIST: [&[&str]; 7] = [
    &[""],
    &["0"],
    &["01", "02", "03", "04", "05", "06"],
    &["012", "013", "014", "015", "016", "024", "025", "026", "027", "036", "037", "048"],
    &[
        "0123", "0124", "0134", "0125", "0126", "0127", "0145", "0156", "0167", "0235",
        "0135", "0236", "0136", "0237", "0146", "0157", "0347", "0147", "0148", "0158",
        "0246", "0247", "0257", "0248", "0268", "0358", "0258", "0369", "0137",
    ],
    &[
        "01234", "01235", "01245", "01236", "01237", "01256", "01267", "02346", "01246", "01346",
        "02347", "01356", "01248", "01257", "01268", "01347", "01348", "01457", "01367", "01378",
        "01458", "01478", "02357", "01357", "02358", "02458", "01358", "02368", "01368", "01468",
        "01369", "01469", "02468", "02469", "02479", "01247", "03458", "01258",
    ],
    &[
        "012345", "012346", "012356", "012456", "012367", "012567", "012678", "023457", "012357", "013457",
        "012457", "012467", "013467", "013458", "012458", "014568", "012478", "012578", "013478", "014589",
        "023468", "012468", "023568", "013468", "013568", "013578", "013469", "013569", "013689", "013679",
        "013589", "024579", "023579", "013579", "02468T", "012347", "012348", "012378", "023458", "012358",
        "012368", "012369", "012568", "012569", "023469", "012469", "012479", "012579", "013479", "014679",
    ],
];

pub(super) const CLASS_COUNT: usize = 224;

/// The index of the first class of each size, and then the number of classes.
pub(super) const FIRST_OF_SIZE: [u8; 14] = {
    let (mut firsts, mut size) = ([0; 14], 0);
    while size <= 12 {
        firsts[size + 1] =
            firsts[size] + LIST[if size <= 6 { size } else { 12 - size }].len() as u8;
        size += 1;
    }
    firsts
};

/// A member of each class, by index.
pub(super) static MEMBERS: [PitchClassSet; CLASS_COUNT] = {
    let (mut members, mut index, mut size) = ([PitchClassSet::EMPTY; CLASS_COUNT], 0, 0);
    while index < CLASS_COUNT {
        size += (index == FIRST_OF_SIZE[size + 1] as usize) as usize;
        let place = index - FIRST_OF_SIZE[size] as usize;
        members[index] = if size <= 6 {
            set_of(LIST[size][place])
        } else {
            set_of(LIST[12 - size][place]).complement()
        };
        index += 1;
    }
    members
};

/// The index of each set's class.
pub(super) static CLASSES: [u8; 4096] = {
    let (mut classes, mut index) = ([0; 4096], 0);
    while index < CLASS_COUNT {
        let mut symmetry = 0;
        while symmetry < SYMMETRIES {
            classes[MEMBERS[index].under(symmetry).index()] = index as u8;
            symmetry += 1;
        }
        index += 1;
    }
    classes
};

/// The index of the other class with each one's size and interval vector, or else its own.
pub(super) static PARTNERS: [u8; CLASS_COUNT] = {
    let (mut partners, mut fingerprints, mut index) = ([0; CLASS_COUNT], [0; CLASS_COUNT], 0);
    while index < CLASS_COUNT {
        let ([a, b, c, d, e, f], size) = (MEMBERS[index].interval_vector(), MEMBERS[index].len());
        fingerprints[index] = u64::from_le_bytes([a, b, c, d, e, f, size as u8, 0]);
        let mut first_alike = FIRST_OF_SIZE[size] as usize;
        while fingerprints[first_alike] != fingerprints[index] {
            first_alike += 1;
        }
        (partners[index], partners[first_alike]) = (first_alike as u8, index as u8);
        index += 1;
    }
    partners
};

const fn set_of(digits: &str) -> PitchClassSet {
    let (mut bits, mut digits) = (0, digits.as_bytes());
    while let [digit, rest @ ..] = digits {
        bits |= 1 << if *digit == b'T' { 10 } else { *digit - b'0' };
        digits = rest;
    }
    PitchClassSet(bits)
}
