import static java.lang.foreign.MemoryLayout.paddingLayout;
import static java.lang.foreign.MemoryLayout.sequenceLayout;
import static java.lang.foreign.MemoryLayout.structLayout;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BOOLEAN;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/**
 * The part of hairline.h that Ships uses, for a 64-bit machine. Each layout has its struct's fields
 * in order, with the padding that C adds. No later version changes them.
 */
@SuppressWarnings("restricted")
final class Hairline {
    static {
        System.loadLibrary("hairline");
    }

    static final int EVENT_KIND_BEGAN = 0;

    static final StructLayout COUNT =
            structLayout(JAVA_LONG.withName("written"), JAVA_LONG.withName("total"));
    static final StructLayout VEC2 =
            structLayout(JAVA_FLOAT.withName("x"), JAVA_FLOAT.withName("y"));
    static final StructLayout POSE = structLayout(
            VEC2.withName("position"), JAVA_FLOAT.withName("cos"), JAVA_FLOAT.withName("sin"));
    static final StructLayout BODY = structLayout(POSE.withName("pose"), JAVA_LONG.withName("tag"),
            JAVA_INT.withName("kind"), JAVA_INT.withName("solid_side"), JAVA_INT.withName("layers"),
            JAVA_INT.withName("mask"), JAVA_FLOAT.withName("weight"),
            JAVA_BOOLEAN.withName("is_sensor"), JAVA_BOOLEAN.withName("is_resisting"),
            JAVA_BOOLEAN.withName("is_enabled"), paddingLayout(1), JAVA_INT.withName("cookie"),
            paddingLayout(4), sequenceLayout(4, JAVA_LONG));
    static final StructLayout CONTACT = structLayout(JAVA_BOOLEAN.withName("found"),
            JAVA_BOOLEAN.withName("is_shortest"), paddingLayout(2), JAVA_FLOAT.withName("depth"),
            VEC2.withName("normal"), JAVA_LONG.withName("part_a"), JAVA_LONG.withName("part_b"),
            sequenceLayout(2, JAVA_LONG));
    static final StructLayout EVENT = structLayout(JAVA_INT.withName("kind"),
            JAVA_BOOLEAN.withName("is_sensor"), paddingLayout(3), JAVA_LONG.withName("a"),
            JAVA_LONG.withName("b"), JAVA_LONG.withName("tag_a"), JAVA_LONG.withName("tag_b"),
            CONTACT.withName("contact"), sequenceLayout(2, JAVA_LONG));

    // A call that returns a struct takes an arena for it as its first argument.
    static final Call POSE_FROM_DEGREES =
            Call.giving(POSE, "hl_pose_from_degrees", JAVA_FLOAT, JAVA_FLOAT, JAVA_FLOAT);
    static final Call BODY_MOVABLE = Call.giving(BODY, "hl_body_movable", POSE);
    static final Call LAST_ERROR = Call.giving(ADDRESS, "hl_last_error");

    static final Call SHAPE_RECT = Call.of("hl_shape_rect", JAVA_FLOAT, JAVA_FLOAT, ADDRESS);
    static final Call SHAPE_POLYGON = Call.of("hl_shape_polygon", ADDRESS, JAVA_LONG, ADDRESS);
    static final Call SHAPE_FREE = Call.of("hl_shape_free", ADDRESS);
    static final Call WORLD_NEW = Call.of("hl_world_new", ADDRESS);
    static final Call WORLD_FREE = Call.of("hl_world_free", ADDRESS);
    static final Call WORLD_INSERT = Call.of("hl_world_insert", ADDRESS, ADDRESS, BODY, ADDRESS);
    static final Call WORLD_POSE = Call.of("hl_world_pose", ADDRESS, JAVA_LONG, ADDRESS);
    static final Call WORLD_SET_POSITION =
            Call.of("hl_world_set_position", ADDRESS, JAVA_LONG, VEC2);
    static final Call WORLD_PUSH = Call.of("hl_world_push", ADDRESS, JAVA_LONG, VEC2, ADDRESS);
    static final Call WORLD_UPDATE = Call.of("hl_world_update", ADDRESS);
    static final Call WORLD_EVENTS_OF =
            Call.of("hl_world_events_of", ADDRESS, JAVA_LONG, ADDRESS, JAVA_LONG, ADDRESS);

    private Hairline() {}

    /** Where a field is in its struct. Give more names for a field of a field. */
    static long offset(StructLayout struct, String... names) {
        PathElement[] path = new PathElement[names.length];
        for (int i = 0; i < names.length; i++) {
            path[i] = PathElement.groupElement(names[i]);
        }
        return struct.byteOffset(path);
    }

    /** A function of the library. In a hot loop, call its handle with invokeExact. */
    record Call(MethodHandle handle) {
        static Call giving(MemoryLayout result, String name, MemoryLayout... parameters) {
            MemorySegment address = SymbolLookup.loaderLookup().find(name).orElseThrow();
            FunctionDescriptor signature = FunctionDescriptor.of(result, parameters);
            return new Call(Linker.nativeLinker().downcallHandle(address, signature));
        }

        /** One that returns an HlStatus. */
        static Call of(String name, MemoryLayout... parameters) {
            return giving(JAVA_INT, name, parameters);
        }

        /** Calls one that returns a struct or a pointer. */
        MemorySegment get(Object... arguments) throws Throwable {
            return (MemorySegment) handle.invokeWithArguments(arguments);
        }

        /** Calls one that returns a status, and throws its message if it fails. */
        void run(Object... arguments) throws Throwable {
            if ((int) handle.invokeWithArguments(arguments) < 0) {
                throw new IllegalArgumentException(
                        LAST_ERROR.get().reinterpret(Long.MAX_VALUE).getString(0));
            }
        }
    }
}
