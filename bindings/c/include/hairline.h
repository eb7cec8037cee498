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

// =================================================================================================
// Statuses
//
// A call that fails changes no object. It sets its result or its count to zero, and leaves an
// array as it was.

/// How a call went. Errors are below zero.
typedef enum HlStatus {
    /// It did what was asked.
    HL_OK = 0,
    /// A list is longer than its buffer.
    HL_INCOMPLETE = 1,
    /// A pointer is NULL or misaligned, a text is not UTF-8, an enum is out of range, or a struct
    /// has not been initialised.
    HL_ERROR_ARGUMENT = -1,
    /// An object has been freed or never was one, or the lists of a move have been dropped.
    HL_ERROR_STALE_HANDLE = -2,
    /// An id names no body in this world.
    HL_ERROR_STALE_BODY = -3,
    /// A shape or a grid is not valid, such as an outline that crosses itself.
    HL_ERROR_SHAPE = -4,
    /// The world refuses a change, such as a move by NaN or a loop of attachments.
    HL_ERROR_WORLD = -5,
    /// The bytes of a snapshot or a walker are damaged, or are from a later version.
    HL_ERROR_DECODE = -6,
    /// A level, a sprite or a selector cannot be read.
    HL_ERROR_LOAD = -7,
    /// No handle is left for one more object of this kind.
    HL_ERROR_TOO_MANY_OBJECTS = -8,
    /// A bug in Hairline. Only after this one may a change be half made.
    HL_ERROR_INTERNAL = -9,
} HlStatus;

/// The message of the last call on this thread that did not give HL_OK, or "" if there was none.
/// The pointer is valid while the thread runs, and the next such call writes over its text.
const char *hl_last_error(void);

// =================================================================================================
// Lists
//
// A call that gives a list ends in a buffer of yours, its `capacity` in items, and a `count`. If
// the list is longer, the buffer gets the first items and the status is HL_INCOMPLETE. The buffer
// may be NULL if its capacity is 0.

/// How much of a list was written, and how long it is.
typedef struct HlCount {
    /// The items that are now in the buffer. It is never more than the capacity.
    size_t written;
    /// The capacity that the whole list needs.
    size_t total;
} HlCount;

// =================================================================================================
// The library itself

/// The version of this header. It rises whenever something is added, and nothing is ever taken
/// away or changed. A program works with any library whose hl_api_version() is at least this.
#define HL_API_VERSION 1

/// The HL_API_VERSION of the library that is running.
uint32_t hl_api_version(void);

/// The library's release, such as "0.1.0". One release gives the same bits on every machine.
const char *hl_version(void);

/// How many objects have been made and not yet freed. Use it to find leaks, which a memory checker
/// sees as memory that is still reachable.
size_t hl_object_count(void);

// =================================================================================================
// Points, poses and rectangles
//
// The units are yours: pixels or metres, with y up or y down. Angles are in radians, and a
// positive one turns +x towards +y.

/// A point or a direction.
typedef struct HlVec2 {
    float x;
    float y;
} HlVec2;

/// A position and a rotation. If `cos` and `sin` are both 0, it is not turned.
typedef struct HlPose {
    HlVec2 position;
    float cos;
    float sin;
} HlPose;

/// An upright rectangle, by two opposite corners.
typedef struct HlRect {
    HlVec2 min;
    HlVec2 max;
} HlRect;

/// A move, and a turn about the shape's own origin.
typedef struct HlMotion {
    HlVec2 delta;
    float turn;
} HlMotion;

/// A pose with its angle in radians. Multiples of a quarter turn are made exact.
HlPose hl_pose(float x, float y, float angle);

/// A pose with its angle in degrees. Multiples of 90 are exact.
HlPose hl_pose_from_degrees(float x, float y, float degrees);

/// The angle in radians, from -pi to pi.
float hl_pose_angle(HlPose pose);

/// Takes a point from a shape's own coordinates to the world's.
HlVec2 hl_pose_to_world(HlPose pose, HlVec2 point);

/// Takes a point from the world's coordinates to a shape's own.
HlVec2 hl_pose_to_local(HlPose pose, HlVec2 point);

/// Takes a pose from a shape's own coordinates to the world's.
HlPose hl_pose_compose(HlPose pose, HlPose local);

/// The pose that undoes this one.
HlPose hl_pose_inverse(HlPose pose);

// =================================================================================================
// Shapes
//
// A shape is an outline with no position. It is checked when it is made, and never changes.
// Whatever you give one to keeps its own share of it, so you can free it at once.

/// A shape. Free it with hl_shape_free().
typedef struct HlShape HlShape;

/// A shape at a pose, which is what queries ask about. It does not own the shape.
typedef struct HlPlaced {
    const HlShape *shape;
    HlPose pose;
} HlPlaced;

/// One polygon or path of a shape.
typedef struct HlOutline {
    /// How many holes it has.
    size_t hole_count;
    /// Which member of a compound it came from.
    size_t member;
    /// How far the shape reaches beyond the points.
    float radius;
    /// True for a filled polygon, and false for a point, a segment or a polyline.
    bool is_closed;
    uint64_t reserved[2];
} HlOutline;

/// A rectangle centred on the origin.
HlStatus hl_shape_rect(float width, float height, HlShape **shape);

/// A rectangle from any two opposite corners.
HlStatus hl_shape_rect_from_corners(HlVec2 a, HlVec2 b, HlShape **shape);

/// A circle centred on the origin. With a radius of 0 it is a point.
HlStatus hl_shape_circle(float radius, HlShape **shape);

/// An ellipse centred on the origin, as a polygon whose edges are at most `tolerance` inside it.
HlStatus hl_shape_ellipse(HlVec2 radii, float tolerance, HlShape **shape);

/// A regular polygon centred on the origin, with a corner at (radius, 0).
HlStatus hl_shape_regular_polygon(size_t sides, float radius, HlShape **shape);

/// A line segment. It has no interior, but two segments that cross do overlap.
HlStatus hl_shape_segment(HlVec2 a, HlVec2 b, HlShape **shape);

/// Everything within `radius` of a segment.
HlStatus hl_shape_capsule(HlVec2 a, HlVec2 b, float radius, HlShape **shape);

/// A filled polygon, convex or concave, in either winding. Repeated points, points in line and a
/// closing point are fine. One that crosses itself is an error, which says where.
HlStatus hl_shape_polygon(const HlVec2 *points, size_t count, HlShape **shape);

/// A filled polygon with holes. `points` has the outer ring and then each hole, and `ring_sizes`
/// has the number of points in each of those.
HlStatus hl_shape_polygon_with_holes(const HlVec2 *points, size_t count, const size_t *ring_sizes,
                                     size_t ring_count, HlShape **shape);

/// The smallest convex shape around the points, which may come in any order.
HlStatus hl_shape_convex_hull(const HlVec2 *points, size_t count, HlShape **shape);

/// A chain of segments, open and unfilled. It may cross itself.
HlStatus hl_shape_polyline(const HlVec2 *points, size_t count, HlShape **shape);

/// Several placed shapes as one. They may overlap, touch or lie apart.
HlStatus hl_shape_compound(const HlPlaced *members, size_t count, HlShape **shape);

/// A new shape that is grown by `radius` in every direction, which rounds its corners.
HlStatus hl_shape_rounded(const HlShape *shape, float radius, HlShape **rounded);

/// A new shape that is stretched about its origin. {-1, 1} swaps left and right. A round shape
/// needs two factors of the same size.
HlStatus hl_shape_scaled(const HlShape *shape, HlVec2 factors, HlShape **scaled);

/// Frees a shape. Bodies and other shapes that were made from it are not affected.
HlStatus hl_shape_free(HlShape *shape);

/// The same as (HlPlaced){shape, pose}.
HlPlaced hl_shape_at(const HlShape *shape, HlPose pose);

/// The smallest box around a shape, in its own coordinates.
HlStatus hl_shape_bounds(const HlShape *shape, HlRect *bounds);

/// The area. Where the members of a compound overlap, it counts once.
HlStatus hl_shape_area(const HlShape *shape, float *area);

/// The centre of the area.
HlStatus hl_shape_centroid(const HlShape *shape, HlVec2 *centroid);

