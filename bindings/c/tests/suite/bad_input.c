// Every call that has a status, with each bad value in each argument. A refusal has to have its
// status and a message, and to leave the world as it was.

#include "faults.h"

// Where results go. Any of them fits, and so do CAPACITY of any item.
enum {
    CAPACITY = 256
};
static uint64_t room[CAPACITY * 32];
static HlCount count;

#define RESULT P(room)
#define BYTE_RESULT P((char *)room)
#define OPTIONAL_RESULT optional(room)
#define LIST P(room), count_of(CAPACITY), P(&count)
#define BYTE_LIST P((char *)room), count_of(sizeof room), P(&count)
#define PIECES P(&made.shape), count_of(1), P(&count)
#define NEW_SHAPE P(&made.shape)
#define BODY a_world(), live(good.body)

static const HlVec2 *three_points(void) {
    static HlVec2 points[] = {{0, 0}, {4, 0}, {0, 4}};
    points[0] = a_point(0, 0);
    return P(points);
}

static const HlPlaced *one_placed(HlPlaced *storage) {
    *storage = a_placed();
    return P(storage);
}

static void of_shapes(void) {
    HlPlaced member;
    TRY(hl_shape_rect(number(1), number(1), NEW_SHAPE));
    TRY(hl_shape_rect_from_corners(a_point(0, 0), a_point(1, 1), NEW_SHAPE));
    TRY(hl_shape_circle(number(1), NEW_SHAPE));
    TRY(hl_shape_ellipse(a_point(2, 1), number(0.1f), NEW_SHAPE));
    TRY(hl_shape_regular_polygon(any_size(5), number(1), NEW_SHAPE));
    TRY(hl_shape_segment(a_point(0, 0), a_point(1, 1), NEW_SHAPE));
    TRY(hl_shape_capsule(a_point(0, 0), a_point(1, 1), number(1), NEW_SHAPE));
    TRY(hl_shape_polygon(three_points(), count_of(3), NEW_SHAPE));
    TRY(hl_shape_polygon_with_holes(three_points(), count_of(3), P(&(size_t){any_size(3)}),
                                    count_of(1), NEW_SHAPE));
    TRY(hl_shape_convex_hull(three_points(), count_of(3), NEW_SHAPE));
    TRY(hl_shape_polyline(three_points(), count_of(3), NEW_SHAPE));
    TRY(hl_shape_compound(one_placed(&member), count_of(1), NEW_SHAPE));
    TRY(hl_shape_rounded(a_shape(), number(1), NEW_SHAPE));
    TRY(hl_shape_scaled(a_shape(), a_point(1, 2), NEW_SHAPE));
    TRY(hl_shape_free(to_free(good.shape)));
    TRY(hl_shape_bounds(a_shape(), RESULT));
    TRY(hl_shape_area(a_shape(), RESULT));
    TRY(hl_shape_centroid(a_shape(), RESULT));
    TRY(hl_shape_is_convex(a_shape(), BYTE_RESULT));
    TRY(hl_shape_outlines(a_shape(), LIST));
    TRY(hl_shape_outline_points(a_shape(), any_size(0), any_size(0), LIST));
    TRY(hl_shape_to_grid(a_shape(), P(&made.grid)));
}

static void of_grids(void) {
    TRY(hl_tile_grid_new((uint32_t)any_size(2), (uint32_t)any_size(2), a_point(1, 1),
                         P(&made.grid)));
    TRY(hl_tile_grid_free(to_free(good.grid)));
    TRY(hl_tile_grid_add_tile(a_grid(), a_shape(), RESULT));
    TRY(hl_tile_grid_add_one_way_tile(a_grid(), a_shape(), choice(HL_FACING_PLUS_X), RESULT));
    TRY(hl_tile_grid_set(a_grid(), a_cell(), (HlTile)any_size(1)));
    TRY(hl_tile_grid_get(a_grid(), a_cell(), RESULT));
    TRY(hl_tile_grid_cell_at(a_grid(), a_point(1, 1), RESULT));
    TRY(hl_tile_grid_size(a_grid(), RESULT));
    TRY(hl_tile_grid_cell_size(a_grid(), RESULT));
    TRY(hl_tile_grid_to_shape(a_grid(), NEW_SHAPE));
}

