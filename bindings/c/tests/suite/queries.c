// Looking for bodies.

#include "check.h"

// Boxes of 10 by 10 at x = 0, 30 and 60. The second is a sensor.
typedef struct {
    HlWorld *world;
    HlBodyId player, smoke, enemy;
} Row;

static Row new_row(void) {
    Row row = {.world = new_world()};
    row.player = add_movable(row.world, box(10, 10), 0, 0);
    row.smoke = add_sensor(row.world, box(10, 10), 30, 0);
    row.enemy = add_movable(row.world, box(10, 10), 60, 0);
    return row;
}

static HlBodyId first_on_ray(Row row, HlFilter filter) {
    HlBodyHit found;
    bool is_hit;
    OK(hl_world_raycast(row.world, V(-20, 0), V(100, 0), &filter, &found));
    OK(hl_world_raycast_any(row.world, V(-20, 0), V(100, 0), &filter, &is_hit));
    CHECK(is_hit == found.hit.found && is_hit == (found.body != HL_NO_BODY));
    return found.body;
}

static void each_field_of_a_filter_leaves_bodies_out(void) {
    Row row = new_row();
    OK(hl_world_set_layers(row.world, row.enemy, 4));
    HlBodyId listed[] = {HL_NO_BODY, row.player};
    CHECK(first_on_ray(row, (HlFilter){0}) == row.player);
    CHECK(first_on_ray(row, (HlFilter){.layers = 4}) == row.enemy);
    CHECK(first_on_ray(row, (HlFilter){.layers = 8}) == HL_NO_BODY);
    CHECK(first_on_ray(row, (HlFilter){.except_ids = listed, .except_count = 2}) == row.smoke);
    CHECK(first_on_ray(row, (HlFilter){.met_by = row.player, .solid = true}) == row.enemy);
    OK(hl_world_set_one_way(row.world, row.player, HL_FACING_PLUS_X));
    CHECK(first_on_ray(row, (HlFilter){.heeding_one_way = true}) == row.smoke);
}

static void places_and_shapes_find_what_is_there(void) {
    Row row = new_row();
    HlPlaced probe = at(box(24, 2), 17, 0);
    HlBodyId ids[3];
    HlCount count;
    OK(hl_world_at_point(row.world, V(32, 3), NULL, ids, 3, &count));
    CHECK(count.written == 1 && ids[0] == row.smoke);
    OK(hl_world_in_rect(row.world, (HlRect){{99, 9}, {50, 0}}, NULL, ids, 3, &count));
    CHECK(count.written == 1 && ids[0] == row.enemy);
    OK(hl_world_overlapping(row.world, probe, NULL, ids, 3, &count));
    CHECK(count.written == 1 && ids[0] == row.smoke);
    OK(hl_world_intersecting(row.world, probe, NULL, ids, 3, &count));
    CHECK(count.written == 2 && ids[0] == row.player);
    OK(hl_world_within(row.world, probe, 26, NULL, ids, 3, &count));
    CHECK(count.written == 3);

    HlNearest nearest[3];
    OK(hl_world_nearest(row.world, at(ball(0), 70, 0), NULL, nearest));
    CHECK(nearest[0].body == row.enemy && nearest[0].distance == 5);
    OK(hl_world_nearest_k(row.world, at(ball(0), 70, 0), 2, NULL, nearest, 3, &count));
    CHECK(count.written == 2 && nearest[1].body == row.smoke && nearest[1].distance == 35);

    HlRoomReport room;
    OK(hl_world_find_room(row.world, at(ball(2), 1, 0), (HlRect){{-9, -9}, {9, 9}}, NULL, &room));
    CHECK(room.found && !room.is_cut_short && is(room.pose.position, 7, 0));
    OK(hl_world_find_room(row.world, at(ball(2), 1, 0), (HlRect){{-6, -6}, {6, 6}}, NULL, &room));
    CHECK(!room.found);
}

static void casts_list_their_hits_in_order(void) {
    Row row = new_row();
    OK(hl_world_set_tag(row.world, row.enemy, 5));
    HlPlaced shot = at(ball(1), 100, 0);
    HlBodyHit hits[3];
    HlCount count;
    bool is_hit;
    OK(hl_world_raycast_all(row.world, V(100, 0), V(-80, 0), NULL, hits, 3, &count));
    CHECK(count.written == 2 && hits[0].tag == 5 && is(hits[1].hit.point, 35, 0));
    OK(hl_world_cast(row.world, shot, V(-200, 0), NULL, hits));
    CHECK(hits[0].body == row.enemy && is(hits[0].hit.position, 66, 0));
    OK(hl_world_cast_all(row.world, shot, V(-200, 0), NULL, hits, 3, &count));
    CHECK(count.written == 3 && hits[2].body == row.player);
    OK(hl_world_cast_any(row.world, shot, V(-33, 0), NULL, &is_hit));
    CHECK(!is_hit);
    OK(hl_world_cast_any(row.world, shot, V(-35, 0), NULL, &is_hit));
    CHECK(is_hit);
    OK(hl_world_sweep_all(row.world, at(box(40, 1), 60, -20), (HlMotion){{0, 0}, 3}, NULL, hits, 3,
                          &count));
    CHECK(count.written == 1 && hits[0].body == row.enemy);
}

static void sight_ends_at_a_body(void) {
    Row row = new_row();
    HlVec2 points[512];
    HlCount count;
    HlShape *lit;
    bool is_lit[2];
    OK(hl_world_visibility(row.world, V(-20, 0), 40, NULL, points, COUNT(points), &count));
    OK(hl_shape_polygon(points, count.written, &lit));
    OK(hl_contains(at(keep(lit), 0, 0), V(-50, 0), &is_lit[0]));
    OK(hl_contains(at(lit, 0, 0), V(10, 0), &is_lit[1]));
    CHECK(is_lit[0] && !is_lit[1]);

    OK(hl_world_visibility_cone(row.world, pose(-10, 0), 40, 1, NULL, points, COUNT(points),
                                &count));
    CHECK(count.written == 3 && is(points[0], -10, 0) &&
          is_close(fabsf(points[1].y), 5 * tanf(0.5f)));
}

void test_queries(void) {
    RUN(each_field_of_a_filter_leaves_bodies_out);
    RUN(places_and_shapes_find_what_is_there);
    RUN(casts_list_their_hits_in_order);
    RUN(sight_ends_at_a_body);
}
