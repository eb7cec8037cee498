// Plays the game of crates/hairline/examples/replay/main.rs, and prints its hash.

#include "digest.h"
#include "random.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define V(x, y) ((HlVec2){x, y})

enum {
    SHAPES = 32,
    CROWD = 1000,
    MOST_BODIES = 2600,
    MOST_PIECES = 64
};

static HlWorld *world;
static HlShape *shapes[SHAPES];
static HlBodyId ids[MOST_BODIES];
static uint32_t id_count;
static HlBodyId level, lift, hero;
static HlWalker *walker;

// A body that is not in the world.
typedef struct {
    const HlShape *shape;
    HlBody body;
} Probe;

typedef struct {
    uint32_t actor;
    Probe probe;
    HlPlaced placed;
    HlVec2 delta;
    HlVec2 back;
    float turn;
} Input;

static void make_shapes(void) {
    HlVec2 ring[20];
    HlShape *ball, *star, *mirrored;
    ok(hl_shape_circle(0.6f, &ball));
    any_ring(ring, 10, 0.4, 1.0);
    ok(hl_shape_polygon(ring, 10, &star));
    HlPlaced members[] = {{ball, hl_pose(0.5f, 0, 0)}, {star, hl_pose(-0.5f, 0, 1)}};
    ok(hl_shape_compound(members, 2, &shapes[0]));
    any_ring(ring, 8, 0.9, 1.2);
    any_ring(ring + 8, 5, 0.5, 0.5);
    ok(hl_shape_polygon_with_holes(ring, 13, (size_t[]){8, 5}, 2, &shapes[1]));
    any_ring(ring, 5, 0.5, 1.0);
    ok(hl_shape_polyline(ring, 5, &shapes[2]));
    ok(hl_shape_scaled(star, V(-1, 0.7f), &mirrored));
    ok(hl_shape_rounded(mirrored, 0.1f, &shapes[3]));
    ok(hl_shape_ellipse(V(1, 0.4f), 0.002f, &shapes[4]));
    ok(hl_shape_regular_polygon(130, 0.8f, &shapes[5]));
    ok(hl_shape_rect(1, 1, &shapes[6]));
    shapes[7] = ball;
    ok(hl_shape_free(star));
    ok(hl_shape_free(mirrored));

    const uint32_t counts[] = {1, 2, 2, 3, 4, 5, 6, 7, 8, 9, 14, 20};
    for (int i = 0; i < 12; i++) {
        HlShape **pair = &shapes[8 + 2 * i];
        any_ring(ring, counts[i], 0.6, 0.8);
        ok(hl_shape_convex_hull(ring, counts[i], &pair[1]));
        ok(hl_shape_rounded(pair[1], between(0.05, 0.5), &pair[0]));
    }
}

static HlShape *make_level(void) {
    HlTileGrid *grid;
    HlShape *slope, *ledge, *shape;
    HlTile pattern[] = {0, HL_TILE_FULL, 0, HL_TILE_EMPTY};
    ok(hl_tile_grid_new(40, 4, V(1, 1), &grid));
    ok(hl_shape_polygon((HlVec2[]){{0, 1}, {1, 0}, {1, 1}}, 3, &slope));
    ok(hl_shape_rect_from_corners(V(0, 0), V(1, 0.2f), &ledge));
    ok(hl_tile_grid_add_tile(grid, slope, &pattern[0]));
    ok(hl_tile_grid_add_one_way_tile(grid, ledge, HL_FACING_MINUS_Y, &pattern[2]));
    for (int32_t x = 0; x < 40; x++) {
        ok(hl_tile_grid_set(grid, (HlCell){x, 3}, HL_TILE_FULL));
        ok(hl_tile_grid_set(grid, (HlCell){x, 2}, pattern[x % 4]));
    }
    ok(hl_tile_grid_to_shape(grid, &shape));
    ok(hl_tile_grid_free(grid));
    ok(hl_shape_free(slope));
    ok(hl_shape_free(ledge));
    return shape;
}

