//! Safe calls into Box2D's C API.

use boxdd_sys::ffi::*;
use hairline::Pose;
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
            [center1, center2] => Self::Capsule(b2Capsule { center1, center2, radius }),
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
    b2Transform { p: vector(unrotate(between.x, between.y)), q: b2Rot { c, s } }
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
    let input =
        b2DistanceInput { proxyA: *a, proxyB: *b, transform: relative(pose_a, pose_b), useRadii: true };
    let mut cache = b2SimplexCache { count: 0, indexA: [0; 3], indexB: [0; 3] };
    // SAFETY: the input is valid, and no simplexes are asked for.
    unsafe { b2ShapeDistance(&input, &mut cache, std::ptr::null_mut(), 0) }.distance
}
