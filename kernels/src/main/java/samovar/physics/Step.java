package samovar.physics;

import java.io.Serializable;
import samovar.reduce.StepLimit;

/**
 * A time step that has been taken.
 *
 * @param number counted from 1
 * @param time at its end
 * @param limit its length, and what set it
 * @param residual the relative residual at which its last solve stopped
 */
public record Step(int number, double time, StepLimit limit, int iterations, double residual) implements Serializable {}
