// A hero runs through a Tiled level, jumps at walls, shoves a crate and picks up coins.
//
//     cc platformer.c $(pkg-config --cflags --libs hairline) -Wl,-rpath,PREFIX/lib -o platformer
//     ./platformer scenes/level.tmx

#include <hairline.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    COIN = 1,
    MOST_EVENTS = 16
};

// A list that is longer than its buffer is no error.
static void check(HlStatus status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", hl_last_error());
        exit(1);
    }
}

// Fills the world, and gives the spawn point.
static HlVec2 load_level(HlWorld *world, const char *path) {
    HlLoader *loader;
    check(hl_loader_new(&loader));
    check(hl_loader_add_one_way(loader, "class=ledge"));
    check(hl_loader_add_movable(loader, "class=crate"));
    check(hl_loader_add_sensor(loader, "class=coin"));
    check(hl_loader_add_tag(loader, "class=coin", COIN));

    HlScene *scene;
    HlMarker spawn;
    check(hl_loader_load(loader, path, &scene));
    check(hl_scene_insert_into(scene, world, (HlVec2){0, 0}, NULL, 0));
    check(hl_scene_marker(scene, "spawn", &spawn));
    hl_scene_free(scene);
    hl_loader_free(loader);
    return spawn.position;
}

static int collect_coins(HlWorld *world, HlBodyId hero) {
    HlEvent events[MOST_EVENTS];
    HlCount count;
    int coins = 0;
    check(hl_world_events_of(world, hero, events, MOST_EVENTS, &count));
    for (size_t i = 0; i < count.written; i++) {
        if (events[i].kind == HL_EVENT_KIND_BEGAN && events[i].tag_b == COIN) {
            check(hl_world_remove(world, events[i].b));
            coins++;
        }
    }
    return coins;
}

int main(int argc, char **argv) {
    HlWorld *world;
    check(hl_world_new(&world));
    HlVec2 spawn = load_level(world, argc > 1 ? argv[1] : "scenes/level.tmx");

    HlShape *box;
    HlBodyId hero;
    check(hl_shape_rect(10, 14, &box));
    check(hl_world_insert(world, box, hl_body_movable(hl_pose(spawn.x, spawn.y, 0)), &hero));
    hl_shape_free(box); // the body keeps its shape

    HlWalker *walker;
    check(hl_walker_new(hero, (HlVec2){0, -1}, &walker));
    check(hl_walker_set_pushing(walker, true));

    HlVec2 velocity = {0, 0};
    HlWalked walked;
    int coins = 0;
    for (int frame = 0; frame < 150; frame++) {
        velocity.x = 2;
        velocity.y += 0.5f;
        check(hl_walker_step(walker, world, velocity, NULL, &walked));
        check(hl_walked_clip(&walked, velocity, &velocity));
        if (walked.is_on_floor && walked.wall.hit.found) {
            velocity.y = -7;
        }
        check(hl_world_update(world));
        coins += collect_coins(world, hero);
    }
    printf("At (%.0f, %.0f). Coins: %d\n", walked.moved.position.x, walked.moved.position.y, coins);

    hl_walker_free(walker);
    hl_world_free(world);
    return 0;
}
