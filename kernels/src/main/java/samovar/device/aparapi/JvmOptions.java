package samovar.device.aparapi;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;

/** What OpenCL needs of the JVM that it runs in. */
final class JvmOptions {
    private JvmOptions() {}

    /** Why OpenCL must not be loaded into this JVM, with the remedy. */
    static Optional<String> obstacle() {
        if (!Boolean.parseBoolean(option("UseG1GC"))) {
            return Optional.of("this JVM's collector moves large arrays, which loses their data on the device;"
                    + " start it with -XX:+UseG1GC -XX:G1HeapRegionSize=1m");
        }
        if (!onlyNvidiaDrivers() && !chainsSignals()) {
            return Optional.of("an OpenCL driver may replace the JVM's signal handlers and crash it; start the JVM with"
                    + " LD_PRELOAD=" + Path.of(System.getProperty("java.home"), "lib", "libjsig.so"));
        }
        return Optional.empty();
    }

    /** The size from which G1 leaves an array where it is: more than half a region. */
    static int immovableBytes() {
        return Integer.parseInt(option("G1HeapRegionSize")) / 2 + 1024;
    }

    private static String option(String name) {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption(name)
                .getValue();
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
}
