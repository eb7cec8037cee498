#include "faults.h"

Objects good, made;

// A handle of each kind that has been freed.
static Objects freed;

// A fault that may be taken or refused.
#define ANY_STATUS ((HlStatus)2)

// The fault that is to be made this time, counting through all those of the call.
static int chosen;
// How many have been passed so far this time.
static int passed;
// HL_OK until the chosen one is made.
static HlStatus expected;
static uint64_t state_before;

static const char LEVEL[] = "{\"version\": 1, \"bodies\": [{\"shape\": {\"circle\": 1}}]}";

// What the last error holds before each call.
static const char PLANTED[] = "-12345";

// Sums up all of the objects that a call can change, but the loader.
static uint64_t state_of(Objects objects) {
    uint8_t bytes[256];
    HlCount count;
    HlTile tile;
    OK(hl_walker_to_bytes(objects.walker, bytes, sizeof bytes, &count));
    OK(hl_tile_grid_get(objects.grid, CELL(1, 1), &tile));
    uint64_t state = hash_of(objects.world) + tile;
    for (size_t i = 0; i < count.written; i++) {
        state = 31 * state + bytes[i];
    }
    return state;
}

static Objects make_objects(void) {
    Objects objects;
    HlShape *tiles;
    OK(hl_world_new(&objects.world));
    OK(hl_shape_rect(4, 4, &objects.shape));
    OK(hl_tile_grid_new(2, 2, V(4, 4), &objects.grid));
    OK(hl_tile_grid_set(objects.grid, CELL(0, 0), HL_TILE_FULL));
    OK(hl_tile_grid_to_shape(objects.grid, &tiles));
    objects.level = add_fixed(objects.world, tiles, 0, 2);
    OK(hl_shape_free(tiles));
    objects.body = add_movable(objects.world, objects.shape, 0, 0);
    objects.other = add_movable(objects.world, objects.shape, 5, 0);
    objects.removed = add_movable(objects.world, objects.shape, 0, 0);
    OK(hl_world_remove(objects.world, objects.removed));
    OK(hl_world_update(objects.world));
    OK(hl_walker_new(objects.body, V(0, -1), &objects.walker));
    OK(hl_world_snapshot(objects.world, &objects.snapshot));
    OK(hl_loader_new(&objects.loader));
    OK(hl_loader_load_bytes(objects.loader, (const uint8_t *)LEVEL, strlen(LEVEL), &objects.scene));
    return objects;
}

// The call may have freed one already, so their statuses do not count.
static void free_objects(Objects objects) {
    hl_world_free(objects.world);
    hl_shape_free(objects.shape);
    hl_tile_grid_free(objects.grid);
    hl_walker_free(objects.walker);
    hl_snapshot_free(objects.snapshot);
    hl_loader_free(objects.loader);
    hl_scene_free(objects.scene);
}

void start_faults(void) {
    freed = make_objects();
    free_objects(freed);
    chosen = -1;
    expected = ANY_STATUS;
}

bool next_fault(void) {
    if (expected == HL_OK) {
        return false;
    }
    good = make_objects();
    made = (Objects){0};
    state_before = state_of(good);
    CHECK(hl_shape_circle(-12345, &made.shape) == HL_ERROR_SHAPE &&
          strstr(hl_last_error(), PLANTED));
    chosen++;
    passed = 0;
    expected = HL_OK;
    return true;
}

void judge(HlStatus status, const char *call, int line) {
    bool is_right = expected == ANY_STATUS ? status != HL_ERROR_INTERNAL : status == expected;
    if (!is_right) {
        fprintf(stderr, "Fault %d gave the status %d, and not %d\n", chosen, status, expected);
    }
    check(is_right, call, "bad_input.c", line);
    if (status < 0) {
        check(!strstr(hl_last_error(), PLANTED), call, "bad_input.c", line);
        check(state_of(good) == state_before, call, "bad_input.c", line);
    }
    free_objects(good);
    free_objects(made);
    check(hl_object_count() == 0, call, "bad_input.c", line);
}

// Whether the next fault is the one to make.
static bool fault(HlStatus status) {
    if (passed++ != chosen) {
        return false;
    }
    expected = status;
    return true;
}

void *to_free(void *object) {
    static int not_a_handle;
    void *of_another_kind = object == (void *)good.world ? (void *)good.shape : (void *)good.world;
    void *wrong[] = {of_another_kind, &not_a_handle, (void *)1, (void *)UINTPTR_MAX};
    for (size_t i = 0; i < COUNT(wrong); i++) {
        if (fault(HL_ERROR_STALE_HANDLE)) {
            return wrong[i];
        }
    }
    return object;
}

static void *handle(void *object, void *stale) {
    if (fault(HL_ERROR_ARGUMENT)) {
        return NULL;
    }
    return fault(HL_ERROR_STALE_HANDLE) ? stale : to_free(object);
}

HlWorld *a_world(void) {
    return handle(good.world, freed.world);
}

