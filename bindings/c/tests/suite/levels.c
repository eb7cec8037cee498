// Loaders and scenes.

#include "check.h"

static HlLoader *new_loader(void) {
    HlLoader *loader;
    OK(hl_loader_new(&loader));
    return loader;
}

// Frees the loader.
static HlScene *load(HlLoader *loader, const char *path) {
    HlScene *scene;
    OK(hl_loader_load(loader, path, &scene));
    OK(hl_loader_free(loader));
    return scene;
}

static size_t index_of(const HlScene *scene, const char *name) {
    ptrdiff_t index;
    OK(hl_scene_index_of(scene, name, &index));
    CHECK(index >= 0);
    return (size_t)index;
}

static HlEntry entry_named(const HlScene *scene, const char *name) {
    HlEntry entries[64];
    HlCount count;
    OK(hl_scene_entries(scene, entries, COUNT(entries), &count));
    return entries[index_of(scene, name)];
}

static void selectors_give_each_thing_its_role(void) {
    HlLoader *loader = new_loader();
    OK(hl_loader_add_solid(loader, "layer=Walls"));
    OK(hl_loader_add_one_way(loader, "class=ledge"));
    OK(hl_loader_add_sensor(loader, "class=coin"));
    OK(hl_loader_add_movable(loader, "class=crate"));
    OK(hl_loader_add_kinematic(loader, "class=lift"));
    OK(hl_loader_add_tag(loader, "class=coin", 7));
    OK(hl_loader_add_layers(loader, "class=crate", 6));
    REFUSED(hl_loader_add_solid(loader, "colour=red"), HL_ERROR_LOAD, "colour=red");
    HlScene *scene = load(loader, "scenes/level.tmx");

    HlCount count;
    OK(hl_scene_warnings(scene, NULL, 0, &count));
    CHECK(count.written == 0);
    HlEntry coin = entry_named(scene, "coin");
    HlEntry crate = entry_named(scene, "crate");
    CHECK(coin.body.is_sensor && coin.body.tag == 7 && is_text(coin.label.layer, "Things"));
    CHECK(crate.body.kind == HL_BODY_KIND_MOVABLE && crate.body.layers == 6);
    CHECK(entry_named(scene, "lift").body.kind == HL_BODY_KIND_KINEMATIC);
    CHECK(is_text(entry_named(scene, "Walls (one-way)").label.layer, "Walls"));

    HlWorld *world = new_world();
    HlBodyId ids[21];
    REFUSED(hl_scene_insert_into(scene, world, V(0, 0), ids, 20), HL_ERROR_ARGUMENT, "20 of 21");
    OK(hl_scene_insert_into(scene, world, V(1000, 0), ids, 21));
    CHECK(is(position_of(world, ids[index_of(scene, "crate")]), 1288, 256));
    OK(hl_scene_insert_into(scene, world, V(0, 0), NULL, 0));
    size_t length;
    OK(hl_world_len(world, &length));
    CHECK(length == 42);

    HlShape *shape;
    OK(hl_scene_copy_shape(scene, index_of(scene, "lift"), &shape));
    CHECK(area_of(keep(shape)) == 240);
    REFUSED(hl_scene_copy_shape(scene, 21, &shape), HL_ERROR_ARGUMENT, "no entry 21");
    OK(hl_scene_free(scene));
}

static void the_rarer_roles_do_too(void) {
    HlLoader *loader = new_loader();
    OK(hl_loader_add_walkable(loader, "class=coin"));
    OK(hl_loader_add_one_way_facing(loader, "class=crate", HL_FACING_PLUS_X));
    OK(hl_loader_add_joined_sensor(loader, "class=lift"));
    REFUSED(hl_loader_add_one_way_facing(loader, "class=lift", HL_FACING_NONE), HL_ERROR_ARGUMENT,
            "NONE");
    HlScene *scene = load(loader, "scenes/level.tmx");
    CHECK(entry_named(scene, "outside").body.kind == HL_BODY_KIND_FIXED);
    CHECK(entry_named(scene, "crate").body.solid_side == HL_FACING_PLUS_X);
    CHECK(entry_named(scene, "lift").body.is_sensor);
    OK(hl_scene_free(scene));
}

