// The same as slide.c, in the manner of C++.

#include <hairline.h>

#include <iostream>
#include <memory>
#include <vector>

int main() {
    HlWorld *new_world;
    HlShape *new_box;
    hl_world_new(&new_world);
    hl_shape_rect(16, 16, &new_box);
    std::unique_ptr<HlWorld, decltype(&hl_world_free)> world(new_world, hl_world_free);
    std::unique_ptr<HlShape, decltype(&hl_shape_free)> box(new_box, hl_shape_free);

    HlBodyId player;
    hl_world_insert(world.get(), box.get(), hl_body_fixed(hl_pose(0, 20, 0)), nullptr);
    hl_world_insert(world.get(), box.get(), hl_body_movable({}), &player);
    HlMoveOptions options{};
    options.filter.solid = true;
    HlMoved moved;
    hl_world_move_with(world.get(), player, {3, 50}, &options, &moved);

    std::vector<HlBodyHit> hits(moved.hit_count);
    HlCount count;
    hl_moved_hits(&moved, hits.data(), hits.size(), &count);
    std::cout << moved.position.x << ' ' << moved.position.y << ' ' << count.written << '\n';
}
