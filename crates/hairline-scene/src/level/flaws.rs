//! What a level's designer would want to know: spawn points in walls, and gaps and steps too small to see.

use hairline::{Body, BodyId, BodyKind, Filter, Shape, Vec2, World};

use crate::scene::Scene;

/// Narrower gaps and lower steps than this share of the width asked for are rounding.
const NEGLIGIBLE: f32 = 1e-3;

/// A flaw of one kind is listed this many times, and counted after that.
const MAX_LISTED: usize = 20;

/// The rest of a larger level is not searched for gaps and steps.
const MAX_PARTS: usize = 200_000;

impl Scene {
    /// Describes the spawn points that are inside a solid, and the gaps and steps between fixed solids
    /// that are under `width`. It takes y to be down, as levels do.
    #[doc(hidden)]
    pub fn flaws(&self, width: f32) -> Vec<String> {
        let (mut solids, mut parts) = (World::new(), World::new());
        let is_solid = |body: &Body| {
            body.kind() == BodyKind::Fixed
                && body.is_enabled()
                && !body.is_sensor()
                && body.solid_side().is_none()
        };
        for (index, entry) in (0..)
            .zip(&self.entries)
            .filter(|(_, entry)| is_solid(&entry.body))
        {
            let _ = solids.insert(entry.body.clone().with_tag(index));
            for (shape, offset) in exposed_parts(entry.body.shape()).take(MAX_PARTS - parts.len()) {
                let _ = parts.insert(
                    Body::fixed(shape)
                        .at(entry
                            .body
                            .pose()
                            .with_position(entry.body.pose().to_world(offset)))
                        .with_tag(index),
                );
            }
        }
        let name = |world: &World, id: BodyId| {
            world
                .body(id)
                .map_or("", |body| &self.entries[body.tag() as usize].label.name)
        };
        let (mut spawns, mut gaps, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for marker in self.spawn_points() {
            let Some(found) = solids
                .raycast(marker.position, Vec2::ZERO, Filter::ALL)
                .filter(|found| found.hit.started_inside)
            else {
                continue;
            };
            let label = [&marker.label.name, &marker.label.class, &marker.label.layer]
                .into_iter()
                .find(|text| !text.is_empty());
            spawns.push(format!(
                "the spawn point {:?} at {} is inside {:?}",
                label.map_or("", |text| text),
                marker.position,
                name(&solids, found.body)
            ));
        }
        for (id, part) in parts.bodies() {
            for other in parts
                .within(part.placed(), width, Filter::ALL)
                .into_iter()
                .filter(|&other| other > id)
            {
                if let Some((gap, at)) = parts
                    .body(other)
                    .ok()
                    .and_then(|other| gap_between(part, other, &solids, width))
                {
                    gaps.push(format!(
                        "a gap of {gap:.3} at {at:.1} between {:?} and {:?}",
                        name(&parts, id),
                        name(&parts, other)
                    ));
                }
            }
            for (drop, at, below) in steps_off(part, &solids, width) {
                steps.push(format!(
                    "a step of {drop:.3} at {at:.1} from {:?} down to {:?}",
                    name(&parts, id),
                    name(&solids, below)
                ));
            }
        }
        let shortened = |(kind, mut flaws): (&str, Vec<String>)| {
            let more = flaws.len().saturating_sub(MAX_LISTED);
            flaws.truncate(MAX_LISTED);
            flaws.extend((more > 0).then(|| format!("and {more} more {kind}")));
            flaws
        };
        let cut = (parts.len() == MAX_PARTS)
            .then(|| format!("only the first {MAX_PARTS} parts were searched for gaps and steps"));
        [("spawn points", spawns), ("gaps", gaps), ("steps", steps)]
            .into_iter()
            .flat_map(shortened)
            .chain(cut)
            .collect()
    }
}

/// Each convex part with its offset, without the cells of a grid that are buried in others.
fn exposed_parts(shape: &Shape) -> Box<dyn Iterator<Item = (Shape, Vec2)> + '_> {
    let convex = |shape: &Shape| -> Vec<Shape> {
        shape
            .parts()
            .iter()
            .flat_map(|part| Shape::convex_hull(&part.points)?.rounded(part.radius))
            .collect()
    };
    let Some(grid) = shape.as_grid() else {
        return Box::new(convex(shape).into_iter().map(|part| (part, Vec2::ZERO)));
    };
    let full = Vec::from_iter(Shape::rect_from_corners(Vec2::ZERO, grid.cell_size()));
    let stamps: std::collections::BTreeMap<_, _> = grid
        .palette()
        .map(|(tile, shape, side)| {
            (
                tile,
                if side.is_none() {
                    convex(shape)
                } else {
                    Vec::new()
                },
            )
        })
        .collect();
    let is_exposed = move |&([x, y], tile): &([u32; 2], _)| {
        [
            [x + 1, y],
            [x, y + 1],
            [x.wrapping_sub(1), y],
            [x, y.wrapping_sub(1)],
        ]
        .iter()
        .any(|&cell| grid.get(cell) != tile)
    };
    Box::new(
        grid.cells()
            .filter(is_exposed)
            .flat_map(move |([x, y], tile)| {
                let offset =
                    Vec2::new(x as f32 * grid.cell_size().x, y as f32 * grid.cell_size().y);
                stamps
                    .get(&tile)
                    .unwrap_or(&full)
                    .clone()
                    .into_iter()
                    .map(move |part| (part, offset))
            }),
    )
}

/// A gap that nothing else fills.
fn gap_between(a: &Body, b: &Body, solids: &World, width: f32) -> Option<(f32, Vec2)> {
    let ([on_a, on_b], gap) = (
        a.placed().closest_points(b.placed())?,
        a.placed().distance(b.placed()),
    );
    let (middle, dot) = ((on_a + on_b) * 0.5, Shape::circle(0.0).ok()?);
    (gap > NEGLIGIBLE * width
        && gap < width
        && solids
            .within(dot.at(middle), 0.25 * gap, Filter::ALL)
            .is_empty())
    .then_some((gap, middle))
}

/// Looks down from just beside each corner where a floor ends at a wall, for more floor just below.
fn steps_off(part: &Body, solids: &World, width: f32) -> Vec<(f32, Vec2, BodyId)> {
    let outline = &part.shape().outlines()[0];
    let ring: Vec<Vec2> = outline
        .points
        .iter()
        .map(|&point| part.pose().to_world(point))
        .collect();
    let step = |(corner, along_top, along_side): (Vec2, Vec2, Vec2)| {
        let (top, side) = (
            (along_top - corner).normalize_or_zero(),
            (along_side - corner).normalize_or_zero(),
        );
        let beside = corner - Vec2::new(0.02 * width * top.x.signum(), 0.0);
        let found = solids
            .raycast(beside, [0.0, width], Filter::ALL)
            .filter(|_| top.y.abs() < 0.7 && side.y > 0.7 && outline.radius == 0.0)?;
        let drop = found.hit.time * width;
        // A slope that goes on past the corner drops a little too.
        (drop > 0.03 * width && drop < width && found.hit.normal.y < -0.7)
            .then_some((drop, corner, found.body))
    };
    let corners = (0..ring.len()).map(|i| {
        (
            ring[i],
            ring[(i + 1) % ring.len()],
            ring[(i + ring.len() - 1) % ring.len()],
        )
    });
    corners
        .flat_map(|(corner, next, previous)| [(corner, next, previous), (corner, previous, next)])
        .filter_map(step)
        .collect()
}
