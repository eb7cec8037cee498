//! Safe calls into Box2D's C API.

use boxdd_sys::ffi::*;
use hairline::{Pose, Rect, Vec2};
use hairline_oracle::Figure;

#[derive(Clone, Copy)]
pub enum Shape {
    Circle(b2Circle),
    Capsule(b2Capsule),
    Polygon(b2Polygon),
}

pub fn vector(point: impl Into<[f32; 2]>) -> b2Vec2 {
    let [x, y] = point.into();
    b2Vec2 { x, y }
}

fn points(figure: &Figure) -> Vec<b2Vec2> {
    assert!(figure.outer.len() <= 8, "Box2D takes up to eight points");
    figure.outer.iter().map(|&point| vector(point)).collect()
}

impl Shape {
    pub fn of(figure: &Figure) -> Self {
        let (points, radius) = (points(figure), figure.radius);
        match points[..] {
            [center] => Self::Circle(b2Circle { center, radius }),
            [center1, center2] => Self::Capsule(b2Capsule {
                center1,
                center2,
                radius,
            }),
            // SAFETY: the count is that of the points, and the hull outlives the call.
            _ => Self::Polygon(unsafe {
                b2MakePolygon(&b2ComputeHull(points.as_ptr(), points.len() as i32), radius)
            }),
        }
    }
}

pub fn proxy(figure: &Figure) -> b2ShapeProxy {
    let points = points(figure);
    // SAFETY: the count is that of the points.
    unsafe { b2MakeProxy(points.as_ptr(), points.len() as i32, figure.radius) }
}

/// `b2InvMulTransforms`, which is inline in Box2D's headers: `b` as seen from `a`.
#[inline]
pub fn relative(a: Pose, b: Pose) -> b2Transform {
    let unrotate = |x: f32, y: f32| [a.cos() * x + a.sin() * y, a.cos() * y - a.sin() * x];
    let (between, [c, s]) = (b.position() - a.position(), unrotate(b.cos(), b.sin()));
    b2Transform {
        p: vector(unrotate(between.x, between.y)),
        q: b2Rot { c, s },
    }
}

/// The manifold, left in `a`'s frame as Box2D gives it.
#[inline]
pub fn collide(a: &Shape, pose_a: Pose, b: &Shape, pose_b: Pose) -> b2LocalManifold {
    let frame = relative(pose_a, pose_b);
    // SAFETY: the shapes are valid and only read.
    unsafe {
        match (a, b) {
            (Shape::Polygon(a), Shape::Polygon(b)) => b2CollidePolygons(a, b, frame),
            (Shape::Polygon(a), Shape::Circle(b)) => b2CollidePolygonAndCircle(a, b, frame),
            (Shape::Circle(a), Shape::Circle(b)) => b2CollideCircles(a, b, frame),
            (Shape::Capsule(a), Shape::Capsule(b)) => b2CollideCapsules(a, b, frame),
            _ => unreachable!("no row has this pair"),
        }
    }
}

#[inline]
pub fn distance(a: &b2ShapeProxy, pose_a: Pose, b: &b2ShapeProxy, pose_b: Pose) -> f32 {
    let input = b2DistanceInput {
        proxyA: *a,
        proxyB: *b,
        transform: relative(pose_a, pose_b),
        useRadii: true,
    };
    let mut cache = b2SimplexCache {
        count: 0,
        indexA: [0; 3],
        indexB: [0; 3],
    };
    // SAFETY: the input is valid, and no simplexes are asked for.
    unsafe { b2ShapeDistance(&input, &mut cache, std::ptr::null_mut(), 0) }.distance
}

/// Moves `a` by `delta` against `b`.
#[inline]
pub fn cast(
    a: &b2ShapeProxy,
    pose_a: Pose,
    delta: Vec2,
    b: &b2ShapeProxy,
    pose_b: Pose,
) -> b2CastOutput {
    let translation = relative(pose_b.with_position(Vec2::ZERO), delta.into()).p;
    let input = b2ShapeCastPairInput {
        proxyA: *b,
        proxyB: *a,
        transform: relative(pose_b, pose_a),
        translationB: translation,
        maxFraction: 1.0,
        canEncroach: false,
    };
    // SAFETY: the input is valid and only read.
    unsafe { b2ShapeCast(&input) }
}

/// Box2D's tree over placed polygons.
pub struct Tree<'a> {
    tree: b2DynamicTree,
    bodies: Vec<(&'a Shape, Pose)>,
}

impl<'a> Tree<'a> {
    pub fn new(bodies: impl Iterator<Item = (&'a Shape, Pose, Rect)>) -> Self {
        // SAFETY: the tree is made here, used on one thread, and destroyed once, on drop.
        unsafe {
            let mut tree = b2DynamicTree_Create(16);
            let add = |(index, (shape, pose, bounds)): (u64, (_, _, Rect))| {
                b2DynamicTree_CreateProxy(
                    &mut tree,
                    b2AABB {
                        lowerBound: vector(bounds.min()),
                        upperBound: vector(bounds.max()),
                    },
                    1,
                    index,
                );
                (shape, pose)
            };
            let bodies = (0..).zip(bodies).map(add).collect();
            b2DynamicTree_Rebuild(&mut tree, true);
            Self { tree, bodies }
        }
    }

    pub fn raycast(&self, origin: Vec2, delta: Vec2) -> Option<f32> {
        type Context<'a> = (&'a [(&'a Shape, Pose)], Option<f32>);
        unsafe extern "C" fn visit(
            input: *const b2RayCastInput,
            _: i32,
            index: u64,
            context: *mut std::ffi::c_void,
        ) -> f32 {
            // SAFETY: Box2D passes a valid input, and the context that it was given below.
            let (input, (bodies, best)) = unsafe { (&*input, &mut *context.cast::<Context>()) };
            let (Shape::Polygon(polygon), pose) = bodies[index as usize] else {
                return input.maxFraction;
            };
            let origin = relative(pose, [input.origin.x, input.origin.y].into()).p;
            let translation = relative(
                pose.with_position(Vec2::ZERO),
                [input.translation.x, input.translation.y].into(),
            )
            .p;
            // SAFETY: both are valid and only read.
            let output = unsafe {
                b2RayCastPolygon(
                    polygon,
                    &b2RayCastInput {
                        origin,
                        translation,
                        ..*input
                    },
                )
            };
            if output.hit {
                *best.insert(output.fraction)
            } else {
                input.maxFraction
            }
        }
        let (input, mut context): (_, Context) = (
            b2RayCastInput {
                origin: vector(origin),
                translation: vector(delta),
                maxFraction: 1.0,
            },
            (&self.bodies, None),
        );
        // SAFETY: the context outlives the call.
        unsafe {
            b2DynamicTree_RayCast(
                &self.tree,
                &input,
                1,
                Some(visit),
                (&raw mut context).cast(),
            )
        };
        context.1
    }
}

impl Drop for Tree<'_> {
    fn drop(&mut self) {
        // SAFETY: the tree is not used again.
        unsafe { b2DynamicTree_Destroy(&mut self.tree) }
    }
}