/// Whether the shape is a single convex part.
HlStatus hl_shape_is_convex(const HlShape *shape, bool *is_convex);

/// The polygons and paths that a shape was made from: one, or several for a compound, or none for
/// a grid.
HlStatus hl_shape_outlines(const HlShape *shape, HlOutline *outlines, size_t capacity,
                           HlCount *count);

/// The points of one ring of one of those outlines. Ring 0 is the outer one, and its holes follow.
HlStatus hl_shape_outline_points(const HlShape *shape, size_t outline, size_t ring, HlVec2 *points,
                                 size_t capacity, HlCount *count);

// =================================================================================================
// Tile grids
//
// A grid is a level of tiles as one shape, with no seams. Fill it, and then make a shape of it.

/// The side from which a one-way body or tile is solid, in its own coordinates. With y down,
/// HL_FACING_MINUS_Y is the top.
typedef enum HlFacing {
    /// It is solid from all sides.
    HL_FACING_NONE = 0,
    HL_FACING_PLUS_X = 1,
    HL_FACING_MINUS_X = 2,
    HL_FACING_PLUS_Y = 3,
    HL_FACING_MINUS_Y = 4,
} HlFacing;

/// A tile grid that can be changed. Free it with hl_tile_grid_free().
typedef struct HlTileGrid HlTileGrid;

/// What is in a cell: nothing, a full square, or from 2 up a shape that was added to the grid.
typedef uint16_t HlTile;

/// A column and a row. In a result, both are -1 if there is no cell.
typedef struct HlCell {
    int32_t x;
    int32_t y;
} HlCell;

/// A cell with nothing in it.
#define HL_TILE_EMPTY 0

/// A cell that is solid all over.
#define HL_TILE_FULL 1

/// An empty grid. Cell (x, y) reaches from (x, y) times `cell_size` to (x + 1, y + 1) times it.
HlStatus hl_tile_grid_new(uint32_t columns, uint32_t rows, HlVec2 cell_size, HlTileGrid **grid);

/// Frees a grid. Shapes that were made from it are not affected.
HlStatus hl_tile_grid_free(HlTileGrid *grid);

/// Adds a kind of tile, such as a ramp. The shape's origin goes on a cell's corner with the least
/// x and y.
HlStatus hl_tile_grid_add_tile(HlTileGrid *grid, const HlShape *shape, HlTile *tile);

/// The same for one that only stops moves which come against its `solid_side`, such as a ledge.
HlStatus hl_tile_grid_add_one_way_tile(HlTileGrid *grid, const HlShape *shape, HlFacing solid_side,
                                       HlTile *tile);

/// Fills or empties a cell. For a grid that is in a world, use hl_world_set_tile().
HlStatus hl_tile_grid_set(HlTileGrid *grid, HlCell cell, HlTile tile);

/// What is in a cell. Off the grid, that is HL_TILE_EMPTY.
HlStatus hl_tile_grid_get(const HlTileGrid *grid, HlCell cell, HlTile *tile);

/// The cell that holds a point in the grid's own coordinates, if it is on the grid.
HlStatus hl_tile_grid_cell_at(const HlTileGrid *grid, HlVec2 point, HlCell *cell);

/// The number of columns and rows.
HlStatus hl_tile_grid_size(const HlTileGrid *grid, HlCell *size);

/// The width and height of a cell.
HlStatus hl_tile_grid_cell_size(const HlTileGrid *grid, HlVec2 *cell_size);

/// A new shape of the grid as it is now.
HlStatus hl_tile_grid_to_shape(const HlTileGrid *grid, HlShape **shape);

/// A new copy of the grid that a shape is, or NULL if it is no grid.
HlStatus hl_shape_to_grid(const HlShape *shape, HlTileGrid **grid);

// =================================================================================================
// Two shapes
//
// Two shapes are apart, touching or overlapping, and that verdict is exact. A shape at a pose that
// is not finite is apart from everything.

/// The verdict on two shapes.
typedef enum HlRelation {
    /// They share no point.
    HL_RELATION_APART = 0,
    /// They share points and do not overlap, like a box that stands on a floor.
    HL_RELATION_TOUCHING = 1,
    /// One reaches the interior of the other, or two segments cross.
    HL_RELATION_OVERLAPPING = 2,
} HlRelation;

/// Names the convex part of a shape that was met.
typedef uint64_t HlPartId;

/// How two shapes meet, and the shortest push that moves `a` out of `b`: normal * depth.
typedef struct HlContact {
    /// Whether they touch or overlap.
    bool found;
    /// False if the search among many parts ran out of its budget. The push still parts them.
    bool is_shortest;
    /// How far `a` has to go. It is zero exactly when the two only touch.
    float depth;
    /// The unit direction in which it has to go.
    HlVec2 normal;
    /// The part of `a` that is deepest in `b`.
    HlPartId part_a;
    /// The part of `b` that it is in.
    HlPartId part_b;
    uint64_t reserved[2];
} HlContact;

/// A point at which a convex part of `a` meets one of `b`.
typedef struct HlContactPoint {
    /// It is halfway between the two surfaces.
    HlVec2 point;
    /// The unit direction that moves this part of `a` out of this part of `b`.
    HlVec2 normal;
    /// How deep they are in each other here.
    float depth;
    HlPartId part_a;
    HlPartId part_b;
    uint64_t reserved[2];
} HlContactPoint;

/// The points of two shapes that are nearest to each other.
typedef struct HlClosestPoints {
    /// False if the two overlap.
    bool found;
    HlVec2 on_a;
    HlVec2 on_b;
    uint64_t reserved[2];
} HlClosestPoints;

/// The shadow of a shape on an axis.
typedef struct HlInterval {
    float min;
    float max;
} HlInterval;

/// A direction, with the shadows of two shapes on it.
typedef struct HlAxis {
    bool found;
    /// A unit vector that points from `b` towards `a`.
    HlVec2 direction;
    HlInterval a;
    HlInterval b;
    /// a.min - b.max, found before either is rounded.
    float gap;
    uint64_t reserved[2];
} HlAxis;

/// Apart, touching or overlapping.
HlStatus hl_relation(HlPlaced a, HlPlaced b, HlRelation *relation);

/// Whether they overlap. Touching does not count.
HlStatus hl_overlaps(HlPlaced a, HlPlaced b, bool *overlaps);

/// Whether they share any point. Touching counts.
HlStatus hl_intersects(HlPlaced a, HlPlaced b, bool *intersects);

/// Whether they are at most `margin` apart. Exact touching is rare on a slope, so this is the way
/// to ask whether two shapes are near.
HlStatus hl_is_within(HlPlaced a, HlPlaced b, float margin, bool *is_within);

/// Whether a point is inside the shape or on its outline.
HlStatus hl_contains(HlPlaced shape, HlVec2 point, bool *contains);

/// Whether every point of `b` is inside `a` or on its outline.
HlStatus hl_contains_shape(HlPlaced a, HlPlaced b, bool *contains);

/// The shortest push that takes `a` out of `b`, if the two touch or overlap.
HlStatus hl_contact(HlPlaced a, HlPlaced b, HlContact *contact);

/// The nearest pose of `a`, at its angle, that does not overlap `b`. If you add a contact's push
/// to a position yourself, the sum may round back into the wall. This pose is checked.
HlStatus hl_pushed_out_of(HlPlaced a, HlPlaced b, HlPose *pose);

/// The points at which they touch or overlap: one or two for each pair of parts that meet.
HlStatus hl_manifold(HlPlaced a, HlPlaced b, HlContactPoint *points, size_t capacity,
                     HlCount *count);

/// The width of the gap. It is zero exactly when they intersect.
HlStatus hl_distance(HlPlaced a, HlPlaced b, float *distance);

/// The two ends of that gap.
HlStatus hl_closest_points(HlPlaced a, HlPlaced b, HlClosestPoints *points);

/// An axis on which their shadows do not overlap, if there is one.
HlStatus hl_separating_axis(HlPlaced a, HlPlaced b, HlAxis *axis);

/// The smallest box around a placed shape, rounded outwards.
HlStatus hl_bounds(HlPlaced shape, HlRect *bounds);

