package samovar.physics.model;

import java.io.Serializable;
import java.util.List;

/**
 * A value that follows a temperature of the run, and that formulas may use.
 *
 * @param sensor the path of that temperature among a step's results
 */
public record Control(String name, List<String> sensor, Law law, Origin origin) implements Serializable {
    /** How the value follows the sensor. */
    public sealed interface Law extends Serializable {
        double least();

        double most();

        /** The nearest value that it can have. */
        default double clamp(double value) {
            return Math.max(least(), Math.min(most(), value));
        }

        /** Its value until the sensor is first read. */
        default double initial() {
            return clamp(0);
        }
    }

    /** 1 from when the sensor rises to one temperature, and 0 from when it falls to a lower one. */
    public record Switch(double onAbove, double offBelow) implements Law {
        @Override
        public double least() {
            return 0;
        }

        @Override
        public double most() {
            return 1;
        }

        /** How far a reading is past the threshold that ends a state, as a share of the band between the two. */
        public double overshoot(double state, double reading) {
            return (state == 0 ? reading - onAbove : offBelow - reading) / (onAbove - offBelow);
        }
    }

    /**
     * proportional · e + ∫ integral · e dt, with e = sensor − setpoint. Both the sum and its second term are held
     * between the bounds, so the integral does not wind up.
     */
    public record Pi(double setpoint, double proportional, double integral, double least, double most) implements Law {
        public double value(double integralTerm, double reading) {
            return clamp(proportional * (reading - setpoint) + integralTerm);
        }

        /** The second term after some seconds, given the mean reading in them. */
        public double integrate(double integralTerm, double reading, double seconds) {
            return clamp(integralTerm + integral * (reading - setpoint) * seconds);
        }
    }
}
