// Bodies, their settings, and the lists of an update.

#include "check.h"

static void check_unusual_settings(const HlWorld *world, HlBodyId id) {
    HlBody body;
    OK(hl_world_body(world, id, &body));
    CHECK(is(body.pose.position, 1, 2) && body.pose.sin == 1 && body.tag == UINT64_MAX);
    CHECK(body.kind == HL_BODY_KIND_KINEMATIC && body.solid_side == HL_FACING_MINUS_X);
    uint64_t tag;
    OK(hl_world_tag(world, id, &tag));
    CHECK(tag == UINT64_MAX);
    CHECK(body.layers == 6 && body.mask == 9 && body.weight == 3);
    CHECK(body.is_sensor && body.is_resisting && !body.is_enabled);
}

static void each_setting_goes_in_by_the_struct_and_by_its_setter(void) {
    HlWorld *world = new_world();
    HlBody body = hl_body_kinematic(hl_pose(1, 2, QUARTER_TURN));
    body.tag = UINT64_MAX;
    body.solid_side = HL_FACING_MINUS_X;
    body.layers = 6;
    body.mask = 9;
    body.weight = 3;
    body.is_sensor = body.is_resisting = true;
    body.is_enabled = false;
    check_unusual_settings(world, add(world, ball(1), body));

    HlBodyId id = add_movable(world, ball(1), 0, 0);
    OK(hl_world_body(world, id, &body));
    CHECK(body.kind == HL_BODY_KIND_MOVABLE && body.layers == 1 && body.mask == HL_LAYERS_ALL);
    CHECK(!body.is_sensor && !body.is_resisting && body.is_enabled);
    OK(hl_world_set_position(world, id, V(1, 2)));
    OK(hl_world_set_angle(world, id, QUARTER_TURN));
    OK(hl_world_set_tag(world, id, UINT64_MAX));
    OK(hl_world_set_kind(world, id, HL_BODY_KIND_KINEMATIC));
    OK(hl_world_set_one_way(world, id, HL_FACING_MINUS_X));
    OK(hl_world_set_layers(world, id, 6));
    OK(hl_world_set_mask(world, id, 9));
    OK(hl_world_set_weight(world, id, 3));
    OK(hl_world_set_sensor(world, id, true));
    OK(hl_world_set_resisting(world, id, true));
    OK(hl_world_set_enabled(world, id, false));
    check_unusual_settings(world, id);

    REFUSED(hl_world_insert(world, ball(1), (HlBody){.weight = 1}, &id), HL_ERROR_ARGUMENT,
            "has to start from");
}

// As from C#, which passes a byte.
static void any_byte_but_zero_is_true(void) {
    typedef HlStatus (*TakingByte)(HlWorld *, HlBodyId, uint8_t);
    void (*volatile untyped)(void) = (void (*)(void))hl_world_set_sensor;
    HlWorld *world = new_world();
    HlBodyId id = add_movable(world, ball(1), 0, 0);
    HlBody body;
    OK(((TakingByte)untyped)(world, id, 2));
    OK(hl_world_body(world, id, &body));
    CHECK(body.is_sensor && body.is_enabled && !body.is_resisting);
}

static void a_body_outlives_the_handle_of_its_shape(void) {
    HlWorld *world = new_world();
    HlBodyId id = add_movable(world, ball(1), 0, 0);
    HlShape *shape;
    OK(hl_shape_rect(2, 3, &shape));
    OK(hl_world_set_shape(world, id, shape));
    OK(hl_shape_free(shape));
    OK(hl_world_copy_shape(world, id, &shape));
    CHECK(area_of(keep(shape)) == 6);

    HlRect bounds;
    OK(hl_world_set_pose(world, id, hl_pose(10, 0, QUARTER_TURN)));
    OK(hl_world_bounds(world, id, &bounds));
    CHECK(is(bounds.min, 8.5f, -1) && is(bounds.max, 11.5f, 1));
}

static void bodies_come_and_go_and_no_id_is_zero(void) {
    HlWorld *world = new_world();
    HlBodyId first = add_movable(world, ball(1), 0, 0);
    HlBodyId second = add_movable(world, ball(1), 0, 0);
    CHECK(first != HL_NO_BODY && hl_body_id_to_bits(first) == 0);
    CHECK(hl_body_id_from_bits(UINT64_C(1) << 32) == second && second == 2);
    OK(hl_world_set_poses(world, (HlBodyId[]){second, first}, (HlPose[]){pose(5, 0), pose(7, 0)},
                          2));
    CHECK(position_of(world, first).x == 7 && position_of(world, second).x == 5);

    HlBodyId ids[2];
    HlCount count;
    size_t length;
    bool contains;
    OK(hl_world_bodies(world, ids, 2, &count));
    CHECK(count.written == 2 && ids[0] == first && ids[1] == second);
    OK(hl_world_remove(world, first));
    OK(hl_world_contains(world, first, &contains));
    OK(hl_world_len(world, &length));
    CHECK(!contains && length == 1);
    REFUSED(hl_world_remove(world, first), HL_ERROR_STALE_BODY, "it may have been removed (id 1)");
    OK(hl_world_contains(world, second, &contains));
    CHECK(contains);
    OK(hl_world_contains(world, HL_NO_BODY, &contains));
    CHECK(!contains);
    OK(hl_world_clear(world));
    OK(hl_world_len(world, &length));
    CHECK(length == 0);
}

