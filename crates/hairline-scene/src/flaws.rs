//! What a level's designer would want to know: spawn points in walls, and gaps
//! and steps too small to see.

use std::collections::{BTreeMap, BTreeSet};

use hairline::{Body, BodyId, BodyKind, Filter, Shape, Tile, TileGrid, Vec2, World};

use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::scene::Scene;

/// A gap that is narrower than this share of the width asked for is rounding.
const LEAST_GAP: f32 = 1e-3;

/// A gap is open if nothing is this near its middle, as a share of the gap.
const OPEN_SHARE: f32 = 0.25;

/// The floor below a corner is looked for this far beside it, as a share of the
/// width.
const BESIDE: f32 = 0.02;

/// A slope of 45° that goes on past the corner drops by as much, so a step has
/// to be more.
const LEAST_STEP: f32 = 1.5 * BESIDE;

/// The sine of about 45°, which parts floors from walls.
const STEEP: f32 = 0.7;

/// A flaw of one kind is listed this many times, and counted after that.
const MAX_LISTED: usize = 20;

/// The rest of a larger level is not searched for gaps and steps. A part
/// mostly has a few neighbours, but in a heap it has all the others.
const MAX_PARTS: usize = 200_000;
const MAX_NEIGHBOURS: usize = 20 * MAX_PARTS;

/// A scene's fixed solids. Each body's tag is the place of its entry.
struct Survey<'a> {
    scene: &'a Scene,
    solids: World,
    /// A body for each of their convex parts that is not buried.
    parts: World,
    width: f32,
}

impl Scene {
    /// The messages that [`warn_of_flaws`](Self::warn_of_flaws) would add.
    #[doc(hidden)]
    pub fn flaws(&self, width: f32) -> Vec<String> {
        let flaws = Survey::new(self, width).flaws();
        flaws.into_iter().map(|flaw| flaw.message).collect()
    }

    /// Adds warnings of the spawn points that are inside a solid, and of the
    /// gaps and steps between fixed solids that are under `width`, as
    /// `hairline check` does. It takes y to be down, as levels do.
    pub fn warn_of_flaws(&mut self, width: f32) {
        for flaw in Survey::new(self, width).flaws() {
            self.warn(flaw);
        }
    }
}

impl<'a> Survey<'a> {
    fn new(scene: &'a Scene, width: f32) -> Self {
        let mut solids = World::new();
        let mut parts = World::new();
        for (entry, place) in scene.entries.iter().zip(0..) {
            // A body that a world refuses has no flaws to find.
            if !is_solid(&entry.body) || solids.insert(entry.body.clone().with_tag(place)).is_err()
            {
                continue;
            }
            let pose = entry.body.pose();
            for (shape, offset) in exposed_parts(entry.body.shape(), MAX_PARTS - parts.len()) {
                let part = Body::fixed(shape).at(pose.with_position(pose.to_world(offset)));
                let _ = parts.insert(part.with_tag(place));
            }
        }
        Self {
            scene,
            solids,
            parts,
            width,
        }
    }

    fn flaws(&self) -> Vec<Diagnostic> {
        let mut gaps = Vec::new();
        let mut steps = Vec::new();
        let mut neighbour_count = 0;
        let mut searched = 0;
        for (id, part) in self.parts.bodies() {
            let neighbours = self.parts.within(part.placed(), self.width, Filter::ALL);
            neighbour_count += neighbours.len();
            if neighbour_count > MAX_NEIGHBOURS {
                break;
            }
            for other_id in neighbours {
                if other_id > id
                    && let Ok(other) = self.parts.body(other_id)
                {
                    gaps.extend(self.gap_between(part, other));
                }
            }
            steps.extend(self.steps_off(part));
            searched += 1;
        }

        let spawn_points = self.buried_spawn_points();
        let mut flaws = listed(DiagnosticKind::SpawnInSolid, "spawn points", &spawn_points);
        flaws.extend(listed(DiagnosticKind::Gap, "gaps", &gaps));
        flaws.extend(listed(DiagnosticKind::Step, "steps", &steps));
        if searched < self.parts.len() || searched == MAX_PARTS {
            let message =
                format!("only the first {searched} parts were searched for gaps and steps");
            flaws.push(Diagnostic::new(DiagnosticKind::Truncated, message));
        }
        flaws
    }

    fn name(&self, body: &Body) -> &str {
        &self.scene.entries[body.tag() as usize].label.name
    }

    fn name_of_solid(&self, id: BodyId) -> &str {
        self.solids.body(id).map_or("", |body| self.name(body))
    }

    fn buried_spawn_points(&self) -> Vec<String> {
        let mut flaws = Vec::new();
        for marker in self.scene.spawn_points() {
            if let Some(found) = self
                .solids
                .raycast(marker.position, Vec2::ZERO, Filter::ALL)
                && found.hit.started_inside
            {
                flaws.push(format!(
                    "the spawn point {:?} at {} is inside {:?}",
                    marker.label.title(),
                    marker.position,
                    self.name_of_solid(found.body)
                ));
            }
        }
        flaws
    }