/// hl_overlaps() of a[i] and b[i], into verdicts[i]. Hundreds of convex pairs go faster this way.
HlStatus hl_overlaps_each(const HlPlaced *a, const HlPlaced *b, size_t count, bool *verdicts);

/// hl_contact() of a[i] and b[i], into contacts[i].
HlStatus hl_contacts_each(const HlPlaced *a, const HlPlaced *b, size_t count, HlContact *contacts);

/// The cell of a part, if its shape is a grid.
HlCell hl_part_id_cell(HlPartId part);

/// Which member of a compound a part came from. It is 0 for any other shape.
size_t hl_part_id_member(HlPartId part);

/// The number of a part among those of its shape, or of its cell.
size_t hl_part_id_index(HlPartId part);

// =================================================================================================
// Rays and casts
//
// Each takes its whole way as `delta`. A ray hits as soon as it touches. A cast, which is a moving
// shape, hits only where going on would overlap, so it can graze a corner.

/// Where a ray or a moving shape meets a target.
typedef struct HlHit {
    /// Whether there is a hit.
    bool found;
    /// Whether the two overlapped before any move. The time is 0 then.
    bool started_inside;
    /// The share of the move that was made, from 0 to 1.
    float time;
    /// The target's outward unit normal. After a start inside, it points the shortest way out.
    HlVec2 normal;
    /// A point of the target that is touched.
    HlVec2 point;
    /// Where the moving shape can stand. For a ray it is just outside `point`, where the next ray
    /// can start.
    HlVec2 position;
    /// The part of the target.
    HlPartId part;
    /// The part of the moving shape.
    HlPartId own_part;
    uint64_t reserved[2];
} HlHit;

/// When and where two moving shapes meet.
typedef struct HlImpact {
    /// Whether they meet.
    bool found;
    /// Whether they overlapped before any move. The time is 0 then.
    bool started_inside;
    /// Whether the search ran out of its budget at this time. They do not meet any earlier.
    bool is_cut_short;
    /// The share of both motions that was made, from 0 to 1.
    float time;
    /// The outward unit normal of `b`.
    HlVec2 normal;
    /// The point of `b` that is touched, where it is at that time.
    HlVec2 point;
    /// Where each is then. The two poses are checked to be clear of each other.
    HlPose pose_a;
    HlPose pose_b;
    HlPartId part_a;
    HlPartId part_b;
    uint64_t reserved[2];
} HlImpact;

/// Where a ray from `origin` to `origin` + `delta` first touches a shape.
HlStatus hl_raycast(HlPlaced target, HlVec2 origin, HlVec2 delta, HlHit *hit);

/// Where a shape that moves by `delta` would begin to overlap a target.
HlStatus hl_cast(HlPlaced shape, HlVec2 delta, HlPlaced target, HlHit *hit);

/// When two shapes first meet, as each moves and turns over the same time.
HlStatus hl_time_of_impact(HlPlaced a, HlMotion motion_a, HlPlaced b, HlMotion motion_b,
                           HlImpact *impact);

// =================================================================================================
// Cutting and joining
//
// Each call gives a list of separate pieces, in the first shape's own coordinates, for you to free.
// If they do not all fit in the buffer, it gets none. A round outline becomes a polygon.

/// What is left of `a` outside `b`.
HlStatus hl_subtract(HlPlaced a, HlPlaced b, HlShape **pieces, size_t capacity, HlCount *count);

/// What the two have in common.
HlStatus hl_intersection(HlPlaced a, HlPlaced b, HlShape **pieces, size_t capacity, HlCount *count);

/// The two together. That is one piece, if they overlap or share a side.
HlStatus hl_union(HlPlaced a, HlPlaced b, HlShape **pieces, size_t capacity, HlCount *count);

/// The pieces on either side of the endless line through two points of the world.
HlStatus hl_split(HlPlaced shape, HlVec2 a, HlVec2 b, HlShape **pieces, size_t capacity,
                  HlCount *count);

// =================================================================================================
// Bodies

/// The id that names no body.
#define HL_NO_BODY 0

/// Who moves a body.
typedef enum HlBodyKind {
    /// Others can push it: a player, an enemy or a crate.
    HL_BODY_KIND_MOVABLE = 0,
    /// It is part of the level.
    HL_BODY_KIND_FIXED = 1,
    /// The game moves it and nothing pushes it, like a lift.
    HL_BODY_KIND_KINEMATIC = 2,
} HlBodyKind;

/// A set of up to 32 layers, with a bit for each.
typedef uint32_t HlLayers;

/// A body's pose and settings. Start from hl_body_movable(), hl_body_fixed() or
/// hl_body_kinematic(): a zeroed one is refused.
typedef struct HlBody {
    HlPose pose;
    /// A number of your own, such as an entity's id or address. It comes back in hits and events.
    uint64_t tag;
    HlBodyKind kind;
    /// Makes it one-way, so that it only stops moves that come against this side.
    HlFacing solid_side;
    /// The layers that it is on.
    HlLayers layers;
    /// The layers that it meets. Two bodies meet if each one's mask holds a layer of the other.
    HlLayers mask;
    /// Of two movable bodies that are separated, the heavier moves less.
    float weight;
    /// A sensor reports what enters it, and is in nobody's way.
    bool is_sensor;
    /// Other movable bodies cannot push one that resists. Kinematic ones still can.
    bool is_resisting;
    /// A body that is not enabled keeps its id, but meets nothing and no query finds it.
    bool is_enabled;
    /// Shows that it came from one of those. Leave it as it is.
    uint32_t cookie;
    uint64_t reserved[4];
} HlBody;

/// Names a body in one world, though another may have the same id. Once the body is removed it names
/// nothing again, unless the world is restored to an earlier snapshot. Lists of bodies and pairs
/// are in the order of hl_body_id_to_bits().
typedef uint64_t HlBodyId;

/// Every layer.
#define HL_LAYERS_ALL 4294967295u

/// A movable body of weight 1, on the first layer, that meets every layer.
HlBody hl_body_movable(HlPose pose);

/// The same, but fixed.
HlBody hl_body_fixed(HlPose pose);

/// The same, but kinematic.
HlBody hl_body_kinematic(HlPose pose);

/// The number by which Hairline's other languages know this body, in a snapshot that they share.
uint64_t hl_body_id_to_bits(HlBodyId id);

/// The id that gave this number.
HlBodyId hl_body_id_from_bits(uint64_t bits);

// =================================================================================================
// Worlds
//
// A world holds many bodies, and knows what is near what. Queries and moves see every change at
// once, with no step in between.

/// A world. Free it with hl_world_free().
typedef struct HlWorld HlWorld;

/// An empty world. It has nothing to tune.
HlStatus hl_world_new(HlWorld **world);

/// Frees a world and its bodies.
HlStatus hl_world_free(HlWorld *world);

/// Adds a body where you say, even in a wall. `id` may be NULL.
HlStatus hl_world_insert(HlWorld *world, const HlShape *shape, HlBody body, HlBodyId *id);

/// Takes out a body and those that are attached to it. The next update ends its overlaps.
HlStatus hl_world_remove(HlWorld *world, HlBodyId id);

/// Removes every body. Unlike with a new world, the old ids stay stale.
HlStatus hl_world_clear(HlWorld *world);

/// Whether an id names a body. Any id may be asked about.
HlStatus hl_world_contains(const HlWorld *world, HlBodyId id, bool *contains);

/// The number of bodies.
HlStatus hl_world_len(const HlWorld *world, size_t *count);

/// Every body.
HlStatus hl_world_bodies(const HlWorld *world, HlBodyId *ids, size_t capacity, HlCount *count);

/// A copy of a body's pose and settings.
HlStatus hl_world_body(const HlWorld *world, HlBodyId id, HlBody *body);

/// A body's pose alone.
HlStatus hl_world_pose(const HlWorld *world, HlBodyId id, HlPose *pose);

/// A body's tag alone.
HlStatus hl_world_tag(const HlWorld *world, HlBodyId id, uint64_t *tag);

/// The smallest box around a body.
HlStatus hl_world_bounds(const HlWorld *world, HlBodyId id, HlRect *bounds);

