//! `SpatialQuery`, in a row of squares.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_hairline::Hit;
use bevy_hairline::prelude::*;

use crate::stage::*;

const EAST: Vec2 = vec2(200.0, 0.0);

/// Squares at x = 20, 40, 60 and 80.
fn row() -> (App, [Entity; 4]) {
    let mut app = app();
    let sensor = app.spawn((square(), at(20.0, 0.0), Sensor));
    let ledge = app.spawn((square(), at(40.0, 0.0), OneWay(Facing::PlusX)));
    let red = app.spawn((
        square(),
        at(60.0, 0.0),
        CollisionLayers::new(Layers::single(1), Layers::ALL),
    ));
    let plain = app.spawn((square(), at(80.0, 0.0)));
    (app, [sensor, ledge, red, plain])
}

fn entities(hits: Vec<Hit>) -> Vec<Entity> {
    hits.iter().map(|hit| hit.entity).collect()
}

#[test]
fn each_condition_of_a_filter_leaves_one_out() {
    let (mut app, all @ [sensor, ledge, red, plain]) = row();
    for (filter, missing) in [
        (SpatialQueryFilter::ALL.solid(), sensor),
        (SpatialQueryFilter::ALL.heeding_one_way(), ledge),
        (SpatialQueryFilter::ALL.on(Layers::DEFAULT), red),
        (SpatialQueryFilter::ALL.except([red]), red),
        (SpatialQueryFilter::ALL.met_by(plain), plain),
    ] {
        let found =
            app.ask(move |spatial| entities(spatial.raycast_all(Vec2::ZERO, EAST, &filter)));
        assert_eq!(
            found,
            Vec::from_iter(all.into_iter().filter(|&one| one != missing))
        );
    }
}

#[test]
fn rays_and_casts_say_where_they_hit() {
    let (mut app, all) = row();
    app.ask(move |spatial| {
        let ray = spatial.raycast(Vec2::ZERO, EAST, ALL).unwrap();
        assert_eq!(
            (ray.entity, ray.point, ray.normal),
            (all[0], vec2(12.0, 0.0), Vec2::NEG_X)
        );
        assert!(!spatial.raycast_any(Vec2::ZERO, -EAST, ALL));

        let ball = Collider::circle(2.0);
        assert_eq!(
            spatial.cast(&ball, Vec2::ZERO, EAST, ALL).unwrap().position,
            vec2(10.0, 0.0)
        );
        assert_eq!(
            entities(spatial.cast_all(&ball, Vec2::ZERO, EAST, ALL)),
            all
        );
        let blade = Collider::segment(Vec2::ZERO, vec2(35.0, 0.0));
        let raised = Isometry2d::from_rotation(Rot2::radians(FRAC_PI_2));
        assert_eq!(
            entities(spatial.sweep_all(&blade, raised, Vec2::ZERO, -PI, ALL)),
            all[..2]
        );
    });
}

#[test]
fn questions_about_a_place() {
    let (mut app, [sensor, ledge, red, plain]) = row();
    app.ask(move |spatial| {
        let beside = vec2(96.0, 0.0);
        assert_eq!(spatial.overlapping(&square(), beside, ALL), []);
        assert_eq!(
            spatial.overlapping(&square(), beside - Vec2::X, ALL),
            [plain]
        );
        assert_eq!(spatial.within(&square(), beside, 0.0, ALL), [plain]);
        assert_eq!(spatial.in_rect(Rect::new(55.0, 0.0, 56.0, 1.0), ALL), [red]);

        let nearest = spatial.nearest_k(&Collider::circle(0.0), Vec2::ZERO, 2, ALL);
        let nearest = Vec::from_iter(nearest.iter().map(|near| (near.entity, near.distance)));
        assert_eq!(nearest, [(sensor, 12.0), (ledge, 32.0)]);
        let bounds = Rect::new(0.0, -8.0, 200.0, 8.0);
        assert_eq!(
            spatial.find_room(&square(), vec2(85.0, 0.0), bounds, ALL),
            Some(beside)
        );

        assert!(
            spatial
                .visibility(Vec2::ZERO, 50.0, ALL)
                .contains(&vec2(12.0, 8.0))
        );
        let cone = spatial.visibility_cone(Vec2::ZERO, 50.0, 0.5, ALL);
        assert_eq!(
            cone.iter().map(|point| point.x).reduce(f32::max),
            Some(12.0)
        );
        assert_eq!(
            spatial.overlapping(&Collider::circle(-1.0), beside, ALL),
            []
        );
    });
}

#[test]
fn questions_about_an_entity() {
    let mut app = app();
    let ground = app.spawn(floor());
    let hero = app.spawn((
        Collider::rectangle(8.0, 8.0),
        at(0.0, 7.0).with_scale(Vec3::splat(2.0)),
    ));
    app.update();
    app.ask(move |spatial| {
        let contact = spatial.contact(hero, ground).unwrap();
        assert_eq!(
            (contact.entity, contact.normal, contact.depth),
            (ground, Vec2::Y, 1.0)
        );
        assert_eq!(spatial.contacts_of(hero), [contact]);
        assert!(spatial.fits(hero, &Collider::rectangle(8.0, 7.0)));
        assert!(
            !spatial.fits(hero, &Collider::rectangle(8.0, 7.5)),
            "it is scaled too"
        );
    });
}
