//! How often each library disagrees with the exact oracle.

use hairline::Pose;
use hairline_oracle::random::{self, Rng};
use hairline_oracle::{Figure, Verdict, convex_depth, relation};

use crate::pairs::{Pairs, polygon, shape_of};
use crate::timing::Effort;
use crate::{box2d, parry};

fn on_grid(rng: &mut Rng) -> Figure {
    let mut rings = std::iter::repeat_with(|| random::on_grid(rng, 4, 6, 16.0));
    Figure::new(rings.find(|ring| ring.len() > 2).unwrap_or_default())
}

/// The depth that a library reports, if it says that the shapes meet.
type Judge = fn(&Figure, Pose, &Figure, Pose) -> Option<f32>;

const JUDGES: [(&str, Judge); 3] = [
    ("Hairline", |a, pose_a, b, pose_b| {
        shape_of(a)
            .at(pose_a)
            .contact(shape_of(b).at(pose_b))
            .map(|contact| contact.depth)
    }),
    ("parry", |a, pose_a, b, pose_b| {
        let contact = parry2d::query::contact(
            &parry::pose(pose_a),
            &*parry::shape(a),
            &parry::pose(pose_b),
            &*parry::shape(b),
            0.0,
        );
        contact.ok().flatten().map(|contact| -contact.dist)
    }),
    // Its near misses are not held against it: they have a separation above zero.
    ("Box2D", |a, pose_a, b, pose_b| {
        let manifold = box2d::collide(&box2d::Shape::of(a), pose_a, &box2d::Shape::of(b), pose_b);
        manifold.points[..manifold.pointCount as usize]
            .iter()
            .map(|point| -point.separation)
            .filter(|depth| *depth >= 0.0)
            .reduce(f32::max)
    }),
];

pub fn table(effort: Effort) {
    println!(
        "\n| Pairs | Library | Cases | Wrong verdicts | Depths off by over 1e-4 of the sizes |\n| --- | --- | --: | --: | --: |"
    );
    let snapped = Pairs::new(effort, [on_grid; 2], |rng, _| {
        [0; 2].map(|_| Pose::from([0; 2].map(|_| 16.0 * rng.i32(0..3) as f32)))
    });
    for (name, Pairs { figures, pairs }) in [
        ("Random", Pairs::scattered(effort, [polygon; 2])),
        ("On a 16 px grid", snapped),
    ] {
        let mut wrong = [[0; 2]; 3];
        for [(a, pose_a), (b, pose_b)] in pairs
            .iter()
            .map(|pair| pair.map(|(index, pose)| (&figures[index as usize], pose)))
        {
            let placed = |figure: &Figure, pose: Pose| Figure {
                rotation: [pose.cos(), pose.sin()],
                ..figure.at(pose.position().into())
            };
            let (first, second) = (placed(a, pose_a), placed(b, pose_b));
            let (verdict, depth) = (relation(&first, &second), convex_depth(&first, &second));
            for ((_, judge), wrong) in JUDGES.iter().zip(&mut wrong) {
                let found = judge(a, pose_a, b, pose_b);
                wrong[0] += u32::from(
                    found.map_or(Verdict::Apart, |depth| {
                        if depth > 0.0 {
                            Verdict::Overlapping
                        } else {
                            Verdict::Touching
                        }
                    }) != verdict,
                );
                wrong[1] += u32::from(
                    (f64::from(found.unwrap_or(0.0)) - depth).abs()
                        > 1e-4 * (a.reach() + b.reach()),
                );
            }
        }
        assert_eq!(wrong[0], [0; 2]);
        JUDGES
            .iter()
            .zip(wrong)
            .for_each(|((library, _), [verdicts, depths])| {
                println!(
                    "| {name} | {library} | {} | {verdicts} | {depths} |",
                    pairs.len()
                )
            });
    }
}