/// A body's shape as it is now, for you to free. The two share their points, so this is cheap.
HlStatus hl_world_copy_shape(const HlWorld *world, HlBodyId id, HlShape **shape);

/// What is in a cell of a body that is a grid. Off the grid, that is HL_TILE_EMPTY.
HlStatus hl_world_tile(const HlWorld *world, HlBodyId id, HlCell cell, HlTile *tile);

// =================================================================================================
// Changing bodies
//
// These put a body wherever you say. To have walls stop it, move it.

/// A body that follows an owner.
typedef struct HlAttachment {
    HlBodyId body;
    /// Its pose in the owner's own coordinates.
    HlPose offset;
    uint64_t reserved[2];
} HlAttachment;

/// Puts a body at a position. It keeps its angle.
HlStatus hl_world_set_position(HlWorld *world, HlBodyId id, HlVec2 position);

/// Turns a body to an angle. It keeps its position.
HlStatus hl_world_set_angle(HlWorld *world, HlBodyId id, float angle);

/// Puts a body at a pose.
HlStatus hl_world_set_pose(HlWorld *world, HlBodyId id, HlPose pose);

/// Puts ids[i] at poses[i], which is quicker for a crowd. If any is bad, no body is moved.
HlStatus hl_world_set_poses(HlWorld *world, const HlBodyId *ids, const HlPose *poses, size_t count);

/// Gives a body another shape.
HlStatus hl_world_set_shape(HlWorld *world, HlBodyId id, const HlShape *shape);

/// Fills or empties a cell of a body that is a grid. Others that share its shape keep it as it was.
HlStatus hl_world_set_tile(HlWorld *world, HlBodyId id, HlCell cell, HlTile tile);

/// Makes a body movable, fixed or kinematic.
HlStatus hl_world_set_kind(HlWorld *world, HlBodyId id, HlBodyKind kind);

/// Makes a body one-way, or with HL_FACING_NONE solid from all sides.
HlStatus hl_world_set_one_way(HlWorld *world, HlBodyId id, HlFacing solid_side);

/// Sets a body's tag.
HlStatus hl_world_set_tag(HlWorld *world, HlBodyId id, uint64_t tag);

/// Sets the layers that a body is on.
HlStatus hl_world_set_layers(HlWorld *world, HlBodyId id, HlLayers layers);

/// Sets the layers that a body meets.
HlStatus hl_world_set_mask(HlWorld *world, HlBodyId id, HlLayers mask);

/// Sets a body's weight, which has to be above zero.
HlStatus hl_world_set_weight(HlWorld *world, HlBodyId id, float weight);

/// Makes a body a sensor, or solid.
HlStatus hl_world_set_sensor(HlWorld *world, HlBodyId id, bool is_sensor);

/// Makes a movable body resist pushes, or yield to them.
HlStatus hl_world_set_resisting(HlWorld *world, HlBodyId id, bool is_resisting);

/// Switches a body on or off.
HlStatus hl_world_set_enabled(HlWorld *world, HlBodyId id, bool is_enabled);

/// Makes two bodies pass through each other, such as a shot and its ship, or meet again.
HlStatus hl_world_set_ignored(HlWorld *world, HlBodyId a, HlBodyId b, bool is_ignored);

/// Whether two bodies have been told to pass through each other.
HlStatus hl_world_is_ignored(const HlWorld *world, HlBodyId a, HlBodyId b, bool *is_ignored);

/// Makes a body follow an owner, as a hit box does, at a pose in the owner's own coordinates. It
/// never meets its owner, does not stop its moves, and cannot be moved by itself.
HlStatus hl_world_attach(HlWorld *world, HlBodyId id, HlBodyId owner, HlPose offset);

/// Leaves an attached body where it is, on its own again.
HlStatus hl_world_detach(HlWorld *world, HlBodyId id);

/// The body that this one is attached to, or HL_NO_BODY.
HlStatus hl_world_owner_of(const HlWorld *world, HlBodyId id, HlBodyId *owner);

/// The bodies that are attached directly to this one.
HlStatus hl_world_attachments_of(const HlWorld *world, HlBodyId owner, HlAttachment *attachments,
                                 size_t capacity, HlCount *count);

// =================================================================================================
// Events, encounters and contacts
//
// In each frame, move the bodies, call hl_world_update(), and read these lists. They stay as they
// are until the next update, but for the contacts of bodies that are removed. Two fixed bodies are
// never a pair.

/// What happened to an overlap.
typedef enum HlEventKind {
    HL_EVENT_KIND_BEGAN = 0,
    HL_EVENT_KIND_ENDED = 1,
} HlEventKind;

/// What a moving body did to another.
typedef enum HlEncounterKind {
    /// It was stopped or deflected by it. A walker hits its floor at every step.
    HL_ENCOUNTER_KIND_HIT = 0,
    /// It shoved it, directly or through others.
    HL_ENCOUNTER_KIND_SHOVED = 1,
    /// It is kinematic, and left it nowhere to go.
    HL_ENCOUNTER_KIND_CRUSHED = 2,
    /// It went into a sensor.
    HL_ENCOUNTER_KIND_ENTERED = 3,
    /// It came out of a sensor.
    HL_ENCOUNTER_KIND_EXITED = 4,
} HlEncounterKind;

/// An overlap that began or ended. Either body may have been removed, and its tag outlives it.
typedef struct HlEvent {
    HlEventKind kind;
    /// Whether either is a sensor.
    bool is_sensor;
    /// The body that was asked about, or else the one that comes first.
    HlBodyId a;
    HlBodyId b;
    uint64_t tag_a;
    uint64_t tag_b;
    /// The contact with which the overlap began, or its last one. It moves `a` out of `b`.
    HlContact contact;
    uint64_t reserved[2];
} HlEvent;

/// Something that a move ran into. Either body may have been removed, and its tag outlives it.
typedef struct HlEncounter {
    HlEncounterKind kind;
    HlBodyId mover;
    HlBodyId target;
    uint64_t mover_tag;
    uint64_t target_tag;
    /// For HL_ENCOUNTER_KIND_HIT, where it was.
    HlHit hit;
    uint64_t reserved[2];
} HlEncounter;

/// Two bodies that touch or overlap, and the push that parts them.
typedef struct HlContactPair {
    /// The body that was asked about, or else the one that comes first.
    HlBodyId a;
    HlBodyId b;
    /// It moves `a` out of `b`.
    HlContact contact;
    /// Whether either is a sensor.
    bool is_sensor;
    uint64_t reserved[2];
} HlContactPair;

/// Two bodies that touch or overlap.
typedef struct HlPair {
    /// The body that comes first.
    HlBodyId a;
    HlBodyId b;
    HlRelation relation;
    /// Whether either is a sensor.
    bool is_sensor;
    uint64_t reserved[2];
} HlPair;

/// Makes the lists below. Its cost follows the bodies that have changed since the last update.
HlStatus hl_world_update(HlWorld *world);

/// The overlaps that began or ended. A move stops before it overlaps a solid body, so running into
/// one is no event: it is an encounter.
HlStatus hl_world_events(const HlWorld *world, HlEvent *events, size_t capacity, HlCount *count);

/// One body's events, with itself as `a`. It may have been removed.
HlStatus hl_world_events_of(const HlWorld *world, HlBodyId id, HlEvent *events, size_t capacity,
                            HlCount *count);

/// What every move ran into between the last two updates, in the order of the moves.
HlStatus hl_world_encounters(const HlWorld *world, HlEncounter *encounters, size_t capacity,
                             HlCount *count);

/// The encounters in which one body was the mover or the target. It may have been removed.
HlStatus hl_world_encounters_of(const HlWorld *world, HlBodyId id, HlEncounter *encounters,
                                size_t capacity, HlCount *count);

/// Whether there were so many encounters between two updates that the oldest are missing.
HlStatus hl_world_has_dropped_encounters(const HlWorld *world, bool *has_dropped);

/// Every pair that touched or overlapped, with its push.
HlStatus hl_world_contacts(const HlWorld *world, HlContactPair *contacts, size_t capacity,
                           HlCount *count);