static Probe any_body(double half) {
    const HlShape *shape = shapes[below(SHAPES)];
    HlVec2 at = any_point(half);
    HlPose pose = {.position = {floorf(at.x), floorf(at.y)}};
    if (below(2) == 0) {
        pose = hl_pose(at.x, at.y, between(-4, 4));
    }
    uint32_t kind = below(8);
    HlBody body = kind == 0 ? hl_body_fixed(pose) : hl_body_movable(pose);
    body.is_sensor = kind == 1;
    if (kind > 1) {
        body.weight = between(1, 3);
    }
    return (Probe){shape, body};
}

static HlBodyId insert(Probe probe) {
    HlBodyId id;
    ok(hl_world_insert(world, probe.shape, probe.body, &id));
    return id;
}

static void start_game(uint32_t count) {
    HlShape *tiles = make_level();
    HlShape *slab, *capsule;
    ok(hl_world_new(&world));
    ok(hl_shape_rect(4, 0.5f, &slab));
    ok(hl_shape_capsule(V(0, -0.3f), V(0, 0.3f), 0.3f, &capsule));
    level = insert((Probe){tiles, hl_body_fixed(hl_pose(-20, 0, 0))});
    lift = insert((Probe){slab, hl_body_kinematic(hl_pose(0, 0, 0))});
    hero = insert((Probe){capsule, hl_body_movable(hl_pose(0, 0, 0))});
    ok(hl_shape_free(tiles));
    ok(hl_shape_free(slab));
    ok(hl_shape_free(capsule));

    ok(hl_walker_new(hero, V(0, -1), &walker));
    ok(hl_walker_set_step_height(walker, 0.3f));
    ok(hl_walker_set_corner_correction(walker, 0.2f));
    ok(hl_walker_set_pushing(walker, true));
    seed = 2026;
    make_shapes();
    for (id_count = 0; id_count < count; id_count++) {
        ids[id_count] = insert(any_body(1.3 * sqrt(count)));
    }
}

static void add_pieces(HlStatus status, HlShape **pieces, const HlCount *count) {
    // A cut that would lose a bare point or line is refused.
    if (status != HL_ERROR_SHAPE) {
        ok(status);
    }
    for (size_t i = 0; i < count->written; i++) {
        add_outlines(pieces[i]);
        ok(hl_shape_free(pieces[i]));
    }
}

static void ask_how_they_stand(HlPlaced a, HlPlaced b) {
    HlRelation relation;
    ok(hl_relation(a, b, &relation));
    add_number(relation);
    HlContact contact;
    ok(hl_contact(a, b, &contact));
    if (add_option(contact.found)) {
        add_contact(contact);
    }
    HlPose pose;
    ok(hl_pushed_out_of(a, b, &pose));
    add_pose(pose);
    ADD_LIST(HlContactPoint, add_contact_point, hl_manifold(a, b, LIST));
    float distance;
    ok(hl_distance(a, b, &distance));
    add_number(distance);
    HlClosestPoints closest;
    ok(hl_closest_points(a, b, &closest));
    if (add_option(closest.found)) {
        add_number(2);
        add_point(closest.on_a);
        add_point(closest.on_b);
    }
    HlAxis axis;
    ok(hl_separating_axis(a, b, &axis));
    if (add_option(axis.found)) {
        add_axis(axis);
    }
}

static void ask_pair(const Input *input, HlPlaced b) {
    HlPlaced a = input->placed;
    ask_how_they_stand(a, b);
    HlHit hit;
    ok(hl_cast(a, input->delta, b, &hit));
    if (add_option(hit.found)) {
        add_hit(hit);
    }
    HlImpact impact;
    ok(hl_time_of_impact(a, (HlMotion){input->delta, input->turn}, b, (HlMotion){input->back, 0},
                         &impact));
    if (add_option(impact.found)) {
        add_impact(impact);
    }
    HlRect bounds;
    ok(hl_bounds(b, &bounds));
    add_point(bounds.min);
    add_point(bounds.max);
    HlVec2 centroid;
    ok(hl_shape_centroid(a.shape, &centroid));
    add_point(centroid);
    bool contains;
    ok(hl_contains_shape(b, a, &contains));
    add_number(contains);

    if (input->turn > 0.875f) {
        HlShape *pieces[MOST_PIECES];
        HlCount count;
        add_pieces(hl_subtract(a, b, pieces, MOST_PIECES, &count), pieces, &count);
        add_pieces(hl_union(a, b, pieces, MOST_PIECES, &count), pieces, &count);
        add_pieces(hl_split(a, input->delta, b.pose.position, pieces, MOST_PIECES, &count), pieces,
                   &count);
    }
}