static void of_pairs(void) {
    HlPlaced a, b;
    TRY(hl_relation(a_placed(), a_placed(), RESULT));
    TRY(hl_overlaps(a_placed(), a_placed(), BYTE_RESULT));
    TRY(hl_intersects(a_placed(), a_placed(), BYTE_RESULT));
    TRY(hl_is_within(a_placed(), a_placed(), number(1), BYTE_RESULT));
    TRY(hl_contains(a_placed(), a_point(0, 0), BYTE_RESULT));
    TRY(hl_contains_shape(a_placed(), a_placed(), BYTE_RESULT));
    TRY(hl_contact(a_placed(), a_placed(), RESULT));
    TRY(hl_pushed_out_of(a_placed(), a_placed(), RESULT));
    TRY(hl_manifold(a_placed(), a_placed(), LIST));
    TRY(hl_distance(a_placed(), a_placed(), RESULT));
    TRY(hl_closest_points(a_placed(), a_placed(), RESULT));
    TRY(hl_separating_axis(a_placed(), a_placed(), RESULT));
    TRY(hl_bounds(a_placed(), RESULT));
    TRY(hl_overlaps_each(one_placed(&a), one_placed(&b), count_of(1), BYTE_RESULT));
    TRY(hl_contacts_each(one_placed(&a), one_placed(&b), count_of(1), RESULT));
    TRY(hl_raycast(a_placed(), a_point(-9, 0), a_point(20, 0), RESULT));
    TRY(hl_cast(a_placed(), a_point(1, 0), a_placed(), RESULT));
    TRY(hl_time_of_impact(a_placed(), a_motion(), a_placed(), a_motion(), RESULT));
    TRY(hl_subtract(a_placed(), a_placed(), PIECES));
    TRY(hl_intersection(a_placed(), a_placed(), PIECES));
    TRY(hl_union(a_placed(), a_placed(), PIECES));
    TRY(hl_split(a_placed(), a_point(9, 0), a_point(9, 1), PIECES));
}

static void of_bodies(void) {
    TRY(hl_world_new(P(&made.world)));
    TRY(hl_world_free(to_free(good.world)));
    TRY(hl_world_insert(a_world(), a_shape(), a_body(), OPTIONAL_RESULT));
    TRY(hl_world_remove(BODY));
    TRY(hl_world_clear(a_world()));
    TRY(hl_world_contains(a_world(), any_size(5), BYTE_RESULT));
    TRY(hl_world_len(a_world(), RESULT));
    TRY(hl_world_bodies(a_world(), LIST));
    TRY(hl_world_body(BODY, RESULT));
    TRY(hl_world_pose(BODY, RESULT));
    TRY(hl_world_tag(BODY, RESULT));
    TRY(hl_world_bounds(BODY, RESULT));
    TRY(hl_world_copy_shape(BODY, NEW_SHAPE));
    TRY(hl_world_tile(a_world(), live(good.level), a_cell(), RESULT));
    TRY(hl_world_set_position(BODY, a_point(1, 1)));
    TRY(hl_world_set_angle(BODY, number(1)));
    TRY(hl_world_set_pose(BODY, a_pose()));
    TRY(hl_world_set_poses(a_world(), P(((HlBodyId[]){good.other, live(good.body)})),
                           P(((HlPose[]){pose(9, 9), a_pose()})), count_of(2)));
    TRY(hl_world_set_shape(BODY, a_shape()));
    TRY(hl_world_set_tile(a_world(), live(good.level), a_cell(), (HlTile)any_size(1)));
    TRY(hl_world_set_kind(BODY, choice(HL_BODY_KIND_FIXED)));
    TRY(hl_world_set_one_way(BODY, choice(HL_FACING_PLUS_X)));
    TRY(hl_world_set_tag(BODY, 1));
    TRY(hl_world_set_layers(BODY, 2));
    TRY(hl_world_set_mask(BODY, 2));
    TRY(hl_world_set_weight(BODY, number(2)));
    TRY(hl_world_set_sensor(BODY, true));
    TRY(hl_world_set_resisting(BODY, true));
    TRY(hl_world_set_enabled(BODY, false));
    TRY(hl_world_set_ignored(BODY, live(good.other), true));
    TRY(hl_world_is_ignored(BODY, live(good.other), BYTE_RESULT));
    TRY(hl_world_attach(BODY, live(good.other), a_pose()));
    TRY(hl_world_detach(BODY));
    TRY(hl_world_owner_of(BODY, RESULT));
    TRY(hl_world_attachments_of(BODY, LIST));
}

