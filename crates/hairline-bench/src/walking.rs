//! Walkers against rapier's character controller. y is up.
//!
//! Each walker has a lane of its own, and runs there and back under gravity. The libraries take turns
//! frame by frame. Moving the lifts is not timed, since for rapier that is a whole step of physics.

use std::time::{Duration, Instant};

use hairline::{Body, BodyId, Shape, Tile, TileGrid, Vec2, Walker, World};
use hairline_oracle::Figure;
use rapier2d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier2d::prelude as rapier;

use crate::pairs::shape_of;
use crate::parry;
use crate::table::{Ratio, Rival, line};
use crate::timing::{Effort, FRAMES, Score};

const LANES: usize = 32;
const LANE_SPACING: f32 = 160.0;
const TILE: f32 = 16.0;
const TILES: usize = 64;
const STEP_HEIGHT: f32 = 4.0;
const HALF_HEIGHT: f32 = 12.0;

/// The share of the distance that rapier may lose. On stairs and lifts it stalls in up to half of the
/// frames, so the table prints both distances.
const RAPIER_SHORTFALL: f64 = 0.55;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Tiles,
    Grid,
    Slopes,
    Stairs,
    Lift,
}

impl Ground {
    /// The pieces of one lane, each with its position. The walker starts over a height of 0.
    fn pieces(self) -> Vec<(Figure, Vec2)> {
        if self == Self::Lift {
            let length = TILE * TILES as f32;
            let position = Vec2::new(0.5 * length, -0.5 * TILE);
            return vec![(rectangle(length, TILE), position)];
        }
        // After a flat start, eight tiles go up and eight go down.
        let level = |tile: usize| 8usize.abs_diff((tile.saturating_sub(4) + 8) % 16) as f32;
        let piece = |tile: usize| {
            let x = TILE * (tile as f32 + 0.5);
            let mut figure = rectangle(TILE, TILE);
            let top = match self {
                Self::Stairs => 0.75 * STEP_HEIGHT * level(tile),
                Self::Slopes => {
                    let [left, right] = [tile, tile + 1].map(|side| 0.5 * TILE * level(side));
                    figure.outer[2][1] += right - left;
                    left
                }
                _ => 0.0,
            };
            (figure, Vec2::new(x, top - 0.5 * TILE))
        };
        (0..TILES).map(piece).collect()
    }
}

fn rectangle(width: f32, height: f32) -> Figure {
    let [x, y] = [0.5 * width, 0.5 * height];
    Figure::new(vec![[-x, -y], [x, -y], [x, y], [-x, y]])
}

fn lane_origin(lane: usize) -> Vec2 {
    Vec2::new(0.0, TILE + LANE_SPACING * lane as f32)
}

fn start_of(lane: usize) -> Vec2 {
    lane_origin(lane) + Vec2::new(24.0 + 0.9 * lane as f32, HALF_HEIGHT + 0.4)
}

fn stride(frame: usize) -> Vec2 {
    Vec2::new(if frame < FRAMES / 2 { 3.0 } else { -3.0 }, -0.5)
}

fn lift_motion(frame: usize) -> Vec2 {
    Vec2::new(0.0, if frame % 100 < 50 { 0.2 } else { -0.2 })
}

#[derive(Clone, Copy)]
struct Scenario<'a> {
    ground: Ground,
    figure: &'a Figure,
    is_pushing: bool,
}

trait Walkers {
    fn move_lifts(&mut self, delta: Vec2);

    /// Steps each walker, and gives how far they have gone across in all.
    fn step(&mut self, delta: Vec2) -> f32;
}

struct Ours {
    world: World,
    walkers: Vec<(Walker, f32)>,
    lifts: Vec<BodyId>,
}

impl Ours {
    fn new(scenario: Scenario) -> Self {
        let mut world = World::new();
        let mut insert = |body| world.insert(body).expect("it is finite");
        let rows = (LANES as f32 * LANE_SPACING / TILE) as u32;
        let mut grid = TileGrid::new([TILES as u32, rows], [TILE; 2]).expect("it is small");
        let mut shapes: Vec<Shape> = Vec::new();
        let mut walkers = Vec::new();
        let mut lifts = Vec::new();
        for lane in 0..LANES {
            for (figure, position) in scenario.ground.pieces() {
                let position = lane_origin(lane) + position;
                // Equal tiles share one shape, as they do in a level that is loaded.
                let mut shape = shape_of(&figure);
                match shapes.iter().find(|known| **known == shape) {
                    Some(known) => shape = known.clone(),
                    None => shapes.push(shape.clone()),
                }
                match scenario.ground {
                    Ground::Lift => lifts.push(insert(Body::kinematic(shape).at(position))),
                    Ground::Grid => {
                        let cell = grid.cell_at(position).expect("it is on the grid");
                        grid.set(cell, Tile::FULL).expect("it is on the grid");
                    }
                    _ => _ = insert(Body::fixed(shape).at(position)),
                }
            }
            let body = insert(Body::new(shape_of(scenario.figure)).at(start_of(lane)));
            let mut walker = Walker::new(body, [0.0, 1.0]);
            walker.set_pushing(scenario.is_pushing);
            if scenario.ground == Ground::Stairs {
                walker = walker.with_step_height(STEP_HEIGHT);
            }
            walkers.push((walker, start_of(lane).x));
        }
        if scenario.ground == Ground::Grid {
            insert(Body::fixed(grid.into()));
        }
        world.update();
        Self {
            world,
            walkers,
            lifts,
        }
    }
}

impl Walkers for Ours {
    fn move_lifts(&mut self, delta: Vec2) {
        for &lift in &self.lifts {
            self.world.push(lift, delta).expect("it is finite");
        }
        self.world.update();
    }