/// One body's contacts, with itself as `a`.
HlStatus hl_world_contacts_of(const HlWorld *world, HlBodyId id, HlContactPair *contacts,
                              size_t capacity, HlCount *count);

/// The same pairs as hl_world_contacts(), without the work of pushes for concave shapes.
HlStatus hl_world_pairs(const HlWorld *world, HlPair *pairs, size_t capacity, HlCount *count);

// =================================================================================================
// Filters

/// Which bodies count. A body has to pass every condition, and a field that is zero sets none. So
/// a zeroed filter takes all the bodies that are enabled, and so does NULL.
typedef struct HlFilter {
    /// Only bodies that are on one of these layers. Mind that 0 takes every body, and not none.
    HlLayers layers;
    /// No sensors.
    bool solid;
    /// One-way bodies stop a ray, a cast or sight only from their solid side, as they do a move.
    bool heeding_one_way;
    /// Only what this body can meet, by its layers, mask, ignored pairs and attachments. That
    /// leaves out the body itself. It is an error if that body has been removed.
    HlBodyId met_by;
    /// None of these bodies. They may have been removed.
    const HlBodyId *except_ids;
    size_t except_count;
    uint64_t reserved[4];
} HlFilter;

// =================================================================================================
// Looking for bodies
//
// A query with a number that is not finite finds nothing.

/// A body near a shape.
typedef struct HlNearest {
    /// HL_NO_BODY if there is none.
    HlBodyId body;
    /// Zero if it touches or overlaps the shape.
    float distance;
    uint64_t reserved[2];
} HlNearest;

/// A hit on a body.
typedef struct HlBodyHit {
    /// HL_NO_BODY if nothing was hit.
    HlBodyId body;
    uint64_t tag;
    HlHit hit;
    uint64_t reserved[2];
} HlBodyHit;

/// What came of a search for room.
typedef struct HlRoomReport {
    bool found;
    /// Whether the search ran out of its budget, so that it may have missed some room.
    bool is_cut_short;
    HlPose pose;
    uint64_t reserved[2];
} HlRoomReport;

/// The bodies that contain a point, outlines included.
HlStatus hl_world_at_point(const HlWorld *world, HlVec2 point, const HlFilter *filter,
                           HlBodyId *ids, size_t capacity, HlCount *count);

/// The bodies that share a point with a rectangle, such as the screen.
HlStatus hl_world_in_rect(const HlWorld *world, HlRect rect, const HlFilter *filter, HlBodyId *ids,
                          size_t capacity, HlCount *count);

/// The bodies that overlap a shape.
HlStatus hl_world_overlapping(const HlWorld *world, HlPlaced shape, const HlFilter *filter,
                              HlBodyId *ids, size_t capacity, HlCount *count);

/// The bodies that touch or overlap a shape.
HlStatus hl_world_intersecting(const HlWorld *world, HlPlaced shape, const HlFilter *filter,
                               HlBodyId *ids, size_t capacity, HlCount *count);

/// The bodies that are within `margin` of a shape.
HlStatus hl_world_within(const HlWorld *world, HlPlaced shape, float margin, const HlFilter *filter,
                         HlBodyId *ids, size_t capacity, HlCount *count);

/// The body nearest to a shape. For a point, use a circle of radius 0.
HlStatus hl_world_nearest(const HlWorld *world, HlPlaced shape, const HlFilter *filter,
                          HlNearest *nearest);

/// The `k` bodies nearest to a shape, the nearest first, or all of them if there are fewer.
HlStatus hl_world_nearest_k(const HlWorld *world, HlPlaced shape, size_t k, const HlFilter *filter,
                            HlNearest *nearest, size_t capacity, HlCount *count);

/// The first body that a ray from `origin` to `origin` + `delta` touches.
HlStatus hl_world_raycast(const HlWorld *world, HlVec2 origin, HlVec2 delta, const HlFilter *filter,
                          HlBodyHit *hit);

/// Every body that the ray touches, in order.
HlStatus hl_world_raycast_all(const HlWorld *world, HlVec2 origin, HlVec2 delta,
                              const HlFilter *filter, HlBodyHit *hits, size_t capacity,
                              HlCount *count);

/// Whether the ray touches anything, which is all that a line of sight needs.
HlStatus hl_world_raycast_any(const HlWorld *world, HlVec2 origin, HlVec2 delta,
                              const HlFilter *filter, bool *is_hit);

/// The first body in the way of a shape that moves by `delta`.
HlStatus hl_world_cast(const HlWorld *world, HlPlaced shape, HlVec2 delta, const HlFilter *filter,
                       HlBodyHit *hit);

/// Every body that the shape would hit if that body were alone, in order.
HlStatus hl_world_cast_all(const HlWorld *world, HlPlaced shape, HlVec2 delta,
                           const HlFilter *filter, HlBodyHit *hits, size_t capacity,
                           HlCount *count);

/// Whether the shape would hit anything.
HlStatus hl_world_cast_any(const HlWorld *world, HlPlaced shape, HlVec2 delta,
                           const HlFilter *filter, bool *is_hit);

/// hl_world_cast_all() for a shape that also turns, so that a swing misses nothing.
HlStatus hl_world_sweep_all(const HlWorld *world, HlPlaced shape, HlMotion motion,
                            const HlFilter *filter, HlBodyHit *hits, size_t capacity,
                            HlCount *count);

/// The nearest pose, at the shape's angle, at which it overlaps no body and lies within `bounds`.
HlStatus hl_world_find_room(const HlWorld *world, HlPlaced shape, HlRect bounds,
                            const HlFilter *filter, HlRoomReport *room);

/// The outline of all that can be seen from `eye` within `range`, as for a light with shadows.
HlStatus hl_world_visibility(const HlWorld *world, HlVec2 eye, float range, const HlFilter *filter,
                             HlVec2 *points, size_t capacity, HlCount *count);

/// The same for an eye that looks along its own +x. `field_of_view` is the cone's whole angle. If
/// that is less than a full turn, the eye is the first point.
HlStatus hl_world_visibility_cone(const HlWorld *world, HlPose eye, float range,
                                  float field_of_view, const HlFilter *filter, HlVec2 *points,
                                  size_t capacity, HlCount *count);

// =================================================================================================
// What a move met
//
// The result of a move is a plain struct, with the length of each of its lists. The lists
// themselves wait in the world, so a call here that reads one is a use of that world. It keeps
// those of its last 1,024 moves, or of as many as it has bodies if that is more. Older ones give
// HL_ERROR_STALE_HANDLE.

/// A body that overlaps another and has no room to get out.
typedef struct HlCrush {
    /// The body that is caught, or HL_NO_BODY if there is no crush.
    HlBodyId body;
    /// The body that it overlaps, or a kinematic one that has just passed through it.
    HlBodyId pressed_by;
    /// What is in the way and does not yield.
    HlBodyId blocked_by;
    uint64_t reserved[2];
} HlCrush;

/// Where the lists of a result are. It is for the library to read.
typedef struct HlLists {
    const HlWorld *world;
    uint64_t serial;
} HlLists;

/// What came of a move.
typedef struct HlMoved {
    /// Where the body ended.
    HlVec2 position;
    /// How far corner correction moved it aside, if it `was_corrected`.
    HlVec2 corrected_by;
    /// The push that first took it out of something, if it `was_freed`.
    HlVec2 freed_by;
    bool was_corrected;
    bool was_freed;
    /// Whether a budget of work ran out, so that it ended sooner than it might have.
    bool is_cut_short;
    /// If it started inside something and had no way out, what holds it. It has not moved then.
    HlCrush crush;
    size_t hit_count;
    size_t sensor_count;
    size_t entered_count;
    size_t exited_count;
    HlLists lists;
    uint64_t reserved[4];
} HlMoved;

/// What came of a push.
typedef struct HlPushed {
    /// The pusher's own move. Its hits are the bodies that held it back.
    HlMoved moved;
    size_t shoved_count;
    size_t crush_cause_count;
    uint64_t reserved[4];
} HlPushed;

/// What came of a separation.
typedef struct HlSeparated {
    size_t stuck_count;
    size_t crush_cause_count;
    /// Whether the rounds or another budget of work ran out, so that bodies may overlap which
    /// there is room to part.
    bool is_cut_short;
    HlLists lists;
    uint64_t reserved[4];
} HlSeparated;

