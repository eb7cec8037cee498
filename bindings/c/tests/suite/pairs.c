// Questions about two shapes.

#include "check.h"

static void touching_is_not_overlapping(void) {
    HlPlaced floor = at(box(320, 16), 0, 0);
    const HlShape *player = box(16, 16);
    const HlRelation expected[] = {HL_RELATION_APART, HL_RELATION_TOUCHING,
                                   HL_RELATION_OVERLAPPING};
    HlPlaced players[3], floors[3];
    for (int i = 0; i < 3; i++) {
        players[i] = at(player, 0, -17.0f + i);
        floors[i] = floor;
        HlRelation relation;
        bool overlaps, intersects;
        OK(hl_relation(players[i], floor, &relation));
        OK(hl_overlaps(players[i], floor, &overlaps));
        OK(hl_intersects(players[i], floor, &intersects));
        CHECK(relation == expected[i] && overlaps == (i == 2) && intersects == (i >= 1));
    }

    bool verdicts[3];
    HlContact contacts[3];
    OK(hl_overlaps_each(players, floors, 3, verdicts));
    OK(hl_contacts_each(players, floors, 3, contacts));
    CHECK(!verdicts[0] && !verdicts[1] && verdicts[2]);
    CHECK(!contacts[0].found && contacts[1].found && contacts[1].depth == 0);
    CHECK(contacts[2].depth == 1 && is(contacts[2].normal, 0, -1));
    OK(hl_overlaps_each(NULL, NULL, 0, NULL));
}

static void a_contact_pushes_the_first_shape_out(void) {
    HlShape *hammer;
    OK(hl_shape_compound((HlPlaced[]){at(ball(1), 0, -30), at(box(16, 16), 0, 0)}, 2, &hammer));
    HlPlaced a = at(keep(hammer), 0, -5);
    HlPlaced b = at(box(200, 50), 0, 25);
    HlContact contact;
    HlPose freed;
    HlContactPoint points[4];
    HlCount count;
    OK(hl_contact(a, b, &contact));
    CHECK(contact.found && contact.is_shortest && contact.depth == 3 && is(contact.normal, 0, -1));
    CHECK(hl_part_id_member(contact.part_a) == 1 && hl_part_id_index(contact.part_a) == 1);
    CHECK(hl_part_id_member(contact.part_b) == 0 && hl_part_id_cell(contact.part_b).x == -1);
    OK(hl_pushed_out_of(a, b, &freed));
    CHECK(is(freed.position, 0, -8));
    OK(hl_manifold(a, b, points, 4, &count));
    CHECK(count.written == 2 && fabsf(points[0].point.x) == 8 && points[0].depth == 3);

    OK(hl_contact(at(hammer, NAN, 0), b, &contact));
    CHECK(!contact.found && contact.depth == 0);
}

static void two_balls_have_a_gap(void) {
    HlPlaced a = at(ball(5), 0, 0);
    HlPlaced b = at(a.shape, 13, 0);
    float distance;
    HlClosestPoints closest;
    HlAxis axis;
    HlRect bounds;
    OK(hl_distance(a, b, &distance));
    OK(hl_closest_points(a, b, &closest));
    OK(hl_separating_axis(a, b, &axis));
    OK(hl_bounds(b, &bounds));
    CHECK(distance == 3 && closest.found && is(closest.on_a, 5, 0) && is(closest.on_b, 8, 0));
    CHECK(axis.found && is(axis.direction, -1, 0) && axis.gap == 3 && axis.b.max == -8);
    CHECK(is(bounds.min, 8, -5) && is(bounds.max, 18, 5));

    for (int beyond = 0; beyond < 2; beyond++) {
        bool answers[3];
        OK(hl_is_within(a, b, 3.0f - beyond, &answers[0]));
        OK(hl_contains(a, V(3, 4.0f + beyond), &answers[1]));
        OK(hl_contains_shape(a, at(box(6, 8.0f + beyond), 0, 0), &answers[2]));
        CHECK(answers[0] == !beyond && answers[1] == !beyond && answers[2] == !beyond);
    }
}

static void rays_and_casts_give_the_share_of_their_way(void) {
    HlPlaced wall = at(box(2, 40), 51, 0);
    HlPlaced mover = at(ball(5), 0, 0);
    HlHit hit;
    HlImpact impact;
    OK(hl_raycast(wall, V(0, 0), V(200, 0), &hit));
    CHECK(hit.found && hit.time == 0.25f && is(hit.normal, -1, 0) && !hit.started_inside);
    OK(hl_raycast(wall, V(0, 0), V(-200, 0), &hit));
    CHECK(!hit.found);
    OK(hl_cast(mover, V(200, 0), wall, &hit));
    CHECK(is(hit.point, 50, 0) && is(hit.position, 45, 0));
    OK(hl_time_of_impact(mover, (HlMotion){{60, 0}, 0}, wall, (HlMotion){{-30, 0}, 0}, &impact));
    CHECK(impact.found && impact.time == 0.5f);
    CHECK(is(impact.pose_a.position, 30, 0) && is(impact.pose_b.position, 36, 0));
}

void test_pairs(void) {
    RUN(touching_is_not_overlapping);
    RUN(a_contact_pushes_the_first_shape_out);
    RUN(two_balls_have_a_gap);
    RUN(rays_and_casts_give_the_share_of_their_way);
}
