//! Bodies that are put inside others. y is down.

use hairline::{Body, Vec2};

use super::stage::*;
use crate::common::*;

#[test]
fn a_dash_into_an_enemy_beside_a_wall_stays_on_its_side() {
    for kind in [Body::new, Body::kinematic, Body::fixed] {
        with_y_down(|stage| {
            stage.slab([0.0, -500.0], [4.0, 500.0]);
            stage.add(kind, circle(16.0), [-16.0, 0.0]);
            let player = stage.add(Body::new, circle(6.0), [-6.0, 0.0]);
            stage.slide(player, [0.0; 2]);
            // It leaves along the wall, until the centres are 22 apart.
            let end = stage.at(player);
            assert_near_point(Vec2::new(end.x, end.y.abs()), [-6.0, 384f32.sqrt()], 1e-3);
        });
    }
}

#[test]
fn no_dash_through_a_crowd_crosses_a_wall() {
    with_y_down(|stage| {
        let rng = &mut Rng::with_seed(1);
        stage.slab([0.0, -500.0], [16.0, 500.0]);
        for _ in 0..150 {
            let at = [between(rng, -200.0, -16.0), between(rng, -200.0, 200.0)];
            stage.add(Body::new, circle(16.0), at);
        }
        let player = stage.add(Body::new, circle(6.0), [0.0; 2]);
        for _ in 0..100 {
            stage.place(player, [-6.0, between(rng, -150.0, 150.0)]);
            stage.slide(player, [0.0; 2]);
            assert!(stage.at(player).x < -5.999);
        }
    });
}

#[test]
fn standing_up_in_a_tunnel_is_a_crush() {
    with_y_down(|stage| {
        stage.slab([-99.0, 0.0], [99.0, 50.0]);
        stage.slab([-99.0, -28.0], [99.0, -12.0]);
        let mut hero = stage.hero(rect(12.0, 8.0), [0.0, -4.0], 0.0);
        stage.land(&mut hero);
        stage.reshape(hero.id, rect(12.0, 16.0));
        assert!(stage.step(&mut hero, 0.0).is_crushed);
        stage.assert_at(hero.id, [0.0, -4.0]);
    });
}

#[test]
fn balls_on_one_point_all_come_apart() {
    with_y_down(|stage| {
        let balls = [(); 60].map(|()| stage.add(Body::new, circle(8.0), [5.0, 7.0]));
        assert_eq!(stage.world.separate().stuck.len(), 0);
        assert!(balls.iter().all(|&id| is_clear(&stage.world, id)));
    });
}

#[test]
fn a_point_in_a_grid_is_not_pushed_to_an_inner_corner() {
    with_y_down(|stage| {
        let id = stage.grid([2, 2], 16.0, |_, _| true);
        let grid = stage.world.body(id).unwrap().placed();
        let point = stage.to_world([19.0, 20.0]);
        let contact = circle(0.0).at(point).contact(grid).unwrap();
        assert_near_point(stage.to_scenario(contact.push()), [0.0, 12.0], 1e-4);
        let ray = grid.raycast(point, [1.0, 0.0]).unwrap();
        assert_eq!(ray.normal, contact.normal);
    });
}