/// Two bodies.
typedef struct HlBodyPair {
    HlBodyId a;
    HlBodyId b;
} HlBodyPair;

/// What came of a walker's step.
typedef struct HlWalked {
    /// Where the body ended, all that it hit, and the sensors that it crossed.
    HlMoved moved;
    /// The ground that it stands on, if any.
    HlBodyHit floor;
    /// A wall or steep slope that it ran into, if any.
    HlBodyHit wall;
    /// What it hit its head on, if anything.
    HlBodyHit ceiling;
    /// How far its floor has moved under it since the last step.
    HlVec2 floor_motion;
    /// The direction against gravity, as a unit vector.
    HlVec2 up;
    bool is_on_floor;
    /// Whether it was caught with no room to get out. It has not moved then.
    bool is_crushed;
    size_t shoved_count;
    uint64_t reserved[4];
} HlWalked;

/// What came of a turn.
typedef struct HlTurned {
    /// Where the body ended.
    HlPose pose;
    /// The body that stopped the turn, or HL_NO_BODY.
    HlBodyId stopped_by;
    /// If it started inside something and had no way out, what holds it. It has not turned then.
    HlCrush crush;
    /// Whether a budget of work ran out, so that it ended sooner than it might have.
    bool is_cut_short;
    uint64_t reserved[4];
} HlTurned;

/// A velocity without the part that goes into what was hit.
HlStatus hl_moved_clip(const HlMoved *moved, HlVec2 velocity, HlVec2 *clipped);

/// A velocity after bouncing off each thing that was hit.
HlStatus hl_moved_reflect(const HlMoved *moved, HlVec2 velocity, HlVec2 *reflected);

/// The walls that changed the body's way, in order.
HlStatus hl_moved_hits(const HlMoved *moved, HlBodyHit *hits, size_t capacity, HlCount *count);

/// The sensors that it overlapped at any moment, in the order that it reached them.
HlStatus hl_moved_sensors(const HlMoved *moved, HlBodyId *ids, size_t capacity, HlCount *count);

/// The sensors that it went into and had not started in.
HlStatus hl_moved_entered(const HlMoved *moved, HlBodyId *ids, size_t capacity, HlCount *count);

/// The sensors that it was in at some moment and did not end in.
HlStatus hl_moved_exited(const HlMoved *moved, HlBodyId *ids, size_t capacity, HlCount *count);

/// The bodies that a push moved.
HlStatus hl_pushed_shoved(const HlPushed *pushed, HlBodyId *ids, size_t capacity, HlCount *count);

/// Each body that a kinematic pusher left nowhere to go, with what blocked its way.
HlStatus hl_pushed_crush_causes(const HlPushed *pushed, HlCrush *crushes, size_t capacity,
                                HlCount *count);

/// The pairs that still overlap for want of room. With a limit on the rounds, only those of a body
/// and a wall.
HlStatus hl_separated_stuck(const HlSeparated *separated, HlBodyPair *pairs, size_t capacity,
                            HlCount *count);

/// What is in the way of those pairs.
HlStatus hl_separated_crush_causes(const HlSeparated *separated, HlCrush *crushes, size_t capacity,
                                   HlCount *count);

/// A velocity without its fall if on the floor, its rise if at a ceiling, and its run if at a wall.
/// It reads no list.
HlStatus hl_walked_clip(const HlWalked *walked, HlVec2 velocity, HlVec2 *clipped);

/// The bodies that a pushing walker moved.
HlStatus hl_walked_shoved(const HlWalked *walked, HlBodyId *ids, size_t capacity, HlCount *count);

// =================================================================================================
// Moving among walls
//
// You keep the velocities, and say how far a body wants to go. It passes through nothing solid at
// any speed, and needs no gap between it and the walls. The result of a move may be NULL.

/// What a move does at a wall.
typedef enum HlResponse {
    /// It drops the part that goes into the wall, and goes on.
    HL_RESPONSE_SLIDE = 0,
    /// It ends there.
    HL_RESPONSE_STOP = 1,
    /// It goes on in the mirrored direction.
    HL_RESPONSE_BOUNCE = 2,
} HlResponse;

/// What a turn does at a wall.
typedef enum HlTurnResponse {
    /// It ends there.
    HL_TURN_RESPONSE_STOP = 0,
    /// It moves the body away from the wall, and goes on while there is room.
    HL_TURN_RESPONSE_PUSH_CLEAR = 1,
} HlTurnResponse;

/// How to make a move. Zeroed options are those of a plain slide, and so is NULL.
typedef struct HlMoveOptions {
    HlResponse response;
    /// How far the body may be moved sideways, to slip round a corner that it only just clips.
    float corner_correction;
    /// Only these bodies stop the move. The mover's own layers and mask still apply, in place of
    /// `met_by`, and sensors are reported whatever it says.
    HlFilter filter;
    uint64_t reserved[4];
} HlMoveOptions;

/// How to part bodies. Zeroed options are those of a plain separation, and so is NULL.
typedef struct HlSeparateOptions {
    /// Unless it is 0, each pair gives way at most this many times, and what overlap is left waits
    /// for the next call. That bounds the cost for a horde. Bodies still never end in a wall.
    uint32_t rounds;
    /// Only these movable bodies take part. Fixed and kinematic ones are walls whatever it says.
    HlFilter filter;
    uint64_t reserved[4];
} HlSeparateOptions;

/// Moves a body by `delta`, sliding along whatever solid body is in the way. If it starts inside
/// something, it is first taken out.
HlStatus hl_world_slide(HlWorld *world, HlBodyId id, HlVec2 delta, HlMoved *moved);

/// The same, with a choice of what stops the body and what happens then.
HlStatus hl_world_move_with(HlWorld *world, HlBodyId id, HlVec2 delta, const HlMoveOptions *options,
                            HlMoved *moved);

/// What that would give, without moving anything. The world is not const, since it keeps the lists.
HlStatus hl_world_preview_move_with(HlWorld *world, HlBodyId id, HlVec2 delta,
                                    const HlMoveOptions *options, HlMoved *moved);

/// Moves each ids[i] by deltas[i] in turn, into moved[i]. The lists of all of them are kept. If any
/// id or move is bad, no body is moved. For a horde, let only the walls stop these moves, and then
/// call hl_world_separate_with().
HlStatus hl_world_move_all(HlWorld *world, const HlBodyId *ids, const HlVec2 *deltas, size_t count,
                           const HlMoveOptions *options, HlMoved *moved);

/// A slide that shoves movable bodies along, in chains. A movable pusher stops when the row ahead
/// of it does. Nothing stops a kinematic one, which crushes what cannot give way.
HlStatus hl_world_push(HlWorld *world, HlBodyId id, HlVec2 delta, HlPushed *pushed);

/// The same, with options and a turn after the move, as for a kinematic door. The pusher passes through the
/// bodies that the filter leaves out.
HlStatus hl_world_push_with(HlWorld *world, HlBodyId id, HlMotion motion,
                            const HlMoveOptions *options, HlPushed *pushed);

/// Turns a body about its own origin, without passing through any solid body that passes the
/// filter. It shoves nothing.
HlStatus hl_world_turn(HlWorld *world, HlBodyId id, float radians, HlTurnResponse response,
                       const HlFilter *filter, HlTurned *turned);

/// Moves the movable bodies that overlap apart, and out of the walls.
HlStatus hl_world_separate(HlWorld *world, HlSeparated *separated);

/// The same, for some of the bodies or at a bounded cost.
HlStatus hl_world_separate_with(HlWorld *world, const HlSeparateOptions *options,
                                HlSeparated *separated);

/// Whether a body overlaps none of the solid bodies that it can meet.
HlStatus hl_world_is_clear(const HlWorld *world, HlBodyId id, bool *is_clear);

/// Whether it would be clear with this shape and pose, as for standing up from a crouch.
HlStatus hl_world_fits(const HlWorld *world, HlBodyId id, HlPlaced shape, bool *fits);

