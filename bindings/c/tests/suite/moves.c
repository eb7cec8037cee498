// Slides, pushes, turns, separations and walkers.

#include "check.h"

static void a_slide_tells_what_it_met(void) {
    HlWorld *world = new_world();
    HlBodyId floor = add_fixed(world, box(320, 16), 160, 200);
    HlBodyId start = add_sensor(world, ball(1), 35, 180);
    HlBodyId end = add_sensor(world, ball(1), 75, 180);
    HlBodyId player = add_movable(world, box(16, 16), 40, 180);
    HlMoved moved;
    OK(hl_world_slide(world, player, V(30, 50), &moved));
    CHECK(is(moved.position, 70, 184) && !moved.was_freed && moved.crush.body == HL_NO_BODY);
    CHECK(moved.hit_count == 1 && moved.sensor_count == 2);
    CHECK(moved.entered_count == 1 && moved.exited_count == 1);

    HlVec2 velocity;
    HlBodyHit hit;
    HlBodyId ids[2];
    HlCount count;
    OK(hl_moved_clip(&moved, V(30, 50), &velocity));
    CHECK(is(velocity, 30, 0));
    OK(hl_moved_reflect(&moved, V(30, 50), &velocity));
    CHECK(is(velocity, 30, -50));
    OK(hl_moved_hits(&moved, &hit, 1, &count));
    CHECK(hit.body == floor && is(hit.hit.normal, 0, -1));
    OK(hl_moved_sensors(&moved, ids, 2, &count));
    CHECK(ids[0] == start && ids[1] == end);
    OK(hl_moved_entered(&moved, ids, 2, &count));
    CHECK(count.written == 1 && ids[0] == end);
    OK(hl_moved_exited(&moved, ids, 2, &count));
    CHECK(count.written == 1 && ids[0] == start);
}

static void a_world_keeps_the_lists_of_its_last_1024_moves(void) {
    HlWorld *world = new_world();
    add_fixed(world, box(2, 99), 11, 0);
    HlBodyId ids[] = {add_movable(world, ball(1), 0, 0), add_movable(world, ball(1), 0, 9)};
    HlMoved moved[2];
    HlVec2 velocity;
    OK(hl_world_move_all(world, ids, (HlVec2[]){{5, 0}, {20, 0}}, 2, NULL, moved));
    for (int i = 0; i < 1022; i++) {
        OK(hl_world_slide(world, ids[0], V(0, 0), NULL));
    }
    OK(hl_world_update(world));
    OK(hl_moved_clip(&moved[0], V(1, 1), &velocity));
    CHECK(is(moved[0].position, 5, 0) && is(velocity, 1, 1));

    OK(hl_world_slide(world, ids[0], V(0, 0), NULL));
    REFUSED(hl_moved_clip(&moved[0], V(1, 1), &velocity), HL_ERROR_STALE_HANDLE, "too many moves");
    OK(hl_moved_clip(&moved[1], V(1, 1), &velocity));
    CHECK(is(moved[1].position, 9, 9) && is(velocity, 0, 1));

    OK(hl_world_move_all(world, ids, (HlVec2[]){{-1, 0}, {-1, 0}}, 2, NULL, NULL));
    CHECK(is(position_of(world, ids[1]), 8, 9));
}

static void a_larger_world_keeps_a_move_of_each_body(void) {
    HlWorld *world = new_world();
    const HlShape *shape = ball(1);
    static HlMoved moved[1500];
    HlBodyId ids[COUNT(moved)];
    for (size_t i = 0; i < COUNT(moved); i++) {
        ids[i] = add_movable(world, shape, 3.0f * i, 0);
    }
    for (size_t i = 0; i < COUNT(moved); i++) {
        OK(hl_world_slide(world, ids[i], V(0, 1), &moved[i]));
    }
    HlCount count;
    OK(hl_moved_hits(&moved[0], NULL, 0, &count));
}