HlShape *a_shape(void) {
    return handle(good.shape, freed.shape);
}

HlTileGrid *a_grid(void) {
    return handle(good.grid, freed.grid);
}

HlWalker *a_walker(void) {
    return handle(good.walker, freed.walker);
}

HlSnapshot *a_snapshot(void) {
    return handle(good.snapshot, freed.snapshot);
}

HlLoader *a_loader(void) {
    return handle(good.loader, freed.loader);
}

HlScene *a_scene(void) {
    return handle(good.scene, freed.scene);
}

HlBodyId nonzero(HlBodyId id) {
    return fault(HL_ERROR_STALE_BODY) ? HL_NO_BODY : id;
}

HlBodyId live(HlBodyId id) {
    if (fault(HL_ERROR_STALE_BODY)) {
        return good.removed;
    }
    return fault(HL_ERROR_STALE_BODY) ? UINT64_MAX : nonzero(id);
}

void *optional(const void *items) {
    // A result is zeroed even there, so it needs room.
    static uint64_t room[128];
    return fault(HL_ERROR_ARGUMENT) ? (char *)room + 1 : (void *)items;
}

void *pointer_to(const void *items, size_t item_size) {
    if (fault(HL_ERROR_ARGUMENT)) {
        return NULL;
    }
    return item_size > 1 ? optional(items) : (void *)items;
}

size_t count_of(size_t count) {
    return fault(HL_ERROR_ARGUMENT) ? (size_t)-1 : count;
}

const char *a_text(const char *text) {
    return fault(HL_ERROR_ARGUMENT) ? "caf\xe9" : P(text);
}

int choice(int value) {
    if (fault(HL_ERROR_ARGUMENT)) {
        return -1;
    }
    return fault(HL_ERROR_ARGUMENT) ? 256 : value;
}

uint64_t reserved(void) {
    return fault(HL_ERROR_ARGUMENT);
}

static uint32_t cookie(uint32_t value) {
    return fault(HL_ERROR_ARGUMENT) ? 0 : value;
}

float number(float value) {
    const float odd[] = {NAN, -INFINITY, 3e38f, -1, 0, 1e-45f};
    for (size_t i = 0; i < COUNT(odd); i++) {
        if (fault(ANY_STATUS)) {
            return odd[i];
        }
    }
    return value;
}

size_t any_size(size_t value) {
    if (fault(ANY_STATUS)) {
        return 0;
    }
    return fault(ANY_STATUS) ? SIZE_MAX : value;
}

HlCell a_cell(void) {
    return CELL((int32_t)any_size(1), fault(ANY_STATUS) ? INT32_MAX : 1);
}

HlVec2 a_point(float x, float y) {
    return V(number(x), y);
}

HlPose a_pose(void) {
    return (HlPose){a_point(1, 1), number(1), 0};
}

HlPlaced a_placed(void) {
    return (HlPlaced){a_shape(), a_pose()};
}

HlMotion a_motion(void) {
    return (HlMotion){a_point(3, 1), number(0.5f)};
}

HlRect a_rect(void) {
    return (HlRect){a_point(-9, -9), {9, 9}};
}

HlBody a_body(void) {
    HlBody body = hl_body_movable(a_pose());
    body.kind = choice(HL_BODY_KIND_FIXED);
    body.solid_side = choice(HL_FACING_NONE);
    body.weight = number(1);
    body.cookie = cookie(body.cookie);
    body.reserved[3] = reserved();
    if (fault(ANY_STATUS)) {
        memset(&body.is_sensor, 0xaa, 1);
    }
    return body;
}

static HlFilter filter_value(void) {
    HlFilter filter = {.except_ids = P(&good.removed), .except_count = count_of(1)};
    filter.met_by = fault(HL_ERROR_STALE_BODY) ? good.removed : HL_NO_BODY;
    filter.reserved[0] = reserved();
    return filter;
}

const HlFilter *a_filter(void) {
    static HlFilter filter;
    filter = filter_value();
    return optional(&filter);
}

const HlMoveOptions *move_options(void) {
    static HlMoveOptions options;
    options = (HlMoveOptions){choice(HL_RESPONSE_SLIDE), number(1), filter_value(), {reserved()}};
    return optional(&options);
}

const HlSeparateOptions *separate_options(void) {
    static HlSeparateOptions options;
    options = (HlSeparateOptions){(uint32_t)any_size(2), filter_value(), {reserved()}};
    return optional(&options);
}

const HlSketch *a_sketch(void) {
    static HlRect view;
    static HlSketch sketch;
    view = a_rect();
    sketch = (HlSketch){true, true, true, false, number(1), optional(&view), {reserved()}};
    return optional(&sketch);
}

HlTracer a_tracer(void) {
    return (HlTracer){(uint8_t)any_size(128),
                      number(1),
                      any_size(9),
                      cookie(hl_tracer_default().cookie),
                      {reserved()}};
}