/// The nearest pose to `wanted`, at its angle, where it would be clear. That may be on the far side
/// of a wall.
HlStatus hl_world_nearest_clear_pose(const HlWorld *world, HlBodyId id, HlPose wanted,
                                     HlPose *pose);

// =================================================================================================
// Walkers
//
// A walker moves a body as a platformer's character. It stands still on slopes, follows the ground
// down, climbs steps and rides platforms. Gravity and jumping stay with you. A setting that is out
// of range is refused by the next step.

/// A walker. It is not part of a world. Free it with hl_walker_free().
typedef struct HlWalker HlWalker;

/// A copy of a walker's settings, and whether it stands.
typedef struct HlWalkerState {
    HlBodyId body;
    HlVec2 up_direction;
    float max_slope;
    float step_height;
    float corner_correction;
    bool is_snapping;
    bool is_pushing;
    /// Whether the last step ended on the floor.
    bool is_on_floor;
    uint64_t reserved[4];
} HlWalkerState;

/// A walker for a body. `up` is the direction against gravity: {0, -1} if y is down.
HlStatus hl_walker_new(HlBodyId body, HlVec2 up, HlWalker **walker);

/// A new walker that is the same as this one, to keep beside a snapshot.
HlStatus hl_walker_clone(const HlWalker *walker, HlWalker **copy);

/// Frees a walker. Its body stays.
HlStatus hl_walker_free(HlWalker *walker);

/// Moves the body by `delta`: its velocity, gravity included, times the frame's time. Only bodies
/// that pass the filter are solid to it. Move platforms first, with hl_world_push(). `walked` may
/// be NULL.
HlStatus hl_walker_step(HlWalker *walker, HlWorld *world, HlVec2 delta, const HlFilter *filter,
                        HlWalked *walked);

/// Makes it fall through the one-way platform that it stands on, with the next step that goes down.
HlStatus hl_walker_drop_through(HlWalker *walker);

/// Reads its settings.
HlStatus hl_walker_state(const HlWalker *walker, HlWalkerState *state);

/// Changes the direction against gravity.
HlStatus hl_walker_set_up_direction(HlWalker *walker, HlVec2 up);

/// Sets the steepest slope that counts as floor, below a quarter turn. The default is 50 degrees.
HlStatus hl_walker_set_max_slope(HlWalker *walker, float radians);

/// Sets the highest step that it walks up or down. The default is 0.
HlStatus hl_walker_set_step_height(HlWalker *walker, float height);

/// Sets how far a jump may be moved sideways, to get past a ceiling's corner. The default is 0.
HlStatus hl_walker_set_corner_correction(HlWalker *walker, float distance);

/// Makes it follow the ground down, which is the default, or fly off the tops of slopes.
HlStatus hl_walker_set_snapping(HlWalker *walker, bool is_snapping);

/// Makes it shove the movable bodies that it walks into, or not, which is the default.
HlStatus hl_walker_set_pushing(HlWalker *walker, bool is_pushing);

/// The walker as bytes, to save beside those of a snapshot. A buffer gets all of them or none.
HlStatus hl_walker_to_bytes(const HlWalker *walker, uint8_t *bytes, size_t capacity,
                            HlCount *count);

/// Reads those bytes, from this release or an earlier one, and from any language.
HlStatus hl_walker_from_bytes(const uint8_t *bytes, size_t count, HlWalker **walker);

// =================================================================================================
// Rollback and saved games
//
// A restored world goes on exactly as the original would have, with the same ids and events.

/// A world as it was at one moment. Free it with hl_snapshot_free().
typedef struct HlSnapshot HlSnapshot;

/// Saves everything. Shapes and fixed bodies are shared, so its cost follows the other bodies.
HlStatus hl_world_snapshot(const HlWorld *world, HlSnapshot **snapshot);

/// Goes back to a snapshot, which may come from another world, and can be used again.
HlStatus hl_world_restore(HlWorld *world, const HlSnapshot *snapshot);

/// A hash of all that decides how a world goes on, to compare between players.
HlStatus hl_world_state_hash(const HlWorld *world, uint64_t *hash);

/// Frees a snapshot.
HlStatus hl_snapshot_free(HlSnapshot *snapshot);

/// The snapshot as bytes, for a saved game or for a player who joins late. A buffer gets all of them
/// or none.
HlStatus hl_snapshot_to_bytes(const HlSnapshot *snapshot, uint8_t *bytes, size_t capacity,
                              HlCount *count);

/// Reads those bytes, from this release or an earlier one, and from any language. They are
/// checked, so they may come from a stranger.
HlStatus hl_snapshot_from_bytes(const uint8_t *bytes, size_t count, HlSnapshot **snapshot);

// =================================================================================================
// Debug drawing
//
// A sketch is a list of triangles, lines and points in world coordinates, for any renderer.

/// What a stroke shows, so that you can choose its colour.
typedef enum HlStrokeKind {
    /// A triangle of the inside. Its corners run from +x towards +y.
    HL_STROKE_KIND_FILL = 0,
    /// A line of the boundary, or a shape that is a bare point.
    HL_STROKE_KIND_OUTLINE = 1,
    /// A line round one convex part of a shape that has several.
    HL_STROKE_KIND_PART = 2,
    /// A side of a bounding box.
    HL_STROKE_KIND_BOUNDS = 3,
    /// A point where two shapes meet.
    HL_STROKE_KIND_CONTACT = 4,
    /// An arrow from a contact along its normal, as long as the push.
    HL_STROKE_KIND_PUSH = 5,
} HlStrokeKind;

/// What to draw. A zeroed sketch has fills and outlines, and so does NULL.
typedef struct HlSketch {
    /// Also draws the convex parts.
    bool parts;
    /// Also draws bounding boxes.
    bool bounds;
    /// Also draws the contacts of a world's last update.
    bool contacts;
    /// Leaves out the triangles, which are half the list.
    bool without_fills;
    /// How true curves are, such as a quarter of a pixel. With 0 it is 0.2% of a radius.
    float tolerance;
    /// Unless it is NULL, whatever is outside this rectangle may be left out.
    const HlRect *view;
    uint64_t reserved[4];
} HlSketch;

/// A triangle, a line or a point.
typedef struct HlStroke {
    HlStrokeKind kind;
    /// 3, 2 or 1.
    uint32_t point_count;
    HlVec2 points[3];
    /// The body that it belongs to, or HL_NO_BODY.
    HlBodyId body;
    uint64_t reserved[1];
} HlStroke;

/// Draws every enabled body.
HlStatus hl_sketch_world(const HlSketch *sketch, const HlWorld *world, HlStroke *strokes,
                         size_t capacity, HlCount *count);

/// Draws one shape.
HlStatus hl_sketch_shape(const HlSketch *sketch, HlPlaced shape, HlStroke *strokes, size_t capacity,
                         HlCount *count);

// =================================================================================================
// Scenes
//
// A scene is what a level's file holds: bodies, and markers such as spawn points. It is in pixels,
// with y down. Its texts belong to it, and are valid until it is freed.

/// A scene, from a loader. Free it with hl_scene_free().
typedef struct HlScene HlScene;

/// A warning: what is in doubt, or was repaired or left out.
typedef struct HlDiagnostic {
    /// A name that a program can match, such as "several-sources".
    const char *kind;
    /// The words, for people.
    const char *message;
    uint64_t reserved[4];
} HlDiagnostic;

/// Where a label is in its scene. It is for the library to read.
typedef struct HlLabelSource {
    const HlScene *scene;
    size_t place;
    HlTile tile;
} HlLabelSource;

/// What an editor says about a thing. Whatever it does not say is "".
typedef struct HlLabel {
    const char *name;
    /// Tiled's class, an LDtk entity's identifier, or the name of an IntGrid value.
    const char *class_name;
    /// Its layer, after its groups or its LDtk level: "Cave/Walls".
    const char *layer;
    HlLabelSource source;
    uint64_t reserved[2];
} HlLabel;

/// A body of a scene, with its label.
typedef struct HlEntry {
    HlLabel label;
    HlBody body;
    uint64_t reserved[2];
} HlEntry;

/// A point, or an object that was not chosen to collide.
typedef struct HlMarker {
    bool found;
    /// The point, or the middle of the object.
    HlVec2 position;
    /// The box around the object. A point's has no size.
    HlRect bounds;
    HlLabel label;
    uint64_t reserved[2];
} HlMarker;

