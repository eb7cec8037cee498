// Hairline: exact, fast 2D collision for games that do not want a physics engine.
// Licensed under MIT or Apache-2.0, as you choose. This file is written by the script `header`.
//
//     HlWorld *world;
//     HlShape *wall, *box;
//     hl_world_new(&world);
//     hl_shape_rect(320, 16, &wall);
//     hl_shape_rect(16, 16, &box);
//
//     HlBodyId player;
//     HlMoved moved;
//     hl_world_insert(world, wall, hl_body_fixed(hl_pose(160, 200, 0)), NULL);
//     hl_world_insert(world, box, hl_body_movable(hl_pose(40, 180, 0)), &player);
//     hl_world_slide(world, player, (HlVec2){30, 50}, &moved); // moved.position is {70, 184}
//
//     hl_shape_free(wall);
//     hl_shape_free(box);
//     hl_world_free(world);
//
// Results. A call that can fail returns an HlStatus, and writes its result through its last
// pointer. A result that may be absent has the field `found`, or a body that is HL_NO_BODY.
//
// Objects. Each one that a call gives you is yours, to free with its own hl_..._free(), in any
// order. To free NULL does nothing. A handle is checked at every use, so one that has been freed
// is an error and not a crash. It is no address: do not read through it.
//
// Pointers. None may be NULL unless its comment says so, or it is an array of no items. Each has
// to point to as many items as it is said to, and none is kept after the call. Texts are UTF-8.
//
// Threads. Any number may use one object through pointers to const. A call that changes or frees
// it needs it alone. Different objects never get in each other's way. Nothing calls you back.
//
// Later versions. No struct changes its size or moves a field. New fields take the place of
// `reserved`, and mean "as before" when they are zero. So start each struct that you pass in from
// {0}, which is {} in C++, or an HlBody and an HlTracer from their own functions. An enum may gain
// values.

#ifndef HAIRLINE_H
#define HAIRLINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