static void ask_neighbours(const Input *input) {
    static HlBodyId near[CAPACITY];
    HlCount count;
    ok(hl_world_within(world, input->placed, 0.5f, NULL, near, CAPACITY, &count));
    for (size_t i = 0; i < count.written && i < 2; i++) {
        HlShape *shape;
        HlPose pose;
        ok(hl_world_copy_shape(world, near[i], &shape));
        ok(hl_world_pose(world, near[i], &pose));
        ask_pair(input, hl_shape_at(shape, pose));
        ok(hl_shape_free(shape));
    }
}

static void ask_world(const Input *input) {
    HlPlaced shape = input->placed;
    HlVec2 delta = input->delta;
    HlBodyHit hit;
    ok(hl_world_raycast(world, delta, shape.pose.position, NULL, &hit));
    add_optional_body_hit(hit);
    ADD_LIST(HlBodyHit, add_body_hit, hl_world_cast_all(world, shape, delta, NULL, LIST));
    ok(hl_world_cast(world, shape, delta, NULL, &hit));
    add_optional_body_hit(hit);
    HlNearest nearest;
    ok(hl_world_nearest(world, shape, NULL, &nearest));
    if (add_option(nearest.body != HL_NO_BODY)) {
        add_nearest(nearest);
    }
    ADD_LIST(HlBodyId, add_id, hl_world_at_point(world, delta, NULL, LIST));
    ADD_LIST(HlBodyId, add_id, hl_world_in_rect(world, (HlRect){delta, input->back}, NULL, LIST));
    ADD_LIST(HlNearest, add_nearest, hl_world_nearest_k(world, shape, 3, NULL, LIST));
    bool fits;
    ok(hl_world_fits(world, hero, shape, &fits));
    add_number(fits);

    if (input->turn < -0.875f) {
        HlFilter filter = {.heeding_one_way = true};
        HlMotion swing = {delta, input->turn};
        ADD_LIST(HlBodyHit, add_body_hit, hl_world_sweep_all(world, shape, swing, &filter, LIST));
        HlRoomReport room;
        ok(hl_world_find_room(world, shape, (HlRect){{-9, -9}, {9, 9}}, &filter, &room));
        if (add_option(room.found)) {
            add_pose(room.pose);
        }
        ADD_LIST(HlVec2, add_point,
                 hl_world_visibility(world, shape.pose.position, 5, &filter, LIST));
    }
}

static void separate(uint32_t rounds) {
    HlSeparated separated;
    ok(hl_world_separate_with(world, &(HlSeparateOptions){.rounds = rounds}, &separated));
    add_separated(separated);
}

static void move(const Input *input, uint32_t roll) {
    HlBodyId id = ids[input->actor];
    HlVec2 delta = input->delta;
    HlVec2 velocity;
    HlMoved moved[2];
    if (roll < 6) {
        ok(hl_world_slide(world, id, delta, moved));
        ok(hl_moved_clip(moved, delta, &velocity));
        add_moved(moved[0]);
        add_point(velocity);
    } else if (roll < 10) {
        HlBodyId both[] = {id, ids[(input->actor + 1) % id_count]};
        HlMoveOptions forgiving = {.corner_correction = 0.3f};
        ok(hl_world_move_all(world, both, (HlVec2[]){delta, input->back}, 2, &forgiving, moved));
        add_number(2);
        add_moved(moved[0]);
        add_moved(moved[1]);
    } else if (roll < 14) {
        ok(hl_world_move_with(world, id, delta, &(HlMoveOptions){.response = HL_RESPONSE_BOUNCE},
                              moved));
        ok(hl_moved_reflect(moved, delta, &velocity));
        add_moved(moved[0]);
        add_point(velocity);
    } else if (roll < 22) {
        HlPushed pushed;
        ok(hl_world_push(world, id, delta, &pushed));
        add_pushed(pushed);
    } else {
        HlTurned turned;
        ok(hl_world_turn(world, id, input->turn, HL_TURN_RESPONSE_PUSH_CLEAR, NULL, &turned));
        add_turned(turned);
    }
}