    fn step(&mut self, delta: Vec2) -> f32 {
        let mut distance = 0.0;
        for (walker, x) in &mut self.walkers {
            let walked = walker.step(&mut self.world, delta).expect("it is finite");
            assert!(walked.is_on_floor());
            distance += (walked.moved.position.x - *x).abs();
            *x = walked.moved.position.x;
        }
        distance
    }
}

struct Rapier {
    world: rapier::PhysicsWorld,
    controller: KinematicCharacterController,
    shape: rapier::SharedShape,
    poses: Vec<rapier::Pose>,
    lifts: Vec<rapier::RigidBodyHandle>,
    is_pushing: bool,
}

impl Rapier {
    fn new(scenario: Scenario) -> Self {
        let mut world = rapier::PhysicsWorld::new();
        let mut lifts = Vec::new();
        for lane in 0..LANES {
            for (figure, position) in scenario.ground.pieces() {
                let position = (lane_origin(lane) + position).to();
                let collider = rapier::ColliderBuilder::new(parry::shape(&figure));
                if scenario.ground == Ground::Lift {
                    let body = rapier::RigidBodyBuilder::kinematic_position_based();
                    lifts.push(world.insert(body.translation(position), collider).0);
                } else {
                    world.insert_collider(collider.translation(position), None);
                }
            }
        }
        world.step();
        let autostep = CharacterAutostep {
            max_height: CharacterLength::Absolute(STEP_HEIGHT),
            min_width: CharacterLength::Absolute(0.25 * TILE),
            ..Default::default()
        };
        let poses = (0..LANES).map(|lane| parry::pose(start_of(lane).into()));
        Self {
            world,
            controller: KinematicCharacterController {
                autostep: (scenario.ground == Ground::Stairs).then_some(autostep),
                // Its default is for metres, and it would stall on the floor.
                normal_nudge_factor: 1e-2,
                ..Default::default()
            },
            shape: parry::shape(scenario.figure),
            poses: poses.collect(),
            lifts,
            is_pushing: scenario.is_pushing,
        }
    }
}

impl Walkers for Rapier {
    fn move_lifts(&mut self, delta: Vec2) {
        for &lift in &self.lifts {
            let lift = &mut self.world.bodies[lift];
            lift.set_next_kinematic_translation(lift.translation() + delta.to::<rapier::Vector>());
        }
        self.world.step();
    }

    fn step(&mut self, delta: Vec2) -> f32 {
        let Self {
            world, controller, ..
        } = self;
        let time = world.integration_parameters.dt;
        let mut distance = 0.0;
        let mut collisions = Vec::new();
        for pose in &mut self.poses {
            let moved = controller.move_shape(
                time,
                &world.query_pipeline(),
                &*self.shape,
                pose,
                delta.to(),
                |collision| collisions.extend(self.is_pushing.then_some(collision)),
            );
            if self.is_pushing {
                let mut queries = world.broad_phase.as_query_pipeline_mut(
                    world.narrow_phase.query_dispatcher(),
                    &mut world.bodies,
                    &mut world.colliders,
                    rapier::QueryFilter::default(),
                );
                let shape = &*self.shape;
                controller.solve_character_collision_impulses(
                    time,
                    &mut queries,
                    shape,
                    1.0,
                    &collisions,
                );
                collisions.clear();
            }
            pose.translation += moved.translation;
            distance += moved.translation.x.abs();
        }
        distance
    }
}

/// Each frame keeps its best time of three runs. The count is the distance gone.
fn race(effort: Effort, scenario: Scenario) -> [Score; 2] {
    let mut times = [[Duration::MAX; FRAMES]; 2];
    let mut distances = [0.0; 2];
    for _ in 0..if effort == Effort::Full { 3 } else { 1 } {
        let mut rivals: [&mut dyn Walkers; 2] =
            [&mut Ours::new(scenario), &mut Rapier::new(scenario)];
        distances = [0.0; 2];
        for frame in 0..FRAMES {
            for ((rival, times), distance) in rivals.iter_mut().zip(&mut times).zip(&mut distances)
            {
                rival.move_lifts(lift_motion(frame));
                let begun = Instant::now();
                *distance += rival.step(stride(frame));
                times[frame] = times[frame].min(begun.elapsed());
            }
        }
    }
    [0, 1].map(|rival| Score {
        nanoseconds: times[rival].iter().sum::<Duration>().as_nanos() as f64
            / (FRAMES * LANES) as f64,
        count: distances[rival] as usize,
    })
}

pub fn walking(effort: Effort) {
    let capsule = Figure {
        radius: 0.5 * HALF_HEIGHT,
        ..Figure::new(vec![[0.0, -0.5 * HALF_HEIGHT], [0.0, 0.5 * HALF_HEIGHT]])
    };
    let figures = [
        ("box", rectangle(HALF_HEIGHT, 2.0 * HALF_HEIGHT)),
        ("capsule", capsule),
    ];
    let grounds = [
        ("tile bodies", Ground::Tiles),
        ("a tile grid", Ground::Grid),
        ("slopes", Ground::Slopes),
        ("stairs", Ground::Stairs),
        ("a lift", Ground::Lift),
    ];
    for (shape, figure) in &figures {
        for (place, ground) in grounds {
            for (manner, is_pushing) in [("", false), (", pushing", true)] {
                let scenario = Scenario {
                    ground,
                    figure,
                    is_pushing,
                };
                let [ours, score] = race(effort, scenario);
                let rival = Rival {
                    name: "rapier's character controller",
                    score,
                    leeway: RAPIER_SHORTFALL,
                };
                let row = format!("A step of a {shape} on {place}{manner}");
                line(&row, ours, &[rival], Ratio::Speedup);
            }
        }
    }
}
