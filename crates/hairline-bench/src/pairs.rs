//! Queries on pairs of convex shapes.

use std::hint::black_box;

use hairline::{Placed, Pose, Shape};
use hairline_oracle::Figure;
use hairline_oracle::random::{self, Rng, between};
use parry2d::query::{self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};

use crate::table::{Ratio, Rival, line};
use crate::timing::{Effort, race};
use crate::{box2d, parry, textbook};

const SHAPES: usize = 1024;

pub fn shape_of(figure: &Figure) -> Shape {
    let shape = Shape::polygon_with_holes(&figure.outer, &figure.holes)
        .and_then(|shape| shape.rounded(figure.radius));
    shape.expect("the figure is valid")
}

pub fn polygon(rng: &mut Rng) -> Figure {
    Figure::new(random::polygon(rng, 1.0))
}

pub fn any_pose(rng: &mut Rng, side: f32) -> Pose {
    let [cos, sin] = random::rotation(rng);
    Pose::from_cos_sin(random::point(rng, side / 2.0), cos, sin)
}

/// Pairs of placed figures. The first of a pair is an even figure, and the second an odd one.
pub struct Pairs {
    pub figures: Vec<Figure>,
    pub pairs: Vec<[(u32, Pose); 2]>,
}

impl Pairs {
    pub fn new(
        effort: Effort,
        makers: [fn(&mut Rng) -> Figure; 2],
        mut poses: impl FnMut(&mut Rng, [&Figure; 2]) -> [Pose; 2],
    ) -> Self {
        let rng = &mut Rng::with_seed(crate::timing::seed());
        let figures: Vec<Figure> = (0..SHAPES).map(|index| makers[index % 2](rng)).collect();
        let pair = |_| {
            let [a, b] = [0, 1].map(|odd| 2 * rng.u32(..SHAPES as u32 / 2) + odd);
            let [first, second] = poses(rng, [&figures[a as usize], &figures[b as usize]]);
            [(a, first), (b, second)]
        };
        Self {
            pairs: (0..effort.size(16_384)).map(pair).collect(),
            figures,
        }
    }

    pub fn scattered(effort: Effort, makers: [fn(&mut Rng) -> Figure; 2]) -> Self {
        Self::new(effort, makers, |rng, _| [0; 2].map(|_| any_pose(rng, 2.6)))
    }

    /// A round that counts the pairs for which `query` holds, on shapes that `convert` made beforehand.
    pub fn round<S, P: Copy>(
        &self,
        convert: impl Fn(&Figure) -> S,
        place: impl Fn(Pose) -> P,
        mut query: impl FnMut(&S, P, &S, P) -> bool,
    ) -> impl FnMut() -> usize {
        let shapes: Vec<S> = self.figures.iter().map(convert).collect();
        let pairs: Vec<[(u32, P); 2]> = self
            .pairs
            .iter()
            .map(|pair| pair.map(|(index, pose)| (index, place(pose))))
            .collect();
        move || {
            pairs
                .iter()
                .filter(|[a, b]| query(&shapes[a.0 as usize], a.1, &shapes[b.0 as usize], b.1))
                .count()
        }
    }

    pub fn ours(&self, query: impl Fn(Placed, Placed) -> bool) -> impl FnMut() -> usize {
        self.round(
            shape_of,
            |pose| pose,
            move |a, pose_a, b, pose_b| query(a.at(pose_a), b.at(pose_b)),
        )
    }

    fn placed<'s>(&self, shapes: &'s [Shape]) -> Vec<[Placed<'s>; 2]> {
        let place = |(index, pose): (u32, Pose)| shapes[index as usize].at(pose);
        self.pairs.iter().map(|pair| pair.map(place)).collect()
    }

    fn parry_overlaps(&self) -> impl FnMut() -> usize {
        self.round(parry::shape, parry::pose, |a, pose_a, b, pose_b| {
            query::intersection_test(&pose_a, &**a, &pose_b, &**b)
                .is_ok_and(|found| found.intersecting)
        })
    }

    fn our_contact(&self) -> impl FnMut() -> usize {
        self.ours(|a, b| black_box(&a.contact(b)).is_some())
    }

    fn parry_contact(&self) -> impl FnMut() -> usize {
        self.round(parry::shape, parry::pose, |a, pose_a, b, pose_b| {
            matches!(
                black_box(&query::contact(&pose_a, &**a, &pose_b, &**b, 0.0)),
                Ok(Some(_))
            )
        })
    }

    fn box2d_manifold(&self) -> impl FnMut() -> usize {
        self.round(
            box2d::Shape::of,
            |pose| pose,
            |a, pose_a, b, pose_b| black_box(&box2d::collide(a, pose_a, b, pose_b)).pointCount > 0,
        )
    }

    /// Our `contact` against the faster of the two peers.
    fn contact_row(&self, effort: Effort, row: &str) {
        let [ours, parry, box2d] = race(
            effort,
            self.pairs.len(),
            [
                &mut self.our_contact(),
                &mut self.parry_contact(),
                &mut self.box2d_manifold(),
            ],
        );
        line(
            row,
            ours,
            &[
                Rival::close("parry `contact`", parry),
                Rival::box2d("Box2D", box2d),
            ],
            Ratio::Speedup,
        );
    }
}

