//! The settings of moves.

use hairline::Response;

use crate::filter::{BodyFilter, SpatialQueryFilter};

/// How to make a move. The default is a plain slide.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveOptions {
    pub(crate) filter: SpatialQueryFilter,
    response: Response,
    corner_correction: f32,
}

impl MoveOptions {
    /// The options of a plain slide.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets only the entities that pass a filter stop the move. The mover's own
    /// layers still apply.
    #[must_use]
    pub fn with_filter(mut self, filter: SpatialQueryFilter) -> Self {
        self.filter = filter;
        self
    }

    /// Sets what happens at a wall.
    #[must_use]
    pub fn with_response(mut self, response: Response) -> Self {
        self.response = response;
        self
    }

    /// Lets the entity slip up to this far sideways, round a corner that it only
    /// just clips.
    #[must_use]
    pub fn with_corner_correction(mut self, distance: f32) -> Self {
        self.corner_correction = distance;
        self
    }

    pub(crate) fn view<'a>(&self, filter: &'a BodyFilter) -> hairline::MoveOptions<'a> {
        hairline::MoveOptions::new()
            .with_filter(filter.view())
            .with_response(self.response)
            .with_corner_correction(self.corner_correction)
    }
}

/// How to part colliders. The default goes on until all are apart.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeparateOptions {
    pub(crate) filter: SpatialQueryFilter,
    rounds: Option<u32>,
}

impl SeparateOptions {
    /// The options of a plain separation.
    pub fn new() -> Self {
        Self::default()
    }

    /// Parts only the movable colliders that pass a filter.
    #[must_use]
    pub fn with_filter(mut self, filter: SpatialQueryFilter) -> Self {
        self.filter = filter;
        self
    }

    /// Bounds the cost, for a horde. Each pair gives way at most this many times, and
    /// what overlap is left waits for the next call.
    #[must_use]
    pub fn with_rounds(mut self, rounds: u32) -> Self {
        self.rounds = Some(rounds);
        self
    }

    pub(crate) fn view<'a>(&self, filter: &'a BodyFilter) -> hairline::SeparateOptions<'a> {
        let options = hairline::SeparateOptions::new().with_filter(filter.view());
        match self.rounds {
            Some(rounds) => options.with_rounds(rounds),
            None => options,
        }
    }
}
