//! Outlines on a small grid, where points coincide and edges run together. A 255 starts a hole.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ring = |bytes: &[u8]| {
        bytes
            .iter()
            .map(|byte| [f32::from(byte % 16), f32::from(byte / 16)])
            .collect::<Vec<_>>()
    };
    let rings: Vec<Vec<[f32; 2]>> = bytes.split(|&byte| byte == 255).map(ring).collect();
    if let Ok(shape) = hairline::Shape::polygon_with_holes(&rings[0], &rings[1..]) {
        let area = |ring: &Vec<[f32; 2]>| {
            ring.iter()
                .zip(ring.iter().cycle().skip(1))
                .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
                .sum::<f32>()
                .abs()
                / 2.0
        };
        assert!(
            (shape.area() - (area(&rings[0]) - rings[1..].iter().map(area).sum::<f32>())).abs()
                < 1e-3
        );
        let turned =
            hairline::Shape::compound([shape.at(hairline::Pose::new([0.3, 0.1], 1.0))]).unwrap();
        assert!((turned.area() - shape.area()).abs() < 1e-2);
    }
});
