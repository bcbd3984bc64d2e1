/**
 * Element-wise absolute maxima and minima of the matrices on a grid, as BLACS's {@code ?gamx2d} and {@code ?gamn2d}
 * define them. Start at {@link samovar.combine.Combine}. Public: later releases keep these types and their behaviour.
 */
package samovar.combine;