    /// Describes a gap that nothing else fills.
    fn gap_between(&self, a: &Body, b: &Body) -> Option<String> {
        let gap = a.placed().distance(b.placed());
        if gap <= LEAST_GAP * self.width || gap >= (1.0 - LEAST_GAP) * self.width {
            return None;
        }
        let [on_a, on_b] = a.placed().closest_points(b.placed())?;
        let middle = (on_a + on_b) * 0.5;
        let dot = Shape::circle(0.0).ok()?;
        if !self
            .solids
            .within(dot.at(middle), OPEN_SHARE * gap, Filter::ALL)
            .is_empty()
        {
            return None;
        }
        Some(format!(
            "a gap of {gap:.3} at {middle:.1} between {:?} and {:?}",
            self.name(a),
            self.name(b)
        ))
    }

    fn steps_off(&self, part: &Body) -> Vec<String> {
        let mut flaws = Vec::new();
        let outline = &part.shape().outlines()[0];
        if outline.radius > 0.0 {
            return flaws;
        }
        let count = outline.points.len();
        let point = |index: usize| part.pose().to_world(outline.points[index % count]);
        for index in 0..count {
            let next = point(index + 1);
            let previous = point(index + count - 1);
            flaws.extend(self.step_off(part, point(index), [next, previous]));
            flaws.extend(self.step_off(part, point(index), [previous, next]));
        }
        flaws
    }

    /// Where a floor ends at a wall that goes down, this looks just beside the
    /// corner for more floor just below.
    fn step_off(&self, part: &Body, corner: Vec2, neighbours: [Vec2; 2]) -> Option<String> {
        let [along_top, along_side] = neighbours.map(|point| (point - corner).normalize_or_zero());
        if along_top.y.abs() >= STEEP || along_side.y <= STEEP {
            return None;
        }
        let beside = corner - Vec2::new(BESIDE * self.width * along_top.x.signum(), 0.0);
        let below = self
            .solids
            .raycast(beside, [0.0, self.width], Filter::ALL)?;
        let is_step = below.hit.time > LEAST_STEP && below.hit.time < 1.0;
        if !is_step || below.hit.normal.y >= -STEEP {
            return None;
        }
        Some(format!(
            "a step of {:.3} at {corner:.1} from {:?} down to {:?}",
            below.hit.time * self.width,
            self.name(part),
            self.name_of_solid(below.body)
        ))
    }
}

fn is_solid(body: &Body) -> bool {
    body.kind() == BodyKind::Fixed
        && body.is_enabled()
        && !body.is_sensor()
        && body.solid_side().is_none()
}

fn listed(kind: DiagnosticKind, plural: &str, messages: &[String]) -> Vec<Diagnostic> {
    let mut flaws = Vec::new();
    // Several pairs of parts can have one gap between them.
    let mut seen = BTreeSet::new();
    for message in messages {
        let is_new = seen.insert(message);
        if is_new && flaws.len() < MAX_LISTED {
            flaws.push(Diagnostic::new(kind, message));
        }
    }
    if seen.len() > MAX_LISTED {
        let message = format!("and {} more {plural}", seen.len() - MAX_LISTED);
        flaws.push(Diagnostic::new(DiagnosticKind::Truncated, message));
    }
    flaws
}

/// Up to `most` convex parts, each with its offset, without the cells of a grid
/// that are buried in others.
fn exposed_parts(shape: &Shape, most: usize) -> Vec<(Shape, Vec2)> {
    let Some(grid) = shape.as_grid() else {
        let parts = convex_parts(shape).into_iter().take(most);
        return parts.map(|part| (part, Vec2::ZERO)).collect();
    };
    let cell_size = grid.cell_size();
    let mut palette = BTreeMap::new();
    palette.insert(
        Tile::FULL,
        Vec::from_iter(Shape::rect_from_corners(Vec2::ZERO, cell_size)),
    );
    for (tile, shape, solid_side) in grid.palette() {
        if solid_side.is_none() {
            palette.insert(tile, convex_parts(shape));
        }
    }

    let mut parts = Vec::new();
    for ([x, y], tile) in grid.cells() {
        if parts.len() >= most {
            break;
        } else if is_exposed(grid, [x, y], tile)
            && let Some(shapes) = palette.get(&tile)
        {
            let offset = Vec2::new(x as f32 * cell_size.x, y as f32 * cell_size.y);
            parts.extend(shapes.iter().map(|shape| (shape.clone(), offset)));
        }
    }
    parts.truncate(most);
    parts
}

fn convex_parts(shape: &Shape) -> Vec<Shape> {
    let parts = shape.parts().into_iter();
    parts
        .flat_map(|part| Shape::convex_hull(&part.points)?.rounded(part.radius))
        .collect()
}

fn is_exposed(grid: &TileGrid, [x, y]: [u32; 2], tile: Tile) -> bool {
    let neighbours = [
        [x + 1, y],
        [x, y + 1],
        [x.wrapping_sub(1), y],
        [x, y.wrapping_sub(1)],
    ];
    neighbours.iter().any(|&cell| grid.get(cell) != tile)
}
