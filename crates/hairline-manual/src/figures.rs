//! The manual's figures. Every position and mark in them is a result of the library.
//! `HAIRLINE_REDRAW=1 cargo test -p hairline-scene figures` writes them afresh.

use std::error::Error;
use std::fs;

use hairline::{Axis, Body, Placed, Pose, Shape, Vec2, World};

use super::canvas::{Canvas, Names, arrow, page};
use crate::{Loader, Scene};

type Drawn = Result<String, Box<dyn Error>>;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const PIXELS: Canvas = Canvas {
    origin: Vec2::ZERO,
    scale: 1.0,
};

#[derive(Default)]
struct Figure {
    svg: String,
    names: Names,
}

impl Figure {
    fn shape(&mut self, shape: Placed, class: &str) {
        self.svg += &PIXELS.shape(shape, class, "");
    }

    fn line(&mut self, points: &[Vec2], style: &str) {
        let mut data = String::new();
        PIXELS.line(&mut data, points);
        self.svg +=
            &format!("<path style=\"fill:none;stroke-linecap:butt;{style}\" d=\"{data}\"/>\n");
    }

    /// Where a shape goes, as a dashed outline.
    fn ghost(&mut self, shape: Placed) {
        let style = "stroke:#3d7ab0;stroke-width:1.2;stroke-dasharray:4 3";
        hairline::Sketch::new().shape(shape, |stroke| {
            if stroke.kind == hairline::StrokeKind::Outline {
                self.line(stroke.points, style);
            }
        });
    }

    /// An axis that passes through `at`, with the shadows of `a` and `b` on it.
    fn shadows(&mut self, axis: Axis, at: Vec2, [a, b]: [Placed; 2]) {
        let on_axis = |distance: f32| at + axis.direction * (distance - axis.direction.dot(at));
        let ends = [
            axis.a.min.min(axis.b.min) - 20.0,
            axis.a.max.max(axis.b.max) + 20.0,
        ];
        self.line(&ends.map(on_axis), "stroke:#6b7683");
        for (shadow, shape, colour, side) in
            [(axis.a, a, "#3d7ab0", 3.0), (axis.b, b, "#6b7683", -3.0)]
        {
            let points = corners(shape);
            for end in [shadow.min, shadow.max] {
                let miss = |point: &Vec2| (axis.direction.dot(*point) - end).abs();
                let corner = points
                    .iter()
                    .min_by(|a, b| miss(a).total_cmp(&miss(b)))
                    .expect("it has points");
                self.line(
                    &[*corner, on_axis(end)],
                    &format!("stroke:{colour};stroke-width:.7;stroke-dasharray:2 3"),
                );
            }
            let bar =
                [shadow.min, shadow.max].map(|end| on_axis(end) + axis.direction.perp() * side);
            self.line(&bar, &format!("stroke:{colour};stroke-width:5"));
        }
    }

    fn finish(mut self, height: f32, captions: &[&str]) -> Drawn {
        for (place, caption) in captions.iter().enumerate() {
            self.names.add(
                Vec2::new(
                    840.0 * (place as f32 + 0.5) / captions.len() as f32,
                    height - 6.0,
                ),
                caption,
            );
        }
        Ok(page(840.0, height, &(self.svg + &self.names.svg)))
    }
}

fn corners(shape: Placed) -> Vec<Vec2> {
    let mut corners = Vec::new();
    hairline::Sketch::new().shape(shape, |stroke| corners.extend(stroke.points));
    corners
}

fn verdicts() -> Drawn {
    let (mut figure, player, floor) = (
        Figure::default(),
        Shape::rect(64.0, 64.0)?,
        Shape::rect(200.0, 50.0)?,
    );
    for (x, y) in [(140.0, 50.0), (420.0, 68.0), (700.0, 94.0)] {
        let (a, b) = (player.at([x, y]), floor.at([x, 125.0]));
        figure.shape(b, "fixed");
        figure.shape(a, &a.relation(b).to_string());
        figure.svg += &PIXELS.contact(a, b, true);
    }
    figure.finish(
        185.0,
        &[
            "Apart",
            "Touching: the depth is 0",
            "Overlapping: a push parts them",
        ],
    )
}

/// A triangle and a pentagon, `apart` from each other along x.
fn pair(x: f32, apart: f32) -> Result<[(Shape, Pose); 2], Box<dyn Error>> {
    let triangle = Shape::polygon([[-55.0, 40.0], [50.0, 40.0], [-25.0, -55.0]])?;
    let pentagon = Shape::regular_polygon(5, 55.0)?;
    Ok([
        (pentagon, Pose::new([x + apart, 110.0], 0.95)),
        (triangle, [x, 145.0].into()),
    ])
}

fn shadows() -> Drawn {
    let mut figure = Figure::default();
    for (x, is_gap) in [(170.0, false), (600.0, true)] {
        let shapes = pair(x, 92.0)?;
        let [a, b] = shapes.each_ref().map(|(shape, pose)| shape.at(*pose));
        let axis = match is_gap {
            true => a.separating_axis(b),
            false => a.axes(b).into_iter().find(|axis| axis.direction.x == 0.0),
        };
        figure.shape(b, "fixed");
        figure.shape(a, "apart");
        let at = if is_gap {
            Vec2::new(x + 110.0, 205.0)
        } else {
            Vec2::new(x - 90.0, 0.0)
        };
        figure.shadows(axis.ok_or("no such axis")?, at, [a, b]);
    }
    figure.finish(
        325.0,
        &[
            "The shadows overlap, which proves nothing",
            "A gap on any one axis proves them apart",
        ],
    )
}

