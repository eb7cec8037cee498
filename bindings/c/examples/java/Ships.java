import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A laser flies into a turned ship, and both are told. Then another ship pushes that one.
 *
 * <pre>
 * javac -d classes Hairline.java Ships.java
 * java --enable-native-access=ALL-UNNAMED -Djava.library.path=PREFIX/lib -cp classes Ships
 * </pre>
 */
final class Ships {
    /** A thing of the game's. Its place in the list of them is its body's tag. */
    record Thing(String name, long id) {
        void onHit(Thing other, float depth) {
            System.out.printf(Locale.ROOT, "%s is hit by %s, %.1f deep%n", name, other.name, depth);
        }
    }

    private static final long MOST_EVENTS = 16;

    private final Arena arena;
    private final MemorySegment world;
    private final List<Thing> things = new ArrayList<>();

    private Ships(Arena arena) throws Throwable {
        this.arena = arena;
        MemorySegment result = arena.allocate(ADDRESS);
        Hairline.WORLD_NEW.run(result);
        world = result.get(ADDRESS, 0);
    }

    private Thing addShip(String name, float x, float y, float degrees) throws Throwable {
        // The notch at the tail makes it concave.
        MemorySegment points = arena.allocateFrom(JAVA_FLOAT, 20, 0, -20, 12, -10, 0, -20, -12);
        MemorySegment shape = arena.allocate(ADDRESS);
        Hairline.SHAPE_POLYGON.run(points, 4L, shape);
        return add(name, shape.get(ADDRESS, 0), body(x, y, degrees));
    }

    private Thing addLaser(float x, float y, float degrees) throws Throwable {
        MemorySegment shape = arena.allocate(ADDRESS);
        Hairline.SHAPE_RECT.run(100f, 1f, shape);
        MemorySegment body = body(x, y, degrees);
        body.set(JAVA_BOOLEAN, Hairline.offset(Hairline.BODY, "is_sensor"), true);
        return add("Laser", shape.get(ADDRESS, 0), body);
    }

    private MemorySegment body(float x, float y, float degrees) throws Throwable {
        return Hairline.BODY_MOVABLE.get(
                arena, Hairline.POSE_FROM_DEGREES.get(arena, x, y, degrees));
    }

    /** Frees the shape, which the body keeps. */
    private Thing add(String name, MemorySegment shape, MemorySegment body) throws Throwable {
        MemorySegment id = arena.allocate(JAVA_LONG);
        body.set(JAVA_LONG, Hairline.offset(Hairline.BODY, "tag"), things.size());
        Hairline.WORLD_INSERT.run(world, shape, body, id);
        Hairline.SHAPE_FREE.run(shape);
        things.add(new Thing(name, id.get(JAVA_LONG, 0)));
        return things.getLast();
    }

    /** Ends a frame, and tells each thing of the overlaps that it has begun. */
    private void tellOfHits() throws Throwable {
        Hairline.WORLD_UPDATE.run(world);
        try (Arena frame = Arena.ofConfined()) {
            MemorySegment events = frame.allocate(Hairline.EVENT, MOST_EVENTS);
            MemorySegment count = frame.allocate(Hairline.COUNT);
            for (Thing thing : things) {
                Hairline.WORLD_EVENTS_OF.run(world, thing.id, events, MOST_EVENTS, count);
                long written = count.get(JAVA_LONG, Hairline.offset(Hairline.COUNT, "written"));
                for (long i = 0; i < written; i++) {
                    tell(thing, events.asSlice(i * Hairline.EVENT.byteSize(), Hairline.EVENT));
                }
            }
        }
    }

    private void tell(Thing thing, MemorySegment event) {
        int kind = event.get(JAVA_INT, Hairline.offset(Hairline.EVENT, "kind"));
        long tag = event.get(JAVA_LONG, Hairline.offset(Hairline.EVENT, "tag_b"));
        float depth = event.get(JAVA_FLOAT, Hairline.offset(Hairline.EVENT, "contact", "depth"));
        if (kind == Hairline.EVENT_KIND_BEGAN) {
            thing.onHit(things.get((int) tag), depth);
        }
    }

    private void printPosition(Thing thing) throws Throwable {
        MemorySegment pose = arena.allocate(Hairline.POSE);
        Hairline.WORLD_POSE.run(world, thing.id, pose);
        float[] numbers = pose.toArray(JAVA_FLOAT);
        System.out.printf(
                Locale.ROOT, "%s is at (%.0f, %.0f)%n", thing.name, numbers[0], numbers[1]);
    }

    private void play() throws Throwable {
        Thing raider = addShip("Raider", 200, 200, 90);
        Thing tug = addShip("Tug", 140, 200, 15);
        Thing laser = addLaser(100, 100, 45);

        // A move would stop at the ship, so the laser is placed, in steps shorter than itself.
        for (float along = 100; along <= 400; along += 10) {
            Hairline.WORLD_SET_POSITION.run(
                    world, laser.id, arena.allocateFrom(JAVA_FLOAT, along, along));
            tellOfHits();
        }

        Hairline.WORLD_PUSH.run(
                world, tug.id, arena.allocateFrom(JAVA_FLOAT, 50, 0), MemorySegment.NULL);
        printPosition(tug);
        printPosition(raider);
        Hairline.WORLD_FREE.run(world);
    }

    public static void main(String[] arguments) throws Throwable {
        try (Arena arena = Arena.ofConfined()) {
            new Ships(arena).play();
        }
    }
}
