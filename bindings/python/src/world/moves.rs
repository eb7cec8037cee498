//! Moves that walls stop.

use hairline::{MoveOptions, SeparateOptions};
use pyo3::prelude::*;

use super::state::World;
use crate::arguments::Count;
use crate::arrays::{Ids, Points, check_lengths};
use crate::choices::{Response, TurnResponse};
use crate::convert::ToPython;
use crate::filter::Filter;
use crate::ids::Id;
use crate::pose::MotionLike;
use crate::results::moves::{Moved, Pushed, Separated, Turned};
use crate::threads::in_bulk;
use crate::vector::Point;

const SLIDE: Response = Response(hairline::Response::Slide);
const STOP_TURNING: TurnResponse = TurnResponse(hairline::TurnResponse::Stop);

fn options(response: Response, filter: Option<&Filter>, corner_correction: f32) -> MoveOptions<'_> {
    MoveOptions::new()
        .with_response(response.0)
        .with_filter(Filter::view(filter))
        .with_corner_correction(corner_correction)
}

#[pymethods]
impl World {
    /// Moves a body by `delta`, sliding along whatever solid body is in the way.
    ///
    /// It passes through nothing, however fast it goes. Only the bodies that pass
    /// `filter` stop it. With `corner_correction` it may slip up to that far
    /// sideways, round a corner that it only just clips.
    #[pyo3(signature = (body, delta, *, filter = None, corner_correction = 0.0))]
    fn slide(
        &self,
        body: Id,
        delta: Point,
        filter: Option<&Filter>,
        corner_correction: f32,
    ) -> PyResult<Moved> {
        self.move_by(body, delta, SLIDE, filter, corner_correction)
    }

    /// Like `slide`, with a choice of what happens at a wall. By default it slides.
    #[pyo3(signature = (body, delta, response = SLIDE, *, filter = None, corner_correction = 0.0))]
    fn move_by(
        &self,
        body: Id,
        delta: Point,
        response: Response,
        filter: Option<&Filter>,
        corner_correction: f32,
    ) -> PyResult<Moved> {
        let options = options(response, filter, corner_correction);
        self.write().move_with(body.0, delta, options).to_python()
    }

    /// What `move_by` would give, without moving anything.
    #[pyo3(signature = (body, delta, response = SLIDE, *, filter = None, corner_correction = 0.0))]
    fn preview_move(
        &self,
        body: Id,
        delta: Point,
        response: Response,
        filter: Option<&Filter>,
        corner_correction: f32,
    ) -> PyResult<Moved> {
        let options = options(response, filter, corner_correction);
        self.read()
            .preview_move_with(body.0, delta, options)
            .to_python()
    }

    /// Does what `move_by` would for each body in turn. Both may be arrays.
    ///
    /// If any handle or move is bad, no body is moved. For a horde, let only the
    /// walls stop these moves, and then call `separate` with a few rounds.
    #[pyo3(signature = (
        bodies, deltas, response = SLIDE, *, filter = None, corner_correction = 0.0
    ))]
    fn move_all(
        &self,
        py: Python,
        bodies: Ids,
        deltas: Points,
        response: Response,
        filter: Option<&Filter>,
        corner_correction: f32,
    ) -> PyResult<Vec<Moved>> {
        check_lengths(("bodies", bodies.0.len()), ("deltas", deltas.0.len()))?;
        let moves = Vec::from_iter(bodies.0.iter().map(|id| id.0).zip(deltas.0));
        let options = options(response, filter, corner_correction);
        in_bulk(py, moves.len(), || {
            self.write().move_all(&moves, options).to_python()
        })
    }

    /// Moves a body like `slide`, but shoves movable bodies along, in chains.
    ///
    /// A chain stops at whatever is fixed, kinematic or resisting. Nothing stops a
    /// kinematic pusher, which reports what it could not push aside as crushed.
    #[pyo3(signature = (body, motion, response = SLIDE, *, filter = None, corner_correction = 0.0))]
    fn push(
        &self,
        body: Id,
        motion: MotionLike,
        response: Response,
        filter: Option<&Filter>,
        corner_correction: f32,
    ) -> PyResult<Pushed> {
        let options = options(response, filter, corner_correction);
        self.write()
            .push_with(body.0, motion.0, options)
            .to_python()
    }

    /// Turns a body about its own origin, without passing through a solid body.
    ///
    /// By default it stops at a wall.
    #[pyo3(signature = (body, radians, response = STOP_TURNING, *, filter = None))]
    fn turn(
        &self,
        body: Id,
        radians: f32,
        response: TurnResponse,
        filter: Option<&Filter>,
    ) -> PyResult<Turned> {
        let filter = Filter::view(filter);
        self.write()
            .turn_filtered(body.0, radians, response.0, filter)
            .to_python()
    }

    /// Moves overlapping movable bodies apart, and out of the walls.
    ///
    /// It goes on until all are apart, unless `rounds` bounds the cost. Then what
    /// is left waits for the next call. `filter` chooses the movable bodies.
    #[pyo3(signature = (*, rounds = None, filter = None))]
    fn separate(&self, py: Python, rounds: Option<Count>, filter: Option<&Filter>) -> Separated {
        let mut options = SeparateOptions::new().with_filter(Filter::view(filter));
        if let Some(rounds) = rounds {
            options = options.with_rounds(rounds.0);
        }
        in_bulk(py, self.len(), || {
            self.write().separate_with(options).to_python()
        })
    }
}
