//! Chasers that press towards one point, among pillars.

use std::time::Instant;

use hairline::{
    Body, BodyId, Filter, Layers, MoveOptions, SeparateOptions, Shape, Tile, TileGrid, Vec2, World,
};
use hairline_oracle::random::{Rng, point};

use crate::table::{Ratio, Rival, line, lone_figure};
use crate::timing::{Effort, race, seed};

const WALLS: Layers = Layers::single(1);
const CELLS: u32 = 41;
const CELL: f32 = 16.0;
const RADIUS: f32 = 3.0;
const SPEED: f32 = 0.5;

/// Enough for the farthest chaser to reach the crowd.
const FRAMES: usize = 900;

#[derive(Clone)]
struct Horde {
    world: World,
    chasers: Vec<BodyId>,
}

impl Horde {
    fn new(count: usize) -> Self {
        let mut pillars = TileGrid::new([CELLS; 2], [CELL; 2]).expect("the grid is small");
        for y in (2..CELLS).step_by(4) {
            for x in (2..CELLS).step_by(4) {
                pillars
                    .set([x, y], Tile::FULL)
                    .expect("the cell is in the grid");
            }
        }
        let half = 0.5 * CELL * CELLS as f32;
        let mut world = World::new();
        let pillars = Body::fixed(pillars.into()).with_layers(WALLS);
        world.insert(pillars.at([-half; 2])).expect("it is finite");

        let rng = &mut Rng::with_seed(seed());
        let chaser = Body::new(Shape::circle(RADIUS).expect("it is a size"));
        let insert = |_| {
            world
                .insert(chaser.clone().at(point(rng, half)))
                .expect("it is finite")
        };
        let chasers = (0..count).map(insert).collect();
        world.update();
        Self { world, chasers }
    }

    /// Gives the number of moves.
    fn frame(&mut self, separation: SeparateOptions) -> usize {
        let chase = |&id: &BodyId| {
            let position = self.world.body(id).expect("it is there").position();
            (id, (Vec2::ZERO - position).normalize_or_zero() * SPEED)
        };
        let moves: Vec<_> = self.chasers.iter().map(chase).collect();
        let options = MoveOptions::new().with_filter(Filter::ALL.on(WALLS));
        let moved = self
            .world
            .move_all(&moves, options)
            .expect("they are finite");
        self.world.separate_with(separation);
        self.world.update();
        moved.len()
    }
}

pub fn chasers(effort: Effort) {
    let bounded = SeparateOptions::new().with_rounds(4);
    let count = effort.size(2000);
    let frames = effort.size(FRAMES);

    // Each run is the same, so a frame's best time leaves out the machine's own pauses.
    let mut times = vec![f64::INFINITY; frames];
    let mut gathered = None;
    for _ in 0..if effort == Effort::Full { 3 } else { 1 } {
        let mut horde = Horde::new(count);
        for time in &mut times {
            let begun = Instant::now();
            horde.frame(bounded);
            *time = time.min(begun.elapsed().as_secs_f64() * 1e3);
        }
        gathered = Some(horde);
    }
    let mean = times.iter().sum::<f64>() / frames as f64;
    let worst = times.iter().copied().fold(0.0, f64::max);
    lone_figure("A horde of 2,000, mean frame", &format!("{mean:.1} ms"));
    lone_figure("A horde of 2,000, worst frame", &format!("{worst:.1} ms"));

    let gathered = gathered.expect("there was a run");
    // One frame of `separate` takes seconds, so each has only one round.
    let [ours, thorough] = race(
        Effort::Quick,
        count,
        [&mut || gathered.clone().frame(bounded), &mut || {
            gathered.clone().frame(SeparateOptions::new())
        }],
    );
    line(
        "A horde of 2,000 that has gathered, with four rounds",
        ours,
        &[Rival::close("our own `separate`", thorough)],
        Ratio::Speedup,
    );
}
