//! The lists of a world's latest moves. A move cannot be made again for a larger
//! buffer, so they are kept to be read afterwards.

use std::collections::VecDeque;

use hairline::{BodyId, Crush, Moved};

/// A world keeps this many reports, or one for each body if that is more. So a
/// frame can make all its moves before it reads any.
const MIN_KEPT: usize = 1024;

/// The lists of a move, a push, a step or a separation. Those that it does not
/// have are empty.
#[derive(Default)]
pub struct Report {
    pub moved: Moved,
    pub shoved: Vec<BodyId>,
    pub crush_causes: Vec<Crush>,
    pub stuck: Vec<[BodyId; 2]>,
}

impl From<Moved> for Report {
    fn from(moved: Moved) -> Self {
        Self {
            moved,
            ..Self::default()
        }
    }
}

/// Reports, by their serial numbers.
#[derive(Default)]
pub struct Reports {
    kept: VecDeque<Report>,
    /// The number of the first of those.
    first_serial: u64,
}

impl Reports {
    /// Comes before each call's reports, so that a batch of any size stays whole.
    pub fn drop_oldest(&mut self, bodies: usize) {
        while self.kept.len() >= bodies.max(MIN_KEPT) {
            self.kept.pop_front();
            self.first_serial += 1;
        }
    }

    pub fn next_serial(&self) -> u64 {
        self.first_serial + self.kept.len() as u64
    }

    pub fn push(&mut self, report: Report) {
        self.kept.push_back(report);
    }

    pub fn get(&self, serial: u64) -> Option<&Report> {
        let place = serial.checked_sub(self.first_serial)?;
        self.kept.get(place.try_into().ok()?)
    }
}
