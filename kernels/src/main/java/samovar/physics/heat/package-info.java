/** Heat problems on their way to a steady state or through time. */
package samovar.physics.heat;