pub fn overlaps(effort: Effort) {
    let pairs = Pairs::scattered(effort, [polygon; 2]);
    let mut parry = pairs.parry_overlaps();
    let (mut first, mut second) = (Vec::new(), Vec::new());
    let mut textbook = pairs.round(
        |figure| figure.outer.clone(),
        |pose| pose,
        |a, pose_a, b, pose_b| {
            textbook::place(
                a,
                pose_a.position().into(),
                [pose_a.cos(), pose_a.sin()],
                &mut first,
            );
            textbook::place(
                b,
                pose_b.position().into(),
                [pose_b.cos(), pose_b.sin()],
                &mut second,
            );
            textbook::intersects(&first, &second)
        },
    );
    let [ours, parry, textbook] = race(
        effort,
        pairs.pairs.len(),
        [
            &mut pairs.ours(|a, b| a.overlaps(b)),
            &mut parry,
            &mut textbook,
        ],
    );
    line(
        "`overlaps`, pairs",
        ours,
        &[Rival::close("parry `intersection_test`", parry)],
        Ratio::Speedup,
    );
    line(
        "`overlaps`, pairs",
        ours,
        &[Rival::close("the textbook example", textbook)],
        Ratio::Speedup,
    );
}

pub fn contact(effort: Effort) {
    let pairs = Pairs::scattered(effort, [polygon; 2]);
    let [ours, parry, box2d] = race(
        effort,
        pairs.pairs.len(),
        [
            &mut pairs.our_contact(),
            &mut pairs.parry_contact(),
            &mut pairs.box2d_manifold(),
        ],
    );
    line(
        "`contact`, pairs",
        ours,
        &[Rival::close("parry `contact`", parry)],
        Ratio::Speedup,
    );
    line(
        "`contact`, pairs",
        ours,
        &[Rival::box2d("`b2CollidePolygons`", box2d)],
        Ratio::Speedup,
    );
}

/// The batch calls. Their pairs are listed beforehand, as are the rival's.
pub fn batches(effort: Effort) {
    let pairs = Pairs::scattered(effort, [polygon; 2]);
    let shapes: Vec<Shape> = pairs.figures.iter().map(shape_of).collect();
    let placed = pairs.placed(&shapes);

    let mut verdicts = Vec::new();
    let mut ours = || {
        hairline::overlaps_each(&placed, &mut verdicts);
        verdicts.iter().filter(|&&overlaps| overlaps).count()
    };
    let [ours, parry] = race(
        effort,
        placed.len(),
        [&mut ours, &mut pairs.parry_overlaps()],
    );
    let rival = Rival::close("parry `intersection_test`", parry);
    line(
        "`overlaps_each`, a batch of pairs",
        ours,
        &[rival],
        Ratio::Speedup,
    );

    let mut contacts = Vec::new();
    let mut ours = || {
        hairline::contacts_each(&placed, &mut contacts);
        contacts.iter().filter(|contact| contact.is_some()).count()
    };
    let [ours, parry] = race(
        effort,
        placed.len(),
        [&mut ours, &mut pairs.parry_contact()],
    );
    let rival = Rival::close("parry `contact`", parry);
    line(
        "`contacts_each`, a batch of pairs",
        ours,
        &[rival],
        Ratio::Speedup,
    );
}

