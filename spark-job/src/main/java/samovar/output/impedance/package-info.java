/** The files of the thermal-impedance study: its tables, its SPICE subcircuits, and its model for NumPy. */
package samovar.output.impedance;