static void of_updates(void) {
    TRY(hl_world_update(a_world()));
    TRY(hl_world_events(a_world(), LIST));
    TRY(hl_world_events_of(a_world(), nonzero(any_size(5) | 1), LIST));
    TRY(hl_world_encounters(a_world(), LIST));
    TRY(hl_world_encounters_of(a_world(), nonzero(any_size(5) | 1), LIST));
    TRY(hl_world_has_dropped_encounters(a_world(), BYTE_RESULT));
    TRY(hl_world_contacts(a_world(), LIST));
    TRY(hl_world_contacts_of(BODY, LIST));
    TRY(hl_world_pairs(a_world(), LIST));
}

static void of_queries(void) {
    TRY(hl_world_at_point(a_world(), a_point(0, 0), a_filter(), LIST));
    TRY(hl_world_in_rect(a_world(), a_rect(), a_filter(), LIST));
    TRY(hl_world_overlapping(a_world(), a_placed(), a_filter(), LIST));
    TRY(hl_world_intersecting(a_world(), a_placed(), a_filter(), LIST));
    TRY(hl_world_within(a_world(), a_placed(), number(1), a_filter(), LIST));
    TRY(hl_world_nearest(a_world(), a_placed(), a_filter(), RESULT));
    TRY(hl_world_nearest_k(a_world(), a_placed(), any_size(2), a_filter(), LIST));
    TRY(hl_world_raycast(a_world(), a_point(-9, 0), a_point(20, 0), a_filter(), RESULT));
    TRY(hl_world_raycast_all(a_world(), a_point(-9, 0), a_point(20, 0), a_filter(), LIST));
    TRY(hl_world_raycast_any(a_world(), a_point(-9, 0), a_point(20, 0), a_filter(), BYTE_RESULT));
    TRY(hl_world_cast(a_world(), a_placed(), a_point(9, 0), a_filter(), RESULT));
    TRY(hl_world_cast_all(a_world(), a_placed(), a_point(9, 0), a_filter(), LIST));
    TRY(hl_world_cast_any(a_world(), a_placed(), a_point(9, 0), a_filter(), BYTE_RESULT));
    TRY(hl_world_sweep_all(a_world(), a_placed(), a_motion(), a_filter(), LIST));
    TRY(hl_world_find_room(a_world(), a_placed(), a_rect(), a_filter(), RESULT));
    TRY(hl_world_visibility(a_world(), a_point(-9, 0), number(20), a_filter(), LIST));
    TRY(hl_world_visibility_cone(a_world(), a_pose(), number(20), number(1), a_filter(), LIST));
    TRY(hl_sketch_world(a_sketch(), a_world(), LIST));
    TRY(hl_sketch_shape(a_sketch(), a_placed(), LIST));
}

static void of_moves(void) {
    TRY(hl_world_slide(BODY, a_point(3, 1), OPTIONAL_RESULT));
    TRY(hl_world_move_with(BODY, a_point(3, 1), move_options(), OPTIONAL_RESULT));
    TRY(hl_world_preview_move_with(BODY, a_point(3, 1), move_options(), OPTIONAL_RESULT));
    TRY(hl_world_move_all(a_world(), P(((HlBodyId[]){good.other, live(good.body)})),
                          P(((HlVec2[]){{1, 0}, a_point(3, 1)})), count_of(2), move_options(),
                          OPTIONAL_RESULT));
    TRY(hl_world_push(BODY, a_point(3, 1), OPTIONAL_RESULT));
    TRY(hl_world_push_with(BODY, a_motion(), move_options(), OPTIONAL_RESULT));
    TRY(hl_world_turn(BODY, number(1), choice(HL_TURN_RESPONSE_PUSH_CLEAR), a_filter(),
                      OPTIONAL_RESULT));
    TRY(hl_world_separate(a_world(), OPTIONAL_RESULT));
    TRY(hl_world_separate_with(a_world(), separate_options(), OPTIONAL_RESULT));
    TRY(hl_world_is_clear(BODY, BYTE_RESULT));
    TRY(hl_world_fits(BODY, a_placed(), BYTE_RESULT));
    TRY(hl_world_nearest_clear_pose(BODY, a_pose(), RESULT));
}

// Each of these makes a call that leaves the world's hash as it is, and then spoils its result.

static void spoil(HlLists *lists) {
    lists->world = a_world();
    lists->serial += any_size(0);
}

static void undo(void) {
    OK(hl_world_restore(good.world, good.snapshot));
}

static const HlMoved *a_moved(void) {
    static HlMoved moved;
    OK(hl_world_preview_move_with(good.world, good.body, V(3, 1), NULL, &moved));
    spoil(&moved.lists);
    return P(&moved);
}

