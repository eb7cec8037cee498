// Poses, shapes, grids, cuts, sprites and drawing.

#include "check.h"

static void poses_turn_x_towards_y(void) {
    HlPose turned = hl_pose(10, 20, QUARTER_TURN);
    CHECK(turned.cos == 0 && turned.sin == 1 && hl_pose_angle(turned) == QUARTER_TURN);
    CHECK(hl_pose_from_degrees(0, 0, -90).sin == -1);
    CHECK(is(hl_pose_to_world(turned, V(3, 0)), 10, 23));
    CHECK(is(hl_pose_to_local(turned, V(10, 23)), 3, 0));
    CHECK(is(hl_pose_compose(turned, pose(3, 1)).position, 9, 23));
    CHECK(is(hl_pose_inverse(turned).position, -20, 10));
    CHECK(is(hl_pose_to_world((HlPose){.position = {1, 2}}, V(3, 0)), 4, 2));
    CHECK(is(hl_pose_to_world((HlPose){.sin = 5}, V(3, 0)), 0, 3));
}

static void each_kind_of_shape_has_its_area(void) {
    const HlVec2 notched[] = {{0, 0}, {4, 0}, {4, 4}, {2, 2}, {0, 4}};
    HlPlaced members[] = {at(box(2, 2), 0, 0), at(box(2, 2), 1, 0)};
    HlShape *made[11];
    OK(hl_shape_rect_from_corners(V(4, 3), V(0, 0), &made[0]));
    OK(hl_shape_ellipse(V(2, 1), 0.0001f, &made[1]));
    OK(hl_shape_regular_polygon(4, 3, &made[2]));
    OK(hl_shape_segment(V(0, 0), V(9, 0), &made[3]));
    OK(hl_shape_capsule(V(0, 0), V(5, 0), 1, &made[4]));
    OK(hl_shape_polygon(notched, 5, &made[5]));
    OK(hl_shape_convex_hull(notched, 5, &made[6]));
    OK(hl_shape_polyline(notched, 5, &made[7]));
    OK(hl_shape_compound(members, 2, &made[8]));
    OK(hl_shape_rounded(made[3], 1, &made[9]));
    OK(hl_shape_scaled(made[0], V(-2, 1), &made[10]));
    const float areas[] = {12, 6.283f, 18, 0, 13.1416f, 12, 16, 0, 6, 21.1416f, 24};
    for (size_t i = 0; i < COUNT(made); i++) {
        CHECK(is_close(area_of(keep(made[i])), areas[i]));
    }

    HlRect bounds;
    HlVec2 centroid;
    bool is_convex[2];
    OK(hl_shape_bounds(made[10], &bounds));
    OK(hl_shape_centroid(made[10], &centroid));
    OK(hl_shape_is_convex(made[5], &is_convex[0]));
    OK(hl_shape_is_convex(made[6], &is_convex[1]));
    CHECK(is(bounds.min, -8, 0) && is(bounds.max, 0, 3) && is(centroid, -4, 1.5f));
    CHECK(!is_convex[0] && is_convex[1]);
}

static void a_polygon_gives_back_its_rings(void) {
    const HlVec2 points[] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {1, 1}, {3, 1}, {1, 3}};
    HlShape *shape;
    OK(hl_shape_polygon_with_holes(points, 7, (size_t[]){4, 3}, 2, &shape));
    CHECK(area_of(keep(shape)) == 79);

    HlOutline outline;
    HlVec2 ring[4];
    HlCount count;
    OK(hl_shape_outlines(shape, &outline, 1, &count));
    CHECK(count.written == 1 && outline.hole_count == 1 && outline.is_closed &&
          outline.radius == 0);
    OK(hl_shape_outline_points(shape, 0, 0, ring, 4, &count));
    CHECK(count.written == 4);
    OK(hl_shape_outline_points(shape, 0, 1, ring, 4, &count));
    CHECK(count.written == 3 && ring[0].x + ring[1].x + ring[2].x == 5);

    REFUSED(hl_shape_outline_points(shape, 0, 2, ring, 4, &count), HL_ERROR_ARGUMENT, "no ring 2");
    for (size_t hole = 2; hole <= 4; hole += 2) {
        REFUSED(hl_shape_polygon_with_holes(points, 7, (size_t[]){4, hole}, 2, &shape),
                HL_ERROR_ARGUMENT, "add up to 7");
    }
}

