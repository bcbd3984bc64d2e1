/** The values of a case's variables that best explain a measurement, by least squares. */
package samovar.physics.fit;