static const HlPushed *a_pushed(void) {
    static HlPushed pushed;
    OK(hl_world_push(good.world, good.body, V(3, 1), &pushed));
    undo();
    spoil(&pushed.moved.lists);
    return P(&pushed);
}

static const HlSeparated *a_separated(void) {
    static HlSeparated separated;
    OK(hl_world_separate(good.world, &separated));
    undo();
    spoil(&separated.lists);
    return P(&separated);
}

static const HlWalked *a_walked(void) {
    static HlWalked walked;
    OK(hl_walker_clone(good.walker, &made.walker));
    OK(hl_walker_step(made.walker, good.world, V(3, 1), NULL, &walked));
    undo();
    spoil(&walked.moved.lists);
    return P(&walked);
}

static void of_the_results_of_moves(void) {
    TRY(hl_moved_clip(a_moved(), a_point(1, 1), RESULT));
    TRY(hl_moved_reflect(a_moved(), a_point(1, 1), RESULT));
    TRY(hl_moved_hits(a_moved(), LIST));
    TRY(hl_moved_sensors(a_moved(), LIST));
    TRY(hl_moved_entered(a_moved(), LIST));
    TRY(hl_moved_exited(a_moved(), LIST));
    TRY(hl_pushed_shoved(a_pushed(), LIST));
    TRY(hl_pushed_crush_causes(a_pushed(), LIST));
    TRY(hl_separated_stuck(a_separated(), LIST));
    TRY(hl_separated_crush_causes(a_separated(), LIST));
    TRY(hl_walked_clip(P(&(HlWalked){.up = a_point(0, 1)}), a_point(1, 1), RESULT));
    TRY(hl_walked_shoved(a_walked(), LIST));
}

static void of_walkers_and_snapshots(void) {
    HlFile walker = read_file("crates/hairline/tests/cases/walker-v3.bytes");
    HlFile snapshot = read_file("crates/hairline/tests/cases/snapshot-v3.bytes");
    TRY(hl_walker_new(nonzero(good.body), a_point(0, 1), P(&made.walker)));
    TRY(hl_walker_clone(a_walker(), P(&made.walker)));
    TRY(hl_walker_free(to_free(good.walker)));
    TRY(hl_walker_step(a_walker(), a_world(), a_point(3, 1), a_filter(), OPTIONAL_RESULT));
    TRY(hl_walker_drop_through(a_walker()));
    TRY(hl_walker_state(a_walker(), RESULT));
    TRY(hl_walker_set_up_direction(a_walker(), a_point(0, 1)));
    TRY(hl_walker_set_max_slope(a_walker(), number(1)));
    TRY(hl_walker_set_step_height(a_walker(), number(1)));
    TRY(hl_walker_set_corner_correction(a_walker(), number(1)));
    TRY(hl_walker_set_snapping(a_walker(), false));
    TRY(hl_walker_set_pushing(a_walker(), true));
    TRY(hl_walker_to_bytes(a_walker(), BYTE_LIST));
    TRY(hl_walker_from_bytes(P(walker.bytes), any_size(walker.size), P(&made.walker)));
    TRY(hl_world_snapshot(a_world(), P(&made.snapshot)));
    TRY(hl_world_restore(a_world(), a_snapshot()));
    TRY(hl_world_state_hash(a_world(), RESULT));
    TRY(hl_snapshot_free(to_free(good.snapshot)));
    TRY(hl_snapshot_to_bytes(a_snapshot(), BYTE_LIST));
    TRY(hl_snapshot_from_bytes(P(snapshot.bytes), any_size(snapshot.size), P(&made.snapshot)));
    free((void *)walker.bytes);
    free((void *)snapshot.bytes);
}

