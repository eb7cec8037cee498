#include "check.h"

static HlShape *shapes[64];
static size_t shape_count;
static HlWorld *worlds[4];
static size_t world_count;

void check(bool holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\nThe last error was: %s\n", file, line, text, hl_last_error());
        exit(1);
    }
}

void run(void (*test)(void), const char *name) {
    printf("%s\n", name);
    test();
    while (shape_count > 0) {
        OK(hl_shape_free(shapes[--shape_count]));
    }
    while (world_count > 0) {
        OK(hl_world_free(worlds[--world_count]));
    }
    CHECK(hl_object_count() == 0);
}

HlShape *keep(HlShape *shape) {
    CHECK(shape_count < COUNT(shapes));
    shapes[shape_count++] = shape;
    return shape;
}

HlShape *box(float width, float height) {
    HlShape *shape;
    OK(hl_shape_rect(width, height, &shape));
    return keep(shape);
}

HlShape *ball(float radius) {
    HlShape *shape;
    OK(hl_shape_circle(radius, &shape));
    return keep(shape);
}

HlWorld *new_world(void) {
    CHECK(world_count < COUNT(worlds));
    OK(hl_world_new(&worlds[world_count]));
    return worlds[world_count++];
}

HlPose pose(float x, float y) {
    return hl_pose(x, y, 0);
}

HlPlaced at(const HlShape *shape, float x, float y) {
    return hl_shape_at(shape, pose(x, y));
}

HlBodyId add(HlWorld *world, const HlShape *shape, HlBody body) {
    HlBodyId id;
    OK(hl_world_insert(world, shape, body, &id));
    return id;
}

HlBodyId add_movable(HlWorld *world, const HlShape *shape, float x, float y) {
    return add(world, shape, hl_body_movable(pose(x, y)));
}

HlBodyId add_fixed(HlWorld *world, const HlShape *shape, float x, float y) {
    return add(world, shape, hl_body_fixed(pose(x, y)));
}

HlBodyId add_sensor(HlWorld *world, const HlShape *shape, float x, float y) {
    HlBody body = hl_body_fixed(pose(x, y));
    body.is_sensor = true;
    return add(world, shape, body);
}

HlVec2 position_of(const HlWorld *world, HlBodyId id) {
    HlPose found;
    OK(hl_world_pose(world, id, &found));
    return found.position;
}

float area_of(const HlShape *shape) {
    float area;
    OK(hl_shape_area(shape, &area));
    return area;
}

uint64_t hash_of(const HlWorld *world) {
    uint64_t hash;
    OK(hl_world_state_hash(world, &hash));
    return hash;
}

bool is(HlVec2 point, float x, float y) {
    return point.x == x && point.y == y;
}

bool is_close(float a, float b) {
    return fabsf(a - b) < 1e-3f;
}

bool is_text(const char *text, const char *expected) {
    return text != NULL && strcmp(text, expected) == 0;
}

HlFile read_file(const char *path) {
    enum {
        MOST = 1 << 16
    };
    uint8_t *bytes = malloc(MOST);
    FILE *file = fopen(path, "rb");
    CHECK(bytes != NULL && file != NULL);
    size_t size = fread(bytes, 1, MOST, file);
    CHECK(size < MOST && fclose(file) == 0);
    return (HlFile){path, bytes, size};
}

int main(void) {
    CHECK(is_text(hl_last_error(), ""));
    test_shapes();
    test_pairs();
    test_worlds();
    test_queries();
    test_moves();
    test_saving();
    test_levels();
    test_conventions();
    test_bad_input();
    return 0;
}