pub fn manifold(effort: Effort) {
    let pairs = Pairs::scattered(effort, [polygon; 2]);
    let mut manifold = ContactManifold::<(), ()>::new();
    let mut parry = pairs.round(parry::shape, parry::pose, |a, pose_a, b, pose_b| {
        manifold.clear();
        let found = DefaultQueryDispatcher.contact_manifold_convex_convex(
            &pose_a.inv_mul(&pose_b),
            &**a,
            &**b,
            None,
            None,
            0.0,
            &mut manifold,
        );
        found.is_ok() && manifold.points.iter().any(|point| point.dist <= 0.0)
    });
    let mut ours = pairs.ours(|a, b| !black_box(&a.manifold(b)).is_empty());
    let [ours, parry, box2d] = race(
        effort,
        pairs.pairs.len(),
        [&mut ours, &mut parry, &mut pairs.box2d_manifold()],
    );
    let rivals = [
        Rival::close("parry manifolds", parry),
        Rival::box2d("`b2CollidePolygons`", box2d),
    ];
    line("`manifold`, pairs", ours, &rivals, Ratio::Speedup);
}

pub fn boxes(effort: Effort) {
    let tile = |rng: &mut Rng| {
        let [x, y] = [0; 2].map(|_| 8.0 * rng.u32(1..=3) as f32);
        Figure::new(vec![[-x, -y], [x, -y], [x, y], [-x, y]])
    };
    // Half of the pairs share part of a side. The rest overlap or miss by a cell.
    let pairs = Pairs::new(effort, [tile; 2], |rng, [a, b]| {
        let (axis, start) = (rng.usize(..2), [0; 2].map(|_| 8.0 * rng.i32(0..200) as f32));
        let gap = [0.0, 0.0, 8.0, -8.0][rng.usize(..4)];
        let mut end = start.map(|value| value + 8.0 * rng.i32(-1..=1) as f32);
        end[axis] = start[axis]
            + (a.outer[2][axis] + b.outer[2][axis] + gap) * if rng.bool() { 1.0 } else { -1.0 };
        [start.into(), end.into()]
    });
    pairs.contact_row(effort, "`contact`, boxes on a grid, half touching");
}

pub fn round(effort: Effort) {
    let circle = |rng: &mut Rng| Figure {
        radius: between(rng, 0.5, 1.0),
        ..Figure::new(vec![[0.0; 2]])
    };
    let capsule = |rng: &mut Rng| {
        let half = between(rng, 0.3, 0.7);
        Figure {
            radius: between(rng, 0.25, 0.5),
            ..Figure::new(vec![[-half, 0.0], [half, 0.0]])
        }
    };
    Pairs::scattered(effort, [circle; 2]).contact_row(effort, "`contact`, circles");
    Pairs::scattered(effort, [capsule; 2]).contact_row(effort, "`contact`, capsules");
    Pairs::scattered(effort, [polygon, circle])
        .contact_row(effort, "`contact`, polygon and circle");
}

pub fn distance(effort: Effort) {
    let pairs = Pairs::scattered(effort, [polygon; 2]);
    let mut parry = pairs.round(parry::shape, parry::pose, |a, pose_a, b, pose_b| {
        query::distance(&pose_a, &**a, &pose_b, &**b).is_ok_and(|found| found.distance > 0.0)
    });
    let mut box2d = pairs.round(
        box2d::proxy,
        |pose| pose,
        |a, pose_a, b, pose_b| box2d::distance(a, pose_a, b, pose_b) > 0.0,
    );
    let mut ours = pairs.ours(|a, b| black_box(a.distance(b)) > 0.0);
    let [ours, parry, box2d] = race(
        effort,
        pairs.pairs.len(),
        [&mut ours, &mut parry, &mut box2d],
    );
    line(
        "`distance`, pairs",
        ours,
        &[
            Rival::close("parry `distance`", parry),
            Rival::close("`b2ShapeDistance`", box2d),
        ],
        Ratio::Speedup,
    );
}

pub fn large(effort: Effort) {
    let round = |rng: &mut Rng| {
        let axes = [0; 2].map(|_| between(rng, 0.5, 1.0));
        Figure::new(random::on_ellipse(rng, 64, axes))
    };
    let pairs = Pairs::scattered(effort, [round; 2]);
    let [ours, parry] = race(
        effort,
        pairs.pairs.len(),
        [&mut pairs.our_contact(), &mut pairs.parry_contact()],
    );
    line(
        "`contact`, 64-point polygons",
        ours,
        &[Rival::close("parry `contact`", parry)],
        Ratio::Speedup,
    );
}
