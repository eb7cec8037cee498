//! Cuts an IntGrid off at the edge of its level, as the editor does.
//!
//! A level need not be a whole number of cells. Left whole, its last column and
//! its last row would be walls inside the next level. Their cells get codes of
//! their own, with a flag for each axis.

use crate::error::{Error, Result};

const IS_CUT: [u32; 2] = [1 << 31, 1 << 30];
const FLAGS: u32 = IS_CUT[0] | IS_CUT[1];

pub(super) struct Overhang {
    columns: usize,
    cell_size: f64,
    /// What is left of the last cell along each axis, if it is cut.
    rest: [Option<f64>; 2],
}

impl Overhang {
    /// `room` is from the grid's corner to the far corner of the level.
    pub fn new(size: [u32; 2], cell_size: f64, room: [f64; 2]) -> Self {
        let rest = [0, 1].map(|i| {
            let rest = room[i] - (f64::from(size[i]) - 1.0) * cell_size;
            (rest > 0.0 && rest < cell_size).then_some(rest)
        });
        Self {
            columns: size[0] as usize,
            cell_size,
            rest,
        }
    }

    /// Turns the grid's values into codes.
    pub fn mark(&self, values: &mut [u32]) -> Result<()> {
        let last_row_start = values.len().saturating_sub(self.columns);
        for (index, value) in values.iter_mut().enumerate() {
            if *value & FLAGS != 0 {
                return Err(Error::new(format!(
                    "the IntGrid value {value} is out of range"
                )));
            } else if *value == 0 {
                continue;
            }
            if self.rest[0].is_some() && (index + 1) % self.columns == 0 {
                *value |= IS_CUT[0];
            }
            if self.rest[1].is_some() && index >= last_row_start {
                *value |= IS_CUT[1];
            }
        }
        Ok(())
    }

    pub fn value_and_size(&self, code: u32) -> (u32, [f64; 2]) {
        let size = [0, 1].map(|i| match self.rest[i] {
            Some(rest) if code & IS_CUT[i] != 0 => rest,
            _ => self.cell_size,
        });
        (code & !FLAGS, size)
    }
}