static void each_option_changes_a_move(void) {
    HlWorld *world = new_world();
    add_fixed(world, box(100, 16), 0, 0);
    HlBodyId player = add_movable(world, box(8, 8), 52, 16);
    HlMoved moved;
    OK(hl_world_preview_move_with(world, player, V(-4, -40), &(HlMoveOptions){0}, &moved));
    CHECK(is(moved.position, 48, 12));
    OK(hl_world_preview_move_with(world, player, V(-10, -40),
                                  &(HlMoveOptions){.response = HL_RESPONSE_STOP}, &moved));
    CHECK(is(moved.position, 51, 12));
    OK(hl_world_preview_move_with(world, player, V(0, -40),
                                  &(HlMoveOptions){.response = HL_RESPONSE_BOUNCE}, &moved));
    CHECK(is(moved.position, 52, 48));
    OK(hl_world_preview_move_with(world, player, V(0, -40),
                                  &(HlMoveOptions){.corner_correction = 3}, &moved));
    CHECK(is(moved.position, 54, -24) && moved.was_corrected && is(moved.corrected_by, 2, 0));
    CHECK(is(position_of(world, player), 52, 16));
    OK(hl_world_move_with(world, player, V(0, -40), &(HlMoveOptions){.filter.layers = 2}, NULL));
    CHECK(is(position_of(world, player), 52, -24));
}

static void a_body_in_a_wall_is_freed(void) {
    HlWorld *world = new_world();
    add_fixed(world, box(100, 16), 0, 0);
    HlBodyId player = add_movable(world, box(8, 8), 0, 11);
    bool is_clear, fits;
    HlPose clear;
    HlMoved moved;
    OK(hl_world_is_clear(world, player, &is_clear));
    OK(hl_world_fits(world, player, at(box(8, 6), 0, 11), &fits));
    OK(hl_world_nearest_clear_pose(world, player, pose(0, -9), &clear));
    CHECK(!is_clear && fits && is(clear.position, 0, -12));
    OK(hl_world_slide(world, player, V(0, 0), &moved));
    OK(hl_world_is_clear(world, player, &is_clear));
    CHECK(is_clear && moved.was_freed && is(moved.freed_by, 0, 1));
}

static void a_push_shoves_and_a_kinematic_one_crushes(void) {
    HlWorld *world = new_world();
    const HlShape *square = box(16, 16);
    HlBodyId player = add_movable(world, square, 0, 0);
    HlBodyId barrel = add_movable(world, square, 20, 0);
    HlBodyId wall = add_fixed(world, square, 50, 0);
    HlPushed pushed;
    HlBodyId shoved;
    HlBodyHit hit;
    HlCrush crush;
    HlCount count;
    OK(hl_world_push(world, player, V(100, 0), &pushed));
    OK(hl_pushed_shoved(&pushed, &shoved, 1, &count));
    OK(hl_moved_hits(&pushed.moved, &hit, 1, &count));
    CHECK(pushed.shoved_count == 1 && shoved == barrel && hit.body == barrel);
    CHECK(is(pushed.moved.position, 18, 0));

    HlBodyId ram = add(world, square, hl_body_kinematic(pose(0, 0)));
    OK(hl_world_push_with(world, ram, (HlMotion){{5, 0}, 0}, NULL, &pushed));
    OK(hl_pushed_crush_causes(&pushed, &crush, 1, &count));
    CHECK(pushed.crush_cause_count == 1);
    CHECK(crush.body == player && crush.pressed_by == ram && crush.blocked_by == wall);

    HlPose swung;
    OK(hl_world_push_with(world, ram, (HlMotion){{-50, 0}, QUARTER_TURN}, NULL, NULL));
    OK(hl_world_pose(world, ram, &swung));
    CHECK(is_close(swung.sin, 1));
}

static void a_wall_stops_a_turn_or_is_pushed_off_from(void) {
    HlWorld *world = new_world();
    HlBodyId wall = add_fixed(world, box(100, 2), 0, 6);
    HlBodyId plank = add_movable(world, box(20, 0), 0, 0);
    HlTurned turned;
    OK(hl_world_turn(world, plank, 1, HL_TURN_RESPONSE_STOP, NULL, &turned));
    CHECK(turned.stopped_by == wall && is_close(turned.pose.sin, 0.5f));
    OK(hl_world_turn(world, plank, 1, HL_TURN_RESPONSE_PUSH_CLEAR, NULL, &turned));
    CHECK(turned.stopped_by == HL_NO_BODY && turned.pose.position.y < -4);
}

