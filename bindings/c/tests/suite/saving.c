// Snapshots and their bytes.

#include "check.h"

static void a_world_and_a_walker_roll_back(void) {
    HlWorld *world = new_world();
    add_fixed(world, box(99, 2), 0, 5);
    HlWalker *walker, *saved_walker;
    HlSnapshot *snapshot;
    OK(hl_walker_new(add_movable(world, ball(1), 0, 0), V(0, -1), &walker));
    OK(hl_world_snapshot(world, &snapshot));
    OK(hl_walker_clone(walker, &saved_walker));
    uint64_t before = hash_of(world);
    OK(hl_walker_step(walker, world, V(0, 9), NULL, NULL));
    CHECK(hash_of(world) != before);

    HlWalkerState state;
    OK(hl_world_restore(world, snapshot));
    OK(hl_walker_state(saved_walker, &state));
    CHECK(hash_of(world) == before && !state.is_on_floor);
    OK(hl_snapshot_free(snapshot));
    OK(hl_walker_free(walker));
    OK(hl_walker_free(saved_walker));
}

static void the_bytes_are_those_of_rust(void) {
    HlFile world_file = read_file("crates/hairline/tests/cases/snapshot-v3.bytes");
    HlFile walker_file = read_file("crates/hairline/tests/cases/walker-v3.bytes");
    HlWorld *world = new_world();
    HlSnapshot *snapshot;
    HlWalker *walker;
    OK(hl_snapshot_from_bytes(world_file.bytes, world_file.size, &snapshot));
    OK(hl_walker_from_bytes(walker_file.bytes, walker_file.size, &walker));
    OK(hl_world_restore(world, snapshot));
    OK(hl_snapshot_free(snapshot));

    HlWalkerState state;
    HlAttachment attachment;
    HlCount count;
    OK(hl_walker_state(walker, &state));
    OK(hl_world_attachments_of(world, state.body, &attachment, 1, &count));
    CHECK(state.corner_correction == 2.5f && is(attachment.offset.position, 6, 1));

    static uint8_t bytes[1 << 16];
    OK(hl_world_snapshot(world, &snapshot));
    OK(hl_snapshot_to_bytes(snapshot, bytes, sizeof bytes, &count));
    CHECK(count.written == world_file.size && memcmp(bytes, world_file.bytes, count.written) == 0);
    CHECK(hl_walker_to_bytes(walker, bytes, 9, &count) == HL_INCOMPLETE);
    CHECK(count.written == 0 && count.total == walker_file.size);
    OK(hl_walker_to_bytes(walker, bytes, sizeof bytes, &count));
    CHECK(count.written == walker_file.size &&
          memcmp(bytes, walker_file.bytes, count.written) == 0);
    OK(hl_snapshot_free(snapshot));
    OK(hl_walker_free(walker));

    CHECK(hl_snapshot_from_bytes(bytes, count.written, &snapshot) == HL_ERROR_DECODE);
    REFUSED(hl_walker_from_bytes(bytes, count.written - 1, &walker), HL_ERROR_DECODE, "cut short");
    free((void *)world_file.bytes);
    free((void *)walker_file.bytes);
}

void test_saving(void) {
    RUN(a_world_and_a_walker_roll_back);
    RUN(the_bytes_are_those_of_rust);
}