static void labels_have_their_texts_until_the_scene_is_freed(void) {
    HlLoader *loader = new_loader();
    OK(hl_loader_enable_tile_numbers(loader));
    HlScene *scene = load(loader, "scenes/level.tmx");
    HlMarker markers[20], spawn, lift, nobody;
    HlCount count;
    OK(hl_scene_marker(scene, "SPAWN", &spawn));
    OK(hl_scene_marker(scene, "lift", &lift));
    OK(hl_scene_marker(scene, "dragon", &nobody));
    OK(hl_scene_markers(scene, markers, COUNT(markers), &count));
    CHECK(spawn.found && is(spawn.position, 48, 256) && is_text(spawn.label.name, "spawn"));
    CHECK(is(lift.bounds.max, 496, 246) && is_text(lift.label.class_name, "lift"));
    CHECK(!nobody.found && is_text(nobody.label.name, ""));
    CHECK(count.written == 20 && is_text(markers[19].label.class_name, "coin"));
    ptrdiff_t index;
    OK(hl_scene_index_of(scene, "dragon", &index));
    CHECK(index == -1);

    const char *value;
    HlProperty property;
    OK(hl_label_property(&lift.label, "travel_x", &value));
    CHECK(is_text(value, "72"));
    OK(hl_label_property(&lift.label, "travel_y", &value));
    CHECK(value == NULL);
    OK(hl_label_properties(&markers[5].label, &property, 1, &count));
    CHECK(is_text(property.name, "travel_y") && is_text(property.value, "-168"));

    int ledges = 0;
    for (HlTile tile = HL_TILE_EMPTY; tile < 9; tile++) {
        HlLabel label;
        OK(hl_scene_tile_label(scene, index_of(scene, "Walls"), tile, &label));
        OK(hl_label_property(&label, "tile", &value));
        CHECK(is_text(label.class_name, "ledge") == is_text(value, "2"));
        ledges += is_text(value, "2");
    }
    CHECK(ledges == 1);

    OK(hl_scene_free(scene));
    REFUSED(hl_label_property(&lift.label, "travel_x", &value), HL_ERROR_STALE_HANDLE, "HlScene");
}

static void a_doubt_is_a_warning_with_a_kind(void) {
    HlLoader *loader = new_loader();
    OK(hl_loader_add_solid(loader, "layer=Walls"));
    OK(hl_loader_set_world_depth(loader, 3));
    HlScene *scene = load(loader, "scenes/level.tmx");
    const char *text;
    HlDiagnostic diagnostic;
    HlCount count;
    OK(hl_scene_warnings(scene, &text, 1, &count));
    OK(hl_scene_diagnostics(scene, &diagnostic, 1, &count));
    CHECK(count.written == 1 && is_text(diagnostic.kind, "unused") &&
          is_text(diagnostic.message, text));
    OK(hl_scene_choices(scene, &text, 1, &count));
    CHECK(count.written == 1 && strstr(text, "Walls"));
    OK(hl_scene_free(scene));

    loader = new_loader();
    OK(hl_loader_set_project(loader, "no.tiled-project"));
    REFUSED(hl_loader_load(loader, "scenes/level.tmx", &scene), HL_ERROR_LOAD, "no.tiled-project");
    OK(hl_loader_free(loader));
}

static void levels_are_read_from_memory(void) {
    HlFile files[] = {read_file("scenes/rooms.world"), read_file("scenes/level.tmx"),
                      read_file("scenes/cellar.tmx")};
    HlLoader *loader = new_loader();
    HlScene *scene;
    HlLevel levels[2];
    HlRect bounds;
    HlCount count;
    OK(hl_loader_load_bytes(loader, files[1].bytes, files[1].size, &scene));
    OK(hl_scene_bounds(scene, &bounds));
    CHECK(is(bounds.max, 960, 320));
    OK(hl_scene_free(scene));

    REFUSED(hl_loader_load_with(loader, files[0].path, files, 2, &scene), HL_ERROR_LOAD,
            "cellar.tmx");
    OK(hl_loader_set_level(loader, "cellar"));
    OK(hl_loader_load_with(loader, files[0].path, files, 3, &scene));
    OK(hl_scene_levels(scene, levels, 2, &count));
    CHECK(count.written == 1 && is_text(levels[0].name, "cellar") &&
          is(levels[0].bounds.min, 320, 320));
    OK(hl_scene_free(scene));
    OK(hl_loader_free(loader));
    for (size_t i = 0; i < COUNT(files); i++) {
        free((void *)files[i].bytes);
    }
}

static void a_nul_in_a_name_does_not_cut_it_short(void) {
    const char json[] =
        "{\"version\": 1, \"bodies\": [{\"name\": \"a\\u0000b\", \"shape\": {\"circle\": 1}}]}";
    HlLoader *loader = new_loader();
    HlScene *scene;
    HlEntry entry;
    HlCount count;
    OK(hl_loader_load_bytes(loader, (const uint8_t *)json, strlen(json), &scene));
    OK(hl_scene_entries(scene, &entry, 1, &count));
    CHECK(is_text(entry.label.name, "a\uFFFDb"));
    OK(hl_scene_free(scene));
    OK(hl_loader_free(loader));
}

void test_levels(void) {
    RUN(selectors_give_each_thing_its_role);
    RUN(the_rarer_roles_do_too);
    RUN(labels_have_their_texts_until_the_scene_is_freed);
    RUN(a_doubt_is_a_warning_with_a_kind);
    RUN(levels_are_read_from_memory);
    RUN(a_nul_in_a_name_does_not_cut_it_short);
}