static void a_separation_parts_bodies_and_lists_those_with_no_room(void) {
    HlWorld *world = new_world();
    const HlShape *square = box(10, 10);
    HlBodyId left = add_movable(world, square, -4, 0);
    HlBodyId right = add_movable(world, square, 4, 0);
    HlSeparated separated;
    OK(hl_world_separate_with(world, &(HlSeparateOptions){.rounds = 2, .filter.layers = 2}, NULL));
    CHECK(is(position_of(world, left), -4, 0));
    OK(hl_world_separate_with(world, &(HlSeparateOptions){0}, &separated));
    CHECK(separated.stuck_count == 0 && is_close(position_of(world, right).x, 5));

    const HlVec2 cell[] = {{-99, -99}, {99, -99}, {99, 99}, {-99, 99},
                           {-9, -5},   {9, -5},   {9, 5},   {-9, 5}};
    HlShape *walls;
    OK(hl_shape_polygon_with_holes(cell, 8, (size_t[]){4, 4}, 2, &walls));
    HlBodyId level = add_fixed(world, keep(walls), 0, 0);
    OK(hl_world_set_poses(world, (HlBodyId[]){left, right}, (HlPose[]){pose(-4, 0), pose(4, 0)},
                          2));
    OK(hl_world_separate(world, &separated));
    HlBodyPair stuck;
    HlCrush cause;
    HlCount count;
    OK(hl_separated_stuck(&separated, &stuck, 1, &count));
    OK(hl_separated_crush_causes(&separated, &cause, 1, &count));
    CHECK(separated.stuck_count == 1 && stuck.a == left && stuck.b == right);
    CHECK(separated.crush_cause_count == 1 && cause.blocked_by == level);
}

static void a_walker_climbs_a_kerb_shoves_a_crate_and_drops_through_a_ledge(void) {
    HlWorld *world = new_world();
    HlBodyId ground = add_fixed(world, box(400, 20), 0, 10);
    add_fixed(world, box(10, 4), 10, -2);
    HlBodyId crate = add_movable(world, box(8, 8), 40, -4);
    HlBodyId hero = add_movable(world, box(4, 8), 0, -4);
    HlWalker *walker;
    OK(hl_walker_new(hero, V(0, -1), &walker));
    OK(hl_walker_set_step_height(walker, 4));
    OK(hl_walker_set_pushing(walker, true));

    HlWalked walked;
    HlVec2 velocity = {2, 0};
    for (int frame = 0; frame < 30; frame++) {
        velocity.y += 0.5f;
        OK(hl_walker_step(walker, world, velocity, NULL, &walked));
        OK(hl_walked_clip(&walked, velocity, &velocity));
    }
    HlBodyId shoved;
    HlCount count;
    OK(hl_walked_shoved(&walked, &shoved, 1, &count));
    CHECK(is(walked.moved.position, 60, -4) && is(velocity, 2, 0) && shoved == crate);
    CHECK(walked.is_on_floor && walked.floor.body == ground && !walked.wall.hit.found);

    OK(hl_world_set_one_way(world, ground, HL_FACING_MINUS_Y));
    OK(hl_walker_drop_through(walker));
    OK(hl_walker_step(walker, world, V(0, 3), NULL, &walked));
    CHECK(is(walked.moved.position, 60, -1) && !walked.is_on_floor);
    OK(hl_walker_free(walker));
}

static void a_walker_gives_back_its_settings(void) {
    HlWalker *walker;
    HlWalkerState state;
    OK(hl_walker_new(7, V(0, -1), &walker));
    OK(hl_walker_set_up_direction(walker, V(1, 0)));
    OK(hl_walker_set_max_slope(walker, 0.5f));
    OK(hl_walker_set_step_height(walker, 2));
    OK(hl_walker_set_corner_correction(walker, 3));
    OK(hl_walker_set_snapping(walker, false));
    OK(hl_walker_set_pushing(walker, true));
    OK(hl_walker_state(walker, &state));
    CHECK(state.body == 7 && is(state.up_direction, 1, 0) && state.max_slope == 0.5f);
    CHECK(state.step_height == 2 && state.corner_correction == 3);
    CHECK(!state.is_snapping && state.is_pushing && !state.is_on_floor);
    OK(hl_walker_free(walker));
}

void test_moves(void) {
    RUN(a_slide_tells_what_it_met);
    RUN(a_world_keeps_the_lists_of_its_last_1024_moves);
    RUN(a_larger_world_keeps_a_move_of_each_body);
    RUN(each_option_changes_a_move);
    RUN(a_body_in_a_wall_is_freed);
    RUN(a_push_shoves_and_a_kinematic_one_crushes);
    RUN(a_wall_stops_a_turn_or_is_pushed_off_from);
    RUN(a_separation_parts_bodies_and_lists_those_with_no_room);
    RUN(a_walker_climbs_a_kerb_shoves_a_crate_and_drops_through_a_ledge);
    RUN(a_walker_gives_back_its_settings);
}
