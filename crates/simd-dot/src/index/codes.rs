//! The 8-bit copy of a matrix, and how it is built.

use std::mem;

use bytemuck::cast_slice_mut;

use super::centre::Centre;
use super::rounding::{Short, round, step_for};
use crate::Matrix;
use crate::geometry::is_safe;
use crate::order::sums;
use crate::simd::{Backend, InstructionSet, Task};
use crate::terms::AngleToKnown;

/// Rows are stored and screened in *blocks* of this many, one for each bit of a `u64`.
pub(super) const BLOCK_ROWS: usize = 64;

/// The sum of the products of two vectors' codes then fits an `i32`.
const MAX_DIMENSION: usize = 1 << 16;

/// Each one costs a multiplication of floats for every query and row.
const MAX_OUTLIERS: usize = 16;

const MAX_PERCENT_OF_MATRIX: u64 = 30;

/// One value for each row of a block.
pub(super) type PerRow<T> = [T; BLOCK_ROWS];

/// The codes of the same four dimensions in each row of a block, with 128 added to make them `u8`s.
///
/// In this order each row's sum grows in one lane of a register, and no lanes need adding together.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Slab(pub(super) PerRow<u32>);

/// What the bound needs to know of each row, after the mean is subtracted from it.
#[derive(Clone)]
pub(super) struct Measures {
    pub(super) steps: PerRow<Short>,
    /// NaN for a row that the bound cannot cover.
    pub(super) radii: PerRow<Short>,
    /// The dot product with the mean.
    pub(super) along_mean: PerRow<f32>,
    pub(super) squares: PerRow<f32>,
}

#[derive(Clone, Copy)]
pub(super) struct Block<'a> {
    pub(super) slabs: &'a [Slab],
    pub(super) measures: &'a Measures,
    /// The values in each outlier dimension, whose codes are zero.
    pub(super) outliers: &'a [PerRow<f32>],
}

#[derive(Clone)]
pub(super) struct Codes {
    pub(super) centre: Centre,
    slabs: Vec<Slab>,
    measures: Vec<Measures>,
    outliers: Vec<PerRow<f32>>,
}

impl Codes {
    /// `None` if the codes would not be small beside the rows, or could not be summed exactly, or if
    /// this processor would multiply them no faster than floats.
    pub(super) fn new(backend: Backend, matrix: Matrix<f32>) -> Option<Self> {
        let (blocks, dimension) = (matrix.len().div_ceil(BLOCK_ROWS), matrix.dimension());
        if dimension > MAX_DIMENSION || matches!(backend, Backend::Portable) {
            return None;
        }
        let matrix_bytes = (matrix.len() * dimension * size_of::<f32>()) as u64;
        let allowed = (matrix_bytes * MAX_PERCENT_OF_MATRIX).checked_sub(1)? / 100;
        let block_bytes = dimension.div_ceil(4) * size_of::<Slab>() + size_of::<Measures>();
        let needed = blocks * block_bytes + dimension * size_of::<f32>();
        let outlier_bytes = blocks * size_of::<PerRow<f32>>() + size_of::<usize>();
        let max_outliers = (allowed as usize).checked_sub(needed)? / outlier_bytes;
        let centre = Centre::of(backend, matrix, max_outliers.min(MAX_OUTLIERS));
        Some(Self::around(centre, backend, matrix))
    }

    pub(super) fn around(centre: Centre, backend: Backend, matrix: Matrix<f32>) -> Self {
        let blocks = matrix.len().div_ceil(BLOCK_ROWS);
        let mut codes = Self {
            slabs: Vec::with_capacity(blocks * matrix.dimension().div_ceil(4)),
            measures: Vec::with_capacity(blocks),
            outliers: vec![[0.0; BLOCK_ROWS]; blocks * centre.outliers.len()],
            centre,
        };
        backend.run(Fill { codes: &mut codes, backend, matrix });
        codes
    }

    #[inline(always)]
    pub(super) fn block(&self, number: usize) -> Block<'_> {
        let (slabs, outliers) = (self.centre.mean.len().div_ceil(4), self.centre.outliers.len());
        Block {
            slabs: &self.slabs[number * slabs..][..slabs],
            measures: &self.measures[number],
            outliers: &self.outliers[number * outliers..][..outliers],
        }
    }
}

struct Fill<'a> {
    codes: &'a mut Codes,
    backend: Backend,
    matrix: Matrix<'a, f32>,
}

impl Task for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: InstructionSet>(self, simd: S) {
        let Self { codes: Codes { centre, slabs, measures, outliers }, backend, matrix } = self;
        let words = matrix.dimension().div_ceil(4);
        let mut codes = vec![0u32; words];
        let mut rest = vec![0.0; matrix.dimension()];
        for (number, rows) in matrix.all().parts(BLOCK_ROWS).enumerate() {
            let outliers = &mut outliers[number * centre.outliers.len()..];
            let mut block = Measures {
                steps: [Short::default(); BLOCK_ROWS],
                radii: [Short::NAN; BLOCK_ROWS],
                along_mean: [0.0; BLOCK_ROWS],
                squares: [0.0; BLOCK_ROWS],
            };
            slabs.resize((number + 1) * words, Slab([0; BLOCK_ROWS]));
            for at in 0..rows.len() {
                simd.prefetch_all(matrix.row(rows.index(at) + 1).unwrap_or_default());
                centre.subtract(matrix.at(rows.index(at)), 1.0, &mut rest);
                let [along_mean, squares] = sums(backend, AngleToKnown, &centre.mean, &rest);
                if !is_safe(squares) {
                    continue;
                }
                (block.along_mean[at], block.squares[at]) = (along_mean, squares);
                for (values, &dimension) in outliers.iter_mut().zip(&centre.outliers) {
                    values[at] = mem::take(&mut rest[dimension]);
                }
                block.steps[at] = step_for(largest_magnitude(&rest));
                let radius = round(backend, &mut rest, block.steps[at], cast_slice_mut(&mut codes));
                block.radii[at] = Short::at_least(radius);
                for (Slab(slab), codes) in slabs[number * words..].iter_mut().zip(&codes) {
                    slab[at % BLOCK_ROWS] = codes ^ 0x8080_8080;
                }
            }
            measures.push(block);
        }
    }
}

/// The values must be finite. Their bits are compared, since only that is vectorised.
#[inline(always)]
fn largest_magnitude(values: &[f32]) -> f32 {
    f32::from_bits(values.iter().fold(0, |largest, value| largest.max(value.abs().to_bits())))
}
