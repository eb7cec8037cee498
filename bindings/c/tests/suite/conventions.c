// What the top of the header promises of every call.

#include "check.h"

#include <pthread.h>

static void the_library_is_the_one_that_the_header_describes(void) {
    int major, minor, patch;
    CHECK(hl_api_version() == HL_API_VERSION);
    CHECK(sscanf(hl_version(), "%d.%d.%d", &major, &minor, &patch) == 3);
}

static void a_count_never_exceeds_its_buffer(void) {
    HlWorld *world = new_world();
    for (int i = 0; i < 3; i++) {
        add_movable(world, ball(1), 0, 0);
    }
    HlBodyId ids[] = {0, 0, 77};
    HlCount count;
    CHECK(hl_world_bodies(world, NULL, 0, &count) == HL_INCOMPLETE);
    CHECK(count.written == 0 && count.total == 3);
    REFUSED(hl_world_bodies(world, ids, 2, &count), HL_INCOMPLETE, "room for 2 of 3");
    CHECK(count.written == 2 && count.total == 3 && ids[1] != 0 && ids[2] == 77);
    CHECK(hl_world_bodies(NULL, ids, 3, &count) == HL_ERROR_ARGUMENT);
    CHECK(count.written == 0 && count.total == 0);
}

static void a_message_can_be_asked_for_before_its_call_and_may_be_long(void) {
    const char *message = hl_last_error();
    CHECK(hl_world_update(NULL) == HL_ERROR_ARGUMENT && is_text(message, "the HlWorld is NULL"));

    static char selector[9000];
    HlLoader *loader;
    memset(selector, 'x', sizeof selector - 1);
    OK(hl_loader_new(&loader));
    CHECK(hl_loader_add_solid(loader, selector) == HL_ERROR_LOAD && strlen(message) == 4095);
    OK(hl_loader_free(loader));
}

static void a_freed_handle_does_not_come_back_with_its_slot(void) {
    HlShape *old;
    float area = 1;
    OK(hl_shape_rect(1, 1, &old));
    OK(hl_shape_free(old));
    HlShape *next = box(2, 2);
    REFUSED(hl_shape_area(old, &area), HL_ERROR_STALE_HANDLE, "may have been freed");
    CHECK(hl_shape_free(old) == HL_ERROR_STALE_HANDLE);
    CHECK(area == 0 && area_of(next) == 4 && hl_object_count() == 1);
    OK(hl_shape_free(NULL));
}

static void what_a_later_version_may_fill_is_zero_in_a_result(void) {
    HlWorld *world = new_world();
    HlMoved moved;
    memset(&moved, 0xff, sizeof moved);
    OK(hl_world_slide(world, add_movable(world, ball(1), 0, 0), V(1, 0), &moved));
    for (size_t i = 0; i < COUNT(moved.reserved); i++) {
        CHECK(moved.reserved[i] == 0);
    }
}

// Queries a shared world while it makes and frees objects of its own.
static void *keep_busy(void *world) {
    CHECK(is_text(hl_last_error(), ""));
    CHECK(hl_world_update(NULL) == HL_ERROR_ARGUMENT);
    HlShape *own[300];
    for (int round = 0; round < 30; round++) {
        for (size_t i = 0; i < COUNT(own); i++) {
            OK(hl_shape_circle((float)i, &own[i]));
        }
        for (size_t i = 0; i < COUNT(own); i++) {
            HlNearest nearest;
            OK(hl_world_nearest(world, at(own[i], 1000, 0), NULL, &nearest));
            CHECK(nearest.distance == 999.0f - i);
            OK(hl_shape_free(own[i]));
            float area;
            CHECK(hl_shape_area(NULL, &area) == HL_ERROR_ARGUMENT);
        }
    }
    return NULL;
}

static void threads_share_a_world_and_keep_their_own_messages(void) {
    HlWorld *world = new_world();
    add_fixed(world, ball(1), 0, 0);
    CHECK(hl_walker_drop_through(NULL) == HL_ERROR_ARGUMENT);
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT(threads); i++) {
        CHECK(pthread_create(&threads[i], NULL, keep_busy, world) == 0);
    }
    for (size_t i = 0; i < COUNT(threads); i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
    CHECK(is_text(hl_last_error(), "the HlWalker is NULL"));
}

void test_conventions(void) {
    RUN(the_library_is_the_one_that_the_header_describes);
    RUN(a_count_never_exceeds_its_buffer);
    RUN(a_message_can_be_asked_for_before_its_call_and_may_be_long);
    RUN(a_freed_handle_does_not_come_back_with_its_slot);
    RUN(what_a_later_version_may_fill_is_zero_in_a_result);
    RUN(threads_share_a_world_and_keep_their_own_messages);
}