static void an_attached_body_follows_its_owner(void) {
    HlWorld *world = new_world();
    HlBodyId knight = add_movable(world, ball(8), 0, 0);
    HlBodyId shield = add_movable(world, box(2, 16), 0, 0);
    OK(hl_world_attach(world, shield, knight, pose(9, 0)));
    OK(hl_world_set_pose(world, knight, hl_pose(0, 50, QUARTER_TURN)));
    CHECK(is(position_of(world, shield), 0, 59));

    HlBodyId owner;
    HlAttachment attachment;
    HlCount count;
    OK(hl_world_owner_of(world, shield, &owner));
    OK(hl_world_attachments_of(world, knight, &attachment, 1, &count));
    CHECK(owner == knight && attachment.body == shield && is(attachment.offset.position, 9, 0));
    OK(hl_world_detach(world, shield));
    OK(hl_world_owner_of(world, shield, &owner));
    CHECK(owner == HL_NO_BODY);
}

static void an_overlap_is_told_to_both_bodies_and_ends_with_a_removal(void) {
    HlWorld *world = new_world();
    HlBodyId player = add_movable(world, ball(8), 0, 0);
    HlBodyId coin = add_sensor(world, ball(4), 10, 0);
    OK(hl_world_set_tag(world, coin, 7));
    OK(hl_world_update(world));

    HlEvent event;
    HlContactPair contact;
    HlPair pair;
    HlCount count;
    OK(hl_world_events(world, &event, 1, &count));
    CHECK(count.written == 1 && event.kind == HL_EVENT_KIND_BEGAN && event.is_sensor);
    CHECK(event.a == player && event.b == coin && event.tag_b == 7 && event.contact.depth == 2);
    OK(hl_world_contacts(world, &contact, 1, &count));
    CHECK(contact.a == player && is(contact.contact.normal, -1, 0) && contact.is_sensor);
    OK(hl_world_contacts_of(world, coin, &contact, 1, &count));
    CHECK(contact.b == player && is(contact.contact.normal, 1, 0));
    OK(hl_world_pairs(world, &pair, 1, &count));
    CHECK(pair.a == player && pair.b == coin && pair.relation == HL_RELATION_OVERLAPPING);

    OK(hl_world_remove(world, coin));
    OK(hl_world_update(world));
    OK(hl_world_events_of(world, coin, &event, 1, &count));
    CHECK(count.written == 1 && event.kind == HL_EVENT_KIND_ENDED && event.a == coin &&
          event.tag_a == 7);
}

static void running_into_a_body_is_an_encounter_unless_it_is_ignored(void) {
    HlWorld *world = new_world();
    HlBodyId player = add_movable(world, ball(8), 0, 0);
    HlBodyId wasp = add_movable(world, ball(2), 40, 0);
    OK(hl_world_set_tag(world, wasp, 3));
    OK(hl_world_slide(world, wasp, V(-50, 0), NULL));
    OK(hl_world_update(world));

    HlEncounter met;
    HlCount count;
    bool answer;
    OK(hl_world_encounters_of(world, player, &met, 1, &count));
    CHECK(met.kind == HL_ENCOUNTER_KIND_HIT && met.mover == wasp && met.target == player);
    CHECK(met.mover_tag == 3 && met.target_tag == 0 && is(met.hit.point, 8, 0));
    OK(hl_world_has_dropped_encounters(world, &answer));
    CHECK(!answer);

    for (int i = 0; i < 2000; i++) {
        OK(hl_world_slide(world, wasp, V(-1, 0), NULL));
    }
    OK(hl_world_update(world));
    OK(hl_world_has_dropped_encounters(world, &answer));
    CHECK(answer);

    OK(hl_world_set_ignored(world, player, wasp, true));
    OK(hl_world_is_ignored(world, wasp, player, &answer));
    OK(hl_world_slide(world, wasp, V(-50, 0), NULL));
    OK(hl_world_update(world));
    OK(hl_world_encounters(world, &met, 1, &count));
    CHECK(answer && count.written == 0);
}

void test_worlds(void) {
    RUN(each_setting_goes_in_by_the_struct_and_by_its_setter);
    RUN(any_byte_but_zero_is_true);
    RUN(a_body_outlives_the_handle_of_its_shape);
    RUN(bodies_come_and_go_and_no_id_is_zero);
    RUN(an_attached_body_follows_its_owner);
    RUN(an_overlap_is_told_to_both_bodies_and_ends_with_a_removal);
    RUN(running_into_a_body_is_an_encounter_unless_it_is_ignored);
}
