use hairline::{Pose, Shape};
use hairline_oracle::random::Rng;
use hairline_scene::Tracer;

/// Every opaque pixel is within the tolerance of the shape, and every clear one of its outside.
pub fn assert_covers(shape: &Shape, width: usize, alpha: &[u8], tolerance: f32) {
    let (dot, placed) = (Shape::circle(0.0).unwrap(), shape.at(Pose::IDENTITY));
    let centers = (0..alpha.len()).map(|i| [(i % width) as f32 + 0.5, (i / width) as f32 + 0.5]);
    let opaque: Vec<[f32; 2]> = centers
        .clone()
        .zip(alpha)
        .filter(|(_, alpha)| **alpha >= 128)
        .map(|(center, _)| center)
        .collect();
    assert!(
        opaque
            .iter()
            .all(|&center| dot.at(center).is_within(placed, tolerance))
    );
    for ([x, y], _) in centers
        .zip(alpha)
        .filter(|(center, alpha)| **alpha < 128 && placed.contains(*center))
    {
        assert!(
            opaque.iter().any(|[ox, oy]| ((ox - x).abs() - 0.5)
                .max(0.0)
                .hypot(((oy - y).abs() - 0.5).max(0.0))
                <= tolerance),
            "({x}, {y})"
        );
    }
}

#[test]
fn random_bitmaps_give_valid_shapes_that_cover_them() {
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let (width, height, density) = (rng.usize(1..20), rng.usize(1..20), rng.u8(40..230));
        let mut alpha: Vec<u8> = (0..width * height)
            .map(|_| if rng.u8(..) < density { 255 } else { 0 })
            .collect();
        alpha[0] = 255;
        let tolerance = [0.0, 0.5, 1.0, 3.0][seed as usize % 4];
        let shape = Tracer::new()
            .with_tolerance(tolerance)
            .trace_alpha(width, &alpha)
            .unwrap();
        assert_covers(&shape, width, &alpha, tolerance);
        assert!(
            tolerance > 0.0
                || shape.area() == alpha.iter().filter(|&&alpha| alpha > 0).count() as f32
        );
        let cheap = Tracer::new()
            .with_max_points(12)
            .trace_alpha(width, &alpha)
            .unwrap();
        assert!(
            cheap
                .outlines()
                .iter()
                .flat_map(|outline| outline.holes.iter().chain([&outline.points]))
                .map(Vec::len)
                .sum::<usize>()
                <= 12
        );
    }
}

#[test]
fn transparency_may_be_in_a_palette_or_absent() {
    let image = |color, transparency: &[u8], data: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
        encoder.set_color(color);
        encoder.set_palette(vec![0; 6]);
        (!transparency.is_empty()).then(|| encoder.set_trns(transparency.to_vec()));
        encoder
            .write_header()
            .unwrap()
            .write_image_data(data)
            .unwrap();
        Tracer::new()
            .trace_png(&bytes)
            .map(|shape| shape.area())
            .map_err(|error| error.to_string())
    };
    assert_eq!(
        image(png::ColorType::Indexed, &[0, 255], &[0, 1, 1]),
        Ok(2.0)
    );
    assert_eq!(image(png::ColorType::Rgb, &[], &[0; 9]), Ok(3.0));
    assert_eq!(
        image(png::ColorType::Indexed, &[0, 90], &[0, 1, 1]),
        Err("no pixel reaches the alpha threshold of 128; the greatest is 90".to_owned())
    );
}
