package samovar.device;

import java.io.Serializable;

/** Which chunks are small enough for a device's arrays. It travels to a driver that may lack the device. */
@FunctionalInterface
public interface SizeLimit extends Serializable {
    boolean admits(Plan plan);
}