fn push() -> Drawn {
    let (mut figure, shapes) = (Figure::default(), pair(370.0, 28.0)?);
    let [a, b] = shapes.each_ref().map(|(shape, pose)| shape.at(*pose));
    let shallowest = a
        .axes(b)
        .into_iter()
        .max_by(|a, b| a.gap.total_cmp(&b.gap))
        .ok_or("no axes")?;
    figure.shape(b, "fixed");
    figure.shape(a, "overlapping");
    figure.ghost(shapes[0].0.at(a.pushed_out_of(b)));
    figure.shadows(shallowest, Vec2::new(480.0, 205.0), [a, b]);
    figure.svg += &PIXELS.contact(a, b, true);
    figure.finish(
        325.0,
        &["No axis has a gap, and the least overlap is the push"],
    )
}

fn parts() -> Drawn {
    let notch = [
        [-130.0, -60.0],
        [-70.0, -60.0],
        [0.0, 20.0],
        [70.0, -60.0],
        [130.0, -60.0],
        [130.0, 60.0],
        [-130.0, 60.0],
    ];
    let (mut figure, valley, ball) = (
        Figure::default(),
        Shape::polygon(notch)?,
        Shape::circle(34.0)?,
    );
    for (x, is_whole) in [(210.0, false), (630.0, true)] {
        let (a, b) = (ball.at([x + 5.0, 112.0]), valley.at([x, 100.0]));
        let deepest = a
            .manifold(b)
            .into_iter()
            .max_by(|a, b| a.depth.total_cmp(&b.depth))
            .ok_or("apart")?;
        let start = a.pose().position();
        let end = if is_whole {
            a.pushed_out_of(b).position()
        } else {
            start + deepest.normal * deepest.depth
        };
        figure.shape(b, "fixed");
        figure.shape(a, "overlapping");
        figure.ghost(ball.at(end));
        figure.svg += &arrow(start, end);
    }
    figure.finish(
        195.0,
        &[
            "Out of the deepest part, and into the next",
            "Hairline's push: out of the whole",
        ],
    )
}

fn slide() -> Drawn {
    let (mut figure, mut world, tile) = (Figure::default(), World::new(), Shape::rect(48.0, 48.0)?);
    for column in 0..16 {
        world.insert(Body::fixed(tile.clone()).at([60.0 + 48.0 * column as f32, 164.0]))?;
    }
    world.insert(Body::fixed(Shape::rect(48.0, 120.0)?).at([636.0, 80.0]))?;
    world
        .bodies()
        .for_each(|(_, body)| figure.shape(body.placed(), "fixed"));
    let (start, delta) = (Vec2::new(80.0, 44.0), Vec2::new(660.0, 186.0));
    let player = world.insert(Body::new(tile.clone()).at(start))?;
    let moved = world.slide(player, delta)?;
    figure.ghost(tile.at(start));
    figure.shape(world.body(player)?.placed(), "touching");
    figure.line(
        &[start, start + delta],
        "stroke:#6b7683;stroke-dasharray:2 4",
    );
    let corners: Vec<Vec2> = [start]
        .into_iter()
        .chain(moved.hits.iter().map(|found| found.hit.position))
        .collect();
    figure.svg.extend(
        corners
            .windows(2)
            .filter(|leg| leg[0] != leg[1])
            .map(|leg| arrow(leg[0], leg[1])),
    );
    figure
        .names
        .add(start + delta + Vec2::new(28.0, 12.0), "wanted");
    figure.finish(
        250.0,
        &["One slide: down to the floor, over the seams, up to the wall"],
    )
}

#[test]
fn the_manuals_figures_are_what_the_library_draws() -> Result<(), Box<dyn Error>> {
    let loader = Loader::new()
        .one_way("class=ledge".parse()?)
        .sensor("class=coin".parse()?);
    let figures = [
        (
            "demo",
            Scene::load(format!("{ROOT}/scenes/demo.json"))?.to_svg()?,
        ),
        (
            "level",
            loader.load(format!("{ROOT}/scenes/level.tmx"))?.to_svg()?,
        ),
        ("verdicts", verdicts()?),
        ("shadows", shadows()?),
        ("push", push()?),
        ("parts", parts()?),
        ("slide", slide()?),
        (
            "speed",
            super::chart::chart(&fs::read_to_string(format!("{ROOT}/docs/performance.md"))?),
        ),
    ];
    for (name, svg) in figures {
        let path = format!("{ROOT}/docs/images/{name}.svg");
        if std::env::var_os("HAIRLINE_REDRAW").is_some() {
            fs::write(&path, &svg)?;
        }
        assert!(
            fs::read_to_string(&path)?.lines().eq(svg.lines()),
            "{path} is out of date"
        );
    }
    Ok(())
}