static void a_bad_shape_gets_the_message_of_the_library(void) {
    HlShape *shape = ball(1);
    REFUSED(hl_shape_polygon((HlVec2[]){{0, 0}, {2, 2}, {2, 0}, {0, 2}}, 4, &shape), HL_ERROR_SHAPE,
            "(1, 1)");
    CHECK(shape == NULL);
    REFUSED(hl_shape_polygon(NULL, 0, &shape), HL_ERROR_SHAPE, "no points");
    REFUSED(hl_shape_circle(-1, &shape), HL_ERROR_SHAPE, "radius");
}

static void a_grid_names_its_cells_in_and_out_of_a_world(void) {
    HlTileGrid *grid;
    HlTile small, ledge, tile;
    HlCell cell;
    HlVec2 cell_size;
    OK(hl_tile_grid_new(4, 3, V(10, 20), &grid));
    OK(hl_tile_grid_add_tile(grid, box(2, 2), &small));
    OK(hl_tile_grid_add_one_way_tile(grid, box(2, 2), HL_FACING_PLUS_Y, &ledge));
    CHECK(small == 2 && ledge == 3);
    OK(hl_tile_grid_set(grid, CELL(3, 1), HL_TILE_FULL));
    OK(hl_tile_grid_set(grid, CELL(1, 1), ledge));
    REFUSED(hl_tile_grid_set(grid, CELL(-1, 0), small), HL_ERROR_SHAPE, "(-1, 0)");
    OK(hl_tile_grid_get(grid, CELL(-1, 0), &tile));
    CHECK(tile == HL_TILE_EMPTY);
    OK(hl_tile_grid_cell_at(grid, V(35, 25), &cell));
    CHECK(cell.x == 3 && cell.y == 1);
    OK(hl_tile_grid_cell_at(grid, V(45, 25), &cell));
    CHECK(cell.x == -1 && cell.y == -1);

    HlShape *shape;
    OK(hl_tile_grid_to_shape(grid, &shape));
    OK(hl_tile_grid_free(grid));
    HlWorld *world = new_world();
    HlBodyId level = add_fixed(world, keep(shape), 0, 0);
    HlBodyHit found;
    OK(hl_world_raycast(world, V(10, 0), V(0, 99), &(HlFilter){.heeding_one_way = true}, &found));
    CHECK(!found.hit.found);
    OK(hl_world_raycast(world, V(35, 0), V(0, 99), NULL, &found));
    cell = hl_part_id_cell(found.hit.part);
    CHECK(cell.x == 3 && cell.y == 1);
    OK(hl_world_set_tile(world, level, cell, small));
    OK(hl_world_tile(world, level, cell, &tile));
    CHECK(tile == small);
    REFUSED(hl_world_tile(world, add_fixed(world, ball(1), 0, 0), cell, &tile), HL_ERROR_WORLD,
            "not a tile grid");

    OK(hl_shape_to_grid(shape, &grid));
    OK(hl_tile_grid_get(grid, cell, &tile));
    OK(hl_tile_grid_size(grid, &cell));
    OK(hl_tile_grid_cell_size(grid, &cell_size));
    CHECK(tile == HL_TILE_FULL && cell.x == 4 && cell.y == 3 && is(cell_size, 10, 20));
    OK(hl_tile_grid_free(grid));
    OK(hl_shape_to_grid(ball(1), &grid));
    CHECK(grid == NULL);
}

static void cuts_give_pieces_that_are_the_callers(void) {
    HlPlaced plank = at(box(100, 10), 500, 0);
    HlPlaced post = at(box(10, 40), 510, 0);
    HlShape *pieces[2];
    HlCount count;
    OK(hl_subtract(plank, post, pieces, 2, &count));
    CHECK(count.written == 2 && area_of(keep(pieces[0])) + area_of(keep(pieces[1])) == 900);
    OK(hl_intersection(plank, post, pieces, 2, &count));
    CHECK(count.written == 1 && area_of(keep(pieces[0])) == 100);
    OK(hl_union(plank, post, pieces, 2, &count));
    CHECK(count.written == 1 && area_of(keep(pieces[0])) == 1300);

    CHECK(hl_split(plank, V(500, 0), V(500, 1), pieces, 1, &count) == HL_INCOMPLETE);
    CHECK(count.written == 0 && count.total == 2);
    OK(hl_split(plank, V(500, 0), V(500, 1), pieces, 2, &count));
    CHECK(area_of(keep(pieces[0])) == 500 && area_of(keep(pieces[1])) == 500);
}