/// A level of an LDtk project, or a map of a Tiled world.
typedef struct HlLevel {
    /// The name by which hl_loader_set_level() reads it alone.
    const char *name;
    HlRect bounds;
    uint64_t reserved[2];
} HlLevel;

/// A custom property or field, as text. A list is JSON.
typedef struct HlProperty {
    const char *name;
    const char *value;
} HlProperty;

/// Frees a scene and its texts. Its bodies stay in the worlds that have them.
HlStatus hl_scene_free(HlScene *scene);

/// Adds the scene's bodies to a world, each moved by `offset`. `ids` gets one for each entry, in
/// order. It may be NULL with a capacity of 0. If it is too small, no body is added.
HlStatus hl_scene_insert_into(const HlScene *scene, HlWorld *world, HlVec2 offset, HlBodyId *ids,
                              size_t capacity);

/// The warnings. A mistyped selector, or a doubt about what is solid, shows up here.
HlStatus hl_scene_warnings(const HlScene *scene, const char **warnings, size_t capacity,
                           HlCount *count);

/// The same warnings, each with a kind.
HlStatus hl_scene_diagnostics(const HlScene *scene, HlDiagnostic *diagnostics, size_t capacity,
                              HlCount *count);

/// What was taken as solid, one-way or a sensor, and why.
HlStatus hl_scene_choices(const HlScene *scene, const char **choices, size_t capacity,
                          HlCount *count);

/// The bodies, in the file's order.
HlStatus hl_scene_entries(const HlScene *scene, HlEntry *entries, size_t capacity, HlCount *count);

/// The index of the first entry with this name or class, letter case aside, or -1.
HlStatus hl_scene_index_of(const HlScene *scene, const char *name, ptrdiff_t *index);

/// The shape of an entry, for you to free.
HlStatus hl_scene_copy_shape(const HlScene *scene, size_t entry, HlShape **shape);

/// The label of a tile in an entry that is a grid, as for telling ice from mud.
HlStatus hl_scene_tile_label(const HlScene *scene, size_t entry, HlTile tile, HlLabel *label);

/// Every marker.
HlStatus hl_scene_markers(const HlScene *scene, HlMarker *markers, size_t capacity, HlCount *count);

/// The first marker with this name or class, letter case aside. With none, its texts are "".
HlStatus hl_scene_marker(const HlScene *scene, const char *name, HlMarker *marker);

/// The levels of an LDtk project, or the maps of a Tiled world, that were read.
HlStatus hl_scene_levels(const HlScene *scene, HlLevel *levels, size_t capacity, HlCount *count);

/// The box around every body and marker. With none, it is all zero.
HlStatus hl_scene_bounds(const HlScene *scene, HlRect *bounds);

/// The value of a label's property, or NULL if it has none of that name.
HlStatus hl_label_property(const HlLabel *label, const char *name, const char **value);

/// All of a label's properties, in the order of their names.
HlStatus hl_label_properties(const HlLabel *label, HlProperty *properties, size_t capacity,
                             HlCount *count);

// =================================================================================================
// Loading levels
//
// A loader reads a Tiled map or world, an LDtk project, or scene JSON. A selector is text such as
// "layer=Ground", "class=coin" or "property=solid and not name=gate". With no solid selector, the
// usual names and properties are solid. Of several roles for one thing, the one that is later
// here wins.

/// A choice of what collides in a level. Free it with hl_loader_free().
typedef struct HlLoader HlLoader;

/// A file that is in memory.
typedef struct HlFile {
    const char *path;
    const uint8_t *bytes;
    size_t size;
} HlFile;

/// A loader that follows the usual conventions.
HlStatus hl_loader_new(HlLoader **loader);

/// Frees a loader. Its scenes are not affected.
HlStatus hl_loader_free(HlLoader *loader);

/// Takes what matches as the area that can be walked in. All around it becomes one solid body.
HlStatus hl_loader_add_walkable(HlLoader *loader, const char *selector);

/// Takes what matches as solid, in place of the conventions.
HlStatus hl_loader_add_solid(HlLoader *loader, const char *selector);

/// Takes what matches as solid from above only.
HlStatus hl_loader_add_one_way(HlLoader *loader, const char *selector);

/// Takes what matches as solid from one side only, which cannot be HL_FACING_NONE.
HlStatus hl_loader_add_one_way_facing(HlLoader *loader, const char *selector, HlFacing side);

/// Takes what matches as sensors, one to each object or tile.
HlStatus hl_loader_add_sensor(HlLoader *loader, const char *selector);

/// The same, but joins neighbouring tiles into one body, such as a whole ladder.
HlStatus hl_loader_add_joined_sensor(HlLoader *loader, const char *selector);

/// Takes what matches as movable bodies, such as crates.
HlStatus hl_loader_add_movable(HlLoader *loader, const char *selector);

/// Takes what matches as kinematic bodies, such as lifts.
HlStatus hl_loader_add_kinematic(HlLoader *loader, const char *selector);

/// Gives a tag to each body that matches. A grid matches if any of its tiles does.
HlStatus hl_loader_add_tag(HlLoader *loader, const char *selector, uint64_t tag);

/// Puts each body that matches on these layers.
HlStatus hl_loader_add_layers(HlLoader *loader, const char *selector, HlLayers layers);

/// Gives the label of each tile the properties "tile", with its number, and "tileset".
HlStatus hl_loader_enable_tile_numbers(HlLoader *loader);

/// Reads only this level or world of an LDtk project, or this map of a Tiled world.
HlStatus hl_loader_set_level(HlLoader *loader, const char *name);

/// Reads only the levels of an LDtk project that have this worldDepth.
HlStatus hl_loader_set_world_depth(HlLoader *loader, int32_t depth);

/// Takes the defaults of Tiled's classes from a .tiled-project.
HlStatus hl_loader_set_project(HlLoader *loader, const char *path);

/// Reads a file, and those that it refers to, from the disk. No image is opened.
HlStatus hl_loader_load(const HlLoader *loader, const char *path, HlScene **scene);

/// Reads a file that refers to no others.
HlStatus hl_loader_load_bytes(const HlLoader *loader, const uint8_t *bytes, size_t count,
                              HlScene **scene);

/// Reads `path`, and those that it refers to, from among `files`, as for a pack of assets. Their
/// paths start from one folder, and have no "..". A warning or the error names any that is missing.
HlStatus hl_loader_load_with(const HlLoader *loader, const char *path, const HlFile *files,
                             size_t count, HlScene **scene);

// =================================================================================================
// Sprites
//
// A tracer turns the opaque pixels of a sprite into a shape, with its holes and islands. The shape
// is in pixels, with y down and its origin at the image's top left corner.

/// How to trace. Start from hl_tracer_default(): a zeroed one is refused.
typedef struct HlTracer {
    /// The least alpha that is opaque.
    uint8_t threshold;
    /// How many pixels the outline may stray from the edge of the opaque ones.
    float tolerance;
    /// Unless it is 0, the tolerance grows until the shape has no more points than this.
    size_t max_points;
    /// Shows that it came from there. Leave it as it is.
    uint32_t cookie;
    uint64_t reserved[4];
} HlTracer;

/// A tracer that takes an alpha of 128 or more as opaque, and stays within a pixel.
HlTracer hl_tracer_default(void);

/// Traces the bytes of a PNG file.
HlStatus hl_tracer_trace_png(HlTracer tracer, const uint8_t *bytes, size_t count, HlShape **shape);

/// Traces rows of pixels, which have no padding between them. Each pixel has `pixel_size` bytes, of
/// which the last is its alpha: 4 for RGBA, and 1 for alpha alone. `count` is the bytes in all.
HlStatus hl_tracer_trace_alpha(HlTracer tracer, size_t width, size_t pixel_size,
                               const uint8_t *bytes, size_t count, HlShape **shape);

// This fails with -fshort-enums.
typedef char HlEnumsHaveFourBytes[sizeof(HlStatus) == 4 ? 1 : -1];

#ifdef __cplusplus
}
#endif

#endif
