package samovar.device.select;

import java.util.List;
import java.util.Locale;
import samovar.device.Candidate;
import samovar.device.Device;
import samovar.device.DeviceException;

/** The setting {@code run.device}, and the one place where a device is chosen. */
public enum DeviceChoice {
    /** A GPU if there is a usable one, else the CPU. */
    AUTO,
    /** Java on the processor's cores. It never loads OpenCL. */
    CPU,
    /** An OpenCL GPU. */
    GPU,
    /** Any OpenCL device, a GPU for preference. */
    OPENCL;

    /** The name that users type. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The device that meets this demand, or a {@link DeviceException} that says what was found instead. */
    public Device open() {
        throw new DeviceException("no device is built in");
    }

    /** Every device of this JVM, usable or not, the CPU first. */
    public static List<Candidate> candidates() {
        return List.of();
    }
}