static void a_tracer_follows_the_alpha(void) {
    const uint8_t rgba[] = {9, 9, 9, 200, 255, 255, 255, 100, 0, 0, 0, 255, 0, 0, 0, 255};
    HlTracer tracer = hl_tracer_default();
    tracer.tolerance = 0;
    HlShape *shape;
    OK(hl_tracer_trace_alpha(tracer, 2, 4, rgba, sizeof rgba, &shape));
    CHECK(area_of(keep(shape)) == 3);
    tracer.threshold = 201;
    OK(hl_tracer_trace_alpha(tracer, 2, 4, rgba, sizeof rgba, &shape));
    CHECK(area_of(keep(shape)) == 2);
    REFUSED(hl_tracer_trace_alpha(tracer, 2, 3, rgba, sizeof rgba, &shape), HL_ERROR_ARGUMENT,
            "16 bytes");

    HlFile png = read_file("scenes/knight.png");
    HlCount count;
    tracer.max_points = 4;
    OK(hl_tracer_trace_png(tracer, png.bytes, png.size, &shape));
    CHECK(hl_shape_outline_points(keep(shape), 0, 0, NULL, 0, &count) == HL_INCOMPLETE);
    CHECK(count.total == 4);
    free((void *)png.bytes);
}

static size_t strokes_of_kind(HlSketch sketch, const HlWorld *world, HlStrokeKind kind) {
    HlStroke strokes[256];
    HlCount count;
    size_t matches = 0;
    OK(hl_sketch_world(&sketch, world, strokes, COUNT(strokes), &count));
    for (size_t i = 0; i < count.written; i++) {
        matches += strokes[i].kind == kind;
    }
    return matches;
}

static void the_triangles_of_a_sketch_fill_its_shape(void) {
    HlShape *shape;
    OK(hl_shape_polygon((HlVec2[]){{0, 0}, {4, 0}, {4, 4}, {2, 2}, {0, 4}}, 5, &shape));
    HlStroke strokes[32];
    HlCount count;
    OK(hl_sketch_shape(NULL, at(keep(shape), 7, 0), strokes, COUNT(strokes), &count));
    float area = 0;
    float length = 0;
    for (size_t i = 0; i < count.written; i++) {
        const HlVec2 *p = strokes[i].points;
        if (strokes[i].kind == HL_STROKE_KIND_FILL) {
            CHECK(strokes[i].point_count == 3);
            area +=
                ((p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x)) / 2;
        } else {
            CHECK(strokes[i].point_count == 2);
            length += hypotf(p[1].x - p[0].x, p[1].y - p[0].y);
        }
    }
    CHECK(area == 12 && is_close(length, 12 + 2 * sqrtf(8)));

    HlWorld *world = new_world();
    HlBodyId id = add_movable(world, shape, 0, 0);
    OK(hl_sketch_world(NULL, world, strokes, COUNT(strokes), &count));
    CHECK(strokes[0].body == id);
    add_movable(world, ball(1), 2, -0.5f);
    OK(hl_world_update(world));
    CHECK(strokes_of_kind((HlSketch){0}, world, HL_STROKE_KIND_BOUNDS) == 0);
    CHECK(strokes_of_kind((HlSketch){.bounds = true}, world, HL_STROKE_KIND_BOUNDS) == 8);
    CHECK(strokes_of_kind((HlSketch){.parts = true}, world, HL_STROKE_KIND_PART) >= 6);
    CHECK(strokes_of_kind((HlSketch){.contacts = true}, world, HL_STROKE_KIND_CONTACT) > 0);
    CHECK(strokes_of_kind((HlSketch){.tolerance = 0.2f}, world, HL_STROKE_KIND_FILL) <
          strokes_of_kind((HlSketch){0}, world, HL_STROKE_KIND_FILL));
    CHECK(strokes_of_kind((HlSketch){.without_fills = true}, world, HL_STROKE_KIND_FILL) == 0);
    HlRect elsewhere = {{50, 50}, {60, 60}};
    CHECK(strokes_of_kind((HlSketch){.view = &elsewhere}, world, HL_STROKE_KIND_FILL) == 0);
}

void test_shapes(void) {
    RUN(poses_turn_x_towards_y);
    RUN(each_kind_of_shape_has_its_area);
    RUN(a_polygon_gives_back_its_rings);
    RUN(a_bad_shape_gets_the_message_of_the_library);
    RUN(a_grid_names_its_cells_in_and_out_of_a_world);
    RUN(cuts_give_pieces_that_are_the_callers);
    RUN(a_tracer_follows_the_alpha);
    RUN(the_triangles_of_a_sketch_fill_its_shape);
}
