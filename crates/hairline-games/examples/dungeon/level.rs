//! The dungeon's walls and doors, built from a map in text.

use hairline::{Body, BodyId, Filter, Layers, Outline, Placed, Shape, Tile, TileGrid, World};
use hairline_games::{Result, TICK};
use macroquad::math::{UVec2, Vec2, uvec2, vec2};

/// `#` is stone, `%` cracked stone, `D` a door, `.` floor with rats on it, `r` a nest, `@` the start and `*` the relic.
const MAP: &str = include_str!("map.txt");
pub const CELLS: UVec2 = uvec2(48, 30);
pub const CELL: f32 = 16.0;
const DOOR_SPEED: f32 = 90.0;

pub const STONE: Layers = Layers::single(0);
pub const CRACKED: Layers = Layers::single(1);
pub const DOORS: Layers = Layers::single(2);
pub const HERO: Layers = Layers::single(3);
pub const RATS: Layers = Layers::single(4);
pub const TRIGGERS: Layers = Layers::single(5);

/// What stops feet, shots and light.
pub fn walls() -> Filter<'static> {
    Filter::ALL.on(STONE | CRACKED | DOORS)
}

/// The middle of a cell.
pub fn center_of(cell: UVec2) -> Vec2 {
    (cell.as_vec2() + 0.5) * CELL
}

/// The cells that have this mark on the map.
fn cells_with(mark: char) -> impl Iterator<Item = UVec2> {
    let rows = (0..).zip(MAP.lines());
    rows.flat_map(move |(y, row)| {
        row.match_indices(mark)
            .map(move |(x, _)| uvec2(x as u32, y))
    })
}

pub fn places_of(mark: char) -> Vec<Vec2> {
    cells_with(mark).map(center_of).collect()
}

fn grid_of(mark: char) -> Result<TileGrid> {
    let mut grid = TileGrid::new(CELLS.into(), [CELL; 2])?;
    for cell in cells_with(mark) {
        grid.set(cell.into(), Tile::FULL)?;
    }
    Ok(grid)
}

/// A slab that slides into the wall while the hero is on the plate around it.
pub struct Door {
    body: BodyId,
    pub plate: BodyId,
    pub is_open: bool,
    shut_at: Vec2,
    open_at: Vec2,
}

pub struct Level {
    pub doors: Vec<Door>,
    /// The stone's outlines, with no seams, for drawing.
    pub outlines: Vec<Outline>,
}

impl Level {
    pub fn new(world: &mut World) -> Result<Self> {
        let stone = grid_of('#')?;
        let outlines = stone.trace_outlines();
        world.insert(Body::fixed(stone.into()).with_layers(STONE))?;
        for outline in grid_of('%')?.trace_outlines() {
            let wall = Shape::polygon_with_holes(outline.points, outline.holes)?;
            world.insert(Body::fixed(wall).with_layers(CRACKED))?;
        }

        let mut doors = Vec::new();
        for shut_at in places_of('D') {
            let has_wall_above = !world
                .at_point(shut_at - vec2(0.0, CELL), walls())
                .is_empty();
            let (size, slide) = if has_wall_above {
                ([6.0, CELL], Vec2::NEG_Y)
            } else {
                ([CELL, 6.0], Vec2::NEG_X)
            };
            let slab = Body::kinematic(Shape::rect(size[0], size[1])?).with_layers(DOORS);
            let plate = Body::fixed(Shape::circle(1.5 * CELL)?)
                .sensor()
                .with_layers(TRIGGERS)
                .with_mask(HERO);
            doors.push(Door {
                body: world.insert(slab.at(shut_at))?,
                plate: world.insert(plate.at(shut_at))?,
                is_open: false,
                shut_at,
                open_at: shut_at + slide * CELL,
            });
        }
        Ok(Self { doors, outlines })
    }

    /// A door that shuts shoves rats aside, or crushes them.
    pub fn move_doors(&self, world: &mut World) -> Result {
        for door in &self.doors {
            let goal = if door.is_open {
                door.open_at
            } else {
                door.shut_at
            };
            let to_goal = goal - world.body(door.body)?.position().to::<Vec2>();
            world.push(door.body, to_goal.clamp_length_max(DOOR_SPEED * TICK))?;
        }
        Ok(())
    }
}

/// Cuts a blast's shape out of the cracked stone.
pub fn blow_open(world: &mut World, blast: Placed<'_>) -> Result {
    for id in world.overlapping(blast, Filter::ALL.on(CRACKED)) {
        let wall = world.remove(id)?;
        for piece in wall.placed().subtract(blast)? {
            world.insert(Body::fixed(piece).at(wall.pose()).with_layers(CRACKED))?;
        }
    }
    Ok(())
}