static void of_loaders_and_tracers(void) {
    HlFile map = read_file("scenes/cellar.tmx");
    HlFile png = read_file("scenes/knight.png");
    const uint8_t alpha[] = {255, 255, 255, 0};
    TRY(hl_loader_new(P(&made.loader)));
    TRY(hl_loader_free(to_free(good.loader)));
    TRY(hl_loader_add_walkable(a_loader(), a_text("name=a")));
    TRY(hl_loader_add_solid(a_loader(), a_text("name=a")));
    TRY(hl_loader_add_one_way(a_loader(), a_text("name=a")));
    TRY(hl_loader_add_one_way_facing(a_loader(), a_text("name=a"), choice(HL_FACING_PLUS_X)));
    TRY(hl_loader_add_sensor(a_loader(), a_text("name=a")));
    TRY(hl_loader_add_joined_sensor(a_loader(), a_text("name=a")));
    TRY(hl_loader_add_movable(a_loader(), a_text("name=a")));
    TRY(hl_loader_add_kinematic(a_loader(), a_text("name=a")));
    TRY(hl_loader_add_tag(a_loader(), a_text("name=a"), 1));
    TRY(hl_loader_add_layers(a_loader(), a_text("name=a"), 1));
    TRY(hl_loader_enable_tile_numbers(a_loader()));
    TRY(hl_loader_set_level(a_loader(), a_text("a")));
    TRY(hl_loader_set_world_depth(a_loader(), 1));
    TRY(hl_loader_set_project(a_loader(), a_text("a")));
    TRY(hl_loader_load(a_loader(), a_text(map.path), P(&made.scene)));
    TRY(hl_loader_load_bytes(a_loader(), P(map.bytes), any_size(map.size), P(&made.scene)));
    TRY(hl_loader_load_with(a_loader(), a_text("a"),
                            P((&(HlFile){a_text("a"), P(map.bytes), any_size(map.size)})),
                            count_of(1), P(&made.scene)));
    TRY(hl_tracer_trace_png(a_tracer(), P(png.bytes), any_size(png.size), NEW_SHAPE));
    TRY(hl_tracer_trace_alpha(a_tracer(), any_size(2), any_size(1), P(alpha), any_size(4),
                              NEW_SHAPE));
    free((void *)map.bytes);
    free((void *)png.bytes);
}

static const HlLabel *a_label(void) {
    static HlLabel label;
    label.source = (HlLabelSource){a_scene(), any_size(0), (HlTile)any_size(0)};
    return P(&label);
}

static void of_scenes(void) {
    TRY(hl_scene_free(to_free(good.scene)));
    TRY(hl_scene_insert_into(a_scene(), a_world(), a_point(1, 1), RESULT, count_of(CAPACITY)));
    TRY(hl_scene_warnings(a_scene(), LIST));
    TRY(hl_scene_diagnostics(a_scene(), LIST));
    TRY(hl_scene_choices(a_scene(), LIST));
    TRY(hl_scene_entries(a_scene(), LIST));
    TRY(hl_scene_index_of(a_scene(), a_text("a"), RESULT));
    TRY(hl_scene_copy_shape(a_scene(), any_size(0), NEW_SHAPE));
    TRY(hl_scene_tile_label(a_scene(), any_size(0), (HlTile)any_size(1), RESULT));
    TRY(hl_scene_markers(a_scene(), LIST));
    TRY(hl_scene_marker(a_scene(), a_text("a"), RESULT));
    TRY(hl_scene_levels(a_scene(), LIST));
    TRY(hl_scene_bounds(a_scene(), RESULT));
    TRY(hl_label_property(a_label(), a_text("a"), RESULT));
    TRY(hl_label_properties(a_label(), LIST));
}

// These cannot fail, so they have to make do with anything.
static void of_calls_with_no_status(void) {
    HlPose nowhere = hl_pose(0, 0, NAN);
    CHECK(isnan(nowhere.cos) && isnan(hl_pose_from_degrees(0, 0, INFINITY).cos));
    CHECK(isnan(hl_pose_angle(nowhere)));
    CHECK(isnan(hl_pose_to_world(nowhere, V(1, 1)).x) &&
          isnan(hl_pose_to_local(nowhere, V(1, 1)).x));
    CHECK(isnan(hl_pose_compose(nowhere, nowhere).cos) && isnan(hl_pose_inverse(nowhere).cos));
    CHECK(hl_part_id_cell(UINT64_MAX).x <= 65535);
    CHECK(hl_part_id_member(UINT64_MAX) <= UINT32_MAX &&
          hl_part_id_index(UINT64_MAX) <= UINT32_MAX);
    CHECK(hl_body_id_from_bits(hl_body_id_to_bits(HL_NO_BODY)) == HL_NO_BODY);
}

void test_bad_input(void) {
    RUN(of_shapes);
    RUN(of_grids);
    RUN(of_pairs);
    RUN(of_bodies);
    RUN(of_updates);
    RUN(of_queries);
    RUN(of_moves);
    RUN(of_the_results_of_moves);
    RUN(of_walkers_and_snapshots);
    RUN(of_loaders_and_tracers);
    RUN(of_scenes);
    RUN(of_calls_with_no_status);
}