static void act(const Input *input) {
    HlBodyId id = ids[input->actor];
    uint32_t roll = below(40);
    if (roll < 25) {
        move(input, roll);
    } else if (roll < 28) {
        HlTile tile = input->turn > 0 ? HL_TILE_FULL : HL_TILE_EMPTY;
        ok(hl_world_set_tile(world, level, (HlCell){(int32_t)below(40), 1}, tile));
    } else if (roll < 30) {
        ok(hl_world_set_ignored(world, id, lift, input->turn > 0));
    } else if (roll == 30 && id_count < CROWD) {
        separate(0);
    } else if (roll == 31) {
        separate(3);
    } else if (roll == 32 || roll == 33) {
        HlPose offset = hl_pose(input->delta.x, input->delta.y, input->turn);
        ok(hl_world_attach(world, insert(input->probe), id, offset));
    } else {
        ok(hl_world_remove(world, id));
        ids[input->actor] = insert(input->probe);
    }
}

static void stir(void) {
    static HlPose poses[MOST_BODIES];
    for (uint32_t i = 0; i < id_count; i++) {
        ok(hl_world_pose(world, ids[i], &poses[i]));
        HlVec2 step = any_point(0.1);
        poses[i].position.x += step.x;
        poses[i].position.y += step.y;
    }
    ok(hl_world_set_poses(world, ids, poses, id_count));
}

static void move_lift_and_hero(const Input *input) {
    HlMotion lifting = {{input->delta.x * 0.125f, input->delta.y * 0.125f}, input->turn * 0.125f};
    HlPushed pushed;
    ok(hl_world_push_with(world, lift, lifting, NULL, &pushed));
    add_pushed(pushed);

    HlVec2 stride = any_point(0.3);
    HlWalked walked;
    HlVec2 velocity;
    ok(hl_walker_step(walker, world, V(stride.x + 0.125f, stride.y + 0.25f), NULL, &walked));
    ok(hl_walked_clip(&walked, input->delta, &velocity));
    add_walked(walked);
    add_point(velocity);
}

static void play_frame(void) {
    Input input;
    input.actor = below(id_count);
    input.probe = any_body(8);
    input.placed = hl_shape_at(input.probe.shape, input.probe.body.pose);
    input.delta = any_point(3);
    input.back = V(-input.delta.x, -input.delta.y);
    input.turn = between(-1, 1);

    ask_neighbours(&input);
    ask_world(&input);
    move_lift_and_hero(&input);
    act(&input);
    if (id_count > CROWD) {
        stir();
        separate(1);
    }

    ok(hl_world_update(world));
    ADD_LIST(HlContactPair, add_contact_pair, hl_world_contacts(world, LIST));
    ADD_LIST(HlEvent, add_event, hl_world_events(world, LIST));
    ADD_LIST(HlEncounter, add_encounter, hl_world_encounters(world, LIST));
}

// Adds the hash of a whole game, and that of its world.
static void play(uint32_t bodies, int frames) {
    uint64_t so_far = digest;
    digest = EMPTY_DIGEST;
    start_game(bodies);
    for (int frame = 0; frame < frames; frame++) {
        play_frame();
    }
    uint64_t of_game = digest;
    uint64_t of_world;
    ok(hl_world_state_hash(world, &of_world));
    digest = so_far;
    add_word(of_game);
    add_word(of_world);

    ok(hl_world_free(world));
    ok(hl_walker_free(walker));
    for (int i = 0; i < SHAPES; i++) {
        ok(hl_shape_free(shapes[i]));
    }
}

int main(void) {
    digest = EMPTY_DIGEST;
    play(40, 1500);
    play(MOST_BODIES, 6);
    printf("%016" PRIx64 "\n", digest);
    return hl_object_count() != 0;
}
