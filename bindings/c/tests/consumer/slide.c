// Prints where a slide ends, and how many walls it hit.

#include <hairline.h>
#include <stdio.h>

int main(void) {
    HlWorld *world;
    HlShape *box;
    HlBodyId player;
    HlMoved moved;
    hl_world_new(&world);
    hl_shape_rect(16, 16, &box);
    hl_world_insert(world, box, hl_body_fixed(hl_pose(0, 20, 0)), NULL);
    hl_world_insert(world, box, hl_body_movable(hl_pose(0, 0, 0)), &player);
    hl_world_slide(world, player, (HlVec2){3, 50}, &moved);
    printf("%g %g %zu\n", (double)moved.position.x, (double)moved.position.y, moved.hit_count);
    hl_shape_free(box);
    hl_world_free(world);
    return 0;
}
