package samovar.device.aparapi;

import static org.lwjgl.opencl.CL10.CL_DEVICE_TYPE_ALL;
import static org.lwjgl.opencl.CL10.CL_MEM_OBJECT_ALLOCATION_FAILURE;
import static org.lwjgl.opencl.CL10.CL_OUT_OF_HOST_MEMORY;
import static org.lwjgl.opencl.CL10.CL_SUCCESS;
import static org.lwjgl.opencl.CL10.clGetDeviceIDs;
import static org.lwjgl.opencl.CL10.clGetPlatformIDs;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;
import samovar.device.DeviceException;

/** The OpenCL library: whether this JVM may load it, the devices of its drivers, and its ways of answering. */
final class OpenCl {
    /** Fills a buffer with an answer, or just gives its size. */
    @FunctionalInterface
    interface TextQuery {
        int ask(@Nullable ByteBuffer answer, @Nullable PointerBuffer size);
    }

    /** Makes an object, and leaves the status. */
    @FunctionalInterface
    interface Creation<T> {
        @Nullable
        T create(IntBuffer status);
    }

    private OpenCl() {}

    /** Why OpenCL cannot be used in this JVM, with the remedy. */
    static Optional<String> obstacle() {
        return Loaded.OBSTACLE;
    }

    /** The devices of every driver, each driver's in its own order. */
    static List<Card> cards() {
        return obstacle().isPresent() ? List.of() : Listed.CARDS;
    }

    /** Throws unless a call has succeeded at what it was to do. */
    static void check(int status, String purpose) {
        if (status != CL_SUCCESS) {
            throw new DeviceException(failure(status, purpose));
        }
    }

    static String failure(int status, String purpose) {
        return "OpenCL could not " + purpose + " (error " + status + ")"
                + (isLackOfMemory(status) ? "; is the device's memory full?" : "");
    }

    static boolean isLackOfMemory(int status) {
        return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY;
    }

    static <T> T create(String purpose, Creation<T> creation) {
        IntBuffer status = BufferUtils.createIntBuffer(1);
        T created = creation.create(status);
        check(status.get(0), purpose);
        return Objects.requireNonNull(created);
    }

    static String text(TextQuery query) {
        PointerBuffer size = BufferUtils.createPointerBuffer(1);
        check(query.ask(null, size), "answer a query");
        ByteBuffer answer = BufferUtils.createByteBuffer((int) size.get(0) + 1);
        check(query.ask(answer, null), "answer a query");
        return MemoryUtil.memUTF8(answer).replace("\0", "").strip();
    }

    private static Optional<String> load() {
        if (!onlyNvidiaDrivers() && !chainsSignals()) {
            return Optional.of("an OpenCL driver may replace the JVM's signal handlers and crash it; start the JVM with"
                    + " LD_PRELOAD=" + Path.of(System.getProperty("java.home"), "lib", "libjsig.so"));
        }
        try {
            Configuration.OPENCL_EXPLICIT_INIT.set(true);
            if (Platform.get() == Platform.LINUX) {
                // The name without a version comes only with the headers.
                CL.create("libOpenCL.so.1");
            } else {
                CL.create();
            }
            return Optional.empty();
        } catch (LinkageError e) {
            return Optional.of("no OpenCL library could be loaded");
        }
    }

    /** Listing the devices loads every installed driver. Those built on LLVM take over signals; NVIDIA's does not. */
    private static boolean onlyNvidiaDrivers() {
        File vendors = new File(Objects.requireNonNullElse(System.getenv("OCL_ICD_VENDORS"), "/etc/OpenCL/vendors"));
        String[] drivers = vendors.isFile() ? new String[] {vendors.getName()} : vendors.list();
        return drivers == null || Arrays.stream(drivers).allMatch(name -> name.contains("nvidia"));
    }

    private static boolean chainsSignals() {
        Path mapped = Path.of("/proc/self/maps");
        try {
            return Files.exists(mapped)
                    && Files.readString(mapped, StandardCharsets.ISO_8859_1).contains("libjsig");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Card> list() {
        List<Card> cards = new ArrayList<>();
        for (long platform : identifiers((found, count) -> clGetPlatformIDs(found, count))) {
            for (long device :
                    identifiers((found, count) -> clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, found, count))) {
                cards.add(Card.of(platform, device));
            }
        }
        return List.copyOf(cards);
    }

    /** Fills a list of platforms or devices, or just gives its length. */
    @FunctionalInterface
    private interface Listing {
        int ask(@Nullable PointerBuffer found, @Nullable IntBuffer count);
    }

    /** To have none is an error to OpenCL. */
    private static long[] identifiers(Listing listing) {
        IntBuffer count = BufferUtils.createIntBuffer(1);
        if (listing.ask(null, count) != CL_SUCCESS || count.get(0) == 0) {
            return new long[0];
        }
        PointerBuffer found = BufferUtils.createPointerBuffer(count.get(0));
        check(listing.ask(found, null), "list its devices");
        long[] identifiers = new long[count.get(0)];
        found.get(identifiers);
        return identifiers;
    }

    private static final class Loaded {
        static final Optional<String> OBSTACLE = load();
    }

    private static final class Listed {
        static final List<Card> CARDS = list();
    }
}
